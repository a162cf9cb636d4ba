//! Where on the playfield the notes and beat lines are, under the chart's scroll changes.

use downbeat_sim::{Note, Outlook, Position, ScrollMap, TempoMap, Time};
use downbeat_text::seconds;
use downbeat_view::BeatLine;

/// How far past the trigger things are still shown, in tenths of the way in.
const PAST_TENTHS: i64 = 3;
const PAST: f32 = -PAST_TENTHS as f32 / 10.0;
/// A long note's end is reported no further than this, so that it stays an ordinary number.
const FAR: f32 = 1_000.0;
/// Only the soonest are looked at, since a chart that stands still has them all in one place.
const NOTES_SOUGHT_MAX: usize = 2_048;
/// Gimmick charts reach tempos at which every line could never be drawn.
const LINES_MAX: usize = 64;

/// The playfield at one moment.
pub(super) struct Scrolling<'a> {
    outlook: Outlook<'a>,
    /// How long a note is on screen at normal velocity.
    approach: Time,
    /// What is over by then has gone, even if the chart has stood still since.
    oldest: Time,
}

/// A note in sight, by its id, with the places of its head and its end.
pub(super) struct Sighted<'a> {
    pub id: usize,
    pub note: &'a Note,
    pub ahead: f32,
    pub tail: f32,
}

impl<'a> Scrolling<'a> {
    pub fn new(map: &'a ScrollMap, shown: Time, approach: Time) -> Self {
        Self { outlook: map.seen_at(shown), approach, oldest: shown - approach * PAST_TENTHS / 10 }
    }

    fn ahead(&self, start: Time, time: Time) -> f32 {
        (seconds(self.outlook.distance(start, time)) / seconds(self.approach)) as f32
    }

    /// Whether something later than what is at `time` may still be in sight.
    fn goes_on(&self, time: Time, ahead: f32) -> bool {
        ahead <= 1.0 || !self.outlook.is_in_order_after(time)
    }

    /// In order of time. `reach` has the latest end of each note or any before it.
    pub fn notes(&self, all: &'a [Note], reach: &[Time]) -> impl Iterator<Item = Sighted<'a>> {
        let first = reach.partition_point(|reach| *reach < self.oldest);
        let unfinished = (first..).zip(&all[first..]).filter(|(_, note)| note.end() >= self.oldest);
        let placed = unfinished.take(NOTES_SOUGHT_MAX).map(|(id, note)| {
            let ahead = self.ahead(note.time, note.time);
            let tail = note.kind.end().map_or(ahead, |end| self.ahead(note.time, end));
            Sighted { id, note, ahead, tail }
        });
        placed
            .take_while(|it| self.goes_on(it.note.time, it.ahead))
            .filter(|it| it.ahead.min(it.tail) <= 1.0 && it.ahead.max(it.tail) >= PAST)
            .map(|it| Sighted {
                ahead: it.ahead.clamp(PAST, FAR),
                tail: it.tail.clamp(PAST, FAR),
                ..it
            })
    }

    /// Those of `all` that reach into sight, each with the places of its start and its end. They are
    /// in order of time, and do not overlap.
    pub fn spans<'b, T>(
        &self,
        all: &'b [T],
        times: fn(&T) -> [Time; 2],
    ) -> impl Iterator<Item = (&'b T, [f32; 2])> {
        let unfinished = &all[all.partition_point(|it| times(it)[1] < self.oldest)..];
        let place = move |it| (it, times(it).map(|time| self.ahead(times(it)[0], time)));
        let placed = unfinished.iter().take(LINES_MAX).map(place);
        placed.take_while(move |(it, [ahead, _])| self.goes_on(times(it)[0], *ahead))
    }

    pub fn lines(&self, tempo: &TempoMap) -> Vec<BeatLine> {
        let first = tempo.position_at(self.oldest).beat() + 1;
        let beats = (first..).take(LINES_MAX).map(Position::from_beats).map(|position| {
            let time = tempo.time_at(position);
            (position, time, self.ahead(time, time))
        });
        let beats = beats.take_while(|&(_, time, ahead)| self.goes_on(time, ahead));
        let line = |(position, _, ahead)| BeatLine {
            ahead,
            starts_bar: tempo.count_at(position).beat == 0,
        };
        beats.filter(|(.., ahead)| (PAST..=1.0).contains(ahead)).map(line).collect()
    }
}
