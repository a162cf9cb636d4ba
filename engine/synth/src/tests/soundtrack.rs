//! The sound checks, on every song and loop.

use downbeat_content::songs::{BACKING_LOOPS, BuiltIn, CALIBRATION, SONGS, TITLE_LOOP};
use downbeat_sim::{BeatNanos, Musician, Position, Time};
use ebur128::{EbuR128, Mode};

use super::{difference_db, frame, peak, score};
use crate::{Frame, SAMPLE_RATE, Score, dsp};

fn check_master(id: &str, mix: &[Frame]) {
    let mut meter = EbuR128::new(2, SAMPLE_RATE, Mode::I | Mode::TRUE_PEAK).unwrap();
    meter.add_frames_f32(mix.as_flattened()).unwrap();
    let loudness = meter.loudness_global().unwrap();
    assert!((loudness + 14.0).abs() <= 1.0, "{id} is at {loudness} LUFS");
    for side in 0..2 {
        let true_peak = 20.0 * meter.true_peak(side as u32).unwrap().log10();
        assert!(true_peak < -1.0, "{id} peaks at {true_peak} dB");
        let offset = mix.iter().map(|frame| f64::from(frame[side])).sum::<f64>() / mix.len() as f64;
        assert!(offset.abs() < 2e-4, "{id} has a DC offset of {offset}");
    }
}

/// Bar lines fall between frames, so two playings of a section may be one frame apart.
fn check_same_music(id: &str, a: &[Frame], b: &[Frame]) {
    let shifted = [difference_db(a, b), difference_db(&a[1..], b), difference_db(a, &b[1..])];
    let difference = shifted.into_iter().fold(f32::MAX, f32::min);
    assert!(difference < -12.0, "the two sides of {id}'s seam differ by {difference} dB");
}

#[test]
fn every_song_is_mastered_rings_out_and_can_loop() {
    let check = |song: &BuiltIn| {
        let score = score(song);
        let mix = score.render();
        check_master(song.id, &mix);
        assert_eq!(mix.len(), frame(score.length()));
        assert!(peak(&mix[mix.len() - 480..]) < 1e-3, "{} is cut off", song.id);
        let before = |position| &mix[..frame(score.tempo().time_at(position))];
        let [start, end] = [score.loop_part().start, score.loop_part().end].map(before);
        check_same_music(song.id, &start[start.len() - 9_600..], &end[end.len() - 9_600..]);
    };
    // On one thread this would outlast all the other tests together.
    std::thread::scope(|scope| {
        for songs in SONGS.chunks(3) {
            scope.spawn(move || songs.iter().for_each(check));
        }
    });
}

#[test]
fn every_loop_is_mastered_and_starts_with_the_tails_of_its_end() {
    for song in BACKING_LOOPS.iter().chain([&TITLE_LOOP]) {
        let mix = score(song).render();
        check_master(song.id, &mix);
        let (music, order) = song.score.split_once("\norder").unwrap();
        let order = order.replace(['[', ']', '\n', '\r'], "");
        let twice = Score::parse(&format!("{music}\norder {order} {order}")).unwrap();
        let mut seam = [[0.0; 2]; 482];
        for mut stem in twice.stems() {
            let mut part = [[0.0; 2]; 482];
            stem.seek(mix.len() as u64 - 240);
            stem.read(&mut part);
            dsp::add(seam.as_flattened_mut(), part.as_flattened(), 1.0);
        }
        check_same_music(song.id, &mix[..240], &seam[240..]);
        check_same_music(song.id, &mix[mix.len() - 240..], &seam);
    }
}

#[test]
fn the_calibration_loop_strikes_on_each_beat_and_is_quiet_between() {
    let score = score(&CALIBRATION);
    assert_eq!(score.tempo().tempos()[0].beat, BeatNanos::from_bpm(100));
    let mix = score.render();
    assert_eq!(mix.len() % 28_800, 0);
    for beat in mix.chunks(28_800) {
        assert!(peak(&beat[..48]) > 0.5 * peak(beat));
        assert!(peak(&beat[14_400..]) < 0.02 * peak(beat));
    }
}

#[test]
fn the_songs_are_varied_and_of_a_playable_length() {
    let scores: Vec<_> = SONGS.iter().map(score).collect();
    assert!(scores.len() >= 8);
    for (index, score) in scores.iter().enumerate() {
        assert!((Time::from_seconds(90)..=Time::from_seconds(180)).contains(&score.length()));
        assert_eq!(score.artist(), "Downbeat");
        assert!(score.preview() > Time::ZERO);
        let beat = |score: &Score| score.tempo().tempo_at(score.preview()).beat;
        assert!((BeatNanos::from_bpm(180)..=BeatNanos::from_bpm(90)).contains(&beat(score)));
        let differs = |other: &Score| other.style() != score.style() && beat(other) != beat(score);
        assert!(scores[..index].iter().all(differs), "{}", score.title());
        for edge in [score.loop_part().start, score.loop_part().end] {
            assert_eq!(score.tempo().bar_around(edge).start, edge);
        }
    }
    for musician in Musician::ALL {
        assert!(scores.iter().any(|score| score.musician() == musician));
    }
    assert!(scores.iter().any(|score| score.tempo().bar_around(Position(0)).end.beat() == 3));
}
