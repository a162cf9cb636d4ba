//! The bars of a chart that are being practised. Times here are the chart's own.

use downbeat_sim::{
    Chart, ChartError, Event, EventKind, Grade, Note, NoteKind, Position, Rate, Time,
};

/// Formats that round to the millisecond put a downbeat just before its bar line.
const SLACK: Time = Time::from_millis(3);
/// How long a loop is until the player says otherwise.
const USUAL_BARS: i64 = 4;
/// A long note ends this much real time before its loop, which can then come round on the bar line.
const BREATH: Time = Time::from_millis(250);
const RUN_UP_MIN: Time = Time::from_millis(1_800);
const RUN_UP_MAX: Time = Time::from_seconds(4);

/// A bar in which a note starts. A loop's ends rest on no others, so it is never empty, and a step
/// crosses a long silence or a warp at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NumberedBar {
    /// From one, as the player counts.
    pub number: i64,
    pub start: Time,
    pub end: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Loop {
    pub first: NumberedBar,
    pub last: NumberedBar,
}

/// How many notes belong before `time`.
fn notes_before(chart: &Chart, time: Time) -> usize {
    chart.notes().partition_point(|note| note.time + SLACK < time)
}

impl NumberedBar {
    fn at(chart: &Chart, time: Time) -> Self {
        let tempo = chart.tempo();
        let positions = tempo.bar_around(tempo.position_at(time));
        Self {
            number: tempo.count_at(positions.start).bar + 1,
            start: tempo.time_at(positions.start).min(time),
            end: tempo.time_at(positions.end).max(time + Time::INSTANT),
        }
    }

    fn of_note(chart: &Chart, index: usize) -> Option<Self> {
        Some(Self::at(chart, chart.notes().get(index)?.time + SLACK))
    }

    fn neighbour(self, chart: &Chart, step: i64) -> Option<Self> {
        match step {
            ..0 => Self::of_note(chart, notes_before(chart, self.start).checked_sub(1)?),
            _ => Self::of_note(chart, notes_before(chart, self.end)),
        }
    }
}

impl Loop {
    /// The whole bars that the stretch touches. `None` if no note starts in or after them.
    pub fn covering(chart: &Chart, [from, to]: [Time; 2]) -> Option<Self> {
        let first = notes_before(chart, NumberedBar::at(chart, from).start);
        let last =
            notes_before(chart, NumberedBar::at(chart, to - Time::INSTANT).end).max(first + 1) - 1;
        Some(Self {
            first: NumberedBar::of_note(chart, first)?,
            last: NumberedBar::of_note(chart, last)?,
        })
    }

    /// Of the usual length, from the bar of this note.
    pub fn from_note(chart: &Chart, index: usize) -> Option<Self> {
        let bar = NumberedBar::of_note(chart, index)?;
        let one = Self { first: bar, last: bar };
        Some((1..USUAL_BARS).fold(one, |bars, _| bars.with_last_moved(chart, 1)))
    }

    /// What has just been played at `time`, and a little of what comes next.
    pub fn around(chart: &Chart, time: Time) -> Option<Self> {
        let bar = NumberedBar::of_note(chart, notes_before(chart, time).saturating_sub(1))?;
        let back = |bar: NumberedBar, _| bar.neighbour(chart, -1).unwrap_or(bar);
        Self::from_note(chart, notes_before(chart, (0..USUAL_BARS / 2).fold(bar, back).start))
    }

    /// Where a play of `chart` lost most. `None` if it lost nothing.
    pub fn weakest(chart: &Chart, events: &[Event]) -> Option<Self> {
        let fault = |event: &Event| match event.what {
            EventKind::Missed { note } | EventKind::Dropped { note } | EventKind::Hurt { note } => {
                Some((note, 4))
            }
            EventKind::Hit { note, grade: Grade::Good, .. } => Some((note, 1)),
            _ => None,
        };
        // The cost of all the notes before each.
        let mut costs = vec![0; chart.notes().len() + 1];
        events.iter().filter_map(fault).for_each(|(note, cost)| costs[note + 1] += cost);
        (1..costs.len()).for_each(|note| costs[note] += costs[note - 1]);
        let cost = |from, to| costs[notes_before(chart, to)] - costs[notes_before(chart, from)];
        let bars =
            std::iter::successors(NumberedBar::of_note(chart, 0), |bar| bar.neighbour(chart, 1));
        let faulty = bars.filter(|bar| cost(bar.start, bar.end) > 0);
        let loops = faulty.filter_map(|bar| Self::from_note(chart, notes_before(chart, bar.start)));
        loops.min_by_key(|bars| -cost(bars.first.start, bars.last.end))
    }

    pub fn times(self) -> [Time; 2] {
        [self.first.start, self.last.end]
    }

    /// Either end pushes the other along.
    pub fn with_first_moved(self, chart: &Chart, step: i64) -> Self {
        let first = self.first.neighbour(chart, step).unwrap_or(self.first);
        Self { first, last: if first.start > self.last.start { first } else { self.last } }
    }

    pub fn with_last_moved(self, chart: &Chart, step: i64) -> Self {
        let last = self.last.neighbour(chart, step).unwrap_or(self.last);
        Self { first: if last.start < self.first.start { last } else { self.first }, last }
    }

    /// Earlier or later by its own length, or as far as the chart goes.
    pub fn moved(self, chart: &Chart, step: i64) -> Self {
        let mut moved = self;
        while moved.first.start <= self.last.start
            && moved.last.start >= self.first.start
            && let [Some(first), Some(last)] =
                [moved.first, moved.last].map(|bar| bar.neighbour(chart, step))
        {
            moved = Self { first, last };
        }
        moved
    }

    /// To be played at `rate`. The notes keep their times, so that the play and its replay follow the
    /// song's own music.
    pub fn cut(self, chart: &Chart, rate: Rate) -> Result<Chart, ChartError> {
        let [from, to] = self.times();
        let shorten = |note: &Note| {
            let latest = (to - rate.song_time(BREATH)).max(note.time + (to - note.time) / 2);
            let kind = match note.kind {
                NoteKind::Hold { end } => NoteKind::Hold { end: end.min(latest) },
                NoteKind::Roll { end } => NoteKind::Roll { end: end.min(latest) },
                kind => kind,
            };
            Note { kind, ..*note }
        };
        let notes = &chart.notes()[notes_before(chart, from)..notes_before(chart, to)];
        chart.with_notes(notes.iter().map(shorten).collect())
    }

    /// Such as "bars 9–12".
    pub fn words(self) -> String {
        match (self.first.number, self.last.number) {
            (first, last) if first == last => format!("bar {first}"),
            (first, last) => format!("bars {first}–{last}"),
        }
    }
}

/// Where to start so as to be ready for the first note: on a bar line, or failing that a beat.
pub(crate) fn run_up(chart: &Chart) -> Time {
    let first = chart.notes().first().map_or(Time::ZERO, |note| note.time);
    let (tempo, latest) = (chart.tempo(), first - RUN_UP_MIN);
    let beat = tempo.time_at(Position::from_beats(tempo.position_at(latest).beat()));
    let lines = [NumberedBar::at(chart, latest).start, beat];
    lines.into_iter().find(|line| first - *line <= RUN_UP_MAX).unwrap_or(latest)
}
