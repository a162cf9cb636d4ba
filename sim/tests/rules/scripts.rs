//! Short ways to write a level or a duel, and to play it.

use std::sync::Arc;

use downbeat_content::fighters::Fighter;
use downbeat_sim::*;

pub fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

pub fn us(micros: i64) -> Time {
    Time::from_micros(micros)
}

pub fn steady(bpm: i64) -> TempoMap {
    TempoMap::steady(BeatNanos::from_bpm(bpm), Time::ZERO).unwrap()
}

pub fn note(millis: i64, lane: u8, kind: NoteKind) -> Note {
    Note { time: ms(millis), lane, kind }
}

pub fn tap(millis: i64, lane: u8) -> Note {
    note(millis, lane, NoteKind::Tap)
}

pub fn hold(millis: i64, lane: u8, end: i64) -> Note {
    note(millis, lane, NoteKind::Hold { end: ms(end) })
}

/// Four lanes at 120 BPM: Perfect within 37.5 ms, and Good within 125 ms.
pub fn level(notes: impl IntoIterator<Item = Note>) -> LaneSetup {
    let chart = Chart::new(4, notes.into_iter().collect(), steady(120)).unwrap();
    LaneSetup { chart, rules: LaneRules::default() }
}

pub fn tap_only(setup: LaneSetup) -> LaneSetup {
    LaneSetup { rules: LaneRules { tap_only: true, ..setup.rules }, ..setup }
}

/// A key down at `down` and up at `up`.
pub fn held(lane: u8, down: Time, up: Time) -> Vec<Input> {
    vec![Input::lane(down, lane, true), Input::lane(up, lane, false)]
}

pub fn taps(lane: u8, millis: impl IntoIterator<Item = i64>) -> Vec<Input> {
    millis.into_iter().flat_map(|at| held(lane, ms(at), ms(at + 10))).collect()
}

pub fn lanes_of(sim: &Sim) -> &Lanes {
    let SimState::Lanes(lanes) = sim.state() else { panic!("not a lane level") };
    lanes
}

pub fn duel_of(sim: &Sim) -> &Duel {
    let SimState::Duel(duel) = sim.state() else { panic!("not a duel") };
    duel
}

pub fn played(setup: &LaneSetup, inputs: Vec<Input>) -> Play {
    Play::new(setup.clone().into()).with_script(inputs).run_out()
}

pub fn tally(setup: &LaneSetup, inputs: Vec<Input>) -> Tally {
    *lanes_of(played(setup, inputs).sim()).tally()
}

/// Maestra and Riff, with the numbers of 0.2.0.
pub fn default_pair() -> [Arc<FighterSpec>; 2] {
    let maestra = Perks { tight_percent_more: 10, ..Perks::default() };
    let riff = Perks { smash_power_more: 80, streak_max_more: 1, ..Perks::default() };
    Side::BOTH.map(|side| {
        let mut fighter = Fighter::default_pair()[side].spec();
        Arc::make_mut(&mut fighter).perks = [maestra, riff][side];
        fighter
    })
}

/// The duel of 0.2.0, in which no exchange bears on the next. Most scripts are written for it.
pub fn plain_duel() -> DuelRules {
    DuelRules {
        jab_power: 600,
        smash_power: 1_000,
        guard_power: 800,
        streak_max: 8,
        finisher_power: 400,
        counter_power: 0,
        openings: false,
        exchanges_per_round: 64,
        ..DuelRules::default()
    }
}

/// At 100 BPM the first exchange is at 4.8 s, and there is one every 0.6 s.
pub fn ring(rules: DuelRules) -> DuelSetup {
    DuelSetup::new(steady(100), default_pair(), rules)
}

pub fn beat(exchange: i64) -> Time {
    ms(4_800 + 600 * exchange)
}

/// A move `error_ms` from the beat of an exchange.
pub fn strike(side: Side, exchange: i64, error_ms: i64, played: Move) -> Input {
    Input::press(beat(exchange) + ms(error_ms), side, Action::Move(played))
}

pub fn fought(setup: DuelSetup, inputs: Vec<Input>, until: Time) -> Play {
    let mut play = Play::new(setup.into()).with_script(inputs);
    play.commit(until.tick());
    play
}

/// Each with the time at which it fired.
pub fn exchanges(play: &Play) -> Vec<(Time, Exchange)> {
    let fired =
        |e: &Event| if let EventKind::Fired(fired) = e.what { Some((e.time, fired)) } else { None };
    play.events().iter().filter_map(fired).collect()
}

pub fn happened(play: &Play, what: EventKind) -> bool {
    play.events().iter().any(|event| event.what == what)
}
