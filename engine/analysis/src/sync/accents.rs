//! Where a song's charts expect a blow, and how big a one.

use downbeat_sim::{Chart, NoteKind, Position, TempoMap, Time};

const BEAT: i64 = Position::PULSES_PER_BEAT;
/// Notes this close are one row: some formats round each to a millisecond.
const SAME_ROW: Time = Time::from_millis(2);
/// A note this near to a beat or an eighth, in pulses, is on it.
const ON_GRID: i64 = BEAT / 32;
const PASSAGE: Time = Time::from_millis(2_500);
/// A short song is cut into shorter passages, so as to have about this many.
const PASSAGES_WANTED: usize = 24;
/// Of a tempo map, which may have a beat every few microseconds.
const BEATS_MAX: usize = 20_000;
/// Steps of this share of a list spread evenly over it, however few are taken.
const GOLDEN: f64 = 0.618_033_988_749_895;

#[derive(Clone, Copy, Debug)]
pub(super) struct Accent {
    pub time: Time,
    pub weight: f32,
}

/// What a song's sound is measured against, in order of time.
#[derive(Clone, Debug)]
pub struct Accents(Vec<Accent>);

impl Accents {
    /// Of charts that share their audio. The rows that even the easy ones have are the plainest to
    /// hear, which tells them from the sixteenths beside them.
    pub fn of_charts<'a>(charts: impl IntoIterator<Item = &'a Chart>) -> Self {
        let mut rows: Vec<_> = charts.into_iter().flat_map(rows).collect();
        rows.sort_by_key(|row| row.time);
        let shared = |rows: &[Accent]| {
            let weight = rows.iter().map(|row| row.weight).sum::<f32>() * rows.len() as f32;
            Accent { time: rows[rows.len() / 2].time, weight }
        };
        Self(rows.chunk_by(|a, b| b.time - a.time <= SAME_ROW).map(shared).collect())
    }

    /// For a song that has a tempo map and no notes.
    pub fn of_beats(tempo: &TempoMap, length: Time) -> Self {
        let beats = (tempo.position_at(Time::ZERO).beat() + 1..).take(BEATS_MAX);
        let times = beats.map(|beat| tempo.time_at(Position::from_beats(beat)));
        let times = times.take_while(|time| *time <= length);
        Self(times.map(|time| Accent { time, weight: 1.0 }).collect())
    }

    pub fn times(&self) -> impl Iterator<Item = Time> {
        self.0.iter().map(|accent| accent.time)
    }

    /// In the order to listen in, in which any first few are spread over the song. They move with
    /// the notes, so the same sound is heard whatever the chart's offset.
    pub(super) fn passages(&self) -> Vec<&[Accent]> {
        let [first, .., last] = self.0[..] else { return Vec::new() };
        let length = ((last.time - first.time) / PASSAGES_WANTED as i64).min(PASSAGE);
        let number = |accent: &Accent| (accent.time - first.time).micros() / length.micros().max(1);
        let mut passages: Vec<_> = self.0.chunk_by(|a, b| number(a) == number(b)).collect();
        // The sparsest cost as much to decode as the rest, and say least.
        let weight = |passage: &[Accent]| passage.iter().map(|it| it.weight).sum::<f32>();
        passages.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        passages.truncate((passages.len() * 2 / 3).max(PASSAGES_WANTED));
        passages.sort_by_key(|passage| passage[0].time);
        let mut spread = Vec::with_capacity(PASSAGES_WANTED);
        while !passages.is_empty() && spread.len() < super::ROUND * super::ROUNDS_MAX {
            let share = (GOLDEN * (spread.len() + 1) as f64).fract();
            spread.push(passages.remove((share * passages.len() as f64) as usize));
        }
        spread
    }
}

/// A beat weighs twice an eighth, and that twice anything finer.
fn rows(chart: &Chart) -> Vec<Accent> {
    let is_struck = |kind: NoteKind| kind.is_graded() && kind != NoteKind::Lift;
    let struck = chart.notes().iter().filter(|note| is_struck(note.kind));
    let mut times: Vec<_> = struck.map(|note| note.time).collect();
    times.dedup();
    let row = |time| {
        let pulse = chart.tempo().position_at(time).pulse() + ON_GRID;
        let is_on = |step| pulse % step <= 2 * ON_GRID;
        let halvings = i32::from(!is_on(BEAT)) + i32::from(!is_on(BEAT / 2));
        Accent { time, weight: 0.5_f32.powi(halvings) }
    };
    times.into_iter().map(row).collect()
}
