//! The mods of a play. Stable keeps a bit for each, and lazer a list of acronyms with settings.

use downbeat_sim::Rate;
use serde_json::Value;

use super::OsrError;
use crate::plain_text;

pub(super) const LAZER_BYTES_MAX: usize = 1 << 20;

/// Stable's bits that matter on an osu!mania map, each with lazer's acronym.
const BITS: [(u32, &str); 13] = [
    (0, "NF"),
    (1, "EZ"),
    (3, "HD"),
    (4, "HR"),
    (6, "DT"),
    (8, "HT"),
    (9, "NC"),
    (11, "AT"),
    (20, "FI"),
    (21, "RD"),
    (22, "CN"),
    (29, "SV2"),
    (30, "MR"),
];

/// These change what is seen or heard, or when a play fails, but no note and no judgement. Dual
/// Stages and the numbers of keys apply only to converted maps.
const HARMLESS: [&str; 9] = ["SD", "PF", "AC", "FL", "CO", "CS", "MU", "DS", "TD"];

/// These change the notes, the speed or the rules in ways that Downbeat has no rule for.
const REFUSED: [(&str, &str); 8] = [
    ("RD", "Random"),
    ("IN", "Invert"),
    ("HO", "Hold Off"),
    ("NR", "No Release"),
    ("CL", "Classic"),
    ("WU", "Wind Up"),
    ("WD", "Wind Down"),
    ("AS", "Adaptive Speed"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OsuMods {
    pub rate: Rate,
    pub no_fail: bool,
    pub easy: bool,
    pub hard_rock: bool,
    pub score_v2: bool,
    pub mirror: bool,
    pub hidden: bool,
    pub fade_in: bool,
    /// osu! played it by itself.
    pub auto: bool,
    /// In thousandths, where lazer's Difficulty Adjust replaced the map's.
    pub overall_difficulty: Option<i64>,
}

impl OsuMods {
    pub const NONE: Self = Self {
        rate: Rate::NORMAL,
        no_fail: false,
        easy: false,
        hard_rock: false,
        score_v2: false,
        mirror: false,
        hidden: false,
        fade_in: false,
        auto: false,
        overall_difficulty: None,
    };

    pub(super) fn from_bits(bits: u32) -> Result<Self, OsrError> {
        let mut set = BITS.into_iter().filter(|(bit, _)| bits >> bit & 1 == 1);
        set.try_fold(Self::NONE, |mods, (_, acronym)| mods.with(acronym, &Value::Null))
    }

    /// From the JSON that lazer adds to a replay.
    pub(super) fn from_lazer(score: &[u8]) -> Result<Self, OsrError> {
        let damaged = || OsrError::Damaged("its list of mods cannot be read");
        let score: Value = serde_json::from_slice(score).map_err(|_| damaged())?;
        score["mods"].as_array().into_iter().flatten().try_fold(Self::NONE, |mods, each| {
            mods.with(each["acronym"].as_str().ok_or_else(damaged)?, &each["settings"])
        })
    }

    fn with(mut self, acronym: &str, settings: &Value) -> Result<Self, OsrError> {
        let rate = |usual: f64| {
            let speed = settings["speed_change"].as_f64().unwrap_or(usual);
            let rate = Rate::from_percent((speed * 100.0).round() as u16);
            rate.ok_or_else(|| OsrError::Mod(format!("{acronym} beyond 0.5× to 2×")))
        };
        match acronym {
            "DT" | "NC" => self.rate = rate(1.5)?,
            "HT" | "DC" => self.rate = rate(0.75)?,
            "NF" => self.no_fail = true,
            "EZ" => self.easy = true,
            "HR" => self.hard_rock = true,
            "SV2" => self.score_v2 = true,
            "MR" => self.mirror = true,
            "HD" => self.hidden = true,
            "FI" => self.fade_in = true,
            "AT" | "CN" => self.auto = true,
            "DA" => self.overall_difficulty = adjusted(&settings["overall_difficulty"])?,
            _ if HARMLESS.contains(&acronym) || is_number_of_keys(acronym) => {}
            _ => {
                let name = REFUSED.iter().find(|(known, _)| *known == acronym);
                return Err(OsrError::Mod(plain_text(name.map_or(acronym, |(_, name)| name))));
            }
        }
        Ok(self)
    }
}

fn adjusted(overall_difficulty: &Value) -> Result<Option<i64>, OsrError> {
    match overall_difficulty.as_f64() {
        Some(within @ 0.0..=10.0) => Ok(Some((within * 1e3).round() as i64)),
        Some(_) => Err(OsrError::Mod("Difficulty Adjust beyond its usual limits".into())),
        None => Ok(None),
    }
}

/// Such as "7K".
fn is_number_of_keys(acronym: &str) -> bool {
    acronym.strip_suffix('K').is_some_and(|keys| keys.parse::<u8>().is_ok())
}
