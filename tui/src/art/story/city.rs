//! The map: a road through the city's five landmarks. Lights are on as far as the party has come,
//! and fog lies on the rest.

use std::f32::consts::PI;

use downbeat_content::noise::chance;
use downbeat_content::story::art::landmark;
use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA, NIGHT, Rgb};
use downbeat_view::{Reached, View, WorldMap};
use glam::{Vec2, vec2};

use super::Cutout;
use crate::art::canvas::{DotCanvas, mix};
use crate::art::cast;
use crate::art::figure::PlacedPuppet;
use crate::art::picture::{GREY, Picture};
use crate::art::raster::{self, nearest};

const LAND: Rgb = [0x1c, 0x16, 0x3c];
const WATER: Rgb = [0x16, 0x3a, 0x68];
const TARMAC: Rgb = [0x4a, 0x40, 0x78];
const TREE: Rgb = [0x22, 0x5c, 0x58];
const FOG: Rgb = [0x5c, 0x5a, 0x84];
const ROOFS: [Rgb; 4] =
    [[0x44, 0x30, 0x78], [0x58, 0x2c, 0x6c], [0x34, 0x38, 0x7c], [0x3c, 0x2c, 0x64]];
/// How far across each landmark is. The road runs right past three, and comes back above them.
const STOPS: [f32; 5] = [0.12, 0.38, 0.64, 0.63, 0.16];
const LOWER_STOPS: usize = 3;

/// The lie of the land, in pixels.
pub struct City {
    size: Vec2,
    zoom: i32,
    /// The top edge of each stretch of road.
    lower: i32,
    upper: i32,
}

impl City {
    pub fn new(width: i32, height: i32) -> Self {
        let zoom = (width / 56).min(height / 28).max(1);
        let spare = (height - 28 * zoom).max(0);
        // Each stretch lies on a whole row, to carry the names.
        let (lower, upper) = (height - 2 * zoom - spare / 4, 12 * zoom + spare * 2 / 5 + 1);
        let size = vec2(width as f32, height as f32);
        Self { size, zoom, lower: lower & !1, upper: upper & !1 }
    }

    /// The middle of the foot of a chapter's landmark.
    pub fn stop(&self, index: usize) -> (i32, i32) {
        let x = nearest(STOPS[index.min(STOPS.len() - 1)] * self.size.x);
        (x, if index < LOWER_STOPS { self.lower } else { self.upper })
    }

    pub fn draw(&self, picture: &mut Picture, map: &WorldMap, view: &View) {
        let is_still = view.look.reduced_motion || picture.is_calm();
        let beats = if is_still { 0.0 } else { view.pulse.beats.rem_euclid(4096.0) as f32 };
        let reached = map.places.iter().rposition(|place| place.standing != Reached::Ahead);
        let reached = reached.unwrap_or(0);
        if !picture.is_poor() {
            self.land(&mut picture.canvas, beats as i32);
            self.houses(&mut picture.canvas, reached);
        }
        self.road(picture, reached);
        if !picture.is_poor() {
            self.fog(&mut picture.canvas, reached, beats.floor());
        }
        for (index, place) in map.places.iter().enumerate() {
            let image = landmark(&place.scenery);
            let cutout = Cutout { zoom: self.zoom, ..Cutout::new(image, self.stop(index)) };
            let is_poor = picture.is_poor();
            if is_poor {
                cutout.rim(&mut picture.canvas, GREY);
            } else if index == map.selected && self.zoom > 1 {
                cutout.rim(&mut picture.canvas, GOLD);
            }
            cutout.draw(&mut picture.canvas, |ink| match place.standing {
                Reached::Ahead if is_poor => NIGHT,
                Reached::Ahead => mix(ink, mix(FOG, NIGHT, 0.55), 0.85),
                _ => ink,
            });
        }
        self.party(&mut picture.canvas, map, reached, (beats * 2.0).floor() / 2.0);
    }

    /// How far a point is from the shore: a river from the north, and the bay that it runs into.
    fn inland(&self, at: Vec2) -> f32 {
        let share = at / self.size;
        let course = 0.39 + 0.15 * share.y + 0.03 * (share.y * 8.0).sin();
        let river = ((share.x - course).abs() - 0.018 - 0.014 * share.y) * self.size.x;
        let bay = ((share - vec2(0.85, 1.15)) / vec2(0.4, 0.55)).length() - 1.0;
        river.min(bay * self.size.y * 0.6)
    }

    /// How much nearer a point is to a place that has been reached than to one that has not.
    fn clearness(&self, at: Vec2, reached: usize) -> f32 {
        let distance = |index: usize| {
            let (x, y) = self.stop(index);
            ((at - vec2(x as f32, (y - 5 * self.zoom) as f32)) * vec2(1.0, 1.6)).length()
        };
        let nearest = |stops: std::ops::Range<usize>| stops.map(distance).fold(999.0, f32::min);
        (nearest(reached + 1..STOPS.len()) - nearest(0..reached + 1)) / self.zoom as f32
    }

    fn land(&self, canvas: &mut DotCanvas, beat: i32) {
        for (x, y) in grid(canvas, 1, 1) {
            let ink = match self.inland(vec2(x as f32, y as f32)) {
                1.0.. => LAND,
                0.0.. => mix(LAND, DUSK, 0.3),
                _ if y % 2 == 0 && chance((x + y * 2 + beat) / 3, y) > 0.84 => {
                    mix(WATER, CYAN, 0.3)
                }
                depth => mix(WATER, NIGHT, (-depth / 4.0).floor() * 0.12),
            };
            canvas.set(x, y, ink);
        }
    }

    /// From the back to the front, so that each row of houses overlaps the last.
    fn houses(&self, canvas: &mut DotCanvas, reached: usize) {
        for (column, foot) in grid(canvas, 6, 5) {
            let (x, foot) = (column - foot / 5 % 2 * 3, foot + 4);
            let trait_of = |which: i32| chance(x, foot * 16 + which);
            let middle = vec2(x as f32 + 2.0, foot as f32 - 1.0);
            if self.inland(middle) < 3.5 {
                continue;
            }
            if trait_of(0) < 0.16 {
                canvas.fill(x, foot - 3, 5, 2, mix(TREE, NIGHT, 0.35));
                canvas.fill(x + 1, foot - 4, 3, 2, TREE);
                continue;
            }
            let (roof, tall) =
                (ROOFS[(trait_of(1) * 4.0) as usize], 3 + (trait_of(2) * 4.0) as i32);
            canvas.fill(x, foot - tall, 5, tall, mix(roof, NIGHT, 0.45));
            canvas.fill(x, foot - tall, 5, 1, roof);
            let is_lit = self.clearness(middle, reached) > 0.0;
            for window in 0..(tall - 1) / 2 * 2 {
                let light = [GOLD, GOLD, GOLD, CYAN, MAGENTA][(trait_of(3) * 5.0) as usize];
                let is_on = is_lit && trait_of(4 + window) > 0.55;
                let ink = if is_on { mix(light, roof, 0.4) } else { mix(roof, NIGHT, 0.75) };
                canvas.set(x + 1 + window % 2 * 2, foot - tall + 2 + window / 2 * 2, ink);
            }
        }
    }

    /// Its middle line is lit as far as the party has come.
    fn road(&self, picture: &mut Picture, reached: usize) {
        let half = self.zoom as f32;
        let (lower, upper) = (self.lower as f32 + half, self.upper as f32 + half);
        let (turn, radius) = ((self.size.x * 0.84) as i32, (lower - upper) / 2.0);
        let steps = (radius * PI) as i32;
        let bend = (0..steps).map(|step| {
            let way = Vec2::from_angle(PI * (0.5 - step as f32 / steps as f32));
            vec2(turn as f32, upper + radius) + way * vec2(self.size.x * 0.11, radius)
        });
        let back = (self.stop(STOPS.len() - 1).0..=turn).rev().map(|x| vec2(x as f32, upper));
        let path: Vec<_> =
            (0..turn).map(|x| vec2(x as f32, lower)).chain(bend).chain(back).collect();
        let here = self.stop(reached).0;
        let walked = if reached < LOWER_STOPS { here } else { 2 * turn + steps - here };

        let is_poor = picture.is_poor();
        let canvas = &mut picture.canvas;
        for (ink, radius) in [(NIGHT, half + 1.0), (TARMAC, half)].into_iter().filter(|_| !is_poor)
        {
            for pair in path.windows(2) {
                let paint = &mut |run| canvas.run(run, ink, 1.0);
                raster::stroke((pair[0], radius), (pair[1], radius), paint);
            }
        }
        for (at, step) in path.iter().zip(0..).filter(|(_, step)| step % 4 < 2) {
            let ink = if step <= walked { GOLD } else { DUSK };
            canvas.set(at.x as i32, nearest(at.y) - 1, ink);
        }
    }

    /// In a few flat steps, as banks of cloud.
    fn fog(&self, canvas: &mut DotCanvas, reached: usize, beats: f32) {
        for (x, y) in grid(canvas, 1, 1) {
            let at = vec2(x as f32, y as f32);
            let drift = (at + Vec2::X * beats) / self.zoom as f32;
            let billow = (drift.y * 0.7 + (drift.x * 0.16).sin() * 1.6).sin()
                * (drift.x * 0.11 + drift.y * 0.23).cos();
            let depth = (billow * 0.4 - self.clearness(at, reached) / 8.0).min(0.7 + billow * 0.3);
            let amount = (depth.max(0.0) * 4.0).ceil() / 4.0 * 0.72;
            canvas.tint(x, y, 1, 1, mix(FOG, LIMELIGHT, amount - 0.66), amount);
        }
    }

    /// On the road, just past the landmark.
    fn party(&self, canvas: &mut DotCanvas, map: &WorldMap, reached: usize, beats: f32) {
        let (x, y) = self.stop(reached);
        let (stature, pitch) = (5.0 + 5.0 * self.zoom as f32, 5 + 5 * self.zoom / 2);
        for (&musician, seat) in map.party.iter().zip(0..map.party.len() as i32).rev() {
            let feet = vec2((x + 6 * self.zoom + 4 + pitch * seat) as f32, y as f32);
            PlacedPuppet::new(cast::standing(musician, "groove", beats), feet, stature)
                .draw(canvas);
        }
    }
}

/// Points this far apart, row by row, to just past the edges.
fn grid(
    canvas: &DotCanvas,
    across: usize,
    down: usize,
) -> impl Iterator<Item = (i32, i32)> + use<> {
    let (width, height) = (canvas.width() + across as i32, canvas.height());
    (0..height).step_by(down).flat_map(move |y| (0..width).step_by(across).map(move |x| (x, y)))
}
