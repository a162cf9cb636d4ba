//! A play in progress: the simulation, whoever feeds it, and the record of what they did.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::bots::{Bot, Tutor};
use crate::{Action, Event, Input, Replay, ReplayInfo, Setup, Side, Sim, SimState, Tick, Time};

/// A state with all that is about to be fed to it. It is cheap to clone, and a clone plays on
/// identically.
#[derive(Clone, Debug)]
pub struct Prediction {
    sim: Sim,
    live: VecDeque<Input>,
    script: Arc<[Input]>,
    script_used: usize,
    bots: Vec<Bot>,
    tutor: Option<Tutor>,
}

#[derive(Clone, Copy)]
enum InputSource {
    Live,
    Script,
    Bot(usize),
    Tutor,
}

impl Prediction {
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// How far a lesson or drill has got, if this is one.
    pub fn tutor(&self) -> Option<&Tutor> {
        self.tutor.as_ref()
    }

    /// How things stand at the end of tick `to` if no other input comes. What happens on the way is
    /// added to `events`.
    pub fn at(&self, to: Tick, events: &mut Vec<Event>) -> Self {
        let mut later = self.clone();
        later.advance(to, events, |_| {});
        later
    }

    /// When something next happens if no other input comes.
    pub fn next_activity(&self) -> Option<Time> {
        let due = self.sim.next_due()?;
        Some(self.next_input().map_or(due, |(_, input)| input.time.min(due)))
    }

    fn next_input(&self) -> Option<(InputSource, Input)> {
        let planned = [
            (InputSource::Live, self.live.front().copied()),
            (InputSource::Script, self.script.get(self.script_used).copied()),
            (InputSource::Tutor, self.tutor.as_ref().and_then(Tutor::next)),
        ];
        let bots = self.bots.iter().enumerate().map(|(n, bot)| (InputSource::Bot(n), bot.next()));
        let next = planned.into_iter().chain(bots).filter_map(|(from, next)| Some((from, next?)));
        next.min_by_key(|(_, input)| input.time)
    }

    /// `record` gets every input in the order applied.
    fn advance(&mut self, to: Tick, events: &mut Vec<Event>, mut record: impl FnMut(Input)) {
        loop {
            let (next, known) = (self.next_input(), events.len());
            let Some(step) = self.sim.step(next.map(|(_, input)| input), to, events) else {
                return;
            };
            if let Some((source, input)) = next.filter(|_| step.took_input) {
                record(input);
                match source {
                    InputSource::Live => _ = self.live.pop_front(),
                    InputSource::Script => self.script_used += 1,
                    InputSource::Bot(bot) => self.bots[bot].pressed(),
                    InputSource::Tutor => self.tutor.iter_mut().for_each(Tutor::pressed),
                }
            }
            if let SimState::Duel(duel) = self.sim.state() {
                let new = &events[known..];
                self.bots.iter_mut().for_each(|bot| bot.think(duel, new, step.time));
                self.tutor.iter_mut().for_each(|tutor| tutor.think(duel, new, step.time));
            }
        }
    }
}

/// Stamps arrive a little late, so a play is `commit`ted some way behind the clock, and what is
/// seen and heard comes from running its `prediction` up to the present.
#[derive(Clone, Debug)]
pub struct Play {
    setup: Setup,
    committed: Prediction,
    inputs: Vec<Input>,
    events: Vec<Event>,
}

impl Play {
    pub fn new(setup: Setup) -> Self {
        let (sim, live, script) = (Sim::new(&setup), VecDeque::new(), Arc::default());
        let committed =
            Prediction { sim, live, script, script_used: 0, bots: Vec::new(), tutor: None };
        Self { setup, committed, inputs: Vec::new(), events: Vec::new() }
    }

    /// Adds inputs that are known beforehand: autoplay's, or a replay's.
    pub fn with_script(mut self, mut inputs: Vec<Input>) -> Self {
        inputs.retain(|input| input.time.is_within_limit());
        inputs.sort_by_key(|input| input.time);
        self.committed.script = inputs.into();
        self
    }

    pub fn with_bot(mut self, bot: Bot) -> Self {
        self.committed.bots.push(bot);
        self
    }

    pub fn with_tutor(mut self, tutor: Tutor) -> Self {
        self.committed.tutor = Some(tutor);
        self
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The committed state.
    pub fn sim(&self) -> &Sim {
        &self.committed.sim
    }

    /// The committed events.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The committed inputs, in the order applied.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn prediction(&self) -> &Prediction {
        &self.committed
    }

    /// Takes a live input. Only one older than the committed state is moved, to just after it.
    pub fn input(&mut self, time: Time, side: Side, action: Action, down: bool) {
        let time = time.max(self.sim().tick().end()).max(-Time::LIMIT);
        let live = &mut self.committed.live;
        let slot = live.partition_point(|waiting| waiting.time <= time);
        live.insert(slot, Input { time, side, action, down });
    }

    /// Makes everything up to the end of tick `to` final.
    pub fn commit(&mut self, to: Tick) {
        self.committed.advance(to, &mut self.events, |input| self.inputs.push(input));
    }

    /// Plays on to the end with no further live input.
    pub fn run_out(mut self) -> Self {
        self.commit(Tick::LAST);
        self
    }

    /// The committed part of the play.
    pub fn replay(&self, about: ReplayInfo) -> Replay {
        Replay::of(about, self.setup.clone(), self.inputs.clone(), self.sim(), &self.events)
    }
}
