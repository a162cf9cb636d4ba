//! The real machine.
//!
//! Opening and closing a device can block for seconds, so each stream has a keeper thread that
//! does both, and that nobody waits for.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(target_os = "linux")]
use super::pulse;
use super::{DeviceRequest, NO_DEVICE, Platform, Stream, portable};
use crate::feed::Feeder;

/// How long a new keeper waits for an earlier one to let go of a device that cannot be shared.
const HANDOVER_MAX: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
enum Host {
    SoundServer,
    Portable,
}

type Answer = Result<(Host, Stream), String>;

#[derive(Default)]
pub(crate) struct System {
    /// Once a sound server has worked, wait for it to return: going round it to the hardware
    /// would take the card from under it.
    host: Option<Host>,
    answer: Option<Receiver<Answer>>,
    /// Each disconnects when its keeper has closed its device.
    closed: Vec<Receiver<()>>,
}

impl Platform for System {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn sleep(&mut self, span: Duration) {
        thread::sleep(span);
    }

    fn open(&mut self, request: DeviceRequest) {
        let (reply, answer) = mpsc::channel();
        let (open, closed) = mpsc::channel();
        self.answer = Some(answer);
        let earlier = if request.is_second { Vec::new() } else { std::mem::take(&mut self.closed) };
        self.closed.retain(|closed| closed.try_recv() == Err(TryRecvError::Empty));
        self.closed.push(closed);
        let host = self.host;
        spawn("audio device", move || {
            let _open: Sender<()> = open;
            for closed in earlier {
                let _ = closed.recv_timeout(HANDOVER_MAX);
            }
            keep(host, &request, reply);
        });
    }

    fn opened(&mut self) -> Option<Result<Stream, String>> {
        match self.answer.as_ref()?.try_recv() {
            Ok(answer) => Some(answer.map(|(host, stream)| {
                self.host = Some(host);
                stream
            })),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("the audio system failed".into())),
        }
    }

    fn start_feeder(&mut self, feeder: Feeder) {
        spawn("audio feeder", move || feeder.run());
    }
}

/// The names of the output devices, or none if the system takes over half a second to say.
pub(crate) fn device_names() -> Vec<String> {
    let (reply, answer) = mpsc::channel();
    spawn("audio devices", move || {
        #[cfg(target_os = "linux")]
        if let Some(mut server) = pulse::Connection::open() {
            return drop(reply.send(server.device_names()));
        }
        let _ = reply.send(portable::device_names());
    });
    answer.recv_timeout(Duration::from_millis(500)).unwrap_or_default()
}

/// Work that cannot start drops its channels, which is how its owner finds out.
fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    if let Err(error) = thread::Builder::new().name(name.into()).spawn(work) {
        tracing::error!("cannot start the {name} thread: {error}");
    }
}

/// Opens a device, and holds it open until the `Stream` in the reply is dropped.
fn keep(host: Option<Host>, request: &DeviceRequest, reply: Sender<Answer>) {
    let answer = move |answer| drop(reply.send(answer));
    #[cfg(target_os = "linux")]
    if host != Some(Host::Portable)
        && let Some(server) = pulse::Connection::open()
    {
        return match pulse::Playback::start(server, request) {
            Ok((playback, stream)) => {
                answer(Ok((Host::SoundServer, stream)));
                playback.run();
            }
            Err(error) => {
                tracing::debug!("the sound server gave no stream: {error}");
                answer(Err(NO_DEVICE.into()));
            }
        };
    }
    if host == Some(Host::SoundServer) {
        return answer(Err(NO_DEVICE.into()));
    }
    match portable::Playback::start(request) {
        Ok((playback, stream)) => {
            answer(Ok((Host::Portable, stream)));
            playback.run();
        }
        Err(why) => answer(Err(why)),
    }
}
