//! The song list, and the pages that are reached from it.

mod adding;
mod art_cache;
mod browse;
mod cards;
mod chosen;
mod collections;
mod folders;
mod gallery;
mod library;
mod list;
mod options;
mod scores;
mod select;
mod song_offset;
mod tapping;
mod typing;

pub(crate) use adding::AddingPage;
pub(crate) use select::SongSelectPage;
