//! The `shape` statement: which bars are a chorus, a fill or a rest to a duel.

use downbeat_sim::{Passage, Position, SongShape};

use super::ParsedScore;
use super::error::Parsed;
use super::words::{number, one_of, sweep};

/// One passage for each of a section's `bars`. A later word overrules an earlier one.
pub fn read_shape(text: &str, bars: usize) -> Parsed<Vec<Passage>> {
    let mut shape = vec![Passage::Verse; bars];
    for word in text.split_whitespace() {
        let (name, span) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
        let passage = one_of("a passage", name, &Passage::ALL.map(|it| (it.name(), it)))?;
        let bar = |word: &str| number("a bar of this section", word, 1..=bars);
        let (first, last) = span.map_or(Ok((1, bars)), |span| sweep(span, bar))?;
        if first > last {
            return Err(format!("bar {last} comes before bar {first}"));
        }
        shape[first - 1..last].fill(passage);
    }
    Ok(shape)
}

impl ParsedScore {
    /// All verse if it changes more often than a replay can hold.
    pub fn shape(&self) -> SongShape {
        let bars = self.order.iter().flat_map(|entry| {
            let section = &self.passages[entry.passage];
            let start = move |bar| entry.start + Position(bar * section.bar_length());
            (0..).map(start).zip(section.shape.iter().copied())
        });
        shape_of_bars(bars)
    }
}

/// From where each bar starts, in order, and what it is.
pub fn shape_of_bars(bars: impl Iterator<Item = (Position, Passage)>) -> SongShape {
    let mut last = Passage::Verse;
    let changes = bars.filter(|(_, passage)| std::mem::replace(&mut last, *passage) != *passage);
    SongShape::new(changes.collect()).unwrap_or_default()
}
