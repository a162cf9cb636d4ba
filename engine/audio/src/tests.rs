//! Scenarios played on the fake device. Every callback in all of them is checked for allocation.

mod allocation;
mod bars;
mod clock;
mod codecs;
mod devices;
mod files;
mod mixing;
mod samples;
mod sizing;
mod sound_hash;
mod streams;
mod transport;

use std::time::{Duration, Instant};

use downbeat_sim::{BeatNanos, Count, Position, Rate, TempoMap, Time};

use crate::*;
pub(crate) use allocation::NoAllocation;

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// 120 beats a minute, so a bar is 2 s.
fn tempo() -> TempoMap {
    TempoMap::steady(BeatNanos::from_bpm(120), Time::ZERO).unwrap()
}

fn music(stems: impl IntoIterator<Item = SoundClip>, tempo: TempoMap) -> Music {
    Music { stems: stems.into_iter().map(|clip| Box::new(clip) as _).collect(), tempo }
}

/// A click of one frame on every beat.
fn clicks(sample_rate: u32, seconds: u32) -> SoundClip {
    let frame = |index| if index % (sample_rate / 2) == 0 { [0.5, -0.5] } else { [0.0; 2] };
    SoundClip::new((0..sample_rate * seconds).map(frame).collect::<Vec<_>>(), sample_rate)
}

fn set_up(device: FakeDeviceSpec) -> (FakeDevice, Conductor) {
    let fake = FakeDevice::new(device);
    let conductor = Conductor::with_fake(&fake);
    fake.listen();
    (fake, conductor)
}

/// When the loudest frame of each click was heard.
fn peaks(heard: &[Heard]) -> Vec<Instant> {
    let level = |heard: &&Heard| heard.frame[0].abs();
    let loud: Vec<_> = heard.iter().filter(|heard| level(heard) > 0.02).collect();
    let clicks = loud.chunk_by(|a, b| b.at - a.at < ms(60));
    clicks
        .map(|click| click.iter().max_by(|a, b| level(a).total_cmp(&level(b))).unwrap().at)
        .collect()
}

/// Each frame's left channel tells which one it is, counting from one so that none is silent.
fn numbered(seconds: u32) -> SoundClip {
    let frame = |index| [(index + 1) as f32 / NUMBER_SCALE, 0.0];
    SoundClip::new((0..48_000 * seconds).map(frame).collect::<Vec<_>>(), 48_000)
}

const NUMBER_SCALE: f32 = (1 << 24) as f32;

fn number(heard: &Heard) -> i64 {
    (heard.frame[0] * NUMBER_SCALE) as i64 - 1
}

fn steady(frame: Frame, seconds: usize) -> SoundClip {
    SoundClip::new(vec![frame; 48_000 * seconds], 48_000)
}

fn looped(tempo: TempoMap, beats: std::ops::Range<i64>) -> TempoMap {
    tempo.repeating(Position::from_beats(beats.start)..Position::from_beats(beats.end)).unwrap()
}

/// Clicks on every beat, for ever.
fn metronome() -> Music {
    music([clicks(48_000, 2)], looped(tempo(), 0..4))
}

fn off_the_beat(time: Time) -> Time {
    Time::from_micros((time.micros() + 250_000).rem_euclid(500_000) - 250_000)
}

/// Polls every 4 ms for `span` and checks that the clock never goes back. Returns what the polls
/// reported, and how far off the beat the clock was when each click reached the ear.
fn listen(
    fake: &FakeDevice,
    conductor: &mut Conductor,
    span: Duration,
) -> (Vec<DeviceChange>, Vec<Time>) {
    let (mut changes, mut errors) = (Vec::new(), Vec::new());
    let mut coming: Vec<Instant> = Vec::new();
    let end = fake.now() + span;
    while fake.now() < end || !coming.is_empty() {
        let old = conductor.clock();
        changes.extend(fake.run(conductor, ms(4)));
        let (clock, now) = (conductor.clock(), fake.now());
        assert!(clock.audio_time(now) >= old.audio_time(now), "the clock went back");
        // A callback may end in the ringing that comes before a resampled click.
        let mut heard = fake.take_heard();
        heard.retain(|heard| heard.frame[0] > 0.2);
        coming.extend(peaks(&heard));
        let heard = coming.extract_if(.., |at| *at <= now);
        errors.extend(heard.map(|at| off_the_beat(clock.audio_time(at))));
    }
    (changes, errors)
}

#[track_caller]
fn assert_within(errors: &[Time], micros: i64) {
    let worst = errors.iter().map(|error| error.abs()).max().expect("nothing was heard");
    assert!(worst.micros() <= micros, "off by {worst} in {errors:?}");
}
