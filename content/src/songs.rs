//! The soundtrack, as scores for `downbeat-synth`. docs/writing-songs.md describes their format.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub id: &'static str,
    /// The text of `songs/ID.score`.
    pub score: &'static str,
}

macro_rules! built_in {
    ($id:literal) => {
        BuiltIn { id: $id, score: include_str!(concat!("../songs/", $id, ".score")) }
    };
}

/// In the order that a newcomer should meet them.
pub const SONGS: &[BuiltIn] = &[
    built_in!("first-light"),
    built_in!("paper-boats"),
    built_in!("neon-tide"),
    built_in!("turnstile"),
    built_in!("louder-than-you"),
    built_in!("night-market"),
    built_in!("limelight"),
    built_in!("caprice-in-gold"),
    built_in!("fire-escape"),
    built_in!("last-set"),
    built_in!("live-wire"),
];

pub const TITLE_LOOP: BuiltIn = built_in!("house-lights");

/// To run under dialogue: easy-going, uneasy, tender and eager.
pub const BACKING_LOOPS: &[BuiltIn] =
    &[built_in!("side-streets"), built_in!("hush"), built_in!("low-tide"), built_in!("green-room")];

/// A sharp onset on every beat at 100 BPM, and nothing between.
pub const CALIBRATION: BuiltIn = built_in!("calibration");

/// The id of the song that a duel is fought to unless another is chosen.
pub const DUEL_DEFAULT: &str = "limelight";
