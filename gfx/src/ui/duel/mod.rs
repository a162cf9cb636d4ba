//! The duel's head-up display.

mod beat;
mod corner;
mod limelight;
mod solo;
mod speech;

use super::Groove;
use super::draw::colour::CREAM;
use super::draw::{Canvas, Pose};
use super::widgets::{self, Half};
use crate::stage::Landmarks;
use downbeat_view::DuelScene;

pub fn draw(
    canvas: &mut Canvas,
    scene: &DuelScene,
    landmarks: &Landmarks,
    floor: f32,
    groove: Groove,
) {
    let middle = canvas.size.x / 2.0;
    let halves = Half::both(scene.fighters.each_ref().map(|it| it.fighter), middle);
    limelight::draw(canvas, scene, halves, groove);
    for half in halves {
        corner::draw(canvas, &scene.fighters[half.side], half, floor, groove);
    }
    canvas.posed(Pose::at(middle, floor), |canvas| match &scene.solo {
        Some(solo) => solo::draw(canvas, scene, solo, halves, groove),
        None if scene.exchanges_due.is_empty() && scene.call.is_some() => {}
        None => beat::draw(canvas, scene, halves, groove),
    });
    if scene.training {
        canvas.posed(Pose::at(middle, 142.0), beat::what_beats_what);
    }
    for (half, head) in halves.into_iter().zip(landmarks.heads.into_iter().flatten()) {
        speech::draw(canvas, &scene.fighters[half.side], half, canvas.point(head), groove);
    }
    if let Some(call) = &scene.call {
        let colour = call.side.map_or(CREAM, |side| halves[side].colour);
        // Below the fighters' faces, and above a solo's strip.
        let down = canvas.size.y / 2.0 + if scene.solo.is_some() { 30.0 } else { 76.0 };
        let pose = Pose::at(middle, down).scaled(0.85 * groove.stamp(call.age, 0.7));
        widgets::announce(canvas, [&call.text, &call.detail], colour, pose);
    }
}
