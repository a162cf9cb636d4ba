//! Notes on the highway. Each has a shape of its own, so none depends on colour.

use downbeat_view::palette::Rgb;
use downbeat_view::{LaneScene, NoteShape, NoteState, NoteView, Playfield};
use ratatui::layout::Rect;

use super::road::Road;
use super::sprites::NoteSprite;
use crate::art::{LOWER, mix};
use crate::screens::Cut;
use crate::screens::sheet::{DEEP, Sheet};

/// Still bright enough to be drawn without colour.
const SPENT: Rgb = [0x64, 0x5e, 0x88];

pub fn draw(sheet: &mut Sheet, road: &Road, scene: &LaneScene, chosen: &Playfield) {
    let shade = |note: &NoteView| {
        if note.state == NoteState::Spent { SPENT } else { chosen.note_colour(note, scene.row()) }
    };
    for note in &scene.notes {
        body(sheet, road, note, shade(note));
    }
    // In steps, since a cell that keeps its colour costs no bytes.
    let seen = scene.notes.iter().filter(|note| note.opacity() > 0.25);
    let shade =
        |note: &NoteView| mix(shade(note), DEEP, if note.opacity() < 0.75 { 0.5 } else { 0.0 });
    let sprite = |note: &NoteView| {
        let is_struck = matches!(note.shape, NoteShape::Tap | NoteShape::Hold | NoteShape::Roll);
        NoteSprite::of(chosen.notes, note.lane, scene.row().lanes, road.lane(note.lane))
            .filter(|_| is_struck)
    };
    // Of sprites that overlap, the soonest lies on top.
    for (note, sprite) in seen.clone().rev().filter_map(|note| Some((note, sprite(note)?))) {
        sprite.draw(sheet, road.open_lane(note.lane), road.eighths(note.ahead) + 4, shade(note));
    }
    for note in seen.filter(|note| sprite(note).is_none()) {
        head(sheet, road, note, shade(note));
    }
}

/// A hold is a solid stem, and a roll a zigzag.
fn body(sheet: &mut Sheet, road: &Road, note: &NoteView, shade: Rgb) {
    let Some([near, far]) = note.body() else { return };
    let lane = road.open_lane(note.lane);
    let stem = Rect { width: 1, ..lane.middle(1, lane.height) }
        .union(lane.inset((lane.width / 3).max(1), 0));
    let (head, tail) = (road.eighths(near) + 4, road.eighths(far) + 4);
    let (top, bottom) = (head.min(tail), head.max(tail));
    let shade = if note.state == NoteState::Coming { mix(shade, DEEP, 0.4) } else { shade };
    match note.shape {
        NoteShape::Hold => band(sheet, stem, top, bottom, shade),
        NoteShape::Roll => {
            let rows = top.div_euclid(8)..=bottom.div_euclid(8);
            for at in stem.positions().filter(|at| rows.contains(&at.y.into())) {
                sheet.mark(at.x, at.y, '▚', shade);
            }
        }
        _ => {}
    }
}

fn head(sheet: &mut Sheet, road: &Road, note: &NoteView, shade: Rgb) {
    let mut lane = road.open_lane(note.lane);
    let top = road.eighths(note.ahead);
    let (glyphs, columns) = match note.shape {
        NoteShape::Tap | NoteShape::Hold | NoteShape::Roll => {
            return band(sheet, lane, top, top + 8, shade);
        }
        NoteShape::Lift => {
            let end = u16::from(lane.width > 2);
            band(sheet, lane.cut_left(end), top, top + 8, shade);
            band(sheet, lane.cut_right(end), top, top + 8, shade);
            (['△'; 2], lane)
        }
        NoteShape::Mine => (['╳', '●'], lane.middle(3, lane.height)),
        NoteShape::Obstacle => (['◢', '◤'], lane),
        NoteShape::Collectible => (['◇', '◆'], lane.middle(3, lane.height)),
    };
    if let Some(y) = road.row(note.ahead).filter(|y| (lane.y..lane.bottom()).contains(y)) {
        for (x, glyph) in (columns.x..columns.right()).zip(glyphs.into_iter().cycle()) {
            sheet.mark(x, y, glyph, shade);
        }
    }
}

/// Fills the columns of `area` from one eighth of a row to another. There are no upper eighth
/// blocks, so a lower edge is a lower block in the colour of the ground.
pub(super) fn band(sheet: &mut Sheet, area: Rect, top: i32, bottom: i32, shade: Rgb) {
    let first = top.div_euclid(8).max(area.y.into());
    let last = (bottom - 1).div_euclid(8).min(i32::from(area.bottom()) - 1);
    for row in first..=last {
        let (above, below) = (top - row * 8, row * 8 + 8 - bottom);
        for x in area.x..area.right() {
            let y = row as u16;
            if above > 0 {
                sheet.mark(x, y, LOWER[8 - above as usize], shade);
            } else if below > 0 {
                sheet.put(x, y, LOWER[below as usize], sheet.ground(x, y), shade);
            } else {
                sheet.put(x, y, ' ', shade, shade);
            }
        }
    }
}
