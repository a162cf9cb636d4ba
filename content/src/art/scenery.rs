//! Places. A place is 40 units high, and stands on y = 0.

use serde::Deserialize;

use super::{Inks, Shape};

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
    /// The heights at which rows of spectators stand, behind its shapes.
    pub crowd: Vec<f32>,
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
