//! Players that need no keyboard. They press keys like anyone else: all that they produce is
//! ordinary timestamped inputs.

mod dice;
mod duellist;
mod lane_players;
mod personality;
mod reading;

pub use duellist::Bot;
pub use lane_players::{autoplay, lane_player, masher};
pub use personality::{BotLevel, Habit, Personality};
