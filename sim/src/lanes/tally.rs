//! The running result of a lane level.

use super::rulebook::Rulebook;
use super::scoring::{Accuracy, ScoreSheet, TailFate};
use crate::{Chart, Grade, LaneRules, NoteKind, Tier, Time};

pub const SCORE_MAX: i64 = 1_000_000;

/// Its counts are of heads and tails, under any judge. Its combo, score and accuracy are the judge's.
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
    /// Hits since health was last lost.
    pub(super) streak: i64,
    points: i64,
    points_possible: i64,
    error_sum: i64,
    error_square_sum: i64,
    /// Holds and rolls that have been settled, if they count in accuracy.
    tails: Option<i64>,
    /// `None` under our own judge.
    pub(super) sheet: Option<ScoreSheet>,
}

impl Tally {
    pub(super) fn new(chart: &Chart, rules: &LaneRules, book: &Rulebook) -> Self {
        let points_possible = chart.notes().iter().map(|note| worth(note.kind, false, rules)).sum();
        let (tails, sheet) =
            (rules.tails_in_accuracy.then_some(0), ScoreSheet::new(chart, rules, book));
        Self { points_possible, tails, sheet, ..Self::default() }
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
        self.streak += 1;
        if self.sheet.is_none() {
            self.set_combo(self.streak);
        }
        self.points += points;
        self.error_sum += error.micros();
        self.error_square_sum += error.micros() * error.micros();
    }

    pub(super) fn set_combo(&mut self, combo: i64) {
        (self.combo, self.best_combo) = (combo, self.best_combo.max(combo));
    }

    /// Ends the streak, and under our own judge the combo.
    pub(super) fn add_harm(&mut self) {
        self.streak = 0;
        if self.sheet.is_none() {
            self.combo = 0;
        }
    }

    /// Another game's judgement, of so many notes.
    pub(super) fn add_judgement(&mut self, tier: Tier, error: Option<Time>, notes: i64) {
        if let Some(sheet) = &mut self.sheet {
            let combo = sheet.add(tier, error, notes, self.combo);
            self.set_combo(combo);
        }
    }

    pub(super) fn add_tail(&mut self, fate: TailFate, rules: &LaneRules) {
        self.tails = self.tails.map(|tails| tails + 1);
        self.dropped += i64::from(fate == TailFate::Dropped);
        if fate == TailFate::Kept {
            self.sustained += 1;
            self.points += rules.sustain_points;
        }
        self.sheet.iter_mut().for_each(|sheet| sheet.add_tail(fate));
    }

    pub(super) fn add_hurt(&mut self, by: NoteKind, rules: &LaneRules) {
        self.hurt += 1;
        self.points -= rules.hazard_penalty;
        self.sheet.iter_mut().filter(|_| by == NoteKind::Mine).for_each(ScoreSheet::add_mine);
    }

    pub fn hits(&self) -> i64 {
        self.perfect + self.good
    }

    /// Out of `SCORE_MAX`.
    pub fn score(&self) -> i64 {
        let ours = || self.points.max(0) * SCORE_MAX / self.points_possible.max(1);
        self.sheet.as_ref().map_or_else(ours, ScoreSheet::score)
    }

    /// In hundredths of a percent.
    pub fn accuracy(&self) -> i64 {
        self.exact_accuracy().hundredths()
    }

    /// Of the notes judged so far. Under our own judge a Good counts half.
    pub fn exact_accuracy(&self) -> Accuracy {
        let (kept, tails) = self.tails.map_or((0, 0), |tails| (self.sustained, tails));
        let halves = 2 * (self.perfect + kept) + self.good;
        let ours = || Accuracy::of(halves, 2 * (self.hits() + self.miss + tails));
        self.sheet.as_ref().map_or_else(ours, ScoreSheet::accuracy)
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
        let breaks = self.sheet.map_or(self.hurt + self.stumbles, |sheet| sheet.breaks);
        self.miss + self.dropped + breaks == 0
    }
}

/// The points that a note still has to give.
fn worth(kind: NoteKind, is_hit: bool, rules: &LaneRules) -> i64 {
    let has_head = kind.is_graded() && !is_hit;
    let has_tail = kind.end().is_some() && !rules.tap_only;
    (rules.perfect_points + rules.precision_points) * i64::from(has_head)
        + rules.sustain_points * i64::from(has_tail)
}
