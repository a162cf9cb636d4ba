//! A lane level: a dark ramp from the arch to the front of the stage, built for reading.

pub mod hit_flashes;
pub mod note_meshes;

use std::f32::consts::FRAC_PI_2;

use downbeat_view::{Direction, HeroAct, LaneScene, Look, NoteShape, NoteState};
use downbeat_view::{LaneRow, NoteView, Playfield, PressView, palette};
use glam::{Affine3A, Vec3};

use super::direction::{Show, highway_lens, rgb};
use super::effects::atlas::stills::StillCell;
use super::effects::sprite::{Sprite, SpritePaint};
use crate::mesh::props::Placement;
use note_meshes::Gem;

const LANE_WIDTH_MAX: f32 = 0.6;
const WIDTH_MAX: f32 = 3.6;
/// Where the road ends, past the trigger and beyond the farthest note.
const ENDS: [f32; 2] = [-0.16, 1.04];
/// Where a missed note has shrunk away, short of the hit-error bar.
const GONE: f32 = -0.1;

pub struct Highway {
    trigger: Vec3,
    /// From the trigger to where notes appear.
    run: Vec3,
    /// Up the road as it is seen, and out of it.
    along: Vec3,
    out: Vec3,
    pub lanes: u8,
    row: LaneRow,
    pub lane_width: f32,
    chosen: Playfield,
    /// The road itself, and then the triggers and ribbons on it.
    pub paving: Vec<Sprite>,
    pub sprites: Vec<Sprite>,
    pub gems: Vec<(Gem, Placement)>,
}

impl Highway {
    pub fn new(scene: &LaneScene, show: &Show, look: &Look, aspect: f32) -> Self {
        let lens = highway_lens(aspect);
        // Each end is a height in the picture, and a distance from the camera.
        let [trigger, source] = match look.direction {
            Direction::Down => [(-0.245, 5.0), (0.39, 9.2)],
            Direction::Up => [(0.23, 6.0), (-0.4, 5.0)],
        }
        .map(|(height, distance)| lens.eye + (lens.forward + lens.up * height) * distance);
        let run = source - trigger;
        let along = run.normalize() * run.y.signum();
        let lanes = scene.keys.len() as u8;
        let mut highway = Self {
            trigger,
            run,
            along,
            out: Vec3::X.cross(along),
            lanes,
            row: scene.row(),
            lane_width: (WIDTH_MAX / f32::from(lanes)).min(LANE_WIDTH_MAX),
            chosen: look.playfield,
            paving: Vec::new(),
            sprites: Vec::new(),
            gems: Vec::new(),
        };
        highway.road(scene, show);
        highway.paving = std::mem::take(&mut highway.sprites);
        highway.triggers(scene);
        scene.notes.iter().for_each(|note| highway.note(note, show));

        highway
    }

    pub fn point(&self, lane: f32, ahead: f32) -> Vec3 {
        let across = (lane - f32::from(self.lanes - 1) / 2.0) * self.lane_width;
        self.trigger + Vec3::X * across + self.run * ahead
    }

    /// Its edges, two thirds of the way up the picture.
    pub fn sides(&self) -> [Vec3; 2] {
        let ahead = if self.run.y > 0.0 { 0.52 } else { 0.16 };
        [-0.5, f32::from(self.lanes) - 0.5].map(|lane| self.point(lane, ahead))
    }

    /// Lays on the road a sprite that stood upright at the triggers, so that every note is over it.
    pub fn laid(&self, sprite: Sprite) -> Sprite {
        let lay = |way: Vec3| Vec3::X * way.x + self.along * way.y;
        let middle = self.trigger + lay(sprite.middle - self.trigger);
        Sprite { middle, right: lay(sprite.right), up: lay(sprite.up), ..sprite }
    }

    pub fn press_corners(&self, press: &PressView) -> [Vec3; 3] {
        let corners = [(-0.42, press.ahead), (0.42, press.ahead), (0.42, press.tail.min(1.0))];
        corners.map(|(across, ahead)| self.point(f32::from(press.lane) + across, ahead))
    }

    /// Notes in narrow lanes are drawn longer than their shape, so that they do not become slivers.
    fn plumpness(&self) -> f32 {
        (LANE_WIDTH_MAX / self.lane_width).sqrt()
    }

    pub fn colour(&self, lane: u8) -> Vec3 {
        rgb(self.chosen.lane_colour(lane, self.row))
    }

    /// A cell lying on the road, `half` a lane to each side.
    fn mark(
        &self,
        cell: StillCell,
        lane: f32,
        ahead: f32,
        half: f32,
        paint: SpritePaint,
    ) -> Sprite {
        let half = half * self.lane_width;
        Sprite { up: self.along * half, ..Sprite::new(cell, self.point(lane, ahead), half, paint) }
    }

    /// A cell drawn out along a lane.
    pub fn strip(
        &self,
        cell: StillCell,
        lane: f32,
        [from, to]: [f32; 2],
        half: f32,
        paint: SpritePaint,
    ) -> Sprite {
        Sprite {
            up: self.run * (to - from) / 2.0,
            ..self.mark(cell, lane, (from + to) / 2.0, half, paint)
        }
    }

    /// A line across every lane.
    fn line(&mut self, ahead: f32, thickness: f32, paint: SpritePaint) {
        let lanes = f32::from(self.lanes);
        let line =
            self.mark(StillCell::Bar, (lanes - 1.0) / 2.0, ahead, 1.0, paint).turned(FRAC_PI_2);
        self.sprites.push(
            line.stretched(thickness / self.lane_width, lanes / 2.0).faded((ENDS[1] - ahead) * 6.0),
        );
    }

    fn road(&mut self, scene: &LaneScene, show: &Show) {
        let lanes = f32::from(self.lanes);
        let (night, dusk) = (rgb(palette::NIGHT), rgb(palette::DUSK));
        let has_lines = self.chosen.beat_lines;
        let slab = SpritePaint::flat(night * 0.7);
        self.sprites.push(self.strip(
            StillCell::Solid,
            (lanes - 1.0) / 2.0,
            ENDS,
            lanes / 2.0,
            slab,
        ));
        for (lane, key) in (0..).zip(&scene.keys) {
            let wash = SpritePaint::light(self.colour(lane) * 0.3);
            self.sprites.push(
                self.strip(StillCell::Wash, lane.into(), [0.0, 0.4], 0.5, wash).faded(key.lit),
            );
        }
        for edge in 1..self.lanes {
            let paint = SpritePaint::flat(dusk * 0.3);
            self.sprites.push(self.strip(
                StillCell::Bar,
                f32::from(edge) - 0.5,
                ENDS,
                0.016 / self.lane_width,
                paint,
            ));
        }
        for line in scene.lines.iter().filter(|line| has_lines && line.ahead > ENDS[0]) {
            let (thickness, brightness) =
                if line.starts_bar { (0.04, 0.55) } else { (0.022, 0.28) };
            self.line(line.ahead, thickness, SpritePaint::flat(dusk * brightness));
        }
        let Playfield { near_cover, far_cover, .. } = self.chosen;
        for (depth, span) in
            [(near_cover, [0.0, near_cover]), (far_cover, [1.0 - far_cover, ENDS[1]])]
        {
            let (middle, paint) = ((lanes - 1.0) / 2.0, SpritePaint::flat(dusk * 0.25));
            let cover = self.strip(StillCell::Solid, middle, span, lanes / 2.0, paint);
            self.sprites.extend((depth > 0.0).then_some(cover));
        }
        for (edge, colour) in [-0.5, lanes - 0.5].into_iter().zip(show.teams) {
            let glow = colour * (0.5 + 0.2 * show.crowd.energy + 0.1 * show.throb);
            let rail = SpritePaint { halo: 0.4, ..SpritePaint::flat(glow) };
            self.sprites.push(self.strip(
                StillCell::Bar,
                edge,
                ENDS,
                0.045 / self.lane_width,
                rail,
            ));
        }
    }

    fn triggers(&mut self, scene: &LaneScene) {
        self.line(0.0, 0.02, SpritePaint::flat(rgb(palette::LIMELIGHT) * 0.55));
        for (lane, key) in (0..).zip(&scene.keys) {
            let paint = SpritePaint {
                halo: 0.15 + 0.4 * key.lit,
                ..SpritePaint::flat(self.colour(lane) * (0.6 + 0.5 * key.lit))
            };
            let frame = self.mark(StillCell::Frame, lane.into(), 0.0, 0.55 - 0.03 * key.lit, paint);
            self.sprites.push(frame.stretched(1.0, 0.55 * self.plumpness()));
        }
        let nearness = |note: &NoteView| (1.0 - note.ahead).min(note.ahead + 0.3) * 5.0;
        let opacity =
            scene.notes.iter().filter(|it| it.is_prop()).map(nearness).fold(0.0, f32::max);
        let is_hurt = scene.hero.act == HeroAct::Hurt;
        let paint = SpritePaint::flat(
            rgb(if is_hurt { palette::MAGENTA } else { palette::LIMELIGHT }) * 0.85,
        );
        self.sprites
            .push(self.mark(StillCell::Chevron, scene.hero.place, 0.0, 0.2, paint).faded(opacity));
    }

    fn note(&mut self, note: &NoteView, show: &Show) {
        let colour = match note.state {
            NoteState::Spent => rgb(palette::DUSK) * 0.65,
            _ => rgb(self.chosen.note_colour(note, self.row)),
        };
        let lane = f32::from(note.lane);
        let open = self.chosen.uncovered();
        let body =
            note.body().map(|body| body.map(|end| end.clamp(open.start().max(GONE), *open.end())));
        if let Some(body) = body.filter(|[near, far]| near < far) {
            self.tail(note, body, colour);
        }

        let spin = match note.shape {
            NoteShape::Mine => show.seconds * 2.0,
            NoteShape::Collectible => (show.seconds * 5.0).sin() * 0.3,
            _ => 0.0,
        };
        let grown = ((1.0 - note.ahead) * 40.0 + 0.3).min((note.ahead - GONE) * 30.0).min(1.0);
        // A gem is solid, so it shrinks where it would fade.
        let grown = grown.min(note.opacity());
        if grown > 0.0 && open.contains(&note.ahead) {
            // Far notes are foreshortened, so they are drawn longer.
            let steep = 1.0 + 0.35 * note.ahead * -self.run.z.min(0.0) / self.run.length();
            let depth = steep * self.plumpness();
            let axes = [Vec3::X, self.along * depth, self.out]
                .map(|it| it * self.lane_width / 2.0 * grown);
            let place = Affine3A::from_cols(
                axes[0].into(),
                axes[1].into(),
                axes[2].into(),
                self.point(lane, note.ahead).into(),
            );
            self.gems.push((
                Gem(note.shape),
                Placement::new(place * Affine3A::from_rotation_z(spin), Some(colour)),
            ));
        }
    }

    /// A hold's is a plain ribbon, and a roll's a chain of chevrons.
    fn tail(&mut self, note: &NoteView, body: [f32; 2], colour: Vec3) {
        let (lane, span) = (f32::from(note.lane), body.map(|end| end.clamp(ENDS[0], 1.0)));
        let level = if note.state == NoteState::Held { 1.1 } else { 0.8 };
        let is_roll = note.shape == NoteShape::Roll;
        let ribbon = SpritePaint {
            core: colour * level * if is_roll { 0.2 } else { 0.62 },
            ..SpritePaint::flat(colour * level)
        };
        self.sprites.push(self.strip(StillCell::Bar, lane, span, 0.44, ribbon));
        if note.tail <= 1.0 && note.tail > ENDS[0] && body.contains(&note.tail) {
            self.sprites.push(
                self.mark(StillCell::Bar, lane, note.tail, 1.0, SpritePaint::flat(colour * level))
                    .turned(FRAC_PI_2)
                    .stretched(0.12, 0.3),
            );
        }
        if is_roll {
            let pitch = self.lane_width * 0.42 / self.run.length();
            let first = span[0] + (note.tail - span[0]).rem_euclid(pitch);
            for ahead in (0..)
                .map(|link| first + link as f32 * pitch)
                .take_while(|&it| it < span[1] - pitch / 2.0)
            {
                self.sprites.push(self.mark(
                    StillCell::Chevron,
                    lane,
                    ahead,
                    0.24,
                    SpritePaint::flat(colour * level),
                ));
            }
        }
    }
}
