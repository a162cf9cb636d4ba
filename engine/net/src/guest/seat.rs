//! What a guest does in a match. Each call does nothing for one who is only watching.

use std::time::Duration;

use downbeat_sim::{Action, Input, Setup, Tick, Time};

use super::player::{Cue, Player};
use crate::guest::Guest;
use crate::matches::Match;

impl Guest {
    /// The match under way, or the last that it saw.
    pub fn current(&self) -> Option<&Match> {
        self.bout.as_ref()
    }

    /// Its own, in that match.
    pub fn seat(&self) -> Option<usize> {
        self.player.as_ref().map(|player| player.seat)
    }

    /// Gives the match its song: one setup for a duel, or one for each seat of a race. Steps that
    /// have come meanwhile are caught up with.
    pub fn begin(&mut self, setups: Vec<Setup>) {
        if let Some(bout) = self.bout.as_mut().filter(|bout| !bout.has_begun()) {
            bout.begin(setups);
        }
    }

    fn playing<T>(&mut self, act: impl FnOnce(&mut Player, &mut Match) -> T) -> Option<T> {
        let bout = self.bout.as_mut().filter(|bout| bout.has_begun() && self.parting.is_none())?;
        Some(act(self.player.as_mut()?, bout))
    }

    /// The music is loaded and stopped at `time`: at the start, and after each `Cue::Hold`.
    pub fn wait(&mut self, time: Time) {
        self.playing(|player, bout| player.wait(bout, time));
    }

    /// What the music, which is at `time`, has to do now.
    pub fn cue(&mut self, time: Time) -> Option<Cue> {
        let round_trip = Duration::from_millis(self.own()?.round_trip_ms.into());
        self.playing(|player, bout| player.cue(bout, time, round_trip))?
    }

    /// In a duel.
    pub fn press(&mut self, time: Time, action: Action) {
        self.playing(|player, bout| bout.is_duel().then(|| player.press(bout, time, action)));
    }

    /// In a duel: no more presses will come up to the end of `until`.
    pub fn confirm(&mut self, until: Tick) {
        self.playing(|player, bout| bout.is_duel().then(|| player.confirm(bout, until)));
    }

    /// In a race: all of the inputs up to the end of `until`, which may be where the play ended.
    pub fn race(&mut self, inputs: &[Input], until: Tick, is_over: bool) {
        self.playing(|player, bout| player.race(bout, inputs, until, is_over));
    }

    /// Gives the match up, and stays in the room.
    pub fn quit(&mut self) {
        if let Some((player, bout)) = self.player.as_mut().zip(self.bout.as_mut()) {
            player.quit(bout);
        }
    }
}
