//! The same presses under another judge.

use alloc::vec::Vec;

use super::Replay;
use crate::{Action, Ending, Input, Judge, LANES_MAX, LaneRules, LaneSetup, Play, Setup};
use crate::{Sim, SimState, Tick, Time};

impl Replay {
    /// `None` for a duel.
    pub fn judge(&self) -> Option<Judge> {
        if let Setup::Lanes(setup) = &self.setup { Some(setup.rules.judge) } else { None }
    }

    /// This play as `judge` scores it. A duel, or a play under that judge already, is unchanged.
    pub fn rejudged(&self, judge: Judge) -> Self {
        if self.judge().is_none_or(|own| own == judge) {
            return self.clone();
        }
        let own = self.simulate().0;
        let mut play = self.play_under(judge);
        play.commit(self.last_tick_under_another(&own));
        play.replay(self.about.clone())
    }

    /// The same presses from their start, under `judge`. Health cannot end them, so a play lasts
    /// as long as it did.
    pub fn play_under(&self, judge: Judge) -> Play {
        match &self.setup {
            Setup::Lanes(setup) if setup.rules.judge != judge => {
                self.play_by(LaneRules { judge, ..setup.rules })
            }
            _ => self.play(),
        }
    }

    /// The same under any `rules`, at the rate that it was played at.
    pub fn play_by(&self, rules: LaneRules) -> Play {
        let Setup::Lanes(setup) = &self.setup else { return self.play() };
        let rules = LaneRules { judged_to_end: true, rate: self.about.rate, ..rules };
        let setup = LaneSetup { rules, ..LaneSetup::clone(setup) };
        Play::new(setup.into()).with_script(self.inputs_with_last_releases())
    }

    /// How far `play_under` should be run, given the play's `own` last state. Another judge may
    /// still be waiting on the last notes of one that was cleared.
    fn last_tick_under_another(&self, own: &Sim) -> Tick {
        match own.state() {
            SimState::Lanes(lanes) if lanes.ending() == Some(Ending::Cleared) => Tick::LAST,
            _ => self.end,
        }
    }

    /// A recording stops with its play, so the keys that were still down come up then.
    fn inputs_with_last_releases(&self) -> Vec<Input> {
        let mut down = [false; LANES_MAX as usize];
        for input in &self.inputs {
            if let Action::Lane(lane @ ..LANES_MAX) = input.action {
                down[usize::from(lane)] = input.down;
            }
        }
        let last = self.inputs.last().map_or(-Time::LIMIT, |input| input.time);
        let still_down = (0..LANES_MAX).filter(|lane| down[usize::from(*lane)]);
        let releases = still_down.map(|lane| Input::lane(self.end.start().max(last), lane, false));
        self.inputs.iter().copied().chain(releases).collect()
    }
}
