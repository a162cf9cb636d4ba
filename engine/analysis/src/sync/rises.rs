//! How much a passage's sound rises at each lag after its accents.

use std::ops::{Range, RangeInclusive};

use downbeat_sim::Time;
use downbeat_text::millis;
use realfft::num_complex::Complex32;

use super::accents::Accent;
use crate::curve::{at, mean};
use crate::spectrum::Spectrum;

/// Those that are tried, in milliseconds.
pub(super) const LAGS: RangeInclusive<i32> = -220..=250;
/// Sound that is needed beyond the lags, to tell a rise at either end.
const MARGIN_MILLIS: i32 = 30;
const WINDOW_SECONDS: f32 = 0.0116;
const HOPS_PER_WINDOW: usize = 4;
/// Where each band starts, in hertz. A bass drum has as many to show in as a cymbal has.
const BANDS: [f32; 18] = [
    86.0, 172.0, 258.0, 344.0, 430.0, 600.0, 775.0, 1_030.0, 1_380.0, 1_800.0, 2_400.0, 3_200.0,
    4_200.0, 5_600.0, 7_400.0, 9_800.0, 13_000.0, 16_000.0,
];
/// Sound this far below the passage's mean counts for little.
const KNEE: f32 = 0.05;
/// About -90 dBFS.
const SILENT: f32 = 3e-5;

/// Sums over a passage's accents, by weight, with a value for each of [`LAGS`]. They count standard
/// deviations of the passage's own rises, so a quiet passage says as much as a loud one.
pub(super) struct Rises {
    /// Of the spectrum's bands. It finds soft and buried attacks, to a few milliseconds.
    pub flux: Vec<f32>,
    /// Of the treble's energy, which finds where a sharp attack starts.
    pub edge: Vec<f32>,
    /// What `flux` would vary by if the accents fell anywhere: the sum of their squared weights.
    pub variance: f32,
}

/// The sound that [`Rises::of`] needs.
pub(super) fn span(passage: &[Accent]) -> Range<Time> {
    let after = |accent: Accent, millis: i32| accent.time + Time::from_millis(millis.into());
    after(passage[0], LAGS.start() - MARGIN_MILLIS)
        ..after(passage[passage.len() - 1], LAGS.end() + MARGIN_MILLIS)
}

impl Rises {
    /// `None` for silence, which is no evidence either way.
    pub fn of(sound: &[f32], sample_rate: u32, passage: &[Accent]) -> Option<Self> {
        let (rate, start) = (sample_rate as f32, span(passage).start);
        let summed = |curve: &[f32]| {
            let centre = mean(curve.iter().copied());
            let deviation = mean(curve.iter().map(|value| (value - centre).powi(2))).sqrt() + 1e-6;
            let sum = |lag: i32| {
                let rise = |it: &Accent| at(curve, millis(it.time - start) + f64::from(lag));
                passage.iter().map(|it| it.weight * (rise(it) - centre) / deviation).sum()
            };
            LAGS.map(sum).collect()
        };
        let variance = passage.iter().map(|accent| accent.weight.powi(2)).sum();
        let is_heard = sound.iter().any(|sample| sample.abs() > SILENT);
        is_heard.then(|| Self {
            flux: summed(&flux(sound, rate)),
            edge: summed(&edge(sound, rate)),
            variance,
        })
    }
}

/// For each millisecond, the mean over the bands of how much each has risen, from 0 to 1.
fn flux(sound: &[f32], rate: f32) -> Vec<f32> {
    let hop = ((WINDOW_SECONDS * rate / HOPS_PER_WINDOW as f32) as usize + 1).next_multiple_of(4);
    let size = 1 << ((hop * HOPS_PER_WINDOW) as f32).log2().round() as u32;
    let bin = |hertz: f32| ((hertz * size as f32 / rate).round() as usize).clamp(1, size / 2);
    let mut edges = BANDS.map(bin).to_vec();
    edges.dedup();
    let (mut spectrum, mut levels, bands) = (Spectrum::new(size), Vec::new(), edges.len() - 1);
    for window in sound.windows(size).step_by(hop) {
        let bins = spectrum.of(window);
        let power = |band: &[usize]| bins[band[0]..band[1]].iter().map(Complex32::norm_sqr).sum();
        levels.extend(edges.windows(2).map(power).map(f32::sqrt));
    }
    let knee = KNEE * mean(levels.iter().copied()) + 1e-9;
    let levels: Vec<_> = levels.chunks_exact(bands).collect();
    // Against the louder of two earlier spectra, so that the ripple of a bass note does not count.
    // As a share of what it is rising to, or the first trace of a note after silence would be its start.
    let rise = |near: &[&[f32]]| {
        mean((0..bands).map(|band| {
            let (before, now) = (near[0][band].max(near[2][band]), near[5][band]);
            (now - before).max(0.0) / (now.max(near[7][band]) + before + knee)
        }))
    };
    let rises: Vec<_> = levels.windows(8).map(rise).collect();
    // A rise lies halfway between the middles of the third spectrum and the sixth.
    let (first, per_milli) = (3.5 + size as f32 / 2.0 / hop as f32, rate / 1e3 / hop as f32);
    let resampled = |milli: usize| at(&rises, f64::from(milli as f32 * per_milli - first));
    (0..(sound.len() as f32 / rate * 1e3) as usize).map(resampled).collect()
}

/// For the start of each millisecond, how much the logarithm of the treble's energy steps up there.
fn edge(sound: &[f32], rate: f32) -> Vec<f32> {
    /// The nearest milliseconds count most, so that a click has one best place and not several.
    const TAPER: [f32; 5] = [5.0, 4.0, 3.0, 2.0, 1.0];
    let curvature = |near: &[f32]| (near[0] - 2.0 * near[1] + near[2]).powi(2);
    let sample = |milli: usize| (milli as f32 * rate / 1e3) as usize;
    let energy = |milli: usize| {
        let samples = sound.get(sample(milli).saturating_sub(2)..sample(milli + 1))?;
        Some(samples.windows(3).map(curvature).sum::<f32>() / samples.len() as f32)
    };
    let energies: Vec<_> = (0..).map_while(energy).collect();
    let knee = KNEE * mean(energies.iter().copied()) + 1e-15;
    let logs: Vec<_> = energies.iter().map(|energy| (energy + knee).ln()).collect();
    let step = |near: &[f32]| {
        let (before, after) = near.split_at(TAPER.len());
        let steps = after.iter().zip(before.iter().rev()).map(|(after, before)| after - before);
        steps.zip(TAPER).map(|(step, weight)| step * weight).sum()
    };
    TAPER.map(|_| 0.0).into_iter().chain(logs.windows(2 * TAPER.len()).map(step)).collect()
}
