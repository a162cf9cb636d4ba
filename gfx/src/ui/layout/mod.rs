//! Flexbox layout, by taffy. A screen is a tree of [`Element`]s, built afresh for each frame.
//!
//! An element keeps its natural size unless it is told to `grow` or `shrink`. Text that is given
//! too little room gets smaller, and then ends in an ellipsis.

mod element;
pub mod sizes;
mod solve;

pub use element::{Element, column, maybe, painted, paragraph, row, space, text};
