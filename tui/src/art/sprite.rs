//! Frame sprites and frame-by-frame effects.

use downbeat_content::art::{EFFECTS, SPRITES, SpriteFrame};
use downbeat_view::palette::{NIGHT, Rgb};
use glam::{Affine2, Vec2};

use super::canvas::{DotCanvas, mix};
use super::raster::{self, nearest};

pub struct PixelSprite {
    frame: &'static SpriteFrame,
    zoom: i32,
    own: Rgb,
    light: Rgb,
    fade: f32,
}

impl PixelSprite {
    /// The largest drawing of `name` within `height` pixels, at this `step` of its animation.
    pub fn new(name: &str, height: i32, step: usize, own: Rgb) -> Option<Self> {
        let frame = SPRITES.frame(name, height, step)?;
        let zoom = (height / frame.height.max(7)).max(1);
        Some(Self { frame, zoom, own, light: mix(own, [255; 3], 0.5), fade: 0.0 })
    }

    /// With its highlights in a colour of their own.
    pub fn lit(self, light: Rgb) -> Self {
        Self { light, ..self }
    }

    /// Sunk into the dark, by an amount from 0 to 1.
    pub fn faded(self, fade: f32) -> Self {
        Self { fade, ..self }
    }

    /// In pixels.
    pub fn height(&self) -> i32 {
        self.frame.height * self.zoom
    }

    pub fn draw(&self, canvas: &mut DotCanvas, centre: Vec2) {
        self.stamp(canvas, centre, 0, |dot| mix(self.ink(dot), NIGHT, self.fade));
    }

    /// With dark sides, which part it from whatever it overlaps.
    pub fn draw_edged(&self, canvas: &mut DotCanvas, centre: Vec2) {
        self.stamp(canvas, centre, 1, |_| NIGHT);
        self.draw(canvas, centre);
    }

    fn stamp(&self, canvas: &mut DotCanvas, centre: Vec2, spread: i32, ink: impl Fn(char) -> Rgb) {
        let left = nearest(centre.x * 2.0) - self.frame.width * self.zoom / 2;
        let top = nearest(centre.y - self.height() as f32 / 2.0);
        for &(x, y, dot) in &self.frame.dots {
            let (x, y, ink) = (left + x * self.zoom, top + y * self.zoom, ink(dot));
            for y in y..y + self.zoom {
                canvas.run((y, x - spread, x + self.zoom + spread), ink, 1.0);
            }
        }
    }

    fn ink(&self, dot: char) -> Rgb {
        match dot {
            '#' => self.own,
            '+' => self.light,
            '-' => mix(self.own, NIGHT, 0.3),
            _ => SPRITES.inks.get(dot.encode_utf8(&mut [0; 4])).unwrap_or(self.own),
        }
    }
}

/// Draws the frame for `progress`, and nothing once that has reached 1.
pub fn effect(canvas: &mut DotCanvas, name: &str, progress: f32, place: Affine2, own: Rgb) {
    let Some(frames) = EFFECTS.frames.get(name) else { return };
    for shape in frames.get((progress * frames.len() as f32) as usize).into_iter().flatten() {
        let (ink, alpha) =
            (EFFECTS.inks.get(&shape.ink).unwrap_or(own), shape.alpha.unwrap_or(1.0));
        raster::shape(shape, place, &mut |run| canvas.run(run, ink, alpha));
    }
}
