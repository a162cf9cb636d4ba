//! A solo: a bar of call, then a bar in which the opponent echoes it under the lane rules.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use crate::{Chart, Event, Input, LaneRules, LaneSetup, Lanes, Move, Note, NoteKind};
use crate::{DuelSetup, EventKind, Position, Side, TempoMap, Time};

const EIGHTH: i64 = Position::PULSES_PER_BEAT / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallNote {
    pub played: Move,
    /// The eighth of the call's bar to which the press was snapped.
    pub eighth: i64,
    /// Whether the opponent matched it, once that is known.
    pub echoed: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solo {
    pub caller: Side,
    /// The bar of the call. The echo takes as long again.
    pub bar: Range<Position>,
    /// In order.
    pub call: Vec<CallNote>,
    echo: Option<Box<Lanes>>,
}

impl Solo {
    pub(super) fn new(caller: Side, bar: Range<Position>) -> Self {
        Self { caller, bar, call: Vec::new(), echo: None }
    }

    /// A press snaps to a bar's first eighth from half an eighth before it.
    pub(super) fn opening(tempo: &TempoMap, bar_line: Position) -> Time {
        tempo.time_at(bar_line - Position(EIGHTH / 2))
    }

    pub fn is_echoing(&self) -> bool {
        self.echo.is_some()
    }

    /// How many eighths the call has room for.
    pub fn eighths(&self) -> i64 {
        ((self.bar.end - self.bar.start).0 + EIGHTH - 1) / EIGHTH
    }

    /// The echo's eighths go on from the call's.
    pub fn time_of(&self, tempo: &TempoMap, eighth: i64) -> Time {
        match eighth - self.eighths() {
            ..0 => tempo.time_at(self.bar.start + Position(eighth * EIGHTH)),
            into_echo => tempo.time_at(self.bar.end + Position(into_echo * EIGHTH)),
        }
    }

    pub fn end(&self, tempo: &TempoMap) -> Time {
        self.time_of(tempo, 2 * self.eighths())
    }

    pub(super) fn next_due(&self, tempo: &TempoMap) -> Time {
        match &self.echo {
            None => Self::opening(tempo, self.bar.end),
            Some(echo) => echo.next_due().unwrap_or_else(|| self.end(tempo)),
        }
    }

    pub(super) fn is_answered(&self) -> bool {
        self.echo.as_ref().is_some_and(|echo| echo.ending().is_some())
    }

    /// Adds a note to the call, unless its eighth is taken or the call is full.
    pub(super) fn add(&mut self, tempo: &TempoMap, now: Time, played: Move, most: i64) -> bool {
        let into_bar = (tempo.position_at(now) - self.bar.start).0;
        let eighth = ((into_bar + EIGHTH / 2) / EIGHTH).clamp(0, self.eighths() - 1);
        let free = self.call.last().is_none_or(|last| last.eighth < eighth);
        let fits = free && (self.call.len() as i64) < most;
        if fits {
            self.call.push(CallNote { played, eighth, echoed: None });
        }
        fits
    }

    /// Starts the echo, or lets time pass in it. Returns the note that this settles.
    pub(super) fn meet_deadline(&mut self, setup: &DuelSetup) -> Option<CallNote> {
        let Some(echo) = &mut self.echo else {
            self.echo = Some(Box::new(self.echo_level(setup)));
            return None;
        };
        let mut events = Vec::new();
        echo.meet_deadline(echo.next_due()?, &mut events);
        self.settle(&events)
    }

    /// The opponent's press. Returns the note that this settles.
    pub(super) fn answer(&mut self, now: Time, played: Move) -> Option<CallNote> {
        let mut events = Vec::new();
        self.echo.as_mut()?.apply(Input::lane(now, played as u8, true), &mut events);
        self.settle(&events)
    }

    fn echo_level(&mut self, DuelSetup { tempo, rules, .. }: &DuelSetup) -> Lanes {
        // A warp can put two eighths at one time, and a play can run out of time altogether.
        let eighths = self.eighths();
        let mut times: Vec<_> =
            self.call.iter().map(|note| self.time_of(tempo, eighths + note.eighth)).collect();
        let playable = |pair: &[Time]| pair[0] < pair[1];
        if !times.windows(2).all(playable) || !times.iter().all(|time| time.is_within_limit()) {
            self.call.clear();
            times.clear();
        }
        let notes = times.into_iter().zip(&self.call);
        let notes = notes.map(|(time, n)| Note { time, lane: n.played as u8, kind: NoteKind::Tap });
        let chart = Chart::new(3, notes.collect(), tempo.clone()).expect("a few taps in reach");
        let rules = echo_rules(rules.echo_strays_forgiven);
        Lanes::new(Arc::new(LaneSetup { chart, rules }))
    }

    fn settle(&mut self, events: &[Event]) -> Option<CallNote> {
        // After a stumble nothing counts, or mashing all three keys would echo any call.
        let steady = self.echo.as_ref()?.tally().stumbles == 0;
        let (note, echoed) = events.iter().find_map(|event| match event.what {
            EventKind::Hit { note, .. } => Some((note, steady)),
            EventKind::Missed { note } => Some((note, false)),
            _ => None,
        })?;
        self.call[note].echoed = Some(echoed);
        Some(self.call[note])
    }
}

fn echo_rules(strays_forgiven: i64) -> LaneRules {
    let rules = LaneRules::from_values(ECHO_RULES).expect("the values are in range");
    if strays_forgiven == 0 {
        return rules;
    }
    // An echo is too short for strays to be paid off: a slow masher would keep up with that. The
    // count fades by a sliver between presses, so it passes the limit with the stray after.
    LaneRules {
        stray_spot_percent: 100,
        strays_to_stumble: strays_forgiven,
        stray_fade: Time::from_seconds(60),
        stray_relief: Time::ZERO,
        ..rules
    }
}

/// Spelled out, so that tuning the lanes' defaults leaves stored duels as they were.
const ECHO_RULES: &[(&str, i64)] = &[
    ("no_fail", 1),
    ("spot_min", 75_000),
    ("spot_max", 150_000),
    ("perfect_spot_percent", 30),
    ("strays_to_stumble", 4),
    ("stray_fade", 1_000_000),
    ("stray_relief", 250_000),
    ("health_full", 1),
];
