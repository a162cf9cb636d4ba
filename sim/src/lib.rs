//! The rules of Downbeat: a pure, deterministic simulation.
