//! The story: its dialogue, its map, and what a battle adds to a lane level.

mod backdrop;
mod backlog;
pub mod battle;
mod battle_backdrop;
pub mod dialogue;
pub mod map;
mod scenery;
#[cfg(test)]
mod tests;

use downbeat_view::{Screen, View};

pub use battle_backdrop::BattleBackdrop;

/// Whether a scene of the story covers every pixel.
pub fn hides_stage(view: &View) -> bool {
    match &view.screen {
        Screen::Dialogue(talk) => scenery::named(&talk.scenery).is_some(),
        Screen::Map(_) => true,
        Screen::Songs(select) => select.backdrop != downbeat_view::ListBackdrop::Stage,
        _ => false,
    }
}
