//! Finds the beats of any recording. `docs/audio.md` describes the method.

mod cues;
mod curve;
mod envelopes;
mod grid;
mod merit;
mod metre;
mod pulse;
mod straighten;
mod track;

use downbeat_sim::Time;

use crate::mono::Mono;
use crate::source::{AudioError, Source};
use cues::Cues;
use envelopes::{Envelopes, Listener, STEPS_PER_SECOND};
pub use grid::{Correction, Grid};

const SECONDS_MIN: usize = 5;
const HOURS_MAX: u64 = 3;
/// About -70 dBFS.
const AUDIBLE: f32 = 3e-4;
/// Noise and speech stay below this, and music above it.
const CLARITY_MIN: f32 = 0.08;
/// Samples decoded at a time, while the ones before them are analysed.
const BLOCK: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BeatError {
    #[error(transparent)]
    Unreadable(#[from] AudioError),
    #[error("the audio is silent, so it has no beat")]
    Silent,
    #[error("the audio is too short to find a beat in: it needs {SECONDS_MIN} seconds of sound")]
    TooShort,
    #[error("the audio has no steady beat")]
    NoBeat,
    #[error("the audio is too long to find a beat in: the limit is {HOURS_MAX} hours")]
    TooLong,
}

/// Finds the beats and bars of the sum of `stems`.
pub fn find_beats(stems: Vec<Box<dyn Source>>) -> Result<Grid, BeatError> {
    let (heard, length) = listen(stems)?;
    analyse(&heard, length)
}

fn listen(stems: Vec<Box<dyn Source>>) -> Result<(Envelopes, Time), BeatError> {
    let too_long = |frames: u64, rate: u32| frames > HOURS_MAX * 3_600 * u64::from(rate);
    if stems.iter().any(|stem| too_long(stem.frames().unwrap_or(0), stem.sample_rate())) {
        return Err(BeatError::TooLong);
    }
    let mut mono = Mono::new(stems);
    let rate = mono.sample_rate();
    let mut listener = Listener::new(rate);
    let (mut block, mut next) = (vec![0.0; BLOCK], vec![0.0; BLOCK]);
    let (mut count, mut total) = (mono.read(&mut block)?, 0);
    while count > 0 {
        total += count as u64;
        if too_long(total, rate) {
            return Err(BeatError::TooLong);
        }
        count = rayon::join(|| mono.read(&mut next), || listener.hear(&block[..count])).0?;
        std::mem::swap(&mut block, &mut next);
    }
    Ok((listener.finish(), Time::from_micros((total * 1_000_000 / u64::from(rate)) as i64)))
}

fn analyse(heard: &Envelopes, length: Time) -> Result<Grid, BeatError> {
    if heard.steps() < SECONDS_MIN * STEPS_PER_SECOND {
        return Err(BeatError::TooShort);
    } else if heard.level.iter().flatten().all(|&level| level < AUDIBLE) {
        return Err(BeatError::Silent);
    }
    let cues = Cues::new(heard);
    if cues.sounding.len() < SECONDS_MIN * STEPS_PER_SECOND {
        return Err(BeatError::TooShort);
    }
    let pulse = pulse::follow(&cues.onset);
    if pulse.clarity < CLARITY_MIN {
        return Err(BeatError::NoBeat);
    }
    let mut tracked = track::track(&cues, &metre::choose_tempos(&cues, &pulse.passages));
    tracked.retain(|step| cues.sounding.contains(&(step + 3)));
    if tracked.len() < 4 {
        return Err(BeatError::NoBeat);
    }
    let (beats, corners) = straighten::straighten(&cues, &tracked);
    let (beats_per_bar, downbeat) = metre::bars(&cues, &beats);
    let late = straighten::lateness(&heard.edges, &beats);
    let pin = |beat: usize| {
        let micros = (beats[beat] + late).max(0.0) * 1e6 / STEPS_PER_SECOND as f64;
        (beat as i32 - downbeat as i32, Time::from_micros(micros.round() as i64))
    };
    Ok(Grid::new(corners.into_iter().map(pin), beats_per_bar, length))
}
