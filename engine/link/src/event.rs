//! What the network's thread tells the game's.

use std::sync::Arc;

use downbeat_net::{Packet, Parting};
use tokio::sync::mpsc::Sender;

use crate::invite::Invite;

/// Called from the network's thread whenever there is a new event.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// The room is open.
    Invite(Invite),
    /// A new connection to the host, which waits to be greeted.
    Connected,
    Packet(Packet),
    /// The connection is lost, and is being tried again.
    Disconnected,
    Parted(Parting),
    Nearby(Vec<LocalRoom>),
    /// Something that the player should know, which ends nothing.
    Notice(&'static str),
    /// The link has ended for this reason.
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocalRoom {
    /// The host's.
    pub name: String,
    pub invite: Invite,
}

pub(crate) struct Teller {
    pub events: Sender<LinkEvent>,
    pub wake: Wake,
}

impl Teller {
    /// It waits for a game that is behind, so a flood backs up to its sender.
    pub async fn tell(&self, event: LinkEvent) {
        if self.events.send(event).await.is_ok() {
            (self.wake)();
        }
    }
}
