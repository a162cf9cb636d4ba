//! Downbeat's original songs and art.

pub mod arcade;
pub mod art;
pub mod fonts;

pub mod fighters;
pub mod icon;
pub mod noise;
pub mod songs;
mod staging;
pub mod story;
