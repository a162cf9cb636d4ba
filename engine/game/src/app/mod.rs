//! The game as a whole: getting it ready, its stack of pages, and running it with a thread or without.

mod doctor;
mod driven;
mod flow;
mod hardware;
mod headless;
mod launch;
mod pads;
mod replay_picture;
mod running;
mod snapshot;
mod story_bot;

pub use doctor::diagnose;
pub use headless::HeadlessGame;
pub use launch::{Launch, Prepared};
pub use replay_picture::replay_picture;
pub use story_bot::{Playthrough, StoryBot};
