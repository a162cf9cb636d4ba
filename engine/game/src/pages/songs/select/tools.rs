//! The song list's keys for a random song, for browsing, and for favourites.

use downbeat_synth::Sound;

use super::SongSelectPage;
use crate::context::Context;
use crate::pages::songs::browse::BrowsePage;
use crate::pages::songs::collections::collect;
use crate::pages::{Next, Press};
use downbeat_handles::{Button, Key, Motion};
use downbeat_library::FAVOURITES;
use downbeat_view::Hint;

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Random,
    Browse,
    Favourite,
}

/// Each with its function key, its button and what the list calls it. Terminals keep F1 for their
/// help, and some send F3 as they would an answer about the cursor.
const TOOLS: [(Tool, u8, Button, &str); 3] = [
    (Tool::Random, 2, Button::R1, "random"),
    (Tool::Browse, 5, Button::L1, "browse"),
    (Tool::Favourite, 6, Button::Select, "like"),
];

impl Tool {
    /// By its place among `hints`.
    pub fn at(index: usize) -> Option<Self> {
        TOOLS.get(index).map(|(tool, ..)| *tool)
    }

    /// A key that the player has given to the menus stays theirs.
    pub fn of(press: Press) -> Option<Self> {
        let found = TOOLS.into_iter().find(|&(_, function, own, _)| match press.key {
            Key::Pad { button, .. } => button == own,
            key => key == Key::Function(function),
        });
        found
            .filter(|_| press.motion == Motion::Down && press.menu.is_none())
            .map(|(tool, ..)| tool)
    }

    pub fn hints(on_pad: bool) -> Vec<Hint> {
        let hint = |(_, function, button, does): (Self, u8, Button, &str)| {
            let key = if on_pad { Key::Pad { pad: 1, button } } else { Key::Function(function) };
            Hint { keys: key.short_label(), does: does.into() }
        };
        TOOLS.map(hint).into()
    }
}

impl SongSelectPage {
    pub(super) fn use_tool(&mut self, context: &mut Context, tool: Tool) -> Next {
        context.audio.sound(Sound::MenuMove);
        let list = &mut self.list;
        match (tool, list.id()) {
            (Tool::Random, _) => {
                list.go_to_random(&mut context.dice);
                self.follow_cursor(context);
            }
            (Tool::Browse, _) => {
                let groups = context.library.groups(&list.catalogue, &list.lists);
                return Next::open(context, groups.map(|it| BrowsePage::new(it, &list.group)));
            }
            (Tool::Favourite, Some(id)) => {
                list.lists = collect(context, FAVOURITES, &id, !list.lists.has(FAVOURITES, &id));
            }
            (Tool::Favourite, None) => {}
        }
        Next::Stay
    }
}
