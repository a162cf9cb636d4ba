//! Keys and pad buttons, as frontends report them and as the settings file names them.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Key {
    /// What the key types with no modifier, on the player's own layout. Build it with `typing`.
    Char(char),
    Named(Named),
    /// F1 and up.
    Function(u8),
    /// A click or the wheel, standing in for a menu key. It cannot be bound.
    Mouse,
    /// Pads count from 1.
    Pad {
        pad: u8,
        button: Button,
    },
}

/// Declares an enum whose variants are also their names in the settings file.
macro_rules! named {
    ($name:ident: $($variant:ident)* $(; $($numbered:tt)*)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant,)* $($($numbered)*)? }

        impl $name {
            fn from_name(name: &str) -> Option<Self> {
                let all = [$((stringify!($variant), Self::$variant),)*];
                all.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, it)| it)
            }
        }
    };
}

named!(Named: Space Enter Esc Tab Backspace Up Down Left Right Home End PageUp PageDown Insert
    Delete LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt);
named!(Button: South East West North Up Down Left Right L1 R1 L2 R2 L3 R3 Start Select;
    /// One with no usual name, as on a dance pad, by the system's number for it.
    Other(u16),
    /// The same for an axis, with whether it is pushed to its higher end.
    Axis(u16, bool),
);

impl Button {
    /// `name` is in lower case.
    fn from_numbered_name(name: &str) -> Option<Self> {
        if let Some(number) = name.strip_prefix('b') {
            return number.parse().ok().map(Self::Other);
        }
        let number = name.strip_prefix('a')?.strip_suffix(['+', '-'])?;
        Some(Self::Axis(number.parse().ok()?, name.ends_with('+')))
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Other(number) => write!(f, "B{number}"),
            Self::Axis(number, is_high) => {
                write!(f, "A{number}{}", if is_high { '+' } else { '-' })
            }
            named => write!(f, "{named:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Down,
    /// Known to be auto-repeat. It moves through menus, and does nothing in play.
    Repeat,
    Up,
}

impl Key {
    /// The key that types `character`, whatever Caps Lock has done to it.
    pub fn typing(character: char) -> Self {
        match character {
            ' ' => Self::Named(Named::Space),
            _ => Self::Char(character.to_lowercase().next().unwrap_or(character)),
        }
    }

    /// Whether it is a character's key, and Shift or an accent has had it type this other one.
    pub fn is_changed_to(self, typed: char) -> bool {
        matches!(self, Self::Char(own) if own != typed && !typed.is_control())
    }

    /// As short as it can be shown on screen.
    pub fn label(self) -> String {
        match self {
            // A capital that is two letters, as for ß, would name another key.
            Self::Char(character) if character.to_uppercase().len() == 1 => {
                character.to_uppercase().to_string()
            }
            Self::Named(Named::Up) => "↑".into(),
            Self::Named(Named::Down) => "↓".into(),
            Self::Named(Named::Left) => "←".into(),
            Self::Named(Named::Right) => "→".into(),
            _ => self.to_string(),
        }
    }

    /// The same, without the number of its pad.
    pub fn short_label(self) -> String {
        if let Self::Pad { button, .. } = self { button.to_string() } else { self.label() }
    }

    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad { .. })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(character) => write!(f, "{character}"),
            Self::Named(named) => write!(f, "{named:?}"),
            Self::Mouse => write!(f, "Mouse"),
            Self::Function(number) => write!(f, "F{number}"),
            Self::Pad { pad, button } => write!(f, "Pad{pad} {button}"),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let single = name.parse().ok().filter(|character: &char| !character.is_control());
        let lower = name.trim().to_lowercase();
        let function = || lower.strip_prefix('f')?.parse().ok().map(Self::Function);
        let pad = || {
            let (pad, button) = lower.strip_prefix("pad")?.split_once(' ')?;
            let button =
                Button::from_name(button).or_else(|| Button::from_numbered_name(button))?;
            Some(Self::Pad { pad: pad.parse().ok()?, button })
        };
        let arrows = [Named::Up, Named::Down, Named::Left, Named::Right].map(Self::Named);
        let arrow = arrows.into_iter().find(|arrow| arrow.label() == name);
        let key = arrow
            .or(single.map(Self::typing))
            .or_else(|| Named::from_name(&lower).map(Self::Named));
        key.or_else(function).or_else(pad).ok_or_else(|| {
            format!("{name:?} is not a key: use one character, or a name like \"Space\" or \"Pad1 South\"")
        })
    }
}
