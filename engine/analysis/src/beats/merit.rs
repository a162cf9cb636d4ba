//! How much a row of pulses sounds like the beat, and not like its double, half or two thirds.
//! The weights are from a logistic regression.

use super::cues::Cues;
use crate::curve::{at, mean};

/// Most music lies within half an octave of this tempo, so 93 BPM and its double are equally
/// likely. An octave away costs `UNUSUAL`, which only plain evidence outweighs.
const USUAL_BPM: f32 = 132.0;
const UNUSUAL: f32 = 6.5;
/// Leaving out the weaker beats always raises the mean stress, by far too much in sparse music.
const STRESS_MAX: f32 = 4.5;

/// The logarithm of the odds, up to a constant. The weights of the evidence come from a logistic
/// regression on songs whose tempo maps are known.
pub(super) fn merit(cues: &Cues, beats: &[usize], bpm: f32) -> f32 {
    let beats = Beats(beats);
    let backbeat: Vec<_> =
        beats.at(&cues.snare, 0.0).zip(beats.at(&cues.kick, 0.0)).map(|(a, b)| a - b).collect();
    let thirds = |curve| [1.0, 2.0].map(|third| beats.mean(curve, &[third / 3.0]));
    let ([early, late], kicks) = (thirds(&cues.onset), thirds(&cues.kick));
    let evidence = [
        // The beats are stressed, and each sounds much like the last.
        (1.7, mean(beats.at(&cues.accent, 0.0).map(|accent| accent.min(STRESS_MAX)))),
        (2.0, beats.likeness(&cues.onset, &[1.0])),
        // The stresses repeat after a bar of three or four, and the tune's rhythm after two.
        (5.7, beats.likeness(&cues.accent, &[3.0, 4.0])),
        (8.7, beats.likeness(&cues.notes, &[6.0, 8.0])),
        // The snare and the bass drum take turns.
        (0.25, alternation(&backbeat)),
        // Swing divides a beat long and short. Bass on both thirds means that these are dotted beats.
        (1.4, late - early),
        (-3.8, kicks[0].min(kicks[1])),
        // Bass drums half a beat apart, or notes an eighth of one apart, mean a faster beat.
        (-3.1, beats.likeness(&cues.kick, &[0.5])),
        (-7.2, beats.mean(&cues.onset, &[0.125, 0.375, 0.625, 0.875])),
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

    /// At each quarter of a beat, the curve's correlation with itself some beats later: the highest
    /// for any of `lags`.
    fn likeness(&self, curve: &[f32], lags: &[f32]) -> f32 {
        let cut = |beat| [0.0, 0.25, 0.5, 0.75].map(|fraction| within(curve, beat, fraction));
        let mut values: Vec<_> = self.0.windows(2).flat_map(cut).collect();
        let centre = mean(values.iter().copied());
        values.iter_mut().for_each(|value| *value -= centre);
        let product = |lag: &f32| {
            let later = values.iter().skip((4.0 * lag) as usize);
            mean(values.iter().zip(later).map(|(a, b)| a * b))
        };
        lags.iter().map(product).fold(f32::MIN, f32::max) / (product(&0.0) + 1e-6)
    }
}

fn within(curve: &[f32], beat: &[usize], fraction: f64) -> f32 {
    at(curve, beat[0] as f64 + fraction * (beat[1] - beat[0]) as f64)
}

/// How much odd and even beats differ, over two bars at a time.
fn alternation(values: &[f32]) -> f32 {
    mean(values.chunks_exact(8).map(|bars| mean(bars.chunks(2).map(|two| two[0] - two[1])).abs()))
}
