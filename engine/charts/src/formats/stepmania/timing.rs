//! The timing lists of a song or a chart, as numbers on the grid.

use std::ops::Range;

use super::scrolling::Scrolling;
use super::simfile::{Dialect, Simfile, TimingTags};
use super::{RowNumber, rewind, row_at};
use crate::formats::number::leading_number;
use crate::{Flaw, plain_text};

/// In an .sm, anything faster takes no time at all.
pub(super) const BPM_MAX: f64 = 9_999_999.0;
/// What StepMania plays a song at that gives no tempo.
const BPM_DEFAULT: f64 = 60.0;
/// Further mistakes in one timing go unmentioned.
const MISTAKES_MAX: usize = 3;

/// Values by rising row.
pub(super) type List<T = f64> = Vec<(RowNumber, T)>;

/// No row or value is negative, and no list has a row twice.
pub(super) struct SimfileTiming {
    /// When beat zero sounds, in seconds.
    pub start: f64,
    /// The first is at row zero.
    pub bpms: List,
    /// In seconds.
    pub stops: List,
    /// In seconds.
    pub delays: List,
    pub beats_per_bar: List<u8>,
    /// In order, and none touches another. The same goes for `fakes`.
    pub warps: Vec<Range<RowNumber>>,
    fakes: Vec<Range<RowNumber>>,
    pub scrolling: Scrolling,
    /// What was wrong in the tags, and what was made of it.
    pub mistakes: Vec<String>,
}

impl SimfileTiming {
    /// `tags` are those of `file` or of one of its charts.
    pub fn parse(file: &Simfile, tags: &TimingTags) -> Result<Self, Flaw> {
        let offset = tags.offset.as_ref().or(file.timing.offset.as_ref());
        let mut mistakes = Vec::new();
        let mut start = -offset.map_or(0.0, |text| number("OFFSET", text, &mut mistakes));
        let mut list = |tag, text| list(tag, text, &mut mistakes);
        let (mut bpms, mut stops) = (list("BPMS", &tags.bpms), list("STOPS", &tags.stops));
        let delays = positive(list("DELAYS", &tags.delays));
        let has_tempo = bpms.iter().any(|&(_, bpm)| bpm > 0.0 || file.dialect == Dialect::Sm);
        if !has_tempo {
            bpms = vec![(0, BPM_DEFAULT)];
        }
        let written = bpms[0].1;
        let (warps, fakes, scrolling);
        if file.dialect == Dialect::Sm {
            // Before beat zero, a stop only moves the start and a tempo only sets the first.
            let early = stops.partition_point(|&(row, _)| row < 0);
            start += stops.drain(..early).map(|(_, seconds)| seconds).sum::<f64>();
            bpms.iter_mut().for_each(|(row, _)| *row = (*row).max(0));
            bpms[0].0 = 0;
            warps = rewind::restate_as_warps(&mut bpms, &mut stops);
            (fakes, scrolling) = Default::default();
        } else {
            warps = spans(list("WARPS", &tags.warps), file.is_early);
            fakes = spans(list("FAKES", &tags.fakes), false);
            scrolling = Scrolling::parse(&tags.scrolls, &tags.speeds);
        }
        if !has_tempo {
            mistakes.push(format!("#BPMS gives no tempo, so it is {BPM_DEFAULT} BPM"));
        }
        // An .ssc drops a tempo from before beat zero, unless it has no other.
        if bpms.iter().all(|&(row, bpm)| row < 0 || bpm < 0.0) {
            bpms.iter_mut().for_each(|(row, _)| *row = 0);
        }
        let mut bpms = positive(bpms);
        if !bpms.iter().any(|&(_, bpm)| bpm <= BPM_MAX) {
            return Err(Flaw::AbsurdTempo(written));
        }
        bpms[0].0 = 0;
        Ok(Self {
            start,
            bpms,
            stops: positive(stops),
            delays,
            beats_per_bar: signatures(&tags.signatures),
            warps: merged(warps),
            fakes: merged(fakes),
            scrolling,
            mistakes,
        })
    }

    /// How many changes there are to the clock and the scrolling.
    pub fn len(&self) -> usize {
        let lists = self.bpms.len() + self.stops.len() + self.delays.len();
        lists + self.beats_per_bar.len() + 2 * self.warps.len() + self.scrolling.len()
    }

    /// Whether the notes on `row` are played.
    pub fn can_hit(&self, row: RowNumber) -> bool {
        let pauses = |list: &List| list.binary_search_by_key(&row, |&(row, _)| row).is_ok();
        let is_skipped = covers(&self.warps, row) && !pauses(&self.stops) && !pauses(&self.delays);
        !is_skipped && !covers(&self.fakes, row)
    }
}

fn covers(spans: &[Range<RowNumber>], row: RowNumber) -> bool {
    spans.get(spans.partition_point(|span| span.end <= row)).is_some_and(|span| span.start <= row)
}

/// As in StepMania, the number that `text` starts with, or else zero, as is one that does not fit
/// a single-precision float.
fn number(tag: &str, text: &str, mistakes: &mut Vec<String>) -> f64 {
    let fits = |&(number, _): &(f64, bool)| {
        (number as f32).is_finite() && (number as f32 != 0.0 || number == 0.0)
    };
    let (number, is_whole) = leading_number(text).filter(fits).unwrap_or_default();
    if !is_whole && mistakes.len() < MISTAKES_MAX {
        let text = plain_text(text);
        mistakes.push(format!("#{tag} has \"{text}\" where a number belongs, taken as {number}"));
    }
    number
}

/// The `beat=value` entries whose value is not zero.
fn list(tag: &str, text: &str, mistakes: &mut Vec<String>) -> List {
    let mut entries = Vec::new();
    for (beat, value) in text.split(',').filter_map(|entry| entry.trim().split_once('=')) {
        if !(beat.is_empty() || value.is_empty() || value.contains('=')) {
            entries.push((number(tag, beat, mistakes), number(tag, value, mistakes)));
        }
    }
    entries.retain(|&(_, value)| value != 0.0);
    entries.sort_by(|a, b| a.0.total_cmp(&b.0));
    entries.into_iter().map(|(beat, value)| (row_at(beat), value)).collect()
}

/// Without negative rows and values. Of several entries on a row, the last stands.
fn positive(mut list: List) -> List {
    list.retain(|&(row, value)| row >= 0 && value > 0.0);
    list.dedup_by(|later, earlier| {
        let repeats = later.0 == earlier.0;
        if repeats {
            *earlier = *later;
        }
        repeats
    });
    list
}

/// From `beat=length` entries, or where `by_end` is set and it can be so, `beat=end`.
fn spans(list: List, by_end: bool) -> Vec<Range<RowNumber>> {
    let span = |(start, value)| match row_at(value) {
        end if by_end && end > start => start..end,
        length => start..start + length,
    };
    list.into_iter().filter(|&(start, _)| start >= 0).map(span).collect()
}

fn merged(mut spans: Vec<Range<RowNumber>>) -> Vec<Range<RowNumber>> {
    spans.retain(|span| !span.is_empty());
    spans.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(later.end);
        }
        touches
    });
    spans
}

/// From `beat=count=unit` entries. They only place bar lines, so a broken one is passed over.
fn signatures(text: &str) -> List<u8> {
    let signature = |entry: &str| {
        let mut parts = entry.split('=').map(str::trim);
        let row = row_at(parts.next()?.parse().ok()?);
        let mut whole = || parts.next()?.parse::<u8>().ok().filter(|&part| part > 0).map(u32::from);
        let beats = crate::formats::beats_per_bar(whole()?, whole()?)?;
        (row >= 0).then_some((row, beats))
    };
    let mut list: List<u8> = text.split(',').filter_map(signature).collect();
    list.sort_by_key(|&(row, _)| row);
    list
}
