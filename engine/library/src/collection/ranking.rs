//! What keeps scores apart, and what a play earns.

use downbeat_sim::bots::BotLevel;
use downbeat_sim::{Ending, PlayerKind, Rank, Rate, ReplayInfo, Setup, Side, Sim, SimState};

use crate::storage::{Category, KeptScore};

pub fn lane_conditions(rate: Rate, tap_only: bool, no_fail: bool) -> String {
    let tap_only = if tap_only { " tap-only" } else { "" };
    let no_fail = if no_fail { " no-fail" } else { "" };
    format!("{}%{tap_only}{no_fail}", rate.percent())
}

pub fn duel_conditions(rival: BotLevel, is_relaxed: bool) -> String {
    format!("duel {}{}", rival.name(), if is_relaxed { " relaxed" } else { "" })
}

/// The conditions that a replay was ranked under, and whose score it was.
pub fn ranked_conditions(about: &ReplayInfo, setup: &Setup) -> Option<(String, Side)> {
    let side = Side::BOTH.into_iter().find(|it| about.players[*it].kind == PlayerKind::Human)?;
    let conditions = match (setup, about.players[side.other()].kind) {
        _ if about.mods.practice => return None,
        (Setup::Lanes(setup), _) => {
            lane_conditions(about.rate, setup.rules.tap_only, setup.rules.no_fail)
        }
        (Setup::Duel(setup), PlayerKind::Bot(rival)) => duel_conditions(rival, setup.rules.relaxed),
        (Setup::Duel(_), _) => return None,
    };
    Some((conditions, side))
}

/// Only a cleared level or a won match has one.
pub fn result_of(sim: &Sim, side: Side, category: Category) -> Option<KeptScore> {
    let (score, rank, accuracy, full_combo) = match sim.state() {
        SimState::Lanes(lanes) if lanes.ending() == Some(Ending::Cleared) => {
            let tally = lanes.tally();
            (tally.score(), lanes.rank(), tally.accuracy(), tally.is_full_combo())
        }
        SimState::Duel(duel) if duel.winner() == Some(side) => {
            (duel.corner(side).points, Rank::F, 0, false)
        }
        _ => return None,
    };
    Some(KeptScore { category, score, rank, accuracy, full_combo, replay: None, played_at: None })
}
