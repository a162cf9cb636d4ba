//! The stage on the GPU: its bindings, render targets and a renderer for each kind of thing.

pub mod bindings;
pub mod fighters;
pub mod per_stage;
pub mod post;
pub mod props;
pub mod sprites;
pub mod targets;
pub mod uniforms;
pub mod venue_buffers;
