//! Which lane each key of a BMS controller is.

/// A key or the turntable on one side of a beatmania controller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Button {
    pub is_second_side: bool,
    /// From 1 to 7, or [`SCRATCH`].
    pub key: u8,
}

pub(super) const SCRATCH: u8 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// A scratch lane and five or seven keys, and for doubles the same again in mirror image.
    Beat {
        keys: u8,
        is_double: bool,
    },
    Popn(u8),
    /// A row of keys that no controller is named for.
    Generic(u8),
}

impl Layout {
    /// The smallest that has `keys_min` keys to a side, and all of `buttons`.
    pub fn holding(buttons: impl Iterator<Item = Button>, keys_min: u8) -> Self {
        let (keys, is_double) = buttons.fold((keys_min, false), |(keys, is_double), button| {
            (keys.max(button.key), is_double || button.is_second_side)
        });
        Self::Beat { keys: if keys > 5 { 7 } else { 5 }, is_double }
    }

    pub fn lanes(self) -> u8 {
        match self {
            Self::Beat { keys, is_double } => (keys + 1) << u8::from(is_double),
            Self::Popn(keys) | Self::Generic(keys) => keys,
        }
    }

    /// As bmson names it.
    pub fn style(self) -> String {
        match self {
            Self::Beat { keys, is_double } => format!("beat-{}k", keys << u8::from(is_double)),
            Self::Popn(keys) => format!("popn-{keys}k"),
            Self::Generic(keys) => format!("generic-{keys}keys"),
        }
    }

    /// `None` for a button that it does not have.
    pub fn lane(self, Button { is_second_side, key }: Button) -> Option<u8> {
        let Self::Beat { keys, is_double } = self else { return None };
        match (is_second_side, key) {
            _ if key > keys || is_second_side && !is_double => None,
            (false, key) => Some(key),
            (true, SCRATCH) => Some(2 * keys + 1),
            (true, key) => Some(keys + key),
        }
    }
}

/// How many lanes of a chart of this style are turntables: the first, and of two the last as well.
pub fn scratch_lanes(style: &str) -> u8 {
    match style {
        "beat-5k" | "beat-7k" => 1,
        "beat-10k" | "beat-14k" => 2,
        _ => 0,
    }
}
