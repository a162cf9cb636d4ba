//! Where duels are fought. Here is the plan of a round stadium: where every row and seat is.

pub mod cellar;
pub mod house;
pub mod kinds;
pub mod opera;
pub mod room;
pub mod set_mesh;
pub mod stands_mesh;
pub mod thunder;
pub mod warehouse;

use std::f32::consts::TAU;

use crate::crowd::{SeatRow, Seating};
use kinds::VenuePlan;

pub const SPECTATORS_MAX: u32 = 1_000_000;
/// The stadium's floor. The deck is at zero.
pub const GROUND: f32 = -1.55;
/// The front of the pit.
pub const BARRIER: f32 = 7.6;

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
    pub plan: VenuePlan,
    pub seating: Seating,
    pub tiers: Vec<Tier>,
    pub radius: f32,
    pub height: f32,
}

impl Venue {
    /// The smallest venue that holds the crowd, with its spare room shared among the rows.
    pub fn holding(spectators: u32) -> Self {
        Self::to_plan(VenuePlan::for_crowd(spectators), spectators)
    }

    pub fn to_plan(plan: VenuePlan, spectators: u32) -> Self {
        let mut rows_a_tier = 1;
        let mut venue = Self::with_rows(plan, rows_a_tier);
        while venue.seating.spectators() < spectators {
            rows_a_tier += 1;
            venue = Self::with_rows(plan, rows_a_tier);
        }
        venue.seating.thin_to(spectators);
        venue
    }

    fn with_rows(plan: VenuePlan, rows: u32) -> Self {
        let row = |radius: f32, height, gap: f32| {
            let people = ((TAU * radius - gap * plan.aisles as f32) / plan.seat_width) as u32;
            SeatRow { radius, height, margin: gap / radius / 2.0, people, gap: 0 }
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
            seating: Seating { rows: seating, aisles: plan.aisles },
            tiers,
            radius: radius + plan.rim[0],
            height: back[1] + plan.rim[1],
        }
    }

    /// How much larger than the smallest bowl's its fittings are.
    pub fn scale(&self) -> f32 {
        self.radius / 34.0 * self.plan.fittings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crowd::around;
    use crate::stage::direction::{self, Camera, Show};

    #[test]
    fn a_venue_seats_exactly_its_crowd() {
        for spectators in [0, 1, 200, 5_000, 5_001, 123_457, SPECTATORS_MAX] {
            let venue = Venue::holding(spectators);
            let in_row =
                |row| (0..venue.plan.aisles).map(|it| venue.seating.seats(row, it).0).sum::<u32>();
            assert_eq!(venue.seating.rows.iter().map(in_row).sum::<u32>(), spectators);
        }
    }

    #[test]
    fn every_venue_is_a_full_house() {
        for (spectators, tiers) in [(200, 1), (999, 1), (1_000, 2), (5_000, 3), (SPECTATORS_MAX, 3)]
        {
            let venue = Venue::holding(spectators);
            assert_eq!(venue.tiers.len(), tiers);
            for row in &venue.seating.rows {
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
                let lens =
                    direction::lens(&view, &Show::of(&view), camera, venue.radius, 16.0 / 9.0);
                let sight = venue.seating.sight(&lens);
                let mut seen = 0_u32;
                for (row, wedge) in venue
                    .seating
                    .rows
                    .iter()
                    .flat_map(|row| (0..venue.plan.aisles).map(move |it| (row, it)))
                {
                    let (people, first, step) = venue.seating.seats(row, wedge);
                    for angle in (0..people).map(|seat| first + seat as f32 * step) {
                        let chest = around(angle, row.radius, row.height + Seating::CHEST);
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
