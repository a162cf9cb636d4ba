//! Action maps: which keys and pad buttons do what.

use std::collections::BTreeMap;

use downbeat_sim::{Action, LANES_MAX, Move, Side};
use serde::{Deserialize, Serialize};

use super::deck::Deck;
use super::layout::Layout;
use downbeat_handles::{Button, Key, Named};
use downbeat_view::Hint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MenuKey {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    More,
    Reset,
}

/// A named action that keys can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Control {
    Menu(MenuKey),
    Pause,
    Retry,
    Skill,
    Slower,
    Faster,
    /// Move the loop that is being practised.
    Earlier,
    Later,
    ScrollSlower,
    ScrollFaster,
    /// Of the song.
    OffsetDown,
    OffsetUp,
    /// Jab, Smash, Guard and Solo count from zero.
    Fight(Side, u8),
    /// Lanes count from zero.
    Lane {
        lanes: u8,
        lane: u8,
    },
    /// The same for a chart that has a scratch lane.
    Deck(Deck, u8),
}

/// Controls that are live at the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Lanes(u8),
    Deck(Deck),
    Duel,
    /// These have only the keys that the lanes leave free.
    HotKeys,
    Menus,
}

impl Group {
    /// The controls of a chart's lanes. The story's keep to the middle of the four-lane keys, so that
    /// no finger moves when another musician joins.
    pub fn of_lanes(lanes: u8, in_story: bool) -> (Self, Vec<Control>) {
        let (of, first) = if in_story { (4, u8::from(lanes < 4)) } else { (lanes, 0) };
        (
            Self::Lanes(of),
            (first..first + lanes).map(|lane| Control::Lane { lanes: of, lane }).collect(),
        )
    }

    /// The same for a chart of this `style`, which may have a scratch lane.
    pub fn of_chart(style: &str, lanes: u8, in_story: bool) -> (Self, Vec<Control>) {
        match Deck::of_chart(style, lanes) {
            Some(deck) => {
                (Self::Deck(deck), (0..lanes).map(|it| Control::Deck(deck, it)).collect())
            }
            None => Self::of_lanes(lanes, in_story),
        }
    }

    pub fn all() -> Vec<Self> {
        (1..=LANES_MAX)
            .map(Self::Lanes)
            .chain(Deck::ALL.map(Self::Deck))
            .chain([Self::Duel, Self::HotKeys, Self::Menus])
            .collect()
    }

    /// In the order in which they claim a key that they share.
    pub fn controls(self) -> Vec<Control> {
        use MenuKey::{Back, Confirm, Down, Left, More, Reset, Right, Up};
        let playing: Vec<_> = match self {
            Self::Menus => {
                return [Up, Down, Left, Right, Confirm, Back, More, Reset]
                    .map(Control::Menu)
                    .into();
            }
            Self::HotKeys => {
                use Control::{Earlier, Faster, Later, Slower};
                use Control::{OffsetDown, OffsetUp, ScrollFaster, ScrollSlower};
                let picture_and_sound = [ScrollSlower, ScrollFaster, OffsetDown, OffsetUp];
                return [picture_and_sound, [Slower, Faster, Earlier, Later]].concat();
            }
            Self::Lanes(lanes) => {
                // The story is played on the keys of four lanes.
                let skill = (lanes == 4).then_some(Control::Skill);
                (0..lanes).map(|lane| Control::Lane { lanes, lane }).chain(skill).collect()
            }
            Self::Deck(deck) => (0..deck.lanes()).map(|lane| Control::Deck(deck, lane)).collect(),
            Self::Duel => (0..8).map(|n| Control::Fight(Side::BOTH[n / 4], n as u8 % 4)).collect(),
        };
        [Control::Pause].into_iter().chain(playing).chain([Control::Retry]).collect()
    }

    pub fn label(self) -> String {
        match self {
            Self::Lanes(1) => "1 lane".into(),
            Self::Lanes(lanes) => format!("{lanes} lanes"),
            Self::Deck(deck) => deck.label(),
            Self::Duel => "Duel".into(),
            Self::HotKeys => "Hot keys".into(),
            Self::Menus => "Menus".into(),
        }
    }
}

impl Control {
    pub fn label(self) -> String {
        match self {
            Self::Menu(key) => format!("{key:?}"),
            Self::Fight(side, index) => {
                let name = Move::ALL.get(usize::from(index)).map_or("Solo", |played| played.name());
                format!("P{} {name}", side.number())
            }
            Self::Lane { lane, .. } => format!("Lane {}", lane + 1),
            Self::ScrollSlower => "Scroll slower".into(),
            Self::ScrollFaster => "Scroll faster".into(),
            Self::OffsetDown => "Offset down".into(),
            Self::OffsetUp => "Offset up".into(),
            Self::Deck(deck, lane) => deck.lane_label(lane),
            _ => format!("{self:?}"),
        }
    }

    /// What it tells the simulation.
    pub fn action(self) -> Option<(Side, Action)> {
        match self {
            Self::Skill => Some((Side::One, Action::Skill)),
            Self::Lane { lane, .. } | Self::Deck(_, lane) => Some((Side::One, Action::Lane(lane))),
            Self::Fight(side, index) => {
                let played = Move::ALL.get(usize::from(index));
                Some((side, played.map_or(Action::Solo, |played| Action::Move(*played))))
            }
            _ => None,
        }
    }

    /// Whether its default keys are chosen for where they lie, whatever they type.
    fn is_placed(self) -> bool {
        matches!(self, Self::Lane { .. } | Self::Deck(..) | Self::Fight(..))
    }

    fn default_keys(self) -> Vec<Key> {
        use Button::{East, North, R1, Select, South, Start, West};
        let (named, pad) = (Key::Named, |button| Key::Pad { pad: 1, button });
        match self {
            Self::Menu(MenuKey::Up) => vec![named(Named::Up), pad(Button::Up)],
            Self::Menu(MenuKey::Down) => vec![named(Named::Down), pad(Button::Down)],
            Self::Menu(MenuKey::Left) => vec![named(Named::Left), pad(Button::Left)],
            Self::Menu(MenuKey::Right) => vec![named(Named::Right), pad(Button::Right)],
            Self::Menu(MenuKey::Confirm) => {
                vec![named(Named::Enter), named(Named::Space), pad(South)]
            }
            Self::Menu(MenuKey::Back) => vec![named(Named::Esc), Key::Char('q'), pad(East)],
            Self::Menu(MenuKey::More) => vec![named(Named::Tab), pad(North)],
            Self::Menu(MenuKey::Reset) => vec![named(Named::Backspace), pad(West)],
            Self::Pause => vec![named(Named::Esc), pad(Start), Key::Pad { pad: 2, button: Start }],
            Self::Skill => vec![named(Named::Space), pad(R1)],
            Self::Retry => vec![named(Named::Backspace), pad(Select)],
            Self::Slower => vec![Key::Char('-'), pad(Button::L2)],
            Self::Faster => vec![Key::Char('='), Key::Char('+'), pad(Button::R2)],
            Self::Earlier => vec![Key::Char('['), named(Named::PageUp), pad(Button::L3)],
            Self::Later => vec![Key::Char(']'), named(Named::PageDown), pad(Button::R3)],
            Self::ScrollSlower => vec![Key::Function(3)],
            Self::ScrollFaster => vec![Key::Function(4)],
            Self::OffsetDown => vec![Key::Function(5)],
            Self::OffsetUp => vec![Key::Function(6)],
            Self::Fight(side, index) => {
                let letter = [['a', 's', 'd', 'f'], ['j', 'k', 'l', ';']][side][usize::from(index)];
                let button = [West, North, South, R1][usize::from(index)];
                vec![Key::Char(letter), Key::Pad { pad: side.number(), button }]
            }
            Self::Lane { lanes, lane } => default_lane_keys(lanes.into(), lane.into()),
            Self::Deck(deck, lane) => deck
                .scratch_keys(lane)
                .unwrap_or_else(|| default_lane_keys(deck.keys.into(), usize::from(lane) - 1)),
        }
    }
}

/// The home row, outward from the middle, and past ten lanes the row above it too; a pad for up to eight.
fn default_lane_keys(lanes: usize, lane: usize) -> Vec<Key> {
    use Button::{Down, East, L1, Left, North, R1, South, Up, West};
    const LETTERS: [&str; LANES_MAX as usize] = [
        " ",
        "fj",
        "f j",
        "dfjk",
        "df jk",
        "sdfjkl",
        "sdf jkl",
        "asdfjkl;",
        "asdf jkl;",
        "asdfvnjkl;",
        "asdfv njkl;",
        "asdfcvnmjkl;",
        "asdfcv nmjkl;",
        "werasdfjkl;uio",
        "werasdf jkl;uio",
        "qwerasdfjkl;uiop",
        "qwerasdf jkl;uiop",
        "qwerasdfvnjkl;uiop",
    ];
    const BUTTONS: [&[Button]; 8] = [
        &[South],
        &[Left, East],
        &[Left, South, East],
        &[Left, Down, South, East],
        &[Left, Down, West, South, East],
        &[L1, Left, Down, South, East, R1],
        &[L1, Left, Down, West, South, East, R1],
        &[L1, Left, Up, Down, South, North, East, R1],
    ];
    let letter = LETTERS[lanes - 1].chars().nth(lane);
    let arrow = (lanes == 4).then(|| [Named::Left, Named::Down, Named::Up, Named::Right][lane]);
    let button = BUTTONS.get(lanes - 1).map(|buttons| Key::Pad { pad: 1, button: buttons[lane] });
    // Taiko's streams take two fingers to a drum.
    let second = (lanes == 2).then(|| Key::Char(['d', 'k'][lane]));
    [letter.map(Key::typing), second, arrow.map(Key::Named), button].into_iter().flatten().collect()
}

/// Its name in the settings file, such as `p1_jab` or `lane_2_of_4`.
impl From<Control> for String {
    fn from(control: Control) -> Self {
        let name = control.label().to_lowercase().replace(' ', "_");
        match control {
            Control::Menu(_) => format!("menu_{name}"),
            Control::Lane { lanes, .. } => format!("{name}_of_{lanes}"),
            Control::Deck(deck, _) => format!("{name}_of_{}k", deck.keys),
            _ => name,
        }
    }
}

impl TryFrom<String> for Control {
    type Error = String;
    fn try_from(name: String) -> Result<Self, String> {
        let mut all = Group::all().into_iter().flat_map(Group::controls);
        all.find(|control| String::from(*control).eq_ignore_ascii_case(&name)).ok_or_else(|| {
            format!("{name:?} is not an action like lane_2_of_4, p1_jab, pause or menu_confirm")
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bindings {
    /// Only what the player has changed.
    own: BTreeMap<Control, Vec<Key>>,
    #[serde(skip)]
    pub layout: Layout,
}

impl Bindings {
    pub fn keys(&self, control: Control) -> Vec<Key> {
        let on_layout = |key| if self.is_placed(control) { self.layout.key_at(key) } else { key };
        self.written_keys(control).into_iter().map(on_layout).collect()
    }

    fn written_keys(&self, control: Control) -> Vec<Key> {
        self.own.get(&control).cloned().unwrap_or_else(|| control.default_keys())
    }

    fn is_placed(&self, control: Control) -> bool {
        control.is_placed() && !self.own.contains_key(&control)
    }

    pub fn bind(&mut self, control: Control, keys: Vec<Key>) {
        self.own.insert(control, keys);
    }

    pub fn reset(&mut self, control: Control) {
        self.own.remove(&control);
    }

    pub fn control(&self, group: Group, key: Key) -> Option<Control> {
        let (controls, place) = (group.controls(), self.layout.place_of(key));
        let find = |meant: &dyn Fn(Control) -> Key| {
            controls.iter().find(|control| self.written_keys(**control).contains(&meant(**control)))
        };
        // A key that is free stands in: a default's own letter wherever that lies, and a letter of
        // another alphabet for the Latin one on its cap. In a menu it may be typing instead.
        let is_foreign = matches!(key, Key::Char(it) if !it.is_ascii()) && group != Group::Menus;
        let bound = find(&|control| if self.is_placed(control) { place } else { key })
            .or_else(|| find(&|_| if is_foreign { place } else { key }));
        // Whatever has been rebound, a first default that is free still works, so that nobody is
        // locked out of the menus or into a play.
        let lifeline = |control: &&Control| {
            matches!(control, Control::Menu(_) | Control::Pause) && control.default_keys()[0] == key
        };
        bound.or_else(|| controls.iter().find(lifeline)).copied()
    }

    /// Any pad works the menus.
    pub fn menu_key(&self, key: Key) -> Option<MenuKey> {
        let as_first = match key {
            Key::Pad { button, .. } => Key::Pad { pad: 1, button },
            key => key,
        };
        match self.control(Group::Menus, key).or_else(|| self.control(Group::Menus, as_first))? {
            Control::Menu(key) => Some(key),
            _ => None,
        }
    }

    /// A key of `control` that another control of the group has too.
    pub fn conflict(&self, group: Group, control: Control) -> Option<(Key, Control)> {
        let own = self.keys(control);
        let mut others = group.controls().into_iter().filter(|other| *other != control);
        others.find_map(|other| {
            Some((self.keys(other).into_iter().find(|key| own.contains(key))?, other))
        })
    }

    pub fn hint(&self, controls: &[Control], does: &str, on_pad: bool) -> Hint {
        let labels: Vec<_> = controls.iter().map(|control| self.label(*control, on_pad)).collect();
        let arrows = labels.iter().all(|label| "↑↓←→".contains(label.as_str()));
        Hint { keys: labels.join(if arrows { "" } else { " " }), does: does.into() }
    }

    pub fn menu_hints(&self, entries: &[(&[MenuKey], &str)], on_pad: bool) -> Vec<Hint> {
        let hint = |(keys, does): &(&[MenuKey], &str)| {
            self.hint(&keys.iter().copied().map(Control::Menu).collect::<Vec<_>>(), does, on_pad)
        };
        entries.iter().map(hint).collect()
    }

    /// The key to show for `control`: on a pad if the player is using one.
    pub fn label(&self, control: Control, on_pad: bool) -> String {
        let keys = self.keys(control);
        match keys.iter().find(|key| key.is_pad() == on_pad).or(keys.first()) {
            Some(key) if on_pad => key.short_label(),
            Some(key) => key.label(),
            None => "–".into(),
        }
    }
}
