//! What the game sounds, and when.

pub(crate) mod cues;
mod game_audio;
mod keysounds;

pub(crate) use game_audio::{GameAudio, Tune};
pub(crate) use keysounds::PlaySamples;
