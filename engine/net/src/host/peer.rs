//! What the host keeps about one other end.

use std::time::Duration;

use super::allowance::Allowance;
use crate::wire::{Hello, MemberId};

/// The public key that the transport has proved a peer to hold. It is the same when they come back.
pub type PeerKey = [u8; 32];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Door {
    /// It has yet to give its version.
    Stranger,
    SameVersion,
    Knocking(Hello),
    Inside,
    /// A member with no connection.
    Away,
}

#[derive(Debug)]
pub(super) struct Peer {
    pub key: PeerKey,
    pub id: MemberId,
    pub door: Door,
    /// When it came to this side of the door, or was last inside.
    pub since: Duration,
    /// How many steps of each seat it has been sent.
    pub sent: Vec<usize>,
    pub round_trip: Duration,
    /// In packets. The burst is for bots, which play a whole match flat out.
    pub packets: Allowance,
    pub bytes: Allowance,
    /// For what is passed on to the whole room.
    pub remarks: Allowance,
    pub chat: Allowance,
}

impl Peer {
    pub fn new(key: PeerKey, id: MemberId, now: Duration) -> Self {
        Self {
            key,
            id,
            door: Door::Stranger,
            since: now,
            sent: Vec::new(),
            round_trip: Duration::ZERO,
            packets: Allowance::new(400, 20_000),
            bytes: Allowance::new(50_000, 4_000_000),
            remarks: Allowance::new(50, 200),
            chat: Allowance::new(1, 5),
        }
    }
}
