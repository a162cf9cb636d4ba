//! Flat inked shapes, which stay crisp at any size. `y` points up.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::num::NonZeroU8;

use serde::Deserialize;

use super::lettering;

pub type Point = [f32; 2];

/// Colours by name, each written as `0xRRGGBB`.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Inks(BTreeMap<String, u32>);

impl Inks {
    pub fn get(&self, name: &str) -> Option<[u8; 3]> {
        let [_, red, green, blue] = self.0.get(name)?.to_be_bytes();
        Some([red, green, blue])
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Shape {
    /// A guest has none.
    #[serde(default)]
    pub ink: String,
    #[serde(flatten)]
    pub outline: Outline,
    /// In a puppet, the bone or limb that carries it.
    #[serde(default)]
    pub on: String,
    /// The ink of the side that is turned from the light.
    pub shade: Option<String>,
    /// An ink line parts it from what lies behind.
    #[serde(default)]
    pub edged: bool,
    pub alpha: Option<f32>,
    /// It shows only inside the last shape before it that is not clipped.
    #[serde(default)]
    pub clip: bool,
    /// The ink that it blends into toward its foot.
    pub down_to: Option<String>,
    /// It thins out from its middle, as fog and lamplight do.
    #[serde(default)]
    pub soft: bool,
    /// Drawn again, flipped from left to right.
    #[serde(default)]
    pub mirror: bool,
    /// Drawn this many times round the origin.
    pub around: Option<u8>,
    /// Drawn this many times, moved by this much each time.
    pub repeat: Option<(u8, f32, f32)>,
    /// In scenery, which of its pixels are inked.
    pub pattern: Option<Pattern>,
    /// In scenery, it brightens on the beat.
    #[serde(default)]
    pub pulse: bool,
    /// On a stage, it is drawn only while the lights are at least this high.
    #[serde(default)]
    pub lights: Lights,
    /// On a stage, it is drawn only on one beat of every so many: which, from 0, and how many.
    pub beat: Option<(u8, NonZeroU8)>,
    /// On a stage, it is drawn only for the first moment of a beat.
    #[serde(default)]
    pub flash: bool,
    /// The one frontend that draws it: for detail that only suits one size of pixel.
    pub only: Option<ArtMedium>,
    /// In the window, its pattern's marks are scattered as stars or, if they are long, as ripples.
    #[serde(default)]
    pub glints: bool,
    /// In the window, a glow round it, so many times its size.
    pub halo: Option<f32>,
    /// In the window, it fades away from its first point, as a beam of light does.
    #[serde(default)]
    pub fades: bool,
    /// In the window, it swings about its first point: degrees each way, and seconds a swing.
    pub swing: Option<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ArtMedium {
    Terminal,
    Window,
}

/// How high a stage's lights are. They follow the shape of the song.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lights {
    #[default]
    Rest,
    Verse,
    Chorus,
}

impl Shape {
    pub fn is_in(&self, medium: ArtMedium) -> bool {
        self.only.is_none_or(|only| only == medium)
    }

    /// The columns of the affine transform that places each of its copies.
    pub fn copies(&self) -> impl Iterator<Item = [Point; 3]> + use<> {
        let (repeats, across, up) = self.repeat.unwrap_or((1, 0.0, 0.0));
        let turns = self.around.unwrap_or(1);
        let flips = [1.0, -1.0].into_iter().take(1 + usize::from(self.mirror));
        flips.flat_map(move |flip| (0..turns).map(move |turn| (flip, turn))).flat_map(
            move |(flip, turn)| {
                let (sin, cos) = (TAU * f32::from(turn) / f32::from(turns)).sin_cos();
                let moved = move |copy: f32| [across * flip * copy, up * copy];
                (0..repeats)
                    .map(move |copy| [[cos * flip, sin * flip], [-sin, cos], moved(copy.into())])
            },
        )
    }
}

/// Windows, tiles, stars and ripples: the width and height of a mark, the step across and down to
/// the next, all in pixels, and the share of the marks that are drawn.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Pattern(pub u8, pub u8, pub u8, pub u8, pub f32);

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Written")]
pub enum Outline {
    Area(Vec<Point>),
    /// An area whose corners stand for a smooth curve.
    Round(Vec<Point>),
    Lines {
        radius: f32,
        strokes: Vec<Vec<Point>>,
    },
    /// Pairs of a place on a limb (0 at its root, 1 at the joint, 2 at its end) and a radius.
    Limb(Vec<Point>),
    /// Another puppet by name, then the poses and clips that it takes.
    Guest(Vec<String>),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Written {
    Rect([f32; 4]),
    Oval([f32; 4]),
    Ring([f32; 5]),
    Star([f32; 5]),
    Poly(Vec<f32>),
    Curve(Vec<f32>),
    Line(Vec<f32>),
    Limb(Vec<f32>),
    /// The text, the middle of its baseline, its height and the radius of its line.
    Words(String, f32, f32, f32, f32),
    Guest(Vec<String>),
}

impl From<Written> for Outline {
    fn from(written: Written) -> Self {
        match written {
            Written::Rect([x, y, w, h]) => {
                Self::Area(vec![[x, y], [x + w, y], [x + w, y + h], [x, y + h]])
            }
            Written::Oval([x, y, across, up]) => Self::Round(round([x, y], 20, |_| [across, up])),
            Written::Ring([x, y, across, up, radius]) => {
                let mut points = round([x, y], 32, |_| [across, up]);
                points.push(points[0]);
                Self::Lines { radius, strokes: vec![points] }
            }
            Written::Star([x, y, outer, inner, tips]) => {
                Self::Area(round([x, y], tips as usize * 2, |at| [[outer, inner][at % 2]; 2]))
            }
            Written::Poly(numbers) => Self::Area(pairs(&numbers)),
            Written::Curve(numbers) => Self::Round(cut_corners(&cut_corners(&pairs(&numbers)))),
            Written::Line(numbers) => {
                let (&radius, points) = numbers.split_first().unwrap_or((&0.0, &[]));
                Self::Lines { radius, strokes: vec![pairs(points)] }
            }
            Written::Limb(numbers) => Self::Limb(pairs(&numbers)),
            Written::Words(text, x, y, height, radius) => {
                Self::Lines { radius, strokes: lettering::strokes(&text, [x, y], height) }
            }
            Written::Guest(words) => Self::Guest(words),
        }
    }
}

fn pairs(numbers: &[f32]) -> Vec<Point> {
    numbers.as_chunks().0.to_vec()
}

fn round([x, y]: Point, count: usize, radii: impl Fn(usize) -> Point) -> Vec<Point> {
    let point = |at| {
        let (sin, cos) = (TAU * at as f32 / count as f32).sin_cos();
        [x + sin * radii(at)[0], y + cos * radii(at)[1]]
    };
    (0..count).map(point).collect()
}

/// One round of Chaikin's smoothing.
fn cut_corners(points: &[Point]) -> Vec<Point> {
    let near = |a: &Point, b: &Point| [a[0] * 0.75 + b[0] * 0.25, a[1] * 0.75 + b[1] * 0.25];
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    edges.flat_map(|(a, b)| [near(a, b), near(b, a)]).collect()
}

/// Drawings shown one after another.
#[derive(Debug, Deserialize)]
pub struct Effects {
    pub inks: Inks,
    pub frames: BTreeMap<String, Vec<Vec<Shape>>>,
}
