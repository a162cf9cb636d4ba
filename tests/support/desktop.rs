//! The real binary's window on a private X display, with a scratch home. It needs Xvfb and xdotool.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::command::printed;
use super::compositor::Compositor;
use super::{Home, signal};

/// Only a fault waits this long.
const PATIENCE: Duration = Duration::from_secs(240);

/// A display of its own, so that no test takes the focus from a person or from another test.
pub struct Desktop {
    pub display: String,
    home: Home,
    server: Child,
    compositor: Option<Compositor>,
}

pub struct Window<'a> {
    pub id: String,
    /// From launch until the game itself was on screen.
    pub start_up: Duration,
    desktop: &'a Desktop,
    game: Child,
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed (scripts/test installs it)");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), server, home: Home::new(), compositor: None }
    }

    /// One on which the game finds Wayland, and not X.
    pub fn wayland() -> Self {
        let mut desktop = Self::new();
        desktop.compositor = Some(Compositor::start(&desktop.display));
        desktop
    }

    pub fn compositor(&self) -> &Compositor {
        self.compositor.as_ref().expect("it is a Wayland desktop")
    }

    /// `downbeat` with these words, run in the scratch home with no audio device.
    pub fn downbeat(&self, words: &str) -> Command {
        let mut command = self.home.command(&Vec::from_iter(words.split(' ')));
        match &self.compositor {
            Some(wayland) => command.env("WAYLAND_DISPLAY", wayland.socket()).env_remove("DISPLAY"),
            None => command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY"),
        };
        command
    }

    /// Returns once the game is on screen and has the keyboard.
    pub fn open(&self, words: &str) -> Window<'_> {
        let (mut command, began) = (self.downbeat(words), Instant::now());
        let game = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut window = Window { id: String::new(), start_up: PATIENCE, desktop: self, game };
        window.wait_until("the first frame", || self.log().contains("first frame"));
        window.start_up = began.elapsed();
        if self.compositor.is_some() {
            // It lies in the screen's corner, and X gives the keys to whatever is under the mouse.
            self.xdotool("mousemove 900 20");
        } else {
            window.id = self.xdotool("search --sync --onlyvisible --name ^Downbeat$");
            self.xdotool(&format!("windowfocus --sync {}", window.id));
        }
        window
    }

    pub fn xdotool(&self, words: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        printed(xdotool.args(words.split(' ')).env("DISPLAY", &self.display)).trim().into()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.file("cache/downbeat.log")).unwrap_or_default()
    }

    pub fn is_showing(&self, what: &str) -> bool {
        self.log().rsplit_once("showing ").is_some_and(|(_, latest)| latest.starts_with(what))
    }

    pub fn replay(&self, name: &str) -> serde_json::Value {
        self.home.json(&["replay", "show", name])
    }
}

impl Window<'_> {
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_done: impl FnMut() -> bool) {
        let began = Instant::now();
        while !is_done() {
            assert!(self.is_open(), "the game ended before {what}: {:?}", self.output());
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits until the game is drawing this, by the latest such line in its log.
    #[track_caller]
    pub fn wait_to_show(&mut self, what: &str) {
        let desktop = self.desktop;
        self.wait_until(what, || desktop.is_showing(what));
    }

    /// Does `step` over and over until the game ends, which it must do cleanly and with nothing on
    /// stderr. Gives what it printed.
    #[track_caller]
    pub fn end_by(mut self, mut step: impl FnMut()) -> String {
        let began = Instant::now();
        while self.is_open() {
            assert!(began.elapsed() < PATIENCE, "the game did not end");
            step();
            thread::sleep(Duration::from_millis(100));
        }
        let [exit_report, complaints] = self.output();
        assert!(self.game.wait().unwrap().success() && complaints.is_empty(), "{complaints}");
        exit_report
    }

    #[track_caller]
    pub fn terminate(self) -> String {
        signal(self.game.id(), "TERM");
        self.end_by(|| ())
    }

    /// The most that the game has had in memory, with its libraries.
    pub fn peak_megabytes(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.game.id())).unwrap();
        let kibibytes = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        kibibytes.parse::<u64>().unwrap() * 1024 / 1_000_000
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.desktop.xdotool(&format!("windowsize --sync {} {width} {height}", self.id));
    }

    fn is_open(&mut self) -> bool {
        self.game.try_wait().unwrap().is_none()
    }

    fn output(&mut self) -> [String; 2] {
        let [mut out, mut err] = <[String; 2]>::default();
        self.game.stdout.as_mut().unwrap().read_to_string(&mut out).unwrap();
        self.game.stderr.as_mut().unwrap().read_to_string(&mut err).unwrap();
        [out, err]
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        _ = self.game.kill();
        _ = self.game.wait();
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Politely, so that it removes its socket.
        signal(self.server.id(), "TERM");
        _ = self.server.wait();
    }
}
