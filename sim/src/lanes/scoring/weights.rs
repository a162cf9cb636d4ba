//! What each game's judgements are worth.

use super::formulas::Formula;
use super::wife::{self, WifeCurve};
use crate::{Judge, LaneRules, Rate, Tier, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights {
    /// By tier. Accuracy is out of the first.
    pub tiers: [i64; 6],
    /// Takes the place of `tiers` for a press.
    pub curve: Option<WifeCurve>,
    /// For a hold or roll whose release is not timed: kept, let go, and with its head missed.
    pub kept: i64,
    pub dropped: i64,
    pub never_held: i64,
    pub mine: i64,
    /// The worst judgement that keeps the combo.
    pub combo_to: Tier,
    pub can_be_negative: bool,
    pub formula: Formula,
    /// What mods leave of the score.
    pub score_thousandths: i64,
}

/// ITG's second score, in half points.
pub struct ExWeights;

impl ExWeights {
    pub const INNER_WINDOW: Time = Time::from_millis(15);
    pub const INNER: i64 = 7;
    pub const TIERS: [i64; 6] = [6, 4, 2, 0, 0, 0];
    pub const KEPT: i64 = 2;
    pub const MINE: i64 = -2;
}

const PLAIN: Weights = Weights {
    tiers: [0; 6],
    curve: None,
    kept: 0,
    dropped: 0,
    never_held: 0,
    mine: 0,
    combo_to: Tier::Fifth,
    can_be_negative: false,
    formula: Formula::Points,
    score_thousandths: 1_000,
};

impl Weights {
    /// `None` for our own judge, whose points are rule values.
    pub fn of(rules: &LaneRules) -> Option<Self> {
        let halved = |times: &[bool]| 1_000 >> times.iter().filter(|is_on| **is_on).count();
        let is_slowed = rules.rate < Rate::NORMAL;
        let curve = |combo_percent| Self {
            tiers: [305, 300, 200, 100, 50, 0],
            formula: Formula::Curve { combo_percent },
            ..PLAIN
        };
        Some(match rules.judge {
            Judge::Downbeat => return None,
            Judge::Osu => {
                let score_thousandths =
                    halved(&[rules.easy, rules.no_fail && !rules.score_v2, is_slowed]);
                let tiers = [300, 300, 200, 100, 50, 0];
                match rules.score_v2 {
                    true => Self { score_thousandths, ..curve(20) },
                    false => Self { score_thousandths, tiers, formula: Formula::Bonus, ..PLAIN },
                }
            }
            Judge::OsuLazer => {
                let tenths = if is_slowed { i64::from(rules.rate.percent()) / 10 - 4 } else { 10 };
                Self {
                    score_thousandths: halved(&[rules.easy, rules.no_fail]) * tenths / 10,
                    ..curve(15)
                }
            }
            Judge::Wife3(level) => Self {
                tiers: [wife::BEST, 0, 0, 0, 0, wife::MISS],
                curve: Some(WifeCurve::at(level)),
                dropped: wife::LOST_HOLD,
                never_held: wife::LOST_HOLD,
                mine: -7 * wife::POINT,
                combo_to: Tier::Third,
                can_be_negative: true,
                ..PLAIN
            },
            Judge::Itg => {
                let tiers = [5, 4, 2, 0, -6, -12];
                Self { tiers, kept: 5, mine: -6, combo_to: Tier::Third, ..PLAIN }
            }
            // In quarters of a percent.
            Judge::Quaver => Self {
                tiers: [400, 393, 260, 100, -400, -200],
                formula: Formula::Multiplier,
                ..PLAIN
            },
        })
    }
}
