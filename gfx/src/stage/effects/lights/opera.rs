//! The opera's candlelight, and the rose petals that fall through a chorus.

use std::f32::consts::TAU;

use downbeat_content::noise::{chance, scatter};
use glam::{Vec3, vec3};

use super::fixtures::{Lights, both_sides, glow};
use crate::gpu::Lens;
use crate::stage::direction::Show;
use crate::stage::effects::atlas::stills::StillCell;
use crate::stage::effects::sprite::{Sprite, SpritePaint};
use crate::stage::venue::opera::auditorium::{GRAND_CHANDELIER, sconces};
use crate::stage::venue::opera::proscenium::{CHANDELIER, footlights};
use crate::stage::venue::room::Room;

const CANDLE: Vec3 = vec3(1.0, 0.68, 0.3);

pub fn lights(show: &Show, room: &Room, lens: &Lens) -> Lights {
    let mut lights = Lights::default();
    let level = show.house * (0.8 + 0.2 * show.throb + 0.25 * show.lift);
    let tinted = |across: f32| CANDLE.lerp(show.team(across), 0.9) * level;
    for at in sconces() {
        lights.house.push(glow(
            at * room.scale,
            0.85 * room.scale,
            lens,
            tinted(at.x * 0.12) * (0.7 - 0.25 * lens.blur),
        ));
    }

    for (_, at) in both_sides(GRAND_CHANDELIER * room.scale) {
        lights.house.push(glow(at, 3.2 * room.scale, lens, CANDLE * level * 0.6));
    }
    lights.set.extend(footlights().map(|at| glow(at, 0.55, lens, tinted(at.x * 0.22) * 0.9)));
    for (side, at) in both_sides(CHANDELIER) {
        lights.set.push(glow(at + Vec3::Y * 0.1, 1.0, lens, CANDLE * level * 0.7));
        for glint in 0..4 {
            let life = (show.swing_beats() / 4.0 + glint as f32 / 4.0 + side * 0.1).fract();
            let at = at + vec3(scatter(glint, 7) * 0.5, scatter(glint, 8) * 0.3, 0.6);
            let half = 0.14 * (life * TAU).sin().max(0.0);
            lights.set.push(Sprite::new(
                StillCell::Sparkle,
                at,
                half,
                SpritePaint::light(Vec3::splat(level)),
            ));
        }
    }
    if show.lift >= 1.0 && show.is_lively {
        lights.set.extend((0..48).map(|it| petal(show, it)));
    }
    lights
}

fn petal(show: &Show, index: usize) -> Sprite {
    let fallen = (show.beats / 8.0 + chance(index, 0)).fract();
    let spin = show.beats * (1.0 + chance(index, 1)) + index as f32;
    let at = vec3(
        scatter(index, 2) * 4.6 + 0.25 * spin.sin(),
        5.0 * (1.0 - fallen),
        -1.6 - chance(index, 3),
    );
    let colour = if index.is_multiple_of(3) { CANDLE } else { vec3(1.0, 0.3, 0.4) };
    Sprite::new(StillCell::Spark, at, 0.1, SpritePaint::flat(colour))
        .turned(spin)
        .stretched(1.4 * spin.cos(), 1.0)
}
