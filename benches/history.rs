//! Importing an osu! folder's replays through the real binary.
//!
//! `cargo bench --bench history -- 1000` sets the number of replays.

#[path = "../tests/support/mod.rs"]
mod support;

use std::fs;
use std::time::Instant;

use support::osr_file::{OsrFile, map_of_taps};

const PLAYS_OF_A_MAP: usize = 10;
/// Three minutes, at eleven notes a second.
const NOTES: i64 = 2_000;
const GAP_MS: i64 = 90;

/// As stable records it: a frame for each change of keys, and sixty a second between.
fn play(notes: &[(i64, u8)], seed: i64) -> OsrFile {
    let scatter = |n: i64, most: i64| (n * n * 7_919 + seed * 104_729) % 1_009 * most / 1_009;
    let idle = (0..NOTES * GAP_MS / 17).map(|frame| (frame * 17 - scatter(frame, 2), 0));
    let taps = (0..).zip(notes).flat_map(|(n, (ms, lane))| {
        let press = ms + scatter(n, 60) - 30;
        [(press, 1 << lane), (press + 50 + scatter(n + 1, 50), 1 << lane)]
    });
    let mut changes: Vec<_> = idle.chain(taps).collect();
    changes.sort();
    let frames = changes.into_iter().scan(0, |keys, (ms, change)| {
        *keys ^= change;
        Some((ms, *keys))
    });
    OsrFile::new("", frames)
}

fn main() {
    let count = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(10_000);
    let home = support::Home::new();
    let notes: Vec<_> = (0..NOTES).map(|n| (1_000 + n * GAP_MS, (n * 3 % 4) as u8)).collect();
    let plays: Vec<_> = (0..PLAYS_OF_A_MAP as i64).map(|seed| play(&notes, seed)).collect();
    fs::create_dir_all(home.path().join("osu/Data/r")).unwrap();
    for song in 0..count / PLAYS_OF_A_MAP {
        let text = map_of_taps(&format!("Song {song}"), &notes);
        fs::create_dir_all(home.path().join(format!("osu/Songs/{song}"))).unwrap();
        fs::write(home.file(&format!("osu/Songs/{song}/map.osu")), &text).unwrap();
        let map = downbeat_charts::MapHash::of(text.as_bytes());
        for (number, play) in plays.iter().enumerate() {
            let seconds = play.seconds + 200 * (song * PLAYS_OF_A_MAP + number) as i64;
            let file = OsrFile { map, seconds, ..play.clone() };
            fs::write(home.file(&format!("osu/Data/r/{song}-{number}.osr")), file.bytes()).unwrap();
        }
    }
    let import = &["replay", "import", "osu"][..];
    for command in [&["songs", "add", "osu"][..], import, import] {
        let (start, said) = (Instant::now(), home.printed(command));
        println!("{}: {:.2?}; {}", command.join(" "), start.elapsed(), said.trim());
    }
}
