//! Gains, sounds, the limiter, and changes of rate.

use super::*;
use crate::mixer::OutputLimiter;

fn sine(hertz: f32, level: f32, sample_rate: u32, seconds: u32) -> Vec<Frame> {
    let turns =
        |index| (f64::from(index) * f64::from(hertz) / f64::from(sample_rate)).fract() as f32;
    (0..sample_rate * seconds)
        .map(|index| [level * (turns(index) * std::f32::consts::TAU).sin(); 2])
        .collect()
}

#[test]
fn the_limiter_passes_quiet_sound_untouched_and_holds_loud_sound_under_full_scale() {
    let mut limiter = OutputLimiter::new(48_000);
    let quiet = sine(440.0, 0.89, 48_000, 1);
    let mut passed = quiet.clone();
    limiter.apply(&mut passed);
    assert_eq!(passed, quiet);

    let mut loud = sine(440.0, 8.0, 48_000, 1);
    limiter.apply(&mut loud);
    let peak = loud.iter().map(|frame| frame[0].abs()).fold(0.0, f32::max);
    assert!((0.95..1.0).contains(&peak));
    let power = loud.iter().map(|frame| frame[0] * frame[0]).sum::<f32>() / 48_000.0;
    assert!(power < 0.52, "it is still a sine, not a square");

    limiter.apply(&mut passed);
    assert_eq!(passed[24_000..], quiet[24_000..], "it lets go again");
}

#[test]
fn a_sound_plays_in_the_very_next_callback() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    let hit = conductor.add_sound(&[[0.5, 0.25]], 48_000);
    conductor.set_volumes(Volumes { master: 0.5, music: 0.0, effects: 0.5 });
    conductor.sound(hit, 2.0);
    fake.advance(Duration::from_micros(5_334));
    assert_eq!(fake.take_heard()[0].frame, [0.25, 0.125]);
}

#[test]
fn a_flood_of_sounds_and_wild_gains_stay_within_full_scale() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    let hit = conductor.add_sound(&[[f32::NAN, f32::INFINITY], [1.0, -1.0]].repeat(900), 44_100);
    for gain in [1.0, f32::NAN, f32::INFINITY, -1.0].repeat(1_000) {
        conductor.sound(hit, gain);
    }
    conductor.play(metronome(), Cue { from: Time::from_millis(100), ..Cue::default() });
    conductor.set_stem_gain(9, 1.0);
    fake.run(&mut conductor, ms(200));
    let heard = fake.take_heard();
    assert!(
        !heard.is_empty()
            && heard.iter().flat_map(|heard| heard.frame).all(|sample| sample.abs() <= 1.000_001)
    );
    fake.run(&mut conductor, ms(2_000));
    assert!(peaks(&fake.take_heard()).len() >= 3, "the music was not crowded out");
}

#[test]
fn a_miss_ducks_one_stem_quickly_and_smoothly() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    conductor.play(music([steady([0.5, 0.0], 1), steady([0.0, 0.5], 1)], tempo()), Cue::default());
    fake.run(&mut conductor, ms(100));
    fake.take_heard();
    conductor.set_stem_gain(0, 0.25);
    fake.run(&mut conductor, ms(100));
    let heard = fake.take_heard();
    assert!(heard[0].frame[0] > 0.49);
    assert_eq!(heard[480].frame, [0.125, 0.5]);
    assert!(heard.windows(2).all(|pair| (pair[0].frame[0] - pair[1].frame[0]).abs() < 0.002));
}

#[test]
fn booked_sounds_are_dropped_by_the_transport_and_follow_a_new_rate() {
    let count_after = |change: fn(&mut Conductor)| {
        let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
        let hit = conductor.add_sound(&[[0.5, 0.5]], 48_000);
        conductor.play(music([], tempo()), Cue::default());
        conductor.sound_at(hit, 1.0, Time::from_millis(500));
        conductor.sound_at(hit, 1.0, Time::from_millis(2_500));
        fake.run(&mut conductor, ms(100));
        change(&mut conductor);
        conductor.resume(Duration::ZERO);
        fake.run(&mut conductor, ms(3_000));
        let error = |heard: &Heard| off_the_beat(conductor.clock().audio_time(heard.at)).abs();
        let heard = fake.take_heard();
        assert!(heard.iter().all(|heard| error(heard).micros() < 50));
        heard.len()
    };
    assert_eq!(count_after(|conductor| conductor.set_rate(Rate::FASTEST)), 2);
    assert_eq!(count_after(Conductor::pause), 0);
    assert_eq!(count_after(Conductor::stop), 0);
    assert_eq!(count_after(|conductor| conductor.seek(Time::ZERO)), 0);
    assert_eq!(count_after(|conductor| conductor.play(music([], tempo()), Cue::default())), 0);
}

#[test]
fn another_rate_keeps_the_pitch() {
    for rate in [Rate::SLOWEST, Rate::from_percent(133).unwrap(), Rate::FASTEST] {
        let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
        let tone = SoundClip::new(sine(1_000.0, 0.5, 44_100, 4), 44_100);
        conductor.play(music([tone], tempo()), Cue { rate, ..Cue::default() });
        fake.run(&mut conductor, ms(1_600));
        let second = &fake.take_heard()[24_000..72_000];
        let hertz =
            second.windows(2).filter(|pair| pair[0].frame[0] < 0.0 && pair[1].frame[0] >= 0.0);
        assert!((995..=1_005).contains(&hertz.count()), "{rate}");
    }
}

#[test]
fn a_sound_is_heard_as_it_was_added() {
    let fake = FakeDevice::new(FakeDeviceSpec::default());
    let mut conductor = Conductor::with_fake(&fake);
    let click = conductor.add_sound(&[[0.5, 0.5]], 48_000);
    fake.listen();
    conductor.sound(click, 1.0);
    fake.run(&mut conductor, Duration::from_millis(20));
    assert_eq!(fake.take_heard()[0].frame, [0.5, 0.5]);
}
