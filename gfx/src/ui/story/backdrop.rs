//! A page that bleeds to the edges of any window, for the story's places and its map.

use glam::{Vec2, vec2};

use crate::ui::Groove;
use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, Icon, Transform, slab};

/// A page of 960 by 540, and the part of the window that lies round it.
pub struct Backdrop<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
    /// It stands still with reduced motion.
    pub seconds: f32,
    pub throb: f32,
    /// How far shapes overlap so that no seam shows: at least a pixel.
    lap: f32,
}

/// A colour written as `0xRRGGBB`.
pub const fn paint(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    rgb([red, green, blue])
}

/// From 0 to 1, and always the same for the same place and `salt`.
pub fn chance(place: f32, salt: u32) -> f32 {
    downbeat_content::noise::chance(place.to_bits(), salt)
}

impl<'b> Backdrop<'_, 'b> {
    /// The page's top left corner goes at `corner`.
    pub fn on(
        canvas: &mut Canvas<'b>,
        corner: Vec2,
        groove: Groove,
        draw: impl FnOnce(&mut Backdrop),
    ) {
        let lap = canvas.point([1.0, 0.0]).x.max(1.5);
        let [left, top] = (-corner - lap).to_array();
        let [right, bottom] = (canvas.size - corner + lap).to_array();
        let seconds = if groove.calm { 0.0 } else { groove.age };
        canvas.posed(Transform::at(corner.x, corner.y), |canvas| {
            draw(&mut Backdrop {
                canvas,
                left,
                right,
                top,
                bottom,
                seconds,
                throb: groove.throb,
                lap,
            });
        });
    }

    /// Evenly spaced places right across the window, one of them in the middle.
    pub fn every(&self, pitch: f32) -> impl Iterator<Item = f32> + use<> {
        let reach = ((self.right - 480.0).max(480.0 - self.left) / pitch) as i32 + 1;
        (-reach..=reach).map(move |step| 480.0 + step as f32 * pitch)
    }

    /// Between -1 and 1, once in `period` seconds.
    pub fn sway(&self, period: f32, phase: f32) -> f32 {
        ((self.seconds / period + phase) * std::f32::consts::TAU).sin()
    }

    pub fn block(&mut self, [x, y, width, height]: [f32; 4], colour: Colour) {
        self.canvas.fill(slab(x, y, width, height).upright(), colour);
    }

    /// Right across the window.
    pub fn band(&mut self, from: f32, to: f32, colour: Colour) {
        self.block([self.left, from, self.right - self.left, to - from + self.lap], colour);
    }

    /// Flat steps of colour from the top of the window down to `horizon`.
    pub fn sky(&mut self, horizon: f32, [high, middle, low]: [Colour; 3]) {
        const STEPS: u8 = 12;
        self.band(self.top, 0.0, high);
        for step in 0..STEPS {
            let [from, to] = [step, step + 1].map(|step| f32::from(step) / f32::from(STEPS));
            let colour =
                high.mix(middle, (from * 2.0).min(1.0)).mix(low, (to * 2.0 - 1.0).max(0.0));
            self.band(from * horizon, to * horizon, colour);
        }
    }

    pub fn stars(&mut self, lowest: f32) {
        for x in self.every(23.0) {
            let y = self.top + (lowest - self.top) * chance(x, 1);
            let light = 0.55 + 0.3 * self.sway(4.0, chance(x, 2));
            self.canvas.icon(Icon::Gem, vec2(x, y), 2.0 + 4.0 * chance(x, 3), CREAM.faded(light));
        }
    }

    pub fn disc(&mut self, centre: Vec2, size: f32, colour: Colour) {
        self.canvas.icon(Icon::Disc, centre, size, colour);
    }

    /// A shape that widens downward by `spread` on each side, from a top `width` across.
    pub fn taper(&mut self, top: Vec2, [width, height, spread]: [f32; 3], colour: Colour) {
        let corners = [[-1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|[side, down]| top + vec2(side * (width / 2.0 + spread * down), height * down));
        self.canvas.polygon(&corners, |_| colour);
    }

    /// Buildings on `ground`, up to `height` tall, with a share of their windows lit.
    pub fn skyline(&mut self, [pitch, ground, height]: [f32; 3], wall: Colour, lit: f32) {
        for x in self.every(pitch) {
            let roof = ground - height * (0.4 + 0.6 * chance(x, 4));
            self.block([x, roof, pitch + 1.0, ground - roof], wall);
            let cap = pitch * (0.2 + 0.4 * chance(x, 5));
            self.block([x + pitch * 0.2, roof - pitch * 0.16, cap, pitch * 0.2], wall);
            if chance(x, 6) < 0.3 {
                self.block([x + pitch * 0.3, roof - pitch * 0.6, 2.0, pitch * 0.6], wall);
            }
            let step = pitch / 5.0;
            for window in 0..((ground - roof) / step / 1.4) as u32 * 4 {
                if chance(x, 7 + window) < lit {
                    let [column, floor] = [window % 4, window / 4].map(|it| it as f32);
                    let at = vec2(x, roof) + vec2(column + 0.75, floor * 1.4 + 0.6) * step;
                    let light = wall.mix(GOLD, 0.3 + 0.6 * chance(at.x, window));
                    self.block([at.x, at.y, step * 0.5, step * 0.7], light);
                }
            }
        }
    }
}
