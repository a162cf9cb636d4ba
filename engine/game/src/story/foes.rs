//! What a foe makes of a section's notes: an ordinary one's figure, and a boss's cues.

use downbeat_sim::{Note, NoteKind, TempoMap, Time, Trick};
use serde::Deserialize;

/// A boss's first cycle of cues starts in this bar.
pub(crate) const TRICKS_FROM_BAR: i64 = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Thrower {
    pub(super) throws: String,
    pub tell: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Boss {
    trick: String,
    /// As a percentage of the usual, to make up for what its trick gives and takes.
    pub(super) health: i64,
    cycle: i64,
    cues: Vec<(i64, u8)>,
    pub teaches: String,
    pub lines: [String; 3],
}

impl Thrower {
    /// The lane, of four, of the `nth` note of a pair of bars. `None` in the bars that are the song's.
    pub(super) fn lane(&self, bar: i64, nth: usize) -> Option<u8> {
        (bar % 4 >= 2).then(|| self.throws.as_bytes()[nth % self.throws.len()] - b'0')
    }
}

impl Boss {
    pub fn trick(&self) -> Trick {
        Trick::ALL.into_iter().find(|it| it.name() == self.trick).expect("the plan is tested")
    }

    /// Each cue's bar and level, in whole cycles that end by bar `end`.
    fn bars(&self, end: i64) -> impl Iterator<Item = (i64, u8)> {
        let cycles = 0..(end - 1 - TRICKS_FROM_BAR) / self.cycle;
        let starts = cycles.map(|cycle| TRICKS_FROM_BAR + cycle * self.cycle);
        starts.flat_map(|start| self.cues.iter().map(move |(bar, level)| (start + bar, *level)))
    }

    /// `bar_time` gives the time of a bar line.
    pub(super) fn add_cues(
        &self,
        notes: &mut Vec<Note>,
        end_bar: i64,
        tempo: &TempoMap,
        bar_time: impl Fn(i64) -> Time,
    ) {
        // Early enough for a press that is early for the bar's first note.
        let ahead = tempo.spot_at(Time::ZERO) * 3 / 4;
        for (bar, level) in self.bars(end_bar) {
            let span =
                |from: i64, to: i64| bar_time(bar + from) - ahead..bar_time(bar + to) - ahead;
            if self.trick() == Trick::Echo && level > 0 {
                echo(notes, span(-1, 0), bar_time(1));
            }
            let in_lane = |lane: &u8| {
                let is_stamped = |it: &&Note| it.lane == *lane && span(0, 3).contains(&it.time);
                notes.iter().filter(|it| it.kind.is_graded()).filter(is_stamped).count()
            };
            let busiest = (0..4).max_by_key(in_lane);
            let lane = busiest.filter(|_| self.trick() == Trick::Stamp && level > 0).unwrap_or(0);
            notes.push(Note { time: span(0, 0).start, lane, kind: NoteKind::Cue(level) });
        }
    }
}

/// Makes the bar after `call` the same as it. Both are all taps, so that nothing is held across them.
fn echo(notes: &mut Vec<Note>, call: std::ops::Range<Time>, bar: Time) {
    let is_cue = |note: &Note| matches!(note.kind, NoteKind::Cue(_));
    notes.retain(|note| match note.time {
        _ if is_cue(note) => true,
        time if call.contains(&time) => note.kind.is_graded(),
        time => !call.contains(&(time - bar)),
    });
    let mut echoes = Vec::new();
    for note in notes.iter_mut().filter(|it| it.kind.is_graded() && it.time < call.end) {
        if note.end() >= call.start {
            note.kind = NoteKind::Tap;
        }
        echoes.extend(call.contains(&note.time).then_some(Note { time: note.time + bar, ..*note }));
    }
    notes.extend(echoes);
}
