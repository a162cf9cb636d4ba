//! Music whose beats are known, and sound that has none.

mod tapping;

use std::f32::consts::TAU;
use std::path::PathBuf;

use downbeat_audio::{Frame, Mp3Start, open_file};
use downbeat_sim::Position;

use super::*;
use crate::test_band::{Style, TestRecording};

/// `count` beats from `start`, each at the tempo that `bpm` gives for its number.
fn beats(start: f64, count: usize, bpm: impl Fn(f64) -> f64) -> Vec<f64> {
    let step =
        |time: &mut f64, beat| Some(std::mem::replace(time, *time + 60.0 / bpm(beat as f64)));
    (0..count).scan(start, step).collect()
}

fn recorded(style: Style, beats: &[f64]) -> TestRecording {
    let mut tape = TestRecording::new(beats[beats.len() - 1] + 0.25);
    tape.play(style, beats);
    tape
}

fn found(tape: &TestRecording) -> Result<BeatGrid, BeatError> {
    find_beats(vec![tape.source()], None)
}

fn seconds(grid: &BeatGrid) -> Vec<f64> {
    grid.beats().map(downbeat_text::seconds).collect()
}

/// The numbers of the beats that start a bar, counted from the first beat.
fn bar_lines(grid: &BeatGrid) -> Vec<usize> {
    let tempo = grid.tempo().unwrap();
    let starts_bar = |time| tempo.count_at(tempo.position_at(time)).beat == 0;
    grid.beats().enumerate().filter(|&(_, time)| starts_bar(time)).map(|(beat, _)| beat).collect()
}

/// Checks that just these beats are found, each within `millis`.
#[track_caller]
fn check(tape: &TestRecording, beats: &[f64], millis: f64) -> BeatGrid {
    let grid = found(tape).unwrap();
    let found = seconds(&grid);
    assert_eq!(found.len(), beats.len(), "{found:.3?}");
    let worst = found.iter().zip(beats).map(|(a, b)| (a - b).abs() * 1e3).fold(0.0, f64::max);
    assert!(worst <= millis, "a beat is {worst:.1} ms out");
    grid
}

#[test]
fn a_steady_song_gets_one_tempo_true_to_two_milliseconds() {
    for (start, bpm) in [(0.0, 120.0), (0.31, 84.0), (2.5, 101.3), (0.1, 147.5), (0.2, 178.0)] {
        let beats = beats(start, 64, |_| bpm);
        let grid = check(&recorded(Style::Rock, &beats), &beats, 2.0);
        assert_eq!(grid.tempo().unwrap().tempos().len(), 1);
        assert_eq!(bar_lines(&grid), Vec::from_iter((0..64).step_by(4)));
    }
}

#[test]
fn swung_notes_and_loud_off_beat_hats_are_not_taken_for_beats() {
    for (style, bpm) in [(Style::Shuffle, 112.0), (Style::Swing, 144.0), (Style::Dance, 126.0)] {
        let beats = beats(0.4, 64, |_| bpm);
        check(&recorded(style, &beats), &beats, 5.0);
    }
}

#[test]
fn a_bare_metronome_keeps_its_own_tempo() {
    for bpm in [66.0, 90.0, 120.0, 165.0] {
        let beats = beats(0.5, 24, |_| bpm);
        check(&recorded(Style::Metronome, &beats), &beats, 2.0);
    }
}

#[test]
fn a_waltz_has_bars_of_three() {
    let beats = beats(0.2, 72, |_| 138.0);
    let grid = check(&recorded(Style::Waltz, &beats), &beats, 5.0);
    assert_eq!(bar_lines(&grid), Vec::from_iter((0..72).step_by(3)));
}

#[test]
fn a_change_of_tempo_is_followed_from_its_first_beat() {
    for (before, after) in [(100.0, 132.0), (150.0, 100.0), (120.0, 124.0)] {
        let beats = beats(0.2, 96, |beat| if beat < 48.0 { before } else { after });
        let grid = check(&recorded(Style::Rock, &beats), &beats, 12.0);
        assert!(grid.tempo().unwrap().tempos().len() <= 3);
    }
}

#[test]
fn players_who_drift_are_followed() {
    let beats = beats(0.2, 128, |beat| 112.0 + beat / 12.0 + 4.0 * (beat / 9.0).sin());
    check(&recorded(Style::Rock, &beats), &beats, 20.0);
}

#[test]
fn strings_in_rubato_are_followed() {
    for bpm in [72.0, 108.0, 132.0] {
        let beats = beats(0.3, 48, |beat| bpm * (1.0 + 0.04 * (beat / 5.0).sin()));
        // A note is heard to start somewhere in its swell of 80 ms.
        check(&recorded(Style::Strings, &beats), &beats, 100.0);
    }
}

#[test]
fn the_beat_carries_on_through_a_silent_break() {
    let beats = beats(0.2, 96, |_| 128.0);
    let mut tape = recorded(Style::Rock, &beats[..40]);
    tape.samples.resize((45.0 * f64::from(crate::test_band::RATE)) as usize, 0.0);
    tape.play(Style::Rock, &beats[56..]);
    check(&tape, &beats, 2.0);
}

#[test]
fn a_short_bar_moves_the_bar_lines_after_it() {
    let beats = beats(0.2, 130, |_| 128.0);
    let mut tape = TestRecording::new(beats[129] + 0.25);
    tape.play(Style::Rock, &beats[..66]);
    tape.play(Style::Rock, &beats[66..]);
    let lines = bar_lines(&check(&tape, &beats, 2.0));
    assert_eq!((&lines[..3], &lines[lines.len() - 2..]), (&[0, 4, 8][..], &[122, 126][..]));
}

#[test]
fn volume_makes_no_difference() {
    let beats = beats(0.2, 48, |_| 110.0);
    let mut tape = recorded(Style::Rock, &beats);
    tape.samples.iter_mut().for_each(|sample| *sample *= 0.01);
    check(&tape, &beats, 2.0);
}

#[test]
fn sound_without_a_beat_is_refused() {
    let mut tapes = [(); 5].map(|()| TestRecording::new(40.0));
    let [noise, hum, drone, rain, speech] = &mut tapes;
    noise.add(0.0, 40.0, |_, noise| 0.3 * noise);
    hum.add(0.0, 40.0, |time, noise| 0.3 * (TAU * 120.0 * time).sin() + 0.05 * noise);
    drone.add(0.0, 40.0, |time, _| {
        [110.0, 165.0, 167.0, 330.0].iter().map(|hertz| 0.1 * (TAU * hertz * time).sin()).sum()
    });
    for _ in 0..150 {
        let (start, gain) = (20.0 + 20.0 * rain.random(), 0.2 * rain.random());
        rain.hiss(start.into(), gain, 0.02);
    }
    let mut start = 0.0;
    while start < 40.0 {
        let (length, pitch) = (0.22 + 0.13 * speech.random(), 130.0 + 30.0 * speech.random());
        speech.add(start, length, |time, _| {
            0.3 * (pitch * time * (1.0 - 0.2 * time) % 1.0 - 0.5)
                * (TAU / 2.0 * time / length).sin()
        });
        start += f64::from(length + 0.5 * speech.random().max(0.0).powi(3));
    }
    assert_eq!(tapes.each_ref().map(found), [(); 5].map(|()| Err(BeatError::NoBeat)));
}

/// Says that it lasts four hours, or else fails to read.
struct Faulty(Option<u64>);

impl Source for Faulty {
    fn sample_rate(&self) -> u32 {
        8_000
    }

    fn frames(&self) -> Option<u64> {
        self.0
    }

    fn seek(&mut self, _: u64) -> Result<(), AudioError> {
        Ok(())
    }

    fn read(&mut self, _: &mut [Frame]) -> Result<usize, AudioError> {
        Err(AudioError::Read { path: "a.ogg".into(), cause: "it is gone".into() })
    }
}

#[test]
fn each_other_refusal_names_its_cause() {
    assert_eq!(found(&TestRecording::new(20.0)), Err(BeatError::Silent));
    assert_eq!(find_beats(Vec::new(), None), Err(BeatError::TooShort));
    let mut short = recorded(Style::Rock, &beats(0.0, 6, |_| 120.0));
    assert_eq!(found(&short), Err(BeatError::TooShort));
    short.samples.resize(300_000, 0.0);
    assert_eq!(found(&short), Err(BeatError::TooShort));
    let faulty = |frames| find_beats(vec![Box::new(Faulty(frames))], None).unwrap_err().to_string();
    assert!(faulty(Some(4 * 3_600 * 8_000)).ends_with("the limit is 3 hours"));
    assert_eq!(faulty(None), "cannot read a.ogg: it is gone");
}

/// A pick-up, a bar of four and a bar of one, and then bars of four at twice the tempo.
fn uneven() -> BeatGrid {
    let beats = beats(1.0, 15, |beat| if beat < 6.0 { 60.0 } else { 120.0 });
    BeatGrid::new(&beats, &[(1, 4), (6, 4)], Time::from_seconds(12))
}

#[test]
fn the_tempo_map_has_the_same_beats_and_starts_on_a_bar_line() {
    let (grid, tempo) = (uneven(), uneven().tempo().unwrap());
    assert!(grid.beats().eq((-1..14).map(|beat| tempo.time_at(Position::from_beats(beat)))));
    assert_eq!(bar_lines(&grid), [1, 5, 6, 10, 14]);
}

#[test]
fn corrections_double_halve_and_shift_the_beats() {
    let corrected = |doublings, half_beat| {
        uneven().corrected(Correction { doublings, half_beat, ..<_>::default() })
    };
    assert_eq!(corrected(0, false), uneven());
    assert_eq!(seconds(&corrected(1, false))[..4], [1.0, 1.5, 2.0, 2.5]);
    assert_eq!(seconds(&corrected(-1, false)), [2.0, 4.0, 6.0, 7.5, 8.5, 9.5, 10.5]);
    assert_eq!(seconds(&corrected(-1, true)), [1.0, 3.0, 5.0, 7.0, 8.0, 9.0, 10.0, 11.0]);
    assert_eq!(seconds(&corrected(0, true))[4..8], [5.5, 6.5, 7.25, 7.75]);
    assert_eq!(corrected(i8::MAX, true), corrected(2, true));
    for (doublings, half_beat) in (-2..=2).flat_map(|times| [(times, false), (times, true)]) {
        let tempo = corrected(doublings, half_beat).tempo().unwrap();
        for beat in 0..30 {
            assert_eq!(tempo.bar_around(Position::from_beats(beat)).start.pulse(), 0);
        }
    }
}

#[test]
#[ignore = "needs the songs in DOWNBEAT_TEST_DATA"]
fn every_charted_beat_of_two_real_songs_is_found() {
    let songs = PathBuf::from(std::env::var_os("DOWNBEAT_TEST_DATA").unwrap()).join("songs");
    for (audio, charted) in [
        ("Goin' Under/Goin' Under.ogg", "beats/goin-under.beats"),
        ("MechaTribe Assault/Mecha-Tribe Assault.ogg", "beats/mechatribe.beats"),
    ] {
        let stem = open_file(&songs.join(audio), Mp3Start::Gapless).unwrap();
        let charted = std::fs::read_to_string(songs.join(charted)).unwrap();
        let charted: Vec<f64> = charted.lines().map(|line| line.parse().unwrap()).collect();
        let mut found = seconds(&find_beats(vec![stem], None).unwrap());
        found.retain(|beat| (charted[0] - 0.1..charted[charted.len() - 1] + 0.1).contains(beat));
        assert_eq!(found.len(), charted.len(), "{audio}");
        assert!(found.iter().zip(&charted).all(|(a, b)| (a - b).abs() < 0.005), "{audio}");
    }
}

#[test]
fn a_tempo_that_is_out_by_three_to_two_is_corrected_around_the_beats_that_were_right() {
    let found = uneven().tempo().unwrap();
    for (threes, doublings, beats) in [(1, 0, 18), (-1, 0, 8), (1, -1, 9), (-1, 1, 16)] {
        let by = Correction { doublings, threes, ..<_>::default() };
        let tempo = uneven().corrected(by).tempo().unwrap();
        let [ours, theirs] = [(&tempo, beats), (&found, 12)]
            .map(|(tempo, beat)| tempo.time_at(downbeat_sim::Position::from_beats(beat)));
        assert!((ours - theirs).abs() <= Time::from_micros(2), "{by:?}: {ours} {theirs}");
    }
}
