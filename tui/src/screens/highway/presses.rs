//! A watched replay's presses, on the right edge of each lane, where they hide no note.

use downbeat_view::LaneScene;
use ratatui::layout::Rect;

use super::notes::band;
use super::road::Road;
use crate::screens::Cut;
use crate::screens::sheet::{DEEP, Sheet, bold, width};

/// From the top of a note to the moment that it is due, in eighths of a row.
const HALF_A_NOTE: i32 = 4;

/// A paused picture has time to be read, so there each press also gives its error.
pub fn draw(sheet: &mut Sheet, road: &Road, scene: &LaneScene, is_paused: bool) {
    for press in &scene.presses {
        let lane = road.lane(press.lane);
        let [down, up] = [press.ahead, press.tail].map(|at| road.eighths(at) + HALF_A_NOTE);
        // A band has only one edge in a cell, so it is at least a row long.
        let up =
            if road.eighths(1.0) < road.eighths(0.0) { up.min(down - 8) } else { up.max(down + 8) };
        let edge = Rect { x: lane.right(), width: 1, ..lane };
        band(sheet, edge, down.min(up), down.max(up), press.colour());
    }
    for press in scene.presses.iter().filter(|_| is_paused) {
        let (label, lane) = (press.label(), road.lane(press.lane));
        if let Some(row) = road.row(press.ahead).filter(|_| width(&label) <= lane.width) {
            let place = lane.on_row(row).cut_right(width(&label));
            sheet.fill(place, DEEP);
            sheet.text(place, &label, bold(press.colour()));
        }
    }
}
