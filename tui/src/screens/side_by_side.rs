//! Two highways for two people at one keyboard.

use downbeat_view::{LaneScene, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::highway;
use super::sheet::Sheet;

/// Returns a place where something large would hide no note.
pub fn draw(sheet: &mut Sheet, area: Rect, scenes: &[LaneScene; 2], view: &View) -> Rect {
    let half = Rect::new(0, 0, area.width / 2, area.height);
    let mut view = View { screen: downbeat_view::Screen::Menu(<_>::default()), ..view.clone() };
    // The lanes leave room for the cards, which go to the outer edges.
    view.look.playfield.lane_width = (f32::from(half.width) / 56.0).min(1.0);
    for (scene, (left, position)) in scenes.iter().zip([(0, 1.0), (half.width, -1.0)]) {
        view.look.playfield.position = position;
        // Each is drawn as a screen of its own, so that the two are alike.
        let (mut own, whole) =
            (Buffer::empty(half), |at: Position| (area.x + left + at.x, area.y + at.y));
        half.positions().for_each(|at| own[at] = sheet.buffer[whole(at)].clone());
        highway::draw(&mut Sheet::new(&mut own, sheet.detail), half, scene, &view);
        half.positions().for_each(|at| sheet.buffer[whole(at)] = own[at].clone());
    }
    Rect { width: 14, y: area.y + area.height / 2, height: area.height / 2, ..area }
}
