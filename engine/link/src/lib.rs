//! Carries online play between machines. Its runtime has a thread of its own, which starts only when
//! the player hosts, joins or asks for the local rooms. Until then there is no socket.
//!
//! Without the feature `online` it has the same interface, and every link fails.

#![cfg_attr(not(feature = "online"), allow(dead_code))]

// Each imports only from those after it.
mod link;

#[cfg(feature = "online")]
mod transport;

mod event;

mod invite;

mod network;

pub use event::{LinkEvent, LocalRoom, Wake};
pub use invite::Invite;
pub use link::{Errand, Link, random};
pub use network::Network;

/// Whether this build can go online.
pub const IS_BUILT_IN: bool = cfg!(feature = "online");
