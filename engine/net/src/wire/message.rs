//! The messages between a guest and the host, and their bounded decoder.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::parting::{Misconduct, Parting};
use super::room::{MemberId, PLAYERS_MAX, Room, Stance, Terms};
use super::step::Step;
use super::text::{CHAT_CHARS_MAX, NAME_CHARS_MAX, at_most, check};

/// The game's version, and after it the protocol's. Peers must have the same.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "/1");
const VERSION_CHARS_MAX: usize = 40;
pub const FROM_GUEST_BYTES_MAX: usize = 8 << 10;
pub const FROM_HOST_BYTES_MAX: usize = 96 << 10;

/// The part of an invite that opens the door.
pub type Secret = [u8; 12];

/// One encoded message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    pub bytes: Vec<u8>,
    /// A datagram may be lost or overtaken, and only repeats what the stream also carries.
    pub is_datagram: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToHost {
    /// It stays first, and is said first, so that every version can read it.
    Version(String),
    Hello(Hello),
    Stance(Stance),
    Chat(String),
    Steps {
        number: u32,
        run: Run,
    },
    Leave,
    Order(Order),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// With none, the guest knocks.
    pub secret: Option<Secret>,
    pub name: String,
    pub stance: Stance,
    /// From a guest who is coming back: a match's number, and how many steps it has of each seat.
    pub known: Option<(u32, Vec<u32>)>,
}

/// What the owner alone may ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Choose(Terms),
    Admit(MemberId),
    Remove(MemberId),
    Lock(bool),
    Drop(MemberId, Misconduct),
    Finish { number: u32, winner: Option<MemberId> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToGuest {
    /// It stays first, so that every version can read it.
    Bye(Parting),
    /// With how many of the guest's own steps in the present match the host has.
    Welcome {
        id: MemberId,
        own_steps: u32,
    },
    Room(Box<Room>),
    Chat {
        name: String,
        text: String,
    },
    Gone {
        name: String,
        why: Parting,
    },
    Steps {
        number: u32,
        runs: Vec<Run>,
    },
}

/// Steps of one seat, in a row. Runs may overlap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub seat: u8,
    pub first: u32,
    pub steps: Vec<Step>,
}

pub trait Message: Serialize + DeserializeOwned {
    const BYTES_MAX: usize;

    /// Whether its text is plain and its lists are within their bounds.
    fn check(&self) -> Result<(), Misconduct>;

    fn decode(bytes: &[u8]) -> Result<Self, Misconduct> {
        at_most(bytes.len(), Self::BYTES_MAX)?;
        match postcard::take_from_bytes::<Self>(bytes) {
            Ok((message, [])) => message.check().map(|()| message),
            _ => Err(Misconduct::Garbled),
        }
    }

    fn on_stream(&self) -> Packet {
        let bytes = postcard::to_allocvec(self).expect("plain data always encodes");
        Packet { bytes, is_datagram: false }
    }

    fn as_datagram(&self) -> Packet {
        Packet { is_datagram: true, ..self.on_stream() }
    }
}

impl Message for ToHost {
    const BYTES_MAX: usize = FROM_GUEST_BYTES_MAX;

    fn check(&self) -> Result<(), Misconduct> {
        match self {
            Self::Version(version) => check(version, VERSION_CHARS_MAX),
            Self::Hello(Hello { name, stance, known, .. }) => {
                at_most(known.as_ref().map_or(0, |(_, counts)| counts.len()), PLAYERS_MAX)?;
                check(name, NAME_CHARS_MAX).and(stance.check())
            }
            Self::Stance(stance) => stance.check(),
            Self::Chat(text) => check(text, CHAT_CHARS_MAX),
            Self::Order(Order::Choose(terms)) => terms.check(),
            Self::Steps { .. } | Self::Leave | Self::Order(_) => Ok(()),
        }
    }
}

impl Message for ToGuest {
    const BYTES_MAX: usize = FROM_HOST_BYTES_MAX;

    fn check(&self) -> Result<(), Misconduct> {
        match self {
            Self::Bye(Parting::Version(version)) => check(version, VERSION_CHARS_MAX),
            Self::Room(room) => room.check(),
            Self::Chat { name, text } => {
                check(name, NAME_CHARS_MAX).and(check(text, CHAT_CHARS_MAX))
            }
            Self::Gone { why: Parting::Version(_), .. } => Err(Misconduct::Garbled),
            Self::Gone { name, .. } => check(name, NAME_CHARS_MAX),
            Self::Steps { runs, .. } => at_most(runs.len(), PLAYERS_MAX),
            Self::Bye(_) | Self::Welcome { .. } => Ok(()),
        }
    }
}
