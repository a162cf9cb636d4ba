//! What the passing of time does in a lane level.

use alloc::vec::Vec;

use super::rulebook::Mines;
use super::{Lanes, OpenNote, Phase};
use crate::{Event, EventKind, NoteKind, Time, Windows};

impl Lanes {
    /// When something next happens without an input. `None` once the level is over.
    pub(crate) fn next_due(&self) -> Option<Time> {
        if self.ending.is_some() {
            return None;
        }
        let dues = self.open.iter().map(|open| open.due).chain(self.next_opening());
        // Only a chart with no notes has nothing due.
        Some(dues.min().unwrap_or(Time::ZERO))
    }

    /// Does one thing that is due at `now`, which `next_due` has just returned.
    pub(crate) fn meet_deadline(&mut self, now: Time, events: &mut Vec<Event>) {
        self.count_held_time(now);
        match self.open.iter().position(|open| open.due == now) {
            Some(slot) => self.run_out(slot, now, events),
            None => self.open_next_note(),
        }
        self.check_ending(now, events);
    }

    fn next_opening(&self) -> Option<Time> {
        let note = self.setup.chart.notes().get(self.opened)?;
        Some(note.time - self.reach)
    }

    pub(super) fn windows_at(&self, time: Time) -> Windows {
        let by_tempo = || self.rules().spot_windows(self.setup.chart.tempo(), time);
        self.book.windows().unwrap_or_else(by_tempo)
    }

    fn open_next_note(&mut self) {
        let Some(&note) = self.setup.chart.notes().get(self.opened) else { return };
        let (windows, clock) = (self.windows_at(note.time), self.book.clock);
        let late = self.book.ladder.map_or(windows.good, |ladder| ladder.late);
        let (phase, due) = match (note.kind, self.book.mines) {
            (NoteKind::Mine, Mines::Touched { reach }) => {
                (Phase::Approaching, clock.past(note.time, -reach - Time::INSTANT))
            }
            (NoteKind::Mine | NoteKind::Switch(_) | NoteKind::Cue(_), _) => {
                (Phase::Approaching, note.time)
            }
            (NoteKind::Obstacle | NoteKind::Collectible, _) => {
                (Phase::Approaching, note.time - windows.good)
            }
            // It can be taken until it is over.
            _ if self.is_summed(&note) => (Phase::Unjudged, clock.past(note.end(), late)),
            _ => (Phase::Unjudged, clock.past(note.time, late)),
        };
        let (index, pressed, was_let_go) = (self.opened, None, false);
        self.open.push(OpenNote { index, note, windows, phase, due, pressed, was_let_go });
        self.opened += 1;
    }

    fn run_out(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let OpenNote { note, phase, pressed, .. } = self.open[slot];
        match phase {
            Phase::Unjudged => match pressed {
                Some(pressed) => self.hit(slot, pressed, now, events),
                None => self.miss(slot, now, events),
            },
            Phase::Holding | Phase::Slipping | Phase::Abandoned | Phase::Rolling | Phase::Deaf => {
                self.end_sustain(slot, now, events);
            }
            Phase::Timed | Phase::Broken | Phase::Retaken => self.outlast(slot, now, events),
            Phase::Approaching => self.arrive(slot, now, events),
            // An obstacle is closed as soon as the hero leaves, so this one was stayed in.
            Phase::Passing if note.kind == NoteKind::Obstacle => self.hurt(slot, now, events),
            Phase::Passing => _ = self.open.remove(slot),
        }
    }

    fn arrive(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let OpenNote { note, windows, .. } = self.open[slot];
        let in_lane = self.hero() == note.lane;
        let past = |reach| self.book.clock.past(note.time, reach);
        let due = match note.kind {
            NoteKind::Switch(musician) => {
                self.open.remove(slot);
                self.battle.musician = Some(musician);
                return self.report(now, EventKind::Switched { musician }, events);
            }
            NoteKind::Cue(level) => {
                self.open.remove(slot);
                return self.cue(level, note.lane, now, events);
            }
            NoteKind::Mine if self.book.mines == Mines::Harmless => {
                self.open.remove(slot);
                return;
            }
            NoteKind::Mine if self.is_down(note.lane) => return self.hurt(slot, now, events),
            NoteKind::Collectible if in_lane => return self.collect(slot, now, events),
            NoteKind::Obstacle if !in_lane => {
                self.open.remove(slot);
                return;
            }
            NoteKind::Mine => match self.book.mines {
                Mines::Touched { reach } => past(reach),
                // It can be the nearest thing to a press, and so swallow it, for as long as a note.
                Mines::Stepped { reach: Some(_) } => past(windows.good),
                _ => past(windows.perfect),
            },
            _ => note.time + windows.good + Time::INSTANT,
        };
        self.open[slot].phase = Phase::Passing;
        self.open[slot].due = due;
    }
}
