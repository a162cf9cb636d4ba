//! Which note a press is for.

use core::cmp::Reverse;

use super::rulebook::Choice;
use super::{Lanes, OpenNote, Phase};
use crate::{NoteKind, Position, Tier, Time};

/// StepMania's grid.
const PULSES_PER_ROW: i64 = Position::PULSES_PER_BEAT / 48;

impl Lanes {
    /// The slot of a note that is in its windows, or of a mine, or of a hold that can be retaken.
    pub(super) fn choose(&self, lane: u8, now: Time) -> Option<usize> {
        let clock = self.book.clock;
        let (slot, open) = match self.book.choice {
            Choice::Leaning => return self.nearest_in_window(lane, now, |_| true),
            Choice::Nearest => self.nearest_by(lane, |time| (time - now).abs().micros()),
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

    /// Of the lane's unjudged notes in the window, the one nearest to `now` less the lean.
    pub(super) fn nearest_in_window(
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

    fn nearest_by(&self, lane: u8, distance: impl Fn(Time) -> i64) -> Option<(usize, &OpenNote)> {
        let mut candidates = self.open.iter().enumerate().filter(|(_, open)| {
            open.note.lane == lane
                && (open.phase == Phase::Unjudged || open.note.kind == NoteKind::Mine)
        });
        let first = candidates.next()?;
        let key =
            |(_, open): &(usize, &OpenNote)| (distance(open.note.time), Reverse(open.note.time));
        Some(candidates.fold(first, |best, next| if key(&next) < key(&best) { next } else { best }))
    }
}
