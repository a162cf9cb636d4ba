//! Paints shapes as the duel's fighters are lit: an ink line, a band of shade and a cool rim.

use downbeat_content::art::{Inks, Outline, Pattern, Point, Shape};
use downbeat_content::noise::chance;
use glam::{Affine2, Vec2, vec2};
use tiny_skia::{BlendMode, Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient};
use tiny_skia::{Paint, Path, PathBuilder, Pixmap, RadialGradient, Rect, Shader, SpreadMode};
use tiny_skia::{Stroke, Transform};

use super::sheet::Painting;

const INK: [u8; 3] = [0x0d, 0x08, 0x1e];
const RIM: [u8; 3] = [0xb8, 0xe8, 0xff];
/// How much of a shape's smaller side is in shade, and the most in ink lines' widths.
const SHADE_SHARE: f32 = 0.26;
const SHADE_MAX: f32 = 9.0;
/// A pattern's pixel in units: about a terminal's, or finer in a shape that is for the window alone.
const PATTERN_PIXEL: f32 = 0.7;
const FINE_PATTERN_PIXEL: f32 = 0.25;

/// One copy of a shape, where it goes.
pub struct Mark<'a> {
    pub shape: &'a Shape,
    pub path: Path,
}

/// Which of a shape's coats to put on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coats {
    Both,
    Line,
    Fill,
}

#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub inks: &'a Inks,
    /// In units, like `light`, which points toward it.
    pub line: f32,
    pub light: Vec2,
    /// In pixels a unit.
    pub scale: f32,
    pub coats: Coats,
}

impl<'a> Mark<'a> {
    pub fn all(shape: &'a Shape) -> Vec<Self> {
        let Some(path) = path_of(shape) else { return Vec::new() };
        let copy = |place| path.clone().transform(transform(Affine2::from_cols_array_2d(&place)));
        shape.copies().filter_map(copy).map(|path| Self { shape, path }).collect()
    }

    pub fn moved(&self, across: f32) -> Option<Self> {
        let path = self.path.clone().transform(Transform::from_translate(across, 0.0))?;
        Some(Self { shape: self.shape, path })
    }

    /// Its lower left and upper right corners.
    fn corners(&self) -> [Vec2; 2] {
        let bounds = self.path.bounds();
        [vec2(bounds.left(), bounds.top()), vec2(bounds.right(), bounds.bottom())]
    }

    fn halo(&self) -> Option<(Vec2, f32)> {
        let [low, high] = self.corners();
        Some((low.midpoint(high), (high - low).max_element() * self.shape.halo?))
    }
}

impl Brush<'_> {
    /// The lower left and upper right corners of all that these would cover.
    pub fn reach(&self, marks: &[Mark]) -> [Vec2; 2] {
        marks.iter().fold([Vec2::MAX, Vec2::MIN], |[low, high], mark| {
            let [own_low, own_high] = mark.corners();
            let more = mark.halo().map_or(0.0, |(_, radius)| radius) + 2.0 * self.line;
            [low.min(own_low - more), high.max(own_high + more)]
        })
    }

    pub fn paint(&self, marks: &[Mark], [low, high]: [Vec2; 2]) -> Option<Painting> {
        let size = ((high - low) * self.scale - 0.01).ceil().as_uvec2();
        let mut pixmap = Pixmap::new(size.x + 2, size.y + 2).filter(|_| size.min_element() > 0)?;
        let flip = vec2(self.scale, -self.scale);
        let corner = 1.0 - vec2(low.x, high.y) * flip;
        let to_pixels = Affine2::from_scale_angle_translation(flip, 0.0, corner);
        for (index, mark) in marks.iter().enumerate().filter(|(_, mark)| !mark.shape.clip) {
            let after = marks[index..].iter().skip_while(|it| std::ptr::eq(it.shape, mark.shape));
            let clipped: Vec<_> = after.take_while(|it| it.shape.clip).collect();
            self.mark(&mut pixmap, transform(to_pixels), mark, &clipped);
        }
        Some(Painting { pixmap, to_pixels })
    }

    fn mark(
        &self,
        on: &mut Pixmap,
        place: Transform,
        mark: &Mark,
        clipped: &[&Mark],
    ) -> Option<()> {
        let shape = mark.shape;
        if let Some((middle, radius)) = mark.halo() {
            let glow = glow(self.colour(&shape.ink, 0.5), middle, Vec2::splat(radius))?;
            fill(on, &PathBuilder::from_circle(middle.x, middle.y, radius)?, glow, place, OVER);
        }
        if self.coats != Coats::Fill {
            self.edge(on, place, mark, OVER);
        }
        if self.coats == Coats::Line {
            return None;
        } else if shape.shade.is_none() && clipped.is_empty() {
            fill(on, &mark.path, self.shader(mark)?, place, OVER);
            return None;
        }
        // On a pixmap of its own, all that follows its first coat stays inside that.
        let room = Rect::from_xywh(0.0, 0.0, on.width() as f32, on.height() as f32)?;
        let area = mark.path.bounds().transform(place)?.intersect(&room)?.round_out()?;
        let mut own = Pixmap::new(area.width() + 1, area.height() + 1)?;
        let place = place.post_translate(-area.x() as f32, -area.y() as f32);
        self.shaded(&mut own, place, mark)?;
        for inner in clipped {
            self.edge(&mut own, place, inner, WITHIN);
            fill(&mut own, &inner.path, self.shader(inner)?, place, WITHIN);
        }
        on.draw_pixmap(area.x(), area.y(), own.as_ref(), &<_>::default(), <_>::default(), None);
        Some(())
    }

    fn shaded(&self, on: &mut Pixmap, place: Transform, mark: &Mark) -> Option<()> {
        let Some(shade) = &mark.shape.shade else {
            fill(on, &mark.path, self.shader(mark)?, place, OVER);
            return Some(());
        };
        let [low, high] = mark.corners();
        let depth = ((high - low).min_element() * SHADE_SHARE).min(SHADE_MAX * self.line);
        let lit = |by: f32| place.pre_translate(self.light.x * by, self.light.y * by);
        let solid = |ink, alpha| Shader::SolidColor(colour(ink, alpha));
        let shade = self.inks.get(shade)?;
        let rim = [0, 1, 2].map(|at| shade[at].midpoint(RIM[at]));
        fill(on, &mark.path, solid(rim, mark.shape.alpha.unwrap_or(1.0)), place, OVER);
        fill(on, &mark.path, solid(shade, 1.0), lit((depth * 0.3).min(self.line)), WITHIN);
        fill(on, &mark.path, self.shader(mark)?, lit(depth), WITHIN);
        Some(())
    }

    /// Heavier on the side that is in shade, as a brush would leave it.
    fn edge(&self, on: &mut Pixmap, place: Transform, mark: &Mark, blend_mode: BlendMode) {
        if mark.shape.edged {
            let shader = Shader::SolidColor(colour(INK, 1.0));
            let weight = -0.3 * self.line * self.light;
            let paint = Paint { shader, blend_mode, ..<_>::default() };
            let place = place.pre_translate(weight.x, weight.y);
            on.stroke_path(&mark.path, &paint, &round(self.line), place, None);
        }
    }

    fn colour(&self, ink: &str, alpha: f32) -> Color {
        colour(self.inks.get(ink).unwrap_or(INK), alpha)
    }

    fn shader(&self, mark: &Mark) -> Option<Shader<'static>> {
        let (shape, [low, high]) = (mark.shape, mark.corners());
        let (alpha, middle) = (shape.alpha.unwrap_or(1.0), low.midpoint(high));
        let own = self.colour(&shape.ink, alpha);
        if shape.soft {
            glow(own, middle, (high - low) / 2.0)
        } else if let Some(foot) = &shape.down_to {
            blend([high.with_x(low.x), low], [own, self.colour(foot, alpha)])
        } else if shape.fades {
            let first = mark.path.points().first().map(|point| vec2(point.x, point.y))?;
            let reach = 2.0 * (middle - first);
            let axis = if reach.x.abs() > reach.y.abs() { Vec2::X } else { Vec2::Y };
            // The mean opacity stays the shape's own.
            let ends = [2.0 * alpha, 0.0].map(|alpha| self.colour(&shape.ink, alpha));
            blend([first, first + reach * axis], ends)
        } else {
            Some(Shader::SolidColor(own))
        }
    }
}

const OVER: BlendMode = BlendMode::SourceOver;
const WITHIN: BlendMode = BlendMode::SourceAtop;

fn fill(on: &mut Pixmap, path: &Path, shader: Shader, place: Transform, blend_mode: BlendMode) {
    let paint = Paint { shader, blend_mode, ..<_>::default() };
    on.fill_path(path, &paint, FillRule::Winding, place, None);
}

fn colour([red, green, blue]: [u8; 3], alpha: f32) -> Color {
    Color::from_rgba8(red, green, blue, (alpha * 255.0) as u8)
}

fn blend([from, to]: [Vec2; 2], [first, last]: [Color; 2]) -> Option<Shader<'static>> {
    let stops = vec![GradientStop::new(0.0, first), GradientStop::new(1.0, last)];
    let [from, to] = [from, to].map(|at| (at.x, at.y).into());
    LinearGradient::new(from, to, stops, SpreadMode::Pad, Transform::identity())
}

fn glow(colour: Color, middle: Vec2, radii: Vec2) -> Option<Shader<'static>> {
    let stop = |(out, strength): (f32, f32)| {
        let mut colour = colour;
        colour.apply_opacity(strength);
        GradientStop::new(out, colour)
    };
    let stops = [(0.0, 1.0), (0.3, 0.7), (0.65, 0.2), (1.0, 0.0)].map(stop).into();
    let place = transform(Affine2::from_scale_angle_translation(radii, 0.0, middle));
    let origin = tiny_skia::Point::zero();
    RadialGradient::new(origin, origin, 1.0, stops, SpreadMode::Pad, place)
}

fn transform(place: Affine2) -> Transform {
    let [a, b, c, d, x, y] = place.to_cols_array();
    Transform::from_row(a, b, c, d, x, y)
}

fn round(radius: f32) -> Stroke {
    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
    Stroke { width: 2.0 * radius, line_cap, line_join, ..<_>::default() }
}

fn path_of(shape: &Shape) -> Option<Path> {
    let mut path = PathBuilder::new();
    let mut trace = |points: &[Point]| {
        points.iter().take(1).for_each(|[x, y]| path.move_to(*x, *y));
        points.iter().skip(1).for_each(|[x, y]| path.line_to(*x, *y));
    };
    match &shape.outline {
        Outline::Area(points) => trace(points),
        Outline::Round(points) => return smooth(points),
        Outline::Lines { radius, strokes } => {
            strokes.iter().for_each(|points| trace(points));
            return path.finish()?.stroke(&round(*radius), 16.0);
        }
        Outline::Limb(_) | Outline::Guest(_) => return None,
    }
    path.close();
    let path = path.finish()?;
    shape.pattern.map_or(Some(path.clone()), |pattern| marks(shape, pattern, path.bounds()))
}

fn smooth(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    let start = Vec2::from(*points.last()?).midpoint(points[0].into());
    path.move_to(start.x, start.y);
    for (&[x, y], &next) in points.iter().zip(points.iter().cycle().skip(1)) {
        let end = vec2(x, y).midpoint(next.into());
        path.quad_to(x, y, end.x, end.y);
    }
    path.close();
    path.finish()
}

/// A tapering stretch of a limb with round ends. Each end is a place along x, and a radius.
pub fn capsule([from, near]: Point, [to, far]: Point) -> Option<Path> {
    let cap = |x: f32, radius: f32, side: f32| {
        (0..=10).map(move |step| {
            let turn = Vec2::from_angle((step as f32 / 10.0 - 0.5) * std::f32::consts::PI);
            (vec2(x, 0.0) + turn * radius * side).into()
        })
    };
    smooth(&cap(from, near, -1.0).chain(cap(to, far, 1.0)).collect::<Vec<_>>())
}

/// Windows, tiles, stars or ripples, on a grid from the top left corner of a box.
fn marks(
    shape: &Shape,
    Pattern(wide, tall, across, down, share): Pattern,
    of: Rect,
) -> Option<Path> {
    let pixel = if shape.only.is_some() { FINE_PATTERN_PIXEL } else { PATTERN_PIXEL };
    let [mark, step] =
        [[wide, tall], [across, down]].map(|it| Vec2::from(it.map(f32::from)) * pixel);
    let size = vec2(of.width(), of.height());
    let (count, mut path) = ((size / step - 0.01).ceil().as_ivec2(), PathBuilder::new());
    for (column, row) in (0..count.x).flat_map(|x| (0..count.y).map(move |y| (x, y))) {
        let luck = |which| chance(column + of.left() as i32, (row + of.top() as i32) * 4 + which);
        let mut at = vec2(column as f32, row as f32) * step;
        let mut mark = mark.min(size - at);
        if shape.glints {
            at += vec2(luck(1), luck(2)) * step * 0.8;
            mark = if wide == tall { Vec2::splat(0.14 + 0.3 * luck(3)) } else { mark.with_y(0.22) };
        }
        let area = Rect::from_xywh(of.left() + at.x, of.bottom() - at.y - mark.y, mark.x, mark.y);
        match area.filter(|_| luck(0) < share) {
            Some(area) if shape.glints => path.push_oval(area),
            Some(area) => path.push_rect(area),
            None => {}
        }
    }
    path.finish()
}
