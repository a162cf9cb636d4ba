//! Downbeat's original songs and art.

pub mod arcade;
pub mod art;
pub mod fighters;
mod files;
pub mod fonts;
pub mod icon;
pub mod noise;
pub mod songs;
mod staging;
pub mod story;
