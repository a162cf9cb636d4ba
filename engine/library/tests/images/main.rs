//! Images from the player's files.

mod pictures;
mod skins;
