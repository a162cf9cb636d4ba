//! Audio files.

mod decode;
mod export;
mod mp3;
mod shared;
mod tags;

pub use decode::{open, open_file};
pub use export::write_wav;
pub use mp3::Mp3Start;
pub use tags::{Described, describe};
