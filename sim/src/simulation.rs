//! The simulation of either mode: a function of a setup and the inputs so far.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::{Duel, DuelSetup, Event, Hash, Input, LaneSetup, Lanes, TempoMap, Tick, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setup {
    Lanes(Arc<LaneSetup>),
    Duel(Arc<DuelSetup>),
}

impl From<LaneSetup> for Setup {
    fn from(setup: LaneSetup) -> Self {
        Self::Lanes(Arc::new(setup))
    }
}

impl From<DuelSetup> for Setup {
    fn from(setup: DuelSetup) -> Self {
        Self::Duel(Arc::new(setup))
    }
}

impl Setup {
    pub fn tempo(&self) -> &TempoMap {
        match self {
            Self::Lanes(setup) => setup.chart.tempo(),
            Self::Duel(setup) => &setup.tempo,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a box would cost each clone an allocation")]
pub enum SimState {
    Lanes(Lanes),
    Duel(Duel),
}

/// Cheap to clone. Deadlines and inputs are handled one at a time in order of their microsecond,
/// deadlines first, so idle ticks cost nothing and no way of cutting time changes the state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sim {
    state: SimState,
    tick: Tick,
    hash: Hash,
}

impl Sim {
    pub fn new(setup: &Setup) -> Self {
        let state = match setup {
            Setup::Lanes(setup) => SimState::Lanes(Lanes::new(setup.clone())),
            Setup::Duel(setup) => SimState::Duel(Duel::new(setup.clone())),
        };
        Self { state, tick: Tick::FIRST, hash: Hash::default() }
    }

    pub fn state(&self) -> &SimState {
        &self.state
    }

    /// The last tick that has been run. It stops at the one in which the play ends.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub fn hash(&self) -> Hash {
        self.hash
    }

    /// When something next happens without an input. `None` once the play is over.
    pub fn next_due(&self) -> Option<Time> {
        match &self.state {
            SimState::Lanes(lanes) => lanes.next_due(),
            SimState::Duel(duel) => duel.next_due(),
        }
    }

    pub fn is_over(&self) -> bool {
        match &self.state {
            SimState::Lanes(lanes) => lanes.ending().is_some(),
            SimState::Duel(duel) => duel.winner().is_some(),
        }
    }

    /// Runs to the end of tick `to`, and returns how many of `inputs` that took.
    ///
    /// # Panics
    /// If `inputs` are out of order, or one falls in a tick that has already been run.
    pub fn advance(&mut self, inputs: &[Input], to: Tick, events: &mut Vec<Event>) -> usize {
        let mut used = 0;
        while let Some(step) = self.step(inputs.get(used).copied(), to, events) {
            used += usize::from(step.took_input);
            assert!(used < 2 || inputs[used - 2].time <= inputs[used - 1].time, "input order");
        }
        used
    }

    /// Meets the next deadline or applies `input`, whichever is first. `None` when neither falls by
    /// the end of `to`, which has then been run.
    pub(crate) fn step(
        &mut self,
        input: Option<Input>,
        to: Tick,
        events: &mut Vec<Event>,
    ) -> Option<SimStep> {
        let to = to.min(Tick::LAST);
        let due = self.next_due()?;
        let input = input.filter(|input| input.time < due);
        let time = input.map_or(due, |input| input.time);
        if time >= to.end() {
            self.tick = self.tick.max(to);
            return None;
        }
        assert!(time.tick() > self.tick, "an input at {time} is older than the state");
        let first_new = events.len();
        match (&mut self.state, input) {
            (SimState::Lanes(lanes), Some(input)) => lanes.apply(input, events),
            (SimState::Lanes(lanes), None) => lanes.meet_deadline(time, events),
            (SimState::Duel(duel), Some(input)) => duel.apply(input, events),
            (SimState::Duel(duel), None) => duel.meet_deadline(time, events),
        }
        self.hash = events[first_new..].iter().fold(self.hash, Hash::after);
        if self.is_over() {
            self.tick = time.tick();
        }
        Some(SimStep { time, took_input: input.is_some() })
    }
}

pub(crate) struct SimStep {
    pub time: Time,
    pub took_input: bool,
}
