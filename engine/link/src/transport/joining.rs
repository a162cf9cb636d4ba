//! A guest's connection to its host, which is dialled again whenever it is lost.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use downbeat_net::{FROM_HOST_BYTES_MAX, Misconduct, Packet, Parting, RETURN_TIME};
use iroh::{Endpoint, EndpointAddr};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{sleep, timeout};

use super::endpoint::{ALPN, Reach};
use super::pipe::{Pipe, Pump, pipe};
use crate::event::{LinkEvent, Teller};
use crate::invite::Invite;
use crate::network::Network;

const FIRST_DIAL_TIME: Duration = Duration::from_secs(10);
const REDIAL_GAP: Duration = Duration::from_millis(300);
const CLOSING_TIME: Duration = Duration::from_millis(200);

pub(crate) async fn join(
    network: &Network,
    invite: &Invite,
    mut packets: UnboundedReceiver<Packet>,
    teller: &Teller,
) -> Result<()> {
    let reach = Reach::of(network)?;
    let route = reach.route_to(invite)?;
    let endpoint = reach.builder()?.bind().await.context("cannot go online")?;
    let mut has_connected = false;
    loop {
        let patience = if has_connected { RETURN_TIME } else { FIRST_DIAL_TIME };
        let dialled = tokio::select! {
            dialled = timeout(patience, dial(&endpoint, &route)) => dialled,
            () = discard(&mut packets) => break,
        };
        let (pipe, pump) = match dialled {
            Ok(dialled) => dialled,
            Err(_) if has_connected => {
                teller.tell(LinkEvent::Parted(Parting::Lost)).await;
                break;
            }
            Err(_) => bail!(
                "the host cannot be reached: the room may have closed, or be beyond your network \
                 setting, {network}{}",
                reach.advice(invite)
            ),
        };
        has_connected = true;
        teller.tell(LinkEvent::Connected).await;
        if !carry(pipe, pump, &mut packets, teller).await {
            break;
        }
        teller.tell(LinkEvent::Disconnected).await;
        sleep(REDIAL_GAP).await;
    }
    _ = timeout(CLOSING_TIME, endpoint.close()).await;
    Ok(())
}

/// Ends when the game has let go of the link.
pub(super) async fn discard(packets: &mut UnboundedReceiver<Packet>) {
    while packets.recv().await.is_some() {}
}

async fn dial(endpoint: &Endpoint, route: &EndpointAddr) -> (Pipe, Pump) {
    loop {
        match endpoint.connect(route.clone(), ALPN).await {
            Ok(connection) if let Ok(streams) = connection.open_bi().await => {
                return pipe(connection, streams);
            }
            Ok(_) => {}
            Err(error) => tracing::info!("cannot reach the host: {error}"),
        }
        sleep(REDIAL_GAP).await;
    }
}

/// Returns whether the game still wants a connection.
async fn carry(
    pipe: Pipe,
    pump: Pump,
    packets: &mut UnboundedReceiver<Packet>,
    teller: &Teller,
) -> bool {
    let oversized = || LinkEvent::Parted(Parting::BadHost(Misconduct::Oversized));
    let deliver =
        |packet: Option<Packet>| teller.tell(packet.map_or_else(oversized, LinkEvent::Packet));
    let mut pumping = Box::pin(pump.run(FROM_HOST_BYTES_MAX, deliver));
    loop {
        tokio::select! {
            () = &mut pumping => return true,
            packet = packets.recv() => match packet {
                Some(packet) => pipe.send(packet),
                None => break,
            },
        }
    }
    drop(pipe);
    pumping.await;
    false
}
