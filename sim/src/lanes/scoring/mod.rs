//! Another game's count of a play: its judgements, accuracy and score.

mod fixed;
mod formulas;
mod weights;
mod wife;

pub use wife::WifeCurve;

use formulas::RunningScore;
use weights::{ExWeights, Weights};

use super::rulebook::{Holds, Rulebook};
use crate::{Chart, LaneRules, Note, NoteKind, Tier, Time};

/// A share, in millionths of a percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Accuracy(pub i64);

impl Accuracy {
    pub const FULL: Self = Self(100_000_000);

    /// All of nothing is full.
    pub(super) fn of(earned: i64, offered: i64) -> Self {
        let share = (i128::from(earned) * i128::from(Self::FULL.0)).checked_div(offered.into());
        share.map_or(Self::FULL, |share| Self(share as i64))
    }

    /// Of a percent, with the rest cut off.
    pub const fn hundredths(self) -> i64 {
        self.0 / 10_000
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScoreSheet {
    weights: Weights,
    pub counts: [i64; 6],
    /// How many times the combo has ended.
    pub breaks: i64,
    /// Those within ITG's inner window.
    inner: i64,
    kept: i64,
    /// Holds and rolls that have been settled, and mines set off.
    tails: i64,
    mines: i64,
    points: i64,
    /// The whole chart's.
    points_possible: i64,
    score: RunningScore,
    score_possible: i64,
}

impl ScoreSheet {
    /// `None` for our own judge.
    pub fn new(chart: &Chart, rules: &LaneRules, book: &Rulebook) -> Option<Self> {
        let weights = Weights::of(rules)?;
        let (mut judgements, mut tails, mut row) = (0, 0, None);
        let are_tails_apart = matches!(book.holds, Holds::Apart(_)) && !rules.tap_only;
        for Note { time, kind, .. } in chart.notes().iter().filter(|note| note.kind.is_graded()) {
            judgements += i64::from(row.replace(time) != Some(time) || !book.judges_rows);
            judgements += i64::from(are_tails_apart && matches!(kind, NoteKind::Hold { .. }));
            tails += i64::from(kind.end().is_some() && !rules.tap_only);
        }
        Some(Self {
            weights,
            counts: [0; 6],
            breaks: 0,
            inner: 0,
            kept: 0,
            tails: 0,
            mines: 0,
            points: 0,
            points_possible: judgements * weights.tiers[0] + tails * weights.kept,
            score: RunningScore::new(weights.formula),
            score_possible: RunningScore::flawless(weights.formula, judgements),
        })
    }

    /// Counts one judgement of so many `notes`, and returns what `combo` becomes.
    pub fn add(&mut self, tier: Tier, error: Option<Time>, notes: i64, combo: i64) -> i64 {
        self.counts[tier as usize] += 1;
        self.inner += i64::from(error.is_some_and(|error| error.abs() <= ExWeights::INNER_WINDOW));
        self.points += match self.weights.curve.zip(error) {
            Some((curve, error)) => curve.points(error),
            None => self.weights.tiers[tier as usize],
        };
        let combo = if tier <= self.weights.combo_to { combo + notes } else { 0 };
        self.breaks += i64::from(combo == 0);
        self.score.add(tier, combo);
        combo
    }

    pub fn add_tail(&mut self, tail: TailFate) {
        self.tails += 1;
        self.kept += i64::from(tail == TailFate::Kept);
        self.points += match tail {
            TailFate::Kept => self.weights.kept,
            TailFate::Dropped => self.weights.dropped,
            TailFate::NeverHeld => self.weights.never_held,
        };
    }

    pub fn add_mine(&mut self) {
        self.mines += 1;
        self.points += self.weights.mine;
    }

    fn judged(&self) -> i64 {
        self.counts.iter().sum()
    }

    /// What a flawless play would have by now.
    fn offered(&self) -> i64 {
        self.judged() * self.weights.tiers[0] + self.tails * self.weights.kept
    }

    pub fn accuracy(&self) -> Accuracy {
        let floor = if self.weights.can_be_negative { i64::MIN } else { 0 };
        Accuracy::of(self.points.max(floor), self.offered())
    }

    /// It means something under ITG alone.
    pub fn ex(&self) -> Accuracy {
        let by_tier: i64 = self.counts.iter().zip(ExWeights::TIERS).map(|(n, each)| n * each).sum();
        let earned = by_tier
            + self.inner * (ExWeights::INNER - ExWeights::TIERS[0])
            + self.kept * ExWeights::KEPT
            + self.mines * ExWeights::MINE;
        Accuracy::of(earned.max(0), self.judged() * ExWeights::INNER + self.tails * ExWeights::KEPT)
    }

    pub fn score(&self) -> i64 {
        let [accuracy, points] = [self.offered(), self.points_possible].map(|of| [self.points, of]);
        self.score.score(self.score_possible, accuracy, points, self.weights.score_thousandths)
    }
}

/// What became of a hold or roll.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TailFate {
    Kept,
    Dropped,
    /// Its head was missed.
    NeverHeld,
}
