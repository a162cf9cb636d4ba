//! Skeletal puppets: bones, the shapes that they carry, poses, and clips that run through poses.
//!
//! A puppet faces right, stands on the origin and is about 100 units tall.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Inks, Shape};
use crate::staging::Costume;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Puppet {
    pub inks: Inks,
    /// The inks that change for the second of two alike.
    pub twin: Inks,
    /// The inks that change for each of a fighter's costumes but the classic one.
    pub costumes: BTreeMap<Costume, Inks>,
    /// Each bone and its parent, parents first.
    pub bones: Vec<(String, String)>,
    /// Bones that follow a clip a little late, as hair and coat tails do.
    pub trailing: Vec<String>,
    pub limbs: BTreeMap<String, Limb>,
    /// From back to front.
    pub parts: Vec<Shape>,
    pub poses: BTreeMap<String, BonePose>,
    pub clips: BTreeMap<String, PuppetClip>,
    /// In the window, the width of its ink lines.
    pub line: Option<f32>,
}

/// Two equal lengths that bend to reach from one bone to another, and stretch if they must.
#[derive(Debug, Deserialize)]
pub struct Limb {
    pub from: String,
    pub to: String,
    pub length: f32,
    /// 1 bends forward like a knee, and -1 back like an elbow.
    pub bend: f32,
}

/// For each bone that it moves: turn in degrees anticlockwise, x, y and size, within its parent.
/// Numbers left off the end stay as they were.
pub type BonePose = BTreeMap<String, Vec<f32>>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuppetClip {
    /// Times and poses. The pose `""` is whatever the clip is played over.
    pub keys: Vec<(f32, String)>,
    /// Where it goes back to after its last key. Otherwise that key holds.
    pub loops_to: Option<f32>,
}

impl Puppet {
    /// Whether it has a pose or a clip of this name.
    pub fn can(&self, name: &str) -> bool {
        self.poses.contains_key(name) || self.clips.contains_key(name)
    }

    /// Adds this puppet's own data to what it shares with others. Its own wins, bone by bone.
    pub(super) fn built_on(self, mut shared: Self) -> Self {
        shared.bones.extend(self.bones);
        shared.trailing.extend(self.trailing);
        shared.limbs.extend(self.limbs);
        shared.clips.extend(self.clips);
        for (name, pose) in self.poses {
            shared.poses.entry(name).or_default().extend(pose);
        }
        Self {
            inks: self.inks,
            twin: self.twin,
            costumes: self.costumes,
            parts: self.parts,
            line: self.line,
            ..shared
        }
    }
}
