//! Downbeat in the terminal.

pub mod art;
