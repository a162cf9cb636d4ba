//! A simulation that is fed only what all of its players have confirmed, in an order that every peer
//! computes alike. It is never taken back.

use downbeat_sim::{Action, Hash, Input, Move, Play, Setup, Side, Tick};

use super::ledger::{Ledger, Press};

/// Stands in for a sealed move. Nothing that depends on it is ever shown.
const UNKNOWN: Action = Action::Move(Move::Jab);

#[derive(Clone, Debug)]
pub(crate) struct Replica {
    pub play: Play,
    /// How many presses of each side it has had.
    fed: [usize; 2],
    /// Before any event, and after each.
    hashes: Vec<Hash>,
}

impl Replica {
    pub fn new(setup: Setup) -> Self {
        Self { play: Play::new(setup), fed: [0; 2], hashes: vec![Hash::default()] }
    }

    /// `sides` are a duel's two ledgers, or a racer's one.
    pub fn settle(&mut self, sides: &[Ledger]) {
        let Some(known) = sides.iter().map(Ledger::known).min() else { return };
        if known <= self.play.sim().tick() || self.play.sim().is_over() {
            return;
        }
        for Input { time, side, action, down } in self.coming(sides, known) {
            self.play.input(time, side, action, down);
            self.fed[side] += 1;
        }
        self.play.commit(known);
        for event in &self.play.events()[self.hashes.len() - 1..] {
            self.hashes.push(self.hashes[self.hashes.len() - 1].after(event));
        }
    }

    /// The inputs after the settled state, up to the end of `until`: by time, and then by side.
    pub fn coming(&self, sides: &[Ledger], until: Tick) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (side, ledger) in Side::BOTH.into_iter().zip(sides) {
            let due = ledger.presses[self.fed[side]..].iter();
            inputs.extend(due.take_while(|press| press.time.tick() <= until).map(
                |&Press { time, action, down }| Input {
                    time,
                    side,
                    action: action.unwrap_or(UNKNOWN),
                    down,
                },
            ));
        }
        inputs.sort_by_key(|input| (input.time, input.side));
        inputs
    }

    /// `None` until there have been so many.
    pub fn hash_after(&self, events: usize) -> Option<Hash> {
        self.hashes.get(events).copied()
    }
}
