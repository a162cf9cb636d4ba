//! Downbeat's original songs and art.
