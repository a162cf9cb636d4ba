//! People who play together: an online room, and the standings of a race.

use super::Menu;
use super::palette::{self, Rgb};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomView {
    /// Its title is the screen's heading, and its text says what is played.
    pub menu: Menu,
    /// Over the cells.
    pub columns: [&'static str; 3],
    /// At most eight.
    pub people: Vec<RoomRow>,
    /// One line under them, such as who is watching. May be empty.
    pub aside: String,
    pub chat: Option<Chat>,
    /// For the clipboard, each time that it appears.
    pub to_copy: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomRow {
    pub name: String,
    pub cells: [String; 3],
    pub is_own: bool,
    /// They are ready, or in the lead.
    pub is_lit: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chat {
    /// Oldest first. Show as many of the last as fit.
    pub remarks: Vec<Remark>,
    /// The end of the line that is being typed.
    pub typing: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// Empty for what the game itself says.
    pub name: String,
    pub text: String,
}

/// A racer in the live standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placing {
    pub name: String,
    pub score: String,
    /// Theirs is the play on screen.
    pub is_own: bool,
}

impl RoomRow {
    pub fn name_colour(&self) -> Rgb {
        if self.is_own { palette::GOLD } else { palette::LIMELIGHT }
    }

    pub fn cell_colour(&self) -> Rgb {
        if self.is_lit { palette::CYAN } else { palette::DUSK }
    }
}

impl Remark {
    pub fn line(&self) -> String {
        if self.name.is_empty() {
            format!("· {}", self.text)
        } else {
            format!("{}: {}", self.name, self.text)
        }
    }

    pub fn colour(&self) -> Rgb {
        if self.name.is_empty() { palette::DUSK } else { palette::LIMELIGHT }
    }
}

impl Placing {
    pub fn colour(&self) -> Rgb {
        if self.is_own { palette::GOLD } else { palette::LIMELIGHT }
    }
}
