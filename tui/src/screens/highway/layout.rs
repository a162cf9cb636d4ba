//! Where across the screen the lanes are.

use downbeat_view::{NoteStyle, Playfield};
use ratatui::layout::Rect;

use super::sprites::NoteSprite;
use crate::terminal::SIZE_MIN;

/// For the gauges on either side.
const SIDE_MIN: u16 = 2;

/// The columns of the road, and how many lie from one lane to the next.
pub fn strip(whole: Rect, lanes: usize, chosen: &Playfield) -> (Rect, u16) {
    let lanes = lanes.max(1) as u16;
    // A preview has only the right of the screen, but its lanes are as wide as in a play.
    let fitting = whole.width.saturating_sub(2 * SIDE_MIN + 1) / lanes;
    let pitch = pitch(whole.right().max(SIZE_MIN.width), lanes, chosen).min(fitting).max(2);
    let width = (lanes * pitch + 1).min(whole.width);
    let spare = whole.width - width;
    let reach = f32::from((spare / 2).saturating_sub(SIDE_MIN));
    let x = (whole.x + spare / 2).saturating_add_signed((reach * chosen.position).round() as i16);
    (Rect { x, width, ..whole }, pitch)
}

/// The HUD's wings shrink for many lanes, but only so far, unless the player has asked for more.
fn pitch(columns: u16, lanes: u16, chosen: &Playfield) -> u16 {
    let beside_wings = |wing: u16| columns.saturating_sub(2 * wing + 1) / lanes;
    let widest = if columns >= 100 { 8 } else { 7 };
    let usual = beside_wings(24).clamp(5, widest).min(beside_wings(12).max(4));
    let pitch = (f32::from(usual) * chosen.lane_width).round() as u16;
    // A sprite has a middle column, so its lane must have one.
    let pitch = match chosen.notes {
        NoteStyle::Bars => pitch,
        _ => (pitch & !1).max(NoteSprite::COLUMNS + 1),
    };
    let most = beside_wings(if pitch > usual { SIDE_MIN } else { 12 });
    pitch.min(most)
}
