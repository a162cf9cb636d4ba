//! A play in progress: the simulation, whoever feeds it, and the record of what they did.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::bots::Bot;
use crate::{About, Action, Event, Input, Replay, Setup, Side, Sim, State, Tick, Time};

/// The simulation with the players that need no keyboard. A clone of it plays on identically.
#[derive(Clone, Debug)]
struct Table {
    sim: Sim,
    script: Arc<[Input]>,
    script_used: usize,
    bots: Vec<Bot>,
}

#[derive(Clone, Copy)]
enum Source {
    Live,
    Script,
    Bot(usize),
}

impl Table {
    /// Returns how many of `live` were used. `record` gets every input in the order applied.
    fn advance(
        &mut self,
        live: &[Input],
        to: Tick,
        events: &mut Vec<Event>,
        mut record: impl FnMut(Input),
    ) -> usize {
        let mut live_used = 0;
        loop {
            let bots = self.bots.iter().enumerate().map(|(n, bot)| (Source::Bot(n), bot.next()));
            let next = [
                (Source::Live, live.get(live_used).copied()),
                (Source::Script, self.script.get(self.script_used).copied()),
            ];
            let next =
                next.into_iter().chain(bots).filter_map(|(from, input)| Some((from, input?)));
            let next = next.min_by_key(|(_, input)| input.time);
            let Some(step) = self.sim.step(next.map(|(_, input)| input), to, events) else {
                return live_used;
            };
            if let Some((source, input)) = next.filter(|_| step.took_input) {
                record(input);
                match source {
                    Source::Live => live_used += 1,
                    Source::Script => self.script_used += 1,
                    Source::Bot(bot) => self.bots[bot].pressed(),
                }
            }
            if let State::Duel(duel) = self.sim.state() {
                self.bots.iter_mut().for_each(|bot| bot.think(duel, step.time));
            }
        }
    }
}

/// Stamps arrive a little late, so a play is `commit`ted some way behind the clock, and what is
/// seen and heard comes from a `preview` up to the present.
#[derive(Clone, Debug)]
pub struct Play {
    setup: Setup,
    committed: Table,
    /// Live inputs after the committed tick, in order.
    waiting: Vec<Input>,
    inputs: Vec<Input>,
    events: Vec<Event>,
}

impl Play {
    pub fn new(setup: Setup) -> Self {
        let (sim, script) = (Sim::new(&setup), Arc::default());
        let committed = Table { sim, script, script_used: 0, bots: Vec::new() };
        Self { setup, committed, waiting: Vec::new(), inputs: Vec::new(), events: Vec::new() }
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

    /// Takes a live input. Only one older than the committed state is moved, to just after it.
    pub fn input(&mut self, time: Time, side: Side, action: Action, down: bool) {
        let time = time.max(self.sim().tick().end()).max(-Time::LIMIT);
        let slot = self.waiting.partition_point(|waiting| waiting.time <= time);
        self.waiting.insert(slot, Input { time, side, action, down });
    }

    /// Makes everything up to the end of tick `to` final.
    pub fn commit(&mut self, to: Tick) {
        let record = |input| self.inputs.push(input);
        let used = self.committed.advance(&self.waiting, to, &mut self.events, record);
        self.waiting.drain(..used);
    }

    /// The state at the end of tick `to` if no late input arrives, and the events on the way there
    /// from the committed state.
    pub fn preview(&self, to: Tick) -> (Sim, Vec<Event>) {
        let (mut table, mut events) = (self.committed.clone(), Vec::new());
        table.advance(&self.waiting, to, &mut events, |_| {});
        (table.sim, events)
    }

    /// When something next happens after tick `after`, if nobody presses a key.
    pub fn next_activity(&self, after: Tick) -> Option<Time> {
        let mut table = self.committed.clone();
        let used = table.advance(&self.waiting, after, &mut Vec::new(), |_| {});
        let inputs = [self.waiting.get(used), table.script.get(table.script_used)];
        let inputs = inputs.into_iter().flatten().copied();
        let inputs = inputs.chain(table.bots.iter().filter_map(Bot::next));
        let due = table.sim.next_due()?;
        Some(inputs.map(|input| input.time).fold(due, Time::min))
    }

    /// Plays on to the end with no further live input.
    pub fn run_out(mut self) -> Self {
        self.commit(Tick::LAST);
        self
    }

    /// The committed part of the play.
    pub fn replay(&self, about: About) -> Replay {
        Replay::of(about, self.setup.clone(), self.inputs.clone(), self.sim(), &self.events)
    }
}
