//! What a duel says about itself: why an exchange went as it did, and what a lesson wants next.

use downbeat_sim::{Move, OpeningKind, Side};

use super::Clip;

/// The last exchange, as a sentence that reads from the left fighter's move to the right one's.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// `None` for a fighter who did not press.
    pub moves: [Option<Move>; 2],
    /// Such as "beats" or "loses to".
    pub verb: &'static str,
    /// With what they pulled, out of 100.
    pub winner: Option<(Side, i64)>,
    /// Who won, and all that the moves alone do not say, such as "Riff wins · Riposte ×2".
    pub why: String,
    pub age: f32,
}

impl Explanation {
    pub fn word(&self, side: Side) -> String {
        self.moves[side].map_or("No move", Move::name).to_uppercase()
    }
}

/// How an opening shows on the fighter whom it changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stance(pub OpeningKind);

impl Stance {
    pub const fn name(self) -> &'static str {
        ["INITIATIVE", "GUARD BROKEN", "RIPOSTE"][self.0 as usize]
    }

    pub const fn effect(self) -> &'static str {
        ["wins a tie", "Guard will lose", "Smash ×2"][self.0 as usize]
    }

    /// The move whose colour it takes.
    pub const fn about(self) -> Move {
        [Move::Jab, Move::Guard, Move::Smash][self.0 as usize]
    }

    pub const fn clip(self) -> Clip {
        [Clip::Pressing, Clip::Reeling, Clip::Loaded][self.0 as usize]
    }
}

/// The state of a fighter's mechanic, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knack {
    /// Which of `Move::ALL` would hit harder.
    Fresh([bool; 3]),
    /// How many steps a Smash would drop, and of how many.
    Build(i64, i64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct LessonCard {
    /// Such as "Lesson 3 of 11 · Initiative".
    pub title: String,
    /// At most 150 characters.
    pub text: String,
    /// What to press, in order.
    pub steps: Vec<LessonStep>,
    /// How many of them are done. With all done, `remark` is praise.
    pub met: usize,
    /// Praise, or what went wrong. May be empty.
    pub remark: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LessonStep {
    /// Empty where the pupil must choose.
    pub key: String,
    /// Such as "Jab" or "any move".
    pub label: String,
    pub played: Option<Move>,
}
