//! What a chart asks of the hands: which pattern each note is part of, and how hard each pattern is.

use downbeat_sim::{Chart, Note, Time};

use crate::difficulty::{stars, strains};

/// Notes that start within this of a row's first are struck with it.
const ROW_SPAN: Time = Time::from_millis(15);
/// Rows further apart than this are played one by one, and make no stream or jack.
const RUN_GAP: Time = Time::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Single notes that run from lane to lane.
    Streams,
    /// Notes that are struck together.
    Chords,
    /// A lane that is struck in two rows running.
    Jacks,
    /// Holds and rolls, and whatever is struck while one is kept.
    LongNotes,
}

impl Pattern {
    pub const ALL: [Self; 4] = [Self::Streams, Self::Chords, Self::Jacks, Self::LongNotes];

    pub fn name(self) -> &'static str {
        ["streams", "chords", "jacks", "long notes"][self as usize]
    }
}

/// The patterns of a chart's graded notes. A note may be part of several, or of none.
pub struct Patterns {
    lanes: u8,
    notes: Vec<[bool; 4]>,
    strains: Vec<f64>,
}

impl Patterns {
    pub fn of(chart: &Chart) -> Self {
        let graded: Vec<&Note> = chart.notes().iter().filter(|it| it.kind.is_graded()).collect();
        let mut notes = Vec::with_capacity(graded.len());
        let (mut rest, mut before, mut held_until) = (&graded[..], &graded[..0], -Time::LIMIT);
        while let Some(first) = rest.first() {
            let count = rest.iter().take_while(|it| it.time - first.time <= ROW_SPAN).count();
            let (row, later) = rest.split_at(count);
            let is_in_run = before.first().is_some_and(|it| first.time - it.time <= RUN_GAP);
            let lanes_before = before.iter().fold(0_u32, |lanes, note| lanes | 1 << note.lane);
            notes.extend(row.iter().map(|note| {
                let is_jack = is_in_run && lanes_before >> note.lane & 1 == 1;
                let is_long = note.end() > note.time || held_until > note.time + ROW_SPAN;
                [is_in_run && count == 1 && !is_jack, count > 1, is_jack, is_long]
            }));
            held_until = row.iter().map(|note| note.end()).fold(held_until, Time::max);
            (before, rest) = (row, later);
        }
        Self { lanes: chart.lanes(), notes, strains: strains(chart) }
    }

    /// How many graded notes there are.
    pub fn count(&self) -> usize {
        self.notes.len()
    }

    /// Those of `values`, which has one for each graded note, whose note is part of `pattern`.
    pub fn among<T: Copy>(&self, pattern: Pattern, values: &[T]) -> impl Iterator<Item = T> {
        let marked = self.notes.iter().zip(values);
        marked.filter_map(move |(patterns, value)| patterns[pattern as usize].then_some(*value))
    }

    /// Of all the graded notes, from 0 to 1.
    pub fn share(&self, pattern: Pattern) -> f32 {
        self.among(pattern, &self.notes).count() as f32 / self.count().max(1) as f32
    }

    /// The whole chart's, as [`difficulty`](crate::difficulty) gives them.
    pub fn stars(&self) -> f32 {
        stars(self.strains.iter().copied(), self.count(), self.lanes)
    }

    /// How hard the chart is where it has this pattern.
    pub fn stars_of(&self, pattern: Pattern) -> f32 {
        stars(self.among(pattern, &self.strains), self.count(), self.lanes)
    }
}
