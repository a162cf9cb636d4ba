//! Downbeat in the terminal: it stamps keys, and draws the views that the game hands it.

pub mod art;
mod doctor;
mod frames;
mod output;
mod screens;
mod session;
mod terminal;

pub use doctor::diagnose;
pub use output::{Encoder, depth};
pub use screens::Painter;
pub use session::run;
