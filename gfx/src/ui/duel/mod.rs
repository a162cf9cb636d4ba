//! The duel's head-up display.

mod beat;
mod corner;
mod explanation;
mod lesson;
mod limelight;
mod solo;
mod speech;

use downbeat_view::DuelScene;

use super::prelude::*;
use crate::stage::Landmarks;

pub fn screen<'a>(scene: &'a DuelScene, landmarks: &'a Landmarks, groove: Groove) -> Element<'a> {
    let halves = Half::both(scene.fighters.each_ref().map(|it| it.fighter));
    let [left, right] = halves.map(|half| corner::corner(&scene.fighters[half.side], half, groove));
    let middle = match &scene.solo {
        Some(solo) => solo::strip(scene, solo, halves, groove),
        None => beat::rail(scene, halves, groove)
            .when(!scene.exchanges_due.is_empty() || scene.call.is_none()),
    };
    let middle = column([middle]).grow().pad(GAP, 0.0);
    let bottom =
        row([left, middle, right].map(|part| part.hug(Align::Right))).gap(GAP).pad(SNUG, GAP);
    let guide = column([beat::what_beats_what().hug(Align::Left)]).pad(SNUG, 0.0);
    let said = maybe(scene.explanation.as_ref(), |it| explanation::plate(it, halves, groove));
    let top = match &scene.lesson {
        Some(card) => lesson::card(card, groove),
        None => limelight::bar(scene, halves, groove),
    };
    let top = column([top]).height(106.0);
    let said = column([said]).height(64.0).above(if scene.lesson.is_some() { GAP } else { 0.0 });
    column([top, said, guide.when(scene.training), space(), bottom]).over(move |canvas, _| {
        for (half, head) in halves.into_iter().zip(landmarks.heads.into_iter().flatten()) {
            speech::draw(canvas, &scene.fighters[half.side], half, canvas.point(head), groove);
        }
        let Some(call) = &scene.call else { return };
        let colour = call.side.map_or(CREAM, |side| halves[side].colour);
        // Below the fighters' faces, and above a solo's strip.
        let down = if scene.solo.is_some() { 36.0 } else { 82.0 };
        let call =
            announce(&call.text, &call.detail, colour).scaled(0.85 * groove.stamp(call.age, 0.7));
        call.draw_on(canvas, canvas.size / 2.0 + Vec2::Y * down);
    })
}
