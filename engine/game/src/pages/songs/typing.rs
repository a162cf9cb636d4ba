//! Searching a list by typing.

use downbeat_synth::Sound;

use crate::context::Context;
use crate::pages::Press;
use crate::settings::MenuKey;
use downbeat_handles::{Key, Motion, Named};
use downbeat_view::Hint;

const QUERY_CHARS_MAX: usize = 100;

/// What has been typed, while there is a search.
#[derive(Default)]
pub(super) struct Typing(pub Option<String>);

impl Typing {
    pub fn query(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }

    /// What Esc does.
    pub fn back(&self) -> &'static str {
        if self.0.is_some() { "clear" } else { "back" }
    }

    /// How to start a search, if one can be started.
    pub fn hint(&self, context: &Context) -> Option<Hint> {
        (self.0.is_none() && !context.on_pad)
            .then(|| Hint { keys: "A–Z".into(), does: "search".into() })
    }

    /// Returns whether the key was for the search. Any letter that the menus do not use starts one,
    /// and so does a slash, for a search that begins with one that they do.
    pub fn key(&mut self, context: &mut Context, press: Press) -> bool {
        // Q leaves other menus, but here it starts "Queen", and Esc still leaves.
        let is_free = press.menu.is_none()
            || (press.key, press.menu) == (Key::Char('q'), Some(MenuKey::Back));
        let key = press.typed.map_or(press.key, Key::Char);
        match (key, &mut self.0) {
            _ if press.motion == Motion::Up => return false,
            (Key::Char('/'), None) if is_free => self.0 = Some(String::new()),
            (Key::Char(letter), None) if is_free && press.motion == Motion::Down => {
                self.0 = Some(letter.into());
            }
            (Key::Char(_) | Key::Named(Named::Space), Some(query)) => {
                let letter = if let Key::Char(letter) = key { letter } else { ' ' };
                query.extend((query.chars().count() < QUERY_CHARS_MAX).then_some(letter));
            }
            (Key::Named(Named::Backspace), Some(query)) => {
                query.pop();
                self.0.take_if(|query| query.is_empty());
            }
            (Key::Named(Named::Esc), Some(_)) => self.0 = None,
            _ => return false,
        }
        context.audio.sound(Sound::MenuMove);
        true
    }
}
