//! Viterbi's algorithm.

use crate::curve::best;

/// The state at each moment, such that their `fits` less the prices of the moves between them are
/// highest. `moves` lists where a state may be reached from and at what price, and any other move
/// costs `leap`.
pub(super) fn likeliest_path<const STATES: usize, Moves: IntoIterator<Item = (usize, f32)>>(
    fits: &[[f32; STATES]],
    leap: f32,
    moves: impl Fn(usize) -> Moves,
) -> Vec<usize> {
    let leader = |scores: &[f32]| best(0..STATES, |&state| scores[state]).unwrap_or_default().0;
    let mut scores = [0.0; STATES];
    let mut sources = Vec::with_capacity(fits.len());
    for fits in fits {
        let (before, leader) = (scores, leader(&scores));
        sources.push(std::array::from_fn::<u8, STATES, _>(|state| {
            let moves = [(leader, leap)].into_iter().chain(moves(state));
            let gain = |&(from, price): &(usize, f32)| before[from] - before[leader] - price;
            let ((from, _), score) = best(moves, gain).unwrap_or_default();
            scores[state] = score + fits[state];
            from as u8
        }));
    }
    let mut state = leader(&scores);
    let back = |from: &[u8; STATES]| {
        let earlier = from[state].into();
        std::mem::replace(&mut state, earlier)
    };
    let mut path: Vec<_> = sources.iter().rev().map(back).collect();
    path.reverse();
    path
}
