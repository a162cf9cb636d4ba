//! Finds the beats of any recording. `docs/contributing/audio.md` describes the method.

mod bars;
mod cues;
mod envelopes;
mod grid;
mod line;
mod loudness;
mod merit;
mod pulse;
mod straighten;
mod tapped;
mod tempo;
#[cfg(test)]
mod tests;
mod track;
mod viterbi;

use downbeat_audio::{AudioError, Source};
use downbeat_sim::Time;

use crate::curve::STEPS_PER_SECOND;
use crate::mono::Mono;
use cues::Cues;
use envelopes::{EnvelopeListener, Envelopes};
pub use grid::{BeatGrid, Correction};
use loudness::Loudness;
pub use tapped::TappedTempo;

const SECONDS_MIN: usize = 5;
const HOURS_MAX: u64 = 3;
/// About -70 dBFS.
const AUDIBLE: f32 = 3e-4;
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

/// Finds the beats and bars of the sum of `stems`. With a tempo to go by, no sound is refused for
/// having no beat.
pub fn find_beats(
    stems: Vec<Box<dyn Source>>,
    tapped: Option<TappedTempo>,
) -> Result<BeatGrid, BeatError> {
    let (heard, length) = listen(stems)?;
    analyse(&heard, length, tapped)
}

fn listen(stems: Vec<Box<dyn Source>>) -> Result<(Envelopes, Time), BeatError> {
    let too_long = |frames: u64, rate: u32| frames > HOURS_MAX * 3_600 * u64::from(rate);
    if stems.iter().any(|stem| too_long(stem.frames().unwrap_or(0), stem.sample_rate())) {
        return Err(BeatError::TooLong);
    }
    let mut mono = Mono::new(stems);
    let rate = mono.sample_rate();
    let mut listener = EnvelopeListener::new(rate);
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

fn analyse(
    heard: &Envelopes,
    length: Time,
    tapped: Option<TappedTempo>,
) -> Result<BeatGrid, BeatError> {
    if heard.steps() < SECONDS_MIN * STEPS_PER_SECOND {
        return Err(BeatError::TooShort);
    } else if heard.level.iter().flatten().all(|&level| level < AUDIBLE) {
        return Err(BeatError::Silent);
    }
    let cues = Cues::new(heard);
    if cues.sounding.len() < SECONDS_MIN * STEPS_PER_SECOND {
        return Err(BeatError::TooShort);
    }
    let mut beats = match (tapped, heard.has_notes()) {
        (None, false) => return Err(BeatError::NoBeat),
        (None, true) => {
            let pulses = pulse::follow(&cues.rhythm, heard.holds_pitches());
            tracked(&cues, &tempo::choose_tempos(&cues, &pulses.ok_or(BeatError::NoBeat)?))?
        }
        (Some(tapped), false) => tapped.steady(cues.sounding.clone()),
        (Some(tapped), true) => {
            let pulses = pulse::follow_near(&cues.rhythm, tapped.line().period, tapped.step());
            tapped.in_phase(&cues.onset, tracked(&cues, &pulses)?)
        }
    };
    let mut late = if heard.has_notes() { straighten::lateness(&heard.edges, &beats) } else { 0.0 };
    // A song that starts on a beat can seem to start a few milliseconds after it.
    beats.retain(|beat| beat + late > -0.4);
    let [first, _, ..] = beats[..] else { return Err(BeatError::NoBeat) };
    late = late.max(-first);
    let seconds = beats.iter().map(|beat| (beat + late) / STEPS_PER_SECOND as f64);
    let grid = BeatGrid::new(&seconds.collect::<Vec<_>>(), &bars::bars(&cues, &beats), length);
    Ok(grid.with_loudness(Loudness::of(heard)))
}

/// The place of every beat, in steps.
fn tracked(cues: &Cues, pulses: &[pulse::PulseRun]) -> Result<Vec<f64>, BeatError> {
    let mut tracked = track::track(cues, pulses);
    tracked.retain(|step| cues.sounding.contains(&(step + 3)));
    if tracked.len() < 4 {
        return Err(BeatError::NoBeat);
    }
    Ok(straighten::straighten(&cues.onset, &tracked))
}
