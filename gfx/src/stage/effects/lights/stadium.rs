//! The stadium's lights: the arch's beams, and the screens and banners of its stands.

use std::f32::consts::PI;

use downbeat_content::noise::chance;
use downbeat_view::{Fighter, palette};
use glam::{Affine3A, Vec3, vec3};

use super::fixtures::{beam, fitted};
use crate::gpu::Lens;
use crate::stage::direction::{Show, rgb};
use crate::stage::effects::atlas::stills::StillCell;
use crate::stage::effects::sprite::{Sprite, SpritePaint};
use crate::stage::venue::Venue;
use crate::stage::venue::set_mesh::{self, LAMPS};
use crate::stage::venue::stands_mesh::{SCREEN, masts, on_rim, screens};

const MAST_HEAD: Vec3 = vec3(0.0, 4.2, 0.8);

/// The screens, floodlights and banners round the rim, and searchlights if given a lens to face.
pub fn stands(show: &Show, venue: &Venue, lens: Option<&Lens>) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    for screen in screens(venue) {
        on_screen(&mut sprites, show, screen);
    }
    for (index, angle) in masts(venue).enumerate() {
        let (place, across) = (on_rim(venue, angle), angle.sin() * 1.5);
        let flood = SpritePaint::light((show.team(across) * 0.3 + 0.7) * show.house);
        sprites.push(fitted(place, Sprite::new(StillCell::Glow, MAST_HEAD, 2.8, flood).faded(0.7)));
        sprites.push(fitted(place, Sprite::new(StillCell::Sparkle, MAST_HEAD, 0.9, flood)));
        if index % 2 == 1 {
            banner(&mut sprites, show, place, across);
        } else if let Some(lens) = lens {
            // Searchlights over the bowl, lit only when the camera takes it in.
            let swing = (show.beats * PI / 8.0 + index as f32).sin();
            let ends =
                [vec3(swing * 14.0, 24.0, 3.0), MAST_HEAD].map(|it| place.transform_point3(it));
            let colour = show.team(across) * show.house * 0.5;
            sprites.push(beam(ends, 2.2 * venue.scale(), lens, colour).faded(1.0 - lens.blur));
        }
    }
    sprites
}

/// The plain stadium's: its stands', and the lamps on and behind the arch.
pub fn plain(show: &Show, venue: &Venue, lens: &Lens) -> Vec<Sprite> {
    let mut sprites = stands(show, venue, Some(lens));
    sprites.extend((0..LAMPS).map(set_mesh::lamp).map(|lamp| {
        let glow =
            SpritePaint::light(show.team(lamp.x * 0.22) * show.house * (0.55 + 0.3 * show.throb));
        Sprite::new(StillCell::Glow, lamp, 0.7, glow)
    }));
    // Searchlights fan out from behind the stage, clear of the limelight.
    for (index, x) in [-5.2_f32, -3.4, 3.4, 5.2].into_iter().enumerate() {
        let from = vec3(x, -0.3, 0.3 * x.abs() - 6.8);
        let sweep = (show.beats * PI / 8.0 + index as f32 * 1.9).sin();
        let way = vec3(x * 0.05 + 0.3 * sweep, 1.0, -0.1).normalize();
        let colour = show.team(x * 0.22) * show.house * (0.3 + 0.1 * show.throb);
        sprites.push(beam([from + way * 8.0, from], 1.0, lens, colour));
    }
    sprites
}

/// The emblem of whoever holds the house at `across`.
fn emblem_at(show: &Show, across: f32) -> StillCell {
    let fighters = show.cast.map_or(Fighter::default_pair(), |cast| cast.map(|it| it.fighter));
    fighters[usize::from(across > show.split())].window.emblem.into()
}

fn banner(sprites: &mut Vec<Sprite>, show: &Show, place: Affine3A, across: f32) {
    let colour = show.team(across) * show.house;
    let sway = 0.03 * (show.seconds * 1.3 + across * 9.0).sin();
    let middle = vec3(0.0, 0.9, 1.5);
    let cloth = SpritePaint {
        core: colour * 0.16 + rgb(palette::NIGHT),
        ..SpritePaint::flat(colour * 0.5)
    };
    let cloth =
        Sprite::new(StillCell::Pennant, middle, 1.0, cloth).turned(sway).stretched(1.15, 2.3);
    let sign = Sprite::new(
        emblem_at(show, across),
        middle + vec3(0.0, 0.3, 0.05),
        1.3,
        SpritePaint::flat(colour * 0.62),
    );
    sprites.extend([cloth, sign.turned(sway)].map(|sprite| fitted(place, sprite)));
}

/// A spectrum that jumps to the beat, split between the sides as the limelight is.
fn on_screen(sprites: &mut Vec<Sprite>, show: &Show, place: Affine3A) {
    const BARS: usize = 14;
    let (beat, since) = (show.beats as usize, show.beats.fract());
    for bar in 0..BARS {
        let across = (bar as f32 + 0.5) / BARS as f32 * 2.0 - 1.0;
        let kick =
            chance(bar, beat) * (1.0 - since).powi(2) + chance(bar, beat + 1) * since.powi(6);
        let half = SCREEN[1] * (0.12 + 0.3 * (1.0 - across * across) + 0.5 * kick);
        let paint = SpritePaint::flat(show.team(across) * 0.6 * show.house);
        let bar = Sprite::new(StillCell::Bar, Vec3::X * across * SCREEN[0] * 0.95, 1.0, paint);
        sprites.push(fitted(place, bar.stretched(SCREEN[0] / BARS as f32 * 1.3, half)));
    }
}
