//! A duel bot. It sees only what the screen shows, and plans its presses ahead like a player.

use alloc::vec::Vec;

use super::dice::Dice;
use super::mixing::Stakes;
use super::reading::OpponentModel;
use super::{Habit, Personality};
use crate::{Action, Duel, DuelPhase, Event, EventKind, Exchange, Input, Move, Side, Solo, Time};

/// How long it takes to see a tell and change its mind.
const REACTION: Time = Time::from_millis(230);

/// What the current plan was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    Rest,
    Exchange(Time),
    Call,
    Echo,
}

#[derive(Clone, Debug)]
pub struct Bot {
    side: Side,
    personality: Personality,
    dice: Dice,
    reading: OpponentModel,
    turn: Turn,
    exchanges_planned: usize,
    last: Exchange,
    saw_tell: bool,
    /// Coming presses, the soonest last.
    plan: Vec<(Time, Action)>,
}

impl Bot {
    pub fn new(side: Side, personality: Personality, seed: u64) -> Self {
        Self {
            side,
            personality,
            dice: Dice::new(seed, side as u64),
            reading: OpponentModel::of(side.other()),
            turn: Turn::Rest,
            exchanges_planned: 0,
            last: Exchange::default(),
            saw_tell: false,
            plan: Vec::new(),
        }
    }

    /// The press that it means to make next.
    pub fn next(&self) -> Option<Input> {
        self.plan.last().map(|&(time, action)| Input::press(time, self.side, action))
    }

    pub fn pressed(&mut self) {
        self.plan.pop();
    }

    /// Looks at the duel after anything has happened in it.
    pub fn think(&mut self, duel: &Duel, events: &[Event], now: Time) {
        for event in events {
            if let EventKind::Fired(exchange) = event.what {
                self.reading.learn(&exchange);
                self.last = exchange;
            }
        }
        let turn = match duel.stage() {
            DuelPhase::Fight { beat } => Turn::Exchange(*beat),
            DuelPhase::Solo(solo) if solo.caller == self.side && !solo.is_echoing() => Turn::Call,
            DuelPhase::Solo(solo) if solo.caller != self.side && solo.is_echoing() => Turn::Echo,
            _ => Turn::Rest,
        };
        if turn != self.turn {
            // A press planned too late for its exchange still happens, as a player's would.
            let cooling_until = duel.cooling_until();
            self.plan.retain(|(time, _)| Some(*time) <= cooling_until);
            (self.turn, self.saw_tell) = (turn, false);
            match (duel.stage(), turn) {
                (_, Turn::Exchange(beat)) => self.plan_exchange(duel, beat, now),
                (DuelPhase::Solo(solo), Turn::Call) => self.plan_call(duel, solo),
                (DuelPhase::Solo(solo), Turn::Echo) => self.plan_echo(duel, solo),
                _ => {}
            }
            self.plan.iter_mut().for_each(|(time, _)| *time = now.max(*time));
            self.plan.sort_by_key(|(time, _)| core::cmp::Reverse(*time));
        }
        if let Some(tell) = duel.corner(self.side.other()).tell() {
            self.answer_tell(tell, now);
        }
    }

    fn plan_exchange(&mut self, duel: &Duel, beat: Time, now: Time) {
        let (rules, own) = (&duel.setup().rules, duel.corner(self.side));
        let open = duel.cooling_until().unwrap_or(now) + Time::INSTANT;
        let mut played = self.choose(duel);
        let bait_at = open + Time::from_millis(20);
        let has_room = beat - bait_at > duel.tell_lead(beat);
        if has_room && self.personality.tells > 0 && self.dice.chance(self.personality.tells) {
            return self.plan.push((bait_at, Action::Move(played)));
        }
        if own.can_solo(rules) && self.personality.call_notes > 0 && duel.solo_booked().is_none() {
            // Hesitating, so that two bots seldom cancel each other.
            if self.dice.chance(50) {
                self.plan.push((open, Action::Solo));
            }
        } else if has_room
            && own.hype >= rules.feint_hype
            && self.dice.chance(self.personality.feints)
        {
            // Show a move, and then play what beats its counter.
            self.plan.push((bait_at, Action::Move(played)));
            played = played.counter().counter();
        }
        let time = (beat + self.dice.error(self.personality.spread)).max(open);
        self.plan.push((time, Action::Move(played)));
    }

    fn choose(&mut self, duel: &Duel) -> Move {
        let Personality { reads, strings, grabs, heeds, .. } = self.personality;
        let [reads, strings, grabs, heeds] =
            [reads, strings, grabs, heeds].map(|it| self.dice.chance(it));
        self.exchanges_planned += 1;
        let solved = (self.personality.reads > 0 || heeds).then(|| {
            let stakes = Stakes::of(duel, self.side);
            (stakes, stakes.best_mix())
        });
        let read = solved
            .and_then(|(stakes, (_, safe))| self.reading.answer(duel.opening(), &stakes, safe));
        let own = duel.corner(self.side);
        let next_of = |moves| {
            let string = own.string_opened(moves)?;
            Some(own.fighter.strings()[usize::from(string)].moves[moves])
        };
        let held = duel.opening().filter(|opening| grabs && opening.holder == self.side);
        read.filter(|_| reads)
            .or_else(|| strings.then(|| next_of(2).or_else(|| next_of(1)))?)
            .or(held.map(|opening| opening.kind.obvious_move()))
            .or_else(|| solved.filter(|_| heeds).map(|(_, (mix, _))| self.dice.weighted(mix)))
            .unwrap_or_else(|| self.by_habit())
    }

    fn by_habit(&mut self) -> Move {
        let (last, opponent) = (&self.last, self.side.other());
        let played = match self.personality.habit {
            Habit::Mix(weights) => Some(self.dice.weighted(weights)),
            Habit::Cycle(moves, count) => Some(moves[self.exchanges_planned % count]),
            Habit::Copies => last.played(opponent),
            Habit::Chases => last.played(opponent).map(Move::counter),
            Habit::Sticks => last.played(self.side).filter(|_| last.winner != Some(opponent)),
        };
        played.unwrap_or_else(|| self.dice.weighted([1; 3]))
    }

    fn answer_tell(&mut self, tell: Move, now: Time) {
        if !core::mem::replace(&mut self.saw_tell, true)
            && self.dice.chance(self.personality.reads)
            && let Some((time, Action::Move(played))) = self.plan.first_mut()
            && *time - now >= REACTION
        {
            *played = tell.counter();
        }
    }

    fn plan_call(&mut self, duel: &Duel, solo: &Solo) {
        let mut notes_left = self.personality.call_notes;
        for eighth in 0..solo.eighths() {
            if self.dice.below(solo.eighths() - eighth) < notes_left {
                notes_left -= 1;
                let played = self.dice.weighted([1; 3]);
                self.plan_note(solo.time_of(&duel.setup().tempo, eighth), played);
            }
        }
    }

    fn plan_echo(&mut self, duel: &Duel, solo: &Solo) {
        for note in &solo.call {
            let remembered = self.dice.chance(self.personality.memory);
            let played = if remembered { note.played } else { note.played.counter() };
            self.plan_note(solo.time_of(&duel.setup().tempo, solo.eighths() + note.eighth), played);
        }
    }

    fn plan_note(&mut self, time: Time, played: Move) {
        self.plan.push((time + self.dice.error(self.personality.spread), Action::Move(played)));
    }
}
