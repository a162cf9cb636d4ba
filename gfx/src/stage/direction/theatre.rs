//! Where the fighters' models stand among the flat actors of a scene, which the interface draws.

use downbeat_view::Actor;
use glam::{Vec3, vec3};

/// In the interface's units: a hundredth of the stage's width, the height of its floor, and one
/// of a puppet's own units.
pub const ACROSS: f32 = 9.2;
pub const FLOOR_ABOVE_FOOT: f32 = 166.0;
pub const PERSON: f32 = 1.9;
const METRE: f32 = 117.0;
/// The interface is at least this many units wide and high.
const PAGE: [f32; 2] = [960.0, 540.0];
pub(super) const DISTANCE: f32 = 7.0;

pub(super) fn stand(actor: &Actor) -> Vec3 {
    vec3((actor.across - 50.0) * ACROSS, actor.up * PERSON, 0.0) / METRE
}

/// For a level camera: its height, and half of what it sees at the stage, both in metres.
pub(super) fn sight(aspect: f32) -> (f32, f32) {
    let half = PAGE[1].max(PAGE[0] / aspect) / 2.0;
    ((half - FLOOR_ABOVE_FOOT) / METRE, half / METRE)
}
