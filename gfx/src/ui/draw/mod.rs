//! Flat drawing: slabs, icons and text, all made of parallelograms.

mod atlas;
mod canvas;
pub mod colour;
mod cutouts;
mod distance;
mod icon;
mod pass;
mod picture;
mod picture_cache;
mod polygon;
mod rimmed;
mod slab;
mod text;
mod typeset;
mod underlay;

pub use atlas::Atlas;
pub use canvas::{Canvas, Transform};
pub use cutouts::{Stand, stand};
pub use icon::Icon;
pub use pass::{QuadPass, Quads};
pub use slab::{LEAN, Slab, slab};
pub use text::{Align, TextStyle, body, display};
