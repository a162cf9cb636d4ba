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
    /// The least time around a note that another lead track fills in with, or 0 for no such notes.
    pub fill_millis: i64,
    /// Whether an obstacle may come down the hero's own lane.
    pub dodges: bool,
}

impl Level {
    pub fn read(text: &str) -> Reading<Self> {
        let (name, rest) = words::first_word(text);
        let (gap_millis, rows, chords, fill_millis, dodges) = match name.to_lowercase().as_str() {
            "easy" => (450, 2, 0, 0, false),
            "hard" => (130, 8, 2, 220, true),
            "expert" => (75, 16, 6, 105, true),
            _ => (230, 4, 0, 0, true),
        };
        let name = words::label("a chart's name", name)?;
        let mut level = Self { name, gap_millis, rows, chords, fill_millis, dodges };
        for option in words::options(rest) {
            let (name, value) = option?;

            match name.as_str() {
                "gap" => level.gap_millis = number("gap", value, 50..=4_000)?,
                "rows" => level.rows = number("rows", value, 1..=64)?,
                "chords" => level.chords = number("chords", value, 0..=64)?,
                "fill" => level.fill_millis = number("fill", value, 0..=4_000)?,
                "dodges" => level.dodges = switch("dodges", value)?,
                _ => return Err(format!("a chart has no option {}", quote(&name))),
            }
        }
        Ok(level)
    }
}
