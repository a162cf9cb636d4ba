//! A large library through the real binary and the real song list, against only reading its files.
//!
//! `cargo bench --bench library -- 100000` sets the number of chart files.

#[path = "support/charts.rs"]
mod charts;
#[path = "../tests/support/mod.rs"]
mod support;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use downbeat_game::{HeadlessGame, Launch};
use downbeat_handles::{Frontend, Key, Motion, Named};

/// Three in ten are StepMania songs, and the rest are osu! difficulties, in sets of seven.
fn write_library(home: &support::Home, count: usize) -> Vec<PathBuf> {
    let (simfile, maps) =
        (charts::simfile(120), [0, 1, 2, 3, 4, 5, 6].map(|n| charts::osu_map(360 + 40 * n)));
    let write = |n: usize| {
        let (song, name, text) = match maps.get(n % 10) {
            Some(map) => (n - n % 10, format!("{n}.osu"), map),
            None => (n, "steps.sm".into(), &simfile),
        };
        let folder = home.path().join(format!("library/pack {}/song {song}", song / 200));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(&name), text.replace("潮の歌", &format!("潮の歌 {song}"))).unwrap();
        folder.join(name)
    };
    (0..count).map(write).collect()
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

fn main() {
    let count = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(10_000);
    let home = support::Home::new();
    let files = write_library(&home, count);
    let (floor, bytes) =
        timed(|| files.iter().map(|file| fs::read(file).unwrap().len()).sum::<usize>());
    println!("{count} files, {} MB; reading them takes {floor:.2?}", bytes / 1_000_000);
    let (took, said) = timed(|| home.printed(&["songs", "add", "library"]));
    println!("songs add: {took:.2?}, {:.1}x that; {}", took.div_duration_f64(floor), said.trim());
    let mut lists = [(); 5].map(|()| timed(|| home.printed(&["songs", "--json"])).0);
    lists.sort();
    println!("songs --json, which looks at every file: {:.1?}", lists[2]);

    let device = downbeat_audio::FakeDevice::without_device();
    let mut game = HeadlessGame::new(Launch::Title, Frontend::Window, device, home.path()).unwrap();
    let mut press = |key| {
        let show = || {
            game.key(key, Motion::Down);
            game.view()
        };
        timed(show).0
    };
    println!(
        "opening the song list, and looking at every file: {:.1?}",
        press(Key::Named(Named::Enter))
    );
    let keys = "chao 4k pack 12".chars().map(Key::typing).chain([Key::Named(Named::Backspace); 15]);
    let mut presses: Vec<_> = keys.map(&mut press).collect();
    presses.sort();
    println!("a key of a search: median {:.2?}, longest {:.2?}", presses[15], presses[29]);
}
