//! What presses and releases do in a lane level.

use alloc::vec::Vec;

use super::rulebook::{Choice, Mines};
use super::{Lanes, OpenNote, Phase};
use crate::{Action, Event, EventKind, Input, LaneRules, NoteKind, Side, Tier, Time};

impl Lanes {
    /// Every deadline up to the input's time has been met.
    pub(crate) fn apply(&mut self, input: Input, events: &mut Vec<Event>) {
        if input.side != Side::One || self.ending.is_some() {
            return;
        }
        self.count_held_time(input.time);
        match (input.action, input.down) {
            (Action::Lane(lane), _) if lane >= self.setup.chart.lanes() => {}
            (Action::Lane(lane), true) => self.press(lane, input.time, events),
            (Action::Lane(lane), false) if !self.rules().tap_only => {
                self.release(lane, input.time, events)
            }
            (Action::Skill, true) => self.fire_skill(input.time, events),
            _ => {}
        }
        self.check_ending(input.time, events);
    }

    fn press(&mut self, lane: u8, now: Time, events: &mut Vec<Event>) {
        let LaneRules { tap_only, repeat_gap, .. } = *self.rules();
        let previous = self.last_press[usize::from(lane)].replace(now);
        let sustain = self.slot_in(lane, Phase::is_sustain).map(|slot| self.open[slot].phase);
        let repeating = previous.is_some_and(|previous| now - previous < repeat_gap);
        if tap_only && (repeating || sustain == Some(Phase::Deaf)) {
            return;
        }
        // A key's first repeat comes after a delay, so it cannot be told from a real tap.
        let maybe_repeat = tap_only && self.hero == Some(lane);
        self.down[usize::from(lane)] = !tap_only;
        self.move_hero(lane, now, events);

        let before = events.len();
        if matches!(self.book.mines, Mines::Touched { .. }) {
            while let Some(slot) = self.mine_under(lane, now) {
                self.hurt(slot, now, events);
            }
        }
        let is_used = self.strike(lane, now, events) || events.len() > before;
        if is_used {
            return;
        }
        if maybe_repeat
            || sustain.is_some()
            || self.lift_is_coming(lane, now)
            || self.is_clear_of_notes(now)
        {
            self.report(now, EventKind::Touched { lane }, events);
        } else {
            self.stray(lane, now, events);
        }
    }

    /// Gives a press to whatever the judge says that it is for. Returns whether there was anything.
    fn strike(&mut self, lane: u8, now: Time, events: &mut Vec<Event>) -> bool {
        self.skip_holds(lane, now, events);
        let chosen = self.choose(lane, now);
        // Our judge gives a press to one thing. Under the others it may strike a note as well.
        let is_exclusive = self.book.choice == Choice::Leaning;
        let is_on = |slot: usize| self.tier_at(&self.open[slot], now) == Some(Tier::Best);
        let has_fed =
            !(is_exclusive && chosen.is_some_and(is_on)) && self.feed_sustain(lane, now, events);
        if has_fed && is_exclusive {
            return true;
        }
        let has_retaken = self.retake_beside(lane, now);
        let Some(slot) = chosen.or_else(|| self.mine_under(lane, now).filter(|_| is_exclusive))
        else {
            return has_fed || has_retaken;
        };
        let open = self.open[slot];
        match open.note.kind {
            NoteKind::Mine if self.sets_off(&open, now) => self.hurt(slot, now, events),
            NoteKind::Mine => return has_fed,
            // Pressing for a lift only gets the key ready to release.
            NoteKind::Lift if !self.rules().tap_only => {}
            _ if open.phase == Phase::Broken => self.retake(slot, now),
            _ => self.take(slot, now, events),
        }
        true
    }

    fn release(&mut self, lane: u8, now: Time, events: &mut Vec<Event>) {
        if !core::mem::take(&mut self.down[usize::from(lane)]) {
            return;
        }
        self.last_release[usize::from(lane)] = now;
        if let Some(slot) = self.slot_in(lane, |phase| phase == Phase::Holding) {
            self.slip(slot, now, events);
        }
        while let Some(slot) = self.slot_in(lane, |it| matches!(it, Phase::Timed | Phase::Retaken))
        {
            self.let_go(slot, now, events);
        }
        if let Some(slot) = self.choose_lift(lane, now) {
            self.take(slot, now, events);
        }
    }

    /// Dodges obstacles in the lane that the hero leaves, and picks up what lies in the new one.
    fn move_hero(&mut self, lane: u8, now: Time, events: &mut Vec<Event>) {
        self.hero = Some(lane);
        let passing =
            |open: &OpenNote, kind| open.phase == Phase::Passing && open.note.kind == kind;
        self.open.retain(|open| !passing(open, NoteKind::Obstacle) || open.note.lane == lane);
        let in_reach =
            |open: &OpenNote| passing(open, NoteKind::Collectible) && open.note.lane == lane;
        while let Some(slot) = self.open.iter().position(in_reach) {
            self.collect(slot, now, events);
        }
    }

    /// The lane's first mine that a press at `now` would set off.
    fn mine_under(&self, lane: u8, now: Time) -> Option<usize> {
        self.open.iter().position(|open| open.note.lane == lane && self.sets_off(open, now))
    }

    fn sets_off(&self, OpenNote { note, windows, .. }: &OpenNote, now: Time) -> bool {
        let reach = match self.book.mines {
            _ if note.kind != NoteKind::Mine => return false,
            Mines::Harmless => return false,
            Mines::Stepped { reach } => reach.unwrap_or(windows.perfect),
            Mines::Touched { reach } => reach,
        };
        self.book.clock.since(note.time, now).abs() <= reach
    }

    fn lift_is_coming(&self, lane: u8, now: Time) -> bool {
        let unjudged =
            self.open.iter().filter(|open| !open.phase.is_second_try()).map(|open| &open.note);
        let mut coming = unjudged
            .chain(&self.setup.chart.notes()[self.opened..])
            .take_while(|note| note.time - now <= self.rules().lift_reach);
        let next = coming.find(|note| note.lane == lane && note.kind.is_graded());
        !self.rules().tap_only && next.is_some_and(|note| note.kind == NoteKind::Lift)
    }

    /// People warm up, drum through breaks and keep time beside a hold, and gain nothing by it.
    /// A note that is already hit is still near, or the rest of a fistful of keys would be free.
    fn is_clear_of_notes(&self, now: Time) -> bool {
        let (rules, chart) = (self.rules(), &self.setup.chart);
        let reach = self.windows_at(now).good * rules.stray_spot_percent / 100;
        let first = chart.notes().partition_point(|note| note.time < now - reach);
        let mut near = chart.notes()[first..].iter().take_while(|note| note.time <= now + reach);
        rules.stray_spot_percent > 0 && !near.any(|note| note.kind.is_graded())
    }

    fn stray(&mut self, lane: u8, now: Time, events: &mut Vec<Event>) {
        if self.strays.add(now, self.setup.chart.lanes(), &self.setup.rules) {
            self.tally.stumbles += 1;
            self.suffer(self.rules().miss_damage, now, EventKind::Stumbled { lane }, events);
        } else {
            self.report(now, EventKind::Strayed { lane }, events);
        }
    }
}
