//! All that lies under the notes: lanes, beat lines, covers, triggers, keys and the light of a hit.

use downbeat_view::{
    FlashKind, HeroAct, LaneScene, Look, Playfield, Skin, during, ease_out, palette,
};

use super::geometry::FieldGeometry;
use super::shapes::NoteOutline;
use super::skinned;
use crate::ui::prelude::*;
use crate::ui::readouts::key_label;

/// The ground of the lanes.
pub const FLOOR: Colour = rgb([0x07, 0x05, 0x12]);
const FLARE_SECONDS: f32 = 0.2;
/// How far a pressed key lights its lane.
const BEAM: f32 = 130.0;

pub fn draw(
    canvas: &mut Canvas,
    field: &FieldGeometry,
    scene: &LaneScene,
    look: &Look,
    skin: Option<&Skin>,
    groove: Groove,
) {
    let chosen = &look.playfield;
    beat_lines(canvas, field, scene, chosen);
    match skin {
        Some(skin) => skinned::hint(canvas, field, skin),
        None => canvas.fill(across(field, field.hit, 1.5), DUSK.mix(FLOOR, 0.35)),
    }
    for (lane, key) in (0..).zip(&scene.keys) {
        let colour = rgb(chosen.lane_colour(lane, scene.row()));
        if key.lit > 0.0 {
            let beam =
                field.between(field.lane(lane), [field.hit, field.hit + field.away() * BEAM]);
            let ends = [colour.faded(0.0), colour.faded(0.2 * key.lit)];
            canvas.wash(beam, if field.away() < 0.0 { ends } else { [ends[1], ends[0]] });
        }
        match skin.and_then(|skin| Some((skin, skin.lanes[usize::from(lane)].keys.as_ref()?))) {
            Some((skin, keys)) => {
                skinned::key(canvas, field, lane, skin, &keys[usize::from(key.lit > 0.5)])
            }
            None => {
                let outline = NoteOutline::of(chosen.notes, field, lane);
                trigger(canvas, field, lane, outline, scene, colour, groove);
                let behind = (field.near_edge() - field.hit).abs();
                let from_line = outline.size.y / 2.0 + 17.0;
                if behind > from_line + 28.0 {
                    let at = field.point(lane, 0.0) - Vec2::Y * field.away() * from_line;
                    key_label(key, colour.mix(FLOOR, 0.3), field.lane(lane).width)
                        .draw_on(canvas, at);
                }
            }
        }
    }
    hero(canvas, field, scene);
}

fn across(field: &FieldGeometry, y: f32, height: f32) -> Slab {
    slab(field.area.x, y - height / 2.0, field.area.width, height).upright()
}

/// The part that does not move.
pub fn lanes(canvas: &mut Canvas, field: &FieldGeometry, chosen: &Playfield) {
    for lane in 1..field.lanes() {
        canvas.rule(field.lane(lane), 0.0, 1.0, DUSK.mix(FLOOR, 0.84));
    }
    for side in [0.0, 1.0] {
        canvas.rule(field.area, side, HAIR, RAISED.mix(DUSK, 0.3));
    }
    covers(canvas, field, chosen);
}

fn beat_lines(canvas: &mut Canvas, field: &FieldGeometry, scene: &LaneScene, chosen: &Playfield) {
    let is_seen =
        |ahead: f32| chosen.beat_lines && ahead > 0.0 && chosen.uncovered().contains(&ahead);
    for line in scene.lines.iter().filter(|line| is_seen(line.ahead)) {
        let (height, faint) = if line.starts_bar { (2.0, 0.55) } else { (1.0, 0.8) };
        canvas.fill(across(field, field.y(line.ahead), height), DUSK.mix(FLOOR, faint));
    }
}

/// The notes are cut off at their edges, so that a read-out can stand on one.
fn covers(canvas: &mut Canvas, field: &FieldGeometry, chosen: &Playfield) {
    let covers = [
        (chosen.near_cover, 0.0, chosen.near_cover),
        (chosen.far_cover, 2.0, 1.0 - chosen.far_cover),
    ];
    for (_, from, to) in covers.into_iter().filter(|(depth, ..)| *depth > 0.0) {
        canvas.wash(
            field.between(field.area, [field.y(from), field.y(to)]),
            [PANEL.mix(FLOOR, 0.3); 2],
        );
        canvas.fill(across(field, field.y(to), 3.0), MAGENTA.mix(FLOOR, 0.3));
    }
}

/// The outline of a note, which fills with the colour of each judgement.
fn trigger(
    canvas: &mut Canvas,
    field: &FieldGeometry,
    lane: u8,
    outline: NoteOutline,
    scene: &LaneScene,
    colour: Colour,
    groove: Groove,
) {
    let (at, lit) = (field.point(lane, 0.0), scene.keys[usize::from(lane)].lit);
    let flash = scene.flashes.iter().rev().find(|flash| flash.lane == lane);
    let flare = flash.filter(|_| !groove.calm).and_then(|flash| {
        let colour = match flash.kind {
            FlashKind::Hit { grade, .. } => rgb(palette::grade(grade)),
            FlashKind::Sustained | FlashKind::Rolled | FlashKind::Collected => GOLD,
            _ => MAGENTA.mix(FLOOR, 0.4),
        };
        Some((colour, during(Some(flash.age), FLARE_SECONDS)?))
    });
    let (mut fill, mut rim) =
        (FLOOR.mix(colour, 0.04 + 0.12 * lit), FLOOR.mix(colour, 0.5 + 0.4 * lit));
    if let Some((flare, progress)) = flare {
        // Hollow and darker than any note, so that it is never taken for one.
        let halo = outline.grown(HAIR + 6.0 * ease_out(progress));
        halo.draw(canvas, at, flare.faded(0.0), flare.faded(0.75 * (1.0 - progress)));
        (fill, rim) = (fill.mix(flare, 0.22 * (1.0 - progress)), rim.mix(flare, 1.0 - progress));
    }
    outline.draw(canvas, at, fill, rim);
}

/// Which lane the musician is in, while something is coming to be dodged or collected.
fn hero(canvas: &mut Canvas, field: &FieldGeometry, scene: &LaneScene) {
    if scene.notes.iter().any(|note| note.is_prop()) {
        let x = field.area.at((scene.hero.place + 0.5) / f32::from(field.lanes()), 0.0).x;
        let colour = if scene.hero.act == HeroAct::Hurt { MAGENTA } else { CREAM };
        canvas.pointer(Icon::Chevron, vec2(x, field.hit), WIDE, 90.0 * field.away(), colour);
    }
}
