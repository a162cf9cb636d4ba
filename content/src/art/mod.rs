//! The terminal's art, embedded from `content/art`. Each file is parsed when it is first drawn.

mod sprite;

use std::sync::LazyLock;

pub use sprite::{Fonts, Frame, Frames, Typeface};

macro_rules! embedded {
    ($name:literal) => {
        LazyLock::new(|| {
            toml::from_str(include_str!(concat!("../../art/", $name, ".toml")))
                .unwrap_or_else(|error| panic!("art/{}.toml: {error}", $name))
        })
    };
}

pub static FONTS: LazyLock<Fonts> = embedded!("font");
