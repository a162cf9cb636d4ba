//! Ways to run the real binary, for the tests and the benchmarks.

// Each of them uses its own part of this.
#![allow(dead_code, unused_imports)]

pub mod command;
pub mod compositor;
pub mod desktop;
pub mod ear;
#[path = "../../engine/game/tests/playing/home.rs"]
mod home;
#[path = "../../engine/game/tests/playing/keysound_song.rs"]
pub mod keysound_song;
pub mod measure;
#[path = "../../engine/charts/tests/import/osr_file.rs"]
pub mod osr_file;
pub mod osu_play;
pub mod pty;
mod public;
mod sound_server;

use std::path::Path;
use std::process::Command;

pub use home::Home;
pub use public::public;

pub const BINARY: &str = env!("CARGO_BIN_EXE_downbeat");

/// The environment in which the game finds no audio device. Nothing is made in `folder`.
fn no_sound(folder: &Path) -> [(&'static str, String); 2] {
    let nothing = folder.join("no-sound").display().to_string();
    [("PULSE_SERVER", format!("unix:{nothing}")), ("ALSA_CONFIG_PATH", nothing)]
}

/// Sends a signal such as "TERM", and says whether it went.
pub fn signal(pid: u32, name: &str) -> bool {
    let kill = Command::new("sh").args(["-c", &format!("kill -s {name} {pid}")]).status();
    kill.is_ok_and(|status| status.success())
}
