//! The player's keyboard layout, as far as their presses have shown it.
//!
//! A place on the keyboard is named by what a US keyboard has there.

use std::collections::BTreeMap;

use downbeat_handles::Key;
use serde::{Deserialize, Serialize};

/// For terminals that do not say where a key is: the letters of Russian, Greek and Hebrew keyboards,
/// in the order of the places.
const PLACES: &str = "qwertyuiopasdfghjkl;zxcvbnm";
const ALPHABETS: [&str; 3] =
    ["йцукенгшщзфывапролджячсмить", " ςερτυθιοπασδφγηξκλ ζχψωβνμ", "  קראטוןםפשדגכעיחלךףזסבהנמצ"];

/// What is typed at each place where that is not the place's own name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layout(BTreeMap<char, char>);

impl Layout {
    pub fn learn(&mut self, place: char, typed: char) {
        let contradicts = |(&own, &letter): (&char, &char)| (own == place) != (letter == typed);
        if self.0.iter().any(contradicts) {
            // The player has switched to another.
            self.0.clear();
        }
        if place != typed {
            self.0.insert(place, typed);
        }
    }

    /// The key in the place that a US keyboard gives to `key`.
    pub fn key_at(&self, key: Key) -> Key {
        let Key::Char(place) = key else { return key };
        self.0.get(&place).map_or(key, |typed| Key::Char(*typed))
    }

    /// The reverse.
    pub fn place_of(&self, key: Key) -> Key {
        let Key::Char(typed) = key else { return key };
        let learnt = self.0.iter().find(|(_, own)| **own == typed).map(|(place, _)| *place);
        let usual = || {
            let mut letters = ALPHABETS.iter().flat_map(|it| it.chars().zip(PLACES.chars()));
            letters.find(|(letter, _)| *letter == typed).map(|(_, place)| place)
        };
        learnt.or_else(usual).map_or(key, Key::Char)
    }
}
