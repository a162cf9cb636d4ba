//! What a view asks of the stage: the lights' levels, the fighters' places and the camera.

mod ambience;
mod camera;
mod posed;
mod show;
pub mod theatre;

pub use ambience::Ambience;
pub use camera::{Camera, highway_lens, lens};
pub use posed::Posed;
#[cfg(test)]
pub use show::MARK;
pub use show::{GANTRY, Show, rgb};
