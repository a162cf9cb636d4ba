//! A tempo that the player has tapped, which the beat finder then goes by.

use std::ops::{Range, RangeInclusive};

use downbeat_sim::Time;
use downbeat_text::{seconds, time_of_seconds};
use serde::{Deserialize, Serialize};

use super::line::{SteadyTempo, Sums};
use crate::curve::{STEPS_PER_SECOND, at, best, mean};

/// Where in a beat the player may feel the beat to be.
const PHASES: [f64; 4] = [0.0, 1.0 / 3.0, 0.5, 2.0 / 3.0];
/// Taps must be this many steps nearer to another phase than to the tracked one to move the beat.
const RELUCTANCE: f64 = 6.0;
/// The beat is never moved to where less than this is struck, in standard deviations.
const STRUCK: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TappedTempo {
    beat_micros: i32,
    /// When one of the beats was. A tempo that was typed has none.
    at_micros: Option<i64>,
}

impl TappedTempo {
    /// Those that can be followed.
    pub const BPM: RangeInclusive<f64> = 30.0..=400.0;

    pub fn from_bpm(bpm: f64) -> Option<Self> {
        Self::BPM.contains(&bpm).then(|| Self { beat_micros: (6e7 / bpm) as i32, at_micros: None })
    }

    /// The steady tempo through `taps`, which are in order. A beat may be missed or tapped twice.
    pub fn through(taps: &[Time]) -> Option<Self> {
        let mut gaps: Vec<_> = taps.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort();
        let usual = seconds(*gaps.get(gaps.len() / 2)?);
        let (mut sums, mut beat, mut before) = (Sums::default(), 0.0, seconds(taps[0]));
        for tap in taps.iter().map(|tap| seconds(*tap)) {
            let beats = ((tap - before) / usual).round();
            // A stray tap must not throw out the count.
            if beats > 0.0 || beat == 0.0 {
                (beat, before) = (beat + beats, tap);
                sums.add(beat, tap, 1.0);
            }
        }
        let line = sums.line();
        // The line is surest in the middle.
        let at = time_of_seconds(line.place((beat / 2.0).round()));
        Some(Self { at_micros: Some(at.micros()), ..Self::from_bpm(60.0 / line.period)? })
    }

    pub fn bpm(self) -> f64 {
        (6e7 / f64::from(self.beat_micros)).clamp(*Self::BPM.start(), *Self::BPM.end())
    }

    /// How long after the nearest beat `tap` is.
    pub fn error(self, tap: Time) -> Time {
        let (line, step) = (self.line(), seconds(tap) * STEPS_PER_SECOND as f64);
        time_of_seconds((step - line.place(line.nearest(step))) / STEPS_PER_SECOND as f64)
    }

    pub(super) fn step(self) -> Option<f64> {
        self.at_micros.map(|micros| micros as f64 / 1e6 * STEPS_PER_SECOND as f64)
    }

    pub(super) fn line(self) -> SteadyTempo {
        let period = 60.0 * STEPS_PER_SECOND as f64 / self.bpm();
        SteadyTempo { start: self.step().unwrap_or(0.0), period }
    }

    /// Just as it was tapped, for sound with no notes to fit it to.
    pub(super) fn steady(self, steps: Range<usize>) -> Vec<f64> {
        let line = self.line();
        let [first, last] = [steps.start, steps.end].map(|step| line.nearest(step as f64) as i64);
        (first..last).map(|beat| line.place(beat as f64)).collect()
    }

    /// `beats`, with those of the steady stretch that was tapped moved to the off-beat, if that is what
    /// was tapped. Taps are too loose to do more, and say nothing of other stretches.
    pub(super) fn in_phase(self, onset: &[f32], beats: Vec<f64>) -> Vec<f64> {
        let Some(tap) = self.step().filter(|_| beats.len() > 1) else { return beats };
        let gap = |beat: usize| beats[beat + 1] - beats[beat];
        let there = beats.partition_point(|beat| *beat <= tap).clamp(1, beats.len() - 1) - 1;
        let differs = |beat: &usize| (gap(*beat) - gap(there)).abs() > 1e-6;
        let first = (0..there).rfind(differs).map_or(0, |beat| beat + 1);
        let last = (there..beats.len() - 1).find(differs).unwrap_or(beats.len() - 1);
        let moved = |phase: f64| {
            let by = phase * gap(there);
            beats[first..last].iter().map(move |beat| beat + by)
        };
        let is_struck = |phase: &f64| mean(moved(*phase).map(|step| at(onset, step))) > STRUCK;
        let nearness = |phase: &f64| {
            let line = SteadyTempo { start: beats[there] + phase * gap(there), period: gap(there) };
            -(line.miss(tap) + RELUCTANCE * phase.ceil()) as f32
        };
        match best(PHASES.into_iter().filter(|it| *it == 0.0 || is_struck(it)), nearness) {
            Some((phase, _)) if phase > 0.0 => {
                [&beats[..first], &Vec::from_iter(moved(phase)), &beats[last + 1..]].concat()
            }
            _ => beats,
        }
    }
}
