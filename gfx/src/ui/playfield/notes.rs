//! The notes. Each kind has a shape of its own, so that none is told by colour alone.

use downbeat_view::{LaneScene, NoteShape, NoteState, NoteStyle, NoteView, Playfield, Skin};

use super::floor::FLOOR;
use super::geometry::FieldGeometry;
use super::shapes::NoteOutline;
use super::skinned;
use crate::ui::prelude::*;

const SPENT: Colour = rgb([0x55, 0x50, 0x74]);
/// From one of a roll's chevrons to the next.
const LINK: f32 = 17.0;
/// A chart that stands still can pile thousands in one place. The soonest are the ones to see.
const NOTES_MAX: usize = 600;

pub fn draw(
    canvas: &mut Canvas,
    field: &FieldGeometry,
    scene: &LaneScene,
    chosen: &Playfield,
    skin: Option<&Skin>,
) {
    // The soonest lies on top, and every head on every body.
    let notes = scene.notes.iter().take(NOTES_MAX).rev();
    let colour = |note: &NoteView| match note.state {
        NoteState::Spent => SPENT,
        _ => rgb(chosen.note_colour(note, scene.row())),
    };
    let outline = |note: &NoteView| NoteOutline::of(chosen.notes, field, note.lane);
    for note in notes.clone() {
        let Some(span) = note.body() else { continue };
        if !skin.is_some_and(|skin| skinned::body(canvas, field, skin, note, span)) {
            body(canvas, field, note, span, outline(note), colour(note));
        }
        if note.shape == NoteShape::Roll {
            links(canvas, field, note, span, colour(note));
        }
    }
    for note in notes {
        // It is gone by the time that the view stops following it.
        let opacity = note.opacity() * (note.ahead + 0.3) * 10.0;
        canvas.posed(Transform::default().faded(opacity), |canvas| {
            if !skin.is_some_and(|skin| skinned::head(canvas, field, skin, note)) {
                let lift =
                    skin.map_or(0.0, |skin| skinned::note_height(field, skin, note.lane) / 2.0);
                let at = field.point(note.lane, note.ahead) + Vec2::Y * field.away() * lift;
                head(canvas, at, note.shape, outline(note), colour(note), field.away());
            }
        });
    }
}

/// Darker than a head, and clear enough to read a judgement through. It ends on the time to let go.
fn body(
    canvas: &mut Canvas,
    field: &FieldGeometry,
    note: &NoteView,
    span: [f32; 2],
    outline: NoteOutline,
    colour: Colour,
) {
    let (width, lane) = (outline.stem_width(), field.lane(note.lane));
    let [near, far] = span.map(|ahead| field.y(ahead.min(1.2)));
    let area = slab(lane.centre().x - width / 2.0, near.min(far), width, (near - far).abs());
    let level = match (note.state, note.shape) {
        (_, NoteShape::Roll) => 0.18,
        (NoteState::Held, _) => 0.68,
        _ => 0.46,
    };
    let radius = if outline.style == NoteStyle::Bars { 3.0 } else { width * 0.3 };
    let paint = [FLOOR.mix(colour, level).faded(0.86), FLOOR.mix(colour, level + 0.3)];
    canvas.pill(area, radius, paint, HAIR);
}

/// A roll's chevrons, which are fixed to its end so that they travel with it.
fn links(
    canvas: &mut Canvas,
    field: &FieldGeometry,
    note: &NoteView,
    span: [f32; 2],
    colour: Colour,
) {
    let seen = field.between(field.lane(note.lane), span.map(|ahead| field.y(ahead)));
    let size = (seen.width * 0.42).min(PAD);
    let mut y = seen.y + size / 2.0 + (field.y(note.tail) - seen.y).rem_euclid(LINK);
    while y < seen.y + seen.height - size / 2.0 {
        canvas.pointer(Icon::Chevron, vec2(seen.centre().x, y), size, -90.0 * field.away(), colour);
        y += LINK;
    }
}

fn head(
    canvas: &mut Canvas,
    at: Vec2,
    shape: NoteShape,
    outline: NoteOutline,
    colour: Colour,
    away: f32,
) {
    let (rim, badge) = (colour.mix(WHITE, 0.65), outline.size.x.min(56.0));
    let mark = (outline.size.y * 0.6).min(PAD);
    let rimmed = |canvas: &mut Canvas, icon, size, paint| {
        canvas
            .posed(Transform::at(at.x, at.y), |canvas| canvas.rimmed_icon(icon, size, paint, 2.5));
    };
    match shape {
        NoteShape::Tap | NoteShape::Hold => outline.draw(canvas, at, colour.mix(RAISED, 0.12), rim),
        NoteShape::Roll => {
            outline.draw(canvas, at, colour, rim);
            canvas.icon(Icon::Gem, at, mark, INK);
        }
        NoteShape::Lift => {
            outline.draw(canvas, at, INK, colour);
            canvas.pointer(Icon::Triangle, at, mark, 90.0 * away, colour);
        }
        NoteShape::Mine => rimmed(canvas, Icon::Burst, badge * 0.72, [INK, colour]),
        NoteShape::Obstacle => rimmed(canvas, Icon::Cross, badge * 0.72, [colour, rim]),
        NoteShape::Collectible => rimmed(canvas, Icon::Star, badge * 0.76, [colour, rim]),
    }
}
