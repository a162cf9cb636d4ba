//! The coming exchange as a game: what is at stake, and the mix of moves that cannot be exploited.

use crate::{Corner, Duel, Exchange, Move, Side};

/// What holding each `OpeningKind` is worth, in percent of a Jab's power.
const OPENING_WORTH: [i64; 3] = [70, 55, 25];
/// How much of what has been built is likely to land, in percent.
const BUILD_WORTH: i64 = 40;
/// Stakes are scaled down to this, so that products of three cannot overflow.
const STAKE_MAX: i64 = 1 << 16;

/// What a fighter gains by each move against each move, in the order of `Move::ALL`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes(pub [[i64; 3]; 3]);

impl Stakes {
    pub fn of(duel: &Duel, side: Side) -> Self {
        let (outcomes, jab) = (duel.foresee(), duel.setup().rules.jab_power);
        let gain = |exchange: &Exchange| {
            let opening =
                exchange.earned.map_or(0, |it| jab * OPENING_WORTH[it.kind as usize] / 100);
            (exchange.pull + opening) * if exchange.winner == Some(side) { 1 } else { -1 }
        };
        let [ours, theirs] = [side, side.other()].map(|side| built(duel.corner(side)));
        let stakes = [0, 1, 2].map(|own| {
            [0, 1, 2].map(|other| {
                let exchange = [&outcomes[own][other], &outcomes[other][own]][side];
                gain(exchange) + ours[own] - theirs[other]
            })
        });
        let largest = stakes.as_flattened().iter().fold(0, |most, stake| most.max(stake.abs()));
        Self(stakes.map(|row| row.map(|stake| stake / (largest / STAKE_MAX + 1))))
    }

    /// The size of a usual gain or loss.
    pub fn scale(&self) -> i64 {
        self.0.as_flattened().iter().map(|stake| stake.abs()).sum::<i64>() / 6
    }

    /// The weights that gain most against the worst reply, and that gain. In a game this small the
    /// best mix is one move, or leaves the opponent indifferent between two replies or all three.
    pub fn best_mix(&self) -> ([i64; 3], i64) {
        const PAIRS: [[usize; 2]; 3] = [[0, 1], [1, 2], [2, 0]];
        const UNITS: [[i64; 3]; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
        let edges = PAIRS.map(|[one, other]| self.0.map(|row| row[one] - row[other]));
        let of_two = edges.iter().flat_map(|edge| UNITS.map(|left_out| cross(*edge, left_out)));
        let mixes = UNITS.into_iter().chain(of_two).chain([cross(edges[0], edges[1])]);
        let mixes = mixes.filter_map(|mix| {
            let sum: i64 = mix.iter().sum();
            let is_mix = sum != 0 && mix.iter().all(|weight| weight * sum.signum() >= 0);
            is_mix.then(|| mix.map(|weight| weight * 1_000 / sum))
        });
        let against = |mix: [i64; 3], reply| (0..3).map(|own| mix[own] * self.0[own][reply]).sum();
        let worst = |mix| (0..3).fold(i64::MAX, |least, reply| least.min(against(mix, reply)));
        let best = mixes.map(|mix| (mix, worst(mix))).max_by_key(|(_, gain)| *gain);
        best.map(|(mix, gain)| (mix, gain / 1_000)).expect("one move alone is a mix")
    }
}

/// What each move does to the worth of a fighter's build.
fn built(corner: &Corner) -> [i64; 3] {
    let steps = |played| corner.build_after(played) - corner.build;
    Move::ALL.map(|played| steps(played) * corner.fighter.perks.drop_power * BUILD_WORTH / 100)
}

/// At right angles to both.
fn cross(a: [i64; 3], b: [i64; 3]) -> [i64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_mix_is_the_games_solution() {
        let ring = [[0, 600, -800], [-600, 0, 1_000], [800, -1_000, 0]];
        assert_eq!(Stakes(ring).best_mix(), ([416, 333, 250], 0));
        // Against a broken Guard, a Smash has nothing left to beat that a Jab does not.
        let guard_break = [[0, 600, 600], [-600, 0, 1_000], [800, -1_000, 800]];
        assert_eq!(Stakes(guard_break).best_mix(), ([750, 0, 250], 200));
        assert_eq!(Stakes([[1; 3], [5; 3], [2; 3]]).best_mix(), ([0, 1_000, 0], 5));
    }
}
