//! A chart that the score asks for.

use downbeat_charts::generate::{ChartLevel, ScoreLimits};

use super::error::{Parsed, quote};
use super::words::{self, number, switch};

#[derive(Clone, Debug)]
pub struct WantedChart {
    pub name: String,
    pub limits: ScoreLimits,
}

impl WantedChart {
    pub fn read(text: &str) -> Parsed<Self> {
        let (name, rest) = words::first_word(text);
        let mut limits = ChartLevel::in_score(name).score;
        let name = words::label("a chart's name", name)?;
        for option in words::options(rest) {
            let (name, value) = option?;
            match name.as_str() {
                "gap" => limits.gap_millis = number("gap", value, 50..=4_000)?,
                "rows" => limits.rows = number("rows", value, 1..=64)?,
                "chords" => limits.chords = number("chords", value, 0..=64)?,
                "fill" => limits.fill_millis = number("fill", value, 0..=4_000)?,
                "dodges" => limits.dodges = switch("dodges", value)?,
                _ => return Err(format!("a chart has no option {}", quote(&name))),
            }
        }
        Ok(Self { name, limits })
    }
}
