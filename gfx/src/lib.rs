//! Downbeat in a window.

pub mod fighters;
