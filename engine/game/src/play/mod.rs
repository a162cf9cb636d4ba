//! One live play: its sound and picture kept in step, and what is stored when it ends.

mod keeping;
mod playback;
mod session;

pub use keeping::play_headless;
pub(crate) use keeping::{Kept, keep, keep_match, keep_pass, keep_replay};
pub(crate) use playback::Playback;
pub(crate) use session::{PlaySession, SessionOptions};
