//! The partner in a lesson or drill. It stands on the right, swings only when its pupil does, and
//! moves on only after a success.

use alloc::vec::Vec;

use super::dice::Dice;
use super::exercises::{Cue, PartnerMove, Topic, cues};
use super::mixing::Stakes;
use crate::{Action, Duel, DuelPhase, DuelSetup, Event, EventKind, Exchange, Input, Move, Side};
use crate::{Solo, StrikeTiming, Time};

const PUPIL: Side = Side::One;
const PARTNER: Side = Side::Two;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// Every topic once.
    Lesson,
    /// One topic for ever.
    Drill(Topic),
}

/// Why a try did not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Early,
    Late,
    WrongMove,
    /// The move was free, and lost.
    Outguessed,
    /// An exchange went by in the middle of a chain.
    Paused,
    /// A feint had no tell before it.
    NothingShown,
    /// A tell had no feint after it.
    NotReplaced,
    TooFewNotes,
}

#[derive(Clone, Debug)]
pub struct Tutor {
    pub course: Course,
    pub topic: Topic,
    pub cues: Vec<Cue>,
    /// How many of the cues have been met. After the last there is a pause for praise.
    pub met: usize,
    /// Until the next success.
    pub slip: Option<Slip>,
    pub slips: u32,
    pub successes: u32,
    pub is_finished: bool,
    /// The pupil has shown a move to feint from, or bought a solo that has yet to end.
    pub has_led_in: bool,
    /// Exchanges of praise still to go by.
    praise: u8,
    /// What the pupil has shown for the coming exchange, and whether they have replaced it.
    bait: Option<(Move, bool)>,
    /// The caller of the solo under way.
    soloist: Option<Side>,
    /// The exchange or half of a solo that has been planned for.
    planned_for: Option<Time>,
    /// Coming presses, the soonest last.
    plan: Vec<(Time, Action)>,
    dice: Dice,
}

impl Tutor {
    pub fn new(course: Course, setup: &DuelSetup, seed: u64) -> Self {
        let mut tutor = Self {
            course,
            topic: if let Course::Drill(topic) = course { topic } else { Topic::ALL[0] },
            cues: Vec::new(),
            met: 0,
            slip: None,
            slips: 0,
            successes: 0,
            is_finished: false,
            has_led_in: false,
            praise: 0,
            bait: None,
            soloist: None,
            planned_for: None,
            plan: Vec::new(),
            dice: Dice::new(seed, PARTNER as u64),
        };
        tutor.set_exercise(setup);
        tutor
    }

    /// What is wanted now. `None` during praise.
    pub fn cue(&self) -> Option<Cue> {
        self.cues.get(self.met).copied()
    }

    pub(crate) fn next(&self) -> Option<Input> {
        self.plan.last().map(|&(time, action)| Input::press(time, PARTNER, action))
    }

    pub(crate) fn pressed(&mut self) {
        self.plan.pop();
    }

    /// Looks at the duel after anything has happened in it.
    pub(crate) fn think(&mut self, duel: &Duel, events: &[Event], now: Time) {
        events.iter().for_each(|event| self.watch(duel.setup(), event.what));
        match duel.stage() {
            &DuelPhase::Fight { beat } => {
                if let Some(caller) = self.soloist.take() {
                    self.mark_solo(caller);
                }
                self.plan_exchange(duel, beat, now);
            }
            DuelPhase::Solo(solo) => self.plan_solo(duel, solo, now),
            DuelPhase::Break { .. } | DuelPhase::Over { .. } => {}
        }
        self.has_led_in = match self.topic {
            Topic::Feint => self.bait.is_some(),
            _ => duel.solo_booked().or(self.soloist) == Some(PUPIL),
        };
    }

    fn set_exercise(&mut self, setup: &DuelSetup) {
        let dice = (self.course != Course::Lesson).then_some(&mut self.dice);
        (self.cues, self.met) = (cues(self.topic, setup, dice), 0);
    }

    fn watch(&mut self, setup: &DuelSetup, what: EventKind) {
        let is_noting = |topic| self.topic == topic && self.cue().is_some();
        match what {
            EventKind::Fired(exchange) => {
                match self.cue() {
                    Some(cue) => self.mark(cue, &exchange),
                    None => self.go_on(setup),
                }
                self.bait = None;
            }
            EventKind::Committed { side: PUPIL, tell } => self.bait = tell.map(|it| (it, false)),
            EventKind::Feinted { side: PUPIL } => self.bait = self.bait.map(|(it, _)| (it, true)),
            EventKind::PressedLate { side: PUPIL } if self.cue().is_some() => self.fail(Slip::Late),
            EventKind::SoloBegan { side } => (self.soloist, self.bait) = (Some(side), None),
            EventKind::Called { side: PUPIL, .. } if is_noting(Topic::Solo) => self.meet(),
            EventKind::Echoed { side: PUPIL, matched: true, .. } if is_noting(Topic::Echo) => {
                self.meet();
            }
            _ => {}
        }
    }

    fn mark(&mut self, cue: Cue, exchange: &Exchange) {
        if matches!(self.topic, Topic::Solo | Topic::Echo) {
            return;
        }
        let Some(strike) = exchange.strikes[PUPIL] else {
            if self.topic.is_chain() && self.met > 0 {
                self.fail(Slip::Paused);
            }
            return;
        };
        let is_last = self.met + 1 == self.cues.len();
        // A string that was finished on the way, by moves played before the exercise, spoils it.
        let is_spoilt = match self.topic {
            Topic::String => is_last && strike.finisher.is_none(),
            Topic::Counter => is_last && !exchange.countered,
            _ => false,
        };
        match self.bait {
            None if self.topic == Topic::Feint => self.fail(Slip::NothingShown),
            Some((_, false)) if self.topic == Topic::Feint => self.fail(Slip::NotReplaced),
            _ if strike.timing == StrikeTiming::OffBeat => self.fail(Slip::Early),
            _ if cue.answer.is_some_and(|it| it != strike.played) => self.fail(Slip::WrongMove),
            _ if exchange.winner == Some(PARTNER) && !exchange.is_clash() => {
                self.fail(Slip::Outguessed);
            }
            _ if is_spoilt => self.met = 0,
            _ => self.meet(),
        }
    }

    fn mark_solo(&mut self, caller: Side) {
        let wanted = if caller == PUPIL { Topic::Solo } else { Topic::Echo };
        if self.topic == wanted && self.cue().is_some() {
            self.fail(Slip::TooFewNotes);
        }
    }

    fn meet(&mut self) {
        (self.met, self.slip) = (self.met + 1, None);
        if self.cue().is_none() {
            self.successes += 1;
            self.praise = if self.course == Course::Lesson { 2 } else { 1 };
        }
    }

    fn fail(&mut self, slip: Slip) {
        (self.slip, self.slips) = (Some(slip), self.slips + 1);
        if self.topic.is_chain() {
            self.met = 0;
        }
    }

    fn go_on(&mut self, setup: &DuelSetup) {
        self.praise = self.praise.saturating_sub(1);
        let next = match self.course {
            Course::Lesson => Topic::ALL.get(self.topic as usize + 1).copied(),
            Course::Drill(topic) => Some(topic),
        };
        match next {
            _ if self.praise > 0 => {}
            Some(topic) => {
                self.topic = topic;
                self.set_exercise(setup);
            }
            None => self.is_finished = true,
        }
    }

    fn plan_exchange(&mut self, duel: &Duel, beat: Time, now: Time) {
        let Some(cue) = self.cue().filter(|_| self.planned_for != Some(beat)) else { return };
        let open = duel.cooling_until().map_or(now, |end| now.max(end + Time::from_millis(20)));
        let press = match (self.topic, cue.partner) {
            (Topic::Echo, _) if duel.solo_booked().is_none() => (open, Action::Solo),
            (Topic::Tell, PartnerMove::Plays(played)) => (open, Action::Move(played)),
            (Topic::Feint, _) => match self.bait {
                Some((shown, _)) => (beat.max(now), Action::Move(shown.counter())),
                None => return,
            },
            _ if self.topic == Topic::Echo || !duel.corner(PUPIL).has_committed() => return,
            (_, PartnerMove::Waits) => return,
            (_, PartnerMove::Plays(played)) => (beat.max(now), Action::Move(played)),
            (_, PartnerMove::Mixes) => {
                let played = self.dice.weighted(Stakes::of(duel, PARTNER).best_mix().0);
                (beat.max(now), Action::Move(played))
            }
        };
        (self.planned_for, self.plan) = (Some(beat), [press].into());
    }

    /// It calls on the beats, and echoes only a call's first note, to show what the rest pull.
    fn plan_solo(&mut self, duel: &Duel, solo: &Solo, now: Time) {
        let time_of = |eighth| solo.time_of(&duel.setup().tempo, eighth);
        let half = time_of(if solo.is_echoing() { solo.eighths() } else { 0 });
        // An instant on, since an exchange may have been planned for this same bar line.
        if self.planned_for.replace(half + Time::INSTANT) == Some(half + Time::INSTANT) {
            return;
        }
        let notes: Vec<_> = match (solo.caller, solo.is_echoing()) {
            (PARTNER, false) => {
                (0..).step_by(2).zip(self.cues.iter().filter_map(|cue| cue.answer)).collect()
            }
            (PUPIL, true) => {
                solo.call.iter().take(1).map(|it| (solo.eighths() + it.eighth, it.played)).collect()
            }
            _ => Vec::new(),
        };
        let press = |(eighth, played)| (time_of(eighth).max(now), Action::Move(played));
        self.plan = notes.into_iter().rev().map(press).collect();
    }
}
