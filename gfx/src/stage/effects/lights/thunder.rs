//! Thunder Bowl's beams, and the flames and lightning that answer a big hit.

use std::f32::consts::PI;

use downbeat_content::noise::chance;
use downbeat_view::{ease_out, palette};
use glam::{Vec3, vec3};

use super::fixtures::{Lights, beam, both_sides, glow};
use super::stadium;
use crate::crowd::around;
use crate::gpu::Lens;
use crate::stage::direction::{Show, rgb};
use crate::stage::effects::atlas::stills::StillCell;
use crate::stage::effects::sprite::{Sprite, SpritePaint};
use crate::stage::venue::Venue;
use crate::stage::venue::thunder::backline::{BOLT, FLAME_POTS, lamps};

const FLAME_SECONDS: f32 = 0.75;
const FIRE: Vec3 = vec3(1.0, 0.36, 0.08);

pub fn lights(show: &Show, venue: &Venue, lens: &Lens) -> Lights {
    let mut lights = Lights { house: stadium::stands(show, venue, None), set: Vec::new() };
    // Floodlights straight behind the stage would glare round the fighters' heads.
    lights.house.retain(|it| it.middle.x.abs() > 0.3 * venue.radius);

    let level = show.house * (0.6 + 0.3 * show.throb + 0.25 * show.lift);
    for (index, lamp) in lamps().enumerate() {
        for (side, at) in both_sides(lamp) {
            let colour = show.team(at.x * 0.22) * level;
            lights.house.push(glow(at, 0.5, lens, colour));
            // They rake upward, clear of the limelight: two in a verse, and all in a chorus.
            if (index as f32) < 1.0 + 3.0 * show.lift {
                let swing = (show.swing_beats() * PI / 4.0 + index as f32 * 0.8).sin();
                let way =
                    vec3(side * (0.12 * index as f32 + 0.3 * swing - 0.05), 1.0, -0.3).normalize();
                lights.house.push(beam([at + way * 6.0, at], 0.7, lens, colour * 0.55));
            }
        }
    }
    lights
        .house
        .extend(both_sides(BOLT).map(|(_, at)| glow(at, 1.6, lens, rgb(palette::MAGENTA) * level)));
    if !show.is_lively {
        return lights;
    }
    let cheer = show.crowd.cheer_age.map(|age| age / FLAME_SECONDS).filter(|it| *it < 1.0);
    // Through a chorus the pots keep a low flame, which leaps on every other beat.
    let simmer = (show.lift >= 1.0).then(|| ((show.beats / 2.0).fract(), 1.2));
    if let Some((progress, height)) = cheer.map(|it| (it, 2.6)).or(simmer) {
        for (pot, (_, at)) in FLAME_POTS.into_iter().flat_map(both_sides).enumerate() {
            flame(&mut lights.set, at, pot, progress, height);
        }
    }
    if let Some(progress) = cheer {
        lightning(&mut lights.house, venue.radius, lens, 1.0 - progress * 1.6);
    }
    lights
}

/// Billows that race up a jet and swell, and burn away from the bottom. The top ones are tongues.
fn flame(sprites: &mut Vec<Sprite>, pot: Vec3, seed: usize, progress: f32, height: f32) {
    const BILLOWS: usize = 9;
    let layers = [(vec3(0.8, 0.16, 0.14), 1.0), (FIRE, 0.72), (vec3(1.1, 0.8, 0.25), 0.36)];
    for (colour, size) in layers {
        sprites.extend((0..BILLOWS).map(|billow| {
            let up = (billow as f32 + 0.6) / BILLOWS as f32;
            let left = ((0.55 + 0.45 * up - progress) * 4.0).clamp(0.0, 1.0);
            let half = (height * 0.6 + 1.0) * (0.04 + 0.09 * up) * size * left;
            let lick = (up * 9.0 - progress * 16.0 + seed as f32 * 2.0).sin();
            let risen = up * (0.7 + 0.15 * size) * ease_out(0.2 + progress * 2.5);
            let at = pot + vec3(lick * 0.05 * up, risen, 0.0) * height;
            let paint = SpritePaint::flat(colour);
            match up > 0.8 {
                true => Sprite::new(StillCell::Spark, at + Vec3::Y * half, half, paint)
                    .turned(PI + lick * 0.3)
                    .stretched(1.2, 1.5),
                false => Sprite::new(StillCell::Disc, at, half, paint).stretched(1.0, 1.6),
            }
        }));
    }
}

/// A thin fork to each side of the sky, which fades and never flickers.
fn lightning(sprites: &mut Vec<Sprite>, radius: f32, lens: &Lens, strength: f32) {
    let paint = SpritePaint::light(vec3(0.6, 0.45, 0.8));
    for (fork, angle) in [-0.36, 0.34].into_iter().enumerate() {
        let joint = |step: usize| {
            let jog = (step % 2) as f32 * 0.05 + 0.05 * chance(fork, step);
            around(angle + jog - 0.05, 1.4, 0.85 - 0.09 * step as f32) * radius
        };
        let stroke = |it| {
            Sprite::between(
                StillCell::Bar,
                [joint(it + 1), joint(it)],
                radius * 0.008,
                lens.eye,
                paint,
            )
        };
        sprites.extend((0..7).map(|it| stroke(it).faded(strength)));
    }
}
