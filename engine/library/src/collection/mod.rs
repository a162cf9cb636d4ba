//! The player's songs and scores together, which is what the game asks for.

mod history;
mod library;
mod making;
mod ranking;
mod rejudging;
mod released;
mod scores;

pub use history::{ImportReport, OsuHistory, PlayerReplays, is_osr, read_osr};
pub use library::{Added, Library, LibraryState};
pub use making::make_chart;
pub use ranking::{ranked_conditions, result_of};
pub use rejudging::{replay_under, score_under};
pub use scores::{ListedScore, scored_chart};
