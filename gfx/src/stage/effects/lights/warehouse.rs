//! The warehouse's lasers, and the drum machine on its LED wall.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::fixtures::{Lights, beam, both_sides, fitted, glow};
use crate::gpu::Lens;
use crate::stage::direction::Show;
use crate::stage::effects::atlas::stills::StillCell;
use crate::stage::effects::sprite::{Sprite, SpritePaint};
use crate::stage::venue::room::Room;
use crate::stage::venue::warehouse::shed::{LASERS, PAD_HALF, STEPS, TRACKS, pad};

const GREEN: Vec3 = vec3(0.45, 1.0, 0.22);
const RAYS: usize = 6;
/// From the kick up: the steps that sound in a verse, and those that a chorus adds.
const PATTERN: [[u16; 2]; TRACKS] = [
    [0b1000_1000_1000_1000, 0b0000_0000_0000_0010],
    [0b0010_0011_0010_0110, 0b0101_0000_0101_0001],
    [0b0000_1000_0000_1000, 0b0000_0001_0000_0101],
    [0b1001_0010_0100_1001, 0b0100_0100_1001_0010],
    [0b0010_0010_0010_0010, 0b1001_1001_1001_1001],
];

pub fn lights(show: &Show, room: &Room, lens: &Lens) -> Lights {
    let mut lights = Lights::default();
    lights.house.extend(pads(show, lens).map(|it| fitted(room.enlarged(), it)));
    // Haze at head height, which the crowd stands out against.
    for (side, at) in both_sides(vec3(5.0, 1.0, -12.6) * room.scale) {
        let colour =
            GREEN.lerp(show.team(side * 0.7), 0.35) * show.house * (0.4 + 0.15 * show.throb);
        lights.house.push(glow(at, 1.6 * room.scale, lens, colour).stretched(3.6, 1.0));
    }
    // A rest has no lasers, a verse the low pair, and a fill or a chorus the high pair too.
    for (index, laser) in LASERS.into_iter().enumerate().take((1.0 + show.lift).ceil() as usize) {
        for (side, from) in both_sides(laser * room.scale) {
            let colour = if index == 0 { GREEN } else { show.team(side * 0.7) } * show.house;
            let swing = (show.swing_beats() * PI / 4.0 + index as f32 * 2.0).sin();
            lights.house.push(glow(from, 1.2 * room.scale, lens, colour));
            lights.set.extend((0..RAYS).flat_map(|ray| {
                // Each fan opens toward the camera, and ends over the back of the deck.
                let across = (ray as f32 - 2.0) * (1.5 + 0.4 * swing) + [3.0, 1.0][index] + swing;
                let to = vec3(side * across, [5.6, 2.9][index] - 0.25 * across.abs(), -5.0);
                ray_of_light([to, from], lens, colour)
            }));
        }
    }
    lights
}

/// A hard line in a soft one. Both fade toward the first end.
fn ray_of_light(ends: [Vec3; 2], lens: &Lens, colour: Vec3) -> [Sprite; 2] {
    let core = Sprite::between(StillCell::Bar, ends, 0.035, lens.eye, SpritePaint::light(colour));
    [beam(ends, 0.3, lens, colour * 0.55), Sprite { opacity: [0.0, 1.0], ..core }]
}

/// The steps that sound, each flaring as the playhead crosses it. A rest has the playhead alone.
fn pads(show: &Show, lens: &Lens) -> impl Iterator<Item = Sprite> {
    let blur = lens.blur;
    let playhead = (show.beats * 4.0).floor() as usize % STEPS;
    let cells = (0..STEPS).flat_map(|step| (0..TRACKS).map(move |it| (step, it)));
    cells.filter_map(move |(step, track)| {
        let [verse, chorus] = PATTERN[track];
        let steps = if show.lift < 0.0 {
            0
        } else if show.lift > 0.0 {
            verse | chorus
        } else {
            verse
        };
        let sounds = steps >> (STEPS - 1 - step) & 1 == 1;
        let since = if show.is_lively { (playhead + STEPS - step) % STEPS } else { STEPS };
        let level = match sounds {
            true => 0.52 + 0.5 * (1.0 - since as f32 / 4.0).max(0.0),
            false => (since == 0).then_some(0.2)?,
        };
        let at = pad(step, track);
        // The wall gives way behind the limelight, when the camera sees one against the other.
        let clear = (at.x - show.pool().0.x * 2.6).abs() / 3.6;
        let level = level * (1.1 - blur * (0.8 - 0.65 * clear.min(1.0).powi(2)));
        let colour = if track % 2 == 0 { GREEN } else { show.team(at.x / 6.4) };
        let sprite =
            Sprite::new(StillCell::Solid, at, 1.0, SpritePaint::flat(colour * level * show.house));
        Some(sprite.stretched(PAD_HALF[0], PAD_HALF[1]))
    })
}
