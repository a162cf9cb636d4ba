//! One seat's steps, and the rules of form that they must keep. It needs no song, so the host checks
//! every step before passing it on, and each guest checks it again.

use std::collections::VecDeque;
use std::ops::Range;

use downbeat_sim::{Action, Hash, LANES_MAX, Move, Tick, Time};

use crate::wire::{Misconduct, Run, Seal, Step, seal};

/// No match runs this far either side of the start of its song.
pub(crate) const SONG_TIME_MAX: Time = Time::from_seconds(3 * 60 * 60);
const STEPS_MAX: usize = 400_000;
pub(crate) const SEALED_MAX: usize = 256;
/// A datagram repeats so many of the latest steps, so that the next makes up for one that is lost.
const REPEATED_STEPS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pub time: Time,
    /// `None` while it is sealed.
    pub action: Option<Action>,
    pub down: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    seat: usize,
    is_duel: bool,
    pub steps: Vec<Step>,
    /// In order of time.
    pub presses: Vec<Press>,
    /// Each with its place among the presses, oldest first.
    sealed: VecDeque<(usize, Seal)>,
    pub confirmed: Tick,
    /// How often the player has waited, and where last.
    pub waits: (u32, Time),
    /// Each is a hash after so many events.
    pub checks: Vec<(usize, Hash)>,
    pub has_ended: bool,
    pub has_quit: bool,
}

fn in_song(micros: i64) -> Result<Time, Misconduct> {
    let reach = SONG_TIME_MAX.micros();
    (-reach..=reach).contains(&micros).then(|| Time::from_micros(micros)).ok_or(Misconduct::Garbled)
}

impl Ledger {
    pub fn new(seat: usize, is_duel: bool) -> Self {
        Self {
            seat,
            is_duel,
            steps: Vec::new(),
            presses: Vec::new(),
            sealed: VecDeque::new(),
            confirmed: Tick((-SONG_TIME_MAX).tick().0 - 1),
            waits: (0, Time::ZERO),
            checks: Vec::new(),
            has_ended: false,
            has_quit: false,
        }
    }

    /// The times of the moves that are still sealed, oldest first.
    pub fn sealed(&self) -> impl Iterator<Item = Time> {
        self.sealed.iter().map(|(press, _)| self.presses[*press].time)
    }

    /// Every input up to the end of this tick is here, and open.
    pub fn known(&self) -> Tick {
        self.sealed().next().map_or(self.confirmed, |time| Tick(time.tick().0 - 1))
    }

    pub fn run(&self, steps: Range<usize>) -> Run {
        Run { seat: self.seat as u8, first: steps.start as u32, steps: self.steps[steps].to_vec() }
    }

    /// For a datagram.
    pub fn latest(&self) -> Run {
        self.run(self.steps.len().saturating_sub(REPEATED_STEPS)..self.steps.len())
    }

    /// Adds what is new in `run`. A datagram that has overtaken earlier steps is passed over.
    pub fn take(&mut self, run: &Run, is_datagram: bool) -> Result<(), Misconduct> {
        let Some(known) = self.steps.get(run.first as usize..) else {
            return if is_datagram { Ok(()) } else { Err(Misconduct::Garbled) };
        };
        if known.iter().zip(&run.steps).any(|(known, repeated)| known != repeated) {
            return Err(Misconduct::RewroteThePast);
        }
        run.steps.iter().skip(known.len()).try_for_each(|step| self.add(*step))
    }

    /// A step that is refused changes nothing.
    pub fn add(&mut self, step: Step) -> Result<(), Misconduct> {
        if self.has_quit || self.has_ended && step != Step::Quit {
            return Err(Misconduct::RewroteThePast);
        } else if self.steps.len() >= STEPS_MAX && step != Step::Quit {
            return Err(Misconduct::Flooded);
        }
        match (step, self.is_duel) {
            (Step::Lane { micros, lane: lane @ ..LANES_MAX, down }, false) => {
                self.press(micros, Some(Action::Lane(lane)), down)?
            }
            (Step::Sealed { .. }, true) if self.sealed.len() == SEALED_MAX => {
                return Err(Misconduct::Flooded);
            }
            (Step::Sealed { micros, seal }, true) => {
                self.press(micros, None, true)?;
                self.sealed.push_back((self.presses.len() - 1, seal));
            }
            (Step::Solo { micros }, true) => self.press(micros, Some(Action::Solo), true)?,
            (Step::Reveal { played, salt }, true) => {
                let &(press, sealed) = self.sealed.front().ok_or(Misconduct::FalseReveal)?;
                let press = &mut self.presses[press];
                let fits = |it: &&Move| seal(self.seat, press.time, **it, &salt) == sealed;
                let played = Move::ALL.get(usize::from(played)).filter(fits);
                press.action = Some(Action::Move(*played.ok_or(Misconduct::FalseReveal)?));
                self.sealed.pop_front();
            }
            (Step::Confirm { tick }, _) => {
                let tick = in_song(tick.saturating_mul(1_000))?.tick();
                if tick <= self.confirmed {
                    return Err(Misconduct::RewroteThePast);
                }
                self.confirmed = tick;
            }
            (Step::Wait { micros }, _) => self.waits = (self.waits.0 + 1, in_song(micros)?),
            (Step::Check { events, hash }, _) => self.checks.push((events as usize, Hash(hash))),
            (Step::End | Step::Quit, _) => {
                (self.has_ended, self.has_quit) = (true, step == Step::Quit)
            }
            _ => return Err(Misconduct::Garbled),
        }
        self.steps.push(step);
        Ok(())
    }

    fn press(&mut self, micros: i64, action: Option<Action>, down: bool) -> Result<(), Misconduct> {
        let time = in_song(micros)?;
        if time.tick() <= self.confirmed || self.presses.last().is_some_and(|it| it.time > time) {
            return Err(Misconduct::RewroteThePast);
        }
        self.presses.push(Press { time, action, down });
        if self.is_duel {
            self.confirmed = time.tick();
        }
        Ok(())
    }
}
