//! What each network mode binds and dials. It starts from iroh's `Minimal` preset, which reaches
//! nothing, and the port mapper is not compiled in.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use iroh::dns::DnsResolver;
use iroh::endpoint::{Builder, QuicTransportConfig, presets};
use iroh::{Endpoint, EndpointAddr, EndpointId, RelayMap, RelayMode, RelayUrl, TransportAddr};

use crate::invite::Invite;
use crate::network::Network;

/// It never changes: versions are compared inside, where a mismatch can be explained.
pub(super) const ALPN: &[u8] = b"downbeat";
const KEEP_ALIVE: Duration = Duration::from_secs(1);
/// A connection that is silent for this long is lost.
const SILENCE_MAX: Duration = Duration::from_secs(5);
const RECEIVE_WINDOW_BYTES: u32 = 256 << 10;

/// All that a network comes to. Making one opens no socket.
#[derive(Debug, PartialEq)]
pub(super) struct Reach {
    pub network: Network,
    /// The only ones that are ever spoken to.
    pub relays: Vec<RelayUrl>,
    /// With none, every interface.
    bind: Option<SocketAddr>,
}

impl Reach {
    pub fn of(network: &Network) -> Result<Self> {
        let (relays, ip) = match network {
            Network::Public => (iroh::defaults::prod::default_relay_map().urls(), None),
            Network::Relay(url) => {
                (vec![url.parse().with_context(|| format!("{url} is not a relay's URL"))?], None)
            }
            Network::Local => (Vec::new(), Some(Ipv4Addr::UNSPECIFIED)),
            Network::Loopback => (Vec::new(), Some(Ipv4Addr::LOCALHOST)),
        };
        Ok(Self { network: network.clone(), relays, bind: ip.map(|ip| (ip, 0).into()) })
    }

    pub fn builder(&self) -> Result<Builder> {
        let quic = QuicTransportConfig::builder()
            .keep_alive_interval(KEEP_ALIVE)
            .max_idle_timeout(Some(SILENCE_MAX.try_into()?))
            .max_concurrent_bidi_streams(1_u8.into())
            .max_concurrent_uni_streams(0_u8.into())
            .stream_receive_window(RECEIVE_WINDOW_BYTES.into())
            .datagram_receive_buffer_size(Some(RECEIVE_WINDOW_BYTES as usize));
        // Left to itself, iroh falls back on public name servers. Only a relay has a name to look up.
        let names = DnsResolver::builder().disable_fallback();
        let (names, relays) = match self.relays.is_empty() {
            true => (names, RelayMode::Disabled),
            false => (
                names.with_system_defaults(),
                RelayMode::Custom(RelayMap::from_iter(self.relays.clone())),
            ),
        };
        let builder = Endpoint::builder(presets::Minimal)
            .transport_config(quic.build())
            .dns_resolver(names.build())
            .relay_mode(relays);
        Ok(match self.bind {
            Some(address) => builder.clear_ip_transports().bind_addr(address)?,
            None => builder,
        })
    }

    /// The part of an invite that this network reaches. The rest is never dialled.
    pub fn route_to(&self, invite: &Invite) -> Result<EndpointAddr> {
        let host = EndpointId::from_bytes(&invite.host).ok();
        let host = host.context("that invite is damaged; copy the whole of it again")?;
        let direct = invite.addresses.iter().copied().filter(|it| self.network.reaches(*it));
        let relay = invite.relay.as_ref().and_then(|url| url.parse().ok());
        let relay = relay.filter(|url| self.relays.contains(url)).map(TransportAddr::Relay);
        let route = EndpointAddr::from_parts(host, direct.map(TransportAddr::Ip).chain(relay));
        if route.is_empty() {
            bail!(
                "that room is beyond your network setting, {}{}",
                self.network,
                self.advice(invite)
            );
        }
        Ok(route)
    }

    /// What to add to a failure, if the host uses a relay that this network does not.
    pub fn advice(&self, invite: &Invite) -> String {
        let url = invite.relay.as_ref().and_then(|url| url.parse::<RelayUrl>().ok());
        let other = url.filter(|url| !self.relays.contains(url));
        other.map(|url| format!("; its host uses the relay {url}")).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reach(network: &str) -> Reach {
        Reach::of(&network.parse().unwrap()).unwrap()
    }

    /// Nothing here is bound.
    #[test]
    fn each_network_has_only_its_own_relays_and_interfaces() {
        let public = reach("public");
        let is_irohs =
            |url: &RelayUrl| url.scheme() == "https" && url.as_str().ends_with(".iroh.link./");
        assert!(!public.relays.is_empty() && public.relays.iter().all(is_irohs), "{public:?}");
        assert_eq!(public.bind, None);
        assert_eq!(
            reach("https://relay.example").relays,
            ["https://relay.example".parse().unwrap()]
        );
        for (network, bind) in [("local", "0.0.0.0:0"), ("loopback", "127.0.0.1:0")] {
            let Reach { relays, bind: found, .. } = reach(network);
            assert_eq!((relays, found), (Vec::new(), bind.parse().ok()));
        }
    }

    #[test]
    fn an_invite_is_cut_down_to_what_the_network_reaches() {
        let invite = Invite {
            host: *iroh::SecretKey::from_bytes(&[1; 32]).public().as_bytes(),
            secret: None,
            addresses: ["192.168.0.2:5", "203.0.113.5:5"].map(|it| it.parse().unwrap()).into(),
            relay: Some("https://relay.example".into()),
        };
        let counts = |network| {
            let route = reach(network).route_to(&invite).ok()?;
            Some((route.ip_addrs().count(), route.relay_urls().count()))
        };
        assert_eq!(counts("loopback"), None);
        assert_eq!(counts("local"), Some((1, 0)));
        assert_eq!(counts("public"), Some((2, 0)));
        assert_eq!(counts("https://other.example"), Some((2, 0)));
        assert_eq!(counts("https://relay.example"), Some((2, 1)));
    }
}
