//! The terminal's art and both frontends' places, embedded from `content/art`. Each file is parsed when it is first drawn.

mod puppet;
mod scenery;
mod shape;
mod sprite;

use std::sync::LazyLock;

pub use puppet::{BonePose, Limb, Puppet, PuppetClip};
pub use scenery::{Layer, Particles, Scenery, Spectators};
pub use shape::{ArtMedium, Effects, Inks, Lights, Outline, Pattern, Point, Shape, cut_corners};
pub use sprite::{Fonts, SpriteFrame, SpriteFrames, Sprites, Typeface};

use crate::staging::Stage;

macro_rules! read {
    ($name:literal) => {
        toml::from_str(include_str!(concat!("../../art/", $name, ".toml")))
            .unwrap_or_else(|error| panic!("art/{}.toml: {error}", $name))
    };
}

macro_rules! embedded {
    ($name:literal) => {
        LazyLock::new(|| read!($name))
    };
    ($name:literal, $shared:literal) => {
        LazyLock::new(|| Puppet::built_on(read!($name), read!($shared)))
    };
}

pub static FONTS: LazyLock<Fonts> = embedded!("font");
pub static SPRITES: LazyLock<Sprites> = embedded!("sprites");
pub static EFFECTS: LazyLock<Effects> = embedded!("effects");

pub static DRUMMER: LazyLock<Puppet> = embedded!("puppets/drummer", "puppets/musician");
pub static GUITARIST: LazyLock<Puppet> = embedded!("puppets/guitarist", "puppets/musician");
pub static PIANIST: LazyLock<Puppet> = embedded!("puppets/pianist", "puppets/musician");

/// A fighter's own puppet, on the bones and clips that all fighters share.
pub(crate) fn fighter_puppet(text: &str) -> Result<Puppet, toml::de::Error> {
    Ok(Puppet::built_on(toml::from_str(text)?, read!("puppets/fighter")))
}

/// Behind a duel that is on nobody's home ground.
pub static STAGE: LazyLock<Scenery> = embedded!("scenery/stage");
static PLACES: [(&str, LazyLock<Scenery>); 5] = [
    ("rooftops", embedded!("scenery/rooftops")),
    ("subway", embedded!("scenery/subway")),
    ("harbour", embedded!("scenery/harbour")),
    ("market", embedded!("scenery/market")),
    ("stadium", embedded!("scenery/stadium")),
];

/// In the order of `Stage::ALL`.
static HOME_GROUNDS: [LazyLock<Scenery>; 4] = [
    embedded!("stages/opera"),
    embedded!("stages/stadium"),
    embedded!("stages/cellar"),
    embedded!("stages/warehouse"),
];

/// A stage, as the terminal draws it.
pub fn home_ground(stage: Stage) -> &'static Scenery {
    &HOME_GROUNDS[stage as usize]
}

/// An unknown name gets the first place.
pub fn place(name: &str) -> &'static Scenery {
    &PLACES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).unwrap_or(&PLACES[0]).1
}

#[cfg(test)]
mod tests;
