//! A short chart with every common rhythm and kind of note, which a bot plays round and round.

use std::time::Duration;

use downbeat_sim::{BeatNanos, Chart, Input, LaneRules, LaneSetup, Note, NoteKind, Position};
use downbeat_sim::{ReplayInfo, Setup, Sim, TempoMap, Time, bots};
use downbeat_view::{LaneStyle, Screen};

use crate::context::Context;
use crate::present::{FrameTimes, Presenter, recent};

const BPM: i64 = 140;
/// Each beat of the loop, as the parts that it is cut into: a tap, a chord, a hold or a roll of two
/// beats, a mine, or a rest.
const BEATS: [&str; 16] = [
    "c", "tt", "c", "tt", "cttt", "tttt", "h", "tt", "ttt", "ttt", "cm", "tttt", "r", "-t", "ht",
    "tt",
];
/// The one that is shown has another before and after it, so that it has no seam at any speed.
const ROUNDS: i64 = 3;
const SPREAD: Time = Time::from_millis(38);

pub(super) struct Preview {
    presenter: Presenter,
    setup: Setup,
    inputs: Vec<Input>,
    round: Time,
}

impl Preview {
    pub fn new(context: &Context, lanes: u8) -> Self {
        let tempo = TempoMap::steady(BeatNanos::from_bpm(BPM), Time::ZERO).expect("a plain tempo");
        let round = tempo.time_at(Position::from_beats(BEATS.len() as i64));
        let notes = (0..ROUNDS).flat_map(|round| notes(&tempo, lanes, round)).collect();
        let chart = Chart::new(lanes, notes, tempo).expect("no note starts in a lane that is held");
        let level = LaneSetup { chart, rules: LaneRules { no_fail: true, ..<_>::default() } };
        let mut inputs = bots::lane_player(&level, SPREAD, 1);
        inputs.sort_by_key(|input| input.time);
        let (setup, style) = (level.into(), Some(LaneStyle::Highway));
        let (settings, on_pad) = (&context.settings, context.on_pad);
        let presenter =
            Presenter::new(ReplayInfo::default(), &setup, None, style, settings, on_pad);
        Self { presenter, setup, inputs, round }
    }

    pub fn screen(&self, age: Duration, scroll_percent: i64) -> Screen {
        let time = self.round + Time::from_micros(age.as_micros() as i64 % self.round.micros());
        let (mut sim, mut events) = (Sim::new(&self.setup), Vec::new());
        sim.advance(&self.inputs, time.tick(), &mut events);
        let times = FrameTimes { simulated: time, shown: time };
        self.presenter.screen(&sim, recent(&events), times, scroll_percent)
    }
}

fn notes(tempo: &TempoMap, lanes: u8, round: i64) -> Vec<Note> {
    let (mut notes, mut free_at) = (Vec::new(), vec![-Time::LIMIT; lanes.into()]);
    // Hand to hand, working inward and starting again.
    let order =
        (0..lanes).map(|it| if it % 2 == 0 { it / 2 } else { lanes / 2 + lanes % 2 + it / 2 });
    let mut order = order.cycle();
    for (beat, parts) in (round * BEATS.len() as i64..).zip(BEATS) {
        for (index, part) in (0..).zip(parts.chars()) {
            let pulse = index * Position::PULSES_PER_BEAT / parts.len() as i64;
            let at = |beat: i64| tempo.time_at(Position(beat * Position::PULSES_PER_BEAT + pulse));
            let (time, end) = (at(beat), at(beat + 1).max(at(beat + 2) - Time::from_millis(220)));
            let (kind, count) = match part {
                '-' => continue,
                'c' => (NoteKind::Tap, 2),
                'h' => (NoteKind::Hold { end }, 1),
                'r' => (NoteKind::Roll { end }, 1),
                'm' => (NoteKind::Mine, 1),
                _ => (NoteKind::Tap, 1),
            };
            for _ in 0..count {
                let is_free = |lane: &u8| free_at[usize::from(*lane)] < time;
                let Some(lane) = order.by_ref().take(lanes.into()).find(is_free) else { break };
                free_at[usize::from(lane)] = kind.end().unwrap_or(time);
                notes.push(Note { time, lane, kind });
            }
        }
    }
    notes
}
