//! The flat playfield. It is painted from back to front with the notes last, so nothing covers one.

mod backdrop;
mod floor;
mod geometry;
mod notes;
mod shapes;
mod skinned;

use downbeat_view::{LaneScene, Look, Playfield, ReadoutPlace, Screen, Skin, View};
pub use geometry::FieldGeometry;

use super::prelude::*;
use super::readouts;

/// The width that the song's and the score's plates are laid out in.
const PLATES: f32 = 262.0;
/// A narrower wing gives its plates to the other.
const WING_MIN: f32 = 150.0;

/// Whether this view is a flat playfield, which has no stage behind it.
pub fn is_flat(view: &View) -> bool {
    match &view.screen {
        Screen::Lanes(scene) => view.look.is_flat(scene),
        screen => matches!(screen, Screen::SideBySide(_)),
    }
}

/// Paints the whole canvas. The lanes keep within `room`.
pub fn draw(
    canvas: &mut Canvas,
    room: Slab,
    scene: &LaneScene,
    look: &Look,
    groove: Groove,
) -> FieldGeometry {
    let field = FieldGeometry::new(room, scene.keys.len(), look, skin(scene));
    canvas.background(floor::FLOOR, |canvas| {
        backdrop::draw(canvas, field.area, scene.art.background.as_ref(), look.playfield.dim);
        floor::lanes(canvas, &field, &look.playfield);
    });
    let wings = field.wings(room);
    // A preview has only part of the window.
    if room.width == canvas.size.x {
        plates(canvas, wings, scene);
    }
    play(canvas, &field, wings, scene, look, groove);
    field
}

/// Two playfields that meet near the middle, with each player's plates at the outer edge.
pub fn side_by_side(
    canvas: &mut Canvas,
    room: Slab,
    scenes: &[LaneScene; 2],
    look: &Look,
    groove: Groove,
) {
    let halves = [0, 1].map(|side| room.upright().part(side as f32 / 2.0, (side + 1) as f32 / 2.0));
    let fields = [0, 1].map(|side| {
        let playfield = Playfield { position: [0.9, -0.9][side], ..look.playfield };
        let scene = &scenes[side];
        FieldGeometry::new(
            halves[side],
            scene.keys.len(),
            &Look { playfield, ..*look },
            skin(scene),
        )
    });
    canvas.background(floor::FLOOR, |canvas| {
        let (first, last) = (fields[0].area, fields[1].area);
        let mut both = first;
        both.width = last.right() - first.x;
        backdrop::draw(canvas, both, scenes[0].art.background.as_ref(), look.playfield.dim);
        fields.iter().for_each(|field| floor::lanes(canvas, field, &look.playfield));
    });
    for ((field, half), scene) in fields.iter().zip(halves).zip(scenes) {
        plates(canvas, field.wings(half), scene);
        play(canvas, field, field.wings(half), scene, look, groove);
    }
}

fn skin(scene: &LaneScene) -> Option<&Skin> {
    scene.art.skin.as_deref().filter(|skin| skin.lanes.len() == scene.keys.len())
}

/// All that moves.
fn play(
    canvas: &mut Canvas,
    field: &FieldGeometry,
    wings: [Slab; 2],
    scene: &LaneScene,
    look: &Look,
    groove: Groove,
) {
    health(canvas, field, scene, groove);
    canvas
        .clipped(field.area, |canvas| floor::draw(canvas, field, scene, look, skin(scene), groove));
    read_outs(canvas, field, wings, scene, look, groove);
    let open = look.playfield.uncovered();
    let open = field.between(field.area, [field.y(*open.start()), field.y(*open.end())]);
    canvas.clipped(open, |canvas| notes::draw(canvas, field, scene, &look.playfield, skin(scene)));
}

/// The middle of the wing that has more room, half way down.
pub fn aside(field: &FieldGeometry, room: Slab) -> Vec2 {
    let [left, right] = field.wings(room);
    if left.width > right.width + 1.0 { left } else { right }.at(0.5, 0.55)
}

fn plates(canvas: &mut Canvas, [left, right]: [Slab; 2], scene: &LaneScene) {
    let (song, score) = (readouts::song(scene), readouts::score(scene));
    let mut lay = |plates: Element, wing: Slab, is_right: bool| {
        let scale = ((wing.width - PAD) / PLATES).clamp(0.01, 1.0);
        let x = if is_right { wing.right() - PLATES * scale } else { wing.x };
        canvas.posed(Transform::at(x, SNUG).scaled(scale), |canvas| {
            plates.draw(canvas, slab(0.0, 0.0, PLATES, (wing.height - PAD) / scale));
        });
    };
    if left.width < WING_MIN && right.width > left.width + 1.0 {
        lay(column([song.mirrored(true), score.grow()]), right, true);
    } else if right.width < WING_MIN && left.width > right.width + 1.0 {
        lay(column([song, score.mirrored(true).grow()]), left, false);
    } else {
        lay(song, left, false);
        lay(score, right, true);
    }
}

/// A gauge against the right edge of the lanes, where the eye already is.
fn health(canvas: &mut Canvas, field: &FieldGeometry, scene: &LaneScene, groove: Groove) {
    let beside = slab(field.area.right() + 6.0, 0.0, 10.0, 0.0);
    let tube = field.between(beside, [field.y(0.0), field.y(0.55)]);
    canvas.fill(tube, INK);
    canvas
        .fill(tube.grown(-HAIR, -HAIR).layer(1.0 - scene.health, 1.0), rgb(scene.health_colour()));
    let size = PLAIN * (1.0 + if scene.is_failing() { 0.25 * groove.throb } else { 0.0 });
    canvas.inked_icon(Icon::Heart, tube.at(0.5, 1.0) + vec2(1.0, SNUG), size, MAGENTA);
}

fn read_outs(
    canvas: &mut Canvas,
    field: &FieldGeometry,
    [left, right]: [Slab; 2],
    scene: &LaneScene,
    look: &Look,
    groove: Groove,
) {
    let chosen = &look.playfield;
    let (wing, outward) =
        if left.width + 40.0 >= right.width { (left, -1.0) } else { (right, 1.0) };
    let middle = field.area.centre().x;
    let beside = middle + outward * (field.area.width / 2.0 + (wing.width / 2.0).min(116.0));
    let mut put = |place: ReadoutPlace, further: f32, read_out: Element| {
        let (x, room) = if place.is_on_lanes() { (middle, f32::MAX) } else { (beside, wing.width) };
        let at = vec2(x, field.y(place.ahead()) + field.away() * further);
        let pose = Transform::at(at.x, at.y).scaled((room / 200.0).min(1.0));
        if place != ReadoutPlace::Off {
            canvas.posed(pose, |canvas| read_out.draw_on(canvas, Vec2::ZERO));
        }
    };
    let skinned =
        scene.art.skin.as_deref().and_then(|it| skinned::verdict(it, scene, field, groove));
    put(chosen.judgement, 0.0, skinned.unwrap_or_else(|| readouts::verdict(scene, groove)));
    match chosen.combo {
        ReadoutPlace::Beside => put(chosen.combo, 86.0, readouts::combo(scene, groove)),
        place => put(place, 44.0, readouts::quiet_combo(scene)),
    }
    let bar = readouts::error_bar(scene, field.area.width.clamp(150.0, 240.0));
    match chosen.error_bar {
        ReadoutPlace::Edge => {
            bar.draw_on(canvas, vec2(middle, field.near_edge() + field.away() * 10.0))
        }
        place => put(place, -44.0, bar),
    }
}
