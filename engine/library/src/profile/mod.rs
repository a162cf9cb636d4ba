//! How good the player is, and at what: a skill rating from the best plays, and what would raise it.

mod measuring;
mod rating;
mod summary;
mod training;

pub use downbeat_charts::Pattern;
pub use measuring::{LaneTally, YARDSTICK};
pub use summary::{LaneAccuracy, Profile, ProfilePlay, RatingStep, Strength};
pub use training::Suggestion;
