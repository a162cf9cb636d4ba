//! Puppets, places and the terminal's sprites. Each file is parsed when it is first drawn.

mod lettering;
mod posture;
mod puppet;
mod scenery;
mod shape;
mod sprite;

use std::sync::LazyLock;

pub use posture::{PosedBones, Posture};
pub use puppet::{BonePose, Limb, Puppet, PuppetClip};
pub use scenery::{Layer, Particles, Scenery, Spectators};
pub use shape::{ArtMedium, Effects, Inks, Lights, Outline, Pattern, Point, Shape};
pub use sprite::{Fonts, SpriteFrame, SpriteFrames, Sprites, Typeface};

use crate::files::{named_files, parsed};
use crate::staging::Stage;

pub static FONTS: LazyLock<Fonts> = LazyLock::new(|| parsed!("art/font"));
pub static SPRITES: LazyLock<Sprites> = LazyLock::new(|| parsed!("art/sprites"));
pub static EFFECTS: LazyLock<Effects> = LazyLock::new(|| parsed!("art/effects"));

pub static DRUMMER: LazyLock<Puppet> = LazyLock::new(|| musician(parsed!("art/puppets/drummer")));
pub static GUITARIST: LazyLock<Puppet> =
    LazyLock::new(|| musician(parsed!("art/puppets/guitarist")));
pub static PIANIST: LazyLock<Puppet> = LazyLock::new(|| musician(parsed!("art/puppets/pianist")));

fn musician(own: Puppet) -> Puppet {
    own.built_on(parsed!("art/puppets/musician"))
}

/// A fighter's own puppet, on the bones and clips that all fighters share.
pub(crate) fn fighter_puppet(text: &str) -> Result<Puppet, toml::de::Error> {
    Ok(Puppet::built_on(toml::from_str(text)?, parsed!("art/puppets/fighter")))
}

/// Behind a duel that is on nobody's home ground.
pub static STAGE: LazyLock<Scenery> = LazyLock::new(|| parsed!("art/scenery/stage"));
named_files!(PLACES: Scenery = "art/scenery":
    "rooftops", "subway", "harbour", "market", "stadium", "barrier", "studio", "hut", "roof",
);
// In the order of `Stage::ALL`.
named_files!(HOME_GROUNDS: Scenery = "art/stages": "opera", "stadium", "cellar", "warehouse",);

/// A stage, as the terminal draws it.
pub fn home_ground(stage: Stage) -> &'static Scenery {
    &HOME_GROUNDS[stage as usize].1
}

pub fn place_names() -> impl Iterator<Item = &'static str> {
    PLACES.iter().map(|(name, _)| *name)
}

/// An unknown name gets the first place.
pub fn place(name: &str) -> &'static Scenery {
    &PLACES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).unwrap_or(&PLACES[0]).1
}

#[cfg(test)]
mod tests;
