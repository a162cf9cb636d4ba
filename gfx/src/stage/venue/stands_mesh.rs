//! Builds a venue's stands, scaffolding, trusses, roof or sky, screens and speakers.

use std::f32::consts::TAU;

use downbeat_content::noise::chance;
use glam::{Affine3A, Quat, Vec3, vec3};

use super::set_mesh::RIM_RADIUS;
use super::{BARRIER, GROUND, Tier, Venue};
use crate::crowd::around;
use crate::mesh::props::{Finish, PropMesh};

const CONCRETE: Finish = Finish::matt([24, 19, 52]);
const STEEL: Finish = Finish::matt([96, 88, 160]);
const IRON: Finish = Finish::matt([12, 9, 30]);
/// Half of a screen's picture.
pub const SCREEN: [f32; 2] = [3.3, 1.7];

/// Places a fitting on the rim of the bowl, at the venue's scale, with +Z toward the stage.
pub fn on_rim(venue: &Venue, angle: f32) -> Affine3A {
    let (scale, turn) = (Vec3::splat(venue.scale()), Quat::from_rotation_y(-angle));
    Affine3A::from_scale_rotation_translation(
        scale,
        turn,
        around(angle, venue.radius, venue.height),
    )
}

/// The middle of each screen's picture.
pub fn screens(venue: &Venue) -> impl Iterator<Item = Affine3A> {
    let hung = Affine3A::from_translation(vec3(0.0, 1.3, 3.4));
    venue.plan.screens.iter().map(move |&angle| on_rim(venue, angle) * hung)
}

/// The angles of the masts that carry the roof truss and its floodlights.
pub fn masts(venue: &Venue) -> impl Iterator<Item = f32> {
    (0..venue.plan.aisles).map(|aisle| aisle as f32 * venue.seating.wedge_angle())
}

/// `sky` is built over a venue with no roof, and is given its radius.
pub fn build(model: &mut PropMesh, venue: &Venue, sky: fn(&mut PropMesh, f32)) {
    let (scale, sides) = (venue.scale(), venue.plan.aisles * 2);
    let (radius, top) = (venue.radius, venue.height);
    // The deck is in another layer, but its shape here spares drawing those who stand behind it.
    model.lathe(&[[RIM_RADIUS - 0.3, -0.15], [0.0, -0.15]], 24, IRON);
    for tier in &venue.tiers {
        stand(model, venue, tier);
    }
    let floor = [venue.tiers[0].front[0], BARRIER, 5.0].map(|radius| [radius, GROUND]);
    model.lathe(&floor, sides, IRON);
    let barrier = BARRIER - 0.6;
    model.lathe(
        &[[barrier + 0.08, GROUND + 1.0], [barrier, GROUND + 1.0]],
        sides,
        Finish::neon(0.4),
    );
    model.lathe(
        &[[barrier, GROUND + 1.0], [barrier, GROUND], [barrier, GROUND + 1.0]],
        sides,
        CONCRETE,
    );
    let [back, back_height] = venue.tiers[venue.tiers.len() - 1].back;
    let eaves = top + scale * if venue.plan.rafters > 0 { 5.0 } else { 1.5 };
    let walls = Finish::matt(venue.plan.walls);
    model.lathe(
        &[[radius, eaves], [radius, back_height - 0.5], [back - 0.01, back_height - 0.5]],
        sides,
        walls,
    );
    if venue.plan.lifts > 0 {
        scaffolding(model, venue, back_height - 0.5);
        let chords =
            [3.0, 3.9].map(|up| move |along: f32| around(along * TAU, radius, top + up * scale));
        model.truss([&chords[0], &chords[1]], sides, 0.1 * scale, 3, IRON);
    }

    for (index, angle) in masts(venue).enumerate() {
        model.within(on_rim(venue, angle), |model| {
            model.rod(Vec3::ZERO, Vec3::Y * 4.6, 0.16, 3, IRON);
            if index % venue.plan.speakers_every == 2 {
                speaker_array(model);
            }
        });
    }
    for screen in screens(venue) {
        model.within(screen, |model| {
            let half = vec3(SCREEN[0] + 0.2, SCREEN[1] + 0.2, 0.2);
            model.block(
                Vec3::Z * -0.3,
                half,
                0.12,
                Finish { glow: 0.5, ..IRON },
                Finish::neon(0.4),
            );
            for x in [-2.5, 2.5] {
                model.rod(vec3(x, SCREEN[1], -0.3), vec3(x, 2.4, -3.4), 0.07, 3, IRON);
            }
        });
    }
    if venue.plan.rafters > 0 { roof(model, venue, eaves) } else { sky(model, radius) }
}

/// Ledgers and braces between the masts, from `foot` up to the roof truss.
fn scaffolding(model: &mut PropMesh, venue: &Venue, foot: f32) {
    let (scale, lifts) = (venue.scale(), venue.plan.lifts);
    let storey = (venue.height + 3.0 * scale - foot) / lifts as f32;
    let bay = venue.seating.wedge_angle() / lifts.div_ceil(2) as f32;
    for (index, lift) in
        (0..(TAU / bay).round() as u32).flat_map(|it| (0..lifts).map(move |lift| (it, lift)))
    {
        let joint = |along: u32, up: u32| {
            let height = foot + (lift + up) as f32 * storey;
            around((index + along) as f32 * bay, venue.radius - 0.3 * scale, height)
        };
        let lean = (index + lift) % 2;
        for [from, to] in [
            [joint(0, 0), joint(0, 1)],
            [joint(0, 1), joint(1, 1)],
            [joint(0, lean), joint(1, 1 - lean)],
        ] {
            model.rod(from, to, 0.06 * scale, 3, STEEL);
        }
    }
}

/// A shallow cone on trusses, over a wall of neon tubes.
fn roof(model: &mut PropMesh, venue: &Venue, eaves: f32) {
    let (radius, scale, sides) = (venue.radius, venue.scale(), venue.plan.aisles * 2);
    let peak = eaves + radius * 0.2;
    model.lathe(&[[0.0, peak], [radius, eaves]], sides, CONCRETE);
    for rafter in 0..venue.plan.rafters {
        let angle = (rafter as f32 + 0.5) / venue.plan.rafters as f32 * TAU;
        let chords = [0.1, 0.9].map(|down| {
            move |along: f32| {
                around(angle, radius * along, peak + (eaves - peak) * along - down * scale)
            }
        });
        model.truss([&chords[0], &chords[1]], 8, 0.08 * scale, 3, STEEL);
    }
    let tube = Finish { rhythm: 1.5 / scale, ..Finish::neon(0.4) };
    for angle in masts(venue).map(|angle| angle + venue.seating.wedge_angle() / 2.0) {
        let [foot, head] = [1.0 - venue.plan.rim[1], 0.0]
            .map(|up| around(angle, radius - 0.5 * scale, venue.height + up - 0.5 * scale));
        model.rod(foot, head, 0.09 * scale, 4, tube);
    }
}

pub fn city_sky(model: &mut PropMesh, radius: f32) {
    skyline(model, radius);
    let dome = [[0.0, 2.0], [1.4, 1.4], [1.9, 0.9], [2.0, 0.55], [2.0, 0.2], [2.0, -0.6]];
    model.lathe(&dome.map(|point| point.map(|it| it * radius)), 16, Finish::matt([70, 40, 170]));
}

/// Towers round the stadium, with a few floors lit.
fn skyline(model: &mut PropMesh, radius: f32) {
    const TOWERS: usize = 90;
    for tower in 0..TOWERS {
        let angle = (tower as f32 + chance(tower, 0)) / TOWERS as f32 * TAU;
        let (half, distance) =
            (0.012 + 0.02 * chance(tower, 1), radius * (1.6 + 0.2 * chance(tower, 2)));
        let top = radius * (0.34 + 0.3 * chance(tower, 3).powi(2));
        let mut front = |half: f32, heights: [f32; 2], distance: f32, finish| {
            let corners =
                [(-half, heights[0]), (half, heights[0]), (half, heights[1]), (-half, heights[1])];
            model
                .quad(corners.map(|(turn, height)| around(angle + turn, distance, height)), finish);
        };
        front(half, [radius * 0.2, top], distance, IRON);
        let windows = Finish { glow: 0.07, rhythm: 60.0 / radius, ..Finish::matt([200, 170, 255]) };
        front(half * 0.6, [top * 0.75, top * 0.97], distance * 0.995, windows);
    }
}

/// One tier: its wall with a ribbon of lights, its rail, its steps and its lit aisles.
fn stand(model: &mut PropMesh, venue: &Venue, tier: &Tier) {
    let (scale, sides) = (venue.scale(), venue.plan.aisles * 2);
    let [radius, top] = tier.front;
    let ribbon = [top + 0.05, top - 0.22 * scale];
    let lights = Finish { rhythm: -0.9 / scale, ..Finish::neon(0.36) };
    model.lathe(&[[radius, ribbon[0]], [radius, ribbon[1]]], sides, lights);
    model.lathe(&[[radius, ribbon[1]], [radius, tier.wall_foot - 0.5]], sides, CONCRETE);
    model.lathe(&[[radius, top + 0.5], [radius, top + 0.42]], sides, Finish::matt([90, 80, 150]));

    let sunk = |[radius, height]: [f32; 2]| [radius, height - 0.5];
    let slope = (tier.back[0] - radius).hypot(tier.back[1] - top);
    let rhythm = tier.rows as f32 / slope;
    model.lathe(&[sunk(tier.back), sunk(tier.front)], sides, Finish { rhythm, ..CONCRETE });
    let steps = Finish { rhythm: rhythm * 2.0, glow: 0.3, ..Finish::matt([130, 120, 255]) };
    for angle in masts(venue) {
        let edge = |[radius, height]: [f32; 2], side: f32| {
            around(angle + side * venue.plan.aisle_width * 0.4 / radius, radius, height - 0.4)
        };
        let (front, back) = (tier.front, tier.back);
        model.quad([edge(front, -1.0), edge(front, 1.0), edge(back, 1.0), edge(back, -1.0)], steps);
    }
}

/// A curved column of cabinets, flown from the roof.
fn speaker_array(model: &mut PropMesh) {
    for cabinet in (0..5).map(|it| it as f32) {
        let middle = vec3(0.0, 2.6 - 0.62 * cabinet, 3.0 - 0.035 * cabinet * cabinet);
        let hung =
            Affine3A::from_rotation_translation(Quat::from_rotation_x(0.11 * cabinet), middle);
        model.within(hung, |model| {
            model.block(Vec3::ZERO, vec3(0.75, 0.28, 0.4), 0.08, IRON, Finish::matt([70, 62, 124]));
        });
    }
}
