//! Downbeat in a window.
