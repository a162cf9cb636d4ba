//! What the player does, in the game's terms.

use std::time::Instant;

use downbeat_handles::{Key, Motion};
use downbeat_view::Gesture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalInput {
    /// With the moment that it was read.
    Key(Instant, Key, Motion),
    /// What the next key types, as `Controls::typed` takes it.
    #[cfg_attr(windows, expect(dead_code))]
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
    pub fn of_key(at: Instant, key: Key, motion: Motion, has_control: bool) -> Self {
        match (key, motion, has_control) {
            // The kitty protocol reports these two keys by their Cyrillic and Greek letters too.
            (Key::Char('c' | '\u{441}' | 'ψ'), Motion::Down, true) => Self::Quit,
            (Key::Char('z' | 'я' | 'ζ'), Motion::Down, true) => Self::Suspend,
            _ => Self::Key(at, key, motion),
        }
    }
}

/// The `TerminalInput` for a mouse event, which crossterm and termina spell alike.
macro_rules! mouse_input {
    ($event:expr) => {{
        use downbeat_view::Gesture;
        let gesture = match $event.kind {
            MouseEventKind::Down(MouseButton::Left) => Some(Gesture::Click),
            MouseEventKind::Down(MouseButton::Right) => Some(Gesture::Back),
            MouseEventKind::Up(_) => None,
            MouseEventKind::ScrollUp => Some(Gesture::Wheel(-1)),
            MouseEventKind::ScrollDown => Some(Gesture::Wheel(1)),
            _ => Some(Gesture::Hover),
        };
        TerminalInput::Mouse([$event.column, $event.row], gesture)
    }};
}

/// The `Key` for those codes that crossterm and termina spell alike, from whichever is in scope.
macro_rules! key_of {
    ($code:expr) => {
        key_of!($code, Enter Tab Backspace Up Down Left Right Home End PageUp PageDown Insert Delete;
            LeftShift LeftShift, RightShift RightShift, LeftControl LeftCtrl,
            RightControl RightCtrl, LeftAlt LeftAlt, RightAlt RightAlt, IsoLevel3Shift RightAlt)
    };
    ($code:expr, $($same:ident)*; $($modifier:ident $named:ident),*) => {
        match $code {
            KeyCode::Char(typed) if !typed.is_control() => Some(Key::typing(typed)),
            KeyCode::BackTab => Some(Key::Named(Named::Tab)),
            $(KeyCode::$same => Some(Key::Named(Named::$same)),)*
            $(KeyCode::Modifier(ModifierKeyCode::$modifier) => Some(Key::Named(Named::$named)),)*
            _ => None,
        }
    };
}
