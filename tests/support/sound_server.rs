//! A silent sound card of our own, under PulseAudio or PipeWire.

use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::command::printed;
use super::pty::PtySetup;

/// Only a fault waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Daemon {
    PulseAudio,
    PipeWire,
}

pub struct SoundServer {
    pub daemon: Daemon,
    folder: TempDir,
    processes: Vec<Child>,
}

impl SoundServer {
    pub fn start() -> Self {
        Self::of(Daemon::PulseAudio)
    }

    pub fn of(daemon: Daemon) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("pulse")).unwrap();
        let mut sound = Self { daemon, folder, processes: Vec::new() };
        sound.restart();
        sound
    }

    pub fn restart(&mut self) {
        if self.daemon == Daemon::PipeWire {
            let settings = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/pipewire.conf");
            // WirePlumber will not run without a bus.
            let bus = format!("--address=unix:path={}", self.file("bus"));
            self.spawn("dbus-daemon", &["--session", &bus]);
            self.wait_for("test", &["-S", &self.file("bus")]);
            self.spawn("pipewire", &["-c", settings]);
            self.wait_for("pw-cli", &["info", "0"]);
            self.spawn("wireplumber", &[]);
            self.spawn("pipewire-pulse", &[]);
        } else {
            let [socket, cookie] = ["pulse/native", "cookie"].map(|name| self.file(name));
            let listen =
                format!("module-native-protocol-unix socket={socket} auth-cookie={cookie}");
            // Without `norewinds`, an idle sink renders two seconds ahead.
            let sink = "module-null-sink sink_name=game rate=48000 format=float32le norewinds=1";
            let plain = ["-n", "--use-pid-file=no", "--exit-idle-time=-1", "--disable-shm=yes"];
            self.spawn("pulseaudio", &[plain, ["-L", sink, "-L", &listen]].concat());
        }
        self.wait_for("pactl", &["get-sink-mute", "@DEFAULT_SINK@"]);
    }

    pub fn kill(&mut self) {
        while let Some(mut process) = self.processes.pop() {
            _ = process.kill();
            _ = process.wait();
        }
    }

    pub fn serve(&self, game: PtySetup) -> PtySetup {
        self.address().into_iter().fold(game, |game, (name, to)| game.env(name, to))
    }

    pub fn pactl(&self, words: &str) -> String {
        printed(self.command("pactl").args(words.split(' ')))
    }

    /// Its output is stereo, in 16 bits at 48 kHz.
    pub fn record(&self) -> Child {
        // On PipeWire `parec` would gather fragments of its own, and set the game's buffer too.
        let (program, words) = match self.daemon {
            Daemon::PulseAudio => {
                ("parec", "-d game.monitor --latency-msec=5 --rate=48000 --format=s16le --raw")
            }
            Daemon::PipeWire => {
                ("stdbuf", "-o0 pw-record --target game -P stream.capture.sink=true --rate 48000 -")
            }
        };
        self.command(program).args(words.split(' ')).stdout(Stdio::piped()).spawn().unwrap()
    }

    fn spawn(&mut self, program: &str, arguments: &[&str]) {
        let process = self.command(program).args(arguments).spawn();
        self.processes.push(process.expect("it is installed (scripts/test installs it)"));
    }

    fn wait_for(&self, program: &str, arguments: &[&str]) {
        let began = Instant::now();
        while !self.command(program).args(arguments).output().unwrap().status.success() {
            assert!(began.elapsed() < PATIENCE, "the sound server did not start");
            thread::sleep(Duration::from_millis(20));
        }
    }

    fn file(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// The environment that leads to this card, and to no other. PipeWire makes no cookie.
    fn address(&self) -> [(&'static str, String); 3] {
        [
            ("PULSE_SERVER", format!("unix:{}", self.file("pulse/native"))),
            ("PULSE_COOKIE", self.file("cookie")),
            ("ALSA_CONFIG_PATH", self.file("no-alsa")),
        ]
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let folders = ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME"];
        command.envs(folders.map(|name| (name, self.folder.path()))).stderr(Stdio::null());
        command.env("PIPEWIRE_RUNTIME_DIR", self.folder.path()).env_remove("PIPEWIRE_REMOTE");
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", self.file("bus")));
        command.envs(self.address());
        command
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        self.kill();
    }
}
