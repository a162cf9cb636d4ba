//! Online play, as state machines with no socket or clock: packets and the time go in, and packets
//! come out.
//!
//! A [`Host`] admits members to its [`Room`], and passes on each player's steps once it has checked
//! their form. Every member, the host's own player included, is a [`Guest`], and runs the [`Match`]
//! for itself. `docs/contributing/online.md` has the reasoning.

// Each imports only from those after it.
mod bot;

mod guest;

mod host;

mod matches;

mod wire;

pub use bot::BotPlayer;
pub use guest::{Cue, Guest, News, STAMP_LAG};
pub use host::{Delivery, Host, PeerKey, RETURN_TIME};
pub use matches::{Match, Sight, fingerprint, is_blow};
pub use wire::*;
