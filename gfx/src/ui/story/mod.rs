//! The story: its dialogue, its map, and what a battle adds to a lane level.

mod backlog;
pub mod battle;
pub mod dialogue;
mod flats;
pub mod map;
mod scenery;

use downbeat_content::story::Speaker;
use downbeat_game::view::{Musician, Screen, View};

/// Whether the interface covers every pixel, so that the stage need not be drawn.
pub fn hides_stage(view: &View) -> bool {
    match &view.screen {
        Screen::Dialogue(talk) => scenery::named(&talk.scenery).is_some(),
        Screen::Map(_) => true,
        _ => false,
    }
}

fn speaker(musician: Musician) -> Speaker {
    match musician {
        Musician::Drummer => Speaker::Pip,
        Musician::Guitarist => Speaker::Wren,
        Musician::Pianist => Speaker::Odette,
    }
}
