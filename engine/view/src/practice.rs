//! What a lane level is measured against: the best replay, or the last passes of a loop.

use super::palette::{self, Rgb};
use crate::words::thousands;

/// How the race against the ghost of the best replay stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Race {
    /// In points of score, over the notes played so far. Behind is negative.
    pub lead: i64,
    /// The ghost's final score.
    pub best: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PracticeView {
    /// Such as "Bars 9–12".
    pub bars: String,
    /// Where the loop starts and ends, on the scale of `LaneScene::progress`.
    pub span: [f32; 2],
    /// The one being played, from 1.
    pub pass: usize,
    /// The latest that were finished, newest first. At most five.
    pub passes: Vec<Pass>,
    /// The best accuracy on this loop at this rate, such as "97.50%".
    pub best: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    pub number: usize,
    /// Such as "0.80×" and "94.20%".
    pub rate: String,
    pub accuracy: String,
    /// Nothing ended the combo.
    pub is_clean: bool,
}

impl Race {
    /// The lead at which `lean` is a half.
    const HALF_LEAN: f32 = 15_000.0;

    /// From -1, far behind, to 1, far ahead. It moves most while the race is close.
    pub fn lean(self) -> f32 {
        self.lead as f32 / (self.lead.abs() as f32 + Self::HALF_LEAN)
    }

    /// Such as "+1,240".
    pub fn figure(self) -> String {
        let sign = ["-", "±", "+"][(self.lead.signum() + 1) as usize];
        format!("{sign}{}", thousands(self.lead.abs()))
    }

    /// Such as "1,240 behind your ghost".
    pub fn words(self) -> String {
        match self.lead {
            ..0 => format!("{} behind your ghost", thousands(-self.lead)),
            0 => "Level with your ghost".into(),
            _ => format!("{} ahead of your ghost", thousands(self.lead)),
        }
    }

    pub fn colour(self) -> Rgb {
        [palette::MAGENTA, palette::DUSK, palette::CYAN][(self.lead.signum() + 1) as usize]
    }
}

impl Pass {
    pub fn colour(&self) -> Rgb {
        if self.is_clean { palette::GOLD } else { palette::LIMELIGHT }
    }
}
