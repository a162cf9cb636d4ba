//! The game's way out to the network. Tests put a simulated one in its place.

use anyhow::{Context, Result, bail};
use downbeat_link::{Errand, Link, LinkEvent, Network, Wake};
use downbeat_net::Packet;

use crate::settings::Settings;

pub trait Line {
    fn send(&self, packet: Packet);

    fn next_event(&mut self) -> Option<LinkEvent>;
}

type Open = dyn Fn(Network, Errand) -> Result<Box<dyn Line>>;

/// Nothing else in the game opens a socket.
pub struct Dial {
    open: Box<Open>,
    /// The network that the environment names in place of the setting.
    forced: Option<String>,
}

impl Line for Link {
    fn send(&self, packet: Packet) {
        Link::send(self, packet);
    }

    fn next_event(&mut self) -> Option<LinkEvent> {
        Link::next_event(self)
    }
}

impl Dial {
    pub fn simulated(open: impl Fn(Network, Errand) -> Result<Box<dyn Line>> + 'static) -> Self {
        Self { open: Box::new(open), forced: None }
    }

    pub(crate) fn real(wake: Wake) -> Self {
        let forced = std::env::var_os(Network::VARIABLE).map(|it| it.to_string_lossy().into());
        let open = move |network, errand| -> Result<Box<dyn Line>> {
            Ok(Box::new(Link::start(network, errand, wake.clone())?))
        };
        Self { open: Box::new(open), forced }
    }

    pub(crate) fn none() -> Self {
        Self::simulated(|_, _| bail!("this game has no network"))
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.forced.is_some()
    }

    pub(crate) fn network(&self, settings: &Settings) -> Result<Network> {
        match &self.forced {
            Some(word) => word.parse().context(Network::VARIABLE),
            None => settings.online.network.parse(),
        }
    }

    pub(crate) fn open(&self, settings: &Settings, errand: Errand) -> Result<Box<dyn Line>> {
        (self.open)(self.network(settings)?, errand)
    }
}
