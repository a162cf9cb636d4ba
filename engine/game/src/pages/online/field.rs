//! A line of text that is being typed.

use downbeat_handles::{Key, Motion, Named};
use downbeat_net::plain;

use crate::pages::Press;
use crate::settings::MenuKey;

pub(super) struct TextField {
    pub text: String,
    chars_max: usize,
}

#[derive(PartialEq, Eq)]
pub(super) enum Typed {
    More,
    Done,
    Cancelled,
}

impl TextField {
    pub fn new(text: &str, chars_max: usize) -> Self {
        Self { text: plain(text, chars_max), chars_max }
    }

    /// Whether this is a letter that no menu wants, and so may start a line.
    pub fn is_started_by(press: Press) -> bool {
        matches!((press.key, press.motion, press.menu), (Key::Char(_), Motion::Down, None))
    }

    pub fn add(&mut self, text: &str) {
        self.text = plain(&format!("{}{text}", self.text), self.chars_max);
    }

    pub fn key(&mut self, press: Press) -> Typed {
        match (press.typed.map_or(press.key, Key::Char), press.menu) {
            _ if press.motion == Motion::Up => {}
            (Key::Char(letter), _) => self.add(&letter.to_string()),
            (Key::Named(Named::Space), _) => self.add(" "),
            (Key::Named(Named::Backspace), _) => _ = self.text.pop(),
            (_, Some(MenuKey::Confirm)) => return Typed::Done,
            (_, Some(MenuKey::Back)) => return Typed::Cancelled,
            _ => {}
        }
        Typed::More
    }

    /// Its last so many characters, with a caret.
    pub fn tail(&self, chars: usize) -> String {
        let hidden = self.text.chars().count().saturating_sub(chars);
        let shown: String = self.text.chars().skip(hidden).collect();
        format!("{}{shown}_", if hidden > 0 { "…" } else { "" })
    }
}
