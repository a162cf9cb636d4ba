//! Runs a `Host` on real connections and the real clock.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use downbeat_net::{Delivery, FROM_GUEST_BYTES_MAX, Host, Misconduct, Packet, PeerKey, Secret};
use iroh::Endpoint;
use iroh::endpoint::{Incoming, IncomingAddr};
use tokio::sync::mpsc::{self, Sender, UnboundedReceiver};
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::endpoint::{ALPN, Reach};
use super::nearby::announced;
use super::pipe::{HANG_UP_TIME, Pipe, pipe};
use crate::event::{LinkEvent, Teller};
use crate::invite::{ADDRESSES_MAX, Invite};
use crate::network::Network;

const TICK: Duration = Duration::from_millis(50);
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
const RELAY_TIME: Duration = Duration::from_secs(8);
/// Counting those that are still shaking hands.
const CONNECTIONS_MAX: usize = 128;
const ARRIVALS_MAX: usize = 256;
const NO_RELAY: &str = "No relay answered, so only friends who can reach you directly can join.";

enum Arrival {
    Opened(Pipe),
    /// `None` if it was too large to read.
    Packet(Option<Packet>),
    Closed,
}

/// With whose it is, and which of their connections.
type Arrived = (PeerKey, usize, Arrival);

struct Hub {
    host: Host,
    owner: PeerKey,
    pipes: HashMap<PeerKey, Pipe>,
    opened: Instant,
}

pub(crate) async fn host(
    network: &Network,
    (name, secret): (&str, Secret),
    mut from_owner: UnboundedReceiver<Packet>,
    teller: &Teller,
) -> Result<()> {
    let reach = Reach::of(network)?;
    let builder = announced(reach.builder()?.alpns(vec![ALPN.into()]), network, name);
    let endpoint = builder.bind().await.context("cannot open a room")?;
    let owner = *endpoint.id().as_bytes();
    let host = Host::new(owner, secret, network.lists_rooms());
    let mut hub = Hub { host, owner, pipes: HashMap::new(), opened: Instant::now() };
    hub.host.connected(Duration::ZERO, owner);
    teller.tell(LinkEvent::Connected).await;

    let ((arrivals, mut arrived), mut tasks) = (mpsc::channel(ARRIVALS_MAX), JoinSet::new());
    let mut ticks = interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut inviting, mut has_invited) = (Box::pin(invite(&endpoint, &reach, secret)), false);
    while !hub.host.is_closed() {
        tokio::select! {
            invite = &mut inviting, if !has_invited => {
                has_invited = true;
                if invite.relay.is_none() && !reach.relays.is_empty() {
                    teller.tell(LinkEvent::Notice(NO_RELAY)).await;
                }
                teller.tell(LinkEvent::Invite(invite)).await;
            }
            packet = from_owner.recv() => match packet {
                Some(packet) => hub.host.receive(hub.opened.elapsed(), owner, &packet),
                None => break,
            },
            Some(incoming) = endpoint.accept() => {
                let is_beyond = matches!(incoming.remote_addr(), IncomingAddr::Ip(from) if !network.reaches(from));
                match is_beyond || tasks.len() >= CONNECTIONS_MAX {
                    true => incoming.ignore(),
                    false => _ = tasks.spawn(serve(incoming, arrivals.clone())),
                }
            }
            Some(arrival) = arrived.recv() => hub.take(arrival),
            Some(_) = tasks.join_next() => {}
            _ = ticks.tick() => hub.time_round_trips(),
        }
        hub.deliver(teller).await;
    }
    drop((hub, arrived));
    _ = timeout(HANG_UP_TIME, tasks.join_all()).await;
    _ = timeout(TICK * 4, endpoint.close()).await;
    Ok(())
}

async fn invite(endpoint: &Endpoint, reach: &Reach, secret: Secret) -> Invite {
    if !reach.relays.is_empty() {
        _ = timeout(RELAY_TIME, endpoint.online()).await;
    }
    let own = endpoint.addr();
    let mut addresses: Vec<_> = own.ip_addrs().copied().chain(endpoint.bound_sockets()).collect();
    addresses.retain(|address| reach.network.reaches(*address));
    addresses.sort();
    addresses.dedup();
    addresses.truncate(ADDRESSES_MAX);
    let relay = own.relay_urls().next().map(ToString::to_string);
    Invite { host: *own.id.as_bytes(), secret: Some(secret), addresses, relay }
}

async fn serve(incoming: Incoming, arrivals: Sender<Arrived>) {
    let opening = async {
        let connection = incoming.await.ok()?;
        let streams = connection.accept_bi().await.ok()?;
        Some(pipe(connection, streams))
    };
    let Ok(Some((pipe, pump))) = timeout(HANDSHAKE_TIME, opening).await else { return };
    let (key, id) = (*pipe.connection.remote_id().as_bytes(), pipe.connection.stable_id());
    _ = arrivals.send((key, id, Arrival::Opened(pipe))).await;
    pump.run(FROM_GUEST_BYTES_MAX, |it| arrivals.send((key, id, Arrival::Packet(it)))).await;
    _ = arrivals.send((key, id, Arrival::Closed)).await;
}

impl Hub {
    fn take(&mut self, (key, id, arrival): Arrived) {
        let now = self.opened.elapsed();
        let is_latest = self.pipes.get(&key).is_some_and(|it| it.connection.stable_id() == id);
        match arrival {
            Arrival::Opened(pipe) => {
                self.host.connected(now, key);
                self.pipes.insert(key, pipe);
            }
            _ if !is_latest => {}
            Arrival::Packet(Some(packet)) => self.host.receive(now, key, &packet),
            Arrival::Packet(None) => self.host.drop_for(key, Misconduct::Oversized),
            Arrival::Closed => {
                self.pipes.remove(&key);
                self.host.disconnected(now, key);
            }
        }
    }

    fn time_round_trips(&mut self) {
        for (key, pipe) in &self.pipes {
            pipe.round_trip().into_iter().for_each(|time| self.host.set_round_trip(*key, time));
        }
    }

    async fn deliver(&mut self, teller: &Teller) {
        for delivery in self.host.update(self.opened.elapsed()) {
            match delivery {
                Delivery::Send(key, packet) if key == self.owner => {
                    teller.tell(LinkEvent::Packet(packet)).await
                }
                Delivery::Send(key, packet) => {
                    _ = self.pipes.get(&key).map(|pipe| pipe.send(packet))
                }
                Delivery::Close(key) => _ = self.pipes.remove(&key),
            }
        }
    }
}
