//! All that peers say to each other, and the checks that it passes before anything else sees it.

mod message;
mod parting;
mod room;
mod step;
mod text;

pub use message::{FROM_GUEST_BYTES_MAX, FROM_HOST_BYTES_MAX, Order, Packet, Run, Secret};
pub use message::{Hello, Message, ToGuest, ToHost, VERSION};
pub use parting::{Misconduct, Parting};
pub use room::{Contest, PLAYERS_MAX, Terms, WATCHERS_MAX};
pub use room::{Go, Knock, MatchCard, Member, MemberId, Room, Seat, SongCheck, Stance};
pub use step::{Salt, Seal, Step, seal};
pub use text::{CHAT_CHARS_MAX, NAME_CHARS_MAX, TITLE_CHARS_MAX, plain};
