//! A bot in a guest's seat. It knows only what the guest knows.

use downbeat_sim::bots::{Bot, BotLevel, lane_player};
use downbeat_sim::{Input, Play, Setup, Side, Tick, Time};

use crate::guest::{Cue, Guest};
use crate::matches::{Match, duel_of};

/// How far a duellist with no music runs ahead of what is confirmed. It is less than the pause after
/// an exchange, so that each is planned with the last one known.
const DUEL_STRIDE: Time = Time::from_millis(150);
const RACE_STRIDE: Time = Time::from_seconds(2);
/// Where its music would start.
const START: Time = Time::from_millis(-700);

enum Mind {
    Duellist { bot: Box<Bot>, events_seen: usize },
    Racer(Box<Play>),
}

pub struct BotPlayer {
    mind: Mind,
    /// Where its music would be. `None` while it waits.
    time: Option<Time>,
    place: Time,
}

impl BotPlayer {
    /// For the guest's own seat in a match that has begun. `None` if it has none.
    pub fn new(guest: &Guest, level: BotLevel, seed: u64) -> Option<Self> {
        let (bout, seat) = guest.current().filter(|bout| bout.has_begun()).zip(guest.seat())?;
        let mind = match bout.play(seat).setup() {
            Setup::Duel(_) => {
                let bot = Bot::new(Side::BOTH[seat], level.personality(), seed).into();
                Mind::Duellist { bot, events_seen: 0 }
            }
            whole @ Setup::Lanes(setup) => {
                let script = lane_player(setup, level.personality().spread, seed);
                Mind::Racer(Play::new(whole.clone()).with_script(script).into())
            }
        };
        Some(Self { mind, time: None, place: START })
    }

    /// Plays on as far as the others' confirmations let it. Returns whether it did.
    pub fn hurry(&mut self, guest: &mut Guest) -> bool {
        match guest.cue(self.place) {
            Some(Cue::Go(_)) => self.time = Some(self.place),
            Some(Cue::Hold) => self.time = None,
            None => {}
        }
        let (Some(bout), Some(seat), Some(time)) = (guest.current(), guest.seat(), self.time)
        else {
            guest.wait(self.place);
            return false;
        };
        let until = match self.mind {
            Mind::Duellist { .. } => (bout.reached(seat).end() + DUEL_STRIDE).max(START),
            Mind::Racer(_) => time + RACE_STRIDE,
        };
        let goes_on = !bout.has_ended(seat) && (until > time || time == START);
        if goes_on {
            (self.time, self.place) = (Some(until), until);
            self.play_until(guest, until.tick(), until.tick());
        }
        goes_on && until > time
    }

    /// Makes its presses up to the end of `now`, and confirms them up to the end of `confirmed`.
    pub fn play_until(&mut self, guest: &mut Guest, now: Tick, confirmed: Tick) {
        if let Mind::Racer(play) = &mut self.mind {
            play.commit(confirmed);
            return guest.race(play.inputs(), play.sim().tick(), play.sim().is_over());
        }
        while let Some(press) = guest.current().and_then(|bout| self.next_press(bout, now)) {
            guest.press(press.time, press.action);
        }
        guest.confirm(confirmed);
    }

    fn next_press(&mut self, bout: &Match, now: Tick) -> Option<Input> {
        let Mind::Duellist { bot, events_seen } = &mut self.mind else { return None };
        let play = bout.play(0);
        let new = &play.events()[std::mem::replace(events_seen, play.events().len())..];
        bot.think(duel_of(play.sim()), new, bout.reached(0).end());
        let press = bot.next().filter(|press| press.time.tick() <= now)?;
        bot.pressed();
        Some(press)
    }
}
