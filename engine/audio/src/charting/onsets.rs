//! What is struck at each place on the grid, and how much a listener would miss it.

use downbeat_sim::{Position, TempoMap};

use super::attacks::Attack;
use super::tones::{self, Keys, Tones};
use super::{quantile, seconds};

/// Sound this far below the song's loud passages is taken for silence.
const SILENT_DECIBELS: f32 = 42.0;
/// Steady noise flutters by less than this.
const RISE_CLEAR: f32 = 0.4;
/// An onset is compared with this many on each side.
const NEIGHBOURS: usize = 24;

#[derive(Clone, Debug)]
pub struct Onset {
    pub at: Position,
    /// When `at` sounds.
    pub seconds: f64,
    /// The keys that it strikes, with a little of those that go on sounding.
    pub colour: Keys,
    /// In semitones. A drum has one by its brightness.
    pub key: f32,
    pub sustain_seconds: f64,
    /// How much it stands out from its neighbours: about 1 for the plainest of them to hear.
    pub weight: f32,
    /// How big a blow it is, on one scale for the whole song.
    pub accent: f32,
    /// Decibels above the song's loud passages, so mostly negative.
    pub loudness: f32,
}

pub fn describe(placed: &[(Position, Attack)], tones: &Tones, tempo: &TempoMap) -> Vec<Onset> {
    let loud = quantile(placed.iter().map(|(_, attack)| attack.decibels), 0.85);
    let audible = placed.iter().filter(|(_, attack)| attack.decibels > loud - SILENT_DECIBELS);
    let is_clear = placed.iter().filter(|(_, attack)| attack.rise > RISE_CLEAR).count() > 2;
    let audible = audible.filter(|_| is_clear);
    let mut measures = Vec::new();
    let mut onsets = Vec::new();
    for (at, attack) in audible {
        let (sounding, new) = tones.struck(attack.seconds);
        let colour = std::array::from_fn(|key| new[key] + 0.3 * sounding[key]);
        let key = tones::pitch(&colour).0;
        let loudness = attack.decibels - loud;
        let [bass, middle, treble] = attack.gains;
        measures.push([tones::pitch(&new).1, bass, middle, treble]);
        onsets.push(Onset {
            at: *at,
            seconds: seconds(tempo.time_at(*at)),
            colour,
            key: key as f32,
            sustain_seconds: tones.sustain(key, attack.seconds),
            weight: 0.0,
            accent: bass + middle + treble,
            loudness,
        });
    }
    for (index, onset) in onsets.iter_mut().enumerate() {
        let near = index.saturating_sub(NEIGHBOURS)..(index + NEIGHBOURS + 1).min(measures.len());
        let [tone, bass, middle, treble] = std::array::from_fn(|measure| {
            let strong = quantile(measures[near.clone()].iter().map(|all| all[measure]), 0.85);
            (measures[index][measure] / (strong + 1e-6)).min(1.4)
        });
        onset.weight = 0.5 * tone + 0.1 * bass + 0.35 * middle + 0.05 * treble;
    }
    onsets
}
