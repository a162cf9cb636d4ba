//! The drawings that a fighter's manifest asks for.

use downbeat_content::fighters::{Emblem, Flourish, WindowEffects};
use glam::Vec3;

use super::atlas::flipbooks::Flipbook;
use super::atlas::stills::StillCell;
use super::sprite::SpritePaint;

impl From<Flourish> for Flipbook {
    fn from(flourish: Flourish) -> Self {
        match flourish {
            Flourish::StaveThrust => Self::StaveThrust,
            Flourish::StaveSlash => Self::StaveSlash,
            Flourish::StaveRing => Self::StaveRing,
            Flourish::BoltFork => Self::BoltFork,
            Flourish::BoltDrop => Self::BoltDrop,
            Flourish::ShockRings => Self::ShockRings,
            Flourish::Glissando => Self::Glissando,
            Flourish::KeySweep => Self::KeySweep,
            Flourish::SmokeRing => Self::SmokeRing,
            Flourish::SquareWave => Self::SquareWave,
            Flourish::LevelMeter => Self::LevelMeter,
            Flourish::StepRing => Self::StepRing,
        }
    }
}

impl From<Emblem> for StillCell {
    fn from(emblem: Emblem) -> Self {
        match emblem {
            Emblem::Quaver => Self::Quaver,
            Emblem::Beamed => Self::Beamed,
            Emblem::Clef => Self::Clef,
            Emblem::Fermata => Self::Fermata,
            Emblem::Bolt => Self::Bolt,
            Emblem::Flat => Self::Flat,
            Emblem::Saxophone => Self::Saxophone,
            Emblem::Record => Self::Record,
            Emblem::Pads => Self::Pads,
        }
    }
}

impl SpritePaint {
    pub fn styled(style: &WindowEffects, colour: Vec3) -> Self {
        Self { halo: style.halo, ..Self::blazing(colour).inked(0.07, style.border) }
    }
}
