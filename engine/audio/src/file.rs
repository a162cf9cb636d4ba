//! Audio files.

mod decode;
mod export;
mod mp3;
mod tags;

pub use decode::open_file;
pub use export::write_wav;
pub use mp3::Mp3Start;
pub use tags::{Described, describe};
