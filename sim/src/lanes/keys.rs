//! What presses and releases do in a lane level.

use alloc::vec::Vec;

use super::{Lanes, OpenNote, Phase};
use crate::{Action, Event, EventKind, Grade, Input, NoteKind, Side, Time};

impl Lanes {
    /// Every deadline up to the input's time has been met.
    pub(crate) fn apply(&mut self, input: Input, events: &mut Vec<Event>) {
        if input.side != Side::One || self.ending.is_some() {
            return;
        }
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
        let rules = *self.rules();
        let previous = self.last_press[usize::from(lane)].replace(now);
        let sustain = self.sustain_in(lane).map(|slot| self.open[slot].phase);
        let repeating = previous.is_some_and(|previous| now - previous < rules.repeat_gap);
        if rules.tap_only && (repeating || sustain == Some(Phase::Deaf)) {
            return;
        }
        // A key's first repeat comes after a delay, so it cannot be told from a real tap.
        let maybe_repeat = rules.tap_only && self.hero == Some(lane);
        self.down[usize::from(lane)] = !rules.tap_only;
        self.move_hero(lane, now, events);

        let nearest = self.nearest(lane, now, |_| true);
        if self.feed_sustain(lane, now, nearest, events) {
            return;
        }
        if let Some(slot) = nearest {
            // Pressing for a lift only gets the key ready to release.
            if rules.tap_only || self.open[slot].note.kind != NoteKind::Lift {
                self.hit(slot, now, events);
            }
        } else if let Some(slot) = self.mine_under(lane, now) {
            self.hurt(slot, now, events);
        } else if maybe_repeat
            || sustain.is_some()
            || self.lift_is_coming(lane, now)
            || self.is_clear_of_notes(now)
        {
            self.report(now, EventKind::Touched { lane }, events);
        } else {
            self.stray(lane, now, events);
        }
    }

    fn release(&mut self, lane: u8, now: Time, events: &mut Vec<Event>) {
        if !core::mem::take(&mut self.down[usize::from(lane)]) {
            return;
        }
        if let Some(slot) = self.sustain_in(lane)
            && self.open[slot].phase == Phase::Holding
        {
            let OpenNote { note, windows, .. } = self.open[slot];
            let safe_from = note.end() - windows.good;
            if now >= safe_from {
                self.complete_sustain(slot, now, events);
            } else {
                self.open[slot].phase = Phase::Slipping;
                self.open[slot].due = (now + self.rules().slip).min(safe_from + Time::INSTANT);
            }
        }
        if let Some(slot) = self.nearest(lane, now, |kind| kind == NoteKind::Lift) {
            self.hit(slot, now, events);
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

    /// Of the lane's unjudged notes in the window, the one nearest to `now` less the lean.
    fn nearest(&self, lane: u8, now: Time, wanted: impl Fn(NoteKind) -> bool) -> Option<usize> {
        let candidates = self.open.iter().enumerate().filter(|(_, open)| {
            open.phase == Phase::Unjudged
                && open.note.lane == lane
                && wanted(open.note.kind)
                && open.windows.grade(now - open.note.time) != Grade::Miss
        });
        let distance =
            |open: &OpenNote| (now - self.lean.within(open.windows.good) - open.note.time).abs();
        candidates.min_by_key(|(_, open)| distance(open)).map(|(slot, _)| slot)
    }

    fn sustain_in(&self, lane: u8) -> Option<usize> {
        self.open.iter().position(|open| open.note.lane == lane && open.phase.is_sustain())
    }

    /// Gives the press to a slipped hold or a roll, unless it is plainly meant for the next note.
    fn feed_sustain(
        &mut self,
        lane: u8,
        now: Time,
        nearest: Option<usize>,
        events: &mut Vec<Event>,
    ) -> bool {
        let Some(slot) = self.sustain_in(lane) else { return false };
        let on_next_note = nearest
            .map(|next| self.open[next])
            .is_some_and(|next| next.windows.grade(now - next.note.time) == Grade::Perfect);
        let OpenNote { index, note, phase, .. } = self.open[slot];
        let (phase, due) = match phase {
            Phase::Slipping if !on_next_note => (Phase::Holding, note.end()),
            Phase::Rolling if !on_next_note => {
                self.report(now, EventKind::Rolled { note: index }, events);
                (Phase::Rolling, self.roll_due(note.end(), now))
            }
            _ => return false,
        };
        self.open[slot] = OpenNote { phase, due, ..self.open[slot] };
        true
    }

    fn roll_due(&self, end: Time, tapped: Time) -> Time {
        end.min(tapped + self.rules().roll_gap + Time::INSTANT)
    }

    fn mine_under(&self, lane: u8, now: Time) -> Option<usize> {
        self.open.iter().position(|OpenNote { note, windows, .. }| {
            note.kind == NoteKind::Mine
                && note.lane == lane
                && (now - note.time).abs() <= windows.perfect
        })
    }

    fn lift_is_coming(&self, lane: u8, now: Time) -> bool {
        let unjudged = self.open.iter().map(|open| &open.note);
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
        let reach = rules.windows(chart.tempo(), now).good * rules.stray_spot_percent / 100;
        let first = chart.notes().partition_point(|note| note.time < now - reach);
        let mut near = chart.notes()[first..].iter().take_while(|note| note.time <= now + reach);
        rules.stray_spot_percent > 0 && !near.any(|note| note.kind.is_graded())
    }

    fn hit(&mut self, slot: usize, now: Time, events: &mut Vec<Event>) {
        let rules = *self.rules();
        let open = self.open.remove(slot);
        // A lane keeps one hold or roll at a time.
        if let Some(earlier) = self.sustain_in(open.note.lane) {
            self.complete_sustain(earlier, now, events);
        }
        let error = now - open.note.time;
        let (grade, points) = (open.windows.grade(error), rules.points(open.windows, error));
        self.tally.add_hit(grade, error, points);
        self.lean.add(error);
        self.strays.relieve(grade, &rules);
        if self.tally.combo >= rules.healing_combo {
            self.health = (self.health + rules.healing).min(rules.health_full);
        }
        self.report(now, EventKind::Hit { note: open.index, grade, error, points }, events);
        self.strike_foe(grade, now, events);

        let Some(end) = open.note.kind.end() else { return };
        let (phase, due) = match open.note.kind {
            _ if rules.tap_only => (Phase::Deaf, end),
            NoteKind::Roll { .. } => (Phase::Rolling, self.roll_due(end, now)),
            _ => (Phase::Holding, end),
        };
        let slot = self.open.partition_point(|other| other.index < open.index);
        self.open.insert(slot, OpenNote { phase, due, ..open });
        if due <= now {
            self.complete_sustain(slot, now, events);
        }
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
