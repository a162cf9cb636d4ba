//! Groups the beats into bars of three or four.

use super::cues::Cues;
use super::viterbi::likeliest_path;
use crate::curve::{at, mean};

/// The beats of a bar of four, and then those of a bar of three.
const PLACES: usize = 7;
const NEXT: [usize; PLACES] = [1, 2, 3, 0, 5, 6, 4];
/// What an odd bar or a change of metre costs, in units of stress.
const BREAK: f32 = 45.0;
/// What each beat in a bar of three costs: far more music is in four.
const WALTZ: f32 = 0.15;

/// The beats that start a run of equal bars, each with the length of those bars.
pub(super) fn bars(cues: &Cues, beats: &[f64]) -> Vec<(usize, u8)> {
    // A bar starts with a new chord and a bass note, and often after a pick-up.
    let stress = |(index, &beat): (usize, &f64)| {
        let pick_up = at(&cues.onset, (beats[index.max(1) - 1] + beat) / 2.0);
        3.0 * at(&cues.chord, beat) + at(&cues.kick, beat) + pick_up
    };
    let stresses: Vec<_> = beats.iter().enumerate().map(stress).collect();
    let fits = |index: usize| {
        let near = &stresses[index.saturating_sub(12)..(index + 12).min(beats.len())];
        let stress = stresses[index] - mean(near.iter().copied());
        [stress, 0.0, 0.0, 0.0, 0.8 * stress - WALTZ, -WALTZ, -WALTZ]
    };
    let moves = |place| NEXT.iter().position(|&next| next == place).map(|from| (from, 0.0));
    let path = likeliest_path(&(0..beats.len()).map(fits).collect::<Vec<_>>(), BREAK, moves);
    let mut runs = Vec::new();
    let mut start = 0;
    for run in path.chunk_by(|&a, &b| NEXT[a] == b) {
        let first = run.iter().position(|place| place % 4 == 0);
        runs.extend(first.map(|first| (start + first, if run[0] < 4 { 4 } else { 3 })));
        start += run.len();
    }
    runs
}
