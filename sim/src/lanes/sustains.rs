//! Rolls, and holds whose release is not timed: each is kept or dropped.

use alloc::vec::Vec;

use super::rulebook::Holds;
use super::scoring::TailFate;
use super::{Lanes, OpenNote, Phase};
use crate::{Event, EventKind, Note, NoteKind, Time};

impl Lanes {
    /// For one whose head has just been hit.
    pub(super) fn begin_sustain(&mut self, open: OpenNote, now: Time, events: &mut Vec<Event>) {
        let (end, lane) = (open.note.end(), open.note.lane);
        let tapped = self.last_press(lane).unwrap_or(now);
        let (phase, due) = match open.note.kind {
            _ if self.rules().tap_only => (Phase::Deaf, end),
            NoteKind::Roll { .. } => (Phase::Rolling, self.roll_due(&open.note, tapped)),
            _ => (Phase::Holding, end),
        };
        // The note after it has been hit first, and is being kept.
        let is_overtaken = self.slot_in(lane, Phase::is_sustain).is_some();
        let slot = self.reopen(OpenNote { phase, due, ..open });
        if due <= now || is_overtaken {
            self.keep(slot, now, events);
        } else if phase == Phase::Holding && !self.is_down(lane) {
            // Its judgement waited to be bettered, and the key has come up since.
            self.slip(slot, now, events);
        }
    }

    /// A hold's key has come up.
    pub(super) fn slip(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let Holds::Untimed { slip } = self.book.holds else { unreachable!("it is being held") };
        let open = self.open[slot];
        let safe_from = self.safe_from(&open);
        let (phase, latest) = match now {
            _ if now < self.gripped_from(&open) => (Phase::Abandoned, open.note.end()),
            _ if now < safe_from => (Phase::Slipping, safe_from + Time::INSTANT),
            _ => return self.keep(slot, now, events),
        };
        let up = self.wearing_from(&open.note, self.last_release[usize::from(open.note.lane)]);
        self.open[slot] = OpenNote { phase, due: (up + slip).min(latest), ..open };
    }

    /// In other games a hold or roll that is left alone `from` before its time wears only from then.
    fn wearing_from(&self, note: &Note, from: Time) -> Time {
        if self.book.ladder.is_none() { from } else { from.max(note.time) }
    }

    /// From when a hold's key is no longer needed.
    fn safe_from(&self, open: &OpenNote) -> Time {
        open.note.end() - if self.book.ladder.is_none() { open.windows.good } else { Time::ZERO }
    }

    /// From when a hold has been held, and not merely tapped. An early press gets there sooner.
    fn gripped_from(&self, OpenNote { note, pressed, .. }: &OpenNote) -> Time {
        let percent = if self.book.ladder.is_none() { self.rules().grip_percent } else { 0 };
        pressed.unwrap_or(note.time).min(note.time) + (note.end() - note.time) * percent / 100
    }

    /// Gives a press to the lane's slipped hold or its roll. Returns whether it has one.
    pub(super) fn feed_sustain(&mut self, lane: u8, now: Time, events: &mut Vec<Event>) -> bool {
        let Some(slot) = self.slot_in(lane, Phase::is_sustain) else { return false };
        let OpenNote { index, note, phase, .. } = self.open[slot];
        let (phase, due) = match phase {
            Phase::Slipping | Phase::Abandoned => (Phase::Holding, note.end()),
            Phase::Rolling => {
                self.report(now, EventKind::Rolled { note: index }, events);
                (Phase::Rolling, self.roll_due(&note, now))
            }
            _ => return false,
        };
        self.open[slot] = OpenNote { phase, due, ..self.open[slot] };
        true
    }

    fn roll_due(&self, roll: &Note, tapped: Time) -> Time {
        roll.end().min(self.wearing_from(roll, tapped) + self.book.roll_gap + Time::INSTANT)
    }

    /// Its phase has run out.
    pub(super) fn end_sustain(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let open = &self.open[slot];
        let is_lost = match open.phase {
            Phase::Abandoned => true,
            Phase::Slipping => now <= self.safe_from(open),
            Phase::Rolling => now < open.note.end(),
            _ => false,
        };
        if is_lost { self.drop(slot, now, events) } else { self.keep(slot, now, events) }
    }

    pub(super) fn keep(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let open = self.open.remove(slot);
        if open.phase != Phase::Deaf {
            self.tally.add_tail(TailFate::Kept, &self.setup.rules);
            self.report(now, EventKind::Sustained { note: open.index }, events);
        }
    }

    pub(super) fn drop(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let note = self.open.remove(slot).index;
        self.tally.add_tail(TailFate::Dropped, &self.setup.rules);
        self.falter(self.rules().drop_damage, now, EventKind::Dropped { note }, events);
    }
}
