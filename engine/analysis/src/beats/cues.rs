//! What a listener goes by, as curves that mean the same in a soft song as in a loud one.

use std::ops::Range;

use super::envelopes::{Envelopes, STEPS_PER_CHROMA};
use crate::curve::{at, blurred, mean, moving_mean, standardised, summed};

/// One value a step, in standard deviations from the mean of the seconds around it.
pub(super) struct Cues {
    /// Any new sound.
    pub onset: Vec<f32>,
    /// A new pitch, with or without an attack.
    pub notes: Vec<f32>,
    /// Onsets and soft new notes together, in which to look for repetition.
    pub rhythm: Vec<f32>,
    /// A new sound of the kind that falls on beats rather than between them.
    pub accent: Vec<f32>,
    /// Loud attacks in each register, named after the drum that lives there.
    pub kick: Vec<f32>,
    pub snare: Vec<f32>,
    /// How much the chord of the next 0.6 s differs from that of the last.
    pub chord: Vec<f32>,
    /// From the first sound to the last.
    pub sounding: Range<usize>,
}

impl Cues {
    pub fn new(heard: &Envelopes) -> Self {
        let standard = |curve: &[f32]| standardised(&blurred(curve), 0.0);
        // The floor keeps the ripple of a held note from being blown up into a rhythm.
        let onset = standardised(&blurred(&heard.novelty), 0.3);
        let [kick, body, snare, cymbal] = heard.punch.each_ref().map(|curve| standard(curve));
        let notes = new_notes(heard);
        let rhythm = onset.iter().zip(&notes).map(|(onset, note)| onset + note);
        let rhythm = standardised(&rhythm.collect::<Vec<_>>(), 0.5);
        let mut accent = vec![0.0; onset.len()];
        let mut add = |weight: f32, curve: &[f32], ahead: usize| {
            accent.iter_mut().zip(&curve[ahead..]).for_each(|(sum, value)| *sum += weight * value);
        };
        // Beats carry the bass drum, the cymbals and above all the changes of pitch. A snare
        // says little, because fast music puts it between the beats.
        for (weight, curve) in [(0.2, &onset), (0.22, &kick), (0.1, &body), (-0.08, &snare)] {
            add(weight, curve, 0);
        }
        add(0.21, &cymbal, 0);
        add(0.25, &notes, 0);
        add(0.5, &standard(&chord_changes(heard, 4)), 0);
        add(0.27, &standard(&chord_changes(heard, 2)), 0);
        // A note that is followed at once by another, or by a swell, only leads up to a beat.
        let attacks: Vec<_> = onset.iter().map(|onset| onset.max(0.0)).collect();
        add(-0.28, &moving_mean(&attacks, 7), 12);
        add(-0.28, &standardised(&moving_mean(&heard.level[1], 4), 0.0), 11);
        add(-0.15, &standardised(&moving_mean(&heard.level[3], 4), 0.0), 11);
        let chord = standard(&chord_changes(heard, 12));
        Self { onset, notes, rhythm, accent, kick, snare, chord, sounding: sounding(heard) }
    }
}

fn new_notes(heard: &Envelopes) -> Vec<f32> {
    // After a silence every partial is new, which would dwarf all the notes of a legato piece.
    let most = 5.0 * mean(heard.notes.iter().copied());
    let notes: Vec<_> = heard.notes.iter().map(|notes| notes.min(most)).collect();
    let mut notes = blurred(&every_step(heard, &notes));
    // They take a step longer to show than attacks do.
    notes.rotate_left(1);
    standardised(&notes, 0.5)
}

/// Leaves out what is 45 dB below the mean level at either end.
fn sounding(heard: &Envelopes) -> Range<usize> {
    let level = moving_mean(&summed(&heard.level), 1);
    let floor = 0.0056 * level.iter().sum::<f32>() / level.len() as f32;
    let first = level.iter().position(|&level| level > floor).unwrap_or(0);
    first..level.iter().rposition(|&level| level > floor).map_or(first, |last| last + 1)
}

/// The distance between the `reach` chromas before each step and those after it.
fn chord_changes(heard: &Envelopes, reach: usize) -> Vec<f32> {
    let chord = |chromas: &[[f32; 12]]| {
        let sum: [f32; 12] = std::array::from_fn(|class| chromas.iter().map(|c| c[class]).sum());
        let size = sum.iter().map(|part| part * part).sum::<f32>().sqrt() + 1e-4;
        sum.map(|part| part / size)
    };
    let chords: Vec<_> = heard.chroma.windows(reach).map(chord).collect();
    let change = |index: usize| {
        let (before, after) = (chords.get(index.checked_sub(reach)?)?, chords.get(index + 1)?);
        Some(before.iter().zip(after).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt())
    };
    let changes: Vec<_> = (0..=heard.chroma.len()).map(|at| change(at).unwrap_or(0.0)).collect();
    every_step(heard, &changes)
}

/// Fills in a curve that has a value for each chroma.
fn every_step(heard: &Envelopes, curve: &[f32]) -> Vec<f32> {
    (0..heard.steps()).map(|step| at(curve, step as f64 / STEPS_PER_CHROMA as f64)).collect()
}
