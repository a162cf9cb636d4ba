//! Playing by ear: a song of clicks, and a listener who knows when each sound was heard.

use std::io::Read;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::Home;
pub use super::sound_server::{Daemon, SoundServer};

const RATE: u32 = 48_000;
/// Only a fault waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Each note comes this long after its click.
const WARNING_MS: u32 = 200;

/// Writes a song of `count` notes in the first lane, two a second, and returns its chart.
pub fn click_song(home: &Home, count: usize) -> String {
    home.click_song(&vec!["1000"; count], 500, WARNING_MS).to_str().unwrap().into()
}

impl SoundServer {
    pub fn listen(&self) -> Ear {
        let mut recorder = self.record();
        let ((click, clicks), (hit, hits)) = (mpsc::channel(), mpsc::channel());
        let recording = recorder.stdout.take().unwrap();
        let is_a_cycle_late = self.daemon == Daemon::PipeWire;
        thread::spawn(move || hear(recording, is_a_cycle_late, [click, hit]));
        Ear { recorder, clicks, hits }
    }
}

pub struct Ear {
    recorder: Child,
    /// When each sound began that differs between the channels, after a silence.
    pub clicks: Receiver<Instant>,
    /// The same for sounds in the centre.
    pub hits: Receiver<Instant>,
}

impl Ear {
    /// Waits for the next click, and returns when its note is.
    pub fn next_note(&self) -> Instant {
        self.clicks.recv_timeout(PATIENCE).expect("a click is heard")
            + Duration::from_millis(WARNING_MS.into())
    }
}

impl Drop for Ear {
    fn drop(&mut self) {
        _ = self.recorder.kill();
        _ = self.recorder.wait();
    }
}

/// A frame is heard at its chunk's arrival plus its place in the chunk. PipeWire's monitor passes each
/// chunk on one cycle after the card took it, when all of it has been heard.
fn hear(mut recording: impl Read, is_a_cycle_late: bool, onsets: [Sender<Instant>; 2]) {
    let (mut bytes, mut kept) = (vec![0; 1 << 16], 0);
    let mut quiet_frames = [u32::MAX; 2];
    while let Ok(count @ 1..) = recording.read(&mut bytes[kept..]) {
        let (arrival, filled) = (Instant::now(), kept + count);
        let cycle = Duration::from_secs(is_a_cycle_late.into()) * (filled as u32 / 4) / RATE;
        for (place, frame) in (0..).zip(bytes[..filled].chunks_exact(4)) {
            let [left, right] =
                [0, 2].map(|at| i32::from(i16::from_le_bytes([frame[at], frame[at + 1]])));
            for (kind, level) in [left - right, left + right].into_iter().enumerate() {
                let quiet = &mut quiet_frames[kind];
                if level.abs() < 600 {
                    *quiet = quiet.saturating_add(1);
                } else if std::mem::take(quiet) > RATE / 20 {
                    _ = onsets[kind].send(arrival - cycle + Duration::from_secs(1) * place / RATE);
                }
            }
        }
        kept = filled % 4;
        bytes.copy_within(filled - kept..filled, 0);
    }
}

/// Sleeping alone would overshoot by more than is being measured.
pub fn wait_until(moment: Instant) {
    thread::sleep((moment - Instant::now()).saturating_sub(Duration::from_micros(400)));
    while Instant::now() < moment {
        std::hint::spin_loop();
    }
}
