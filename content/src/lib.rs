//! Downbeat's original songs and art.

pub mod art;

pub mod songs;
