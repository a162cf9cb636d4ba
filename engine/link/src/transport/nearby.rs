//! Rooms on the local network, by multicast DNS. A listed room gives no secret, so its guests knock.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use downbeat_net::{NAME_CHARS_MAX, Packet, plain};
use iroh::SecretKey;
use iroh::endpoint::Builder;
use iroh::endpoint_info::EndpointInfo;
use iroh_mdns_address_lookup::{DiscoveryEvent, MdnsAddressLookup};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_stream::StreamExt;

use super::joining::discard;
use crate::event::{LinkEvent, LocalRoom, Teller};
use crate::invite::{ADDRESSES_MAX, Invite};
use crate::network::Network;

const SERVICE: &str = "downbeat";
const ROOMS_MAX: usize = 32;

/// A host dials nobody, so it never uses what it hears of others.
pub(super) fn announced(builder: Builder, network: &Network, name: &str) -> Builder {
    match plain(name, NAME_CHARS_MAX).parse() {
        Ok(name) if network.lists_rooms() => builder
            .address_lookup(MdnsAddressLookup::builder().service_name(SERVICE))
            .user_data_for_address_lookup(name),
        _ => builder,
    }
}

pub(crate) async fn browse(
    network: &Network,
    mut packets: UnboundedReceiver<Packet>,
    teller: &Teller,
) -> Result<()> {
    ensure!(network.lists_rooms(), "the network {network} lists no rooms; ask for an invite");
    let listener = MdnsAddressLookup::builder().service_name(SERVICE).advertise(false);
    let listener = listener.build(SecretKey::generate().public());
    let listener = listener.context("cannot look for rooms on this network")?;
    let (mut events, mut rooms) = (listener.subscribe().await, BTreeMap::new());
    loop {
        let event = tokio::select! {
            Some(event) = events.next() => event,
            () = discard(&mut packets) => return Ok(()),
        };
        match event {
            DiscoveryEvent::Discovered { endpoint_info: info, .. } if rooms.len() < ROOMS_MAX => {
                rooms.extend(listed(&info).map(|room| (info.endpoint_id, room)));
            }
            DiscoveryEvent::Expired { endpoint_id } => _ = rooms.remove(&endpoint_id),
            _ => continue,
        }
        teller.tell(LinkEvent::Nearby(rooms.values().cloned().collect())).await;
    }
}

/// Whatever it claims, a listed room is dialled only on the local network.
fn listed(info: &EndpointInfo) -> Option<LocalRoom> {
    let near = info.ip_addrs().copied().filter(|address| Network::Local.reaches(*address));
    let addresses: Vec<_> = near.take(ADDRESSES_MAX).collect();
    let name = plain(info.user_data().filter(|_| !addresses.is_empty())?.as_ref(), NAME_CHARS_MAX);
    let host = *info.endpoint_id.as_bytes();
    Some(LocalRoom { name, invite: Invite { host, secret: None, addresses, relay: None } })
}
