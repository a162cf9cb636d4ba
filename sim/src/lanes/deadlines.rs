//! What the passing of time does in a lane level.

use alloc::vec::Vec;

use super::{Lanes, OpenNote, Phase};
use crate::{Event, EventKind, NoteKind, Time};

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
        match self.open.iter().position(|open| open.due == now) {
            Some(slot) => self.run_out(slot, now, events),
            None => self.open_next_note(),
        }
        self.check_ending(now, events);
    }

    fn next_opening(&self) -> Option<Time> {
        let note = self.setup.chart.notes().get(self.opened)?;
        Some(note.time - self.rules().spot_max)
    }

    fn open_next_note(&mut self) {
        let chart = &self.setup.chart;
        let Some(&note) = chart.notes().get(self.opened) else { return };
        let windows = self.rules().windows(chart.tempo(), note.time);
        let (phase, due) = match note.kind {
            NoteKind::Mine | NoteKind::Switch(_) => (Phase::Approaching, note.time),
            NoteKind::Obstacle | NoteKind::Collectible => {
                (Phase::Approaching, note.time - windows.good)
            }
            _ => (Phase::Unjudged, note.time + windows.good + Time::INSTANT),
        };
        self.open.push(OpenNote { index: self.opened, note, windows, phase, due });
        self.opened += 1;
    }

    fn run_out(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let OpenNote { index, note, windows, phase, .. } = self.open[slot];
        match phase {
            Phase::Unjudged => {
                self.open.remove(slot);
                self.tally.miss += 1;
                self.suffer(
                    self.rules().miss_damage,
                    now,
                    EventKind::Missed { note: index },
                    events,
                );
            }
            Phase::Slipping if now <= note.end() - windows.good => self.drop(slot, now, events),
            Phase::Rolling if now < note.end() => self.drop(slot, now, events),
            Phase::Holding | Phase::Slipping | Phase::Rolling | Phase::Deaf => {
                self.complete_sustain(slot, now, events);
            }
            Phase::Approaching => self.arrive(slot, now, events),
            // An obstacle is closed as soon as the hero leaves, so this one was stayed in.
            Phase::Passing if note.kind == NoteKind::Obstacle => self.hurt(slot, now, events),
            Phase::Passing => _ = self.open.remove(slot),
        }
    }

    fn drop(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let note = self.open.remove(slot).index;
        self.tally.dropped += 1;
        self.suffer(self.rules().drop_damage, now, EventKind::Dropped { note }, events);
    }

    fn arrive(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let OpenNote { note, windows, .. } = self.open[slot];
        let in_lane = self.hero() == note.lane;
        let reach = match note.kind {
            NoteKind::Switch(musician) => {
                self.open.remove(slot);
                self.battle.musician = Some(musician);
                return self.report(now, EventKind::Switched { musician }, events);
            }
            NoteKind::Mine if self.is_down(note.lane) => return self.hurt(slot, now, events),
            NoteKind::Collectible if in_lane => return self.collect(slot, now, events),
            NoteKind::Obstacle if !in_lane => {
                self.open.remove(slot);
                return;
            }
            NoteKind::Mine => windows.perfect,
            _ => windows.good,
        };
        self.open[slot].phase = Phase::Passing;
        self.open[slot].due = note.time + reach + Time::INSTANT;
    }
}
