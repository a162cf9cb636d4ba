//! What the game sounds, and when.

pub(crate) mod cues;
mod game_audio;

pub(crate) use game_audio::{GameAudio, Tune};
