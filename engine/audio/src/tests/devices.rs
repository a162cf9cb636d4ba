//! Losing, changing and resizing the device.

use super::*;

pub(super) fn buffer_frames(conductor: &Conductor) -> u32 {
    let SoundOutput::Device { buffer_frames, .. } = conductor.output() else {
        panic!("it is silent")
    };
    *buffer_frames
}

#[test]
fn a_lost_device_is_reported_and_another_joins_in_sync() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    let hit = conductor.add_sound(&[[0.0, 0.5]; 480], 48_000);
    conductor.set_volumes(Volumes { effects: 0.5, ..Volumes::default() });
    conductor.play(metronome(), Cue::default());
    fake.run(&mut conductor, ms(1_200));
    let before = conductor.clock().audio_time(fake.now());

    fake.unplug();
    assert_eq!(fake.run(&mut conductor, ms(5_000)), [DeviceChange::Lost]);
    assert_eq!(
        *conductor.output(),
        SoundOutput::Silent { why: "the audio device was disconnected".into() }
    );
    assert_within(&[conductor.clock().audio_time(fake.now()) - before - Time::from_seconds(5)], 5);

    fake.take_heard();
    fake.plug_in(FakeDeviceSpec {
        sample_rate: 96_000,
        latency: ms(80),
        ..FakeDeviceSpec::default()
    });
    let (changes, errors) = listen(&fake, &mut conductor, ms(5_000));
    assert_eq!(changes, [DeviceChange::Back]);
    assert_within(&errors, 40);

    conductor.stop();
    fake.run(&mut conductor, ms(100));
    fake.take_heard();
    conductor.sound(hit, 1.0);
    fake.run(&mut conductor, ms(100));
    let heard = fake.take_heard();
    assert_eq!(heard.len(), 960, "the sound is as long at the new sample rate");
    assert!((heard[480].frame[1] - 0.25).abs() < 0.001, "the volumes are kept");
}

#[test]
fn a_game_that_pauses_for_a_lost_device_resumes_in_sync() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    conductor.play(metronome(), Cue::default());
    fake.run(&mut conductor, ms(1_200));
    fake.stall(ms(1_000_000));
    assert_eq!(fake.run(&mut conductor, ms(1_600)), [DeviceChange::Lost]);
    conductor.pause();
    let frozen = conductor.clock().audio_time(fake.now());
    assert!(frozen < Time::from_millis(1_350), "the clock waited for the device until then");
    fake.take_heard();
    assert_eq!(fake.run(&mut conductor, ms(2_000)), [DeviceChange::Back]);
    assert_eq!(fake.take_heard(), []);
    assert_eq!(conductor.clock().audio_time(fake.now()), frozen);
    conductor.resume(ms(500));
    assert_within(&listen(&fake, &mut conductor, ms(2_000)).1, 20);
}

#[test]
fn repeated_dropouts_grow_the_buffer_without_losing_sync() {
    for is_exclusive in [false, true] {
        let (fake, mut conductor) =
            set_up(FakeDeviceSpec { is_exclusive, ..FakeDeviceSpec::default() });
        conductor.play(metronome(), Cue::default());
        let mut sizes = vec![buffer_frames(&conductor)];
        for _ in 0..25 {
            assert_eq!(listen(&fake, &mut conductor, ms(1_000)).0, []);
            fake.stall(ms(3));
            sizes.push(buffer_frames(&conductor));
        }
        sizes.dedup();
        assert_eq!(sizes, [256, 512, 1_024, 2_048]);
        listen(&fake, &mut conductor, ms(500));
        assert_within(&listen(&fake, &mut conductor, ms(2_000)).1, 40);
    }
}

#[test]
fn changing_the_latency_leaves_no_gap_and_repeats_no_sound() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    let tick = conductor.add_sound(&[[0.0, 0.5]], 48_000);
    conductor.play(music([steady([0.25, 0.0], 4)], tempo()), Cue::default());
    for tenth in 0..40 {
        conductor.sound_at(tick, 1.0, Time::from_millis(100) * tenth);
    }
    for (is_low, frames) in [(true, 256), (false, 2_048), (true, 256)] {
        conductor.set_low_latency(is_low);
        assert_eq!(fake.run(&mut conductor, ms(1_400)), []);
        assert_eq!(buffer_frames(&conductor), frames);
    }
    let (clock, heard) = (conductor.clock(), fake.take_heard());
    assert_eq!(heard.iter().filter(|heard| heard.frame[1] > 0.0).count(), 40);
    // Two streams overlap, so add up what is heard in each 10 ms.
    let mut levels = [0.0; 401];
    for heard in heard {
        levels[(clock.audio_time(heard.at).micros() + 5) as usize / 10_000] +=
            heard.frame[0] / 480.0;
    }
    assert!(levels[..400].iter().all(|level| (level - 0.25).abs() < 0.002), "{levels:?}");
}

#[test]
fn switching_devices_keeps_the_clock_and_the_stems() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    let mut music = metronome();
    music.stems.push(Box::new(steady([0.5, 0.5], 2)));
    conductor.play(music, Cue::default());
    conductor.set_stem_gain(1, 0.0);
    fake.run(&mut conductor, ms(700));
    fake.take_heard();
    let name = "Headphones".into();
    fake.plug_in(FakeDeviceSpec {
        name,
        sample_rate: 44_100,
        latency: ms(150),
        ..FakeDeviceSpec::default()
    });
    conductor.switch_device(Some("Headphones"));
    let (changes, errors) = listen(&fake, &mut conductor, ms(3_000));
    assert_eq!(changes, []);
    assert_within(&errors, 40);
    assert!(matches!(conductor.output(), SoundOutput::Device { name, .. } if name == "Headphones"));
}

#[test]
fn a_broken_stream_is_no_loss_unless_the_device_has_changed() {
    let lost = vec![DeviceChange::Lost, DeviceChange::Back];
    for (name, expected) in [("Fake", vec![]), ("Loudspeakers", lost)] {
        let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
        conductor.play(metronome(), Cue::default());
        fake.run(&mut conductor, ms(1_200));
        fake.take_heard();
        fake.unplug();
        fake.plug_in(FakeDeviceSpec { name: name.into(), ..FakeDeviceSpec::default() });
        let (changes, errors) = listen(&fake, &mut conductor, ms(2_000));
        assert_eq!(changes, expected);
        assert_within(&errors, 20);
    }
}

#[test]
fn music_that_starts_between_two_streams_is_heard_from_its_first_frame() {
    for is_exclusive in [false, true] {
        let (fake, mut conductor) =
            set_up(FakeDeviceSpec { is_exclusive, ..FakeDeviceSpec::default() });
        conductor.set_low_latency(false);
        fake.run(&mut conductor, ms(20));
        conductor.play(music([numbered(2)], tempo()), Cue::default());
        assert_eq!(fake.run(&mut conductor, ms(1_000)), []);
        assert_eq!((number(&fake.take_heard()[0]), buffer_frames(&conductor)), (0, 2_048));
    }
}

#[test]
fn dropouts_in_a_menu_do_not_slow_the_next_song() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    conductor.set_low_latency(false);
    for _ in 0..7 {
        fake.run(&mut conductor, ms(1_000));
        fake.stall(ms(30));
    }
    assert_eq!(buffer_frames(&conductor), 2_048);
    conductor.set_low_latency(true);
    fake.run(&mut conductor, ms(500));
    assert_eq!(buffer_frames(&conductor), 256);
}
