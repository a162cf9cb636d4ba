//! The scripts behind the suite's replays. Each asserts that its play shows what its name says.
//!
//! The scene `hold_slip_edges` in the group `lanes` is kept as `replays/lanes-hold-slip-edges.dbr`.

mod battles;
mod bots;
mod exchanges;
mod judges;
mod matches;
mod presses;
mod props;
mod rest_beats;
mod solos;
mod strays;
mod sustains;
mod tap_only;
mod tricks;

use downbeat_sim::*;

use crate::scripts::*;

type ScriptedScene = (&'static str, fn() -> Play);

macro_rules! scenes {
    ($group:ident: $($scene:ident),* $(,)?) => {
        pub const SCENES: &[super::ScriptedScene] =
            &[$((concat!(stringify!($group), "_", stringify!($scene)), $scene),)*];
    };
}
use scenes;

pub fn all() -> impl Iterator<Item = (String, fn() -> Play)> {
    let lanes = [presses::SCENES, sustains::SCENES, props::SCENES, tap_only::SCENES];
    let others = [battles::SCENES, exchanges::SCENES, matches::SCENES, solos::SCENES, bots::SCENES];
    let leniency = [strays::SCENES, rest_beats::SCENES];
    let scenes = lanes
        .into_iter()
        .chain(others)
        .chain(leniency)
        .chain([judges::SCENES, tricks::SCENES])
        .flatten();
    scenes.map(|(name, scene)| (name.replace('_', "-"), *scene))
}

pub fn stage(wanted: &str) -> Option<Replay> {
    let (title, scene) = all().find(|(name, _)| name == wanted)?;
    let play = scene();
    let rate = if let Setup::Lanes(setup) = play.setup() { setup.rules.rate } else { Rate::NORMAL };
    Some(play.replay(ReplayInfo { title, rate, ..ReplayInfo::default() }))
}

/// A level with the rules of 0.2.0, under which most scenes were kept: every press that strikes
/// nothing counts, and a tap keeps a short hold. This stands in for the `level` of the other tests.
fn level(notes: impl IntoIterator<Item = Note>) -> LaneSetup {
    let LaneSetup { chart, rules } = crate::scripts::level(notes);
    let rules = LaneRules {
        stray_spot_percent: 0,
        stray_lanes: 0,
        strays_to_stumble: 4,
        strays_max: 0,
        stray_fade: ms(1_000),
        stray_relief: ms(250),
        perfect_relief_more: Time::ZERO,
        grip_percent: 0,
        tails_in_accuracy: false,
        ..rules
    };
    LaneSetup { chart, rules }
}

/// A word for an event: a hit's grade, or else the event's name in small letters.
fn word(event: &Event) -> String {
    match event.what {
        EventKind::Hit { grade, .. } => grade.name().into(),
        what => format!("{what:?}").split([' ', '(']).next().unwrap().to_lowercase(),
    }
}

fn count(play: &Play, wanted: &str) -> usize {
    play.events().iter().filter(|event| word(event) == wanted).count()
}

/// Asserts that these are all of the play's events. Commas only group them for the reader.
#[track_caller]
fn showing(play: Play, words: &str) -> Play {
    let happened: Vec<_> = play.events().iter().map(word).collect();
    assert_eq!(happened.join(" "), words.replace(',', ""));
    play
}

/// Errors from a microsecond outside a window's early edge to one outside its late edge.
fn across(window: i64) -> [i64; 6] {
    [-window - 1, -window, -window + 1, window - 1, window, window + 1]
}

/// A microsecond before the moment, the moment itself, and one after.
fn around(micros: i64) -> [i64; 3] {
    [micros - 1, micros, micros + 1]
}

/// One trial for each number, four seconds apart. A trial gives notes and inputs as if it began at
/// zero. A last note, which is hit, keeps the level going until all the trials are over.
fn trials(
    numbers: impl IntoIterator<Item = i64>,
    trial: impl Fn(Time) -> (Vec<Note>, Vec<Input>),
) -> (LaneSetup, Vec<Input>) {
    let (mut notes, mut inputs, mut start) = (Vec::new(), Vec::new(), Time::ZERO);
    for number in numbers {
        start += ms(4_000);
        let (its_notes, its_inputs) = trial(us(number));
        notes.extend(its_notes.into_iter().map(|note| {
            let kind = match note.kind {
                NoteKind::Hold { end } => NoteKind::Hold { end: start + end },
                NoteKind::Roll { end } => NoteKind::Roll { end: start + end },
                kind => kind,
            };
            Note { time: start + note.time, kind, ..note }
        }));
        inputs.extend(its_inputs.iter().map(|input| Input { time: start + input.time, ..*input }));
    }
    notes.push(Note { time: start + ms(4_000), ..tap(0, 3) });
    inputs.extend(touch(3, start + ms(4_000)));
    (level(notes), inputs)
}

/// Plays `trials`, and asserts the events of all but their last note.
#[track_caller]
fn tried((setup, inputs): (LaneSetup, Vec<Input>), words: &str) -> Play {
    showing(played(&setup, inputs), &format!("{words} perfect cleared"))
}

fn touch(lane: u8, time: Time) -> Vec<Input> {
    held(lane, time, time + ms(10))
}

fn roll(millis: i64, lane: u8, end: i64) -> Note {
    note(millis, lane, NoteKind::Roll { end: ms(end) })
}

/// Fights until just after the last input has had its effect.
fn fight(setup: DuelSetup, inputs: Vec<Input>) -> Play {
    let last = inputs.iter().map(|input| input.time).max().unwrap();
    fought(setup, inputs, last + ms(450))
}

/// A move `error` microseconds from the beat of an exchange.
fn strike_at(side: Side, exchange: i64, error: i64, played: Move) -> Input {
    Input::press(beat(exchange) + us(error), side, Action::Move(played))
}

fn strikes(play: &Play, side: Side) -> Vec<Strike> {
    exchanges(play).iter().filter_map(|(_, exchange)| exchange.strikes[side]).collect()
}

#[track_caller]
fn assert_each<T, U: PartialEq + std::fmt::Debug>(items: &[T], get: impl Fn(&T) -> U, all: &[U]) {
    assert_eq!(items.iter().map(get).collect::<Vec<_>>(), all);
}
