//! One play to try.

use std::panic::catch_unwind;

use arbitrary::{Arbitrary, Unstructured};
use downbeat_sim::{Event, EventKind, Hash, Input, Play, Replay, ReplayInfo, Setup, Sim, Tick};

use crate::{generate, scramble, seed_after};

/// More than the largest case draws.
const WORDS: usize = 768;

/// All that a check needs, so a replay alone brings a failure back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub setup: Setup,
    /// In order of time.
    pub inputs: Vec<Input>,
    /// When the player leaves, if the play lasts that long.
    pub end: Tick,
}

/// How a case ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedCase {
    pub sim: Sim,
    pub events: Vec<Event>,
}

impl PlayedCase {
    /// Notes judged, or exchanges fired.
    pub fn size(&self) -> u64 {
        let counts = |what| {
            matches!(what, EventKind::Hit { .. } | EventKind::Missed { .. } | EventKind::Fired(_))
        };
        self.events.iter().filter(|event| counts(event.what)).count() as u64
    }
}

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(generate::case(bytes))
    }
}

impl From<Replay> for Case {
    fn from(Replay { setup, inputs, end, .. }: Replay) -> Self {
        Self { setup, inputs, end }
    }
}

impl Case {
    pub fn from_seed(seed: u64) -> Self {
        let words: [_; WORDS] =
            std::array::from_fn(|index| scramble(seed_after(scramble(seed), index as u64 + 1)));
        generate::case(&mut Unstructured::new(words.map(u64::to_le_bytes).as_flattened()))
    }

    /// Played in one step.
    pub(crate) fn run(&self) -> PlayedCase {
        let (mut sim, mut events) = (Sim::new(&self.setup), Vec::with_capacity(self.inputs.len()));
        sim.advance(&self.inputs, self.end, &mut events);
        PlayedCase { sim, events }
    }

    /// As today's simulation plays it. If that panics, the replay has no result.
    pub fn replay(&self, title: &str) -> Replay {
        let blank = self.unplayed(title);
        let recorded = catch_unwind(|| {
            let mut play = Play::new(self.setup.clone()).with_script(self.inputs.clone());
            play.commit(self.end);
            Replay { inputs: self.inputs.clone(), ..play.replay(blank.about.clone()) }
        });
        recorded.unwrap_or(blank)
    }

    pub(crate) fn unplayed(&self, title: &str) -> Replay {
        let about =
            ReplayInfo { song: "fuzz".into(), title: title.into(), ..ReplayInfo::default() };
        let Self { setup, inputs, end } = self.clone();
        let (checkpoints, result) = Default::default();
        Replay { about, setup, inputs, end, checkpoints, hash: Hash::default(), result }
    }
}
