//! What the benchmarks of the real binary measure alike.

use std::collections::BTreeMap;
use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Home;
use super::ear::{Ear, wait_until};
use super::pty::Pty;

pub const NOTES_BY_EAR: usize = 80;

pub fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) * percent / 100]
}

/// Negative if `later` is not.
pub fn millis_between(earlier: Instant, later: Instant) -> f64 {
    ((later - earlier).as_secs_f64() - (earlier - later).as_secs_f64()) * 1e3
}

/// Of all its threads, in user and system time.
pub fn cpu_seconds(game: &Pty) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", game.pid())).unwrap();
    let hundredths = stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap());
    hundredths.sum::<f64>() / 100.0
}

/// The frames of each stream that the game in `home` has played through so far.
pub fn buffers(home: &Home) -> Vec<u32> {
    let log = fs::read_to_string(home.file("cache/downbeat.log")).unwrap_or_default();
    log.split("buffer_frames: ").filter_map(|rest| rest.split(',').next()?.parse().ok()).collect()
}

/// Plays a song of clicks, and prints how truly that was judged and how soon each hit was heard. By
/// the time that it shows `ending`, the game must have recorded the play as "r" in `home`.
pub fn by_ear(game: &Pty, ear: &Ear, home: &Home, ending: &str) {
    let (mut true_errors, mut to_sound) = (Vec::new(), Vec::new());
    let mut by_buffer = BTreeMap::<_, Vec<_>>::new();
    for count in 0..NOTES_BY_EAR as u64 {
        let note = ear.next_note();
        wait_until(
            note - Duration::from_millis(30) + Duration::from_micros(count * 7_919 % 60_000),
        );
        ear.hits.try_iter().for_each(drop);
        let pressed = Instant::now();
        game.down('d');
        true_errors.push(millis_between(note, pressed));
        let delay = millis_between(pressed, ear.hits.recv().unwrap());
        to_sound.push(delay);
        buffers(home).pop().into_iter().for_each(|it| by_buffer.entry(it).or_default().push(delay));
        sleep(Duration::from_millis(30));
        game.up('d');
    }
    game.wait_for(ending);
    let replay = home.json(&["replay", "show", "r"]);
    let judged = replay["judgements"].as_array().unwrap().iter();
    let judged = judged.filter_map(|note| note["error_ms"].as_f64());
    let wrong: Vec<_> = judged.zip(true_errors).map(|(judged, truth)| judged - truth).collect();
    assert_eq!(wrong.len(), NOTES_BY_EAR, "every press strikes a note");
    let bias = percentile(&wrong, 50);
    let spread = percentile(&Vec::from_iter(wrong.iter().map(|wrong| (wrong - bias).abs())), 90);
    println!("  judged less true error: bias {bias:+.2} ms, p90 spread {spread:.2} ms");
    let [p50, p90] = [50, 90].map(|percent| percentile(&to_sound, percent));
    println!("  key to hit sound: median {p50:.1} ms, p90 {p90:.1} ms");
    for (frames, delays) in by_buffer {
        let ([p50, p90], count) =
            ([50, 90].map(|percent| percentile(&delays, percent)), delays.len());
        println!(
            "    with {frames} frames: median {p50:.1} ms, p90 {p90:.1} ms, of {count} presses"
        );
    }
}

/// A bot's battle with each boss of the story, in a home that must be kept while they are used.
pub fn boss_replays() -> (Home, Vec<std::path::PathBuf>) {
    let home = Home::new();
    downbeat_game::StoryBot::default().tour(home.path()).unwrap();
    let replays = downbeat_library::Folders::under(home.path()).replays();
    let mut replays = downbeat_library::replays::find(&replays).unwrap();
    replays.retain(|file| {
        downbeat_library::replays::read(file).unwrap().about.song.ends_with("-boss")
    });
    (home, replays)
}
