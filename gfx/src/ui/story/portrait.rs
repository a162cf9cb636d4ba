//! A face on a card, cut from a puppet.

use downbeat_content::art::Posture;
use downbeat_content::story::Speaker;
use downbeat_content::story::art::bust;
use glam::Affine2;

use crate::ui::draw::stand;
use crate::ui::prelude::*;

/// The middle of a face on its `head` bone, and how many of its units a card shows.
const FACE: Vec2 = vec2(3.0, 19.0);
const SHOWN: f32 = 56.0;

/// `side` is its width and height.
pub fn portrait<'a>(who: Speaker, poses: Vec<&'a str>, side: f32) -> Element<'a> {
    let colour = rgb(who.colour());
    let card = painted(move |canvas, area| {
        let area = area.upright();
        canvas.fill(area.grown(2.5, 2.5).inked(), colour);
        canvas.fill(area.grown(-1.5, -1.5), colour.mix(NIGHT, 0.62));
        canvas.halftone(area.grown(-1.5, -1.5), colour.mix(NIGHT, 0.35), 0.5, 0.1);
        let posture = Posture::rest(bust(who)).doing(poses.iter().copied(), 0.0);
        let head = posture.skeleton(Affine2::IDENTITY).bone("head").unwrap_or_default();
        let scale = side / SHOWN;
        let feet = area.centre() - head.transform_point2(FACE) * vec2(scale, -scale);
        canvas
            .clipped(area.grown(-1.5, -1.5), |canvas| canvas.puppet(&posture, stand(feet, scale)));
    });
    card.width(side).height(side)
}
