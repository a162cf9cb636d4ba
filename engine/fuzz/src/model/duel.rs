//! A duel, told from its first round to its last.

use downbeat_sim::{
    Action, DuelSetup, Event, EventKind, Input, Move, Opening, Passage, Position, Side, Time,
};

use super::Figures;
use super::exchange::settle;
use super::fighter::{BufferedMove, Duellist};
use super::pace::{beat_after, is_on_any_beat, opening_beat};

/// Why the telling of a round breaks off.
pub enum Stop {
    RoundWon(Side),
    /// The players have left.
    TimeUp,
}

pub struct Match<'a> {
    pub setup: &'a DuelSetup,
    /// Those still to come.
    pub inputs: &'a [Input],
    pub now: Time,
    until: Time,
    pub duellists: [Duellist; 2],
    limelight: i64,
    exchanges: i64,
    opening: Option<Opening>,
    /// Who has bought a solo, and its bar line.
    pub booking: Option<(Side, Position)>,
    events: Vec<Event>,
}

pub fn fight(setup: &DuelSetup, inputs: &[Input], until: Time) -> (Vec<Event>, Figures) {
    let mut duel = Match {
        setup,
        inputs,
        now: -Time::LIMIT,
        until,
        duellists: setup.fighters.clone().map(Duellist::new),
        limelight: 0,
        exchanges: 0,
        opening: None,
        booking: None,
        events: Vec::with_capacity(2 * inputs.len()),
    };
    let mut break_start = Time::ZERO;
    for round in 1.. {
        let Err(Stop::RoundWon(side)) = duel.round(round, break_start) else { break };
        duel.duellists.iter_mut().for_each(Duellist::stumble);
        if let Some((buyer, _)) = duel.booking.take() {
            duel.duellists[buyer].hype = setup.rules.hype_full;
        }
        duel.show(EventKind::RoundWon { side });
        duel.duellists[side].rounds += 1;
        if duel.duellists[side].rounds == setup.rules.rounds_to_win {
            duel.show(EventKind::MatchWon { side });
            break;
        }
        break_start = duel.now;
    }
    let [one, two] = duel.duellists;
    let figures = vec![
        ("player 1's points", one.points),
        ("player 1's hype", one.hype),
        ("player 1's streak", one.streak),
        ("player 2's points", two.points),
        ("player 2's hype", two.hype),
        ("player 2's streak", two.streak),
    ];
    (duel.events, figures)
}

impl Match<'_> {
    pub fn show(&mut self, what: EventKind) {
        self.events.push(Event { time: self.now, what, meter: self.limelight });
    }

    /// Waits for the next input, or else until `deadline`.
    pub fn input_before(&mut self, deadline: Time) -> Result<Option<Input>, Stop> {
        let input = self.inputs.first().filter(|input| input.time < deadline).copied();
        self.inputs = &self.inputs[usize::from(input.is_some())..];
        self.now = self.now.max(input.map_or(deadline, |input| input.time));
        if self.now < self.until { Ok(input) } else { Err(Stop::TimeUp) }
    }

    pub fn ignore_inputs_before(&mut self, deadline: Time) -> Result<(), Stop> {
        while self.input_before(deadline)?.is_some() {}
        Ok(())
    }

    fn round(&mut self, round: u8, break_start: Time) -> Result<(), Stop> {
        let (mut last, mut beat) = (None, opening_beat(self.setup, break_start));
        self.ignore_inputs_before(beat - self.setup.rules.gap_min)?;
        let rules = &self.setup.rules;
        let short_of_a_win = rules.head_start.abs().min(rules.limelight_to_win - 1);
        self.limelight = short_of_a_win * rules.head_start.signum();
        (self.exchanges, self.opening) = (0, None);
        self.show(EventKind::RoundBegan { round });
        loop {
            (last, beat) = match self.choose(last, beat)? {
                Some(choices) => {
                    self.fire(beat, choices)?;
                    (Some(beat), beat_after(self.setup, beat))
                }
                None => {
                    self.opening = None;
                    (None, self.solo()?)
                }
            };
        }
    }

    /// Hears presses until the exchange on `beat` fires. `None` if a solo starts first.
    fn choose(
        &mut self,
        last: Option<Time>,
        beat: Time,
    ) -> Result<Option<[Option<BufferedMove>; 2]>, Stop> {
        let rules = &self.setup.rules;
        let mut choices = [None; 2];
        loop {
            let is_settled = |side: Side| {
                choices[side].is_some_and(|made: BufferedMove| {
                    !made.only_keeps_time && !self.duellists[side].can_replace(made, rules)
                })
            };
            let window_closed = beat + rules.on_beat + Time::INSTANT;
            let firing = if Side::BOTH.into_iter().all(is_settled) { beat } else { window_closed };
            match self.input_before(self.solo_start().map_or(firing, |solo| solo.min(firing)))? {
                None => return Ok((firing <= self.now).then_some(choices)),
                Some(Input { side, action: Action::Move(played), down: true, .. }) => {
                    self.press(side, played, &mut choices[side], last, beat);
                }
                Some(Input { side, action: Action::Solo, down: true, .. }) => self.buy_solo(side),
                Some(_) => {}
            }
        }
    }

    fn press(
        &mut self,
        side: Side,
        played: Move,
        choice: &mut Option<BufferedMove>,
        last: Option<Time>,
        beat: Time,
    ) {
        let (rules, error) = (&self.setup.rules, self.now - beat);
        let only_keeps_time = error.abs() > rules.on_beat && is_on_any_beat(self.setup, self.now);
        match (last, choice.filter(|made| !made.only_keeps_time)) {
            (Some(last), _) if self.now <= last + rules.on_beat => {}
            (Some(last), _) if self.now <= last + rules.cool_down && only_keeps_time => {}
            (Some(last), _) if self.now <= last + rules.cool_down => {
                self.duellists[side].stumble();
                self.show(EventKind::PressedLate { side });
            }
            (_, None) => {
                let share = rules.tell_gap_percent;
                let is_early_in_gap = |last| share > 0 && -error > (beat - last) * share / 100;
                let is_tell = -error > rules.tell || last.is_some_and(is_early_in_gap);
                let is_tell = is_tell && !only_keeps_time;
                *choice = Some(BufferedMove { played, error, is_tell, only_keeps_time });
                self.show(EventKind::Committed { side, tell: is_tell.then_some(played) });
            }
            (_, Some(first)) => {
                if self.duellists[side].can_replace(first, rules) && error.abs() <= rules.on_beat {
                    self.duellists[side].hype -= rules.feint_hype;
                    *choice = Some(BufferedMove { played, error, is_tell: false, only_keeps_time });
                    self.show(EventKind::Feinted { side });
                }
            }
        }
    }

    fn fire(&mut self, beat: Time, choices: [Option<BufferedMove>; 2]) -> Result<(), Stop> {
        let rules = &self.setup.rules;
        let strikes = Side::BOTH.map(|side| self.duellists[side].strike(choices[side], rules));
        let exchange = settle(self.setup, beat, strikes, self.opening);
        for side in Side::BOTH {
            let mut hype = self.duellists[side].hype + rules.hype_per_exchange;
            if exchange.winner == Some(side) {
                self.pull(side, exchange.pull);
                hype += rules.hype_per_win;
                hype += rules.fill_hype_more * i64::from(exchange.passage == Passage::Fill);
            }
            self.duellists[side].hype = rules.hype_full.min(hype);
        }
        (self.exchanges, self.opening) = (self.exchanges + 1, exchange.earned);
        self.show(EventKind::Fired(exchange));
        self.go_on()
    }

    pub fn pull(&mut self, side: Side, points: i64) {
        let reach = self.setup.rules.limelight_to_win;
        self.duellists[side].points += points;
        self.limelight = match side {
            Side::One => reach.min(self.limelight + points),
            Side::Two => (-reach).max(self.limelight - points),
        };
    }

    /// A round ends with all the limelight, or once its exchanges are up and somebody leads.
    pub fn go_on(&self) -> Result<(), Stop> {
        let rules = &self.setup.rules;
        match Side::leading(self.limelight) {
            _ if rules.endless => Ok(()),
            Some(side) if self.limelight.abs() >= rules.limelight_to_win => {
                Err(Stop::RoundWon(side))
            }
            Some(side) if self.exchanges >= rules.exchanges_per_round => Err(Stop::RoundWon(side)),
            _ => Ok(()),
        }
    }
}
