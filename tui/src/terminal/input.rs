//! What the player does, in the game's terms.

use std::time::Instant;

use downbeat_handles::{Key, Motion};
use downbeat_view::Gesture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalInput {
    /// With the moment that it was read, and its place as `Controls::key` takes it.
    Key(Instant, Key, Motion, Option<char>),
    /// Whether the releases that it reports have turned out to be real.
    #[cfg_attr(not(any(windows, test)), expect(dead_code))]
    KeyReleases(bool),
    /// What the next key types, as `Controls::typed` takes it.
    Typed(char),
    /// As `Terminal::point` takes it.
    Mouse([u16; 2], Option<Gesture>),
    FocusLost,
    FocusGained,
    Quit,
    Suspend,
    /// The terminal has gone.
    Closed,
}

impl TerminalInput {
    /// Ctrl-C and Ctrl-Z are the terminal's own. With any other key, Ctrl may be a lane held down.
    pub fn of_key(
        at: Instant,
        (key, place): (Key, Option<char>),
        motion: Motion,
        has_control: bool,
    ) -> Self {
        // On a keyboard with no Latin letters, they are the keys in those places.
        let latin = match key {
            Key::Char(letter) if letter.is_ascii() => Some(letter),
            Key::Char('\u{441}' | 'ψ') => Some('c'),
            Key::Char('я' | 'ζ') => Some('z'),
            _ => place,
        };
        match (latin, motion, has_control) {
            (Some('c'), Motion::Down, true) => Self::Quit,
            (Some('z'), Motion::Down, true) => Self::Suspend,
            _ => Self::Key(at, key, motion, place),
        }
    }
}
