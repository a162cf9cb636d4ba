//! Which note a press is for.

use core::cmp::Reverse;

use super::rulebook::Choice;
use super::{Lanes, OpenNote, Phase};
use crate::{NOTES_PER_SECOND_MAX, Note, NoteKind, Position, Tier, Time};

/// StepMania's grid.
const PULSES_PER_ROW: i64 = Position::PULSES_PER_BEAT / 48;

impl Lanes {
    /// The slot of a note that is in its windows, or of a mine, or of a hold that can be retaken.
    pub(super) fn choose(&self, lane: u8, now: Time) -> Option<usize> {
        let clock = self.book.clock;
        let (slot, open) = match self.book.choice {
            Choice::Leaning => return self.nearest_in_window(lane, now, |_| true),
            Choice::Nearest { from_hold } => self.nearest_in_time(lane, now, from_hold),
            Choice::NearestRow => {
                let pulses = |time| self.setup.chart.tempo().position_at(time).0;
                let row = |time| (pulses(time) + PULSES_PER_ROW / 2).div_euclid(PULSES_PER_ROW);
                self.nearest_by(lane, |time| (row(time) - row(now)).abs())
            }
            Choice::Oldest => self.waiting(lane).next(),
            Choice::OldestLocked => {
                let is_free = clock.since(self.last_judged[usize::from(lane)], now) >= Time::ZERO;
                self.waiting(lane).next().filter(|_| is_free)
            }
            Choice::OldestUnpassed => self
                .waiting(lane)
                .find(|(slot, open)| open.phase == Phase::Unjudged && !self.is_passed(*slot, now)),
        }?;
        let is_hold_under_way = now > open.note.time && self.is_summed(&open.note);
        let is_in_reach = open.note.kind == NoteKind::Mine
            || open.phase == Phase::Broken
            || is_hold_under_way
            || self.tier_at(open, now).is_some();
        is_in_reach.then_some(slot)
    }

    /// The slot of the lift that a release is for.
    pub(super) fn choose_lift(&self, lane: u8, now: Time) -> Option<usize> {
        let is_lift = |kind| kind == NoteKind::Lift;
        match self.book.choice {
            // StepMania looks for the nearest note of any kind, as it does for a press.
            Choice::Nearest { .. } | Choice::NearestRow => {
                self.choose(lane, now).filter(|slot| is_lift(self.open[*slot].note.kind))
            }
            _ => self.nearest_in_window(lane, now, is_lift),
        }
    }

    /// Of the lane's unjudged notes in the window, the one nearest to `now` less the lean.
    fn nearest_in_window(
        &self,
        lane: u8,
        now: Time,
        wanted: impl Fn(NoteKind) -> bool,
    ) -> Option<usize> {
        let candidates = self.waiting(lane).filter(|(_, open)| {
            open.phase == Phase::Unjudged
                && wanted(open.note.kind)
                && self.tier_at(open, now).is_some_and(|tier| tier < Tier::Miss)
        });
        let lean = |open: &OpenNote| match self.book.choice {
            Choice::Leaning => self.lean.within(open.windows.good),
            _ => Time::ZERO,
        };
        let distance = |open: &OpenNote| (now - lean(open) - open.note.time).abs();
        candidates.min_by_key(|(_, open)| distance(open)).map(|(slot, _)| slot)
    }

    /// The lane's open notes that a press could still take, oldest first.
    pub(super) fn waiting(&self, lane: u8) -> impl Iterator<Item = (usize, &OpenNote)> {
        self.open.iter().enumerate().filter(move |(_, open)| {
            open.note.lane == lane && matches!(open.phase, Phase::Unjudged | Phase::Broken)
        })
    }

    /// Whether the next note in a note's lane is due.
    pub(super) fn is_passed(&self, slot: usize, now: Time) -> bool {
        let OpenNote { index, note, .. } = self.open[slot];
        let mut due = self.setup.chart.notes()[index + 1..].iter().take_while(|it| it.time <= now);
        due.any(|next| next.lane == note.lane && next.kind.is_graded() && next.time > note.time)
    }

    fn nearest_in_time(&self, lane: u8, now: Time, from_hold: Time) -> Option<(usize, &OpenNote)> {
        let behind = self.steppable(lane).filter(|(_, open)| open.note.time < now).last();
        let is_after_mine = behind.is_some_and(|(_, open)| open.note.kind == NoteKind::Mine);
        let (slot, open) = if is_after_mine && self.has_more_within_a_beat(lane, now) {
            self.steppable(lane).find(|(_, open)| open.note.time >= now)
        } else {
            self.nearest_by(lane, |time| (time - now).abs().micros())
        }?;
        let is_guarded = open.note.kind.end().is_none()
            && (open.note.time - now).abs() > from_hold
            && self.slot_in(lane, Phase::is_sustain).is_some();
        (!is_guarded).then_some((slot, open))
    }

    /// Etterna looks that far ahead at the least.
    fn has_more_within_a_beat(&self, lane: u8, now: Time) -> bool {
        let (notes, tempo) = (self.setup.chart.notes(), self.setup.chart.tempo());
        let until = tempo.time_at(tempo.position_at(now) + Position(Position::PULSES_PER_BEAT));
        let is_steppable = |note: &Note| {
            note.lane == lane && (note.kind.is_graded() || note.kind == NoteKind::Mine)
        };
        let mut unopened = notes[self.opened..].iter().take(NOTES_PER_SECOND_MAX);
        self.steppable(lane).any(|(_, open)| open.note.time >= now)
            || unopened.find(|note| is_steppable(note)).is_some_and(|note| note.time <= until)
    }

    /// The lane's unjudged notes and its mines, oldest first.
    fn steppable(&self, lane: u8) -> impl Iterator<Item = (usize, &OpenNote)> {
        self.open.iter().enumerate().filter(move |(_, open)| {
            open.note.lane == lane
                && (open.phase == Phase::Unjudged || open.note.kind == NoteKind::Mine)
        })
    }

    fn nearest_by(&self, lane: u8, distance: impl Fn(Time) -> i64) -> Option<(usize, &OpenNote)> {
        let key = |time| (distance(time), Reverse(time));
        self.steppable(lane).min_by_key(|(_, open)| key(open.note.time))
    }
}
