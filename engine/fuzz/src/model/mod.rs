//! A second reading of the rules in docs/playing.md, written to be plain and not quick.
//!
//! The simulation steps a state from deadline to deadline. The model sees all the inputs at once:
//! it searches the whole chart for each press, and tells a duel from top to bottom. The two share
//! the tempo map's conversions, which have a property of their own, and no rule.

mod duel;
mod exchange;
mod fighter;
mod judge;
mod ledger;
pub mod other_games;
mod pace;
mod props;
mod solo;
mod trick;
mod verdict;

use downbeat_sim::{Event, LaneRules, Setup, Side, Sim, SimState, Tempo, TempoMap, Time, Windows};

pub use pace::{beat_after, opening_beat};

use crate::Case;

/// Parts of the final state that no event shows.
pub type Figures = Vec<(&'static str, i64)>;

/// What the rules say happens.
pub fn play(case: &Case) -> (Vec<Event>, Figures) {
    let until = case.end.end();
    match &case.setup {
        Setup::Lanes(setup) => ledger::add_up(setup, &judge::verdicts(setup, &case.inputs), until),
        Setup::Duel(setup) => duel::fight(setup, &case.inputs, until),
    }
}

/// The simulation's own answers, in the model's order.
pub fn figures_of(sim: &Sim) -> Vec<i64> {
    match sim.state() {
        SimState::Lanes(lanes) => {
            let (tally, battle) = (lanes.tally(), lanes.battle());
            vec![tally.score(), tally.combo, tally.best_combo, battle.charge, battle.wounds]
        }
        SimState::Duel(duel) => {
            let corners = Side::BOTH.map(|side| duel.corner(side));
            corners.map(|corner| [corner.points, corner.hype, corner.streak]).concat()
        }
    }
}

pub fn windows(rules: &LaneRules, tempo: &TempoMap, note: Time) -> Windows {
    let sixteenth = tempo_at(tempo, note).beat.time() / 4;
    // Should a replay's bounds cross, the upper one holds.
    let spot = sixteenth.clamp(rules.spot_min.min(rules.spot_max), rules.spot_max);
    Windows { perfect: spot * rules.perfect_spot_percent / 100, good: spot }
}

fn tempo_at(map: &TempoMap, mut time: Time) -> &Tempo {
    if let Some(part) = map.repeated_part() {
        let (start, end) = (map.time_at(part.start), map.time_at(part.end));
        if time >= end {
            time = start + Time::from_micros((time - start).micros() % (end - start).micros());
        }
    }
    map.tempos().iter().rfind(|tempo| tempo.time <= time).unwrap_or(&map.tempos()[0])
}
