//! Playing, pausing and seeking.

use super::*;

#[test]
fn the_clock_waits_for_the_music_and_then_says_what_is_heard() {
    for sample_rate in [48_000, 44_100, 22_050, 96_000] {
        let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
        let from = Time::from_millis(-700);
        conductor.play(music([clicks(sample_rate, 2)], tempo()), Cue { from, ..Cue::default() });
        assert_eq!(conductor.clock().audio_time(fake.now()), from);
        assert!(!conductor.clock().is_running(fake.now()));
        fake.run(&mut conductor, ms(4_000));
        let (clock, peaks) = (conductor.clock(), peaks(&fake.take_heard()));
        assert_eq!(peaks.len(), 4);
        for (at, beat) in peaks.into_iter().zip(0..) {
            assert_eq!(clock.audio_time(at), Time::from_millis(500) * beat, "{sample_rate} Hz");
        }
        assert!(clock.audio_time(fake.now()) > Time::from_millis(3_250), "it runs past the end");
    }
}

#[test]
fn with_no_device_it_runs_on_the_system_clock() {
    let fake = FakeDevice::without_device();
    let mut conductor = Conductor::with_fake(&fake);
    assert_eq!(
        *conductor.output(),
        SoundOutput::Silent { why: "no audio device was found".into() }
    );
    conductor.play(music([clicks(48_000, 1)], tempo()), Cue::default());
    assert_eq!(fake.run(&mut conductor, ms(5_000)), []);
    assert_eq!(conductor.clock().audio_time(fake.now()), Time::from_seconds(5));
}

#[test]
fn two_hundred_pauses_do_not_shift_the_music() {
    let device =
        FakeDeviceSpec { sample_rate: 44_100, drift_ppm: 200.0, ..FakeDeviceSpec::default() };
    let (fake, mut conductor) = set_up(device);
    conductor.play(metronome(), Cue::default());
    let mut errors = Vec::new();
    for pause in 0..200 {
        fake.run(&mut conductor, ms(60));
        fake.take_heard();
        errors.extend(listen(&fake, &mut conductor, ms(200 + pause * 7 % 90)).1);
        let frozen = conductor.clock().audio_time(fake.now());
        conductor.pause();
        fake.run(&mut conductor, ms(pause % 50));
        conductor.resume(ms(pause % 3 * 10));
        assert_eq!(conductor.clock().audio_time(fake.now()), frozen);
    }
    assert!(errors.len() > 80);
    assert_within(&errors, 60);
}

#[test]
fn a_count_in_leads_to_the_very_frame_that_was_paused_on() {
    let (fake, mut conductor) =
        set_up(FakeDeviceSpec { latency: ms(250), ..FakeDeviceSpec::default() });
    let tick = conductor.add_sound(&[[0.0, 0.5]], 48_000);
    conductor.play(music([numbered(5)], tempo()), Cue::default());
    fake.run(&mut conductor, ms(1_000));
    conductor.pause();
    let frozen = conductor.clock().audio_time(fake.now());
    fake.run(&mut conductor, ms(500));
    fake.take_heard();

    conductor.sound_after(tick, 1.0, ms(0));
    fake.advance(ms(1));
    conductor.sound_after(tick, 1.0, ms(500));
    conductor.resume(ms(1_000));
    fake.run(&mut conductor, ms(1_200));
    assert_eq!(conductor.clock().audio_time(fake.now()), frozen);
    assert!(!conductor.clock().is_running(fake.now()));
    fake.run(&mut conductor, ms(200));
    assert!(conductor.clock().is_running(fake.now()));

    let heard = fake.take_heard();
    assert_eq!(
        [heard[1].at - heard[0].at, heard[2].at - heard[1].at]
            .map(|gap| (gap.as_nanos() + 500) / 1_000),
        [500_000; 2]
    );
    assert_eq!(number(&heard[2 + 480]), (frozen.micros() * 48 + 500) / 1_000 + 480);
}

#[test]
fn seeks_and_rates_work_paused_or_running() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    conductor.play(metronome(), Cue::default());
    fake.run(&mut conductor, ms(300));
    conductor.seek(Time::from_millis(61_300));
    assert_within(&listen(&fake, &mut conductor, ms(1_000)).1[1..], 20);
    assert_eq!(conductor.count(fake.now()), Count { bar: 31, beat: 0, spot: 2 });

    conductor.pause();
    conductor.seek(Time::from_millis(100));
    conductor.set_rate(Rate::FASTEST);
    fake.run(&mut conductor, ms(100));
    fake.take_heard();
    fake.run(&mut conductor, ms(500));
    assert_eq!(fake.take_heard(), []);
    assert_eq!(conductor.clock().audio_time(fake.now()), Time::from_millis(100));

    conductor.resume(Duration::ZERO);
    fake.run(&mut conductor, ms(1_100));
    assert_eq!(peaks(&fake.take_heard()).len(), 4);
    let before = conductor.clock().audio_time(fake.now());
    conductor.set_rate(Rate::NORMAL);
    assert_eq!(conductor.clock().audio_time(fake.now()), before);
    fake.run(&mut conductor, ms(50));
    fake.take_heard();
    assert_within(&listen(&fake, &mut conductor, ms(1_000)).1, 20);
}

#[test]
fn a_slow_source_delays_the_start_and_an_underrun_keeps_sync() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    fake.stall_sources(ms(300));
    conductor.play(music([numbered(10)], tempo()), Cue::default());
    fake.run(&mut conductor, ms(290));
    assert_eq!(conductor.clock().audio_time(fake.now()), Time::ZERO);
    fake.run(&mut conductor, ms(200));
    assert_eq!(number(&fake.take_heard()[0]), 0);

    fake.stall_sources(ms(3_000));
    fake.run(&mut conductor, ms(4_000));
    let heard = fake.take_heard();
    assert!((2 * 48_000..3 * 48_000 + 100).contains(&heard.len()), "about a second is missing");
    let last = heard.last().unwrap();
    assert_eq!(number(last), (conductor.clock().audio_time(last.at).micros() * 48 + 500) / 1_000);
}

#[test]
fn a_source_that_fails_is_reported_once_and_the_clock_runs_on() {
    struct Broken;
    impl Source for Broken {
        fn sample_rate(&self) -> u32 {
            48_000
        }
        fn frames(&self) -> Option<u64> {
            None
        }
        fn seek(&mut self, _: u64) -> Result<(), AudioError> {
            Ok(())
        }
        fn read(&mut self, _: &mut [Frame]) -> Result<usize, AudioError> {
            Err(AudioError::reading("song.ogg".as_ref(), "the disk is gone"))
        }
    }
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    let mut music = metronome();
    music.stems.push(Box::new(Broken));
    conductor.play(music, Cue::default());
    assert_within(&listen(&fake, &mut conductor, ms(3_000)).1, 20);
    let error = conductor.take_error().unwrap();
    assert_eq!(error.to_string(), "cannot read song.ogg: the disk is gone");
    assert_eq!(conductor.take_error(), None);
}

#[test]
fn racing_through_previews_leaves_only_the_last() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    let passed = steady([0.01, 0.0], 1);
    for step in 0..200 {
        conductor.play(music([passed.clone()], tempo()), Cue::default());
        fake.run(&mut conductor, ms(step / 100 * 20));
    }
    let cue = Cue { fade_in: ms(100), ..Cue::default() };
    conductor.play(music([steady([0.0, 0.5], 1)], tempo()), cue);
    fake.run(&mut conductor, ms(300));
    let heard: Vec<_> =
        fake.take_heard().into_iter().filter(|heard| heard.frame[1] > 0.0).collect();
    assert!((heard[2_400].frame[1] - 0.25).abs() < 0.001, "half way through the fade");
    assert_eq!(heard[4_800].frame, [0.0, 0.5]);
}
