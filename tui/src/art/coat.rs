//! How one shape is inked, dot by dot.

use downbeat_content::art::Shape;
use downbeat_view::palette::Rgb;

use super::canvas::{DotCanvas, mix};
use super::raster::Run;

/// Dots are too coarse for a soft edge, so the whole shape is thinner instead.
const SOFT_ALPHA: f32 = 0.4;

pub struct Coat {
    ink: Rgb,
    shade: Option<Rgb>,
    /// The ink of its foot, and its first and last rows.
    blend: Option<(Rgb, i32, i32)>,
    alpha: f32,
}

impl Coat {
    pub fn of(shape: &Shape, runs: &[Run], ink: impl Fn(&str) -> Rgb) -> Self {
        let rows = || runs.iter().map(|run| run.0);
        let blend = |foot: &str| Some((ink(foot), rows().min()?, rows().max()?));
        Self {
            ink: ink(&shape.ink),
            shade: shape.shade.as_deref().map(&ink),
            blend: shape.down_to.as_deref().and_then(blend),
            alpha: shape.alpha.unwrap_or(1.0) * if shape.soft { SOFT_ALPHA } else { 1.0 },
        }
    }

    /// The shade is on the side away from `facing`.
    pub fn paint(&self, canvas: &mut DotCanvas, (y, from, to): Run, facing: f32) {
        let ink = self.blend.map_or(self.ink, |(foot, top, bottom)| {
            mix(self.ink, foot, (y - top) as f32 / (bottom - top).max(1) as f32)
        });
        canvas.run((y, from, to), ink, self.alpha);
        if let Some(shade) = self.shade {
            let edge = (to - from) / 4;
            let back = if facing > 0.0 { (y, from, from + edge) } else { (y, to - edge, to) };
            canvas.run(back, shade, self.alpha);
        }
    }
}
