//! Playing by ear: a private sound server, a song of clicks, and a listener who knows when each
//! sound was heard. It needs PulseAudio's `pulseaudio` and `parec`.

use std::io::Read;

use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::Home;
use super::pty::PtySetup;

const RATE: u32 = 48_000;
/// Only a fault waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Each note comes this long after its click.
const WARNING_MS: u32 = 200;

/// Writes a song of `count` notes in the first lane, two a second, and returns its chart.
pub fn click_song(home: &Home, count: usize) -> String {
    home.click_song(&vec!["1000"; count], 500, WARNING_MS).to_str().unwrap().into()
}

/// A silent sound card of our own.
pub struct SoundServer {
    folder: TempDir,
    server: Option<Child>,
}

impl SoundServer {
    pub fn start() -> Self {
        let mut sound = Self { folder: tempfile::tempdir().unwrap(), server: None };
        sound.restart();
        sound
    }

    pub fn restart(&mut self) {
        let [socket, cookie] = ["socket", "cookie"].map(|name| self.file(name));
        let listen = format!("module-native-protocol-unix socket={socket} auth-cookie={cookie}");
        // Without `norewinds`, an idle sink renders two seconds ahead.
        let sink = "module-null-sink sink_name=game rate=48000 format=float32le norewinds=1";
        let mut server = self.command("pulseaudio");
        server.args(["-n", "--use-pid-file=no", "--exit-idle-time=-1", "--disable-shm=yes"]);
        let server = server.args(["-L", sink, "-L", &listen]).spawn();
        self.server = Some(server.expect("pulseaudio is installed (scripts/test installs it)"));
        let began = Instant::now();
        while !self
            .command("pactl")
            .args(["get-sink-mute", "game"])
            .output()
            .unwrap()
            .status
            .success()
        {
            assert!(began.elapsed() < PATIENCE, "the sound server did not start");
            thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn kill(&mut self) {
        if let Some(mut server) = self.server.take() {
            _ = server.kill();
            _ = server.wait();
        }
    }

    fn file(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// The environment that leads to this card, and to no other.
    fn address(&self) -> [(&'static str, String); 3] {
        [
            ("PULSE_SERVER", format!("unix:{}", self.file("socket"))),
            ("PULSE_COOKIE", self.file("cookie")),
            ("ALSA_CONFIG_PATH", self.file("no-alsa")),
        ]
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let folders = ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"];
        command.envs(folders.map(|name| (name, self.folder.path()))).stderr(Stdio::null());
        command.envs(self.address());
        command
    }

    pub fn serve(&self, game: PtySetup) -> PtySetup {
        self.address().into_iter().fold(game, |game, (name, to)| game.env(name, to))
    }

    /// Its output is stereo, in 16 bits at 48 kHz.
    pub fn record(&self) -> Child {
        let mut parec = self.command("parec");
        parec.args([
            "-d",
            "game.monitor",
            "--latency-msec=5",
            "--rate=48000",
            "--format=s16le",
            "--raw",
        ]);
        parec.stdout(Stdio::piped()).spawn().unwrap()
    }

    pub fn listen(&self) -> Ear {
        let mut recorder = self.record();
        let ((click, clicks), (hit, hits)) = (mpsc::channel(), mpsc::channel());
        let recording = recorder.stdout.take().unwrap();
        thread::spawn(move || hear(recording, [click, hit]));
        Ear { recorder, clicks, hits }
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        self.kill();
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

/// A frame is heard at its chunk's arrival plus its place in the chunk.
fn hear(mut recording: impl Read, onsets: [Sender<Instant>; 2]) {
    let (mut bytes, mut kept) = (vec![0; 1 << 16], 0);
    let mut quiet_frames = [u32::MAX; 2];
    while let Ok(count @ 1..) = recording.read(&mut bytes[kept..]) {
        let (arrival, filled) = (Instant::now(), kept + count);
        for (place, frame) in (0..).zip(bytes[..filled].chunks_exact(4)) {
            let [left, right] =
                [0, 2].map(|at| i32::from(i16::from_le_bytes([frame[at], frame[at + 1]])));
            for (kind, level) in [left - right, left + right].into_iter().enumerate() {
                let quiet = &mut quiet_frames[kind];
                if level.abs() < 600 {
                    *quiet = quiet.saturating_add(1);
                } else if std::mem::take(quiet) > RATE / 20 {
                    _ = onsets[kind].send(arrival + Duration::from_secs(1) * place / RATE);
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
