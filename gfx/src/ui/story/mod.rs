//! The story: its dialogue, its map, and what a battle adds to a lane level.

mod backlog;
pub mod battle;
pub mod dialogue;
mod flats;
mod location;
pub mod map;
mod scenery;
#[cfg(test)]
mod tests;

use downbeat_view::{Screen, View};

pub use location::Location;

/// Whether the interface covers every pixel, so that the stage need not be drawn.
pub fn hides_stage(view: &View) -> bool {
    match &view.screen {
        Screen::Dialogue(talk) => scenery::named(&talk.scenery).is_some(),
        Screen::Map(_) => true,
        _ => false,
    }
}
