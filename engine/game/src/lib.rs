//! The game that Downbeat's frontends share: pages, action maps, live play, settings and the story.
//!
//! The command line makes a [`Prepared`] game, and hands it to a frontend as `downbeat_handles::Game`.

// Each imports only from those after it.
mod app;

mod pages;

mod video;

mod play;

mod context;

mod online;

mod present;

mod dressing;

mod job;

mod sound;

mod request;

mod story;

mod settings;

pub use app::{HeadlessGame, Launch, Playthrough, Prepared, StoryBot, diagnose, replay_picture};
pub use context::DrawFrames;
pub use online::{Arrival, Dial, Line, OnlineBot, Way, play_online_headless};
pub use play::play_headless;
pub use present::{replay_view, summary};
pub use request::{Bout, Course, DuelOptions, LaneOptions, Mode, PlayerKind, Request};
pub use settings::{SongOffset, song_offset};
pub use story::read_through;
pub use video::{SavedVideo, Video, VideoFormat, VideoOptions};
