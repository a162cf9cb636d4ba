//! winit's key events as the game's keys.

use std::collections::HashMap;

use downbeat_handles::{Key, Motion, Named};
use winit::event::KeyEvent;
use winit::keyboard::{Key as Logical, KeyCode, KeyLocation, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// Remembers what each held key meant when it went down, so that its release matches even if the
/// layout changes in between.
#[derive(Default)]
pub struct HeldKeys {
    /// `None` for a key whose press the game never saw.
    held: HashMap<PhysicalKey, Option<Key>>,
}

impl HeldKeys {
    /// winit makes up synthetic events for keys that are down as the focus comes or goes.
    pub fn read(&mut self, event: &KeyEvent, is_synthetic: bool) -> Option<(Key, Motion)> {
        match (event.state.is_pressed(), is_synthetic) {
            (true, false) => self.press(event.physical_key, meaning(event)),
            (true, true) => self.press(event.physical_key, None),
            (false, false) => self.release(event.physical_key),
            (false, true) => None,
        }
    }

    pub fn release_all(&mut self) -> impl Iterator<Item = Key> {
        self.held.drain().filter_map(|(_, key)| key)
    }

    fn press(&mut self, physical: PhysicalKey, meaning: Option<Key>) -> Option<(Key, Motion)> {
        let motion = if self.held.contains_key(&physical) { Motion::Repeat } else { Motion::Down };
        self.held.entry(physical).or_insert(meaning).map(|key| (key, motion))
    }

    fn release(&mut self, physical: PhysicalKey) -> Option<(Key, Motion)> {
        self.held.remove(&physical).flatten().map(|key| (key, Motion::Up))
    }
}

/// V, or on a layout with no Latin letters the key in its place, going down.
pub fn is_paste_key(event: &KeyEvent) -> bool {
    let is_v = match meaning(event) {
        Some(Key::Char(letter)) if letter.is_ascii() => letter == 'v',
        _ => event.physical_key == KeyCode::KeyV,
    };
    is_v && event.state.is_pressed() && !event.repeat
}

/// What a US keyboard has where this key is, if that is a character of its main block.
pub fn place_of(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    let PhysicalKey::Code(code) = key else { return None };
    let marks = [Minus, Equal, BracketLeft, BracketRight, Semicolon, Quote, Comma, Period, Slash];
    let mark = marks.into_iter().zip("-=[];',./".chars()).find(|(own, _)| *own == code);
    // The letters are named KeyA to KeyZ.
    let letter = || format!("{code:?}").strip_prefix("Key")?.to_lowercase().parse().ok();
    mark.map(|(_, mark)| mark).or_else(letter)
}

fn meaning(event: &KeyEvent) -> Option<Key> {
    // Num Lock counts as a modifier, but a player who has it on means the digits.
    match event.location {
        KeyLocation::Numpad => translate(&event.logical_key, event.location),
        _ => translate(&event.key_without_modifiers(), event.location),
    }
}

fn translate(logical: &Logical, location: KeyLocation) -> Option<Key> {
    let named = match logical {
        Logical::Character(text) => return text.chars().next().map(Key::typing),
        Logical::Dead(accent) => return accent.map(Key::typing),
        Logical::Unidentified(_) => return None,
        Logical::Named(named) => named,
    };
    let sided = |left, right| if location == KeyLocation::Right { right } else { left };
    Some(Key::Named(match named {
        NamedKey::Escape => Named::Esc,
        NamedKey::ArrowUp => Named::Up,
        NamedKey::ArrowDown => Named::Down,
        NamedKey::ArrowLeft => Named::Left,
        NamedKey::ArrowRight => Named::Right,
        NamedKey::Shift => sided(Named::LeftShift, Named::RightShift),
        NamedKey::Control => sided(Named::LeftCtrl, Named::RightCtrl),
        NamedKey::Alt => sided(Named::LeftAlt, Named::RightAlt),
        NamedKey::AltGraph => Named::RightAlt,
        // The rest, such as Enter, PageUp and F5, have the same names in both.
        other => return Key::try_from(format!("{other:?}")).ok(),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    const F: PhysicalKey = PhysicalKey::Code(KeyCode::KeyF);

    #[test]
    fn keys_of_any_layout_get_the_names_of_the_settings_file() {
        for (logical, location, name) in [
            (Logical::Character("Ö".into()), KeyLocation::Standard, Some("ö")),
            (Logical::Character("А".into()), KeyLocation::Standard, Some("а")),
            (Logical::Dead(Some('^')), KeyLocation::Standard, Some("^")),
            (NamedKey::Shift.into(), KeyLocation::Right, Some("RightShift")),
            (NamedKey::Control.into(), KeyLocation::Left, Some("LeftCtrl")),
            (NamedKey::Space.into(), KeyLocation::Standard, Some("Space")),
            (NamedKey::Enter.into(), KeyLocation::Numpad, Some("Enter")),
            (NamedKey::PageDown.into(), KeyLocation::Standard, Some("PageDown")),
            (NamedKey::F11.into(), KeyLocation::Standard, Some("F11")),
            (NamedKey::CapsLock.into(), KeyLocation::Standard, None),
            (NamedKey::Fn.into(), KeyLocation::Standard, None),
        ] {
            assert_eq!(translate(&logical, location).map(|key| key.to_string()).as_deref(), name);
        }
    }

    #[test]
    fn a_key_is_placed_by_its_name_on_a_us_keyboard() {
        let codes = [KeyCode::KeyD, KeyCode::Semicolon, KeyCode::Slash, KeyCode::Numpad1];
        let places = codes.map(|code| place_of(PhysicalKey::Code(code)));
        assert_eq!(places, [Some('d'), Some(';'), Some('/'), None]);
    }

    #[test]
    fn repeats_and_the_release_match_the_press_across_a_change_of_layout() {
        let (latin, cyrillic) = (Key::Char('f'), Key::Char('а'));
        let mut keyboard = HeldKeys::default();
        assert_eq!(keyboard.press(F, Some(latin)), Some((latin, Motion::Down)));
        assert_eq!(keyboard.press(F, Some(cyrillic)), Some((latin, Motion::Repeat)));
        assert_eq!(keyboard.release(F), Some((latin, Motion::Up)));
        assert_eq!(keyboard.press(F, Some(cyrillic)), Some((cyrillic, Motion::Down)));
    }

    #[test]
    fn a_key_held_since_before_the_focus_came_does_nothing() {
        let mut keyboard = HeldKeys::default();
        assert_eq!(keyboard.press(F, None), None);
        assert_eq!(keyboard.press(F, Some(Key::Char('f'))), None);
        assert_eq!(keyboard.release(F), None);
    }

    #[test]
    fn losing_the_focus_releases_each_key_once() {
        let mut keyboard = HeldKeys::default();
        keyboard.press(F, Some(Key::Char('f')));
        assert_eq!(keyboard.release_all().collect::<Vec<_>>(), [Key::Char('f')]);
        assert_eq!(keyboard.release(F), None);
    }
}
