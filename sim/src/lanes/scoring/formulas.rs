//! The score that each game keeps beside its accuracy.

use super::fixed::{ONE, exp_of_minus, ln, ratio, times};
use crate::{SCORE_MAX, Tier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    /// The points so far, out of the whole chart's.
    Points,
    /// osu!'s ScoreV1: half for the judgements, and half for a bonus that bad ones spoil.
    Bonus,
    /// osu!lazer's and ScoreV2: mostly a steep curve of the accuracy, and a little for the combo.
    Curve { combo_percent: i64 },
    /// Quaver's: each judgement, with a multiplier that good ones build up.
    Multiplier,
}

/// What a formula has added up so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningScore {
    formula: Formula,
    /// The bonus or the multiplier.
    meter: usize,
    sum: i64,
}

const BONUS_FULL: usize = 100;
const MULTIPLIER_FULL: usize = 150;
/// From this combo on, osu!lazer pays no more for it.
const COMBO_FULL: usize = 400;

const BONUS_ROOTS: [i64; BONUS_FULL + 1] = {
    let (mut roots, mut bonus) = ([0; BONUS_FULL + 1], 0);
    while bonus <= BONUS_FULL {
        roots[bonus] = ((bonus as u128) << 60).isqrt() as i64;
        bonus += 1;
    }
    roots
};

/// Logarithms to base 4, and never under a half.
const COMBO_WORTHS: [i64; COMBO_FULL + 1] = {
    let (mut worths, mut combo) = ([ONE / 2; COMBO_FULL + 1], 3);
    while combo <= COMBO_FULL {
        worths[combo] = ratio(ln(combo as i64 * ONE), ln(4 * ONE));
        combo += 1;
    }
    worths
};

impl RunningScore {
    pub fn new(formula: Formula) -> Self {
        Self { formula, meter: if formula == Formula::Bonus { BONUS_FULL } else { 0 }, sum: 0 }
    }

    /// `combo` is as the judgement leaves it.
    pub fn add(&mut self, tier: Tier, combo: i64) {
        let by_tier = |values: [i64; 6]| values[tier as usize];
        let mut step = |steps, full: usize| {
            self.meter = self.meter.saturating_add_signed(by_tier(steps) as isize).min(full);
            self.meter
        };
        self.sum += match self.formula {
            Formula::Points => 0,
            Formula::Bonus => {
                let root = BONUS_ROOTS[step([2, 1, -8, -24, -44, -100], BONUS_FULL)];
                by_tier([320, 300, 200, 100, 50, 0]) * ONE + by_tier([32, 32, 16, 8, 4, 0]) * root
            }
            Formula::Curve { .. } => {
                by_tier([300, 300, 200, 100, 50, 0]) * COMBO_WORTHS[COMBO_FULL.min(combo as usize)]
            }
            Formula::Multiplier => {
                let multiplier = step([1, 1, 1, -10, 1, -20], MULTIPLIER_FULL) / 10;
                by_tier([100, 50, 25, 10, 5, 0]) + 10 * multiplier as i64
            }
        };
    }

    /// What a flawless play of so many judgements adds up to.
    pub fn flawless(formula: Formula, judgements: i64) -> i64 {
        // By then, every formula pays the same for each.
        let warm_up = judgements.min(COMBO_FULL as i64);
        let (mut score, mut before) = (Self::new(formula), 0);
        for combo in 1..=warm_up {
            before = score.sum;
            score.add(Tier::Best, combo);
        }
        score.sum + (score.sum - before) * (judgements - warm_up)
    }

    /// Out of `SCORE_MAX`, and scaled by `thousandths`. `accuracy` is of the notes so far, and `points`
    /// of the whole chart's, each as a fraction.
    pub fn score(
        &self,
        flawless: i64,
        accuracy: [i64; 2],
        points: [i64; 2],
        thousandths: i64,
    ) -> i64 {
        let most = i128::from(SCORE_MAX * thousandths / 1_000);
        let share = |[above, below]: [i64; 2], most: i128| {
            (i128::from(above.max(0)) * most / i128::from(below.max(1))) as i64
        };
        let rounded = |fraction| (share(fraction, 2 * most) + 1) / 2;
        match self.formula {
            Formula::Points => share(points, most),
            // Even a mine's Miss is paid its multiplier.
            Formula::Multiplier => share([self.sum.min(flawless), flawless], most),
            Formula::Bonus => rounded([self.sum, flawless]),
            Formula::Curve { combo_percent } => {
                let fixed = |fraction| share(fraction, ONE.into());
                // The last power of the accuracy, times the progress, is the share of all the points.
                let accuracy = fixed(accuracy).max(1);
                let curve = exp_of_minus(times(ONE + 2 * accuracy, -ln(accuracy)));
                let parts = combo_percent * fixed([self.sum, flawless])
                    + (100 - combo_percent) * times(curve, fixed(points));
                rounded([parts, 100 * ONE])
            }
        }
    }
}
