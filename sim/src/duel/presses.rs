//! What a press does in a duel. Releases do nothing.

use alloc::vec::Vec;

use super::corner::{Binding, Commitment};
use super::{Duel, DuelPhase, Solo};
use crate::{Action, Event, EventKind, Input, Move, Side, Time};

impl Duel {
    /// Every deadline up to the input's time has been met.
    pub(crate) fn apply(&mut self, input: Input, events: &mut Vec<Event>) {
        let Input { time, side, action, down: true } = input else { return };
        self.now = time;
        match (&mut self.stage, action) {
            (&mut DuelPhase::Fight { beat }, Action::Move(played)) => {
                self.commit(side, played, beat, events);
            }
            (DuelPhase::Fight { .. }, Action::Solo) => self.book_solo(side, events),
            (DuelPhase::Solo(solo), Action::Move(played)) if side != solo.caller => {
                let settled = solo.answer(time, played);
                self.score_echo(side.other(), settled, events);
            }
            (DuelPhase::Solo(solo), Action::Move(played)) if !solo.is_echoing() => {
                let added =
                    solo.add(&self.setup.tempo, time, played, self.setup.rules.call_notes_max);
                if added {
                    self.report(EventKind::Called { side, played }, events);
                }
            }
            _ => {}
        }
    }

    fn commit(&mut self, side: Side, played: Move, beat: Time, events: &mut Vec<Event>) {
        let (rules, tell_lead) = (self.setup.rules, self.tell_lead(beat));
        let error = self.now - beat;
        let is_resting =
            error.abs() > rules.on_beat && rules.keeps_time(&self.setup.tempo, self.now);
        let corner = &mut self.corners[side];
        if let Some(late) = self.last_beat.map(|last| self.now - last)
            && late <= rules.cool_down
        {
            if late > rules.on_beat && !is_resting {
                corner.stumble();
                self.report(EventKind::PressedLate { side }, events);
            }
            return;
        }
        if !corner.is_bound() {
            let binding = match is_resting {
                true => Binding::Loose,
                false if -error > tell_lead => Binding::Tell,
                false => Binding::Firm,
            };
            corner.commitment = Some(Commitment { played, error, binding });
            let tell = corner.tell();
            self.report(EventKind::Committed { side, tell }, events);
        } else if corner.can_feint(&rules) && error.abs() <= rules.on_beat {
            corner.commitment = Some(Commitment { played, error, binding: Binding::Firm });
            corner.hype -= rules.feint_hype;
            self.report(EventKind::Feinted { side }, events);
        }
    }

    fn book_solo(&mut self, side: Side, events: &mut Vec<Event>) {
        if !self.corners[side].can_solo(&self.setup.rules) || self.solo_booked() == Some(side) {
            return;
        }
        self.corners[side].hype = 0;
        if self.booking.take().is_some() {
            return self.report(EventKind::SolosCancelled, events);
        }
        let tempo = &self.setup.tempo;
        let mut bar_line = tempo.bar_around(tempo.position_at(self.now)).end;
        if Solo::opening(tempo, bar_line) <= self.now {
            bar_line = tempo.bar_around(bar_line).end;
        }
        self.booking = Some((side, bar_line));
        self.report(EventKind::SoloBooked { side }, events);
    }
}
