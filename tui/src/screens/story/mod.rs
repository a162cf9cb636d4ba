//! The story's screens, and what a battle adds to a lane level's.

pub mod battle;
pub mod dialogue;
pub mod map;
pub mod street;
pub mod victory;
