//! What is struck at each place on the grid, and how much a listener would miss it.

use downbeat_charts::generate::Onset;
use downbeat_sim::{Position, TempoMap};
use downbeat_text::{seconds, time_of_seconds};

use super::attacks::Attack;
use super::quantile;
use super::tones::{StruckKeys, Tones, pitch};

/// Sound this far below the song's loud passages is taken for silence.
const SILENT_DECIBELS: f32 = 42.0;
/// The flutter of a steady noise has less rise and less purity than this.
const RISE_CLEAR: f32 = 0.4;
const PURITY_CLEAR: f32 = 0.4;
/// A drum has less purity than this.
const PURITY_DRUM: f32 = 0.14;
/// An onset counts only with a clear one within this time, which may be itself.
const CLEAR_SECONDS: f64 = 1.5;
/// An onset is compared with this many on each side.
const NEIGHBOURS: usize = 24;
/// How much each measure adds to an onset's weight: the pitch that it strikes, the one that it
/// holds, all new pitches, and the loudness that it adds in the bass, middle and treble.
const WEIGHTS: [f32; 6] = [0.2, 0.2, 0.2, 0.07, 0.18, 0.15];
/// A note of the tune that lasts this long keeps the accompaniment under it off the chart.
const LONG_SECONDS: std::ops::Range<f64> = 0.55..1.8;

#[derive(Clone, Copy, Debug)]
pub struct HeardNote {
    pub at: Position,
    /// When `at` sounds.
    pub seconds: f64,
    /// In semitones.
    pub key: f32,
    pub sustain_seconds: f64,
    /// How much it stands out from its neighbours: about 1 for the plainest of them to hear.
    pub weight: f32,
    /// The same for the pitch that it holds, which is what a tune has and a drum has not.
    pub tune: f32,
    /// How big a blow it is, on one scale for the whole song.
    pub accent: f32,
    /// Decibels above the song's loud passages, so mostly negative.
    pub loudness: f32,
    /// The strength of its own pitch beside that of the whole sound, about 1 for a solo.
    pub purity: f32,
    /// Whether it could pass for the flutter of a noise.
    pub is_faint: bool,
}

impl HeardNote {
    /// Whether there is little doubt about `key`.
    pub fn is_pure(&self) -> bool {
        self.purity > PURITY_CLEAR
    }

    /// What the chart generator needs of it.
    pub fn onset(&self, tempo: &TempoMap) -> Onset {
        let Self { at, key, weight, accent, purity, .. } = *self;
        let fades = tempo.position_at(time_of_seconds(self.seconds + self.sustain_seconds));
        Onset { at: at.0, length: (fades - at).0, key, weight, accent, purity, ..Onset::default() }
    }
}

pub fn describe(placed: &[(Position, Attack)], tones: &Tones, tempo: &TempoMap) -> Vec<HeardNote> {
    let loud = quantile(placed.iter().map(|(_, attack)| tones.decibels(attack.seconds)), 0.85);
    let (mut onsets, mut measures) = (Vec::new(), Vec::new());
    for (at, attack) in distinct(placed, tones) {
        let loudness = tones.decibels(attack.seconds) - loud;
        if loudness < -SILENT_DECIBELS {
            continue;
        }
        let struck = tones.struck(attack.seconds);
        let key = key(attack, &struck, tones);
        let [bass, middle, treble] = attack.gains;
        let (held_key, held) = pitch(&struck.held);
        measures.push([pitch(&struck.new).1, held, struck.new.iter().sum(), bass, middle, treble]);
        onsets.push(HeardNote {
            at: *at,
            seconds: seconds(tempo.time_at(*at)),
            key,
            sustain_seconds: tones.sustain(held_key, attack.seconds),
            weight: 0.0,
            tune: 0.0,
            accent: bass + middle + treble,
            loudness,
            is_faint: is_faint(attack, tones),
            purity: tones.purity(attack.seconds),
        });
    }
    for (index, onset) in onsets.iter_mut().enumerate() {
        let near = index.saturating_sub(NEIGHBOURS)..(index + NEIGHBOURS + 1).min(measures.len());
        let standings: [f32; WEIGHTS.len()] = std::array::from_fn(|measure| {
            let strong = quantile(measures[near.clone()].iter().map(|all| all[measure]), 0.85);
            (measures[index][measure] / (strong + 1e-6)).min(1.4)
        });
        let sum: f32 = standings.iter().zip(WEIGHTS).map(|(it, weight)| it * weight).sum();
        // A lone kick drum is strong by one measure only.
        onset.weight = sum.max(0.3 * standings[3]);
        onset.tune = standings[1];
    }
    onsets
}

fn is_faint(attack: &Attack, tones: &Tones) -> bool {
    attack.rise < RISE_CLEAR && tones.purity(attack.seconds) < PURITY_CLEAR
}

/// The pitch that is struck. A drum has none, and is put on the scale by its brightness.
fn key(attack: &Attack, struck: &StruckKeys, tones: &Tones) -> f32 {
    let [bass, middle, treble] = attack.gains;
    if !attack.is_soft() && tones.purity(attack.seconds) < PURITY_DRUM {
        return 48.0 * (0.6 * middle + treble) / (2.0 * bass + middle + treble);
    }
    let key = |key: usize| struck.new[key] + struck.held[key] + 0.6 * struck.sounding[key];
    pitch(&std::array::from_fn(key)).0 as f32
}

/// Leaves out the stretches that are only noise, such as hiss, rain or applause.
fn distinct<'a>(
    placed: &'a [(Position, Attack)],
    tones: &Tones,
) -> impl Iterator<Item = &'a (Position, Attack)> {
    let attacks = placed.iter().map(|(_, attack)| attack);
    let clear: Vec<_> =
        attacks.filter(|it| !is_faint(it, tones)).map(|attack| attack.seconds).collect();
    placed.iter().filter(move |(_, attack)| {
        let next = clear.partition_point(|clear| *clear < attack.seconds - CLEAR_SECONDS);
        // A noise that is switched on has one clear attack.
        clear.len() > 2 && clear.get(next).is_some_and(|it| *it < attack.seconds + CLEAR_SECONDS)
    })
}

/// Clears the way for the tune's long notes, each as far as the tune's next note.
pub fn make_room_for_holds(onsets: &mut [HeardNote]) {
    for index in 0..onsets.len() {
        let (long, after) = (onsets[index], &mut onsets[index + 1..]);
        let fades = long.seconds + long.sustain_seconds.min(LONG_SECONDS.end);
        let is_under = |other: &&HeardNote| {
            // A step to a neighbouring key brings in little that is new.
            let steps = (1.0..=2.0).contains(&(other.key - long.key).abs());
            other.seconds < fades && other.tune < long.tune * if steps { 0.2 } else { 0.72 }
        };
        let under = after.iter().take_while(is_under).count();
        let end = after.get(under).map_or(fades, |next| next.seconds.min(fades));
        if long.tune >= 0.9 && long.weight > 0.5 && end - long.seconds >= LONG_SECONDS.start {
            after[..under].iter_mut().for_each(|onset| onset.weight = 0.0);
        }
    }
}
