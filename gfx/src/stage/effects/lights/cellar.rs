//! The cellar's lamps, the halo of its neon, and its haze.

use std::f32::consts::PI;

use downbeat_content::noise::{chance, scatter};
use glam::{Vec3, vec3};

use super::fixtures::{Lights, beam, both_sides, glow};
use crate::crowd::around;
use crate::gpu::Lens;
use crate::stage::direction::Show;
use crate::stage::venue::cellar::arcade::{LANTERN, SIGN, bay};
use crate::stage::venue::cellar::lounge::table_lamps;

const AMBER: Vec3 = vec3(1.0, 0.55, 0.2);
const BLUE: Vec3 = vec3(0.2, 0.45, 1.0);

pub fn lights(show: &Show, lens: &Lens) -> Lights {
    let mut lights = Lights::default();
    let level = show.house * (0.85 + 0.15 * show.throb + 0.3 * show.lift);
    for wisp in 0..9 {
        let drift = (show.swing_beats() * PI / 32.0 + wisp as f32 * 2.0).sin();
        let at =
            around((wisp as f32 - 4.0) * 0.4 + 0.12 * drift, 6.4, 1.7 + 0.4 * scatter(wisp, 0));
        let colour = BLUE.lerp(show.team(at.x * 0.22), 0.25) * level * 0.34;
        lights.house.push(glow(at, 1.0, lens, colour).stretched(2.6, 0.8 + 0.5 * chance(wisp, 1)));
    }
    // And some of it hangs under the vault, on this side of the arches.
    for (side, at) in both_sides(vec3(2.3, 2.5, -3.0)) {
        let drift = (show.swing_beats() * PI / 16.0 + side).sin();
        let wisp = glow(at + vec3(0.6, 0.15, 0.0) * drift, 0.7, lens, (BLUE + 0.2) * level * 0.22);
        lights.set.push(wisp.stretched(3.4, 1.0));
    }
    // The tables' lamps burn on through a rest.
    lights.house.extend(table_lamps().map(|at| glow(at, 0.62, lens, AMBER * 0.75)));
    for (_, sign) in both_sides(SIGN + Vec3::Z * 0.4) {
        lights.set.push(glow(sign, 0.8, lens, BLUE * level * 0.5).stretched(1.5, 1.0));
    }
    let lanterns = [1, 2].into_iter().flat_map(|it| both_sides(bay(it).transform_point3(LANTERN)));
    lights.set.extend(
        lanterns.map(|(_, at)| glow(at * vec3(0.96, 1.0, 0.96), 0.5, lens, AMBER * level * 0.7)),
    );
    if show.lift > 0.0 {
        for (side, foot) in both_sides(vec3(3.5, 0.0, -1.9)) {
            let colour = show.team(side * 0.8) * level * 0.6 * show.lift;
            lights.set.push(beam([foot, vec3(side * 2.0, 5.0, -2.4)], 1.0, lens, colour));
        }
    }
    lights
}
