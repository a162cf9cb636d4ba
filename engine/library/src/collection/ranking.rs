//! What keeps scores apart, and what a play earns.

use downbeat_sim::{Ending, PlayerKind, Rank, ReplayInfo, Setup, Side, Sim, SimState};

use crate::storage::{Category, Conditions, KeptScore, LaneConditions};

/// The conditions that a replay was ranked under, and whose score it was.
pub fn ranked_conditions(about: &ReplayInfo, setup: &Setup) -> Option<(Conditions, Side)> {
    let side = Side::BOTH.into_iter().find(|it| about.players[*it].kind == PlayerKind::Human)?;
    let opponent = &about.players[side.other()];
    let conditions = match (setup, opponent.kind) {
        _ if about.mods.practice => return None,
        (Setup::Lanes(setup), _) => {
            Conditions::Lanes(LaneConditions::of(about.rate, about.mods, &setup.rules))
        }
        // A bot with a name is an arcade rival, which has habits of its own.
        (Setup::Duel(setup), PlayerKind::Bot(rival)) if opponent.name.is_empty() => {
            Conditions::Duel { rival, is_relaxed: setup.rules.relaxed }
        }
        (Setup::Duel(_), _) => return None,
    };
    Some((conditions, side))
}

/// Only a cleared level or a won match has one.
pub fn result_of(sim: &Sim, side: Side, category: Category) -> Option<KeptScore> {
    let (score, letter, accuracy, full_combo) = match sim.state() {
        SimState::Lanes(lanes) if lanes.ending() == Some(Ending::Cleared) => {
            let card = lanes.scorecard();
            (card.score, card.letter, card.accuracy.hundredths(), card.is_full_combo)
        }
        SimState::Duel(duel) if duel.winner() == Some(side) => {
            (duel.corner(side).points, Rank::F.into(), 0, false)
        }
        _ => return None,
    };
    Some(KeptScore { category, score, letter, accuracy, full_combo, replay: None, played_at: None })
}
