//! A lane level. `keys` holds what presses and releases do, and `deadlines` what time does. Both go by
//! the judge's `rulebook`.

mod battle;
mod choosing;
mod deadlines;
mod habits;
mod heads;
mod keys;
mod rulebook;
mod rules;
mod scorecard;
mod scoring;
mod sustains;
mod tally;
mod timed_holds;
mod tricks;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use battle::{Battle, Musician};
use habits::{Lean, Strays};
use rulebook::{Ladder, Mines, Rulebook};
pub use rules::{LaneRules, Windows};
pub use scorecard::{NoteVerdict, Scorecard};
pub use scoring::{Accuracy, WifeCurve};
pub use tally::{SCORE_MAX, Tally};
pub use tricks::{Spell, TRICK_LEVELS, Trick, TrickEnd};

use crate::{Chart, Event, EventKind, LANES_MAX, Note, NoteKind, Rank, Tier, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LaneSetup {
    /// In real time: already scaled by the rate.
    pub chart: Chart,
    pub rules: LaneRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Cleared,
    Failed,
}

/// How a note stands, for drawing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Coming,
    /// A hold or roll whose head was hit, and which is still being kept.
    Sustaining,
    Done,
}

/// What an open note is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// A graded note: its press or release.
    Unjudged,
    Holding,
    /// A hold's key is up, and must come down again.
    Slipping,
    /// The same, and it was left too soon to be kept otherwise.
    Abandoned,
    /// A hold whose release is timed: that release.
    Timed,
    /// One that has been missed or let go: its second try.
    Broken,
    /// The release of that second try.
    Retaken,
    Rolling,
    /// A hold or roll without key releases: its lane ignores presses.
    Deaf,
    /// A mine: its own moment. An obstacle or collectible: the start of its span.
    Approaching,
    /// A mine, obstacle or collectible: the end of its span.
    Passing,
}

impl Phase {
    fn is_sustain(self) -> bool {
        use Phase::{Abandoned, Deaf, Holding, Rolling, Slipping, Timed};
        matches!(self, Holding | Slipping | Abandoned | Timed | Rolling | Deaf)
    }

    fn is_second_try(self) -> bool {
        matches!(self, Self::Broken | Self::Retaken)
    }
}

/// A note that is near enough to matter, and not yet settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct OpenNote {
    index: usize,
    note: Note,
    windows: Windows,
    phase: Phase,
    /// When the phase runs out.
    due: Time,
    /// When a hold was taken, or a note whose judgement may still be bettered.
    pressed: Option<Time>,
    /// Of a hold whose release is timed.
    was_let_go: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lanes {
    setup: Arc<LaneSetup>,
    book: Rulebook,
    /// How long before its time a note is opened.
    reach: Time,
    /// How many of the chart's notes have been opened.
    opened: usize,
    /// In the chart's order.
    open: Vec<OpenNote>,
    /// The lane last pressed.
    hero: Option<u8>,
    down: [bool; LANES_MAX as usize],
    last_press: [Option<Time>; LANES_MAX as usize],
    last_release: [Time; LANES_MAX as usize],
    /// How far the time that holds are kept has been added to the combo.
    held_counted_to: Time,
    /// In each lane, the time of the note that was last judged in full.
    last_judged: [Time; LANES_MAX as usize],
    lean: Lean,
    strays: Strays,
    health: i64,
    /// Before this, misses and drops cost no health.
    respite_to: Time,
    tally: Tally,
    battle: Battle,
    ending: Option<Ending>,
}

impl Lanes {
    pub fn new(setup: Arc<LaneSetup>) -> Self {
        let book = Rulebook::of(&setup.rules);
        Self {
            book,
            reach: setup.rules.reach(),
            last_judged: [-Time::LIMIT * 2; LANES_MAX as usize],
            last_release: [-Time::LIMIT; LANES_MAX as usize],
            held_counted_to: -Time::LIMIT,
            opened: 0,
            open: Vec::new(),
            hero: None,
            down: [false; LANES_MAX as usize],
            last_press: [None; LANES_MAX as usize],
            lean: Lean::default(),
            strays: Strays::NONE,
            health: (setup.rules.health_full - setup.rules.health_lost).max(1),
            respite_to: -Time::LIMIT * 2,
            tally: Tally::new(&setup.chart, &setup.rules, &book),
            battle: Battle::default(),
            ending: None,
            setup,
        }
    }

    pub fn setup(&self) -> &LaneSetup {
        &self.setup
    }

    /// The lane in which the hero stands: the one last pressed, and at first lane zero.
    pub fn hero(&self) -> u8 {
        self.hero.unwrap_or(0)
    }

    /// Never true without key releases.
    pub fn is_down(&self, lane: u8) -> bool {
        self.down.get(usize::from(lane)).is_some_and(|down| *down)
    }

    /// Whether the lane has a hold whose key must come down again soon.
    pub fn is_slipping(&self, lane: u8) -> bool {
        self.slot_in(lane, |phase| matches!(phase, Phase::Slipping | Phase::Abandoned)).is_some()
    }

    pub fn last_press(&self, lane: u8) -> Option<Time> {
        *self.last_press.get(usize::from(lane))?
    }

    pub fn health(&self) -> i64 {
        self.health
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn rank(&self) -> Rank {
        self.letter().rank
    }

    pub fn standing(&self, note: usize) -> Standing {
        match self.open.binary_search_by_key(&note, |open| open.index) {
            Ok(slot) if self.open[slot].phase.is_sustain() => Standing::Sustaining,
            Ok(slot) if self.open[slot].phase.is_second_try() => Standing::Done,
            Err(_) if note < self.opened => Standing::Done,
            _ => Standing::Coming,
        }
    }

    fn rules(&self) -> &LaneRules {
        &self.setup.rules
    }

    fn ladder(&self, open: &OpenNote) -> Ladder {
        self.book.ladder.unwrap_or_else(|| open.windows.into())
    }

    /// What a press at `now` would earn from a note's head. `None` outside its windows.
    fn tier_at(&self, open: &OpenNote, now: Time) -> Option<Tier> {
        self.ladder(open).tier(self.book.clock.since(open.note.time, now))
    }

    /// The lane's first open note whose phase is `wanted`.
    fn slot_in(&self, lane: u8, wanted: impl Fn(Phase) -> bool) -> Option<usize> {
        self.open.iter().position(|open| open.note.lane == lane && wanted(open.phase))
    }

    /// Puts back a note that was taken out of the open ones, and returns its slot.
    fn reopen(&mut self, open: OpenNote) -> usize {
        let slot = self.open.partition_point(|other| other.index < open.index);
        self.open.insert(slot, open);
        slot
    }

    fn report(&self, time: Time, what: EventKind, events: &mut Vec<Event>) {
        events.push(Event { time, what, meter: self.health });
    }

    /// Ends the streak and drains health.
    fn suffer(&mut self, damage: i64, time: Time, what: EventKind, events: &mut Vec<Event>) {
        self.tally.add_harm();
        self.spoil_trick();
        self.health = (self.health - self.enraged(damage)).max(0);
        self.report(time, what, events);
    }

    /// For a miss or a drop, of which a flurry costs no more than one.
    fn falter(&mut self, damage: i64, time: Time, what: EventKind, events: &mut Vec<Event>) {
        let is_spared = time < self.respite_to;
        if !is_spared {
            self.respite_to = time + self.book.respite;
        }
        self.suffer(if is_spared { 0 } else { damage }, time, what, events);
    }

    fn hurt(&mut self, slot: usize, time: Time, events: &mut Vec<Event>) {
        let OpenNote { index: note, note: Note { kind, .. }, .. } = self.open.remove(slot);
        self.tally.add_hurt(kind, &self.setup.rules);
        self.suffer(self.rules().hazard_damage, time, EventKind::Hurt { note }, events);
        if kind == NoteKind::Mine && matches!(self.book.mines, Mines::Touched { .. }) {
            self.judge(note, Tier::Miss, false, None, time, events);
        }
    }

    fn collect(&mut self, slot: usize, time: Time, events: &mut Vec<Event>) {
        let note = self.open.remove(slot).index;
        self.tally.collected += 1;
        self.report(time, EventKind::Collected { note }, events);
    }

    /// Ends the level if the last step used up the health, the boss or the notes.
    fn check_ending(&mut self, time: Time, events: &mut Vec<Event>) {
        let has_run_out = self.open.is_empty() && self.opened == self.setup.chart.notes().len();
        let is_outlasted = has_run_out && self.rules().boss_phases > 0;
        let is_lost = self.health == 0 || is_outlasted && !self.has_beaten_the_boss();
        if is_lost && !self.rules().no_fail && !self.rules().judged_to_end {
            self.ending = Some(Ending::Failed);
            self.report(time, EventKind::Failed, events);
        } else if has_run_out || self.has_beaten_the_boss() {
            self.ending = Some(Ending::Cleared);
            // Notes that a fallen boss left unplayed are no loss.
            let notes = self.setup.chart.notes();
            let open = self.open.iter().map(|open| (open.note.kind, open.phase.is_sustain()));
            let unplayed = open.chain(notes[self.opened..].iter().map(|note| (note.kind, false)));
            self.tally.forgive(unplayed, &self.setup.rules);
            self.report(time, EventKind::Cleared, events);
        }
    }
}
