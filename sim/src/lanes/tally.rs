//! The running result of a lane level.

use crate::{Chart, Grade, LaneRules, NoteKind, Time};

pub const SCORE_MAX: i64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Failed, or left before the end.
    F,
    D,
    C,
    B,
    A,
    S,
    /// Every note Perfect, with nothing dropped and no harm taken.
    SS,
}

impl Rank {
    pub const ALL: [Self; 7] = [Self::F, Self::D, Self::C, Self::B, Self::A, Self::S, Self::SS];

    pub const fn name(self) -> &'static str {
        ["F", "D", "C", "B", "A", "S", "SS"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub perfect: i64,
    pub good: i64,
    pub miss: i64,
    pub sustained: i64,
    pub dropped: i64,
    pub hurt: i64,
    pub collected: i64,
    pub stumbles: i64,
    pub combo: i64,
    pub best_combo: i64,
    pub(super) points: i64,
    points_possible: i64,
    error_sum: i64,
    error_square_sum: i64,
}

impl Tally {
    pub(super) fn new(chart: &Chart, rules: &LaneRules) -> Self {
        let points_possible = chart.notes().iter().map(|note| worth(note.kind, false, rules)).sum();
        Self { points_possible, ..Self::default() }
    }

    /// Leaves notes out of what was possible. Each comes with whether its head has been hit.
    pub(super) fn forgive(
        &mut self,
        notes: impl Iterator<Item = (NoteKind, bool)>,
        rules: &LaneRules,
    ) {
        self.points_possible -= notes.map(|(kind, is_hit)| worth(kind, is_hit, rules)).sum::<i64>();
    }

    pub(super) fn add_hit(&mut self, grade: Grade, error: Time, points: i64) {
        *if grade == Grade::Perfect { &mut self.perfect } else { &mut self.good } += 1;
        self.combo += 1;
        self.best_combo = self.best_combo.max(self.combo);
        self.points += points;
        self.error_sum += error.micros();
        self.error_square_sum += error.micros() * error.micros();
    }

    pub fn hits(&self) -> i64 {
        self.perfect + self.good
    }

    /// Out of `SCORE_MAX`.
    pub fn score(&self) -> i64 {
        self.points.max(0) * SCORE_MAX / self.points_possible.max(1)
    }

    /// In hundredths of a percent of the notes judged so far. A Good counts half.
    pub fn accuracy(&self) -> i64 {
        match self.hits() + self.miss {
            0 => 10_000,
            judged => (self.perfect * 10_000 + self.good * 5_000) / judged,
        }
    }

    /// Late is positive.
    pub fn mean_error(&self) -> Time {
        Time::from_micros(self.error_sum / self.hits().max(1))
    }

    /// The standard deviation of the hits' errors.
    pub fn spread(&self) -> Time {
        let mean = self.mean_error().micros();
        Time::from_micros((self.error_square_sum / self.hits().max(1) - mean * mean).max(0).isqrt())
    }

    /// Nothing has ended the combo.
    pub fn is_full_combo(&self) -> bool {
        self.miss + self.dropped + self.hurt + self.stumbles == 0
    }

    pub(super) fn rank_if_cleared(&self) -> Rank {
        match self.score() {
            _ if self.is_full_combo() && self.good == 0 && self.perfect > 0 => Rank::SS,
            900_000.. => Rank::S,
            800_000.. => Rank::A,
            700_000.. => Rank::B,
            550_000.. => Rank::C,
            _ => Rank::D,
        }
    }
}

/// The points that a note still has to give.
fn worth(kind: NoteKind, is_hit: bool, rules: &LaneRules) -> i64 {
    let has_head = kind.is_graded() && !is_hit;
    let has_tail = kind.end().is_some() && !rules.tap_only;
    (rules.perfect_points + rules.precision_points) * i64::from(has_head)
        + rules.sustain_points * i64::from(has_tail)
}
