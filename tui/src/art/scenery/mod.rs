//! Paints a place: its sky, its parallax layers and its particles.
//!
//! Scenery is drawn in whole pixels and moves by whole pixels, so that between two frames most of
//! it stays as it was.

mod crowd;

pub use crowd::Audience;

use downbeat_content::art::{
    ArtMedium, Layer, Lights, Outline, Particles, Pattern, Scenery, Shape,
};
use downbeat_content::noise::chance;
use downbeat_view::palette::{LIMELIGHT, NIGHT, Rgb};
use glam::vec2;

use super::canvas::{DotCanvas, luma, mix};
use super::coat::Coat;
use super::raster::{self, Run, nearest};

/// Under that of any lane's colour, as the notes must be the brightest thing.
const LUMA_MAX: u8 = 172;

/// A place, and the moment at which it is seen.
pub struct SceneryView {
    pub scenery: &'static Scenery,
    /// The row of pixels that it stands on.
    pub horizon: i32,
    /// In pixels a unit.
    pub scale: f32,
    /// How far the viewer has come, in the place's units.
    pub travelled: f64,
    /// For what moves by itself. `None` stills it, and leaves out the particles.
    pub seconds: Option<f64>,
    /// Whether trains and clouds pass as those seconds do.
    pub drifts: bool,
    pub throb: f32,
    /// On a stage: the beats so far, and how high its lights are.
    pub beat: i64,
    pub lights: Lights,
    pub audience: Audience,
}

impl SceneryView {
    pub fn still(scenery: &'static Scenery, horizon: i32) -> Self {
        let audience = Audience::default();
        // A low strip shows only the foot of the place, as all of it would be too small to read.
        let scale = (horizon as f32 / Scenery::HEIGHT).max(0.5);
        Self {
            scenery,
            horizon,
            scale,
            travelled: 0.0,
            seconds: None,
            drifts: true,
            throb: 0.0,
            beat: 0,
            lights: Lights::Verse,
            audience,
        }
    }

    pub fn ink(&self, name: &str) -> Rgb {
        subdued(self.scenery.inks.get(name).unwrap_or(NIGHT))
    }

    /// Paints down to the horizon, and a floor below it.
    pub fn draw(&self, canvas: &mut DotCanvas) {
        let (width, sky) = (canvas.width(), &self.scenery.sky);
        for y in 0..self.horizon {
            let height = (self.horizon - 1 - y) as f32 / self.scale / Scenery::HEIGHT;
            let band = (sky.len() - 1).saturating_sub((height * sky.len() as f32) as usize);
            canvas.fill(0, y, width, 1, self.ink(&sky[band]));
        }
        let layers = |over| self.scenery.layers.iter().filter(move |it| it.over_floor == over);
        layers(false).for_each(|layer| self.layer(canvas, layer));
        if let Some(seconds) = self.seconds {
            self.scenery.particles.iter().for_each(|kind| self.particles(canvas, kind, seconds));
        }
        canvas.fill(0, self.horizon, width, canvas.height(), self.ink("floor"));
        canvas.fill(0, self.horizon, width, 1, self.ink("kerb"));
        layers(true).for_each(|layer| self.layer(canvas, layer));
    }

    /// Two steps of light, so that a lamp's cells change twice a beat and not every frame.
    fn is_on_the_beat(&self) -> bool {
        self.throb > 0.4
    }

    fn is_cued(&self, shape: &Shape) -> bool {
        let is_its_beat = shape
            .beat
            .is_none_or(|(which, of)| self.beat.rem_euclid(of.get().into()) == i64::from(which));
        is_its_beat && shape.lights <= self.lights && (!shape.flash || self.is_on_the_beat())
    }

    fn layer(&self, canvas: &mut DotCanvas, layer: &Layer) {
        let drifted = self.seconds.filter(|_| self.drifts).unwrap_or(0.0) * f64::from(layer.drift);
        let units = self.travelled * f64::from(layer.parallax) + drifted;
        let scrolled = (units * f64::from(self.scale)).floor() as i32;
        let lefts: Vec<i32> = match layer.width {
            None => vec![canvas.width() / 2 - scrolled],
            Some(width) => {
                let tile = nearest(width * self.scale).max(1);
                (-scrolled.rem_euclid(tile)..canvas.width()).step_by(tile as usize).collect()
            }
        };
        self.crowd(canvas, layer, &lefts, scrolled);
        let (mut runs, mut host) = (Vec::new(), Vec::new());
        for shape in layer.shapes_in(ArtMedium::Terminal).filter(|shape| self.is_cued(shape)) {
            runs.clear();
            let place = raster::place(vec2(0.0, self.horizon as f32), self.scale, 1.0);
            raster::shape(shape, place, &mut |run| runs.push(run));
            // Only curves and wires gain from the finer dots.
            let is_blocky = matches!(&shape.outline, Outline::Area(points) if points.len() < 16);
            if is_blocky || shape.pattern.is_some() {
                for (_, from, to) in &mut runs {
                    *from = (*from + 1) & !1;
                    *to = ((*to + 1) & !1).max(*from + 2);
                }
            }
            if let Some(pattern) = shape.pattern {
                runs = marks(&runs, pattern);
            }
            if shape.clip {
                runs = raster::clipped(&runs, &host);
            } else {
                host.clone_from(&runs);
            }
            let lit = if shape.pulse && self.is_on_the_beat() { 0.25 } else { 0.0 };
            let ink = |name: &str| subdued(mix(self.ink(name), LIMELIGHT, lit));
            let coat = Coat::of(shape, &runs, ink);
            for left in &lefts {
                for &(y, from, to) in &runs {
                    coat.paint(canvas, (y, left * 2 + from, left * 2 + to), 1.0);
                }
            }
        }
    }

    fn particles(&self, canvas: &mut DotCanvas, kind: &Particles, seconds: f64) {
        let (field, ink) = (vec2(canvas.width() as f32, self.horizon as f32), self.ink(&kind.ink));
        let count =
            (f32::from(kind.count) * field.x / self.scale / 100.0 * self.scale.min(1.0)) as i32;
        for index in 0..count {
            let [at, end] = kind
                .streak(index, (field / self.scale).into(), seconds)
                .map(|[x, y]| vec2(x * self.scale, field.y - y * self.scale));
            let tail = at - end;
            let steps = tail.abs().max_element() as i32 + 1;
            for step in 0..steps {
                let pixel = (at - tail * step as f32 / steps as f32).as_ivec2();
                canvas.set(pixel.x, pixel.y, ink);
            }
        }
    }
}

fn subdued(ink: Rgb) -> Rgb {
    mix([0; 3], ink, f32::from(LUMA_MAX) / f32::from(luma(ink).max(1)))
}

/// The parts of `runs` that a pattern inks.
fn marks(runs: &[Run], Pattern(wide, high, across, down, share): Pattern) -> Vec<Run> {
    let [wide, high, across, down] = [wide * 2, high, across * 2, down].map(i32::from);
    let top = runs.first().map_or(0, |run| run.0);
    let start = runs.iter().map(|run| run.1).min().unwrap_or(0);
    let mut marks = Vec::new();
    for &(y, from, to) in runs.iter().filter(|run| (run.0 - top) % down < high) {
        let lefts = (from - (from - start) % across..to).step_by(across as usize);
        let chosen = lefts.filter(|&x| chance(x, (y - top) / down) < share);
        marks.extend(chosen.map(|x| (y, x.max(from), (x + wide).min(to))));
    }
    marks
}
