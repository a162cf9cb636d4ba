//! How a chart scrolls: by the beat, with `#SCROLLS` for the room that a beat takes and `#SPEEDS`
//! for zooms. They move no note in time, so a broken entry is passed over.

use downbeat_sim::{ChartError, ScrollKind, ScrollMap, TempoMap, Time, Zoom};
use downbeat_text::time_of_seconds;

use super::{RowNumber, position, row_at};
use crate::formats::number::leading_number;
use crate::formats::scroll::{by_the_beat, velocity};

/// Both are by rising row.
#[derive(Default)]
pub(super) struct Scrolling {
    scrolls: Vec<(RowNumber, [f64; 1])>,
    /// Ratio, how long it takes to come in, and 0 if that is in beats and not seconds.
    speeds: Vec<(RowNumber, [f64; 3])>,
}

impl Scrolling {
    pub fn parse(scrolls: &str, speeds: &str) -> Self {
        Self { scrolls: entries(scrolls), speeds: entries(speeds) }
    }

    pub fn len(&self) -> usize {
        self.scrolls.len() + self.speeds.len()
    }

    /// `delays` are in seconds, by rising row, and `end` is that of the last note.
    pub fn map(
        &self,
        tempo: &TempoMap,
        delays: &[(RowNumber, f64)],
        end: Time,
    ) -> Result<ScrollMap, ChartError> {
        let span = |seconds| time_of_seconds(seconds).min(Time::LIMIT);
        // A zoom does not wait for a delay, as the notes on its row do.
        let reached = |row| {
            let delay = delays.binary_search_by_key(&row, |&(row, _)| row);
            tempo.time_at(position(row)) - delay.map_or(Time::ZERO, |index| span(delays[index].1))
        };
        let zoom = |&(row, [ratio, length, unit]): &(RowNumber, [f64; 3])| {
            let (time, length) = (reached(row), length.max(0.0));
            let length =
                if unit == 0.0 { reached(row + row_at(length)) - time } else { span(length) };
            Zoom { time, length, to: velocity(ratio) }
        };
        let spacings = self.scrolls.iter().map(|&(row, [ratio])| (position(row), ratio));
        let changes = by_the_beat(tempo, &spacings.collect::<Vec<_>>(), end);
        Ok(ScrollMap::new(ScrollKind::Shared, changes, self.speeds.iter().map(zoom).collect())?)
    }
}

/// From `beat=value=…` entries. Values after the first may be left out, for zero.
fn entries<const N: usize>(text: &str) -> Vec<(RowNumber, [f64; N])> {
    let entry = |entry: &str| {
        let number = |text| leading_number(text).map(|it| it.0).filter(|it| it.is_finite());
        let mut numbers = entry.split('=').map(number);
        let (row, mut values) = (row_at(numbers.next()??), [0.0; N]);
        values[0] = numbers.next()??;
        values[1..].iter_mut().zip(numbers).for_each(|(value, it)| *value = it.unwrap_or(0.0));
        (row >= 0).then_some((row, values))
    };
    let mut list: Vec<_> = text.split(',').filter_map(entry).collect();
    list.sort_by_key(|&(row, _)| row);
    list
}
