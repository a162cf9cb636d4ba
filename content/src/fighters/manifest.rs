//! A fighter's `fighter.toml`: its numbers, strings, colour, sounds and effects.

use std::collections::BTreeMap;
use std::error::Error;

use downbeat_sim::{FighterSpec, Move, MoveString, Perks, RuleError};
use serde::Deserialize;

use super::Stage;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FighterManifest {
    name: String,
    /// What it is, such as "A violin, with a rapier of a bow".
    pub billing: String,
    /// Its mechanic, in one line.
    pub strength: String,
    /// Of its meters, lights and crowd, in sRGB.
    pub colour: [u8; 3],
    pub badge: Badge,
    pub stage: Stage,
    /// The id of its song.
    pub theme: String,
    /// By the names in `Perks`. One that is left out is zero.
    perks: BTreeMap<String, i64>,
    strings: [(String, [String; 3]); 3],
    pub sound: FighterSound,
    pub terminal: TerminalEffects,
    pub window: WindowEffects,
}

impl FighterManifest {
    pub(super) fn spec(&self, id: &str) -> Result<FighterSpec, Box<dyn Error>> {
        let perks: Vec<_> = self.perks.iter().map(|(name, value)| (&**name, *value)).collect();
        let perks = Perks::from_values(&perks).map_err(|error| match error {
            RuleError::Unknown(name) => format!("there is no perk {name:?}"),
            RuleError::Range(name) => format!("the perk {name:?} is out of range"),
        })?;
        let [one, two, three] = self.strings.each_ref().map(|(name, moves)| {
            let [one, two, three] = moves.each_ref().map(|name| {
                let played = Move::ALL.into_iter().find(|played| played.name() == name);
                played.ok_or_else(|| format!("there is no move {name:?}"))
            });
            Ok::<_, String>(MoveString { name: name.clone(), moves: [one?, two?, three?] })
        });
        Ok(FighterSpec::new(id, &self.name, [one?, two?, three?], perks)?)
    }
}

/// What stands for it in the window's roster.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Badge {
    Violin,
    Speaker,
    Horn,
    Record,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FighterSound {
    /// What its calls and echoes are played on.
    pub solo: SoloInstrument,
    /// The part of a duel song that takes the tune while it leads.
    pub part: DuelPart,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SoloInstrument {
    Violin,
    Guitar,
    Sax,
    Synth,
    Piano,
    Drum,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DuelPart {
    Violin,
    Guitar,
    Sax,
    Synth,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerminalEffects {
    /// Where its blows land: a name in `art/effects.toml`.
    pub burst: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowEffects {
    /// On its banners, and beside a finisher.
    pub emblem: Emblem,
    /// What flies from its blows and solos.
    pub signs: [Emblem; 3],
    /// On the floor under a Smash, and around a solo.
    pub ring: Flourish,
    /// A second colour, beside that of the fighter's side.
    pub contrast: Option<[u8; 3]>,
    /// The widths of its drawings' glow and ink.
    pub halo: f32,
    pub border: f32,
    pub jab: MoveEffect,
    pub smash: MoveEffect,
    pub guard: MoveEffect,
}

impl WindowEffects {
    pub fn of(&self, played: Move) -> &MoveEffect {
        match played {
            Move::Jab => &self.jab,
            Move::Smash => &self.smash,
            Move::Guard => &self.guard,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveEffect {
    pub drawing: Flourish,
    /// In metres from the middle of the floor: toward the opponent, and up.
    pub middle: [f32; 2],
    /// Half its width and height.
    pub half: [f32; 2],
    /// It keeps its foot on the floor at any size.
    #[serde(default)]
    pub grounded: bool,
    /// Takes the emblem's place beside a finisher.
    pub finale: Option<Emblem>,
}

/// The window's moving drawings that a fighter can use.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flourish {
    StaveThrust,
    StaveSlash,
    StaveRing,
    BoltFork,
    BoltDrop,
    ShockRings,
    Glissando,
    KeySweep,
    SmokeRing,
    SquareWave,
    LevelMeter,
    StepRing,
}

/// The window's still drawings that a fighter can use.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Emblem {
    Quaver,
    Beamed,
    Clef,
    Fermata,
    Bolt,
    Flat,
    Saxophone,
    Record,
    Pads,
}
