//! The plan of a round stadium, from a few parameters: where every row and seat is.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec3, vec3};

use super::camera::Lens;
use super::plans::Plan;

pub const SPECTATORS_MAX: u32 = 1_000_000;
/// The stadium's floor. The deck is at zero.
pub const GROUND: f32 = -1.55;
/// The front of the pit.
pub const BARRIER: f32 = 7.6;
/// The height of the point on a spectator that must be in the picture for them to count as visible.
const CHEST: f32 = 1.3;

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub radius: f32,
    pub height: f32,
    /// The angle left free at each end of a wedge.
    pub margin: f32,
    pub people: u32,
}

/// A slope of rows behind a wall. Points are a radius and a height.
#[derive(Clone, Copy, Debug)]
pub struct Tier {
    pub wall_foot: f32,
    pub front: [f32; 2],
    pub back: [f32; 2],
    pub rows: u32,
}

#[derive(Clone, Debug)]
pub struct Venue {
    pub plan: Plan,
    /// From the front of the pit to the back of the last tier.
    pub rows: Vec<Row>,
    pub tiers: Vec<Tier>,
    pub radius: f32,
    pub height: f32,
}

/// The part of the crowd that a lens takes in.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub spectators: u32,
    /// The wedges to draw. It may run past the last one and on from the first.
    pub wedges: Range<u32>,
}

/// Angle zero is straight behind the stage, and angles grow toward the right.
pub fn around(angle: f32, radius: f32, height: f32) -> Vec3 {
    vec3(angle.sin() * radius, height, -angle.cos() * radius)
}

impl Venue {
    /// The smallest venue that holds the crowd, with its spare room shared among the rows.
    pub fn holding(spectators: u32) -> Self {
        let plan = Plan::for_crowd(spectators);
        let mut rows_a_tier = 1;
        let mut venue = Self::with_rows(plan, rows_a_tier);
        while venue.spectators() < spectators {
            rows_a_tier += 1;
            venue = Self::with_rows(plan, rows_a_tier);
        }
        let (mut waiting, mut seats) = (u64::from(spectators), u64::from(venue.spectators()));
        for row in &mut venue.rows {
            let people = (waiting * u64::from(row.people)).div_ceil(seats);
            (waiting, seats) = (waiting - people, seats - u64::from(row.people));
            row.people = people as u32;
        }
        venue
    }

    fn with_rows(plan: Plan, rows: u32) -> Self {
        let row = |radius: f32, height, gap: f32| {
            let people = ((TAU * radius - gap * plan.aisles as f32) / plan.seat_width) as u32;
            Row { radius, height, margin: gap / radius / 2.0, people }
        };
        let depth = |rows: u32| rows as f32 * plan.row_depth;
        let pit_rows = rows + plan.pit_rows;
        let mut seating: Vec<_> =
            (0..pit_rows).map(|it| row(BARRIER + depth(it), GROUND, 0.0)).collect();
        let mut back = [BARRIER + depth(pit_rows) + 1.0, GROUND];
        let radius = back[0] + depth(rows * plan.tiers);
        let climb = (radius * plan.rake - GROUND) / plan.tiers as f32;
        let mut tiers = Vec::new();
        for tier in 0..plan.tiers {
            let wall = if tier == 0 { 0.5 } else { 0.42 };
            let (wall_foot, front) = (back[1], [back[0], back[1] + climb * wall]);
            back = [front[0] + depth(rows), wall_foot + climb];
            seating.extend((0..rows).map(|it| {
                let height = front[1] + (back[1] - front[1]) * it as f32 / rows as f32;
                row(front[0] + depth(it) + plan.row_depth / 2.0, height - 0.5, plan.aisle_width)
            }));
            tiers.push(Tier { wall_foot, front, back, rows });
        }
        Self {
            plan,
            rows: seating,
            tiers,
            radius: radius + plan.rim[0],
            height: back[1] + plan.rim[1],
        }
    }

    pub fn spectators(&self) -> u32 {
        self.rows.iter().map(|row| row.people).sum()
    }

    /// How much larger than the smallest bowl's its fittings are.
    pub fn scale(&self) -> f32 {
        self.radius / 34.0 * self.plan.fittings
    }

    pub fn wedge_angle(&self) -> f32 {
        TAU / self.plan.aisles as f32
    }

    /// How many of a row sit in the wedges before this one.
    fn before_wedge(&self, row: &Row, wedge: u32) -> u32 {
        row.people * wedge / self.plan.aisles
    }

    /// A row's people in one wedge: how many, the first one's angle, and the angle between them.
    pub fn seats(&self, row: &Row, wedge: u32) -> (u32, f32, f32) {
        let people = self.before_wedge(row, wedge + 1) - self.before_wedge(row, wedge);
        let step = (self.wedge_angle() - 2.0 * row.margin) / people.max(1) as f32;
        (people, wedge as f32 * self.wedge_angle() + row.margin + step / 2.0, step)
    }

    fn wedge_at(&self, angle: f32) -> u32 {
        ((angle / self.wedge_angle()) as u32).min(self.plan.aisles - 1)
    }

    fn before_angle(&self, row: &Row, angle: f32) -> u32 {
        let wedge = self.wedge_at(angle);
        let (people, first, step) = self.seats(row, wedge);
        self.before_wedge(row, wedge) + (((angle - first) / step).ceil() as u32).min(people)
    }

    /// Exact, and its cost grows with the rows, not with the people.
    pub fn sight(&self, lens: &Lens) -> Sight {
        let sides = lens.sides();
        let mut spectators = 0;
        let mut wanted = vec![false; self.plan.aisles as usize];
        for row in self.rows.iter().filter(|row| row.people > 0) {
            for [from, to] in arcs_within(row, lens.eye, sides, 0.0) {
                spectators += self.before_angle(row, to) - self.before_angle(row, from);
            }
            // Someone just outside may still reach an arm into the picture.
            for [from, to] in arcs_within(row, lens.eye, sides, 1.5) {
                wanted[self.wedge_at(from) as usize..=self.wedge_at(to) as usize].fill(true);
            }
        }
        Sight { spectators, wedges: shortest_span(&wanted) }
    }
}

/// The arcs of a row that lie inside all four planes, each moved out by `slack` metres.
fn arcs_within(row: &Row, eye: Vec3, sides: [Vec3; 4], slack: f32) -> Vec<[f32; 2]> {
    let middle = Vec3::Y * (row.height + CHEST) - eye;
    let mut cuts = vec![0.0, TAU];
    for side in sides {
        let cosine = -(side.dot(middle) + slack) / (row.radius * side.x.hypot(side.z));
        if cosine.abs() < 1.0 {
            let (facing, half) = (side.x.atan2(-side.z), cosine.acos());
            cuts.extend([facing - half, facing + half].map(|cut| cut.rem_euclid(TAU)));
        }
    }
    cuts.sort_by(f32::total_cmp);
    let is_inside = |[from, to]: &[f32; 2]| {
        let point = middle + around((from + to) / 2.0, row.radius, 0.0);
        sides.iter().all(|side| side.dot(point) + slack >= 0.0)
    };
    cuts.windows(2).map(|pair| [pair[0], pair[1]]).filter(is_inside).collect()
}

/// The shortest run round a circle that covers all that are wanted.
fn shortest_span(wanted: &[bool]) -> Range<u32> {
    let count = wanted.len();
    let spans = (0..count).filter(|&first| wanted[first]).map(|first| {
        let last = (first..first + count).rfind(|it| wanted[it % count]).unwrap_or(first);
        first as u32..last as u32 + 1
    });
    spans.min_by_key(ExactSizeIterator::len).unwrap_or(0..0)
}

#[cfg(test)]
mod tests {
    use super::super::{Camera, show::Show};
    use super::*;

    #[test]
    fn a_venue_seats_exactly_its_crowd() {
        for spectators in [0, 1, 200, 5_000, 5_001, 123_457, SPECTATORS_MAX] {
            let venue = Venue::holding(spectators);
            let in_row = |row| (0..venue.plan.aisles).map(|it| venue.seats(row, it).0).sum::<u32>();
            assert_eq!(venue.rows.iter().map(in_row).sum::<u32>(), spectators);
        }
    }

    #[test]
    fn every_venue_is_a_full_house() {
        for (spectators, tiers) in [(200, 1), (999, 1), (1_000, 2), (5_000, 3), (SPECTATORS_MAX, 3)]
        {
            let venue = Venue::holding(spectators);
            assert_eq!(venue.tiers.len(), tiers);
            for row in &venue.rows {
                let spacing = TAU * row.radius / row.people as f32;
                assert!((0.5..1.0).contains(&spacing), "{row:?} of {spectators}");
            }
        }
    }

    #[test]
    fn the_visible_count_matches_projecting_every_seat() {
        let view = downbeat_samples::named("duel-break");
        for spectators in [200, 600, 1_000, 5_000, 100_000] {
            let venue = Venue::holding(spectators);
            for camera in [None, Some(Camera::Fight), Some(Camera::Wide)] {
                let lens = Lens::new(&view, &Show::of(&view), camera, venue.radius, 16.0 / 9.0);
                let sight = venue.sight(&lens);
                let mut seen = 0_u32;
                for (row, wedge) in venue
                    .rows
                    .iter()
                    .flat_map(|row| (0..venue.plan.aisles).map(move |it| (row, it)))
                {
                    let (people, first, step) = venue.seats(row, wedge);
                    for angle in (0..people).map(|seat| first + seat as f32 * step) {
                        let chest = around(angle, row.radius, row.height + CHEST);
                        let clip = lens.view_projection * chest.extend(1.0);
                        if clip.x.abs().max(clip.y.abs()) < clip.w && clip.z > 0.0 {
                            seen += 1;
                            assert!(sight.wedges.clone().any(|it| it % venue.plan.aisles == wedge));
                        }
                    }
                }
                assert!(seen > 0 && seen.abs_diff(sight.spectators) <= 2, "{seen} and {sight:?}");
                if camera == Some(Camera::Wide) {
                    assert!(seen >= spectators / 2, "the wide shot shows {seen} of {spectators}");
                }
            }
        }
    }
}
