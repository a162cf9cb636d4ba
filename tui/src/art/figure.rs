//! Draws a posed puppet, with an ink outline.

use downbeat_content::art::{Inks, Outline, Shape};
use downbeat_view::palette::{LIMELIGHT, NIGHT, Rgb};
use glam::{Vec2, vec2};

use super::canvas::{DotCanvas, mix};
use super::posture::{PosedBones, Posture};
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
}

impl PlacedPuppet {
    pub fn new(posture: Posture, feet: Vec2, height: f32) -> Self {
        Self { posture, feet, height, facing: 1.0, outfit: None, wash: (NIGHT, 0.0) }
    }

    pub fn shadow(&self, canvas: &mut DotCanvas) {
        let half = vec2(self.height * 0.24, 0.0);
        let thickness = self.height * 0.02;
        raster::stroke((self.feet - half, thickness), (self.feet + half, thickness), &mut |run| {
            canvas.run(run, [0x20, 0x08, 0x30], 0.45);
        });
    }

    pub fn draw(&self, canvas: &mut DotCanvas) {
        let place = raster::place(self.feet, self.height / 100.0, self.facing);
        let skeleton = self.posture.skeleton(place);
        let cover = |part| {
            let mut runs = Vec::new();
            self.cover(part, &skeleton, &mut |run| runs.push(run));
            (part, runs)
        };
        let parts: Vec<_> = self.posture.puppet.parts.iter().map(cover).collect();
        parts.iter().for_each(|(_, runs)| outline(canvas, runs));
        for (part, runs) in parts {
            if part.edged && self.height >= EDGED_HEIGHT_MIN {
                outline(canvas, &runs);
            }
            let (ink, shade) = (self.ink(&part.ink), part.shade.as_ref().map(|it| self.ink(it)));
            for (y, from, to) in runs {
                canvas.run((y, from, to), ink, 1.0);
                let edge = (to - from) / 4;
                let back =
                    if self.facing > 0.0 { (y, from, from + edge) } else { (y, to - edge, to) };
                canvas.run(back, shade.unwrap_or(ink), 1.0);
            }
        }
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
            let bone = skeleton.bone(&part.on).filter(|bone| bone.matrix2.determinant() != 0.0)?;
            raster::shape(part, bone, paint);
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
