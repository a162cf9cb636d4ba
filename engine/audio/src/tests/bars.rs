//! Loops, and things that enter on the next bar.

use super::*;

#[test]
fn a_loop_has_no_gap_at_its_seam() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    conductor.play(music([numbered(3)], looped(tempo(), 1..3)), Cue::default());
    fake.run(&mut conductor, ms(4_000));
    let heard = fake.take_heard();
    let expected = (0..24_000).chain((24_000..72_000).cycle());
    assert!(heard.len() > 190_000);
    assert!(heard.iter().map(number).eq(expected.take(heard.len())));
    assert!(heard.windows(2).all(|pair| pair[1].at - pair[0].at < Duration::from_micros(22)));
}

#[test]
fn a_loop_that_is_not_whole_frames_does_not_drift_from_the_map() {
    let tempo = looped(TempoMap::steady(BeatNanos::from_bpm(137), Time::ZERO).unwrap(), 0..2);
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    let lap = |lap: i64| tempo.time_at(Position::from_beats(2 * lap));
    let from = lap(50_000) - Time::from_millis(10);
    conductor.play(music([numbered(1)], tempo.clone()), Cue { from, ..Cue::default() });
    fake.run(&mut conductor, ms(20_000));
    let starts = fake.take_heard().into_iter().filter(|heard| number(heard) == 0);
    let errors: Vec<_> = starts
        .zip(50_000..)
        .map(|(heard, n)| conductor.clock().audio_time(heard.at) - lap(n))
        .collect();
    assert_eq!(errors.len(), 23);
    assert_within(&errors, 21);
}

#[test]
fn a_stem_enters_on_the_first_sample_of_the_next_bar() {
    for is_paused in [false, true] {
        let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
        let cue = Cue { from: Time::from_micros(1_234_567), ..Cue::default() };
        conductor.play(music([numbered(5)], tempo()), cue);
        conductor.set_stem_gain(0, 0.0);
        fake.run(&mut conductor, ms(100));
        assert_eq!(conductor.set_stem_gain_on_next_bar(0, 1.0), Time::from_seconds(2));
        if is_paused {
            conductor.pause();
            conductor.resume(ms(100));
        }
        fake.run(&mut conductor, ms(1_000));
        assert_eq!(number(&fake.take_heard()[0]), 96_000);
    }
}

#[test]
fn a_bar_that_is_already_mixed_is_not_the_next() {
    let (fake, mut conductor) =
        set_up(FakeDeviceSpec { latency: ms(250), ..FakeDeviceSpec::default() });
    conductor.play(metronome(), Cue::default());
    fake.run(&mut conductor, ms(2_100));
    assert!(conductor.clock().audio_time(fake.now()) < Time::from_seconds(2));
    assert_eq!(conductor.set_stem_gain_on_next_bar(0, 0.0), Time::from_seconds(4));
}

#[test]
fn the_next_section_takes_over_on_the_bar_with_its_own_time() {
    for is_paused in [false, true] {
        let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
        conductor.play(music([steady([0.0, 0.5], 5)], tempo()), Cue::default());
        fake.run(&mut conductor, ms(700));
        conductor.play_on_next_bar(music([steady([0.3, 0.3], 5)], tempo()));
        let entry = Time::from_millis(250);
        let next = music([numbered(5)], TempoMap::steady(BeatNanos::from_bpm(60), entry).unwrap());
        assert_eq!(conductor.play_on_next_bar(next), Time::from_seconds(2));
        if is_paused {
            conductor.pause();
            conductor.resume(ms(100));
            fake.run(&mut conductor, ms(50));
        }
        let early = conductor.clock();
        let bar = early.instant_of(Time::from_seconds(2)).unwrap();
        fake.run(&mut conductor, ms(3_000));

        let heard = fake.take_heard();
        let first = heard.iter().position(|heard| heard.frame[0] > 0.0).unwrap();
        assert_eq!(number(&heard[first]), 12_000);
        assert_eq!(heard[first - 1].frame, [0.0, 0.5], "the old music lasts up to the bar");
        assert_eq!(heard[first + 100].frame[1], 0.0, "and is gone just after");
        assert!(heard[first].at.max(bar) - heard[first].at.min(bar) < Duration::from_micros(21));
        for clock in [early, conductor.clock()] {
            assert_within(&[clock.audio_time(bar + ms(1)) - entry - Time::from_millis(1)], 1);
        }
        assert_eq!(conductor.count(bar + ms(1_300)), Count { bar: 0, beat: 1, spot: 1 });
    }
}

#[test]
fn a_section_that_enters_while_two_streams_cross_is_heard_once() {
    for switch in (1_500..2_100).step_by(40) {
        let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
        conductor.set_low_latency(false);
        conductor.play(music([steady([0.25, 0.0], 4)], tempo()), Cue::default());
        fake.run(&mut conductor, ms(1_000));
        conductor.play_on_next_bar(music([steady([0.0, 0.25], 4)], tempo()));
        fake.run(&mut conductor, ms(switch - 1_000));
        conductor.set_low_latency(true);
        fake.run(&mut conductor, ms(2_000));
        let heard = fake.take_heard();
        let bar = heard.iter().filter(|it| it.frame[1] > 0.0).map(|it| it.at).min().unwrap();
        let mut levels = [[0.0; 2]; 80];
        for heard in heard.iter().filter(|it| it.at >= bar + ms(10) && it.at < bar + ms(810)) {
            let level = &mut levels[(heard.at - bar).as_millis() as usize / 10 - 1];
            *level = [0, 1].map(|side| level[side] + heard.frame[side] / 480.0);
        }
        let is_right = |[old, new]: &[f32; 2]| *old == 0.0 && (new - 0.25).abs() < 0.003;
        assert!(levels.iter().all(is_right), "switching at {switch} ms: {levels:?}");
    }
}
