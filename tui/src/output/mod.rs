//! From a finished picture to bytes that arrive in time.

mod colour;
mod encoder;
mod graphics;
mod link;

pub use colour::{depth, rgb};
pub use encoder::Encoder;
pub use graphics::Graphics;
pub use link::Link;
