//! The guest's own seat in a match: it seals presses, confirms time, opens moves when that is safe, and
//! says when the music has to stop.

use std::collections::VecDeque;
use std::time::Duration;

use downbeat_sim::{Action, Input, Move, Tick, Time};

use crate::matches::{Match, SEALED_MAX, SONG_TIME_MAX};
use crate::wire::{Salt, Step, seal};

/// How far confirmation runs behind the clock, to leave room for stamps on their way.
pub const STAMP_LAG: Time = Time::from_millis(20);
/// How often time is confirmed when nobody is waiting on it.
const CONFIRM_GAP: Time = Time::from_millis(100);
/// A duel is held once its music is this far, and a round trip, ahead of what is confirmed.
const STALL: Time = Time::from_millis(700);
const ROUND_TRIP_MAX: Duration = Duration::from_millis(600);
/// From the host's `Go` to the music.
const COUNT_IN: Duration = Duration::from_secs(2);
const EVENTS_PER_CHECK: usize = 32;

/// What the player's music has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Stop, and then say where with `Guest::wait`.
    Hold,
    /// Go on from where it stopped, so as to be heard after this long.
    Go(Duration),
}

#[derive(Debug)]
pub(super) struct Player {
    pub seat: usize,
    /// What salts are made from.
    key: [u8; 32],
    /// The moves that are still sealed, oldest first.
    secrets: VecDeque<(Time, Move, Salt)>,
    is_going: bool,
    events_checked: usize,
    /// Whether a step that the rival is waiting for has been added since this was last cleared.
    pub is_urgent: bool,
}

fn span(duration: Duration) -> Time {
    Time::from_micros(duration.as_micros() as i64)
}

impl Player {
    pub fn new(seat: usize, key: [u8; 32]) -> Self {
        let secrets = VecDeque::new();
        Self { seat, key, secrets, is_going: false, events_checked: 0, is_urgent: false }
    }

    /// Returns whether it could be added. None can after the end, or once a ledger is full.
    fn add(&mut self, bout: &mut Match, step: Step) -> bool {
        let ledger = &mut bout.ledgers[self.seat];
        self.is_urgent |= !matches!(step, Step::Confirm { .. } | Step::Check { .. });
        !ledger.has_ended && ledger.add(step).is_ok()
    }

    pub fn wait(&mut self, bout: &mut Match, time: Time) {
        if bout.ledgers[self.seat].waits.0 == bout.card.go.count {
            self.is_going = false;
            let until = (time - STAMP_LAG).tick();
            if bout.is_duel() && until > bout.ledgers[self.seat].confirmed {
                self.add(bout, Step::Confirm { tick: until.0 });
            }
            self.add(bout, Step::Wait { micros: time.micros() });
        }
    }

    /// A duel's. Only a stamp that is older than what has been confirmed is moved.
    pub fn press(&mut self, bout: &mut Match, time: Time, action: Action) {
        let ledger = &bout.ledgers[self.seat];
        let time = time.max(ledger.confirmed.end());
        match action {
            Action::Move(played) if self.secrets.len() < SEALED_MAX => {
                let place = [bout.card.number, ledger.steps.len() as u32].map(u32::to_le_bytes);
                let hash = blake3::keyed_hash(&self.key, place.as_flattened());
                let salt = *hash.as_bytes().first_chunk().expect("a hash has 32 bytes");
                let seal = seal(self.seat, time, played, &salt);
                if self.add(bout, Step::Sealed { micros: time.micros(), seal }) {
                    self.secrets.push_back((time, played, salt));
                    if bout.is_tell(self.seat, time) {
                        self.reveal_until(bout, time);
                    }
                }
            }
            Action::Solo => _ = self.add(bout, Step::Solo { micros: time.micros() }),
            _ => {}
        }
        self.follow(bout);
    }

    /// A race's inputs so far, and the tick up to which there are no others.
    pub fn race(&mut self, bout: &mut Match, inputs: &[Input], until: Tick, is_over: bool) {
        let ledger = &bout.ledgers[self.seat];
        if until.start() < ledger.confirmed.start() + CONFIRM_GAP && !is_over {
            return;
        }
        for &Input { time, action, down, .. } in inputs.iter().skip(ledger.presses.len()) {
            if let Action::Lane(lane) = action {
                self.add(bout, Step::Lane { micros: time.micros(), lane, down });
            }
        }
        self.add(bout, Step::Confirm { tick: until.0 });
        self.follow(bout);
    }

    /// Confirms a duel up to the end of `until`, if the rival needs that or it is time to.
    pub fn confirm(&mut self, bout: &mut Match, until: Tick) {
        let (own, rival) = (bout.ledgers[self.seat].confirmed, &bout.ledgers[1 - self.seat]);
        let due = bout.blind().and_then(|sim| sim.next_due());
        let awaited = [due, rival.presses.last().map(|press| press.time)].into_iter().flatten();
        let is_awaited = awaited.map(Time::tick).any(|tick| own < tick && tick <= until);
        if is_awaited || until.start() >= own.start() + CONFIRM_GAP {
            self.is_urgent |= is_awaited;
            self.add(bout, Step::Confirm { tick: until.0 });
            self.follow(bout);
        }
    }

    /// `time` is where the player's music is.
    pub fn cue(&mut self, bout: &Match, time: Time, round_trip: Duration) -> Option<Cue> {
        let ((waits, place), go) = (bout.ledgers[self.seat].waits, bout.card.go);
        let round_trip = round_trip.min(ROUND_TRIP_MAX);
        if bout.has_ended(self.seat) {
            return None;
        } else if !self.is_going {
            self.is_going = waits > 0 && waits == go.count;
            let from = Time::from_micros(go.micros).clamp(-SONG_TIME_MAX, place);
            let later = Duration::from_micros((place - from).micros() as u64);
            return self.is_going.then(|| Cue::Go(COUNT_IN + later - round_trip / 2));
        }
        // A count-in is no stall, however far ahead the music waits.
        let is_ahead = time > place.max(bout.reached(self.seat).end() + STALL + span(round_trip));
        let is_awaited = bout.ledgers.iter().any(|ledger| ledger.waits.0 > waits);
        (bout.is_duel() && (is_ahead || is_awaited)).then_some(Cue::Hold)
    }

    pub fn quit(&mut self, bout: &mut Match) {
        self.add(bout, Step::Quit);
    }

    /// Returns whether there was any to open.
    fn reveal_until(&mut self, bout: &mut Match, until: Time) -> bool {
        let before = self.secrets.len();
        while let Some((_, played, salt)) = self.secrets.pop_front_if(|(at, ..)| *at <= until) {
            self.add(bout, Step::Reveal { played: played as u8, salt });
        }
        self.secrets.len() < before
    }

    /// Does all that the match now asks of this seat. Call after any change to it.
    pub fn follow(&mut self, bout: &mut Match) {
        bout.settle();
        while bout.harmless_until(self.seat).is_some_and(|until| self.reveal_until(bout, until)) {
            bout.settle();
        }
        let (play, is_decided) = (bout.play(self.seat), bout.is_decided(self.seat));
        let (events, hash) = (play.events().len(), play.sim().hash().0);
        if events >= self.events_checked + EVENTS_PER_CHECK || is_decided {
            self.events_checked = events;
            self.add(bout, Step::Check { events: events as u32, hash });
        }
        if is_decided && !bout.has_ended(self.seat) {
            self.add(bout, Step::End);
        }
    }
}
