//! Keysounds: their voices, and playing them on the fake device.

use std::f32::consts::TAU;
use std::sync::Arc;

use super::*;

fn cue(frames: Vec<Frame>, sample_rate: u32) -> SampleCue {
    let sample = Sample::of(&mut SoundClip::new(frames, sample_rate)).unwrap().into();
    SampleCue { sample, gain: 1.0, from: Time::ZERO, length: None, channel: None }
}

fn tone(hertz: f32, sample_rate: u32) -> Vec<Frame> {
    let phase = |frame| TAU * hertz * frame as f32 / sample_rate as f32;
    (0..sample_rate / 10)
        .map(|frame| [0.5 * phase(frame).sin(), 0.25 * phase(frame).cos()])
        .collect()
}

fn mixed(starts: impl IntoIterator<Item = (SampleCue, i64)>) -> Vec<Frame> {
    let (mut voices, mut out) = (SampleVoices::new(48_000, 0), vec![SILENCE; 4_800]);
    starts.into_iter().for_each(|(cue, at)| voices.start(cue.into(), at));
    out.chunks_mut(100).for_each(|block| voices.mix(block));
    out
}

fn worst_error(a: &[Frame], b: &[Frame]) -> f32 {
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[test]
fn a_sample_at_another_sample_rate_keeps_its_pitch_and_its_place() {
    for sample_rate in [22_050, 44_100, 48_000, 96_000] {
        let heard = mixed([(cue(tone(3_000.0, sample_rate), sample_rate), 0)]);
        let error = worst_error(&heard[20..4_700], &tone(3_000.0, 48_000)[20..]);
        assert!(error < 0.005, "{sample_rate} Hz is off by {error}");
    }
}

#[test]
fn a_sample_is_kept_in_mono_if_it_can_be_and_without_its_last_silence() {
    let bytes = |frame| cue([vec![frame; 100], vec![SILENCE; 900]].concat(), 48_000).sample.bytes();
    assert_eq!([[0.5, 0.5], [0.5, 0.0], SILENCE].map(bytes), [200, 400, 0]);
}

#[test]
fn slices_that_meet_add_up_to_the_whole() {
    let whole = cue(tone(440.0, 48_000), 48_000);
    let slice = |part: i64| {
        let (from, length) =
            (Time::from_millis(20 * part), (part < 4).then_some(Time::from_millis(20)));
        (SampleCue { from, length, ..whole.clone() }, 960 * part)
    };
    assert!(worst_error(&mixed((0..5).map(slice)), &mixed([(whole.clone(), 0)])) < 1e-6);
    let alone = mixed([slice(2)]);
    assert!(alone[..1_870].iter().chain(&alone[2_880..]).all(|frame| *frame == SILENCE));
}

#[test]
fn a_sample_stops_the_last_on_its_channel_and_no_other() {
    let level = |channels: [Option<usize>; 2], second: i64| {
        let on = |channel| SampleCue { channel, ..cue(vec![[0.25; 2]; 4_800], 48_000) };
        mixed([(on(channels[0]), 0), (on(channels[1]), second)])[1_000][0]
    };
    assert_eq!([level([Some(1); 2], 1_000), level([Some(1); 2], 0)], [0.25; 2]);
    assert_eq!([level([Some(1), Some(2)], 1_000), level([None; 2], 1_000)], [0.5; 2]);
}

#[test]
fn too_many_samples_at_once_do_not_stop_the_longest() {
    let backing = (cue(vec![[0.25; 2]; 4_800], 48_000), 0);
    let short = (SampleCue { gain: 0.0, ..cue(vec![[0.25; 2]; 2_000], 48_000) }, 10);
    let crowd = std::iter::repeat_n(short, 2 * SAMPLE_VOICES_MAX);
    assert_eq!(mixed([backing].into_iter().chain(crowd))[4_000], [0.25; 2]);
}

#[test]
fn a_booked_sample_is_on_its_frame_of_the_music_and_is_freed_outside_the_callback() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    conductor.play(music([numbered(2)], tempo()), Cue::default());
    let click = cue(vec![[0.0, 0.5]], 48_000);
    let sample = Arc::downgrade(&click.sample);
    conductor.sample(click, Some(Time::from_millis(700)));
    fake.run(&mut conductor, ms(1_000));
    let heard = fake.take_heard();
    let clicks = heard.iter().filter(|heard| heard.frame[1] != 0.0);
    assert_eq!(clicks.map(number).collect::<Vec<_>>(), [33_600]);
    assert!(sample.upgrade().is_none());
}

#[test]
fn a_sample_has_the_volume_of_the_music_and_a_pause_stops_it() {
    let (fake, mut conductor) = set_up(FakeDeviceSpec::default());
    conductor.set_volumes(Volumes { master: 1.0, music: 0.5, effects: 0.0 });
    conductor.play(music([], tempo()), Cue::default());
    conductor.sample(cue(vec![[0.5; 2]; 96_000], 48_000), None);
    fake.run(&mut conductor, ms(100));
    assert_eq!(fake.take_heard().last().unwrap().frame, [0.25; 2]);
    conductor.pause();
    fake.run(&mut conductor, ms(100));
    assert_eq!(fake.take_heard().len(), 48, "it fades in a millisecond");
}
