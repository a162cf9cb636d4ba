//! Which press takes which note, for a player who cannot fail.

use downbeat_sim::{Action, Grade, Input, LaneRules, LaneSetup, Note, NoteKind, Side, Time};
use downbeat_sim::{Chart, EventKind, Windows};

use super::verdict::{Cause, OrderedTime, Verdict, Verdicts};
use super::{props, windows};

const LEAN_HITS: usize = 16;

/// In order.
pub fn verdicts(LaneSetup { chart, rules }: &LaneSetup, inputs: &[Input]) -> Verdicts {
    let targets = chart.notes().iter().enumerate().map(|(index, &note)| NoteInReach {
        index,
        note,
        windows: windows(rules, chart.tempo(), note.time),
    });
    let targets: Vec<_> = targets.collect();
    let mut lanes = vec![Lane::default(); chart.lanes().into()];
    for target in targets.iter().filter(|t| t.note.kind.is_graded() || t.is(NoteKind::Mine)) {
        lanes[usize::from(target.note.lane)].waiting.push(*target);
    }
    let mut judge = Judge::new(rules, chart);
    for (index, input) in inputs.iter().enumerate().filter(|(_, input)| input.side == Side::One) {
        let now = OrderedTime { time: input.time, cause: Cause::Input(index) };
        match input.action {
            Action::Lane(number) if number < chart.lanes() => {
                let lane = &mut lanes[usize::from(number)];
                judge.wait(lane, now.time);
                if input.down { judge.press(lane, number, now) } else { judge.release(lane, now) }
            }
            Action::Skill if input.down => judge.verdicts.push((now, Verdict::SkillTried)),
            _ => {}
        }
    }
    lanes.iter_mut().for_each(|lane| judge.wait(lane, Time::LIMIT * 2));
    // A press moves the hero before it strikes.
    let prop = |t: &NoteInReach| props::verdict(t.index, t.note, t.windows.good, &judge.steps);
    let mut verdicts: Vec<_> = targets.iter().filter_map(prop).collect();
    verdicts.append(&mut judge.verdicts);
    verdicts.sort_by_key(|(moment, _)| *moment);
    verdicts
}

#[derive(Clone, Copy)]
struct NoteInReach {
    index: usize,
    note: Note,
    windows: Windows,
}

impl NoteInReach {
    fn is(&self, kind: NoteKind) -> bool {
        self.note.kind == kind
    }

    fn is_within(&self, window: Time, time: Time) -> bool {
        (self.note.time - window..=self.note.time + window).contains(&time)
    }
}

#[derive(Clone, Default)]
struct Lane {
    /// The graded notes and mines that are still to be settled.
    waiting: Vec<NoteInReach>,
    is_down: bool,
    last_press: Option<Time>,
    sustain: Option<(NoteInReach, Grip)>,
    /// When that hold stops being a mere tap.
    held_enough: Time,
}

/// How a hold or roll is being kept.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Held,
    LetGo(OrderedTime),
    /// Let go before enough of it had been held.
    Abandoned(OrderedTime),
    Tapped(Time),
    /// Without releases, only the head counts.
    Unneeded,
}

struct Judge<'a> {
    rules: &'a LaneRules,
    chart: &'a Chart,
    errors: Vec<Time>,
    /// The count of strays, as the time that it takes to fade, and when that was so.
    strays: (Time, Time),
    steps: Vec<(OrderedTime, u8)>,
    verdicts: Verdicts,
}

impl<'a> Judge<'a> {
    fn new(rules: &'a LaneRules, chart: &'a Chart) -> Self {
        let (errors, steps) = (Vec::with_capacity(256), Vec::with_capacity(256));
        let strays = (Time::ZERO, -Time::LIMIT);
        Self { rules, chart, errors, strays, steps, verdicts: Vec::with_capacity(256) }
    }

    fn show(&mut self, moment: OrderedTime, what: EventKind) {
        self.verdicts.push((moment, Verdict::Shown(what)));
    }

    /// Settles all that happens by itself in a lane, up to and including `until`.
    fn wait(&mut self, lane: &mut Lane, until: Time) {
        if let Some(fate) = lane.sustain.map(|(target, grip)| self.fate(target, grip))
            && fate.0.time <= until
        {
            self.verdicts.push(fate);
            lane.sustain = None;
        }
        let is_down = lane.is_down;
        let passed = lane.waiting.partition_point(|target| target.note.time <= until);
        let settle =
            |&mut NoteInReach { index: note, note: Note { time, kind, .. }, windows }: &mut _| {
                // A mine that outlives its moment under a key came down afterwards.
                let is_pressed = is_down && lane.last_press < Some(time);
                let fate = match kind {
                    NoteKind::Mine if is_pressed => {
                        (OrderedTime::of_note(note, time), Verdict::Shown(EventKind::Hurt { note }))
                    }
                    NoteKind::Mine => {
                        (OrderedTime::past(note, time + windows.perfect), Verdict::WentBy)
                    }
                    _ => (
                        OrderedTime::past(note, time + windows.good),
                        Verdict::Shown(EventKind::Missed { note }),
                    ),
                };
                self.verdicts.extend(Some(fate).filter(|(at, _)| at.time <= until));
                fate.0.time <= until
            };
        lane.waiting.extract_if(..passed, settle).for_each(drop);
    }

    /// What becomes of a hold or roll if its key does nothing more.
    fn fate(&self, target: NoteInReach, grip: Grip) -> (OrderedTime, Verdict) {
        let (note, end) = (target.index, target.note.end());
        let (kept, dropped) = (EventKind::Sustained { note }, EventKind::Dropped { note });
        let safe = end - target.windows.good;
        let (moment, what) = match grip {
            Grip::Unneeded => return (OrderedTime::of_note(note, end), Verdict::WentBy),
            Grip::Abandoned(up) => {
                (OrderedTime::of_note(note, end.min(up.time + self.rules.slip)).max(up), dropped)
            }
            Grip::LetGo(up) if up.time + self.rules.slip <= safe => {
                (OrderedTime::of_note(note, up.time + self.rules.slip).max(up), dropped)
            }
            Grip::LetGo(_) => (OrderedTime::past(note, safe), kept),
            Grip::Tapped(tap) if OrderedTime::past(note, tap + self.rules.roll_gap).time < end => {
                (OrderedTime::past(note, tap + self.rules.roll_gap), dropped)
            }
            Grip::Held | Grip::Tapped(_) => (OrderedTime::of_note(note, end), kept),
        };
        (moment, Verdict::Shown(what))
    }

    fn press(&mut self, lane: &mut Lane, number: u8, now: OrderedTime) {
        let LaneRules { tap_only, repeat_gap, lift_reach, .. } = *self.rules;
        let before = lane.last_press.replace(now.time);
        let is_auto_repeat = before.is_some_and(|before| now.time < before + repeat_gap);
        if tap_only && (is_auto_repeat || lane.sustain.is_some()) {
            return;
        }
        let is_same_key = self.steps.last().is_some_and(|(_, last)| *last == number);
        self.steps.push((now, number));
        lane.is_down = !tap_only;

        let nearest = self.nearest(lane, now.time, |target| !target.is(NoteKind::Mine));
        let is_on_a_note = nearest.is_some_and(|t| t.is_within(t.windows.perfect, now.time));
        match (&mut lane.sustain, nearest) {
            (Some((_, grip @ (Grip::LetGo(_) | Grip::Abandoned(_)))), _) if !is_on_a_note => {
                *grip = Grip::Held
            }
            (Some((roll, Grip::Tapped(tap))), _) if !is_on_a_note => {
                *tap = now.time;
                self.show(now, EventKind::Rolled { note: roll.index });
            }
            (_, Some(target)) if target.is(NoteKind::Lift) && !tap_only => {}
            (_, Some(target)) => self.hit(lane, target, now),
            (sustain, None) => {
                let is_under = |t: &NoteInReach| {
                    t.is(NoteKind::Mine) && t.is_within(t.windows.perfect, now.time)
                };
                let next = lane.waiting.iter().find(|target| !target.is(NoteKind::Mine));
                let readies_a_lift = next
                    .is_some_and(|t| t.is(NoteKind::Lift) && t.note.time <= now.time + lift_reach);
                if let Some(mine) = lane.waiting.iter().position(is_under) {
                    self.show(now, EventKind::Hurt { note: lane.waiting.remove(mine).index });
                } else if sustain.is_some() || if tap_only { is_same_key } else { readies_a_lift } {
                    self.show(now, EventKind::Touched { lane: number });
                } else {
                    self.stray(number, now);
                }
            }
        }
    }

    fn release(&mut self, lane: &mut Lane, now: OrderedTime) {
        if !lane.is_down {
            return;
        }
        lane.is_down = false;
        if let Some((hold, Grip::Held)) = lane.sustain {
            lane.sustain = Some((hold, Grip::LetGo(now)));
            if now.time < lane.held_enough {
                lane.sustain = Some((hold, Grip::Abandoned(now)));
            } else if now.time >= hold.note.end() - hold.windows.good {
                self.keep(lane, now);
            }
        }
        if let Some(lift) = self.nearest(lane, now.time, |target| target.is(NoteKind::Lift)) {
            self.hit(lane, lift, now);
        }
    }

    /// Of the notes in their window, the one nearest to the press less the lean. The earlier of two.
    fn nearest(
        &self,
        lane: &Lane,
        time: Time,
        wanted: impl Fn(&NoteInReach) -> bool,
    ) -> Option<NoteInReach> {
        let lean = |spot: Time| {
            let latest = &self.errors[self.errors.len().saturating_sub(LEAN_HITS)..];
            let sum: i64 = latest.iter().map(|error| error.micros()).sum();
            Time::from_micros(sum / latest.len().max(1) as i64).clamp(-spot / 2, spot / 2)
        };
        let in_window = lane.waiting.iter().filter(|t| t.is_within(t.windows.good, time));
        let distance = |t: &&NoteInReach| (time - lean(t.windows.good) - t.note.time).abs();
        in_window.filter(|target| wanted(target)).min_by_key(distance).copied()
    }

    fn hit(&mut self, lane: &mut Lane, target: NoteInReach, now: OrderedTime) {
        let NoteInReach { index: note, note: Note { time, kind, .. }, windows } = target;
        lane.waiting.retain(|other| other.index != note);
        // A new note finishes the lane's hold or roll.
        self.keep(lane, now);
        let (error, rules) = (now.time - time, self.rules);
        let (grade, points) = if target.is_within(windows.perfect, now.time) {
            let lost = rules.precision_points * error.abs().micros() / windows.perfect.micros();
            (Grade::Perfect, rules.perfect_points + rules.precision_points - lost)
        } else {
            (Grade::Good, rules.good_points)
        };
        self.show(now, EventKind::Hit { note, grade, error, points });
        self.errors.push(error);
        let more = if grade == Grade::Perfect { rules.perfect_relief_more } else { Time::ZERO };
        self.count_strays(now.time, -rules.stray_relief - more);
        let length = target.note.end() - time;
        lane.held_enough = now.time.min(time) + length * rules.grip_percent / 100;
        lane.sustain = match kind {
            NoteKind::Tap | NoteKind::Lift => None,
            _ if rules.tap_only => Some((target, Grip::Unneeded)),
            NoteKind::Roll { .. } => Some((target, Grip::Tapped(now.time))),
            _ => Some((target, Grip::Held)),
        };
        if target.note.end() <= now.time {
            self.keep(lane, now);
        }
    }

    fn keep(&mut self, lane: &mut Lane, now: OrderedTime) {
        match lane.sustain.take() {
            Some((_, Grip::Unneeded)) => self.verdicts.push((now, Verdict::WentBy)),
            Some((hold, Grip::Abandoned(_))) => {
                self.show(now, EventKind::Dropped { note: hold.index })
            }
            Some((target, _)) => self.show(now, EventKind::Sustained { note: target.index }),
            None => {}
        }
    }

    fn count_strays(&mut self, now: Time, change: Time) -> Time {
        let (count, then) = self.strays;
        let faded = (count - (now - then)).max(Time::ZERO);
        let count = (faded + change).max(Time::ZERO);
        self.strays = match self.rules.strays_max {
            0 => (count, now),
            most => (count.min(self.rules.stray_fade * most), now),
        };
        self.strays.0
    }

    fn stray(&mut self, lane: u8, now: OrderedTime) {
        let LaneRules { stray_fade: one, strays_to_stumble, stray_spot_percent, .. } = *self.rules;
        let spot = windows(self.rules, self.chart.tempo(), now.time).good;
        let is_near = |note: &Note| {
            note.kind.is_graded() && (note.time - now.time).abs() <= spot * stray_spot_percent / 100
        };
        if stray_spot_percent > 0 && !self.chart.notes().iter().any(is_near) {
            return self.show(now, EventKind::Touched { lane });
        }
        let (lanes, usual) = (i64::from(self.chart.lanes()).max(2), self.rules.stray_lanes);
        let weight = if lanes < usual { one * (usual - 1) / (lanes - 1) } else { one };
        let stumbles = self.count_strays(now.time, weight) >= one * strays_to_stumble;
        self.show(
            now,
            if stumbles { EventKind::Stumbled { lane } } else { EventKind::Strayed { lane } },
        );
    }
}
