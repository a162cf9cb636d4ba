//! The controls of a chart with a scratch lane. Its keys start out as those of as many plain lanes,
//! so that the fingers stay where they know, and the scratch lies outside them.

use downbeat_charts::scratch_lanes;
use downbeat_handles::{Button, Key, Named};

/// A row of keys after a scratch lane. Doubles have a second scratch after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deck {
    pub keys: u8,
    pub scratches: u8,
}

impl Deck {
    pub const ALL: [Self; 4] = [
        Self { keys: 5, scratches: 1 },
        Self { keys: 7, scratches: 1 },
        Self { keys: 10, scratches: 2 },
        Self { keys: 14, scratches: 2 },
    ];

    pub fn of_chart(style: &str, lanes: u8) -> Option<Self> {
        let fits = |deck: &Self| (deck.scratches, deck.lanes()) == (scratch_lanes(style), lanes);
        Self::ALL.into_iter().find(fits)
    }

    pub fn lanes(self) -> u8 {
        self.keys + self.scratches
    }

    pub fn label(self) -> String {
        format!("{} keys and scratch", self.keys)
    }

    pub fn lane_label(self, lane: u8) -> String {
        match lane {
            0 => "Scratch".into(),
            key if key <= self.keys => format!("Key {key}"),
            _ => "Right scratch".into(),
        }
    }

    /// `None` for a lane that is no scratch. The letter comes first, as few terminals report Shift.
    pub fn scratch_keys(self, lane: u8) -> Option<Vec<Key>> {
        let [left, right] = [Named::LeftShift, Named::RightShift].map(Key::Named);
        match (lane, self.scratches) {
            (0, 1) => Some(vec![Key::Char('a'), left, Key::Pad { pad: 1, button: Button::L2 }]),
            (0, _) => Some(vec![Key::Char('q'), left]),
            _ => (lane > self.keys).then(|| vec![Key::Char('p'), right]),
        }
    }
}
