//! A fighter's key poses, timed in beats.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clips {
    pub dials: BTreeMap<String, Vec<Dial>>,
    /// Every clip starts from `ready`, and the other poses say how they differ from it.
    pub poses: BTreeMap<String, PoseSettings>,
    pub clips: BTreeMap<String, Vec<ClipKey>>,
}

/// What a control of the fighter's own, such as a blink, does to some joints when it is at 1.
/// It is written for the left side, and mirrored for joints on the right.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dial {
    pub joints: Vec<String>,
    #[serde(default)]
    pub shift: [f32; 3],
    #[serde(default)]
    pub turn: [f32; 3],
    /// Added to a scale of 1.
    #[serde(default)]
    pub grow: [f32; 3],
    /// Kicks on each beat and falls away.
    #[serde(default)]
    pub on_beat: bool,
}

/// Controls and dials by name.
pub type PoseSettings = BTreeMap<String, ClipValue>;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged)]
pub enum ClipValue {
    One(f32),
    Three([f32; 3]),
}

/// Keeps whatever it does not set from the key before, or from `pose` if it names one.
#[derive(Debug, Deserialize)]
pub struct ClipKey {
    pub beat: f32,
    pub pose: Option<String>,
    /// How it is reached.
    #[serde(default)]
    pub ease: Ease,
    #[serde(flatten)]
    pub settings: PoseSettings,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ease {
    #[default]
    Smooth,
    /// Gathers speed and arrives hard.
    Slam,
    /// Leaves fast and settles.
    Snap,
    /// Leaves fast, goes too far and comes back.
    Overshoot,
    Even,
}
