//! The game's end of the network's thread.

use std::sync::mpsc::{Receiver as Finished, channel};
use std::time::Duration;

use anyhow::{Result, anyhow};
use downbeat_net::Packet;
use tokio::sync::mpsc::{self, Receiver, UnboundedSender};

use crate::event::{LinkEvent, Teller, Wake};
use crate::invite::Invite;
use crate::network::Network;
#[cfg(feature = "online")]
use crate::transport;

const EVENTS_MAX: usize = 512;
/// How long dropping a link waits for its last words to arrive.
const FAREWELL_TIME: Duration = Duration::from_secs(3);

/// From the system's source of secrets.
pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map_err(|error| anyhow!("there is no randomness to be had: {error}"))?;
    Ok(bytes)
}

pub enum Errand {
    /// Runs a `Host`, and connects to it as its owner. `name` is for the local list.
    Host {
        name: String,
    },
    Join(Invite),
    /// Listens for the rooms on the local network.
    Browse,
}

/// Dropping it closes its sockets, once what it was given has been sent.
pub struct Link {
    outgoing: Option<UnboundedSender<Packet>>,
    events: Receiver<LinkEvent>,
    finished: Finished<()>,
}

impl Link {
    pub fn send(&self, packet: Packet) {
        // A thread that has ended has said why.
        _ = self.outgoing.as_ref().map(|outgoing| outgoing.send(packet));
    }

    pub fn next_event(&mut self) -> Option<LinkEvent> {
        self.events.try_recv().ok()
    }

    pub fn start(network: Network, errand: Errand, wake: Wake) -> Result<Self> {
        let ((outgoing, packets), (events, told)) =
            (mpsc::unbounded_channel(), mpsc::channel(EVENTS_MAX));
        let (running, finished) = channel();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let work = async move {
            let teller = Teller { events, wake };
            if let Err(error) = run(&network, errand, packets, &teller).await {
                let why = downbeat_text::printable(format!("{error:#}"));
                teller.tell(LinkEvent::Failed(why)).await;
            }
            drop(running);
        };
        std::thread::Builder::new().name("network".into()).spawn(move || runtime.block_on(work))?;
        Ok(Self { outgoing: Some(outgoing), events: told, finished })
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.outgoing = None;
        self.events.close();
        _ = self.finished.recv_timeout(FAREWELL_TIME);
    }
}

#[cfg(feature = "online")]
async fn run(
    network: &Network,
    errand: Errand,
    packets: mpsc::UnboundedReceiver<Packet>,
    teller: &Teller,
) -> Result<()> {
    match errand {
        Errand::Host { name } => {
            transport::host(network, (&name, random()?), packets, teller).await
        }
        Errand::Join(invite) => transport::join(network, &invite, packets, teller).await,
        Errand::Browse => transport::browse(network, packets, teller).await,
    }
}

#[cfg(not(feature = "online"))]
async fn run(_: &Network, _: Errand, _: mpsc::UnboundedReceiver<Packet>, _: &Teller) -> Result<()> {
    anyhow::bail!("this Downbeat was built without online play")
}
