//! Audio files.

mod aac;
mod aiff;
mod bytes;
mod chain;
mod codec;
mod decode;
mod export;
mod fault;
mod layout;
mod mp3;
mod mp4;
mod ogg;
mod opus;
mod packets;
mod part;
mod shared;
mod sound_hash;
mod stereo;
mod stream;
mod tag_sizes;
mod tags;
mod wav;
mod whole;

pub use decode::{open, open_file};
pub use export::write_wav;
pub use mp3::Mp3Start;
pub use tags::{Described, describe};
pub use whole::{SAMPLE_SECONDS_MAX, decode_sample};
