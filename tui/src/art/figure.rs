//! Draws a posed puppet, with an ink outline.

use downbeat_content::art::{ArtMedium, Inks, Outline, PosedBones, Posture, Shape};
use downbeat_content::story::art::guest;
use downbeat_view::palette::{LIMELIGHT, NIGHT, Rgb};
use glam::{Affine2, Vec2, vec2};

use super::canvas::{DotCanvas, mix};
use super::coat::Coat;
use super::raster::{self, Run};

const INK: Rgb = [0x0a, 0x06, 0x18];

/// On a smaller puppet, inner lines would eat the parts that they are meant to show.
const EDGED_HEIGHT_MIN: f32 = 40.0;

pub struct PlacedPuppet {
    pub posture: Posture,
    /// In pixels.
    pub feet: Vec2,
    pub height: f32,
    /// 1 for right and -1 for left.
    pub facing: f32,
    /// Inks that it wears in place of its own.
    pub outfit: Option<&'static Inks>,
    /// A colour laid over it, and how much.
    pub wash: (Rgb, f32),
    /// The time in the clips of any guests that it has.
    pub guest_time: f32,
}

impl PlacedPuppet {
    pub fn new(posture: Posture, feet: Vec2, height: f32) -> Self {
        Self {
            posture,
            feet,
            height,
            facing: 1.0,
            outfit: None,
            wash: (NIGHT, 0.0),
            guest_time: 0.0,
        }
    }

    pub fn shadow(&self, canvas: &mut DotCanvas) {
        let half = vec2(self.height * 0.24, 0.0);
        let thickness = self.height * 0.02;
        raster::stroke((self.feet - half, thickness), (self.feet + half, thickness), &mut |run| {
            canvas.run(run, [0x20, 0x08, 0x30], 0.45);
        });
    }

    pub fn draw(&self, canvas: &mut DotCanvas) {
        self.draw_at(canvas, raster::place(self.feet, self.height / 100.0, self.facing));
    }

    fn draw_at(&self, canvas: &mut DotCanvas, place: Affine2) {
        let skeleton = self.posture.skeleton(place).snapped(vec2(2.0, 1.0));
        let mut parts: Vec<(&Shape, Vec<Run>)> = Vec::new();
        for part in self.posture.puppet.parts.iter().filter(|it| it.is_in(ArtMedium::Terminal)) {
            let mut runs = Vec::new();
            self.cover(part, &skeleton, &mut |run| runs.push(run));
            if let Some((_, host)) = parts.iter().rfind(|it| !it.0.clip).filter(|_| part.clip) {
                runs = raster::clipped(&runs, host);
            }
            parts.push((part, runs));
        }
        let solid = parts.iter().filter(|(part, _)| part.alpha.is_none() && !part.soft);
        solid.for_each(|(_, runs)| outline(canvas, runs));
        for (part, runs) in parts {
            if let Outline::Guest(words) = &part.outline {
                self.draw_guest(canvas, part, words, &skeleton);
                continue;
            }
            if part.edged && self.height >= EDGED_HEIGHT_MIN {
                outline(canvas, &runs);
            }
            let coat = Coat::of(part, &runs, |name| self.ink(name));
            runs.into_iter().for_each(|run| coat.paint(canvas, run, self.facing));
        }
    }

    fn draw_guest(&self, canvas: &mut DotCanvas, part: &Shape, words: &[String], on: &PosedBones) {
        let Some((posture, place)) = guest(part, words, on, self.guest_time) else { return };
        let (height, facing) =
            (place.x_axis.length() * 100.0, -place.matrix2.determinant().signum());
        Self { posture, height, facing, outfit: None, ..*self }.draw_at(canvas, place);
    }

    fn ink(&self, name: &str) -> Rgb {
        let worn = self.outfit.and_then(|inks| inks.get(name));
        let ink = worn.or_else(|| self.posture.puppet.inks.get(name));
        mix(ink.unwrap_or(LIMELIGHT), self.wash.0, self.wash.1)
    }

    fn cover(
        &self,
        part: &Shape,
        skeleton: &PosedBones,
        paint: &mut impl FnMut(Run),
    ) -> Option<()> {
        let Outline::Limb(stops) = &part.outline else {
            raster::shape(part, skeleton.shown(&part.on)?, paint);
            return Some(());
        };
        let scale = self.height / 100.0;
        let limb = self.posture.puppet.limbs.get(&part.on)?;
        let [root, joint, end] = skeleton.reach(limb, scale, self.facing)?;
        let stop = |[along, radius]: [f32; 2]| {
            let toward = if along < 1.0 { root } else { end };
            (joint.lerp(toward, (along - 1.0).abs()), radius * scale)
        };
        stops.windows(2).for_each(|pair| raster::stroke(stop(pair[0]), stop(pair[1]), paint));
        Some(())
    }
}

fn outline(canvas: &mut DotCanvas, runs: &[Run]) {
    for &(y, from, to) in runs {
        canvas.run((y, from - 1, to + 1), INK, 1.0);
        canvas.run((y - 1, from, to), INK, 1.0);
        canvas.run((y + 1, from, to), INK, 1.0);
    }
}
