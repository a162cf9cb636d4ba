//! All of the game that a frontend can reach. It starts a [`Game`], sends it stamped input through
//! [`Controls`], and draws each view that a [`Viewer`] gives it.

mod controls;
mod key;
mod running;
mod viewer;

pub use controls::{Controls, Interruption, Message};
pub use key::{Button, Key, Motion, Named};
pub use running::{ExitReport, Frontend, Game, GameThread, Running, exit_if_stuck};
pub use viewer::{Publisher, Viewer};
