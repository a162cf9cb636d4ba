//! Decides which of the music's pulses is the beat.

use rayon::prelude::*;

use super::cues::Cues;
use super::merit::merit;
use super::pulse::PulseRun;
use super::track::track;
use crate::curve::{STEPS_PER_SECOND, best};

const MINUTE: f64 = 60.0 * STEPS_PER_SECOND as f64;
/// The tempos that may be chosen, in beats a minute.
const TEMPOS: std::ops::Range<f64> = 60.0..225.0;
/// Merit is scaled by a passage's length over this many steps, so a short one follows its neighbours.
const CONVINCING: f32 = 20.0 * STEPS_PER_SECOND as f32;

/// Tempos that differ by less than this, in octaves, are one tempo.
const SAME: f32 = 0.03;

/// The passages at the tempos of their beats, joined where those do not differ.
pub(super) fn choose_tempos(cues: &Cues, pulses: &[PulseRun]) -> Vec<PulseRun> {
    // For each reading of the latest passage: the best readings up to it, and their score.
    let mut paths: Vec<(Vec<PulseRun>, f32)> = vec![(Vec::new(), 0.0)];
    for pulse in pulses {
        let weight = pulse.steps.len() as f32 / CONVINCING;
        let extend = |reading: PulseRun| {
            let beats = track(cues, std::slice::from_ref(&reading));
            let merit = weight * merit(cues, &beats, (MINUTE / reading.usual_period()) as f32);
            let arrival = |(path, score): &&(Vec<PulseRun>, f32)| {
                score - path.last().map_or(0.0, |last| price(leap(last, &reading)))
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

/// Music changes tempo seldom, and what seems to double or halve has mostly just changed its drums.
fn price(leap: f32) -> f32 {
    match leap {
        ..=SAME => 0.0,
        ..0.9 => 1.5,
        _ => 3.0,
    }
}

/// In octaves.
fn leap(from: &PulseRun, to: &PulseRun) -> f32 {
    (from.period(to.steps.start) / to.period(to.steps.start)).log2().abs() as f32
}

/// The pulse's doubles and halves, and those of the pulses that go three to its two or two to its
/// three.
fn readings(pulse: &PulseRun) -> Vec<PulseRun> {
    let tempo = MINUTE / pulse.usual_period();
    let middle = (tempo / 120.0).log2().round() as i32;
    let octaves = (middle - 3..=middle + 2).map(|octave| 2f64.powi(octave));
    let ratios = octaves.flat_map(|octave| [octave, octave * 1.5, octave / 0.75]);
    ratios.filter(|by| TEMPOS.contains(&(tempo / by))).map(|by| pulse.scaled(by as f32)).collect()
}
