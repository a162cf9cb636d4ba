//! What a watched replay shows of its player's hands.

use downbeat_sim::Grade;

use super::palette::{self, Rgb};

/// One key, from going down to coming up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PressView {
    pub lane: u8,
    /// Where a note would be that was due just as the key went down, and as it came up.
    pub ahead: f32,
    pub tail: f32,
    /// If it struck a note: the grade, and the error in milliseconds. Late is positive.
    pub hit: Option<(Grade, f32)>,
}

impl PressView {
    /// Neither end is further past the hit line than this.
    pub const PAST: f32 = -0.1;

    pub fn colour(&self) -> Rgb {
        palette::grade(self.hit.map_or(Grade::Miss, |(grade, _)| grade))
    }

    /// Such as "+12", or a cross for one that struck nothing.
    pub fn label(&self) -> String {
        self.hit.map_or("×".into(), |(_, error_ms)| format!("{:+}", error_ms.round() as i32))
    }
}
