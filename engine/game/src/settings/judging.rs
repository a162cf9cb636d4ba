//! Which judge the player prefers.

use downbeat_sim::{Judge, WifeLevel};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct JudgeSettings {
    /// StepMania's charts are played in several games, which judge them differently.
    #[serde(serialize_with = "write_name", deserialize_with = "read_name")]
    pub stepmania: Judge,
}

impl Default for JudgeSettings {
    fn default() -> Self {
        Self { stepmania: Judge::Wife3(WifeLevel::J4) }
    }
}

impl JudgeSettings {
    /// The one after `shown`. Wife3 is at the level of the play's `own` judge, or else the player's.
    pub fn after(self, shown: Judge, own: Judge) -> Judge {
        shown.next(match (own, self.stepmania) {
            (Judge::Wife3(level), _) | (_, Judge::Wife3(level)) => level,
            _ => WifeLevel::J4,
        })
    }
}

fn write_name<S: Serializer>(judge: &Judge, file: S) -> Result<S::Ok, S::Error> {
    file.serialize_str(judge.name())
}

fn read_name<'a, D: Deserializer<'a>>(word: D) -> Result<Judge, D::Error> {
    let names = || Judge::VARIANTS.map(Judge::name).join(", ");
    let judge = Judge::named(&String::deserialize(word)?);
    judge.ok_or_else(|| D::Error::custom(format!("a judge is one of {}", names())))
}
