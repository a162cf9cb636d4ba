//! PulseAudio, and PipeWire through the same protocol.
//!
//! cpal's host for it takes three threads and several wake-ups for each callback, cannot ask for
//! the buffer that a game needs, and passes over the server's word that a stream has run dry or been
//! moved. Here one thread waits on the socket. The `pulseaudio` crate reads and writes the messages.

mod connection;
mod playback;
mod priority;

use std::ffi::CString;

use downbeat_text::printable;
use pulseaudio::protocol::{Command, DEFAULT_SINK, GetSinkInfo, SinkInfo, SinkInfoList};

pub(super) use connection::Connection;
use connection::Outcome;
pub(super) use playback::Playback;

impl Connection {
    pub fn device_names(&mut self) -> Vec<String> {
        self.sinks().iter().flatten().map(name_of).collect()
    }

    fn sinks(&mut self) -> Outcome<SinkInfoList> {
        self.ask(&Command::GetSinkInfoList)
    }

    /// With no name, the default one.
    fn sink(&mut self, name: Option<CString>) -> Outcome<SinkInfo> {
        let name = name.or(Some(DEFAULT_SINK.into()));
        self.ask(&Command::GetSinkInfo(GetSinkInfo { index: None, name }))
    }
}

/// Calibrations are stored under this.
fn name_of(sink: &SinkInfo) -> String {
    printable(sink.description.as_ref().unwrap_or(&sink.name).to_string_lossy())
}
