//! Tempos that are tapped, as loosely as people tap.

use downbeat_text::time_of_seconds;

use super::*;

/// Twelve taps from beat `first` on, each up to 45 ms out, and 20 ms early as people are.
fn tapped(beats: &[f64], first: usize) -> TappedTempo {
    let mut dice = TestRecording::new(0.0);
    let tap = |beat: &f64| time_of_seconds(beat - 0.02 + 0.045 * f64::from(dice.random()));
    TappedTempo::through(&beats[first..first + 12].iter().map(tap).collect::<Vec<_>>()).unwrap()
}

/// Checks all but the beats at either end.
#[track_caller]
fn check_tapped(tape: &TestRecording, tapped: TappedTempo, beats: &[f64], millis: f64) {
    let found = seconds(&find_beats(vec![tape.source()], Some(tapped)).unwrap());
    assert!(found.len().abs_diff(beats.len()) <= 2, "{found:.3?}");
    for beat in &beats[1..beats.len() - 1] {
        assert!(found.iter().any(|it| (it - beat).abs() * 1e3 <= millis), "{beat}: {found:.3?}");
    }
}

#[test]
fn missed_and_doubled_taps_do_not_change_the_tempo() {
    let taps = [0, 505, 995, 2_010, 2_490, 2_660, 3_000, 3_500, 4_995].map(Time::from_millis);
    let tempo = TappedTempo::through(&taps).unwrap();
    assert!((tempo.bpm() - 120.0).abs() < 0.5, "{tempo:?}");
    assert_eq!(tempo.error(Time::from_millis(3_040)).micros() / 10_000, 4);
    for taps in [&taps[..0], &taps[..1], &[Time::ZERO; 3], &[0, 5].map(Time::from_seconds)] {
        assert_eq!(TappedTempo::through(taps), None);
    }
}

#[test]
fn loose_taps_are_fitted_to_the_millisecond_at_whichever_pulse_was_tapped() {
    let eighths = beats(0.3, 127, |_| 264.0);
    let every = |first: usize, step| Vec::from_iter(eighths[first..].iter().copied().step_by(step));
    let tape = recorded(Style::Rock, &every(0, 2));
    // The beat, its half, three eighths at a time, and the off-beat.
    for beats in [every(0, 2), every(0, 4), every(0, 3), every(1, 2)] {
        check_tapped(&tape, tapped(&beats, 8), &beats, 4.0);
    }
}

#[test]
fn drift_and_a_later_change_of_tempo_are_followed_from_the_taps() {
    let drifting = beats(0.2, 96, |beat| 112.0 + beat / 12.0);
    let changing = beats(0.2, 96, |beat| if beat < 48.0 { 100.0 } else { 124.0 });
    for beats in [drifting, changing] {
        check_tapped(&recorded(Style::Rock, &beats), tapped(&beats, 10), &beats, 20.0);
    }
}

#[test]
fn taps_on_the_off_beat_move_only_their_own_stretch() {
    let beats = beats(0.2, 96, |beat| if beat < 48.0 { 100.0 } else { 108.0 });
    let off_beats: Vec<_> = beats[..47].iter().map(|beat| beat + 0.3).collect();
    let wanted = [&off_beats, &beats[49..]].concat();
    check_tapped(&recorded(Style::Rock, &beats), tapped(&off_beats, 10), &wanted, 12.0);
}

#[test]
fn sound_that_is_refused_takes_the_tempo_that_was_tapped() {
    let mut drone = TestRecording::new(20.0);
    drone.add(0.0, 20.0, |time, _| 0.2 * (TAU * 110.0 * time).sin());
    assert_eq!(found(&drone), Err(BeatError::NoBeat));
    let beats = beats(0.3, 30, |_| 90.0);
    let taps: Vec<_> = beats[4..16].iter().map(|beat| time_of_seconds(*beat)).collect();
    check_tapped(&drone, TappedTempo::through(&taps).unwrap(), &beats, 1.0);
}
