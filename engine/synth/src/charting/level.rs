//! How hard a chart is.

use crate::score::words::{self, number, switch};
use crate::score::{Reading, quote};

#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    /// The least time from one row of notes to the next.
    pub gap_millis: i64,
    /// The most rows in a bar.
    pub rows: usize,
    /// The most two-key rows in four bars.
    pub chords: usize,
    /// Whether the other lead tracks fill in between the notes of the first.
    pub fill: bool,
    /// Whether an obstacle may come down the hero's own lane.
    pub dodges: bool,
}

impl Level {
    pub fn read(text: &str) -> Reading<Self> {
        let (name, rest) = words::first_word(text);
        let (gap_millis, rows, chords, fill, dodges) = match name.to_lowercase().as_str() {
            "easy" => (450, 2, 0, false, false),
            "hard" => (130, 8, 2, true, true),
            "expert" => (75, 16, 6, true, true),
            _ => (230, 4, 0, false, true),
        };
        let name = words::label("a chart's name", name)?;
        let mut level = Self { name, gap_millis, rows, chords, fill, dodges };
        for option in words::options(rest) {
            let (name, value) = option?;

            match name.as_str() {
                "gap" => level.gap_millis = number("gap", value, 50..=4_000)?,
                "rows" => level.rows = number("rows", value, 1..=64)?,
                "chords" => level.chords = number("chords", value, 0..=64)?,
                "fill" => level.fill = switch("fill", value)?,
                "dodges" => level.dodges = switch("dodges", value)?,
                _ => return Err(format!("a chart has no option {}", quote(&name))),
            }
        }
        Ok(level)
    }
}
