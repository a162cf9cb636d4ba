//! Places, as both frontends draw them. A place is 40 units high, and stands on y = 0.

use serde::Deserialize;

use super::{ArtMedium, Inks, Point, Shape};
use crate::noise::chance;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    pub inks: Inks,
    /// Bands of ink, from the top down.
    pub sky: Vec<String>,
    /// From far to near.
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub particles: Vec<Particles>,
    /// Without it, its crowd is that of the stadium.
    pub spectators: Option<Spectators>,
}

/// Who comes to a stage.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spectators {
    /// A name in `art/sprites.toml`. Its frames are still, stirred and cheering.
    pub sprite: String,
    /// In units.
    pub height: f32,
    /// The ink of what they wear, and the inks of what they hold up.
    pub clothes: String,
    pub holding: [String; 4],
    /// The share of them that would ever jump.
    pub lively: f32,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    /// It repeats after this many units. Without a width it is drawn once, about the middle.
    pub width: Option<f32>,
    /// How far it moves as the viewer travels one unit.
    pub parallax: f32,
    /// Its own speed to the left, in units a second.
    pub drift: f32,
    /// In the window it floats to and fro: units across, units up, and seconds a swing.
    pub sway: Option<[f32; 3]>,
    /// The heights at which rows of spectators stand, behind its shapes.
    pub crowd: Vec<f32>,
    /// Where along each row they are. With none, they stand shoulder to shoulder.
    pub seats: Vec<f32>,
    /// In the terminal it is drawn over the floor, which otherwise hides all below y = 0.
    pub over_floor: bool,
    pub shapes: Vec<Shape>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Particles {
    pub ink: String,
    /// How many there are in 100 units of width.
    pub count: u16,
    /// In units a second.
    pub velocity: [f32; 2],
    /// How many seconds of its path each one shows.
    #[serde(default)]
    pub streak: f32,
}

impl Scenery {
    pub const HEIGHT: f32 = 40.0;
}

impl Layer {
    /// From back to front.
    pub fn shapes_in(&self, frontend: ArtMedium) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(move |shape| shape.is_in(frontend))
    }
}

impl Particles {
    /// The head and the tail of one of them, in a field of this size that it wraps round.
    pub fn streak(&self, index: i32, field: Point, seconds: f64) -> [Point; 2] {
        let luck = |which: usize| chance(index, which + self.ink.len() * 3);
        let velocity = self.velocity.map(|speed| speed * (0.6 + luck(2)));
        let head = [0, 1].map(|axis| {
            let flown = f64::from(luck(axis) * field[axis]) + f64::from(velocity[axis]) * seconds;
            flown.rem_euclid(f64::from(field[axis].max(1.0))) as f32
        });
        [head, [0, 1].map(|axis| head[axis] - velocity[axis] * self.streak)]
    }
}
