//! The scene's notes. Each kind is told by its shape.

use downbeat_view::{NoteShape, NoteState, NoteView};

use super::street::Street;
use crate::ui::prelude::*;

const CHEVRONS: f32 = 20.0;

/// Either those that are spent, which go behind the hero, or the rest.
pub fn draw(canvas: &mut Canvas, street: &Street, are_spent: bool) {
    let notes =
        || street.scene.notes.iter().filter(|it| (it.state == NoteState::Spent) == are_spent);
    notes().for_each(|note| tail(canvas, street, note));
    for note in notes().rev() {
        let at = street.at(note.lane, note.ahead);
        let opacity = note.opacity() * if are_spent { 0.45 } else { 1.0 };
        canvas.posed(Transform::at(at.x, at.y).faded(opacity), |canvas| {
            head(canvas, note.shape, street.note_size(), colour(street, note));
        });
    }
}

fn colour(street: &Street, note: &NoteView) -> Colour {
    match note.state {
        NoteState::Coming => street.colour(note.lane),
        NoteState::Held => street.colour(note.lane).mix(CREAM, 0.4),
        NoteState::Spent => DUSK.mix(NIGHT, 0.4),
    }
}

fn tail(canvas: &mut Canvas, street: &Street, note: &NoteView) {
    let Some(ends) = note.body() else { return };
    let [from, to] = ends.map(|ahead| street.at(note.lane, ahead.min(1.2)));
    let (half, colour) = (street.note_size() * 0.3, colour(street, note));
    let body = slab(from.x, from.y, to.x - from.x, 0.0).grown(half, half);
    let is_roll = note.shape == NoteShape::Roll;
    canvas.pill(body, half, [colour.mix(NIGHT, if is_roll { 0.75 } else { 0.3 }), colour], 2.5);
    // Pinned to its far end, so that they move with it.
    let end = street.at(note.lane, note.tail).x;
    let first = ((end - to.x) / CHEVRONS).ceil() as i32;
    let places = (first..).map(|step| end - step as f32 * CHEVRONS).take_while(|x| *x > from.x);
    for x in places.filter(|_| is_roll) {
        canvas.icon(Icon::Gem, vec2(x, from.y), half * 1.3, colour.mix(CREAM, 0.4));
    }
    if note.state == NoteState::Held {
        canvas.glow(from, Vec2::splat(half * 5.0), colour.faded(0.7));
    }
}

/// About the origin.
pub fn head(canvas: &mut Canvas, shape: NoteShape, size: f32, colour: Colour) {
    let square = slab(0.0, 0.0, 0.0, 0.0).grown(size / 2.0, size / 2.0);
    let mut plate = |radius, mark| {
        canvas.glow(Vec2::X * size * 0.5, vec2(1.5, 0.7) * size, colour.faded(0.4));
        canvas.pill(square, radius, [colour, CREAM], size * 0.075);
        canvas.icon(mark, Vec2::ZERO, size * 0.5, INK);
    };
    match shape {
        NoteShape::Tap => plate(size, Icon::Note),
        NoteShape::Hold => plate(size * 0.25, Icon::Note),
        NoteShape::Roll => plate(size * 0.25, Icon::Bolt),
        NoteShape::Lift => plate(size, Icon::Triangle),
        NoteShape::Mine => canvas.rimmed_icon(Icon::Burst, size, [INK, MAGENTA], 3.0),
        NoteShape::Obstacle => {
            canvas.rimmed_icon(Icon::Cross, size, [MAGENTA.mix(INK, 0.3), CREAM], 2.0)
        }
        NoteShape::Collectible => {
            canvas.glow(Vec2::ZERO, Vec2::splat(size), GOLD.faded(0.6));
            canvas.rimmed_icon(Icon::Gem, size * 0.85, [GOLD, CREAM], 2.0);
        }
    }
}
