//! The light show: each stage's own, and the limelight's cone on them all.

mod cellar;
mod fixtures;
mod opera;
mod stadium;
mod thunder;
mod warehouse;

use std::f32::consts::PI;

use downbeat_content::noise::{chance, scatter};
use downbeat_view::palette;
use glam::{Vec3, vec3};

use super::atlas::stills::StillCell;
use super::sprite::{Sprite, SpritePaint};
use crate::gpu::Lens;
use crate::stage::direction::{Show, rgb};
use crate::stage::venue::house::House;
pub use fixtures::Lights;

impl Lights {
    pub fn of(show: &Show, house: &House, lens: &Lens) -> Self {
        match house {
            House::Plain(venue) => Self { house: stadium::plain(show, venue, lens), set: vec![] },
            House::Opera(room) => opera::lights(show, room, lens),
            House::Stadium(venue) => thunder::lights(show, venue, lens),
            House::Cellar(_) => cellar::lights(show, lens),
            House::Warehouse(room) => warehouse::lights(show, room, lens),
        }
    }
}

/// The limelight, which is the score. It hangs just behind the fighters, so it never veils them.
pub fn limelight(show: &Show, lens: &Lens) -> Vec<Sprite> {
    let (pool, radius) = show.pool();
    let lamp = show.follow_spot();
    let colour = rgb(palette::LIMELIGHT).lerp(show.team(0.0), 0.25 * show.favour.abs());
    // The stages have more light of their own for it to outshine.
    let strength = if show.stage.is_some() { 0.92 } else { 0.72 } + 0.16 * show.favour.abs();
    let paint = SpritePaint::light(colour * vec3(1.0, 0.97, 0.8) * strength);
    let foot = pool + lens.forward.with_y(0.0) * 0.3;
    let cone = Sprite::between(StillCell::Cone, [foot, lamp], radius, lens.eye, paint);
    let level = cone.right.with_y(0.0).normalize_or_zero() * radius * 1.08;
    let flare =
        Sprite::new(StillCell::Disc, lamp + Vec3::Z * 0.1, 0.3, SpritePaint::blazing(colour));
    let mut sprites = vec![Sprite { right: level, taper: 0.24 / radius, ..cone }, flare];
    sprites.extend((0..22).map(|mote| {
        let height = (chance(mote, 0) + show.seconds * 0.012 * (1.0 + chance(mote, 1))).fract();
        let drift = scatter(mote, 2) * 0.75 + 0.1 * (show.seconds * 0.6 + mote as f32).sin();
        let place = foot.lerp(lamp, height * 0.8) + level * drift * (1.0 - height * 0.8);
        let twinkle = (height * PI).sin() * (0.6 + 0.4 * (show.seconds * 2.0 + mote as f32).sin());
        Sprite::new(
            StillCell::Sparkle,
            place,
            0.02 + 0.025 * chance(mote, 3),
            SpritePaint::light(colour * 0.6),
        )
        .faded(twinkle)
    }));
    sprites.into_iter().map(|sprite| sprite.faded(show.limelight)).collect()
}
