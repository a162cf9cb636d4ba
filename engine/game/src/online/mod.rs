//! A stay in an online room, apart from its pages: the line to the host, the song that the room
//! wants, and the plays that come of it. `downbeat_net` has the protocol.

// Each imports only from those after it.
mod headless;

mod visit;

mod finding;

mod terms;

mod line;

pub use headless::{OnlineBot, play_online_headless};
pub use line::{Dial, Line};
pub(crate) use terms::{contest, describe};
pub use visit::{Arrival, Way};
pub(crate) use visit::{Fixture, Played, Visit};
