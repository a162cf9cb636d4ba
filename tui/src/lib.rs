//! Downbeat in the terminal.
