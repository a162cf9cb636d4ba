//! A painted place, with its sky, its floor and its particles.

use downbeat_content::art::{Scenery, place};

use super::prelude::*;
use crate::cutout::Vista;

/// Of the canvas, to one of a place's.
const UNIT: f32 = 8.25;

#[derive(Clone, Copy)]
pub struct Set {
    pub scenery: &'static Scenery,
    pub horizon: f32,
    pub travelled: f64,
    /// `None` stills it, and leaves out the particles.
    pub seconds: Option<f64>,
    pub throb: f32,
    /// Laid over it, by its own opacity.
    pub wash: Colour,
}

impl Set {
    pub fn new(name: &str, horizon: f32) -> Self {
        let wash = NIGHT.faded(0.0);
        Self { scenery: place(name), horizon, travelled: 0.0, seconds: None, throb: 0.0, wash }
    }

    pub fn ink(&self, name: &str) -> Colour {
        let ink = self.scenery.inks.get(name).map_or(NIGHT, rgb);
        ink.mix(self.wash.opaque(), f32::from(self.wash.0[3]) / 255.0)
    }

    /// How far the floor has moved, in the canvas's units, within a stretch that repeats.
    pub fn scrolled(&self, repeat: f32) -> f32 {
        (self.travelled * f64::from(UNIT)).rem_euclid(repeat.into()) as f32
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.sky(canvas);
        self.ground(canvas);
    }

    /// The frame starts here.
    pub fn sky(&self, canvas: &mut Canvas) {
        let sky = &self.scenery.sky;
        let band = Scenery::HEIGHT * UNIT / (sky.len() - 1).max(1) as f32;
        canvas.background(self.ink(&sky[0]), |canvas| {
            for (pair, step) in sky.windows(2).rev().zip(1_u8..) {
                let area = slab(0.0, self.horizon - band * f32::from(step), canvas.size.x, band);
                canvas.wash(area, [self.ink(&pair[0]), self.ink(&pair[1])]);
            }
            let floor = slab(0.0, self.horizon, canvas.size.x, canvas.size.y - self.horizon);
            canvas.wash(floor, [self.ink("floor"), self.ink("floor").mix(INK, 0.5)]);
            canvas.wash(Slab { height: HAIR, ..floor }, [self.ink("kerb"); 2]);
        });
    }

    pub fn ground(&self, canvas: &mut Canvas) {
        let (travelled, throb, seconds) = (self.travelled, self.throb, self.seconds.unwrap_or(0.0));
        let vista = Vista { travelled, throb, seconds, ..Vista::default() };
        canvas.place(self.scenery, self.horizon, UNIT, vista, self.wash);
        self.seconds.into_iter().for_each(|seconds| self.particles(canvas, seconds));
    }

    fn particles(&self, canvas: &mut Canvas, seconds: f64) {
        let field = vec2(canvas.size.x, self.horizon) / UNIT;
        for kind in &self.scenery.particles {
            let colour = self.ink(&kind.ink).mix(CREAM, 0.3).faded(0.7);
            for index in 0..(f32::from(kind.count) * field.x / 40.0) as i32 {
                let streak =
                    kind.streak(index, field.into(), seconds * 0.4 + self.travelled / 50.0);
                let [head, tail] = streak.map(|[x, y]| vec2(x * UNIT, self.horizon - y * UNIT));
                if head.distance(tail) > GAP {
                    canvas.line(tail, head, 1.2, colour.faded(0.6));
                } else {
                    canvas.glow(head, Vec2::splat(3.0 + (index % 3) as f32 * 1.5), colour);
                }
            }
        }
    }
}
