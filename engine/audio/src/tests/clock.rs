//! The clock against what is truly heard.

use super::*;

#[test]
fn half_an_hour_of_drift_and_stalls_stays_in_sync() {
    for drift_ppm in [500.0, -500.0] {
        let jitter = Duration::from_micros(300);
        let device =
            FakeDeviceSpec { sample_rate: 16_000, drift_ppm, jitter, ..FakeDeviceSpec::default() };
        let (fake, mut conductor) = set_up(device);
        conductor.play(music([clicks(16_000, 2)], looped(tempo(), 0..4)), Cue::default());
        for minute in 0..30 {
            let (changes, errors) = listen(&fake, &mut conductor, ms(58_500));
            assert_eq!(changes, []);
            assert_within(&errors, 400);
            fake.stall(ms(1_000));
            // Now and then the game freezes along with the device.
            if minute % 3 == 0 {
                fake.advance(ms(1_000));
                assert_eq!(conductor.poll(fake.now()), None);
            }
            assert_eq!(listen(&fake, &mut conductor, ms(1_500)).0, []);
        }
        assert!(matches!(
            conductor.output(),
            SoundOutput::Device { dropouts: 30, buffer_frames: 256, .. }
        ));
    }
}

#[test]
fn the_clock_is_smooth_however_the_timestamps_jitter() {
    let device = FakeDeviceSpec {
        latency: ms(20),
        jitter: ms(3),
        drift_ppm: 300.0,
        ..FakeDeviceSpec::default()
    };
    let (fake, mut conductor) = set_up(device);
    conductor.play(metronome(), Cue::default());
    listen(&fake, &mut conductor, ms(2_000));
    assert_within(&listen(&fake, &mut conductor, ms(20_000)).1, 1_000);
    for _ in 0..5_000 {
        let before = conductor.clock().audio_time(fake.now());
        fake.run(&mut conductor, ms(4));
        assert_within(
            &[conductor.clock().audio_time(fake.now()) - before - Time::from_millis(4)],
            40,
        );
    }
    assert!(matches!(conductor.output(), SoundOutput::Device { dropouts: 0, .. }));
}

#[test]
fn the_clock_waits_through_a_stall_and_not_for_a_frozen_game() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    conductor.play(metronome(), Cue::default());
    fake.run(&mut conductor, ms(1_000));
    let before = conductor.clock().audio_time(fake.now());
    fake.stall(ms(1_000));
    fake.run(&mut conductor, ms(900));
    assert_within(&[conductor.clock().audio_time(fake.now()) - before], 20_000);

    fake.run(&mut conductor, ms(500));
    let before = conductor.clock().audio_time(fake.now());
    fake.advance(ms(20_000));
    assert_eq!(conductor.poll(fake.now()), None);
    assert_within(&[conductor.clock().audio_time(fake.now()) - before - Time::from_seconds(20)], 5);
}

#[test]
fn a_suspended_process_goes_on_where_it_was() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    conductor.play(metronome(), Cue::default());
    fake.run(&mut conductor, ms(1_000));
    fake.stall(ms(60_010));
    fake.advance(ms(60_000));
    assert_eq!(conductor.poll(fake.now()), None);
    assert_eq!(listen(&fake, &mut conductor, ms(300)).0, []);
    assert!(conductor.clock().audio_time(fake.now()) < Time::from_millis(1_400));
    assert_within(&listen(&fake, &mut conductor, ms(1_000)).1, 20);
}

#[test]
fn thirty_days_of_uptime_change_no_reading() {
    let readings = |uptime: Duration| {
        let fake = FakeDevice::without_device();
        let mut conductor = Conductor::with_fake(&fake);
        fake.advance(uptime);
        fake.plug_in(FakeDeviceSpec { drift_ppm: 123.0, ..FakeDeviceSpec::default() });
        conductor.switch_device(None);
        fake.run(&mut conductor, ms(500));
        conductor.play(metronome(), Cue::default());
        let read = |_| {
            fake.run(&mut conductor, Duration::from_micros(33_333));
            conductor.clock().judging_time(fake.now())
        };
        (0..300).map(read).collect::<Vec<_>>()
    };
    let (fresh, old) = (readings(Duration::ZERO), readings(Duration::from_secs(30 * 86_400)));
    assert!(fresh[299] > Time::from_seconds(9));
    assert_within(&fresh.iter().zip(old).map(|(fresh, old)| *fresh - old).collect::<Vec<_>>(), 1);
}

#[test]
fn an_offset_is_real_time_at_every_rate() {
    for rate in [50, 75, 100, 133, 150, 200].map(|percent| Rate::from_percent(percent).unwrap()) {
        let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
        conductor.set_offsets(Offsets { player: Time::from_millis(-155), ..Offsets::default() });
        let cue = Cue { from: Time::from_millis(-300), rate, ..Cue::default() };
        conductor.play(music([clicks(44_100, 13)], tempo()), cue);
        fake.run(&mut conductor, ms(6_000));
        let clock = conductor.clock();
        let press = |heard: Instant| clock.judging_time(heard - ms(155));
        let errors = peaks(&fake.take_heard()).into_iter().skip(1).map(press);
        let errors: Vec<_> = errors.map(|time| rate.real_time(off_the_beat(time))).collect();
        assert!(errors.len() >= 5, "{rate}");
        assert_within(&errors, 500);
    }
}

#[test]
fn the_three_clocks_differ_by_their_offsets() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    let [player, song, visual] = [40, 7, 16].map(Time::from_millis);
    conductor.set_offsets(Offsets { player, song, visual });
    conductor.play(music([], tempo()), Cue { rate: Rate::FASTEST, ..Cue::default() });
    fake.run(&mut conductor, ms(1_000));
    let (clock, now) = (conductor.clock(), fake.now());
    let audio = std::thread::spawn(move || clock.audio_time(now)).join().unwrap();
    assert_eq!(audio - clock.judging_time(now), Time::from_millis(87));
    assert_eq!(clock.display_time(now) - clock.judging_time(now), Time::from_millis(32));
    for time in [500, 9_000].map(Time::from_millis) {
        assert_eq!(clock.judging_time(clock.instant_of(time).unwrap()), time);
    }
    conductor.pause();
    assert_eq!(conductor.clock().instant_of(Time::from_seconds(9)), None);
}

#[test]
fn a_slow_device_is_followed_if_it_says_so_and_calibrated_if_not() {
    let honest = FakeDeviceSpec { latency: ms(250), ..FakeDeviceSpec::default() };
    let secretive = FakeDeviceSpec { hidden_latency: ms(250), ..FakeDeviceSpec::default() };
    for (device, player) in [(honest, Time::ZERO), (secretive, Time::from_millis(250))] {
        let (fake, mut conductor) = set_up(device);
        conductor.set_offsets(Offsets { player, ..Offsets::default() });
        let hit = conductor.add_sound(&[[0.25, 0.25]], 48_000);
        conductor.play(metronome(), Cue::default());
        for beat in 0..8 {
            conductor.sound_at(hit, 1.0, Time::from_millis(500) * beat);
        }
        fake.run(&mut conductor, ms(3_900));
        let heard = fake.take_heard();
        assert_eq!(heard.len(), 8);
        for (heard, beat) in heard.iter().zip(0..) {
            assert_eq!(heard.frame, [0.75, -0.25], "the hit is on the click's own sample");
            assert_eq!(conductor.clock().judging_time(heard.at), Time::from_millis(500) * beat);
        }
    }
}
