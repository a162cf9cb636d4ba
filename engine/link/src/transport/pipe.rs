//! Packets over one connection: a stream of them, each after its length, and datagrams beside it.

use std::future::pending;
use std::time::Duration;

use downbeat_net::Packet;
use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::time::sleep;

/// A peer that has left so many packets unread is cut off.
const UNSENT_MAX: usize = 4_096;
/// How long the other end has to read the last packet and hang up.
pub(super) const HANG_UP_TIME: Duration = Duration::from_secs(2);

/// The sending end. Dropping it closes the connection, after what it was given.
pub(super) struct Pipe {
    pub connection: Connection,
    unsent: Sender<Vec<u8>>,
}

/// What has to be run for a `Pipe` to carry anything.
pub(super) struct Pump {
    connection: Connection,
    streams: (SendStream, RecvStream),
    unsent: Receiver<Vec<u8>>,
}

pub(super) fn pipe(connection: Connection, streams: (SendStream, RecvStream)) -> (Pipe, Pump) {
    let (sender, unsent) = mpsc::channel(UNSENT_MAX);
    (Pipe { connection: connection.clone(), unsent: sender }, Pump { connection, streams, unsent })
}

impl Pipe {
    pub fn send(&self, Packet { bytes, is_datagram }: Packet) {
        if is_datagram {
            // The stream has the same steps.
            _ = self.connection.send_datagram(bytes.into());
        } else if self
            .unsent
            .try_send([&(bytes.len() as u32).to_le_bytes(), &bytes[..]].concat())
            .is_err()
        {
            self.connection.close(0_u8.into(), b"");
        }
    }

    /// Of the path in use.
    pub fn round_trip(&self) -> Option<Duration> {
        self.connection.paths().iter().find(|path| path.is_selected()).map(|path| path.rtt())
    }
}

impl Pump {
    /// Hands each packet that comes to `deliver`, until the connection ends. One that is announced as
    /// larger than `bytes_max` is `None`, and nothing more is read.
    pub async fn run<F: Future>(self, bytes_max: usize, deliver: impl Fn(Option<Packet>) -> F) {
        let Self { connection, streams: (mut writer, mut reader), mut unsent } = self;
        let writing = async {
            while let Some(frame) = unsent.recv().await {
                if writer.write_all(&frame).await.is_err() {
                    // The reader ends it, once it has had all that arrived.
                    return pending().await;
                }
            }
            _ = writer.finish();
            sleep(HANG_UP_TIME).await;
        };
        let reading = async {
            let mut length = [0; 4];
            while reader.read_exact(&mut length).await.is_ok() {
                let length = u32::from_le_bytes(length) as usize;
                if length > bytes_max {
                    deliver(None).await;
                    return sleep(HANG_UP_TIME).await;
                }
                let mut bytes = vec![0; length];
                if reader.read_exact(&mut bytes).await.is_err() {
                    break;
                }
                deliver(Some(Packet { bytes, is_datagram: false })).await;
            }
        };
        let datagrams = async {
            while let Ok(bytes) = connection.read_datagram().await {
                deliver(Some(Packet { bytes: bytes.into(), is_datagram: true })).await;
            }
            pending().await
        };
        tokio::select! {
            () = writing => {}
            () = reading => {}
            () = datagrams => {}
        }
        connection.close(0_u8.into(), b"");
    }
}
