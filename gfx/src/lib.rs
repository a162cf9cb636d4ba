//! Downbeat in a window.

pub mod crowd;
mod cutout;
mod distance_field;
mod doctor;
mod fighters;
mod gpu;
mod mesh;
mod offscreen;
mod renderer;
#[cfg(test)]
mod shader_tests;
pub mod stage;
mod ui;
mod window;

pub use doctor::diagnose;
pub use offscreen::{Offscreen, RenderOptions, Stats};
pub use stage::Camera;
pub use window::run;

/// wgpu's errors run over many indented lines.
fn one_line(error: impl std::fmt::Display) -> String {
    error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
