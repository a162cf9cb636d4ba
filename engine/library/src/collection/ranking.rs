//! What keeps scores apart, and what a play earns.

use downbeat_sim::bots::Level;
use downbeat_sim::{Chart, Ending, Note, Rank, Rate, ReplayInfo, Setup, Side, Sim, State};

use crate::storage::{Category, Score};

pub const HUMAN: &str = "human";
/// A replay says how its chart was changed by these words after the chart's name.
pub const MIRROR: &str = " · mirror";
pub const PRACTICE: &str = " · practice";

pub fn lane_conditions(rate: Rate, tap_only: bool, no_fail: bool) -> String {
    let tap_only = if tap_only { " tap-only" } else { "" };
    let no_fail = if no_fail { " no-fail" } else { "" };
    format!("{}%{tap_only}{no_fail}", rate.percent())
}

pub fn duel_conditions(rival: Level, is_relaxed: bool) -> String {
    format!("duel {}{}", rival.name(), if is_relaxed { " relaxed" } else { "" })
}

/// The conditions that a replay was ranked under, and whose score it was.
pub fn ranked_conditions(about: &ReplayInfo, setup: &Setup) -> Option<(String, Side)> {
    let side = Side::BOTH.into_iter().find(|side| about.players[*side] == HUMAN)?;
    let rival = Level::ALL.into_iter().find(|level| level.name() == about.players[side.other()]);
    let conditions = match setup {
        _ if Variant::of(about).is_practice => return None,
        Setup::Lanes(setup) => {
            lane_conditions(about.rate, setup.rules.tap_only, setup.rules.no_fail)
        }
        Setup::Duel(setup) => duel_conditions(rival?, setup.rules.relaxed),
    };
    Some((conditions, side))
}

/// Only a cleared level or a won match has one.
pub fn result_of(sim: &Sim, side: Side, category: Category) -> Option<Score> {
    let (score, rank, accuracy, full_combo) = match sim.state() {
        State::Lanes(lanes) if lanes.ending() == Some(Ending::Cleared) => {
            let tally = lanes.tally();
            (tally.score(), lanes.rank(), tally.accuracy(), tally.is_full_combo())
        }
        State::Duel(duel) if duel.winner() == Some(side) => {
            (duel.corner(side).points, Rank::F, 0, false)
        }
        _ => return None,
    };
    Some(Score { category, score, rank, accuracy, full_combo, replay: None, played_at: None })
}

/// A replay's chart, as it was asked for.
pub struct Variant<'a> {
    pub chart: &'a str,
    pub is_mirrored: bool,
    pub is_practice: bool,
}

impl<'a> Variant<'a> {
    pub fn of(about: &'a ReplayInfo) -> Self {
        let cut = |name: &'a str, words| {
            name.strip_suffix(words).map_or((name, false), |rest| (rest, true))
        };
        let (name, is_practice) = cut(&about.chart, PRACTICE);
        let (chart, is_mirrored) = cut(name, MIRROR);
        Self { chart, is_mirrored, is_practice }
    }
}

pub fn mirrored(chart: &Chart) -> Chart {
    let flip = |note: &Note| Note { lane: chart.lanes() - 1 - note.lane, ..*note };
    Chart::new(chart.lanes(), chart.notes().iter().map(flip).collect(), chart.tempo().clone())
        .expect("the same notes in other lanes")
}
