//! Earning a smaller buffer, giving it up, and remembering it.

use super::devices::buffer_frames;
use super::*;

fn quick() -> FakeDeviceSpec {
    FakeDeviceSpec { frames_min: 128, ..FakeDeviceSpec::default() }
}

fn frames_after(fake: &FakeDevice, conductor: &mut Conductor, millis: u64) -> u32 {
    assert_eq!(fake.run(conductor, ms(millis)), []);
    buffer_frames(conductor)
}

#[test]
fn calm_earns_the_smallest_buffer_in_the_middle_of_a_song_with_no_gap() {
    let (fake, mut conductor) = set_up(quick());
    conductor.play(music([steady([0.25, 0.0], 13)], tempo()), Cue::default());
    assert_eq!(frames_after(&fake, &mut conductor, 9_500), 256);
    assert_eq!(frames_after(&fake, &mut conductor, 3_500), 128);
    let (clock, mut levels) = (conductor.clock(), [0.0; 1_301]);
    for heard in fake.take_heard() {
        levels[(clock.audio_time(heard.at).micros() + 5) as usize / 10_000] +=
            heard.frame[0] / 480.0;
    }
    assert!(levels[..1_250].iter().all(|level| (level - 0.25).abs() < 0.002), "{levels:?}");
}

#[test]
fn callbacks_that_would_be_a_close_call_for_a_smaller_buffer_never_earn_it() {
    for (late_micros, expected) in [(1_200, 128), (1_500, 256)] {
        let (fake, mut conductor) = set_up(quick());
        for _ in 0..10 {
            fake.call_late(Duration::from_micros(late_micros));
            fake.run(&mut conductor, ms(3_000));
        }
        assert_eq!(buffer_frames(&conductor), expected);
    }
}

#[test]
fn each_stall_that_a_smaller_buffer_would_not_have_bridged_puts_it_off() {
    let (fake, mut conductor) = set_up(quick());
    for _ in 0..2 {
        fake.run(&mut conductor, ms(1_000));
        fake.call_late(ms(3));
    }
    assert_eq!(frames_after(&fake, &mut conductor, 49_000), 256);
    assert_eq!(frames_after(&fake, &mut conductor, 2_000), 128);
}

#[test]
fn the_smallest_is_given_up_before_it_drops_out_and_is_harder_to_earn_each_time() {
    let (fake, mut conductor) = set_up(quick());
    for calm_seconds in [10, 30, 180] {
        assert_eq!(frames_after(&fake, &mut conductor, calm_seconds * 1_000 - 1_000), 256);
        assert_eq!(frames_after(&fake, &mut conductor, 2_000), 128);
        fake.call_late(Duration::from_micros(2_200));
        assert_eq!(frames_after(&fake, &mut conductor, 200), 256);
    }
    assert!(matches!(conductor.output(), SoundOutput::Device { dropouts: 0, .. }));
}

#[test]
fn close_calls_that_keep_coming_grow_the_buffer_before_any_dropout() {
    for (gap_ms, expected) in [(5_000, 512), (15_000, 256)] {
        let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
        for _ in 0..4 {
            fake.run(&mut conductor, ms(gap_ms));
            fake.call_late(Duration::from_micros(4_500));
        }
        assert_eq!(frames_after(&fake, &mut conductor, 1_000), expected);
    }
}

#[test]
fn a_suspended_game_keeps_its_buffer_and_one_that_drops_out_does_not() {
    for (stall, expected) in [(600, 128), (3, 256)] {
        let (fake, mut conductor) = set_up(quick());
        assert_eq!(frames_after(&fake, &mut conductor, 12_000), 128);
        fake.stall(ms(stall));
        assert_eq!(frames_after(&fake, &mut conductor, 1_000), expected);
    }
}

#[test]
fn a_smaller_buffer_waits_for_the_next_song_where_the_change_would_be_heard() {
    let slowed = Cue { rate: Rate::from_percent(80).unwrap(), ..Cue::default() };
    for (is_exclusive, cue) in [(true, Cue::default()), (false, slowed)] {
        let (fake, mut conductor) = set_up(FakeDeviceSpec { is_exclusive, ..quick() });
        conductor.play(metronome(), cue);
        assert_eq!(frames_after(&fake, &mut conductor, 15_000), 256);
        for (is_low, frames) in [(false, 2_048), (true, 128)] {
            conductor.set_low_latency(is_low);
            assert_eq!(frames_after(&fake, &mut conductor, 2_000), frames);
        }
    }
}

#[test]
fn each_device_starts_the_next_run_with_what_it_held() {
    let (fake, mut conductor) = set_up(quick());
    for _ in 0..3 {
        fake.run(&mut conductor, ms(1_000));
        fake.stall(ms(3));
    }
    let mut known = conductor.buffer_sizes().clone();
    known.insert("Absurd".into(), BufferSize { frames: u32::MAX, setbacks: u32::MAX });
    for (name, frames) in [("Fake", 512), ("Headphones", 256), ("Absurd", 2_048)] {
        let fake = FakeDevice::new(FakeDeviceSpec { name: name.into(), ..quick() });
        let mut conductor = Conductor::on(Box::new(fake.clone()), None, known.clone());
        assert_eq!(frames_after(&fake, &mut conductor, 1_000), frames);
    }
}
