//! When sounds start: the peaks of the spectrum's rise, or spectral flux.

use std::collections::VecDeque;
use std::ops::Range;

use super::{quantile, summit};
use crate::spectrum::SpectraShape;

/// Where the bass, middle and treble start and end, in hertz.
const REGISTERS: [f32; 4] = [20.0, 250.0, 3_000.0, 11_000.0];
/// Each band is this much higher than the last, where the bins are fine enough.
const BAND_RATIO: f32 = 1.12;
/// A band is compared with its loudest in these earlier spectra, so that flutter is not a rise.
const EARLIER: Range<usize> = 3..7;
/// Changes in a band that is this much weaker than the recent whole are masked.
const MASKED: f32 = 1e-4;
/// 70 dB below a full sine.
const POWER_MIN: f32 = 1e-7;
/// An attack is the highest rise within this many spectra on each side.
const APART: usize = 5;
/// It is measured against this many on each side, and must stand this far above their median.
const AROUND: usize = 24;
const RISE_MIN: f32 = 0.12;
/// An attack and the entry of a pitch are one note if they are this close.
const SAME_SECONDS: f64 = 0.055;
/// A rise peaks this long after its sound starts.
const LATE_SECONDS: f64 = 0.002;

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub seconds: f64,
    /// The mean rise in the logarithm of power, over all bands.
    pub rise: f32,
    /// How much loudness it adds in the bass, middle and treble.
    pub gains: [f32; 3],
}

impl Attack {
    /// Whether only a new pitch tells of it.
    pub fn is_soft(&self) -> bool {
        self.rise == 0.0
    }
}

/// Adds a soft attack for each of `entries` that has none near it.
pub fn with_entries(mut attacks: Vec<Attack>, mut entries: Vec<f64>) -> Vec<Attack> {
    entries.retain(|entry| {
        let next = attacks.partition_point(|attack| attack.seconds < entry - SAME_SECONDS);
        attacks.get(next).is_none_or(|attack| attack.seconds > entry + SAME_SECONDS)
    });
    let soft = |seconds| Attack { seconds, rise: 0.0, gains: [0.0; 3] };
    attacks.extend(entries.into_iter().map(soft));
    attacks.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    attacks
}

#[derive(Clone, Copy)]
struct Moment {
    rise: f32,
    gains: [f32; 3],
}

pub struct AttackFinder {
    hop_seconds: f64,
    /// Each band's bins and register.
    bands: Vec<(Range<usize>, usize)>,
    /// The bands' powers, latest first.
    history: VecDeque<Vec<f32>>,
    recent_power: f32,
    moments: VecDeque<Moment>,
    pushed: usize,
    attacks: Vec<Attack>,
}

impl AttackFinder {
    pub fn new(shape: SpectraShape) -> Self {
        let (mut bands, mut start) = (Vec::new(), 1);
        for (register, top) in REGISTERS[1..].iter().enumerate() {
            while start < ((top / shape.bin_hertz) as usize).min(shape.bins) {
                let end = ((start as f32 * BAND_RATIO).round() as usize).max(start + 1);
                bands.push((start..end.min(shape.bins), register));
                start = end;
            }
        }
        Self {
            hop_seconds: shape.hop_seconds,
            history: vec![vec![0.0; bands.len()]; EARLIER.end].into(),
            bands,
            recent_power: 0.0,
            moments: vec![Moment::SILENT; 2 * AROUND + 1].into(),
            pushed: 0,
            attacks: Vec::new(),
        }
    }

    pub fn push(&mut self, spectrum: &[f32]) {
        self.history.rotate_right(1);
        for (power, (bins, _)) in self.history[0].iter_mut().zip(&self.bands) {
            *power = spectrum[bins.clone()].iter().sum();
        }
        let mut moment = Moment::SILENT;
        self.recent_power = self.history[0].iter().sum::<f32>().max(self.recent_power * 0.99);
        let floor = (self.recent_power * MASKED).max(POWER_MIN);
        let earlier: [&[f32]; EARLIER.end - EARLIER.start] =
            std::array::from_fn(|age| &self.history[EARLIER.start + age][..]);
        for (band, (now, (_, register))) in self.history[0].iter().zip(&self.bands).enumerate() {
            let before = earlier.iter().fold(0.0, |most: f32, powers| most.max(powers[band]));
            if *now > before {
                moment.rise += ((now + floor) / (before + floor)).ln();
                moment.gains[*register] += now.sqrt().sqrt() - before.sqrt().sqrt();
            }
        }
        moment.rise /= self.bands.len() as f32;
        self.advance(moment);
    }

    pub fn finish(mut self) -> Vec<Attack> {
        (0..AROUND).for_each(|_| self.advance(Moment::SILENT));
        self.attacks
    }

    /// Takes in one more moment, and judges the one that is now in the middle of those kept.
    fn advance(&mut self, moment: Moment) {
        self.moments.pop_front();
        self.moments.push_back(moment);
        self.pushed += 1;
        let near = || self.moments.range(AROUND - APART..=AROUND + APART);
        let [before, peak, after] =
            [AROUND - 1, AROUND, AROUND + 1].map(|at| self.moments[at].rise);
        if peak < RISE_MIN || peak == before || near().any(|other| other.rise > peak) {
            return;
        }
        let rise = peak - quantile(self.moments.iter().map(|moment| moment.rise), 0.5);
        if rise >= RISE_MIN {
            let between = summit(before, peak, after);
            let hops = self.pushed as f64 - (AROUND + 1) as f64 + f64::from(between);
            let most =
                |register| near().fold(0.0, |most: f32, near| most.max(near.gains[register]));
            self.attacks.push(Attack {
                seconds: hops * self.hop_seconds - LATE_SECONDS,
                rise,
                gains: std::array::from_fn(most),
            });
        }
    }
}

impl Moment {
    const SILENT: Self = Self { rise: 0.0, gains: [0.0; 3] };
}
