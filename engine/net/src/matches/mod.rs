//! One match as every peer computes it: a function of each seat's steps, however they arrived.

mod ledger;
mod replica;
mod secrets;

use downbeat_sim::{Accuracy, Play, ReplayInfo, Setup, Side, Sim, SimState, Tick, Time};

use crate::wire::{MatchCard, Misconduct};
pub(crate) use ledger::{Ledger, SEALED_MAX, SONG_TIME_MAX};
use replica::Replica;
use secrets::Frontier;
pub(crate) use secrets::duel_of;
pub use secrets::{Sight, is_blow};

/// The same on two machines only if they have the same notes, tempo map and rules.
pub fn fingerprint(setup: &Setup) -> u64 {
    let hash = blake3::hash(&Play::new(setup.clone()).replay(ReplayInfo::default()).encode());
    u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

pub(crate) fn ledgers_for(card: &MatchCard) -> Vec<Ledger> {
    (0..card.seats.len()).map(|seat| Ledger::new(seat, card.terms.is_duel())).collect()
}

#[derive(Clone, Debug)]
pub struct Match {
    pub card: MatchCard,
    pub(crate) ledgers: Vec<Ledger>,
    /// One for a duel, and one for each seat of a race. There are none until the song is at hand.
    replicas: Vec<Replica>,
    frontier: Option<Frontier>,
    /// How many of each seat's checks have been found right.
    checked: Vec<usize>,
    /// How many steps there were in all when it was last settled.
    settled_steps: usize,
}

impl Match {
    pub(crate) fn new(card: MatchCard) -> Self {
        let (ledgers, checked) = (ledgers_for(&card), vec![0; card.seats.len()]);
        Self {
            card,
            ledgers,
            replicas: Vec::new(),
            frontier: None,
            checked,
            settled_steps: usize::MAX,
        }
    }

    pub(crate) fn begin(&mut self, setups: Vec<Setup>) {
        let count = if self.is_duel() { 1 } else { self.ledgers.len() };
        let is_right = |setup| matches!(setup, &Setup::Duel(_)) == self.is_duel();
        assert!(setups.len() == count && setups.iter().all(is_right), "the card's setups");
        self.replicas = setups.into_iter().map(Replica::new).collect();
        self.settle();
    }

    pub fn has_begun(&self) -> bool {
        !self.replicas.is_empty()
    }

    pub fn is_duel(&self) -> bool {
        self.card.terms.is_duel()
    }

    /// Call when a ledger has grown.
    pub(crate) fn settle(&mut self) {
        let steps = self.ledgers.iter().map(|ledger| ledger.steps.len()).sum();
        if !self.has_begun() || std::mem::replace(&mut self.settled_steps, steps) == steps {
            return;
        }
        let sides = self.ledgers.chunks(self.ledgers.len() / self.replicas.len());
        self.replicas.iter_mut().zip(sides).for_each(|(replica, sides)| replica.settle(sides));
        self.frontier = self.is_duel().then(|| Frontier::of(&self.replicas[0], &self.ledgers));
        for seat in 0..self.ledgers.len() {
            while self.next_check(seat) == Some(true) {
                self.checked[seat] += 1;
            }
        }
    }

    fn replica(&self, seat: usize) -> &Replica {
        &self.replicas[if self.is_duel() { 0 } else { seat }]
    }

    fn next_check(&self, seat: usize) -> Option<bool> {
        let (events, hash) = *self.ledgers[seat].checks.get(self.checked[seat])?;
        Some(self.replica(seat).hash_after(events)? == hash)
    }

    /// What is final of the duel, or of this seat's race.
    ///
    /// # Panics
    /// Until the match has begun, like all that follows.
    pub fn play(&self, seat: usize) -> &Play {
        &self.replica(seat).play
    }

    /// How far everything that this seat's play depends on is confirmed.
    pub fn reached(&self, seat: usize) -> Tick {
        self.frontier.as_ref().map_or(self.play(seat).sim(), |frontier| &frontier.sim).tick()
    }

    pub fn has_quit(&self, seat: usize) -> bool {
        self.ledgers[seat].has_quit
    }

    pub fn has_ended(&self, seat: usize) -> bool {
        self.ledgers[seat].has_ended
    }

    /// Nothing can change it any more.
    pub fn is_over(&self) -> bool {
        self.ledgers.iter().all(|ledger| ledger.has_ended)
    }

    /// A racer's so far.
    pub fn score(&self, seat: usize) -> i64 {
        match self.play(seat).sim().state() {
            SimState::Lanes(lanes) => lanes.tally().score(),
            SimState::Duel(duel) => duel.corner(Side::BOTH[seat]).rounds_won,
        }
    }

    /// The seats, best first. Whoever gave up comes last.
    pub fn standings(&self) -> Vec<usize> {
        let mut seats: Vec<_> = (0..self.ledgers.len()).collect();
        seats.sort_by_key(|seat| std::cmp::Reverse(self.merit(*seat)));
        seats
    }

    fn merit(&self, seat: usize) -> (bool, i64, Option<Accuracy>) {
        let sim = self.play(seat).sim();
        // Under Wife3 every play below 0% scores nothing.
        let accuracy = match sim.state() {
            SimState::Lanes(lanes) => Some(lanes.tally().exact_accuracy()),
            SimState::Duel(_) => None,
        };
        match self.is_duel() && !sim.is_over() {
            true => (!self.has_quit(seat), 0, None),
            false => (sim.is_over() || !self.has_ended(seat), self.score(seat), accuracy),
        }
    }

    /// `None` for a tie, or a match that nobody finished or gave up.
    pub fn winner(&self) -> Option<usize> {
        let standings = self.standings();
        let is_decided = self.is_over() || self.is_duel();
        (is_decided && self.merit(standings[0]) > self.merit(standings[1])).then(|| standings[0])
    }

    /// The duel as the player in `seat` is to see it at `time`.
    pub fn sight(&self, seat: usize, time: Time) -> Sight {
        Sight::of(&self.replicas[0], &self.ledgers, Side::BOTH[seat], time.tick())
    }

    pub(crate) fn is_tell(&self, seat: usize, time: Time) -> bool {
        secrets::is_tell(&self.replicas[0], &self.ledgers, Side::BOTH[seat], time)
    }

    /// The duel at `reached`, with stand-ins for its buffered moves.
    pub(crate) fn blind(&self) -> Option<&Sim> {
        self.frontier.as_ref().map(|frontier| &frontier.sim)
    }

    pub(crate) fn harmless_until(&self, seat: usize) -> Option<Time> {
        self.frontier.as_ref()?.harmless_until(Side::BOTH[seat])
    }

    pub(crate) fn owes_reveal(&self, seat: usize) -> bool {
        self.frontier.as_ref().is_some_and(|frontier| frontier.waits_for(&self.ledgers[seat]))
    }

    /// Whether the seat has nothing left to play for.
    pub(crate) fn is_decided(&self, seat: usize) -> bool {
        self.play(seat).sim().is_over()
            || self.is_duel() && self.ledgers.iter().any(|ledger| ledger.has_quit)
    }

    /// What only the simulation can show to be wrong with a seat's steps.
    pub(crate) fn fault_of(&self, seat: usize) -> Option<Misconduct> {
        // A duellist can end only on steps that have already come this way.
        let ended_early = self.is_duel()
            && self.has_ended(seat)
            && !self.has_quit(seat)
            && !self.is_decided(seat);
        (self.next_check(seat) == Some(false) || ended_early).then_some(Misconduct::Diverged)
    }
}
