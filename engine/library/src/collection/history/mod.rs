//! Bringing a player's history from osu!. `finding` lists the replays in its folders, `maps` finds
//! what each was played on, `converting` makes one of ours, and `importing` stores them as scores.

mod converting;
mod finding;
mod importing;
mod maps;

pub use converting::{is_osr, read_osr};
pub use finding::{OsuHistory, PlayerReplays};
pub use importing::ImportReport;
