//! Audio files.

mod decode;
mod export;
mod mp3;

pub use decode::open_file;
pub use export::write_wav;
pub use mp3::Mp3Start;
