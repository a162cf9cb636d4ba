//! A place as pieces: each layer, what glows on it with the beat, and each thing that swings.

use std::f32::consts::TAU;

use downbeat_content::art::{ArtMedium, Layer, Scenery, Shape};
use glam::{Affine2, Vec2, vec2};

use super::brush::{Brush, Coats, Mark};
use super::sheet::{Cutter, Patch, Piece, Sheet};

const LINE: f32 = 0.16;
/// All of a place that any window shows, in its own units.
const SEEN: [Vec2; 2] = [vec2(-110.0, -28.0), vec2(110.0, 64.0)];

/// Where a place is seen from, and when.
#[derive(Default)]
pub struct Vista {
    /// From its units to pixels, with x = 0 at the left edge.
    pub place: Affine2,
    /// In its units, like `travelled`.
    pub width: f32,
    pub travelled: f64,
    /// For what moves by itself.
    pub seconds: f64,
    pub throb: f32,
}

pub struct CutPlace {
    sheet: Sheet,
    layers: Vec<CutLayer>,
}

struct CutLayer {
    still: Piece,
    /// What pulses is laid on a second time.
    pulsing: Piece,
    /// Each with its pivot, and its degrees and seconds.
    swinging: Vec<(Piece, Vec2, [f32; 2])>,
}

impl CutPlace {
    pub fn new(scenery: &'static Scenery, scale: f32) -> Self {
        let (inks, light) = (&scenery.inks, vec2(0.6, 0.8));
        let brush = Brush { inks, line: LINE, light, scale, coats: Coats::Both };
        let mut cutter = Cutter::default();
        let layers = scenery.layers.iter().map(|layer| CutLayer::new(layer, brush, &mut cutter));
        let layers = layers.collect();
        Self { sheet: cutter.finish(), layers }
    }

    pub fn lay(&self, scenery: &Scenery, vista: &Vista, out: &mut Vec<Patch>) {
        let swung =
            |seconds: f32| ((vista.seconds / f64::from(seconds)).fract() as f32 * TAU).sin();
        for (layer, cut) in scenery.layers.iter().zip(&self.layers) {
            let sway = layer.sway.map_or(Vec2::ZERO, |[x, y, seconds]| vec2(x, y) * swung(seconds));
            let moved = vista.travelled * f64::from(layer.parallax)
                + vista.seconds * f64::from(layer.drift);
            let lefts: Vec<f32> = match layer.width {
                None => vec![vista.width / 2.0 - moved as f32],
                Some(width) => {
                    let first = -moved.rem_euclid(width.into()) as f32 - width;
                    let lefts = (0..).map(|tile| first + tile as f32 * width);
                    lefts.take_while(|left| *left < vista.width + width).collect()
                }
            };
            for left in lefts {
                let place = vista.place * Affine2::from_translation(sway + vec2(left, 0.0));
                self.sheet.lay(&cut.still, place, 1.0, out);
                if vista.throb > 0.05 {
                    self.sheet.lay(&cut.pulsing, place, vista.throb, out);
                }
                for (piece, pivot, [degrees, seconds]) in &cut.swinging {
                    let turn = degrees.to_radians() * swung(*seconds);
                    let turn = Affine2::from_angle_translation(turn, *pivot);
                    self.sheet.lay(
                        piece,
                        place * turn * Affine2::from_translation(-*pivot),
                        1.0,
                        out,
                    );
                }
            }
        }
    }
}

impl CutLayer {
    fn new(layer: &Layer, brush: Brush, cutter: &mut Cutter) -> Self {
        let marks = |wanted: fn(&Shape) -> bool| {
            let shapes = layer.shapes_in(ArtMedium::Window).filter(move |shape| wanted(shape));
            shapes.flat_map(Mark::all)
        };
        let mut tile = |wanted| {
            let (mut brush, [mut low, mut high]) = (brush, SEEN);
            let mut marks: Vec<_> = marks(wanted).collect();
            if let Some(width) = layer.width {
                // A whole number of pixels, with what overhangs each end brought round to the other.
                (brush.scale, low.x, high.x) = ((width * brush.scale).round() / width, 0.0, width);
                let around = |mark| [-width, 0.0, width].map(|by| Mark::moved(mark, by));
                marks = marks.iter().flat_map(around).flatten().collect();
            }
            let [bottom, top] = brush.reach(&marks).map(|corner| corner.y);
            let reach = [low.with_y(low.y.max(bottom)), high.with_y(high.y.min(top))];
            cutter.cut(brush.paint(&marks, reach))
        };
        let still = tile(|shape| shape.swing.is_none());
        let pulsing = tile(|shape| shape.pulse && shape.swing.is_none());
        let swinging = marks(|shape| shape.swing.is_some()).filter_map(|mark| {
            let (pivot, swing) = (*mark.path.points().first()?, mark.shape.swing?);
            let marks = [mark];
            let piece = cutter.cut(brush.paint(&marks, brush.reach(&marks)));
            Some((piece, vec2(pivot.x, pivot.y), swing))
        });
        Self { still, pulsing, swinging: swinging.collect() }
    }
}
