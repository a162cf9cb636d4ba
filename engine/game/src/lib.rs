//! All that Downbeat's frontends share: screens, menus, action maps, live play and storage.
//!
//! The command line makes a [`Game`]. A frontend starts it, sends it stamped keys through
//! [`Controls`], and draws each [`view::View`] that a [`Viewer`] gives it.

mod bars;
mod context;
mod cues;
mod doctor;
mod flow;
mod job;
mod keeping;
mod key;
mod launch;
mod pads;
mod pages;
mod performance;
mod picture;
mod rehearsal;
mod request;
mod running;
pub mod samples;
mod settings;
mod snapshot;
mod songs;
mod speakers;
mod storage;
mod story;
pub mod view;
pub mod words;

pub use context::Farewell;
pub use doctor::diagnose;
pub use downbeat_audio::{Bench, Correction};
pub use downbeat_charts::difficulty;
pub use downbeat_content::songs::DUEL_DEFAULT;
pub use downbeat_sim as sim;
pub use job::Progress;
pub use keeping::play_headless;
pub use key::{Button, Key, Motion, Named};
pub use launch::{Game, Launch};
pub use picture::{replay_view, summary};
pub use rehearsal::Rehearsal;
pub use request::{DuelOptions, LaneOptions, Mode, Player, Request};
pub use running::{Controls, Frontend, Interruption, Running, Viewer, exit_if_stuck};
pub use songs::{Added, LeftOut, Library, ListedScore, Listener, Listing, Need, Omission};
pub use songs::{Shelf, Song, make_chart};
pub use storage::{FileKind, Folders, Output, replays};
pub use story::{Tour, Tourist};
