//! A watched replay's presses, over the notes: a line across the lane where the key went down, and
//! a stem for as long as it stayed there.

use downbeat_view::{PressView, Screen, View};

use super::playfield::FieldGeometry;
use super::prelude::*;
use crate::stage::Landmarks;

const THICKNESS: f32 = 3.0;
/// Of ink, which keeps a line clear on a note of its own colour.
const EDGE: f32 = 1.5;

/// On `field`, or with none on the stage's road.
pub fn draw(canvas: &mut Canvas, view: &View, field: Option<&FieldGeometry>, road: &Landmarks) {
    let Screen::Lanes(scene) = &view.screen else { return };
    let is_paused = view.transport.as_ref().is_some_and(|transport| transport.paused);
    for (index, press) in scene.presses.iter().enumerate() {
        let on_field = |field: &FieldGeometry| {
            let lane = field.lane(press.lane).grown(-TIGHT, 0.0);
            let [down, up] = [press.ahead, press.tail.min(1.0)].map(|ahead| field.y(ahead));
            [vec2(lane.x, down), vec2(lane.right(), down), vec2(lane.right(), up)]
        };
        let on_road = || Some(road.presses.get(index)?.map(|pixel| canvas.point(pixel)));
        if let Some(corners) = field.map(on_field).or_else(on_road) {
            mark(canvas, press, corners, is_paused);
        }
    }
}

fn mark(canvas: &mut Canvas, press: &PressView, [left, right, up]: [Vec2; 3], is_paused: bool) {
    let (colour, is_past) = (rgb(press.colour()), press.ahead <= PressView::PAST);
    let across = if is_past { right } else { left };
    for (more, colour) in [(2.0 * EDGE, INK), (0.0, colour)] {
        for end in [across, up].into_iter().filter(|end| *end != right) {
            canvas.line(right, end, THICKNESS + more, colour);
        }
    }
    if is_paused && !is_past {
        let style = display(SMALL).colour(colour).inked().centred().within(right.x - left.x);
        canvas.text(&press.label(), left.midpoint(right) - vec2(0.0, SMALL), style);
    }
}
