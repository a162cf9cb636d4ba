//! The head of a note: hit or missed, and the judge's word on it.

use alloc::vec::Vec;

use super::rulebook::Choice;
use super::scoring::TailFate;
use super::{Lanes, OpenNote, Phase};
use crate::{Event, EventKind, Tier, Time};

impl Lanes {
    /// Gives a note the press, or for a lift the release, that was chosen for it.
    pub(super) fn take(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let open = self.open[slot];
        let tier = self.tier_at(&open, now).unwrap_or(Tier::Miss);
        let is_poor = self.book.provisional_from.is_some_and(|from| tier >= from);
        let may_wait = || now < open.note.time && self.row_of(open.index).count() == 1;
        if is_poor && (open.pressed.is_some() || may_wait()) {
            self.open[slot].pressed.get_or_insert(now);
            self.report(now, EventKind::Touched { lane: open.note.lane }, events);
        } else if tier == Tier::Miss && !self.is_summed(&open.note) {
            self.miss(slot, now, events);
            // The same press begins a hold's second try.
            if let Ok(slot) = self.open.binary_search_by_key(&open.index, |it| it.index) {
                self.retake(slot, now);
            }
        } else {
            self.hit(slot, now, now, events);
        }
    }

    /// `pressed` is before `now` for a judgement that waited to be bettered.
    pub(super) fn hit(&mut self, slot: usize, pressed: Time, now: Time, events: &mut Vec<Event>) {
        let open = self.open.remove(slot);
        self.settle_those_before(&open, now, events);
        let tier = self.tier_at(&open, pressed).map_or(Tier::Fifth, |tier| tier.min(Tier::Fifth));
        // A hold that osu! lets be taken halfway would swamp every mean.
        let error = (pressed - open.note.time).min(self.reach);
        let (grade, rules) = (tier.grade(), &self.setup.rules);
        let points = if self.book.ladder.is_none() { rules.points(open.windows, error) } else { 0 };
        self.tally.add_hit(grade, error, points);
        self.lean.add(error);
        // Other games' widest windows are so wide that a blind press is as likely as not in one.
        if tier < Tier::Fifth {
            self.strays.relieve(grade, rules);
            if self.tally.streak >= rules.healing_combo {
                self.health = (self.health + rules.healing).min(rules.health_full);
            }
        }
        self.report(now, EventKind::Hit { note: open.index, grade, error, points }, events);
        if !self.is_summed(&open.note) {
            self.judge_head(&open, tier, Some(error), now, events);
        }
        self.strike_foe(grade, open.note.lane, now, events);

        let open = OpenNote { pressed: Some(pressed), ..open };
        if self.is_timed(&open.note) {
            self.begin_timed_hold(open);
        } else if open.note.kind.end().is_some() {
            self.begin_sustain(open, now, events);
        }
    }

    pub(super) fn miss(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let open = self.open.remove(slot);
        self.tally.miss += 1;
        if open.note.kind.end().is_some() && !self.rules().tap_only {
            self.tally.add_tail(TailFate::NeverHeld, &self.setup.rules);
        }
        self.falter(self.rules().miss_damage, now, EventKind::Missed { note: open.index }, events);
        self.judge_head(&open, Tier::Miss, None, now, events);
        self.leave_tail(open, now, events);
    }

    /// A lane keeps one hold or roll at a time, and a hit leaves behind what it has overtaken.
    fn settle_those_before(&mut self, hit: &OpenNote, now: Time, events: &mut Vec<Event>) {
        let misses_them = self.book.choice == Choice::OldestUnpassed;
        let is_ours = self.book.ladder.is_none();
        let is_overtaken = |open: &OpenNote| {
            let is_older = open.index < hit.index;
            open.note.lane == hit.note.lane
                && (open.phase.is_sustain() && (is_older || is_ours)
                    || is_older && open.phase.is_second_try()
                    || is_older && open.phase == Phase::Unjudged && misses_them)
        };
        while let Some(slot) = self.open.iter().position(is_overtaken) {
            match self.open[slot].phase {
                Phase::Unjudged => self.miss(slot, now, events),
                Phase::Timed | Phase::Broken | Phase::Retaken => self.lose_hold(slot, now, events),
                Phase::Abandoned => self.drop(slot, now, events),
                _ => self.keep(slot, now, events),
            }
        }
    }

    fn judge_head(
        &mut self,
        open: &OpenNote,
        tier: Tier,
        error: Option<Time>,
        now: Time,
        events: &mut Vec<Event>,
    ) {
        let is_in_row =
            |it: &OpenNote| it.phase == Phase::Unjudged && it.note.time == open.note.time;
        if !(self.book.judges_rows && self.open.iter().any(is_in_row)) {
            self.judge(open.index, tier, false, error, now, events);
        }
    }

    /// Counts and reports another game's judgement. Our own judge has said all with its grade.
    pub(super) fn judge(
        &mut self,
        note: usize,
        tier: Tier,
        is_tail: bool,
        error: Option<Time>,
        now: Time,
        events: &mut Vec<Event>,
    ) {
        if self.book.ladder.is_none() {
            return;
        }
        let judged = self.setup.chart.notes()[note];
        if is_tail || self.is_summed(&judged) || !self.is_timed(&judged) {
            self.last_judged[usize::from(judged.lane)] = judged.time;
        }
        let notes = if self.book.judges_rows { self.row_of(note).count() } else { 1 };
        self.tally.add_judgement(tier, error, notes as i64);
        self.report(now, EventKind::Judged { note, tier, is_tail, error }, events);
    }

    /// The graded notes at one note's time.
    pub(super) fn row_of(&self, index: usize) -> impl Iterator<Item = usize> {
        let notes = self.setup.chart.notes();
        let is_level = move |other: &usize| notes[*other].time == notes[index].time;
        let row =
            (0..index).rev().take_while(is_level).chain((index..notes.len()).take_while(is_level));
        row.filter(|other| notes[*other].kind.is_graded())
    }
}
