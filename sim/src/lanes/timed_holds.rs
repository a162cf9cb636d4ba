//! Holds whose release is timed, as osu! and Quaver have them.
//!
//! Each is kept or dropped once, for health. One that is dropped may have a second try, for score.

use alloc::vec::Vec;

use super::rulebook::{Choice, Holds, Ladder, Tails};
use super::{Lanes, OpenNote, Phase};
use crate::{Event, Note, NoteKind, Tier, Time};

/// How far past its window each tier lets a summed hold's errors go, in tenths.
const SUMMED_LENIENCE: [i64; 4] = [12, 11, 10, 10];
/// The most that a summed hold earns once it has been let go.
const SUMMED_SECOND_TRY: Tier = Tier::Third;
/// Each such stretch for which a summed hold is kept adds one to the combo.
const SUMMED_COMBO_STEP: Time = Time::from_millis(100);

impl Lanes {
    pub(super) fn is_timed(&self, note: &Note) -> bool {
        matches!(note.kind, NoteKind::Hold { .. })
            && !matches!(self.book.holds, Holds::Untimed { .. })
            && !self.rules().tap_only
    }

    pub(super) fn is_summed(&self, note: &Note) -> bool {
        self.book.holds == Holds::Summed && self.is_timed(note)
    }

    /// For one whose head has just been hit.
    pub(super) fn begin_timed_hold(&mut self, open: OpenNote) {
        self.reopen(OpenNote { phase: Phase::Timed, due: self.tail_due(&open), ..open });
    }

    /// For any note whose head has just been missed.
    pub(super) fn leave_tail(&mut self, open: OpenNote, now: Time, events: &mut Vec<Event>) {
        match self.book.holds {
            _ if !self.is_timed(&open.note) => {}
            Holds::Apart(Tails { second_try: Some(_), .. }) => {
                self.reopen(OpenNote { phase: Phase::Broken, due: self.tail_due(&open), ..open });
            }
            Holds::Apart(_) => self.judge(open.index, Tier::Miss, true, None, now, events),
            _ => {}
        }
    }

    fn tail_ladder(&self, open: &OpenNote) -> Ladder {
        if let Holds::Apart(tails) = self.book.holds { tails.ladder } else { self.ladder(open) }
    }

    fn tail_due(&self, open: &OpenNote) -> Time {
        self.book.clock.past(open.note.end(), self.tail_ladder(open).late)
    }

    /// Brings the combo up to `now`. It is called before anything else happens at that time.
    pub(super) fn count_held_time(&mut self, now: Time) {
        if self.book.holds != Holds::Summed {
            return;
        }
        let before = core::mem::replace(&mut self.held_counted_to, now);
        let steps = |open: &OpenNote, time: Time| {
            let held = self.book.clock.since(open.pressed?, time.min(open.note.end()));
            Some(held.micros().max(0) / SUMMED_COMBO_STEP.micros())
        };
        let held = self.open.iter().filter(|it| matches!(it.phase, Phase::Timed | Phase::Retaken));
        let gained: i64 = held.filter_map(|it| Some(steps(it, now)? - steps(it, before)?)).sum();
        self.tally.set_combo(self.tally.combo + gained);
    }

    /// The key of a hold that is being kept, or tried again, has come up.
    pub(super) fn let_go(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let (open, clock) = (self.open[slot], self.book.clock);
        let (ladder, off) = (self.tail_ladder(&open), clock.since(open.note.end(), now));
        let tier = match self.book.holds {
            Holds::Apart(tails) if off >= -tails.earliest => {
                Some(ladder.tier(off).unwrap_or(Tier::Miss).min(tails.worst))
            }
            Holds::Apart(tails) => tails.second_try.is_none().then_some(Tier::Miss),
            _ => (off >= -ladder.of(Tier::Fifth)).then(|| self.summed_tier(&open, off)),
        };
        match tier {
            Some(tier) => self.judge_hold(slot, tier, Some(now - open.note.end()), now, events),
            None => self.break_hold(slot, now, events),
        }
    }

    /// A hold's last moment has gone by.
    pub(super) fn outlast(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let open = self.open[slot];
        let tier = match self.book.holds {
            _ if open.phase == Phase::Broken => Tier::Miss,
            Holds::Apart(tails) => tails.overheld,
            _ => self.summed_tier(&open, self.ladder(&open).of(Tier::Fifth)),
        };
        self.judge_hold(slot, tier, None, now, events);
    }

    fn summed_tier(&self, open: &OpenNote, release: Time) -> Tier {
        let (ladder, clock, note) = (self.ladder(open), self.book.clock, open.note);
        let head = match clock.since(note.time, open.pressed.expect("it has been taken")) {
            off if off < -ladder.of(Tier::Fifth) => {
                (clock.since(note.time, note.end()) - Time::from_millis(1)).abs()
            }
            off => off.abs(),
        };
        let is_earned = |(tier, tenths): &(Tier, i64)| {
            let reach = ladder.of(*tier) * *tenths / 10;
            head <= reach && head + release.abs() <= reach * 2
        };
        Tier::ALL.into_iter().zip(SUMMED_LENIENCE).find(is_earned).map_or(Tier::Fifth, |it| it.0)
    }

    fn break_hold(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let open = self.open[slot];
        self.close_hold(slot, false, now, events);
        // A hold that is judged in parts has only one body to break.
        if self.book.holds == Holds::Summed || !open.was_let_go {
            self.tally.combo = 0;
        }
        let (clock, fifty) = (self.book.clock, self.ladder(&open).of(Tier::Fifth));
        // A short one is lost as soon as its release would count.
        let is_short = clock.since(open.note.time, open.note.end()) <= fifty * 2;
        let due = match self.book.holds {
            Holds::Summed if is_short => clock.past(open.note.end(), -fifty),
            _ => open.due,
        };
        self.reopen(OpenNote { phase: Phase::Broken, due, was_let_go: true, ..open });
    }

    pub(super) fn lose_hold(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        self.judge_hold(slot, Tier::Miss, None, now, events);
    }

    fn judge_hold(
        &mut self,
        slot: usize,
        tier: Tier,
        error: Option<Time>,
        now: Time,
        events: &mut Vec<Event>,
    ) {
        let open = self.open[slot];
        let (best, is_tail) = match self.book.holds {
            Holds::Apart(tails) if tails.forgives_head && !open.was_let_go => (Tier::Best, true),
            Holds::Apart(tails) => (tails.second_try.unwrap_or(Tier::Best), true),
            _ => (SUMMED_SECOND_TRY, false),
        };
        let tier = if open.phase.is_second_try() { tier.max(best) } else { tier };
        self.close_hold(slot, tier < Tier::Miss, now, events);
        self.judge(open.index, tier, is_tail, error.filter(|_| tier < Tier::Miss), now, events);
    }

    fn close_hold(&mut self, slot: usize, is_kept: bool, now: Time, events: &mut Vec<Event>) {
        match self.open[slot].phase {
            Phase::Timed if is_kept => self.keep(slot, now, events),
            Phase::Timed => self.drop(slot, now, events),
            _ => _ = self.open.remove(slot),
        }
    }

    pub(super) fn retake(&mut self, slot: usize, now: Time) {
        let open = self.open[slot];
        let due = self.tail_due(&open);
        self.open[slot] = OpenNote { phase: Phase::Retaken, pressed: Some(now), due, ..open };
    }

    /// In osu!lazer a press takes a broken hold again, whatever else it strikes. Returns whether it
    /// has.
    pub(super) fn retake_beside(&mut self, lane: u8, now: Time) -> bool {
        let is_in_time = |lanes: &Self, slot: usize| {
            let open = &lanes.open[slot];
            (open.note.lane, open.phase) == (lane, Phase::Broken)
                && lanes.book.clock.since(open.note.end(), now) <= lanes.ladder(open).late
                && !lanes.is_passed(slot, now)
        };
        let mut has_retaken = false;
        while self.book.choice == Choice::OldestUnpassed
            && let Some(slot) = (0..self.open.len()).find(|slot| is_in_time(self, *slot))
        {
            self.retake(slot, now);
            has_retaken = true;
        }
        has_retaken
    }

    /// In osu! stable a hold waits to be taken until it is over, unless it has never been pressed and
    /// a press is plainly meant for the next note.
    pub(super) fn skip_holds(&mut self, lane: u8, now: Time, events: &mut Vec<Event>) {
        while self.book.choice == Choice::OldestLocked
            && let Some(slot) = self.hold_to_skip(lane, now)
        {
            match self.open[slot].phase {
                Phase::Unjudged => self.miss(slot, now, events),
                _ => self.lose_hold(slot, now, events),
            }
        }
    }

    fn hold_to_skip(&self, lane: u8, now: Time) -> Option<usize> {
        let mut waiting = self.waiting(lane);
        let ((slot, hold), (_, next)) = (waiting.next()?, waiting.next()?);
        let since = |open: &OpenNote| self.book.clock.since(open.note.time, now);
        let is_skipped = self.is_timed(&hold.note)
            && hold.pressed.is_none()
            && since(hold) > self.tail_ladder(hold).of(Tier::Fifth)
            && since(next) >= -self.ladder(next).of(Tier::Miss);
        is_skipped.then_some(slot)
    }
}
