//! A case is three short texts: the notes, the keys, and the judge's word on each note.
//!
//! Times are milliseconds of the song, in lane 0 unless one starts like `2:`.
//!
//! | Text | As a note | As a key |
//! |---|---|---|
//! | `50` | A tap | Down then, and up at once |
//! | `0..800` | A hold | Down for that long |
//! | `0~800`, `^50`, `*50` | A roll, a lift, a mine | |
//!
//! A hold or roll that is judged in two parts reads like `Perfect/Good` or `Perfect/dropped`, and a
//! mine is `hit` or `safe`.

use std::fmt::Display;

use downbeat_sim::*;

use crate::scripts::*;

/// Leaves room for early presses, and is whole microseconds at the usual rates.
const START: Time = Time::from_seconds(3);

pub fn under(judge: Judge) -> LaneRules {
    LaneRules { judge, judged_to_end: true, ..LaneRules::default() }
}

pub fn at_od(od: f64, rules: LaneRules) -> LaneRules {
    let overall_difficulty = OverallDifficulty::from_thousandths((od * 1e3).round() as i64);
    LaneRules { overall_difficulty, ..rules }
}

pub fn at_rate(percent: u16, rules: LaneRules) -> LaneRules {
    LaneRules { rate: Rate::from_percent(percent).unwrap(), ..rules }
}

#[track_caller]
pub fn check<T: Display>(rules: LaneRules, cases: impl IntoIterator<Item = (T, T, T)>) {
    for (notes, keys, expected) in cases {
        shown(rules, &notes.to_string(), &keys.to_string(), &expected.to_string());
    }
}

/// Asserts the judge's words on a case, and again on its stored replay.
#[track_caller]
pub fn shown(rules: LaneRules, notes: &str, keys: &str, expected: &str) -> Play {
    let play = perform(rules, notes, keys);
    let LaneRules { overall_difficulty: od, rate, hard_rock, easy, score_v2, .. } = rules;
    let stored = play.replay(ReplayInfo { rate, ..ReplayInfo::default() }).encode();
    let (again, events) = Replay::decode(&stored).unwrap().simulate();
    for (sim, events) in [(play.sim(), play.events()), (&again, &events)] {
        assert_eq!(
            words(lanes_of(sim), events),
            expected,
            "notes {notes}, keys {keys}: {od:?} at {rate}, HR {hard_rock}, EZ {easy}, V2 {score_v2}"
        );
    }
    assert_eq!(lanes_of(&again).scorecard(), lanes_of(play.sim()).scorecard());
    play
}

/// Errors on both sides of each edge of the first five windows, early and late, with what each earns.
/// `step` is the least that the judge can tell apart.
pub fn across(judge: Judge, windows: [f64; 5], step: f64) -> Vec<(f64, &'static str)> {
    let sides = windows.into_iter().enumerate().flat_map(|(place, edge)| {
        let [inside, outside] = [place, place + 1].map(|place| judge.word(Tier::ALL[place]));
        [(-edge, inside), (-edge - step, outside), (edge, inside), (edge + step, outside)]
    });
    sides.collect()
}

/// One tap for each error.
pub fn presses(
    errors: impl IntoIterator<Item = (f64, &'static str)>,
) -> impl Iterator<Item = (String, String, String)> {
    errors.into_iter().map(|(error, word)| ("0".into(), error.to_string(), word.into()))
}

/// One hold for each error of its release, after a press that earns `head`.
pub fn releases(
    head: &'static str,
    errors: impl IntoIterator<Item = (f64, &'static str)>,
) -> impl Iterator<Item = (String, String, String)> {
    let case = move |(error, word): (f64, &str)| {
        ("0..900".into(), format!("0..{}", 900.0 + error), format!("{head}/{word}"))
    };
    errors.into_iter().map(case)
}

pub fn scorecard(rules: LaneRules, notes: &str, keys: &str) -> Scorecard {
    lanes_of(perform(rules, notes, keys).sim()).scorecard()
}

pub fn percent(accuracy: Accuracy) -> f64 {
    accuracy.0 as f64 / 1e6
}

/// At 120 BPM.
pub fn perform(rules: LaneRules, notes: &str, keys: &str) -> Play {
    let chart = level(notes.split_whitespace().map(read_note)).chart.at_rate(rules.rate).unwrap();
    let inputs = keys.split_whitespace().map(read_note).flat_map(|key| {
        held(key.lane, rules.rate.real_time(key.time), rules.rate.real_time(key.end()))
    });
    played(&LaneSetup { chart, rules }, inputs.collect())
}

fn read_note(text: &str) -> Note {
    let time = |millis: &str| START + us((millis.parse::<f64>().unwrap() * 1e3).round() as i64);
    let (lane, text) = text.split_once(':').unwrap_or(("0", text));
    let (start, kind) = match (text.split_once(".."), text.split_once('~'), text.split_at(1)) {
        (Some((start, end)), ..) => (start, NoteKind::Hold { end: time(end) }),
        (_, Some((start, end)), _) => (start, NoteKind::Roll { end: time(end) }),
        (.., ("^", start)) => (start, NoteKind::Lift),
        (.., ("*", start)) => (start, NoteKind::Mine),
        _ => (text, NoteKind::Tap),
    };
    Note { time: time(start), lane: lane.parse().unwrap(), kind }
}

fn words(lanes: &Lanes, events: &[Event]) -> String {
    let LaneSetup { chart, rules } = lanes.setup();
    let has = |what| events.iter().any(|event| event.what == what);
    let word = |(note, verdict): (usize, NoteVerdict)| {
        let Some(head) = verdict.tier.map(|tier| rules.judge.word(tier)) else {
            return "safe".into();
        };
        let is_hold = matches!(chart.notes()[note].kind, NoteKind::Hold { .. });
        match verdict.tail {
            Some(tail) => format!("{head}/{}", rules.judge.word(tail)),
            None if is_hold && rules.times_releases() => head.into(),
            None if has(EventKind::Sustained { note }) => format!("{head}/kept"),
            None if has(EventKind::Dropped { note }) => format!("{head}/dropped"),
            None => head.into(),
        }
    };
    let verdicts = lanes.verdicts(events).into_iter().enumerate();
    let words = verdicts
        .map(|it| if has(EventKind::Hurt { note: it.0 }) { "hit".into() } else { word(it) });
    words.collect::<Vec<String>>().join(", ")
}
