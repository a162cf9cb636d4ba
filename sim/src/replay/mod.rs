//! A recorded play that stands alone, and the check that it still plays the same.

mod file;
mod info;
mod mods;
mod rejudging;
mod stored;
mod transcript;
mod words;

use alloc::string::String;
use alloc::vec::Vec;

pub use file::{REPLAY_BYTES_MAX, ReplayError};
pub use info::{PlayerInfo, PlayerKind, ReplayInfo, Staging};
pub use mods::Mods;
pub use transcript::Transcript;

use crate::{Event, Hash, Input, Play, Setup, Side, Sim, SimState, Tick};

/// The low bits of the hash at the end of a tick in which something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub tick: Tick,
    pub hash: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub about: ReplayInfo,
    pub setup: Setup,
    /// In the order applied, bots' included.
    pub inputs: Vec<Input>,
    /// The tick in which the play ended, or was left.
    pub end: Tick,
    pub checkpoints: Vec<Checkpoint>,
    pub hash: Hash,
    /// Named figures of the result. Later versions may add names.
    pub result: Vec<(String, i64)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Difference {
    /// `events` is what now happens in that tick.
    #[error("it first differs at tick {} ({})", .tick.0, .tick.start())]
    At { tick: Tick, events: Vec<Event> },
    #[error("its {name:?} was recorded as {recorded}, and differs at the last tick, {}", .tick.0)]
    Result { tick: Tick, name: String, recorded: i64 },
}

impl Replay {
    pub(crate) fn of(
        about: ReplayInfo,
        setup: Setup,
        inputs: Vec<Input>,
        sim: &Sim,
        events: &[Event],
    ) -> Self {
        let result = figures(sim).into_iter().map(|(name, value)| (name.into(), value)).collect();
        let checkpoints = checkpoints(events).collect();
        Self { about, setup, inputs, end: sim.tick(), checkpoints, hash: sim.hash(), result }
    }

    /// The play from its start, ready to be advanced to any moment up to `end`.
    pub fn play(&self) -> Play {
        Play::new(self.setup.clone()).with_script(self.inputs.clone())
    }

    /// The final state and all events, under today's simulation.
    pub fn simulate(&self) -> (Sim, Vec<Event>) {
        let mut sim = Sim::new(&self.setup);
        let mut events = Vec::with_capacity(self.checkpoints.len());
        sim.advance(&self.inputs, self.end, &mut events);
        (sim, events)
    }

    /// Plays it again, and compares with what was recorded.
    pub fn verify(&self) -> Result<Sim, Difference> {
        let (sim, events) = self.simulate();
        let differs_at = |tick: Tick| {
            let events = events.iter().filter(|event| event.time.tick() == tick).copied();
            Err(Difference::At { tick, events: events.collect() })
        };
        let (mut recorded, mut replayed) = (self.checkpoints.iter().copied(), checkpoints(&events));
        loop {
            match (recorded.next(), replayed.next()) {
                (None, None) => break,
                (Some(one), Some(other)) if one == other => {}
                (Some(one), Some(other)) => return differs_at(one.tick.min(other.tick)),
                (Some(only), None) | (None, Some(only)) => return differs_at(only.tick),
            }
        }
        if (sim.hash(), sim.tick()) != (self.hash, self.end) {
            return differs_at(sim.tick());
        }
        let figures = figures(&sim);
        let changed = |(name, value): &&(String, i64)| !figures.contains(&(name.as_str(), *value));
        match self.result.iter().find(changed) {
            Some((name, recorded)) => {
                let name = name.chars().take(40).collect();
                Err(Difference::Result { tick: self.end, name, recorded: *recorded })
            }
            None => Ok(sim),
        }
    }
}

fn checkpoints(events: &[Event]) -> impl Iterator<Item = Checkpoint> {
    let ticks = events.chunk_by(|one, next| one.time.tick() == next.time.tick());
    ticks.scan(Hash::default(), |hash, events| {
        *hash = events.iter().fold(*hash, Hash::after);
        Some(Checkpoint { tick: events[0].time.tick(), hash: hash.0 as u16 })
    })
}

fn figures(sim: &Sim) -> Vec<(&'static str, i64)> {
    match sim.state() {
        SimState::Lanes(lanes) => {
            let tally = lanes.tally();
            Vec::from([
                ("score", tally.score()),
                ("perfect", tally.perfect),
                ("good", tally.good),
                ("miss", tally.miss),
                ("best_combo", tally.best_combo),
            ])
        }
        SimState::Duel(duel) => {
            let [one, two] = Side::BOTH.map(|side| duel.corner(side));
            Vec::from([
                ("winner", duel.winner().map_or(0, |side| side.number().into())),
                ("rounds_1", one.rounds_won),
                ("rounds_2", two.rounds_won),
                ("points_1", one.points),
                ("points_2", two.points),
            ])
        }
    }
}
