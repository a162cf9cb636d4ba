//! The race against the player's best replay.

use downbeat_sim::{Chart, EventKind, Lanes, Note, Replay, ReplayInfo, Setup};
use downbeat_sim::{Judge, Sim, SimState, Standing, Time};

use super::Presenter;
use downbeat_view::Race;

/// No note is judged further than this from its time.
const UNSETTLED: Time = Time::from_seconds(1);
const ROUNDING: Time = Time::from_micros(10);

/// What each note of a chart gave the best play. The race is run note by note, and not by the clock,
/// so that the lead does not jump while one of the two has struck a note and the other has yet to.
pub(crate) struct Ghost {
    /// The score from all the notes before each, and last from them all.
    before: Vec<i64>,
    /// The part of each note's score that came from its head.
    heads: Vec<i64>,
}

impl Ghost {
    /// `None` unless `replay` is of `chart`, at any offset and in any order of lanes, and still plays
    /// as it did. `about` is of the play of `chart`.
    pub fn new(replay: &Replay, chart: &Chart, about: &ReplayInfo) -> Option<Self> {
        let Setup::Lanes(setup) = &replay.setup else { return None };
        let [their_lanes, own_lanes] = [&replay.about, about]
            .map(|about| about.mods.lane_order(setup.chart.lanes(), about.shuffle_seed));
        let moved = |note: &Note| {
            let written = their_lanes.iter().position(|lane| *lane == note.lane);
            Note { lane: own_lanes[written.expect("every lane is dealt")], ..*note }
        };
        let played =
            setup.chart.with_notes(setup.chart.notes().iter().map(moved).collect()).ok()?;
        if !has_same_notes(&played, chart) {
            return None;
        }
        let own = |theirs: usize| {
            let note = moved(&setup.chart.notes()[theirs]);
            played.notes().partition_point(|own| *own < note)
        };
        let count = chart.notes().len();
        let (mut before, mut heads) = (vec![0; count + 1], vec![0; count]);
        let (mut sim, mut events) = (Sim::new(&replay.setup), Vec::new());
        let (mut used, mut shared) = (0, 0);
        for checkpoint in &replay.checkpoints {
            used += sim.advance(&replay.inputs[used..], checkpoint.tick, &mut events);
            let SimState::Lanes(lanes) = sim.state() else { return None };
            let scoring_note = |what| scoring_note(what, setup.rules.judge);
            events.retain(|event| scoring_note(event.what).is_some());
            // The notes of one tick share what it brought.
            for (left, event) in (1..=events.len() as i64).rev().zip(events.drain(..)) {
                let theirs = scoring_note(event.what)?;
                let (note, is_head) = (own(theirs), lanes.standing(theirs) == Standing::Sustaining);
                let share = (lanes.tally().score() - shared) / left;
                heads[note] += if is_head { share } else { 0 };
                before[note + 1] += share;
                shared += share;
            }
        }
        (1..=count).for_each(|note| before[note] += before[note - 1]);
        (sim.hash() == replay.hash).then_some(Self { before, heads })
    }

    pub fn score(&self) -> i64 {
        self.before[self.heads.len()]
    }

    /// Over the notes that `lanes`, which is as of `time`, has settled.
    pub(super) fn race(&self, presenter: &Presenter, lanes: &Lanes, time: Time) -> Race {
        let first = presenter.reach.partition_point(|reach| *reach < time - UNSETTLED);
        let notes = lanes.setup().chart.notes();
        let near = first..notes.partition_point(|note| note.time <= time + UNSETTLED);
        let settled = near.map(|note| match lanes.standing(note) {
            Standing::Coming => 0,
            Standing::Sustaining => self.heads[note],
            Standing::Done => self.before[note + 1] - self.before[note],
        });
        let theirs = self.before[first] + settled.sum::<i64>();
        Race { lead: lanes.tally().score() - theirs, best: self.score() }
    }
}

/// Apart from one offset, and what rounding makes of it.
fn has_same_notes(one: &Chart, other: &Chart) -> bool {
    let start = |chart: &Chart| chart.notes().first().map_or(Time::ZERO, |note| note.time);
    let is_near = |a: Time, b: Time| ((a - start(one)) - (b - start(other))).abs() <= ROUNDING;
    let is_same = |(a, b): (&Note, &Note)| {
        (a.lane, a.kind.name()) == (b.lane, b.kind.name())
            && is_near(a.time, b.time)
            && is_near(a.end(), b.end())
    };
    one.notes().len() == other.notes().len() && one.notes().iter().zip(other.notes()).all(is_same)
}

fn scoring_note(what: EventKind, judge: Judge) -> Option<usize> {
    match (what, judge == Judge::Downbeat) {
        (EventKind::Sustained { note } | EventKind::Hurt { note }, _)
        | (EventKind::Hit { note, .. }, true)
        | (EventKind::Judged { note, .. } | EventKind::Dropped { note }, false) => Some(note),
        (EventKind::Missed { note }, false) => Some(note),
        _ => None,
    }
}
