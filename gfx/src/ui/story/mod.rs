//! The story outside its battles: scenes, streets, victories and the map.

mod backdrop;
mod backlog;
pub mod dialogue;
pub mod map;
pub mod portrait;
pub mod street;
#[cfg(test)]
mod tests;
pub mod theatre;
pub mod victory;
