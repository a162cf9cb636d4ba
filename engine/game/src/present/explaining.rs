//! Words for why an exchange went as it did, and for what the song is doing to the fight.

use downbeat_sim::{Duel, DuelPhase, DuelRules, EventKind, Exchange, Move, Opening, OpeningKind};
use downbeat_sim::{Passage, Reason, Side, StrikeTiming, Time};
use downbeat_view::Explanation;

use super::FrameMoment;

/// It stays until the next exchange, or for this long.
const SHOWN_SECONDS: f32 = 1.6;

/// Out of 100, and never nothing for something.
pub(super) fn limelight_units(points: i64, rules: &DuelRules) -> i64 {
    ((points * 100 + rules.limelight_to_win / 2) / rules.limelight_to_win).max(1)
}

/// `names` tell the two apart.
pub(super) fn explanation(
    duel: &Duel,
    names: &[String; 2],
    moment: &FrameMoment,
) -> Option<Explanation> {
    let (exchange, age) = moment.latest(|event| match event.what {
        EventKind::Fired(exchange) => Some(Some(exchange)),
        EventKind::SoloBegan { .. } | EventKind::RoundBegan { .. } => Some(None),
        _ => None,
    })?;
    let exchange = exchange.filter(|it| age < SHOWN_SECONDS && it.strikes != [None; 2])?;
    let pull = limelight_units(exchange.pull, &duel.setup().rules);
    Some(Explanation {
        moves: Side::BOTH.map(|side| exchange.played(side)),
        verb: exchange.winner.map_or("ties", |side| ["beats", "loses to"][side]),
        winner: exchange.winner.map(|side| (side, pull)),
        why: why(duel, names, &exchange),
        age,
    })
}

fn why(duel: &Duel, names: &[String; 2], exchange: &Exchange) -> String {
    let Some((side, strike)) = exchange.winning() else { return "Same move, same power".into() };
    let (fighter, beaten) = (&duel.corner(side).fighter, exchange.strikes[side.other()]);
    let is_better_timed = beaten.is_some_and(|it| (strike.timing as u8) < it.timing as u8);
    let cause = match exchange.reason {
        Reason::Ring | Reason::Unanswered => "",
        Reason::Clash if is_better_timed => " the tie: better timed",
        Reason::Clash => " the tie: more power",
        Reason::Initiative => " the tie: had the Initiative",
        Reason::BrokenGuard => ": that Guard was broken",
    };
    let string =
        |side: Side, index: u8| &duel.corner(side).fighter.strings()[usize::from(index)].name;
    let has_riposte =
        exchange.opening == Some(Opening { holder: side, kind: OpeningKind::Riposte });
    let countered = beaten.and_then(|it| it.finisher).filter(|_| exchange.countered);
    let knack = if fighter.perks.fresh_percent > 0 { "Fresh move" } else { "Built-up Drop" };
    let bonuses = [
        (has_riposte && strike.played == Move::Smash).then(|| "Riposte ×2".into()),
        countered.map(|index| format!("Countered {}", string(side.other(), index))),
        strike.finisher.map(|index| format!("{} finisher", string(side, index))),
        strike.is_boosted.then(|| knack.into()),
        (exchange.passage == Passage::Chorus).then(|| "Chorus ×2".into()),
        (strike.timing == StrikeTiming::OffBeat).then(|| "Off the beat: half".into()),
    ];
    let winner = format!("{} wins{cause}", names[side]);
    bonuses.into_iter().flatten().take(3).fold(winner, |all, bonus| format!("{all} · {bonus}"))
}

/// What the song is doing to the fight, or is about to.
pub(super) fn passage_note(duel: &Duel, time: Time) -> Option<&'static str> {
    let DuelPhase::Fight { .. } = duel.stage() else { return None };
    let setup = duel.setup();
    match (setup.passage_at(time), setup.passage_at(setup.tempo.next_bar(time))) {
        (Passage::Chorus, _) => Some("CHORUS ×2"),
        (Passage::Rest, _) => Some("REST"),
        (Passage::Fill, _) => Some("FILL · HYPE ×3"),
        (_, Passage::Rest) => Some("Rest next"),
        (_, Passage::Chorus) => Some("Chorus next"),
        _ => None,
    }
}
