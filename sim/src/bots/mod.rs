//! Players that need no keyboard. They press keys like anyone else: all that they produce is
//! ordinary timestamped inputs.

mod dice;
mod duellist;
mod exercises;
mod lane_players;
mod mixing;
mod personality;
mod reading;
mod tutor;

pub use duellist::Bot;
pub use exercises::{Cue, PartnerMove, Topic};
pub use lane_players::{autoplay, lane_player, masher};
pub use personality::{BotLevel, Habit, Personality};
pub use tutor::{Course, Slip, Tutor};
