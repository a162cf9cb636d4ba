//! Draws a place from its description in `content/art/scenery`, which the terminal draws too.

use downbeat_content::art::{
    self, ArtMedium, Layer, Outline, Pattern, Scenery, Shape, cut_corners,
};
use downbeat_content::noise::chance;
use glam::{Affine2, IVec2, Vec2, vec2};

use super::backdrop::Backdrop;
use crate::ui::draw::Icon;
use crate::ui::draw::colour::*;

/// Where on the page a place stands, and how large one of its units is there.
const HORIZON: f32 = 350.0;
const UNIT: f32 = HORIZON / Scenery::HEIGHT;
/// A pattern's pixel on the page: about a terminal's, or finer in a shape that is for us alone.
const PIXEL: f32 = 0.7 * UNIT;
const FINE_PIXEL: f32 = 0.25 * UNIT;

/// The stadium has no backdrop: it is the stage itself.
pub fn named(name: &str) -> Option<impl FnOnce(&mut Backdrop) + use<>> {
    let place =
        ["subway", "rooftops", "harbour", "market"].contains(&name).then(|| art::place(name))?;
    Some(move |set: &mut Backdrop| {
        sky(set, place);
        set.band(HORIZON, set.bottom, ink(place, "floor"));
        set.band(HORIZON, HORIZON + 2.0, ink(place, "kerb"));
        place.layers.iter().for_each(|it| layer(set, place, it));
        particles(set, place);
    })
}

fn ink(place: &Scenery, name: &str) -> Colour {
    place.inks.get(name).map_or(NIGHT, rgb)
}

/// Each band, and a step halfway to the next.
fn sky(set: &mut Backdrop, place: &Scenery) {
    let steps = place.sky.len() * 2;
    let level = |step: usize| HORIZON * step as f32 / steps as f32;
    for step in 0..steps {
        let [upper, lower] = [step / 2, step.div_ceil(2).min(place.sky.len() - 1)]
            .map(|band| ink(place, &place.sky[band]));
        let top = if step == 0 { set.top.min(0.0) } else { level(step) };
        set.band(top, level(step + 1), upper.mix(lower, 0.5));
    }
}

fn layer(set: &mut Backdrop, place: &Scenery, layer: &Layer) {
    let sway = layer
        .sway
        .map_or(Vec2::ZERO, |[x, y, seconds]| vec2(x, -y) * UNIT * set.sway(seconds, 0.0));
    let lefts = layer.width.map_or(vec![480.0], |width| {
        // One more at each end, since shapes may overhang their tile.
        let [first, last] = [set.left, set.right].map(|x| (x / UNIT / width).floor() as i32);
        (first - 1..=last + 1).map(|tile| tile as f32 * width * UNIT).collect()
    });
    for shape in layer.shapes_in(ArtMedium::Window) {
        let throb = if shape.pulse { set.throb } else { 0.0 };
        let colour =
            ink(place, &shape.ink).mix(CREAM, 0.2 * throb).faded(shape.alpha.unwrap_or(1.0));
        for left in &lefts {
            let tile = Affine2::from_scale_angle_translation(
                vec2(UNIT, -UNIT),
                0.0,
                vec2(*left, HORIZON) + sway,
            );
            for copy in shape.copies() {
                draw(set, shape, tile * Affine2::from_cols_array_2d(&copy), colour);
            }
        }
    }
}

fn draw(set: &mut Backdrop, shape: &Shape, place: Affine2, colour: Colour) {
    let (Outline::Area(points) | Outline::Round(points) | Outline::Line { points, .. }) =
        &shape.outline
    else {
        return;
    };
    let placed = |points: &[[f32; 2]]| -> Vec<Vec2> {
        points.iter().map(|point| place.transform_point2(Vec2::from(*point))).collect()
    };
    let mut corners = placed(points);
    let Some(&first) = corners.first() else { return };
    let [low, high] = [Vec2::min, Vec2::max].map(|pick| corners.iter().copied().fold(first, pick));
    let margin = (high - low).x * shape.halo.unwrap_or(0.0) + UNIT;
    if high.x + margin < set.left || low.x - margin > set.right {
        return;
    }
    if let Some(size) = shape.halo {
        let size = (high - low).max_element() * size * (1.0 + 0.2 * set.throb);
        set.disc(low.midpoint(high), size, colour.faded(0.17));
    }
    if matches!(shape.outline, Outline::Round(_)) && (high - low).max_element() > 4.0 * UNIT {
        corners = placed(&cut_corners(points));
    }
    if let Some([degrees, seconds]) = shape.swing {
        let turn = Vec2::from_angle(degrees.to_radians() * set.sway(seconds, first.x / 300.0));
        corners.iter_mut().for_each(|corner| *corner = first + turn.rotate(*corner - first));
    }
    match (&shape.outline, shape.pattern) {
        (Outline::Line { radius, .. }, _) => {
            for pair in corners.windows(2) {
                set.canvas.line(pair[0], pair[1], 2.0 * radius * UNIT, colour);
            }
        }
        (_, Some(pattern)) => marks(set, shape, pattern, [low, high], colour),
        _ if shape.fades => {
            // The mean opacity stays the shape's own.
            let reach = 2.0 * (low.midpoint(high) - first);
            let axis =
                if reach.x.abs() > reach.y.abs() { Vec2::X / reach.x } else { Vec2::Y / reach.y };
            let strong =
                Colour([colour.0[0], colour.0[1], colour.0[2], colour.0[3].saturating_mul(2)]);
            set.canvas.polygon(&corners, |at| strong.faded(1.0 - (at - first).dot(axis)));
        }
        _ => set.canvas.polygon(&corners, |_| colour),
    }
}

/// Windows, tiles, stars or ripples, on a grid from the top left corner of a box.
fn marks(
    set: &mut Backdrop,
    shape: &Shape,
    pattern: Pattern,
    [low, high]: [Vec2; 2],
    colour: Colour,
) {
    let Pattern(wide, tall, across, down, share) = pattern;
    let pixel = if shape.only.is_some() { FINE_PIXEL } else { PIXEL };
    let [mark, step] =
        [[wide, tall], [across, down]].map(|it| Vec2::from(it.map(f32::from)) * pixel);
    let count = ((high - low) / step - 0.01).ceil().as_ivec2();
    let [first, end] = [vec2(set.left, set.top), vec2(set.right, set.bottom) + step]
        .map(|corner| ((corner - low) / step).as_ivec2().max(IVec2::ZERO).min(count));
    for (column, row) in (first.x..end.x).flat_map(|x| (first.y..end.y).map(move |y| (x, y))) {
        let at = low + vec2(column as f32, row as f32) * step;
        let luck = |which: i32| chance(column + low.x as i32, (row + high.y as i32) * 4 + which);
        if luck(0) >= share {
            continue;
        }
        if !shape.glints {
            let size = mark.min(high - at);
            let light = if share < 1.0 { 0.55 + 0.45 * luck(1) } else { 1.0 };
            set.block([at.x, at.y, size.x, size.y], colour.faded(light));
            continue;
        }
        let (at, twinkle) = (at + vec2(luck(1), luck(2)) * (step - 2.0), set.sway(4.5, luck(3)));
        if wide == tall {
            set.canvas.icon(Icon::Gem, at, 2.5 + 4.5 * luck(2), colour.faded(0.7 + 0.3 * twinkle));
        } else {
            set.block([at.x + 7.0 * twinkle, at.y, mark.x * (0.5 + luck(1)), 2.0], colour);
        }
    }
}

fn particles(set: &mut Backdrop, place: &Scenery) {
    // Time stands still with reduced motion, and rain should not hang in the air.
    if set.seconds == 0.0 {
        return;
    }
    let field = vec2(set.right - set.left, HORIZON - set.top) / UNIT;
    for kind in &place.particles {
        let colour = ink(place, &kind.ink).faded(0.7);
        for index in 0..(f32::from(kind.count) * field.x / 50.0) as i32 {
            // The terminal's viewer runs through them, and ours stands.
            let streak = kind.streak(index, field.into(), f64::from(set.seconds) * 0.4);
            let [head, tail] = streak.map(|[x, y]| vec2(set.left + x * UNIT, HORIZON - y * UNIT));
            if kind.streak > 0.0 {
                set.canvas.line(tail, head, 1.2, colour.faded(0.6));
            } else {
                set.canvas.icon(Icon::Gem, head, 5.0, colour);
            }
        }
    }
}
