//! How much a row of pulses sounds like the beat, and not like its double, half or two thirds.

use super::cues::Cues;
use super::curve::{at, mean};

/// Listeners tap most readily near this tempo. An octave away costs `UNUSUAL`, which the evidence
/// often outweighs.
const USUAL_BPM: f32 = 130.0;
const UNUSUAL: f32 = 3.0;
/// Leaving out the weaker beats always raises the mean stress, by far too much in sparse music.
const STRESS_MAX: f32 = 4.5;

/// The logarithm of the odds, up to a constant. The weights of the evidence come from a logistic
/// regression on songs whose tempo maps are known.
pub(super) fn merit(cues: &Cues, beats: &[usize], bpm: f32) -> f32 {
    let beats = Beats(beats);
    let backbeat: Vec<_> =
        beats.at(&cues.snare, 0.0).zip(beats.at(&cues.kick, 0.0)).map(|(a, b)| a - b).collect();
    let pushes: Vec<_> = beats.at(&cues.harmony, 0.5).collect();
    let third = |which: f64| beats.mean(&cues.accent, &[which / 3.0]);
    let evidence = [
        // The beats are stressed, and each sounds much like the last.
        (2.08, mean(beats.at(&cues.accent, 0.0).map(|accent| accent.min(STRESS_MAX)))),
        (1.99, beats.likeness(&cues.onset, 4, 4)),
        // The snare and the bass drum take turns, and chords anticipate every other beat.
        (0.47, alternation(&backbeat)),
        (2.11, alternation(&pushes)),
        // Stresses on both thirds mean that these are dotted beats. Swing has only the second.
        (-2.52, third(1.0).min(third(2.0))),
        // Chords and bass drums halfway, or much in the finest divisions, mean a faster beat.
        (-1.36, beats.mean(&cues.harmony, &[0.5])),
        (-1.46, beats.likeness(&cues.kick, 4, 2)),
        (-0.96, beats.mean(&cues.body, &[0.25, 0.75])),
        (-2.48, beats.mean(&cues.onset, &[0.125, 0.375, 0.625, 0.875])),
        (-1.96, beats.likeness(&cues.onset, 24, 3)),
    ];
    let evidence: f32 = evidence.iter().map(|(weight, value)| weight * value).sum();
    evidence - UNUSUAL * (bpm / USUAL_BPM).log2().powi(2)
}

/// The steps on which they fall.
struct Beats<'a>(&'a [usize]);

impl Beats<'_> {
    /// The curve at a fraction of the way through each beat.
    fn at(&self, curve: &[f32], fraction: f64) -> impl Iterator<Item = f32> {
        self.0.windows(2).map(move |beat| within(curve, beat, fraction))
    }

    fn mean(&self, curve: &[f32], fractions: &[f64]) -> f32 {
        mean(fractions.iter().flat_map(|&fraction| self.at(curve, fraction)))
    }

    /// With each beat cut into `slots`, the curve's correlation with itself `lag` slots later.
    fn likeness(&self, curve: &[f32], slots: u8, lag: usize) -> f32 {
        let cut = |beat| {
            (0..slots).map(move |slot| within(curve, beat, f64::from(slot) / f64::from(slots)))
        };
        let mut values: Vec<_> = self.0.windows(2).flat_map(cut).collect();
        let centre = mean(values.iter().copied());
        values.iter_mut().for_each(|value| *value -= centre);
        let product = |lag| mean(values.iter().zip(values.iter().skip(lag)).map(|(a, b)| a * b));
        product(lag) / (product(0) + 1e-6)
    }
}

fn within(curve: &[f32], beat: &[usize], fraction: f64) -> f32 {
    at(curve, beat[0] as f64 + fraction * (beat[1] - beat[0]) as f64)
}

/// How much odd and even beats differ, over two bars at a time.
fn alternation(values: &[f32]) -> f32 {
    mean(values.chunks_exact(8).map(|bars| mean(bars.chunks(2).map(|two| two[0] - two[1])).abs()))
}
