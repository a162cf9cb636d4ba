//! A duel's solo: buying it, a bar of call, and a bar of echo under the lanes' judge.

use std::ops::Range;

use downbeat_sim::{Action, Chart, Input, LaneRules, LaneSetup, Move, Note, NoteKind, Position};
use downbeat_sim::{EventKind, Side, Time};

use super::duel::{Match, Stop};
use super::judge;
use super::pace::beat_from;
use super::verdict::{Cause, Verdict};

const EIGHTH: i64 = Position::PULSES_PER_BEAT / 2;

impl Match<'_> {
    /// Half an eighth early, from where a press snaps to the bar line.
    fn start_of(&self, bar_line: Position) -> Time {
        self.setup.tempo.time_at(bar_line - Position(EIGHTH / 2))
    }

    pub fn solo_start(&self) -> Option<Time> {
        self.booking.map(|(_, bar_line)| self.start_of(bar_line))
    }

    pub fn buy_solo(&mut self, side: Side) {
        let (tempo, full) = (&self.setup.tempo, self.setup.rules.hype_full);
        let buyer = self.booking.map(|(buyer, _)| buyer);
        if full == 0 || self.duellists[side].hype < full || buyer == Some(side) {
            return;
        }
        self.duellists[side].hype = 0;
        if buyer.is_some() {
            self.booking = None;
            return self.show(EventKind::SolosCancelled);
        }
        let next = tempo.bar_around(tempo.position_at(self.now)).end;
        let is_in_time = self.now < self.start_of(next);
        self.booking = Some((side, if is_in_time { next } else { tempo.bar_around(next).end }));
        self.show(EventKind::SoloBooked { side });
    }

    /// Returns the beat on which the fight goes on.
    pub fn solo(&mut self) -> Result<Time, Stop> {
        let (side, bar_line) = self.booking.take().expect("only a solo interrupts an exchange");
        self.show(EventKind::SoloBegan { side });
        let (setup, bar) = (self.setup, self.setup.tempo.bar_around(bar_line));
        let eighths = ((bar.end - bar.start).0 as u64).div_ceil(EIGHTH as u64) as i64;
        let echo_time = |eighth| setup.tempo.time_at(bar.end + Position(eighth * EIGHTH));
        let call = self.call(side, &bar, eighths)?;
        let echo = |&(eighth, played): &(i64, Move)| Note {
            time: echo_time(eighth),
            lane: played as u8,
            kind: NoteKind::Tap,
        };
        let notes: Vec<_> = call.iter().map(echo).collect();
        // A call is void if a warp folds its echo, or if that falls beyond the end of time.
        if notes.is_sorted_by(|one, next| one.time < next.time)
            && let Ok(chart) = Chart::new(3, notes, setup.tempo.clone())
        {
            self.echo(side.other(), chart)?;
        }
        self.ignore_inputs_before(echo_time(eighths))?;
        Ok(beat_from(setup, self.now + setup.rules.gap_min))
    }

    /// The caller's moves, each with the eighth that it snaps to.
    fn call(
        &mut self,
        side: Side,
        bar: &Range<Position>,
        eighths: i64,
    ) -> Result<Vec<(i64, Move)>, Stop> {
        let mut call: Vec<(i64, Move)> = Vec::new();
        while let Some(input) = self.input_before(self.start_of(bar.end))? {
            let Some(played) = move_by(side, &input) else { continue };
            let pulses = (self.setup.tempo.position_at(input.time) - bar.start).0;
            let nearest = (0..eighths).rev().min_by_key(|eighth| (eighth * EIGHTH - pulses).abs());
            let eighth = nearest.expect("a bar is never empty");
            let is_free = call.iter().all(|(taken, _)| *taken != eighth);
            if is_free && (call.len() as i64) < self.setup.rules.call_notes_max {
                call.push((eighth, played));
                self.show(EventKind::Called { side, played });
            }
        }
        Ok(call)
    }

    fn echo(&mut self, side: Side, chart: Chart) -> Result<(), Stop> {
        let level = LaneSetup { chart, rules: echo_rules(self.setup.rules.echo_strays_forgiven) };
        let (inputs, over) = (self.inputs, level.chart.end() + level.rules.spot_max);
        let as_lane = |input: &Input| match move_by(side, input) {
            Some(played) => Input::lane(input.time, played as u8, true),
            None => Input { side: Side::Two, ..*input },
        };
        let presses: Vec<_> = inputs.iter().take_while(|i| i.time <= over).map(as_lane).collect();
        let mut has_stumbled = false;
        for (moment, verdict) in judge::verdicts(&level, &presses) {
            has_stumbled |= matches!(verdict, Verdict::Shown(EventKind::Stumbled { .. }));
            let (note, matched) = match verdict {
                Verdict::Shown(EventKind::Hit { note, .. }) => (note, !has_stumbled),
                Verdict::Shown(EventKind::Missed { note }) => (note, false),
                _ => continue,
            };
            self.ignore_inputs_before(moment.time)?;
            if let Cause::Input(index) = moment.cause {
                self.inputs = &inputs[index + 1..];
            }
            if !matched {
                self.pull(side.other(), self.setup.rules.unechoed_pull);
            }
            let played = Move::ALL[usize::from(level.chart.notes()[note].lane)];
            self.show(EventKind::Echoed { side, played, matched });
            self.go_on()?;
        }
        Ok(())
    }
}

/// A replay does not carry these, so they must not follow the lanes' defaults.
fn echo_rules(strays_forgiven: i64) -> LaneRules {
    let (stray_spot_percent, strays_to_stumble, fade_ms, relief_ms) = match strays_forgiven {
        0 => (0, 4, 1_000, 250),
        forgiven => (100, forgiven, 60_000, 0),
    };
    LaneRules {
        spot_min: Time::from_millis(75),
        spot_max: Time::from_millis(150),
        stray_spot_percent,
        strays_to_stumble,
        stray_lanes: 0,
        strays_max: 0,
        stray_fade: Time::from_millis(fade_ms),
        stray_relief: Time::from_millis(relief_ms),
        perfect_relief_more: Time::ZERO,
        ..LaneRules::default()
    }
}

fn move_by(side: Side, input: &Input) -> Option<Move> {
    match input.action {
        Action::Move(played) if input.down && input.side == side => Some(played),
        _ => None,
    }
}
