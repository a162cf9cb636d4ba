//! Downbeat in a window.

pub mod fighters;
pub mod stage;
