//! Sound whose lag is known, and sound that must not be given one.

use downbeat_sim::{BeatNanos, Chart, Note, NoteKind, TempoMap};
use downbeat_text::{millis, time_of_seconds};

use super::*;
use crate::test_band::{Style, TestRecording};

const START: f64 = 1.0;

fn grid(bpm: f64, per_beat: usize, seconds: f64) -> Vec<f64> {
    let times = (0..).map(|step| START + f64::from(step) * 60.0 / bpm / per_beat as f64);
    times.take_while(|time| *time < seconds).collect()
}

fn band(style: Style, bpm: f64) -> TestRecording {
    let mut tape = TestRecording::new(25.0);
    tape.play(style, &grid(bpm, 1, 24.0));
    tape
}

/// The lag in milliseconds, of a chart whose notes come `early_ms` before `times`.
fn measured(tape: &TestRecording, bpm: f64, times: &[f64], early_ms: f64) -> Option<f64> {
    let moved = |time: f64| time_of_seconds(time - early_ms / 1e3);
    let tempo = TempoMap::steady(BeatNanos((6e10 / bpm) as i64), moved(START)).unwrap();
    let notes = times.iter().map(|&time| Note { time: moved(time), lane: 0, kind: NoteKind::Tap });
    let accents = Accents::of_charts([&Chart::new(4, notes.collect(), tempo).unwrap()]);
    measure_lag(vec![tape.source()], &accents, Time::ZERO).unwrap().map(millis)
}

#[track_caller]
fn assert_near(found: Option<f64>, lag: f64, within: f64) {
    assert!(found.is_some_and(|found| (found - lag).abs() <= within), "{found:?} for {lag}");
}

#[test]
fn a_planted_lag_is_found_in_every_style_that_has_attacks() {
    use Style::*;
    for (style, bpm) in
        [(Rock, 150.0), (Swing, 144.0), (Dance, 126.0), (Waltz, 138.0), (Metronome, 90.0)]
    {
        let (tape, beats) = (band(style, bpm), grid(bpm, 1, 24.0));
        // Dance has only a 55 Hz kick on the beat, whose first quarter wave takes 4.5 ms.
        let within = if matches!(style, Dance) { 4.0 } else { 3.0 };
        for lag in [-60.0, 0.0, 17.4, 98.0] {
            assert_near(measured(&tape, bpm, &beats, lag), lag, within);
        }
    }
}

#[test]
fn a_few_seconds_of_clicks_are_enough_and_a_few_clicks_are_not() {
    let (tape, beats) = (band(Style::Metronome, 120.0), grid(120.0, 1, 24.0));
    assert_near(measured(&tape, 120.0, &beats[..8], 25.0), 25.0, 1.0);
    for count in [0, 1, 4] {
        assert_eq!(measured(&tape, 120.0, &beats[..count], 25.0), None);
    }
}

#[test]
fn a_tempo_map_with_no_notes_is_measured_by_its_beats() {
    let tempo = TempoMap::steady(BeatNanos::from_bpm(120), Time::from_millis(982)).unwrap();
    let accents = Accents::of_beats(&tempo, Time::from_seconds(24));
    let found = measure_lag(vec![band(Style::Rock, 120.0).source()], &accents, Time::ZERO);
    assert_near(found.unwrap().map(millis), 18.0, 1.5);
}

#[test]
fn silence_noise_and_other_music_are_given_no_lag() {
    let (silence, mut noise) = (TestRecording::new(25.0), TestRecording::new(25.0));
    noise.add(0.0, 25.0, |_, noise| 0.3 * noise);
    let mut rain = TestRecording::new(25.0);
    for _ in 0..200 {
        let start = 12.5 * (1.0 + f64::from(rain.random()));
        rain.hiss(start, 0.2, 0.01);
    }
    // Their beats meet the chart's now and then: at 7 to 6 and 4 to 3.
    let others = [band(Style::Rock, 140.0), band(Style::Dance, 160.0), band(Style::Swing, 133.0)];
    for (number, tape) in [silence, noise, rain].iter().chain(&others).enumerate() {
        for per_beat in [1, 4] {
            let found = measured(tape, 120.0, &grid(120.0, per_beat, 24.0), 0.0);
            assert_eq!(found, None, "tape {number}, {per_beat} a beat");
        }
    }
}

#[test]
fn an_even_stream_is_never_taken_for_its_neighbouring_note() {
    for bpm in [150.0, 180.0, 240.0] {
        let (times, mut tape) = (grid(bpm, 4, 12.0), TestRecording::new(13.0));
        times.iter().for_each(|&time| tape.hiss(time, 0.2, 0.005));
        for lag in [-60.0, -30.0, 0.0, 45.0, 60.0] {
            let found = measured(&tape, bpm, &times, lag);
            assert!(found.is_none_or(|it| (it - lag).abs() < 2.0), "{bpm}: {found:?} for {lag}");
        }
    }
}

#[test]
fn a_chart_that_drifts_or_is_far_out_and_notes_that_swell_are_given_no_wrong_lag() {
    let (tape, beats) = (band(Style::Rock, 100.0), grid(100.0, 1, 24.0));
    assert_eq!(measured(&tape, 100.2, &grid(100.2, 1, 24.0), 0.0), None);
    assert_eq!(measured(&tape, 100.0, &beats, 150.0), None);
    assert_eq!(measured(&tape, 100.0, &beats, -84.0).filter(|it| (it + 84.0).abs() > 10.0), None);
    let found = measured(&band(Style::Strings, 100.0), 100.0, &beats, 0.0);
    assert!(found.is_none_or(|found| found.abs() < 10.0), "{found:?}");
}
