//! Charts made from synthetic music.

mod song;

use std::f64::consts::TAU;

use downbeat_audio::{AudioError, Frame, Source};
use downbeat_sim::{BeatNanos, Chart, Note, Position, TempoMap, Time};

use super::{ChartingError, make_charts};
use song::TestSong;

const EASY: usize = 0;
const HARD: usize = 2;
const CHALLENGE: usize = 3;

/// 120 beats a minute, so a bar is 2 s.
fn tempo() -> TempoMap {
    TempoMap::steady(BeatNanos::from_bpm(120), Time::ZERO).unwrap()
}

fn at(beat: f64) -> Time {
    tempo().time_at(Position((beat * Position::PULSES_PER_BEAT as f64).round() as i64))
}

fn times(chart: &Chart) -> Vec<Time> {
    let mut times: Vec<_> = chart.notes().iter().map(|note| note.time).collect();
    times.dedup();
    times
}

fn all_at(beats: &[f64]) -> Vec<Time> {
    beats.iter().map(|beat| at(*beat)).collect()
}

/// The notes of a bar, moved to the start of the song.
fn bar(chart: &Chart, bar: i32) -> Vec<Note> {
    let span = at(f64::from(4 * bar))..at(f64::from(4 * bar + 4));
    let notes = chart.notes().iter().filter(|note| span.contains(&note.time));
    notes.map(|note| Note { time: note.time - span.start, ..*note }).collect()
}

#[track_caller]
fn assert_no_jacks(chart: &Chart) {
    for lane in 0..4 {
        let notes: Vec<_> = chart.notes().iter().filter(|note| note.lane == lane).collect();
        assert!(notes.windows(2).all(|it| it[1].time - it[0].end() >= Time::from_millis(180)));
    }
}

/// Sixteen bars of a tune in sixteenths over drums, with a crash every two bars.
fn band() -> TestSong {
    let mut song = TestSong::of_bars(17);
    song.improvise(0..64, &[0.0, 0.5]);
    song.improvise(32..48, &[0.25, 0.75]);
    (0..64).for_each(|beat| song.drum(beat.into(), if beat % 8 == 0 { 1.0 } else { 0.15 }));
    song
}

#[test]
fn loosely_played_onsets_are_found_and_snapped() {
    let mut song = TestSong::of_bars(9);
    let riff = [0.0, 0.75, 1.5, 2.0, 3.0, 3.25];
    let beats: Vec<_> = (1..8).flat_map(|bar| riff.map(|it| f64::from(4 * bar) + it)).collect();
    for (index, beat) in beats.iter().enumerate() {
        let loose = beat + 0.03 * song.random();
        song.pluck(loose, 60 + (index as i32 * 5) % 17);
    }
    assert_eq!(times(&song.charts()[CHALLENGE]), all_at(&beats));
}

#[test]
fn triplets_and_swing_get_their_own_grid_for_as_long_as_they_last() {
    let mut song = TestSong::of_bars(13);
    let mut beats = song.improvise(0..16, &[0.0, 0.75]);
    beats.extend(song.improvise(16..32, &[0.0, 1.0 / 3.0, 2.0 / 3.0]));
    beats.extend(song.improvise(32..48, &[0.0, 28.0 / 48.0]));
    assert_eq!(times(&song.charts()[CHALLENGE]), all_at(&beats));
}

#[test]
fn one_late_note_does_not_make_a_triplet() {
    let mut song = TestSong::of_bars(5);
    let mut beats = song.improvise(0..8, &[0.0, 0.25]);
    beats.extend(song.improvise(8..9, &[0.0]));
    song.pluck(8.3, 64);
    beats.push(8.25);
    beats.extend(song.improvise(9..16, &[0.0, 0.25]));
    assert_eq!(times(&song.charts()[CHALLENGE]), all_at(&beats));
}

#[test]
fn a_rising_line_rises_and_a_falling_one_falls() {
    let mut song = TestSong::of_bars(5);
    let keys = [60, 64, 67, 72, 62, 65, 69, 74, 76, 72, 69, 64, 74, 71, 67, 62];
    keys.iter().zip(0..).for_each(|(key, beat)| song.pluck(f64::from(beat), *key));
    let lanes: Vec<_> = song.charts()[HARD].notes().iter().map(|note| note.lane).collect();
    assert_eq!(lanes, [0, 1, 2, 3, 0, 1, 2, 3, 3, 2, 1, 0, 3, 2, 1, 0]);
}

#[test]
fn a_bar_that_comes_again_is_charted_the_same() {
    let mut song = TestSong::of_bars(13);
    let riff = [(0.0, 64), (0.5, 67), (1.0, 71), (1.75, 69), (2.0, 67), (2.5, 74), (3.0, 62)];
    for number in 0..12 {
        if [1, 2, 6, 10].contains(&number) {
            riff.iter().for_each(|(beat, key)| song.pluck(f64::from(4 * number) + beat, *key));
        } else {
            song.improvise(4 * number..4 * number + 4, &[0.0, 0.5]);
        }
    }
    (0..48).for_each(|beat| song.drum(beat.into(), 0.1));
    for chart in song.charts() {
        assert!(bar(&chart, 1).len() >= 2);
        assert_eq!([2, 6, 10].map(|it| bar(&chart, it)), [1; 3].map(|it| bar(&chart, it)));
    }
}

#[test]
fn a_sustain_is_a_hold_and_a_pluck_is_a_tap() {
    let mut song = TestSong::of_bars(4);
    song.pluck(1.0, 60);
    song.tone(4.0, 3.0, 67, 0.2);
    song.pluck(8.0, 64);
    for chart in song.charts() {
        let notes = chart.notes().iter();
        let holds: Vec<_> = notes.filter_map(|it| Some((it.time, it.kind.end()?))).collect();
        assert_eq!(times(&chart), all_at(&[1.0, 4.0, 8.0]));
        assert!(
            matches!(holds[..], [(start, end)] if start == at(4.0)
            && (at(6.75)..=at(7.0)).contains(&end)),
            "{holds:?}"
        );
    }
}

#[test]
fn a_long_note_is_held_through_the_drums_under_it() {
    let mut song = TestSong::of_bars(5);
    song.improvise(0..8, &[0.0]);
    song.tone(8.0, 3.0, 72, 0.2);
    song.improvise(12..16, &[0.0]);
    (0..32).for_each(|eighth| song.drum(f64::from(eighth) / 2.0, 0.2));
    for chart in song.charts() {
        let first = bar(&chart, 2)[0];
        assert!(first.time == Time::ZERO && first.end() >= at(10.0), "{first:?}");
    }
}

#[test]
fn a_bowed_line_with_no_attacks_is_followed() {
    let mut song = TestSong::of_bars(5);
    let beats = [1.0, 2.0, 3.5, 4.0, 6.0, 7.0, 7.5, 8.0, 10.0, 11.5, 12.0, 14.0, 16.0];
    for (span, key) in beats.windows(2).zip([0, 2, 4, 5, 7, 9, 7, 4, 5, 2, -1, 0]) {
        let hertz = 392.0 * (f64::from(key) / 12.0).exp2();
        song.add(span[0], span[1] - span[0] + 0.15, |_, since| {
            let turns = hertz * since + 0.3 * (TAU * 5.5 * since).sin();
            let partial = |n: i32| (TAU * turns * f64::from(n)).sin() / f64::from(n);
            (since / 0.08).min(1.0) * 0.2 * (1..=6).map(partial).sum::<f64>()
        });
    }
    song.add(0.0, 20.0, |song, _| 0.02 * song.random());
    let mut found = times(&song.charts()[CHALLENGE]);
    // The hiss starts there.
    found.retain(|time| *time != Time::ZERO);
    assert_eq!(found, all_at(&beats[..12]));
}

#[test]
fn a_kick_is_on_the_left_hand_and_a_snare_on_the_right() {
    let mut song = TestSong::of_bars(8);
    for beat in (0..32).step_by(2).map(f64::from) {
        song.add(beat, 0.4, |_, since| 0.7 * (-20.0 * since).exp() * (TAU * 55.0 * since).sin());
        song.drum(beat + 1.0, 0.4);
    }
    let notes = song.charts()[CHALLENGE].notes().to_vec();
    assert_eq!(notes.len(), 32);
    assert!(notes.iter().zip([0, 1].iter().cycle()).all(|(note, hand)| note.lane / 2 == *hand));
}

#[test]
fn a_break_has_no_notes_and_a_quiet_passage_has_fewer() {
    let mut song = TestSong::of_bars(13);
    song.improvise(0..16, &[0.0, 0.25, 0.5, 0.75]);
    song.samples.iter_mut().for_each(|sample| *sample *= 0.15);
    song.improvise(32..48, &[0.0, 0.25, 0.5, 0.75]);
    song.add(0.0, 52.0, |song, _| 1e-3 * song.random());
    for chart in song.charts() {
        let count = |bars: std::ops::Range<i32>| bars.map(|it| bar(&chart, it).len()).sum();
        let [quiet, silent, loud]: [usize; 3] = [count(0..4), count(4..8), count(8..12)];
        assert!(silent == 0 && 0 < quiet && 3 * quiet < 2 * loud, "{quiet} {silent} {loud}");
    }
}

#[test]
fn silence_and_hiss_are_refused() {
    let mut hiss = TestSong::of_bars(16);
    hiss.add(0.0, 64.0, |song, _| 0.3 * song.random());
    let mut broken = TestSong::of_bars(1);
    broken.samples.fill(f32::NAN);
    for stems in [
        vec![],
        TestSong::of_bars(0).stems(),
        TestSong::of_bars(4).stems(),
        hiss.stems(),
        broken.stems(),
    ] {
        assert_eq!(make_charts(stems, &tempo()).err(), Some(ChartingError::NothingHeard));
    }
}

#[test]
fn harder_charts_add_to_easier_ones_and_all_lie_under_the_fingers() {
    let song = band();
    let charts = song.charts();
    assert_eq!(charts, song.charts());
    for pair in charts.windows(2) {
        let (easier, harder) = (times(&pair[0]), times(&pair[1]));
        assert!(easier.len() < harder.len() && easier.iter().all(|time| harder.contains(time)));
    }
    for chart in &charts {
        assert_no_jacks(chart);
        let uses = |lane| chart.notes().iter().filter(|note| note.lane == lane).count();
        assert!((0..4).all(|lane| 7 * uses(lane) > chart.notes().len()));
    }
}

#[test]
fn the_biggest_accents_are_chords_in_the_harder_charts() {
    let charts = band().charts();
    let chords = |chart: &Chart| -> Vec<Time> {
        let pairs = chart.notes().windows(2).filter(|pair| pair[0].time == pair[1].time);
        pairs.map(|pair| pair[0].time).collect()
    };
    assert!(charts[EASY..HARD].iter().all(|chart| chords(chart).is_empty()));
    for chords in charts[HARD..=CHALLENGE].iter().map(chords) {
        let on_crashes = chords.iter().filter(|time| time.micros() % at(8.0).micros() == 0).count();
        assert!(on_crashes >= 5 && 2 * on_crashes > chords.len(), "{chords:?}");
    }
}

#[test]
fn every_sample_rate_and_a_late_recording_give_the_same_rhythm() {
    for (rate, late) in [(4_000, 0.0), (48_000, 0.0), (44_100, 0.07), (192_000, -0.05)] {
        let mut song = TestSong::at_rate(rate, 3);
        let beats = [1.0, 2.0, 2.5, 3.0, 4.0, 4.75, 6.0, 7.0, 7.25, 8.0];
        beats.iter().zip(0..).for_each(|(beat, step)| song.pluck(beat + late, 52 + step * 5 % 13));
        assert_eq!(times(&song.charts()[CHALLENGE]), all_at(&beats), "at {rate} Hz");
    }
}

#[test]
fn a_song_of_over_four_hours_is_refused_before_it_is_read() {
    struct Endless;
    impl Source for Endless {
        fn sample_rate(&self) -> u32 {
            8_000
        }
        fn frames(&self) -> Option<u64> {
            Some(4 * 3_600 * 8_000 + 1)
        }
        fn seek(&mut self, _: u64) -> Result<(), AudioError> {
            Ok(())
        }
        fn read(&mut self, _: &mut [Frame]) -> Result<usize, AudioError> {
            panic!("it was read")
        }
    }
    assert_eq!(make_charts(vec![Box::new(Endless)], &tempo()), Err(ChartingError::TooLong));
}

#[test]
fn a_pick_up_before_beat_zero_is_charted() {
    let mut song = TestSong::of_bars(3);
    let beats = song.improvise(1..8, &[0.0, 0.5]);
    let tempo = TempoMap::steady(BeatNanos::from_bpm(120), at(3.0)).unwrap();
    assert_eq!(times(&make_charts(song.stems(), &tempo).unwrap()[CHALLENGE].1), all_at(&beats));
}

#[test]
fn a_fast_trill_is_spread_over_the_fingers() {
    let mut song = TestSong::of_bars(3);
    (0..48).for_each(|step| song.tone(f64::from(step) / 6.0, 0.16, 64 + step % 2 * 7, 9.0));
    let tempo = TempoMap::steady(BeatNanos::from_bpm(180), Time::ZERO).unwrap();
    let chart = make_charts(song.stems(), &tempo).unwrap().remove(CHALLENGE).1;
    assert!(chart.notes().len() > 20);
    assert_no_jacks(&chart);
}

#[test]
fn any_tempo_gives_playable_charts_on_its_grid() {
    let song = band();
    for bpm in [1, 60, 97, 240, 480, 1_000_000] {
        let tempo = TempoMap::steady(BeatNanos::from_bpm(bpm), Time::from_millis(10)).unwrap();
        let (_, chart) = make_charts(song.stems(), &tempo).unwrap().remove(CHALLENGE);
        assert!(times(&chart).len() < 7 * 32);
        for time in chart.notes().iter().flat_map(|note| [note.time, note.end()]) {
            let step = Position((tempo.position_at(time).0 + 10) / 20 * 20);
            assert!((tempo.time_at(step) - time).abs() <= Time::INSTANT, "{time} at {bpm}");
        }
    }
}
