//! Etterna and ITG, which share StepMania's way with notes. Times are microseconds.

use std::cmp::Reverse;

use downbeat_sim::{Judge, LaneSetup, Note, NoteKind, Position, Tier, Time};

use super::strike::{Key, Outcome, tier};

struct Lane<'a> {
    setup: &'a LaneSetup,
    notes: &'a [Note],
    is_itg: bool,
    windows: [f64; 6],
    /// A mine's window, and how long a hold and a roll last when left alone.
    mine: Time,
    hold: Time,
    roll: Time,
    outcomes: Vec<Outcome>,
    /// The hold or roll that is being kept.
    sustain: Option<usize>,
    is_down: bool,
    last_press: Time,
    last_release: Time,
}

pub fn play(setup: &LaneSetup, notes: &[Note], keys: &[Key]) -> Vec<Outcome> {
    let (windows, gaps) = match setup.rules.judge {
        Judge::Wife3(level) => {
            let percent = [100, 84, 66, 50, 33, 20][usize::from(level.number() - 4)];
            let [a, b, c, d] = [225, 450, 900, 1_350].map(|at_j4| at_j4 * percent);
            ([a, b, c, d, 180_000, 0], [75_000, 2_500 * percent, 5_000 * percent.max(50)])
        }
        _ => ([23_000, 44_500, 103_500, 136_500, 181_500, 0], [71_500, 321_500, 351_500]),
    };
    let [mine, hold, roll] = gaps.map(Time::from_micros);
    let mut lane = Lane {
        setup,
        notes,
        is_itg: setup.rules.judge == Judge::Itg,
        windows: windows.map(|micros| micros as f64),
        mine,
        hold,
        roll,
        outcomes: vec![Outcome::default(); notes.len()],
        sustain: None,
        is_down: false,
        last_press: -Time::LIMIT,
        last_release: -Time::LIMIT,
    };
    for &key in keys {
        lane.wait(key.time);
        lane.step(key);
    }
    lane.outcomes
}

impl Lane<'_> {
    fn widest(&self) -> Time {
        Time::from_micros(self.windows[4] as i64)
    }

    fn tier_of(&self, place: usize, pressed: Time) -> Tier {
        tier(&self.windows, (pressed - self.notes[place].time).micros() as f64)
    }

    fn is_waiting(&self, place: usize) -> bool {
        self.outcomes[place].head.is_none() && !self.outcomes[place].is_set_off
    }

    fn wait(&mut self, now: Time) {
        for (place, note) in self.notes.iter().enumerate() {
            let over = note.time + self.widest() + Time::INSTANT;
            if note.kind == NoteKind::Mine {
                let is_trodden = self.is_down && self.last_press < note.time && note.time <= now;
                self.outcomes[place].is_set_off |= is_trodden;
            } else if self.is_waiting(place) && over <= now {
                // Of two things at one moment, the earlier note's comes first.
                self.wear(if self.sustain > Some(place) { over - Time::INSTANT } else { over });
                match self.outcomes[place].pressed {
                    Some(pressed) => self.hit(place, pressed, over),
                    None => self.outcomes[place].head = Some(Tier::Miss),
                }
            }
        }
        self.wear(now);
    }

    fn wear(&mut self, now: Time) {
        let Some(place) = self.sustain else { return };
        let (start, end) = (self.notes[place].time, self.notes[place].end());
        let (empty, over) = match self.notes[place].kind {
            NoteKind::Roll { .. } => (Some(self.last_press.max(start) + self.roll), end),
            _ if self.is_down => (None, end),
            _ => (Some(self.last_release.max(start) + self.hold), end + Time::INSTANT),
        };
        let empty = empty.filter(|empty| *empty < over);
        if empty.unwrap_or(over) <= now {
            self.finish(empty.is_none());
        }
    }

    fn finish(&mut self, is_kept: bool) {
        if let Some(place) = self.sustain.take() {
            self.outcomes[place].is_kept = Some(is_kept);
        }
    }

    fn step(&mut self, Key { time: now, down }: Key) {
        self.is_down = down;
        *if down { &mut self.last_press } else { &mut self.last_release } = now;
        let Some(place) = self.nearest(now) else { return };
        let (note, tier) = (self.notes[place], self.tier_of(place, now));
        let is_lone = || {
            let row = self.setup.chart.notes().iter().filter(|other| other.time == note.time);
            row.filter(|other| other.kind.is_graded()).count() == 1
        };
        let is_poor = self.is_itg && tier >= Tier::Fourth;
        if note.kind == NoteKind::Mine {
            self.outcomes[place].is_set_off = down && (now - note.time).abs() <= self.mine;
        } else if tier == Tier::Miss || (note.kind == NoteKind::Lift) == down {
        } else if is_poor && now < note.time && is_lone() {
            self.outcomes[place].pressed.get_or_insert(now);
        } else if !is_poor || self.outcomes[place].pressed.is_none() {
            self.hit(place, now, now);
        }
    }

    fn nearest(&self, now: Time) -> Option<usize> {
        let (tempo, time) = (self.setup.chart.tempo(), |place: usize| self.notes[place].time);
        let is_live =
            |place: &usize| self.is_waiting(*place) && now <= time(*place) + self.widest();
        let live = (0..self.notes.len()).filter(is_live);
        let is_near = |place: &usize| time(*place) <= now + self.setup.rules.reach();
        if self.is_itg {
            let row = |time| (tempo.position_at(time).0 as f64 / 20.0 + 0.5).floor() as i64;
            let distance = |place: &usize| ((row(time(*place)) - row(now)).abs(), Reverse(*place));
            return live.take_while(is_near).min_by_key(distance);
        }
        let behind = live.clone().rfind(|place| time(*place) < now);
        let a_beat_on = tempo.time_at(tempo.position_at(now) + Position(Position::PULSES_PER_BEAT));
        let ahead = live.clone().find(|place| time(*place) >= now);
        let ahead = ahead.filter(|place| is_near(place) || time(*place) <= a_beat_on);
        let behind = behind.filter(|it| ahead.is_none() || self.notes[*it].kind != NoteKind::Mine);
        let distance = |place: &usize| (time(*place) - now).abs();
        ahead.into_iter().chain(behind).min_by_key(distance).filter(|place| {
            self.sustain.is_none()
                || self.notes[*place].kind.end().is_some()
                || distance(place) <= Time::from_millis(135)
        })
    }

    fn hit(&mut self, place: usize, pressed: Time, now: Time) {
        self.outcomes[place].head = Some(self.tier_of(place, pressed));
        self.outcomes[place].pressed = Some(pressed);
        if self.sustain < Some(place) {
            self.finish(true);
        }
        match self.notes[place].kind.end() {
            Some(end) if end > now && self.sustain.is_none() => self.sustain = Some(place),
            Some(_) => self.outcomes[place].is_kept = Some(true),
            None => {}
        }
    }
}
