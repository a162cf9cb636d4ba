//! The profile of a player with 20,000 scores: taking them in once, and then opening it.
//!
//! `cargo bench --bench profile -- 2000` sets the number of scores.

#[path = "../engine/game/tests/playing/career.rs"]
mod career;

use std::time::Instant;

use downbeat_content::songs::SONGS;
use downbeat_game::{HeadlessGame, LaneOptions, Launch, Mode, Request};
use downbeat_handles::{Frontend, Named};
use downbeat_library::{Folders, KeptScore, Library, Song};
use downbeat_sim::{Time, bots::lane_player};
use downbeat_view::Screen;

/// So many plays are made, and the rest are links to their replays.
const MADE: usize = 200;
const SONG_COUNT: usize = 5_000;

/// The player gets steadier, so that the best plays keep changing.
fn store_scores(folders: &Folders, count: usize) {
    let make = |number: usize| {
        let song = Song::built_in(&SONGS[number % SONGS.len()]);
        let options = LaneOptions { chart: song.charts.len() - 1, no_fail: true, ..<_>::default() };
        let request = Request { song: song.into(), mode: Mode::Lanes(options) };
        let spread = Time::from_micros(35_000 - 100 * number as i64);
        career::played(folders, &format!("made {number}"), &request, |level| {
            lane_player(level, spread, 1)
        })
    };
    let made: Vec<_> = (0..MADE).map(make).collect();
    let score = |number: usize| {
        let (mut score, name) = (
            made[number * MADE / count].clone(),
            format!("2026-01-01_00-00-00_song_{number:08x}.dbr"),
        );
        let file = |name: &String| folders.replays().join(name);
        std::fs::hard_link(file(score.replay.as_ref().unwrap()), file(&name)).unwrap();
        score.category.song = format!("song-number-{}", number % SONG_COUNT);
        score.category.chart.as_mut().unwrap().shape = 1 + (number % SONG_COUNT) as u64;
        let day = number * 3_360 / count;
        let played_at =
            format!("{}-{:02}-{:02} 12:00:00", 2016 + day / 336, 1 + day / 28 % 12, 1 + day % 28);
        KeptScore { replay: Some(name), played_at: Some(played_at), ..score }
    };
    Library::open(folders).database.add_scores(&Vec::from_iter((0..count).map(score))).unwrap();
}

fn main() {
    let count = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(20_000);
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    store_scores(&folders, count);
    let began = Instant::now();
    assert_eq!(Library::open(&folders).measure_plays(&<_>::default()).unwrap(), 0);
    println!("measuring {count} replays, once: {:.2?}", began.elapsed());

    let device = downbeat_audio::FakeDevice::without_device();
    let mut game = HeadlessGame::new(Launch::Title, Frontend::Window, device, home.path()).unwrap();
    game.choose("Profile", &[]);
    let mut openings = [(); 9].map(|()| {
        let began = Instant::now();
        game.tap(&[Named::Enter]);
        let (view, took) = (game.view().unwrap(), began.elapsed());
        assert!(matches!(view.screen, Screen::Profile(it) if it.entries.len() == 100));
        game.tap(&[Named::Esc]);
        took
    });
    let first = openings[0];
    openings.sort();
    println!(
        "opening the profile: first {first:.1?}, median {:.1?}, least {:.1?}",
        openings[4], openings[0]
    );
}
