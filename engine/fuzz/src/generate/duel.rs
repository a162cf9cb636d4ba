//! Duels, with fighters who press on the edges of the rules.

use std::sync::Arc;

use downbeat_sim::{Action, DuelRules, DuelSetup, Input, LaneRules, Move, Side, Tick, Time};
use downbeat_sim::{FighterSpec, MoveString, Passage, Perks, Position, SongShape};

use super::{Choices, tempo};
use crate::{Case, model};

const BEATS_MAX: usize = 190;

pub fn case(choose: &mut Choices) -> Case {
    let start = match choose.below(16) {
        0..14 => choose.up_to(Time::from_seconds(1)),
        _ => choose.up_to(Time::LIMIT * 2) - Time::LIMIT,
    };
    let fighters = [(); 2].map(|()| fighter(choose));
    let tempo = tempo::map(choose, start);
    let shape = shape(choose, tempo.position_at(Time::ZERO));
    let setup = DuelSetup { tempo, shape, fighters, rules: rules(choose) };
    let lapses = choose.pick(&[16, 6, 3]);
    let mut inputs = Vec::with_capacity(512);
    let mut beat = model::opening_beat(&setup, Time::ZERO);
    let mut last = beat - setup.rules.gap_min;
    for _ in 0..choose.below(BEATS_MAX) {
        for side in Side::BOTH {
            let mut press = |time, action| inputs.push(Input::press(time, side, action));
            let played = Action::Move(choose.pick(&Move::ALL));
            if choose.one_in(lapses) {
                press(mistimed(choose, &setup, last, beat), played);
            }
            if !choose.one_in(lapses) {
                let DuelRules { tight, on_beat, .. } = setup.rules;
                let error = match choose.one_in(2) {
                    true => choose.at_any_edge(&[tight, on_beat, Time::ZERO]),
                    false => choose.up_to(on_beat * 2) - on_beat,
                };
                press(beat + error, played);
            }
            if choose.one_in(8) {
                press(mistimed(choose, &setup, last, beat), Action::Solo);
            }
        }
        (last, beat) = (beat, model::beat_after(&setup, beat));
        if !beat.is_within_limit() {
            break;
        }
    }
    Case { setup: setup.into(), inputs, end: beat.tick().min(Tick::LAST) }
}

/// With passages that start on a beat, or a pulse to either side.
fn shape(choose: &mut Choices, from: Position) -> SongShape {
    let mut beat = from.beat();
    let count = choose.pick(&[0, 4, 12, 24]);
    let passage = |_| {
        beat += choose.pick(&[4, 1, 8, 2, 40]);
        (
            Position::from_beats(beat) + Position(choose.pick(&[0, 0, 1, -1])),
            choose.pick(&Passage::ALL),
        )
    };
    SongShape::new((0..count).map(passage).collect()).expect("each starts after the last")
}

/// With any strings and perks that a replay may claim.
fn fighter(choose: &mut Choices) -> Arc<FighterSpec> {
    let mut openings: Vec<_> = Move::ALL.iter().flat_map(|a| Move::ALL.map(|b| [*a, b])).collect();
    let strings = ["A", "B", "C"].map(|name| {
        let [first, second] = openings.swap_remove(choose.below(openings.len()));
        MoveString { name: name.into(), moves: [first, second, choose.pick(&Move::ALL)] }
    });
    let mut perks = Perks::default().values();
    // Small ones, like the game's own, leave a round long enough to reach every rule.
    perks.iter_mut().for_each(|(_, value)| *value = choose.pick(&[0, 1, 10, 0]));
    if choose.one_in(4) {
        choose.bend(&mut perks, Perks::RANGES);
    }
    let perks = Perks::from_values(&perks).expect("each is in its range");
    FighterSpec::new("fuzz", "Fuzz", strings, perks).expect("no opening is used twice").into()
}

fn rules(choose: &mut Choices) -> DuelRules {
    let mut rules = DuelRules { relaxed: choose.one_in(6), ..DuelRules::default() };
    // With cheap hype and short rounds, a minute reaches every rule.
    rules.hype_per_win = choose.pick(&[5, 25, 5, 100]);
    if choose.one_in(3) {
        (rules.exchanges_per_round, rules.rounds_to_win) = (choose.within(1..=24), 5);
    }
    if choose.one_in(3) {
        let mut values = rules.values();
        choose.bend(&mut values, DuelRules::RANGES);
        rules = DuelRules::from_values(&values).expect("each is in its range");
    }
    rules
}

/// Where a press turns late, early, idle or into a tell, or where a solo's windows change.
fn mistimed(choose: &mut Choices, setup: &DuelSetup, last: Time, beat: Time) -> Time {
    let DuelRules { cool_down, on_beat, tell, tell_gap_percent, gap_min, .. } = setup.rules;
    let edge = match choose.below(9) {
        0 => last + cool_down,
        1 => last + on_beat,
        2 => beat - tell,
        3 => beat - (beat - last) * tell_gap_percent / 100,
        4 => beat - gap_min,
        5 => beat - setup.tempo.spot_at(beat) * choose.pick(&[1, 2, 3, -1]),
        6 => {
            let echo = model::windows(&LaneRules::default(), &setup.tempo, beat);
            beat + choose.either_way(echo.good)
        }
        7 => {
            let length = setup.tempo.tempo_at(last).beat.time();
            let window = on_beat.min(length * setup.rules.rest_beat_percent / 100);
            last + length + choose.either_way(window)
        }
        _ => last + choose.up_to(beat - last),
    };
    choose.at_edge(edge)
}
