//! Where the flat playfield's lanes are, and where along them a note is.

use downbeat_view::{Look, Skin};

use crate::ui::prelude::*;

const LANE_WIDTH_MAX: f32 = 66.0;
/// The usual width of all the lanes together, until each would be narrower than the least.
const WIDTH: f32 = 364.0;
const LANE_WIDTH_MIN: f32 = 36.0;
/// Kept free on either side, for the health meter.
const SIDE_MIN: f32 = 22.0;

/// In units of the canvas. Whatever is drawn against the notes places itself by this.
#[derive(Clone, Debug)]
pub struct FieldGeometry {
    /// All the lanes, from edge to edge.
    pub area: Slab,
    /// The left of each lane, and the right of the last.
    edges: Vec<f32>,
    /// The height at which a note is due.
    pub hit: f32,
    /// From there to where a note comes in, which is negative if that is up the screen.
    run: f32,
    /// The units in a skin's length of 1.
    pub skin_scale: f32,
}

impl FieldGeometry {
    /// As high as `room`, and within it.
    pub fn new(room: Slab, lanes: usize, look: &Look, skin: Option<&Skin>) -> Self {
        let field = &look.playfield;
        let usual = (WIDTH / lanes as f32).clamp(LANE_WIDTH_MIN, LANE_WIDTH_MAX) / 512.0;
        let share = |lane: usize| skin.map_or(usual, |skin| skin.lanes[lane].width);
        let whole: f32 = (0..lanes).map(share).sum();
        let spare = (room.width - 2.0 * SIDE_MIN).max(1.0);
        let skin_scale = (room.height * field.lane_width).min(spare / whole);
        let width = whole * skin_scale;
        let left = room.x + SIDE_MIN + (spare - width) * (field.position + 1.0) / 2.0;
        let rights = (0..lanes).scan(left, |edge, lane| {
            *edge += share(lane) * skin_scale;
            Some(*edge)
        });
        let moved = skin.map_or(0.0, |skin| skin.hit_line - downbeat_view::Playfield::HIT_LINE);
        let behind = (field.hit_line + moved).clamp(0.0, 0.6) * room.height;
        let away = look.direction.away();
        // Our notes are centred on their time, and must come in from out of sight.
        let overshoot = if skin.is_some() { 0.0 } else { width / lanes as f32 / 2.0 };
        Self {
            area: slab(left, room.y, width, room.height).upright(),
            edges: [left].into_iter().chain(rights).collect(),
            hit: room.centre().y - away * (room.height / 2.0 - behind),
            run: away * (room.height - behind + overshoot),
            skin_scale,
        }
    }

    pub fn lanes(&self) -> u8 {
        self.edges.len() as u8 - 1
    }

    pub fn lane(&self, lane: u8) -> Slab {
        let [left, right] = [0, 1].map(|side| self.edges[usize::from(lane) + side]);
        Slab::upright(slab(left, self.area.y, right - left, self.area.height))
    }

    /// The way from the triggers to where notes come in: -1 is up the screen.
    pub fn away(&self) -> f32 {
        self.run.signum()
    }

    /// The height of something that is so far `ahead`, as a note is.
    pub fn y(&self, ahead: f32) -> f32 {
        self.hit + self.run * ahead
    }

    /// The middle of a lane there.
    pub fn point(&self, lane: u8, ahead: f32) -> Vec2 {
        vec2(self.lane(lane).centre().x, self.y(ahead))
    }

    /// The height of the edge that notes leave by.
    pub fn near_edge(&self) -> f32 {
        self.area.centre().y - self.away() * self.area.height / 2.0
    }

    /// The part of `columns` between two heights, in either order, that is on the playfield.
    pub fn between(&self, columns: Slab, heights: [f32; 2]) -> Slab {
        let [one, other] = heights.map(|y| y.clamp(self.area.y, self.area.y + self.area.height));
        slab(columns.x, one.min(other), columns.width, (one - other).abs()).upright()
    }

    /// What is left of `room` on either side.
    pub fn wings(&self, room: Slab) -> [Slab; 2] {
        let wing = |from: f32, to: f32| slab(from, room.y, to - from, room.height).upright();
        [wing(room.x, self.area.x), wing(self.area.right(), room.right())]
    }
}

#[test]
fn any_lanes_stay_in_their_room_and_a_note_crosses_all_of_it() {
    use downbeat_view::Direction;
    let room = slab(320.0, 0.0, 640.0, 512.0);
    for (lanes, position, direction) in [(1, -1.0, Direction::Down), (18, 1.0, Direction::Up)] {
        let mut look = Look { direction, ..Look::default() };
        (look.playfield.position, look.playfield.lane_width) = (position, 2.0);
        let field = FieldGeometry::new(room, lanes, &look, None);
        assert!(field.wings(room).iter().all(|wing| wing.width >= SIDE_MIN - 0.1));
        assert!((field.lane(field.lanes() - 1).right() - field.area.right()).abs() < 0.1);
        assert!((0.0..512.0).contains(&field.y(0.0)) && !(0.0..512.0).contains(&field.y(1.0)));
        assert_eq!(field.y(1.0) > field.y(0.0), direction == Direction::Up);
    }
}
