//! A player who plays a song of clicks by ear.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use downbeat_audio::FakeDeviceSpec;
use downbeat_sim::{EventKind, Lanes, Rate, Replay, SimState, Time};
use downbeat_view::{LaneScene, Menu, Screen, View};

pub use downbeat_analysis::Correction;
pub use downbeat_audio::FakeDevice;
pub use downbeat_content::songs::DUEL_DEFAULT;
pub use downbeat_game::*;
pub use downbeat_handles::*;
pub use downbeat_library::*;

pub use crate::home::Home;

pub const KITTY: Frontend = Frontend::Terminal { key_releases: true };
pub const XTERM: Frontend = Frontend::Terminal { key_releases: false };
pub const D: Key = Key::Char('d');
/// Each note comes this long after its click.
const WARNING_MS: u32 = 400;

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Songs of clicks are StepMania charts, and most tests count by our own judge.
pub fn ours() -> LaneOptions {
    LaneOptions { judge: Some(downbeat_sim::Judge::Downbeat), ..LaneOptions::default() }
}

impl Home {
    pub fn folders(&self) -> Folders {
        Folders::under(self.path())
    }

    pub fn with_settings(self, text: &str) -> Self {
        fs::write(self.folders().settings(), text).unwrap();
        self
    }

    pub fn settings(&self) -> String {
        fs::read_to_string(self.folders().settings()).unwrap()
    }

    /// One row a second from 1 s on.
    pub fn song(&self, rows: &[&str]) -> PathBuf {
        self.click_song(rows, 1_000, WARNING_MS)
    }

    pub fn level(&self, rows: &[&str], rate: Rate) -> Launch {
        let song = Song::read(&self.song(rows)).unwrap().into();
        Launch::Play(Request { song, mode: Mode::Lanes(LaneOptions { rate, ..ours() }) })
    }

    pub fn taps(&self, count: usize) -> Launch {
        self.level(&vec!["1000"; count], Rate::NORMAL)
    }

    pub fn start(&self, launch: Launch, frontend: Frontend) -> HeadlessGame {
        self.start_on(FakeDevice::new(FakeDeviceSpec::default()), launch, frontend)
    }

    pub fn start_on(&self, device: FakeDevice, launch: Launch, frontend: Frontend) -> HeadlessGame {
        device.listen();
        HeadlessGame::new(launch, frontend, device, self.path()).unwrap()
    }

    /// With no device, so that no music need be synthesized.
    pub fn title(&self, frontend: Frontend) -> HeadlessGame {
        self.start_on(FakeDevice::without_device(), Launch::Title, frontend)
    }

    /// Removes it, so that the next call finds the next play's.
    pub fn take_replay(&self) -> Replay {
        let [file] = &replays::find(&self.folders().replays()).unwrap()[..] else {
            panic!("there is not exactly one replay");
        };
        let replay = replays::read(file).unwrap();
        fs::remove_file(file).unwrap();
        replay
    }
}

pub fn lanes_of(replay: &Replay) -> Lanes {
    let SimState::Lanes(lanes) = replay.verify().unwrap().state().clone() else { panic!("a duel") };
    lanes
}

pub fn errors(replay: &Replay) -> Vec<Time> {
    let events = replay.simulate().1.into_iter();
    events
        .filter_map(|e| if let EventKind::Hit { error, .. } = e.what { Some(error) } else { None })
        .collect()
}

/// Waits for the next click, and returns when its note is truly heard.
pub fn next_note(game: &mut HeadlessGame, rate: Rate) -> Instant {
    game.device.take_heard();
    for _ in 0..2_000 {
        game.wait(ms(5));
        let heard = game.device.take_heard();
        if let Some(click) = heard.iter().find(|heard| heard.frame[0] - heard.frame[1] > 0.35) {
            let warning = rate.real_time(Time::from_millis(WARNING_MS.into()));
            return click.at + Duration::from_micros(warning.micros() as u64);
        }
    }
    panic!("no click was heard");
}

pub fn tap_at(game: &mut HeadlessGame, key: Key, at: Instant) {
    game.wait_until(at);
    game.key(key, Motion::Down);
    game.wait(ms(20));
    game.key(key, Motion::Up);
}

/// Taps `key` for each of the next `notes`, this late by ear.
pub fn play_by_ear(game: &mut HeadlessGame, key: Key, notes: usize, late_ms: u64) {
    for _ in 0..notes {
        let note = next_note(game, Rate::NORMAL);
        tap_at(game, key, note + ms(late_ms));
    }
}

pub fn view(game: &mut HeadlessGame) -> View {
    game.view().expect("the game is running")
}

pub fn scene(game: &mut HeadlessGame) -> LaneScene {
    let Screen::Lanes(scene) = view(game).screen else { panic!("not in a lane level") };
    *scene
}

/// The menu that has the keys.
pub fn menu(game: &mut HeadlessGame) -> Menu {
    view(game).menu().expect("there is a menu").clone()
}
