//! Moving about in a list, and building its rows.

use downbeat_synth::Sound;

use super::Press;
use crate::context::Context;
use crate::settings::MenuKey;
use downbeat_handles::{Key, Motion, Named};
use downbeat_view::{Row, Value};

pub(super) const UP_DOWN: &[MenuKey] = &[MenuKey::Up, MenuKey::Down];
pub(super) const LEFT_RIGHT: &[MenuKey] = &[MenuKey::Left, MenuKey::Right];
pub(super) const CONFIRM: &[MenuKey] = &[MenuKey::Confirm];
pub(super) const BACK: &[MenuKey] = &[MenuKey::Back];
const PAGE_ROWS: usize = 10;

/// What a key asks of the selected row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ask {
    Confirm,
    /// -1 or 1.
    Change(i64),
    Back,
    More,
    Reset,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cursor(pub usize);

impl Cursor {
    /// Moves among `rows` rows or says what else was asked, with the sound of either.
    pub fn key(&mut self, context: &mut Context, press: Press, rows: usize) -> Option<Ask> {
        let last = rows.saturating_sub(1);
        let chosen = press.row.map(|row| std::mem::replace(&mut self.0, row.min(last)));
        let (sound, ask) = match (press.menu, press.key) {
            (None, _) if chosen.is_some_and(|before| before != self.0) => (Sound::MenuMove, None),
            // The wheel stops at either end.
            (Some(MenuKey::Up), Key::Mouse) if self.0 == 0 => return None,
            (Some(MenuKey::Down), Key::Mouse) if self.0 == last => return None,
            (Some(key @ (MenuKey::Up | MenuKey::Down)), _) => {
                self.0 = stepped(self.0, if key == MenuKey::Up { -1 } else { 1 }, rows);
                (Sound::MenuMove, None)
            }
            (Some(MenuKey::Left), _) => (Sound::MenuMove, Some(Ask::Change(-1))),
            (Some(MenuKey::Right), _) => (Sound::MenuMove, Some(Ask::Change(1))),
            (Some(MenuKey::Confirm), _) => (Sound::MenuConfirm, Some(Ask::Confirm)),
            (Some(MenuKey::Back), _) => (Sound::MenuBack, Some(Ask::Back)),
            (Some(MenuKey::More), _) => (Sound::MenuMove, Some(Ask::More)),
            (Some(MenuKey::Reset), _) => (Sound::MenuBack, Some(Ask::Reset)),
            (None, Key::Named(key)) if press.motion != Motion::Up => {
                self.0 = match key {
                    Named::Home => 0,
                    Named::End => last,
                    Named::PageUp => self.0.saturating_sub(PAGE_ROWS),
                    Named::PageDown => (self.0 + PAGE_ROWS).min(last),
                    _ => return None,
                };
                (Sound::MenuMove, None)
            }
            (None, _) => return None,
        };
        context.audio.sound(sound);
        ask
    }
}

/// `index` moved by `step`, going round at either end of `count` things.
pub(super) fn stepped(index: usize, step: i64, count: usize) -> usize {
    (index as i64 + step).rem_euclid(count.max(1) as i64) as usize
}

/// Changes `value` to its neighbour among `all`.
pub(super) fn cycle<T: Clone + PartialEq>(value: &mut T, step: i64, all: &[T]) {
    let index = all.iter().position(|other| other == value);
    *value = all[index.map_or(0, |index| stepped(index, step, all.len()))].clone();
}

pub(super) fn row(label: impl Into<String>, value: Value) -> Row {
    Row { label: label.into(), value, alert: None }
}

pub(super) fn button(label: impl Into<String>) -> Row {
    row(label, Value::None)
}

pub(super) fn choice(value: impl ToString) -> Value {
    Value::Choice(value.to_string())
}

pub(super) fn switch(on: bool) -> Value {
    choice(if on { "On" } else { "Off" })
}
