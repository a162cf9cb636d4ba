//! An osu!mania skin's images, placed as osu! places them: a note stands on its time.

use downbeat_view::{
    BodyFill, LaneScene, NoteShape, NoteState, NoteView, Skin, SkinImage, Verdict,
};

use super::geometry::FieldGeometry;
use crate::ui::prelude::*;

const SPENT: Colour = rgb([0x70, 0x70, 0x78]);
/// A body of shorter tiles looks the same stretched, and is far cheaper.
const TILE_MIN: f32 = 6.0;

/// Of a lane's plain note.
pub fn note_height(field: &FieldGeometry, skin: &Skin, lane: u8) -> f32 {
    height(field, skin, &skin.lanes[usize::from(lane)].note)
}

fn height(field: &FieldGeometry, skin: &Skin, image: &SkinImage) -> f32 {
    image.height_at(skin.note_width) * field.skin_scale
}

fn tint(note: &NoteView) -> Colour {
    if note.state == NoteState::Spent { SPENT } else { WHITE }
}

/// Fills `columns` from `foot` toward where notes come in.
fn stand(
    canvas: &mut Canvas,
    field: &FieldGeometry,
    image: &SkinImage,
    columns: Slab,
    [foot, height]: [f32; 2],
    tint: Colour,
) {
    let area = slab(columns.x, foot.min(foot + field.away() * height), columns.width, height.abs());
    // A negative height hangs it the other way up.
    let is_turned = (field.away() > 0.0 && image.flips) != (height < 0.0);
    let spots = if is_turned { [Vec2::Y, Vec2::X] } else { [Vec2::ZERO, Vec2::ONE] };
    canvas.picture_part(&image.picture, area, spots, tint);
}

pub fn hint(canvas: &mut Canvas, field: &FieldGeometry, skin: &Skin) {
    let Some(image) = &skin.hint else { return };
    let height = image.size[1] * field.skin_scale;
    stand(
        canvas,
        field,
        image,
        field.area,
        [field.hit - field.away() * height / 2.0, height],
        WHITE,
    );
}

/// It keeps its distance from the hit line, wherever the player has moved that.
pub fn key(canvas: &mut Canvas, field: &FieldGeometry, lane: u8, skin: &Skin, image: &SkinImage) {
    let foot = field.hit - field.away() * skin.hit_line * field.skin_scale;
    stand(canvas, field, image, field.lane(lane), [foot, image.size[1] * field.skin_scale], WHITE);
}

/// Says whether the skin has this kind of note.
pub fn head(canvas: &mut Canvas, field: &FieldGeometry, skin: &Skin, note: &NoteView) -> bool {
    let own = &skin.lanes[usize::from(note.lane)];
    let image = match note.shape {
        NoteShape::Tap => &own.note,
        NoteShape::Hold | NoteShape::Roll => &own.head,
        _ => return false,
    };
    let span = [field.y(note.ahead), height(field, skin, image)];
    stand(canvas, field, image, field.lane(note.lane), span, tint(note));
    true
}

/// From the middle of the head to the middle of the end, and the end itself. Says whether it has one.
pub fn body(
    canvas: &mut Canvas,
    field: &FieldGeometry,
    skin: &Skin,
    note: &NoteView,
    [near, far]: [f32; 2],
) -> bool {
    let (own, lane, away) =
        (&skin.lanes[usize::from(note.lane)], field.lane(note.lane), field.away());
    let Some((image, fill)) = &own.body else { return false };
    let [head, tail] = [&own.head, &own.tail].map(|image| height(field, skin, image));
    let ends = [note.ahead.min(note.tail), note.ahead.max(note.tail)];
    let (start, end) = (field.y(ends[0]) + away * head / 2.0, field.y(ends[1]) + away * tail / 2.0);
    let seen =
        field.between(lane, [field.y(near) + away * head / 2.0, field.y(far) + away * tail / 2.0]);
    let tile = image.height_at(lane.width);
    let is_stretched = *fill == BodyFill::Stretched || tile < TILE_MIN;
    let tile = if is_stretched { (end - start).abs().max(1.0) } else { tile };
    // How far down the image a height is, counted in tiles from the hold's end.
    let depth = |y: f32| (end - y) * away / tile;
    let [top, bottom] = [seen.y, seen.y + seen.height].map(depth);
    let tiles = match fill {
        BodyFill::Repeated if !is_stretched => {
            top.min(bottom).floor() as i64..=top.max(bottom) as i64
        }
        _ => 0..=0,
    };
    for index in tiles.clone() {
        let (first, is_only) = (index as f32, tiles == (0..=0));
        let [top, bottom] =
            [top, bottom].map(|it| if is_only { it } else { it.clamp(first, first + 1.0) });
        let area = field.between(lane, [top, bottom].map(|depth| end - depth * tile * away));
        let spots = [vec2(0.0, top - first), vec2(1.0, bottom - first)];
        canvas.picture_part(&image.picture, area, spots, tint(note));
    }
    // osu! hangs a hold's end upside down.
    let span = [field.y(note.tail) + away * tail, -tail];
    stand(canvas, field, &own.tail, lane, span, tint(note).faded(note.tail_opacity()));
    true
}

/// `None` where the skin has no image for the latest judgement.
pub fn verdict<'a>(
    skin: &'a Skin,
    scene: &LaneScene,
    field: &FieldGeometry,
    groove: Groove,
) -> Option<Element<'a>> {
    let &Verdict { tier, age, .. } = scene.verdict.as_ref()?;
    let image = skin.judgements[tier as usize].as_ref()?;
    let size = Vec2::from(image.size) * field.area.height;
    let verdict = painted(|canvas, area| {
        canvas.picture_part(&image.picture, area, [Vec2::ZERO, Vec2::ONE], WHITE);
    });
    let verdict = verdict.width(size.x).height(size.y).scaled(groove.stamp(age, 0.2));
    Some(verdict.faded(fading(age, 0.4, 0.12)))
}
