//! Openings: what winning one exchange changes about the next.

use crate::{Move, Side};

/// It lasts for one exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// Who won it.
    pub holder: Side,
    pub kind: OpeningKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningKind {
    /// The holder also wins a tie.
    Initiative = 0,
    /// The other's Guard loses to everything.
    GuardBreak = 1,
    /// The holder's Smash is doubled.
    Riposte = 2,
}

impl OpeningKind {
    pub const fn won_with(played: Move) -> Self {
        match played {
            Move::Jab => Self::Initiative,
            Move::Smash => Self::GuardBreak,
            Move::Guard => Self::Riposte,
        }
    }

    pub const fn name(self) -> &'static str {
        ["Initiative", "Guard break", "Riposte"][self as usize]
    }

    /// The move that it tempts its holder to play.
    pub const fn obvious_move(self) -> Move {
        match self {
            Self::GuardBreak => Move::Jab,
            Self::Initiative | Self::Riposte => Move::Smash,
        }
    }
}
