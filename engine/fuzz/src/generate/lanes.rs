//! Lane levels and battles, with a player who presses on the edges of the rules.

use downbeat_sim::{Action, Chart, Encounter, Input, LANES_MAX, LaneRules, LaneSetup, Musician};
use downbeat_sim::{Charm, Trick};
use downbeat_sim::{Judge, OverallDifficulty, Rate};
use downbeat_sim::{Note, NoteKind, Party, Side, TempoMap, Tick, Time, Windows};

use super::{Choices, in_reach, tempo};
use crate::Case;

const NOTES_MAX: usize = 160;

pub fn case(choose: &mut Choices) -> Case {
    let start = match choose.below(16) {
        0..12 => choose.up_to(Time::from_seconds(3)),
        12 => -choose.up_to(Time::from_seconds(10)),
        13 => -Time::LIMIT,
        14 => Time::LIMIT - choose.up_to(Time::from_seconds(30)),
        _ => choose.up_to(Time::LIMIT),
    };
    let tempo = tempo::map(choose, start);
    let rules = rules(choose, &tempo);
    let lanes = choose.pick(&[4, 1, 2, 2, 3, 4, 7, LANES_MAX]);
    let steady = choose.one_in(4).then(|| choose.at_any_edge(&[Time::ZERO, rules.spot_min / 2]));
    let lapses = choose.pick(&[32, 12, 12, 4]);
    let mut player = KeyPresser { rules, lanes, steady, lapses, inputs: Vec::with_capacity(512) };

    let plain_odds = choose.pick(&[2, 2, 3, 8]);
    let mut notes: Vec<Note> = Vec::with_capacity(NOTES_MAX);
    let mut time = start;
    for _ in 0..choose.below(NOTES_MAX) {
        let windows = rules.windows(&tempo, time);
        let kind = if rules.trick != Trick::None && choose.one_in(6) {
            NoteKind::Cue(choose.pick(&[1, 0, 0, 1, 2, 3, 4]))
        } else if choose.one_in(plain_odds) {
            kind(choose, time, windows)
        } else {
            NoteKind::Tap
        };
        let note = Note { time, lane: choose.below(lanes.into()) as u8, kind };
        let gap = gap(choose, &note, windows, &rules, &tempo);
        player.play(choose, &note, windows, gap);
        notes.push(note);
        time = in_reach(time + gap);
    }
    let chart = Chart::new(lanes, notes, tempo).expect("a few notes in reach");
    Case { setup: LaneSetup { chart, rules }.into(), inputs: player.inputs, end: Tick::LAST }
}

fn rules(choose: &mut Choices, tempo: &TempoMap) -> LaneRules {
    let (tap_only, no_fail) = (choose.one_in(3), !choose.one_in(3));
    let mut rules = LaneRules { tap_only, no_fail, ..LaneRules::default() };
    if choose.one_in(3) {
        let worn = Charm::ALL.into_iter().filter(|_| choose.one_in(4)).collect();
        let (experience, is_seasoned) = (choose.within(0..=2_000), choose.one_in(4));
        let party = Party { experience, worn, is_seasoned, ..Party::default() };
        rules.trick = choose.pick(&Trick::ALL);
        let encounter = choose.pick(&[Encounter::Boss, Encounter::Skirmish, Encounter::Lesson]);
        let empty = Chart::new(1, Vec::new(), tempo.clone()).expect("no notes");
        rules = party.rules(encounter, choose.within(0..=4), &empty, rules);
        rules.foe_health *= choose.within(1..=40);
        rules.skill_hits /= choose.pick(&[8, 16, 1]);
    }
    if choose.one_in(2) {
        let judges = if choose.one_in(4) { &Judge::VARIANTS[1..] } else { &Judge::ALL[1..] };
        rules.judge = choose.pick(judges);
        rules.rate = choose.pick(&[Rate::NORMAL, Rate::NORMAL, Rate::SLOWEST, Rate::FASTEST]);
        rules.overall_difficulty = OverallDifficulty::from_thousandths(choose.within(0..=10_000));
        [rules.score_v2, rules.hard_rock, rules.easy] = [4, 6, 6].map(|odds| choose.one_in(odds));
    }
    if choose.one_in(3) {
        let mut values = rules.values();
        choose.bend(&mut values, LaneRules::RANGES);
        rules = LaneRules::from_values(&values).expect("each is in its range");
    }
    rules
}

fn kind(choose: &mut Choices, time: Time, windows: Windows) -> NoteKind {
    let length = windows.good * choose.pick(&[4, 2, 8, 16, 1, 0]);
    let end = in_reach(choose.at_edge(time + length)).max(time);
    match choose.below(10) {
        0..3 => NoteKind::Hold { end },
        3..5 => NoteKind::Roll { end },
        5 => NoteKind::Lift,
        6 => NoteKind::Mine,
        7 => NoteKind::Obstacle,
        8 => NoteKind::Collectible,
        _ => NoteKind::Switch(choose.pick(&Musician::ALL)),
    }
}

/// To the next note: a chord, windows that overlap or just touch, or a change of tempo.
fn gap(
    choose: &mut Choices,
    note: &Note,
    windows: Windows,
    rules: &LaneRules,
    tempo: &TempoMap,
) -> Time {
    let gap = match choose.below(16) {
        0..6 => windows.good * choose.pick(&[2, 4, 1]),
        6..8 => Time::ZERO,
        8..11 => choose.up_to(Time::from_millis(700)),
        11..13 => note.end() - note.time + windows.good,
        13 => {
            let changes = tempo.tempos().iter().map(|change| change.time - note.time);
            let next = changes.filter(|gap| *gap > Time::INSTANT).min();
            choose.at_edge(next.unwrap_or(rules.lift_reach))
        }
        _ => choose.at_any_edge(&[Time::ZERO, windows.perfect, windows.good, windows.good * 2]),
    };
    gap.abs()
}

struct KeyPresser {
    rules: LaneRules,
    lanes: u8,
    /// The one error of a player whose lean is known, and who can so aim between two notes.
    steady: Option<Time>,
    /// One note in this many is skipped, and one gets a press too many.
    lapses: usize,
    inputs: Vec<Input>,
}

impl KeyPresser {
    fn play(&mut self, choose: &mut Choices, note: &Note, windows: Windows, gap: Time) {
        if choose.one_in(self.lapses) {
            return;
        }
        let aim = note.time + self.error(choose, windows, gap);
        let brief = windows.perfect * choose.pick(&[1, 0, 4]);
        match note.kind {
            NoteKind::Hold { end } => self.hold(choose, note.lane, aim, end - windows.good),
            NoteKind::Roll { end } => self.roll(choose, note.lane, aim, end),
            NoteKind::Lift => {
                let early = choose.at_edge(note.time - self.rules.lift_reach);
                self.touch(note.lane, choose.pick(&[aim - brief, aim - brief, early]), aim);
            }
            NoteKind::Mine if choose.one_in(2) => {
                self.touch(note.lane, aim - windows.good, choose.at_edge(note.time));
            }
            NoteKind::Obstacle => self.touch(choose.below(self.lanes.into()) as u8, aim, aim),
            _ => self.touch(note.lane, aim, aim + brief),
        }
        if choose.one_in(self.lapses) {
            let LaneRules { repeat_gap, stray_fade, stray_relief, .. } = self.rules;
            let again = aim + choose.at_any_edge(&[repeat_gap, stray_fade, stray_relief]);
            self.inputs.push(Input::lane(again, note.lane, true));
        }
        if choose.one_in(self.lapses) {
            // A fistful of keys, at the edge of where they count as strays or on the note.
            let reach = windows.good * self.rules.stray_spot_percent / 100;
            let at = note.time + choose.at_any_edge(&[reach, Time::ZERO]);
            let keys = choose.pick(&[1, 1, 2, self.rules.strays_to_stumble.min(24) + 5]);
            (0..keys).for_each(|key| self.touch((key % i64::from(self.lanes)) as u8, at, at));
        }
        if self.rules.skill_hits > 0 && choose.one_in(6) {
            self.inputs.push(Input::press(choose.at_edge(aim), Side::One, Action::Skill));
        }
    }

    fn error(&self, choose: &mut Choices, windows: Windows, gap: Time) -> Time {
        match (self.steady, choose.below(8)) {
            (Some(lean), 7) => choose.at_edge(lean + gap / 2),
            (Some(lean), _) => lean,
            (None, 0) => Time::ZERO,
            (None, 1..5) => choose.up_to(windows.good * 2) - windows.good,
            (None, _) => choose.at_any_edge(&[windows.perfect, windows.good]),
        }
    }

    fn touch(&mut self, lane: u8, down: Time, up: Time) {
        self.inputs.extend([Input::lane(down, lane, true), Input::lane(up, lane, false)]);
    }

    fn hold(&mut self, choose: &mut Choices, lane: u8, mut down: Time, safe: Time) {
        let slip = self.rules.slip;
        if choose.one_in(3) {
            let up = down + choose.up_to((safe - down).abs());
            self.touch(lane, down, up);
            down = choose.at_edge(up + slip);
        }
        let up = match self.rules.judge {
            Judge::Downbeat => choose.pick(&[safe, safe - slip, safe + self.rules.spot_max]),
            _ => safe + (choose.up_to(self.rules.reach() * 4) - self.rules.reach()).tick().start(),
        };
        self.touch(lane, down, choose.at_edge(up));
    }

    fn roll(&mut self, choose: &mut Choices, lane: u8, mut tap: Time, end: Time) {
        let longest = self.rules.roll_gap;
        for _ in 0..choose.pick(&[4, 1, 2]) {
            self.touch(lane, tap, tap);
            let next = choose.pick(&[tap + longest, tap + longest / 4, end - longest, end]);
            tap = choose.at_edge(next.min(end));
        }
    }
}
