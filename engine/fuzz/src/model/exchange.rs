//! Who wins an exchange, by how much, and what that leaves open.

use downbeat_sim::Move::{Guard, Jab, Smash};
use downbeat_sim::OpeningKind::{GuardBreak, Initiative, Riposte};
use downbeat_sim::{
    DuelSetup, Exchange, Opening, Passage, Reason, Side, Strike, StrikeTiming, Time,
};

use super::pace::passage_at;

pub fn settle(
    setup: &DuelSetup,
    beat: Time,
    mut strikes: [Option<Strike>; 2],
    opening: Option<Opening>,
) -> Exchange {
    let (rules, passage) = (&setup.rules, passage_at(setup, beat));
    let holds = |holder, kind| opening == Some(Opening { holder, kind });
    for side in Side::BOTH {
        if let Some(strike) =
            strikes[side].as_mut().filter(|it| it.played == Smash && holds(side, Riposte))
        {
            strike.power = strike.power * (100 + rules.riposte_percent_more) / 100;
        }
    }
    // Why a side's move stops the other's, if it does.
    let stops = |side: Side| match (strikes[side]?.played, strikes[side.other()]?.played) {
        (Guard, _) if holds(side.other(), GuardBreak) => None,
        (Jab, Smash) | (Smash, Guard) | (Guard, Jab) => Some(Reason::Ring),
        (_, Guard) if holds(side, GuardBreak) => Some(Reason::BrokenGuard),
        (own, other) => (own == other && holds(side, Initiative)).then_some(Reason::Initiative),
    };
    let lands = |side: Side| {
        strikes[side].filter(|_| stops(side.other()).is_none()).map_or(0, |it| it.power)
    };
    let otherwise = if strikes.contains(&None) { Reason::Unanswered } else { Reason::Clash };
    let reason = stops(Side::One).or(stops(Side::Two)).unwrap_or(otherwise);
    let toward_one = lands(Side::One) - lands(Side::Two);
    let (winner, mut pull) = (Side::leading(toward_one), toward_one.abs());
    let (mut countered, mut earned) = (false, None);
    if let Some(holder) = winner.filter(|_| reason != Reason::Clash) {
        let won_with = strikes[holder].expect("only a move wins");
        if let Some(Strike { finisher: Some(_), .. }) = strikes[holder.other()] {
            (countered, pull) = (rules.counter_power != 0, pull + rules.counter_power);
        }
        if rules.openings && won_with.timing != StrikeTiming::OffBeat {
            earned = Some(Opening {
                holder,
                kind: [Initiative, GuardBreak, Riposte][won_with.played as usize],
            });
        }
    }
    if passage == Passage::Chorus {
        pull = pull * (100 + rules.chorus_percent_more) / 100;
    }
    Exchange { beat, strikes, winner, pull, reason, countered, passage, opening, earned }
}
