//! What comes of two strikes, and why.

use crate::{DuelRules, Move, Opening, OpeningKind, Passage, Side, Strike, StrikeTiming, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exchange {
    pub beat: Time,
    /// `None` for a fighter who did not press.
    pub strikes: [Option<Strike>; 2],
    pub winner: Option<Side>,
    /// How far the limelight moves toward the winner, in points.
    pub pull: i64,
    pub reason: Reason,
    /// The winner beat a finisher, and was paid for it.
    pub countered: bool,
    pub passage: Passage,
    /// What the exchange before left open.
    pub opening: Option<Opening>,
    /// What this one leaves open.
    pub earned: Option<Opening>,
}

/// What decided an exchange.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reason {
    /// One fighter did not press, or neither did.
    #[default]
    Unanswered,
    /// One move beats the other.
    Ring,
    /// Equal moves, which pull by the difference in their power.
    Clash,
    /// Equal moves, and one fighter had the initiative.
    Initiative,
    BrokenGuard,
}

impl Exchange {
    /// Fills in what comes of `strikes`, given its `opening` and `passage`.
    pub(super) fn decided(self, strikes: [Option<Strike>; 2], rules: &DuelRules) -> Self {
        let (reason, toward_one) = decide(strikes, self.opening);
        let winner = Side::leading(toward_one);
        let outright = winner.filter(|_| reason != Reason::Clash);
        let beaten = outright.and_then(|side| strikes[side.other()]);
        let countered = rules.counter_power > 0 && beaten.is_some_and(|it| it.finisher.is_some());
        let earned = outright.filter(|_| rules.openings).and_then(|holder| {
            let strike = strikes[holder].filter(|it| it.timing != StrikeTiming::OffBeat)?;
            Some(Opening { holder, kind: OpeningKind::won_with(strike.played) })
        });
        let mut pull = toward_one.abs() + if countered { rules.counter_power } else { 0 };
        if self.passage == Passage::Chorus {
            pull += pull * rules.chorus_percent_more / 100;
        }
        Self { strikes, winner, pull, reason, countered, earned, ..self }
    }

    /// Equal moves met, and neither gave way.
    pub fn is_clash(&self) -> bool {
        self.reason == Reason::Clash
    }

    pub fn played(&self, side: Side) -> Option<Move> {
        self.strikes[side].map(|strike| strike.played)
    }

    /// The winner and their strike.
    pub fn winning(&self) -> Option<(Side, Strike)> {
        let side = self.winner?;
        Some((side, self.strikes[side]?))
    }
}

/// With the power that gets through, positive toward player one.
fn decide(strikes: [Option<Strike>; 2], opening: Option<Opening>) -> (Reason, i64) {
    let power = |side: Side| strikes[side].map_or(0, |strike| strike.power) * [1, -1][side];
    let both = power(Side::One) + power(Side::Two);
    let [Some(one), Some(two)] = strikes else { return (Reason::Unanswered, both) };
    let moves = [one.played, two.played];
    match opening {
        // A Smash needs no help against a Guard.
        Some(Opening { holder, kind: OpeningKind::GuardBreak })
            if moves[holder.other()] == Move::Guard && moves[holder] != Move::Smash =>
        {
            (Reason::BrokenGuard, power(holder))
        }
        Some(Opening { holder, kind: OpeningKind::Initiative }) if one.played == two.played => {
            (Reason::Initiative, power(holder))
        }
        _ if one.played == two.played => (Reason::Clash, both),
        _ if one.played == two.played.counter() => (Reason::Ring, power(Side::One)),
        _ => (Reason::Ring, power(Side::Two)),
    }
}
