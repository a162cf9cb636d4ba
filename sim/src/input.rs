//! What players do. Replays hold these actions, never keys.

use core::ops::{Index, IndexMut};

use crate::{Move, Time};

/// Player one or two. A lane level has only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    One,
    Two,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// Whom a limelight, which is positive toward player one, favours.
    pub const fn leading(limelight: i64) -> Option<Self> {
        match limelight {
            1.. => Some(Self::One),
            0 => None,
            ..0 => Some(Self::Two),
        }
    }

    /// 1 or 2.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Lane(u8),
    Move(Move),
    Solo,
    /// The playing musician's, in a battle.
    Skill,
}

/// An action, judged by its own stamp and never by the tick or frame that saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub time: Time,
    pub side: Side,
    pub action: Action,
    pub down: bool,
}

impl Input {
    pub const fn lane(time: Time, lane: u8, down: bool) -> Self {
        Self { time, side: Side::One, action: Action::Lane(lane), down }
    }

    pub const fn press(time: Time, side: Side, action: Action) -> Self {
        Self { time, side, action, down: true }
    }
}
