//! Where the scene's lanes lie, and how they look.

use downbeat_view::{ColourSet, LaneScene, View, speaker_of};

use crate::ui::prelude::*;
use crate::ui::set::Set;

pub const HERO_SCALE: f32 = 1.62;
const HERO_X: f32 = 132.0;
const TRIGGER_X: f32 = 256.0;
/// Under the lanes, for the hit-error bar.
const GUTTER: f32 = 20.0;
/// From the place's foot to the first lane.
const PAVEMENT: f32 = 26.0;
const DASHES: f32 = 160.0;

#[derive(Clone, Copy)]
pub struct Street<'a> {
    pub scene: &'a LaneScene,
    pub lanes: Slab,
    pub pitch: f32,
    pub horizon: f32,
    colours: ColourSet,
}

impl<'a> Street<'a> {
    pub fn new(room: Slab, scene: &'a LaneScene, view: &View) -> Self {
        let count = scene.keys.len().max(1) as f32;
        let depth = (count * 38.0).clamp(136.0, 270.0);
        let lanes = slab(0.0, room.height - GUTTER - depth, room.width, depth).upright();
        let colours = view.look.playfield.colour_set;
        Self { scene, lanes, pitch: depth / count, horizon: lanes.y - PAVEMENT, colours }
    }

    /// Of a note's head.
    pub fn note_size(&self) -> f32 {
        (self.pitch * 0.94).min(46.0)
    }

    pub fn lane(&self, lane: u8) -> Slab {
        Slab { y: self.lanes.y + f32::from(lane) * self.pitch, height: self.pitch, ..self.lanes }
    }

    pub fn at(&self, lane: u8, ahead: f32) -> Vec2 {
        let reach = self.lanes.width - TRIGGER_X + self.note_size();
        vec2(TRIGGER_X + ahead * reach, self.lane(lane).centre().y)
    }

    pub fn hero_feet(&self) -> Vec2 {
        vec2(HERO_X, self.lanes.y + (self.scene.hero.place + 0.74) * self.pitch)
    }

    pub fn colour(&self, lane: u8) -> Colour {
        let count = self.scene.keys.len().max(1) as u8;
        rgb(self.colours.lane(lane.min(count - 1), count))
    }

    /// In a silence, the lines that would show the beat are gone too.
    pub fn draw(&self, canvas: &mut Canvas, set: &Set, is_silent: bool) {
        let (floor, own) =
            (set.ink("floor").mix(INK, 0.45), rgb(speaker_of(self.scene.musician).colour()));
        for (key, index) in self.scene.keys.iter().zip(0..) {
            let (lane, colour) = (self.lane(index), self.colour(index));
            // A white lane would be grey, so all take a little of the musician's colour.
            let tint = colour.mix(own, 0.35).mix(RAISED, 0.35);
            canvas.wash(lane, [floor.mix(tint, 0.05), floor.mix(tint, 0.3)]);
            canvas.wash(lane.thinned(1.5), [floor.mix(colour, 0.32); 2]);
            canvas.wash(lane.layer(0.95, 1.0), [INK; 2]);
            let first = f32::from(index) * 57.0 % DASHES - set.scrolled(DASHES);
            for x in
                (0..=(lane.width / DASHES) as u8 + 1).map(|dash| first + f32::from(dash) * DASHES)
            {
                canvas
                    .wash(Slab { x, width: 44.0, ..lane.layer(0.9, 0.95) }, [colour.faded(0.3); 2]);
            }
            if key.lit > 0.0 {
                let beam = Slab { x: TRIGGER_X, width: 330.0, ..lane.grown(0.0, -HAIR) };
                canvas.gradient(beam, colour.faded(0.45 * key.lit), colour.faded(0.0));
            }
        }
        let kerb = Slab { y: self.lanes.y - TIGHT, height: TIGHT, ..self.lanes };
        canvas.wash(kerb, [set.ink("kerb").mix(CREAM, 0.25 + 0.3 * set.throb), set.ink("kerb")]);
        let gutter = Slab { y: self.lanes.y + self.lanes.height, ..self.lanes };
        canvas.wash(Slab { height: canvas.size.y - gutter.y, ..gutter }, [INK; 2]);
        for line in self.scene.lines.iter().filter(|line| !is_silent && line.ahead > 0.0) {
            let (x, strength) = (self.at(0, line.ahead).x, if line.starts_bar { 0.3 } else { 0.1 });
            canvas.fill(Slab { x: x - 1.0, width: HAIR, ..self.lanes }, CREAM.faded(strength));
        }
        self.triggers(canvas);
    }

    fn triggers(&self, canvas: &mut Canvas) {
        for (key, lane) in self.scene.keys.iter().zip(0..) {
            let (centre, colour, size) = (self.at(lane, 0.0), self.colour(lane), self.note_size());
            let disc = slab(centre.x, centre.y, 0.0, 0.0).grown(size / 2.0, size / 2.0);
            canvas.pill(disc, size, [INK.mix(colour, 0.12 + 0.7 * key.lit), colour], 3.0);
            let ink = if key.lit > 0.5 { INK } else { colour };
            canvas.text(
                &key.label,
                centre,
                display(size * 0.44).colour(ink).centred().within(size * 0.7),
            );
        }
    }
}
