//! The read-outs round the 3D road. They are drawn over the stage, so all keep off the notes' way.

use downbeat_view::{LaneScene, NoteView, Playfield, ReadoutPlace};

use super::prelude::*;
use super::readouts;
use crate::stage::Landmarks;

/// A preview has no plates, since its menu is there.
pub fn screen<'a>(
    scene: &'a LaneScene,
    chosen: &'a Playfield,
    landmarks: &'a Landmarks,
    is_preview: bool,
    groove: Groove,
) -> Element<'a> {
    // The middle is the road's.
    let [song, score] = [readouts::song(scene), readouts::score(scene)];
    let sides = row([song.share(0.27).when(!is_preview), space(), score.share(0.27)]);
    sides.stretched().pad(0.0, SNUG).over(move |canvas, _| {
        health(scene, groove).draw_on(canvas, vec2(TITLE, canvas.size.y / 2.0 + TITLE));
        by_the_triggers(canvas, scene, chosen, landmarks);
        beside_the_road(canvas, scene, chosen, landmarks, is_preview, groove);
    })
}

/// A level meter, as on a mixing desk.
fn health(scene: &LaneScene, groove: Groove) -> Element<'_> {
    const STEPS: u8 = 16;
    let steps = painted(|canvas, area| {
        let (area, share) = (area.sheared(GAP), 1.0 / f32::from(STEPS));
        canvas.fill(area, INK);
        for height in (0..STEPS).map(|step| f32::from(step) * share) {
            let lit = rgb(scene.health_colour()).mix(CREAM, height * height);
            let step = area.grown(-5.0, -TIGHT).layer(1.0 - height - share, 1.0 - height);
            let full = ((scene.health - height) / share).clamp(0.0, 1.0);
            canvas.fill(step.grown(0.0, -1.7).leaning(super::draw::LEAN), PANEL.mix(lit, full));
        }
    });
    let beat = 1.0 + groove.throb * if scene.is_failing() { 0.38 } else { 0.12 };
    column([
        steps.height(230.0),
        inked_icon(Icon::Heart, 32.0, MAGENTA).scaled(beat).slid(-5.0, 0.0),
    ])
}

/// The keys and the hit-error bar follow the road, wherever the stage has put it.
fn by_the_triggers(
    canvas: &mut Canvas,
    scene: &LaneScene,
    chosen: &Playfield,
    landmarks: &Landmarks,
) {
    let triggers: Vec<Vec2> = landmarks.triggers.iter().map(|at| canvas.point(*at)).collect();
    let (Some(first), Some(last)) = (triggers.first(), triggers.last()) else { return };
    let middle = first.midpoint(*last);
    // The way that notes travel on the screen.
    let onward = vec2(0.0, (middle.y - canvas.size.y / 2.0).signum());
    let pitch = ((last.x - first.x) / (triggers.len() - 1) as f32).min(64.0);
    for (lane, (key, trigger)) in (0..).zip(scene.keys.iter().zip(&triggers)) {
        let colour = rgb(chosen.lane_colour(lane, scene.row()));
        let is_passing =
            |note: &NoteView| note.lane == lane && note.ahead < 0.0 && note.tail > -0.12;
        if !scene.notes.iter().any(is_passing) {
            readouts::key_label(key, colour, pitch).draw_on(canvas, *trigger + onward * 36.0);
        }
    }
    if chosen.error_bar != ReadoutPlace::Off {
        readouts::error_bar(scene, 256.0).draw_on(canvas, middle + onward * 68.0);
    }
}

/// The judgement is on the left and the combo on the right, above the fighters' heads.
fn beside_the_road(
    canvas: &mut Canvas,
    scene: &LaneScene,
    chosen: &Playfield,
    landmarks: &Landmarks,
    is_preview: bool,
    groove: Groove,
) {
    let Some(edges) = landmarks.road_sides else { return };
    let [left, right] = edges.map(|edge| canvas.point(edge));
    let [left, right] = [left - Vec2::X * 92.0, right + Vec2::X * 98.0];
    if chosen.judgement != ReadoutPlace::Off {
        let at = if is_preview { right + vec2(0.0, -70.0) } else { left };
        readouts::verdict(scene, groove).draw_on(canvas, at);
    }
    if chosen.combo != ReadoutPlace::Off {
        readouts::combo(scene, groove).draw_on(canvas, right);
    }
}
