//! Numbers that the screens draw without checking.

use std::ops::RangeInclusive;

use downbeat_sim::{Accuracy, Duel, Judge, Lanes, Position, SCORE_MAX, Side, SimState, Time};

use super::{Checked, ensure};
use crate::Case;
use crate::case::PlayedCase;

pub fn in_range(_: &Case, PlayedCase { sim, events }: &PlayedCase) -> Checked {
    ensure!(events.is_sorted_by_key(|event| event.time), "the events are out of order");
    let (name, range) = match sim.state() {
        SimState::Lanes(lanes) => {
            lane_meters(lanes)?;
            ("health", 0..=lanes.setup().rules.health_full)
        }
        SimState::Duel(duel) => {
            duel_meters(duel)?;
            let reach = duel.setup().rules.limelight_to_win;
            ("the limelight", -reach..=reach)
        }
    };
    events.iter().try_for_each(|event| within(name, event.meter, &range))
}

fn within(name: &str, value: i64, range: &RangeInclusive<i64>) -> Checked {
    ensure!(range.contains(&value), "{name} reaches {value}, outside {range:?}");
    Ok(())
}

fn lane_meters(lanes: &Lanes) -> Checked {
    let (tally, battle, rules) = (lanes.tally(), lanes.battle(), &lanes.setup().rules);
    let widest = rules.reach().micros();
    // A replay may claim that a Good is worth more than a Perfect.
    if rules.good_points <= rules.perfect_points + rules.precision_points {
        within("the score", tally.score(), &(0..=SCORE_MAX))?;
    }
    let least = if matches!(rules.judge, Judge::Wife3(_)) { i64::MIN } else { 0 };
    within("accuracy", tally.accuracy(), &(least..=10_000))?;
    within("EX", lanes.scorecard().ex.map_or(0, Accuracy::hundredths), &(0..=10_000))?;
    // A release can add to the combo, even that of a hold whose head was missed.
    let most = if rules.times_releases() { 2 * (tally.hits() + tally.miss) } else { tally.hits() };
    // In osu! so does the time for which a hold is kept.
    let most = if rules.judge == Judge::Osu && !rules.score_v2 { i64::MAX } else { most };
    within("the best combo", tally.best_combo, &(tally.combo..=most))?;
    within("the mean error", tally.mean_error().micros(), &(-widest..=widest))?;
    within("the spread", tally.spread().micros(), &(0..=widest))?;
    within(
        "the hero's lane",
        lanes.hero().into(),
        &(0..=i64::from(lanes.setup().chart.lanes()) - 1),
    )?;
    within("the skill's charge", battle.charge, &(0..=rules.skill_hits))?;
    within("the boss's grip", battle.spell.grip, &(0..=lanes.trick_level()))?;
    match rules.foe_health {
        0 => within("the count of fallen enemies", battle.felled, &(0..=0)),
        health => within("the enemy's wound", battle.wounds, &(0..=health - 1)),
    }
}

fn duel_meters(duel: &Duel) -> Checked {
    let rules = &duel.setup().rules;
    within("the round", duel.round().into(), &(1..=2 * rules.rounds_to_win - 1))?;
    for corner in Side::BOTH.map(|side| duel.corner(side)) {
        within("hype", corner.hype, &(0..=rules.hype_full))?;
        within("the count of rounds won", corner.rounds_won, &(0..=rules.rounds_to_win))?;
        within("a streak", corner.streak, &(0..=corner.best_streak))?;
    }
    Ok(())
}

/// Tried at every stamp and change of tempo.
pub fn tempo(case: &Case, _: &PlayedCase) -> Checked {
    let map = case.setup.tempo();
    // Beyond 62,500 BPM several places share a microsecond, and a stop cannot tell them apart.
    if map.tempos().iter().any(|tempo| tempo.beat.time().micros() < Position::PULSES_PER_BEAT) {
        return Ok(());
    }
    let changes = map.tempos().iter().flat_map(|tempo| [tempo.time, tempo.time + tempo.stop]);
    for time in changes.chain(case.inputs.iter().step_by(4).map(|input| input.time)) {
        let (before, place) = (map.position_at(time - Time::INSTANT), map.position_at(time));
        ensure!(before <= place, "the music goes back from {before:?} to {place:?} at {time}");
        let [this, next] = [place, place + Position(1)].map(|place| map.time_at(place));
        ensure!(this <= next, "{place:?} sounds at {this}, after the next place at {next}");
        ensure!(
            time < next,
            "the place after {place:?} sounds at {next}, yet is unreached at {time}"
        );
        let bar = map.bar_around(place);
        ensure!(bar.contains(&place), "{place:?} lies outside its own bar, {bar:?}");
        ensure!(time < map.next_bar(time), "the bar line after {time} is not after it");
    }
    Ok(())
}
