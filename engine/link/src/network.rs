//! How far the game may reach.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use anyhow::{Error, bail};
use downbeat_text::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Network {
    /// Anyone, through iroh's public relays where need be.
    Public,
    /// Anyone, through the relay at this URL alone.
    Relay(String),
    /// No relay, outside look-up or port mapping.
    Local,
    /// This machine, with no discovery either.
    Loopback,
}

impl Network {
    /// Overrides the setting.
    pub const VARIABLE: &str = "DOWNBEAT_NETWORK";

    /// Whether it may dial this address, or answer it.
    pub fn reaches(&self, address: SocketAddr) -> bool {
        let ip = address.ip().to_canonical();
        let is_one_host = !ip.is_unspecified()
            && !ip.is_multicast()
            && !matches!(ip, IpAddr::V4(ip) if ip.is_broadcast());
        match (self, ip) {
            (Self::Public | Self::Relay(_), _) => is_one_host,
            (Self::Local, IpAddr::V4(ip)) => {
                ip.is_private() || ip.is_link_local() || ip.is_loopback()
            }
            (Self::Loopback, IpAddr::V4(ip)) => ip.is_loopback(),
            (Self::Local | Self::Loopback, IpAddr::V6(_)) => false,
        }
    }

    /// Whether rooms are announced on the local network, and can be listed.
    pub fn lists_rooms(&self) -> bool {
        matches!(self, Self::Public | Self::Local)
    }

    /// For the player, before anything connects.
    pub fn describe(&self) -> String {
        match self {
            Self::Public => "Reaches anyone. Hosting or joining connects to iroh's public relays, \
                             which see your address but not what you play."
                .into(),
            Self::Relay(url) => format!("Reaches anyone, through your relay at {url} alone."),
            Self::Local => "Reaches this local network only, with no relay.".into(),
            Self::Loopback => "Reaches this machine only.".into(),
        }
    }
}

impl FromStr for Network {
    type Err = Error;

    /// A mistake is never taken for a network that reaches further.
    fn from_str(text: &str) -> Result<Self, Error> {
        let is_url = |word: &str| word.starts_with("https://") || word.starts_with("http://");
        Ok(match text.trim().to_ascii_lowercase().as_str() {
            "public" => Self::Public,
            "local" => Self::Local,
            "loopback" => Self::Loopback,
            word if is_url(word) => Self::Relay(printable(text.trim())),
            _ => bail!(
                "the network \"{}\" is not public, local, loopback or a relay's URL",
                printable(text)
            ),
        })
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Public => "public",
            Self::Relay(url) => url,
            Self::Local => "local",
            Self::Loopback => "loopback",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_network_reaches_only_its_own_addresses() {
        let all = [Network::Loopback, Network::Local, Network::Public];
        let reach = |address: &str| all.clone().map(|it| it.reaches(address.parse().unwrap()));
        assert_eq!(reach("127.0.0.1:1"), [true, true, true]);
        assert_eq!(reach("192.168.1.2:1"), [false, true, true]);
        assert_eq!(reach("203.0.113.5:1"), [false, false, true]);
        assert_eq!(reach("[::ffff:203.0.113.5]:1"), [false, false, true]);
        assert_eq!(reach("[2001:db8::1]:1"), [false, false, true]);
        assert_eq!(reach("224.0.0.251:1"), [false; 3]);
        assert_eq!(reach("0.0.0.0:1"), [false; 3]);
    }

    #[test]
    fn a_misspelt_network_is_refused() {
        assert_eq!(" Local".parse::<Network>().unwrap(), Network::Local);
        assert!(["", "lopback", "relay.example"].iter().all(|it| it.parse::<Network>().is_err()));
    }
}
