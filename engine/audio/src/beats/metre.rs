//! Decides which of the music's pulses is the beat, and where the bars start.

use rayon::prelude::*;

use super::cues::Cues;
use super::curve::{at, best, mean};
use super::envelopes::STEPS_PER_SECOND;
use super::merit::merit;
use super::pulse::Passage;
use super::track::track;

const MINUTE: f64 = 60.0 * STEPS_PER_SECOND as f64;
/// The tempos that may be chosen, in beats a minute.
const TEMPOS: std::ops::Range<f64> = 60.0..225.0;
/// A passage's evidence counts in full once it has lasted this many steps.
const CONVINCING: f32 = 40.0 * STEPS_PER_SECOND as f32;

/// The passages at the tempos of their beats, joined where those do not differ.
pub(super) fn choose_tempos(cues: &Cues, pulses: &[Passage]) -> Vec<Passage> {
    // For each reading of the latest passage: the best readings up to it, and their score.
    let mut paths: Vec<(Vec<Passage>, f32)> = vec![(Vec::new(), 0.0)];
    for pulse in pulses {
        let weight = pulse.steps.len() as f32 / CONVINCING;
        let extend = |reading: Passage| {
            let beats = track(cues, std::slice::from_ref(&reading));
            let merit = weight * merit(cues, &beats, (MINUTE / reading.usual_period()) as f32);
            let arrival = |(path, score): &&(Vec<Passage>, f32)| {
                let leap = path.last().map_or(0.0, |last| leap(last, &reading));
                score - 4.0 * leap - if leap > SAME { 1.0 } else { 0.0 }
            };
            let ((path, _), score) = best(&paths, arrival).expect("there is always a reading");
            let mut path = path.clone();
            match path.last_mut() {
                Some(last) if leap(last, &reading) <= SAME => last.append(reading),
                _ => path.push(reading),
            }
            (path, score + merit)
        };
        paths = readings(pulse).into_par_iter().map(extend).collect();
    }
    best(paths, |(_, score)| *score).map(|((path, _), _)| path).unwrap_or_default()
}

const SAME: f32 = 0.03;

/// In octaves.
fn leap(from: &Passage, to: &Passage) -> f32 {
    (from.period(to.steps.start) / to.period(to.steps.start)).log2().abs() as f32
}

/// The pulse's doubles and halves, and those of the pulses that go three to its two or two to its
/// three.
pub(super) fn readings(pulse: &Passage) -> Vec<Passage> {
    let ratios = (-6..=6).flat_map(|octave| [1.0, 1.5, 4.0 / 3.0].map(|by| by * 2f32.powi(octave)));
    let tempo = MINUTE / pulse.usual_period();
    ratios
        .filter(|&by| TEMPOS.contains(&(tempo / f64::from(by))))
        .map(|by| pulse.scaled(by))
        .collect()
}

/// The number of beats in a bar, and the first beat that starts one.
pub(super) fn bars(cues: &Cues, beats: &[f64]) -> (u8, usize) {
    let weight = |&beat: &f64| {
        at(&cues.harmony, beat) + 0.3 * at(&cues.kick, beat) - 0.2 * at(&cues.snare, beat)
            + 0.0 * at(&cues.cymbal, beat)
    };
    let weights: Vec<_> = beats.iter().map(weight).collect();
    let all = mean(weights.iter().copied());
    let bars = [3, 4].into_iter().flat_map(|length| (0..length).map(move |first| (length, first)));
    let stress = |&(length, first): &(usize, usize)| {
        (mean(weights.iter().copied().skip(first).step_by(length)) - all) * (length - 2) as f32
    };
    best(bars, stress).map_or((4, 0), |((length, first), _)| (length as u8, first))
}
