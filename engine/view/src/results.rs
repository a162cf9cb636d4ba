//! The screen after a play.

use downbeat_content::fighters::{Costume, Fighter, Stage};
use downbeat_sim::{Letter, Side, Tier};

use super::{Acting, Menu, Musician};

#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// Such as "CLEARED", "FULL COMBO", "FAILED" or "RIFF WINS".
    pub headline: String,
    /// Song, chart and badges.
    pub subtitle: String,
    pub new_best: bool,
    pub outcome: Outcome,
    /// Two to six buttons. Its `text` has any advice, and its `help` is about the selected one.
    pub menu: Menu,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Lanes(LaneResult),
    Duel(DuelResult),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    pub label: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LaneResult {
    pub musician: Musician,
    /// Such as "Wife3 J4".
    pub judge: &'static str,
    pub letter: Letter,
    pub score: i64,
    /// In hundredths. It stands in for the score where the judge's own game has none.
    pub percent: Option<i64>,
    /// Three or six, best first.
    pub counts: Vec<JudgementCount>,
    /// Up to six, such as accuracy, best combo and mean error.
    pub figures: Vec<Figure>,
    pub histogram: Histogram,
    /// Each judged note, in order.
    pub graph: Vec<GraphPoint>,
    /// How it ended against the ghost, if there was one.
    pub race: Option<super::Race>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JudgementCount {
    pub word: &'static str,
    pub tier: Tier,
    pub count: i64,
}

/// How many hits had each error, in equal bins from `-reach_ms` (early) to `reach_ms` (late).
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// An odd number of them, so that one is centred on zero.
    pub bins: Vec<u32>,
    pub reach_ms: f32,
    pub perfect_ms: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GraphPoint {
    /// From 0 to 1 through the song, like `health` from empty to full.
    pub progress: f32,
    pub health: f32,
    /// `None` for a miss.
    pub error_ms: Option<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DuelResult {
    pub fighters: [Fighter; 2],
    pub costumes: [Costume; 2],
    pub stage: Option<Stage>,
    pub players: [String; 2],
    pub winner: Side,
    /// A label, with the left and the right fighter's value: rounds, points, best streak, and so on.
    pub table: Vec<(String, [String; 2])>,
    /// The limelight after each exchange of the match, from -1 (left) to 1 (right).
    pub graph: Vec<f32>,
    /// What each side kept doing, and how often that was read. Each is at most 54 characters.
    pub habits: [String; 2],
    /// Where along the graph, from 0 to 1, a side had the answer three times running.
    pub reads: Vec<(f32, Side)>,
}

impl LaneResult {
    /// Each count with its share of them all.
    pub fn tallies(&self) -> impl Iterator<Item = (JudgementCount, f32)> {
        let total = self.counts.iter().map(|it| it.count).sum::<i64>().max(1) as f32;
        self.counts.iter().map(move |it| (*it, it.count as f32 / total))
    }
}

impl DuelResult {
    /// What a fighter does on a screen of this age.
    pub fn acting(&self, side: Side, age: f32) -> Acting {
        Acting::bowing(side == self.winner, age)
    }
}
