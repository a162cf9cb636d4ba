//! The three plain venues and Thunder Bowl, as parameters of one stadium.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use downbeat_view::VenueKind;

/// Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VenuePlan {
    pub tiers: u32,
    /// How many more rows the pit has than a tier.
    pub pit_rows: u32,
    /// The stands are cut into this many wedges.
    pub aisles: u32,
    pub aisle_width: f32,
    pub seat_width: f32,
    pub row_depth: f32,
    /// The height of the last row over its distance from the stage.
    pub rake: f32,
    /// How far the rim, which carries the fittings, is behind and above the last row.
    pub rim: [f32; 2],
    /// The size of the screens, speakers and trusses, against the bowl's at the same radius.
    pub fittings: f32,
    /// The storeys of scaffolding under the roof truss. With none, there is no truss either.
    pub lifts: u32,
    /// The trusses that carry a roof. With none, the house is open to the sky.
    pub rafters: u32,
    /// The angle of each screen.
    pub screens: &'static [f32],
    /// A line of speakers hangs at one aisle in so many.
    pub speakers_every: usize,
    pub walls: [u8; 3],
}

const BOWL: VenuePlan = VenuePlan {
    tiers: 3,
    pit_rows: 2,
    aisles: 28,
    aisle_width: 0.8,
    seat_width: 0.56,
    row_depth: 0.95,
    rake: 0.31,
    rim: [0.0, 0.0],
    fittings: 1.0,
    lifts: 1,
    rafters: 0,
    screens: &[-1.9, -0.95, 0.0, 0.95, 1.9],
    speakers_every: 4,
    walls: [24, 19, 52],
};

/// Shallow, so that its sky shows over the fighters.
pub const THUNDER: VenuePlan = VenuePlan {
    tiers: 2,
    aisles: 24,
    seat_width: 0.6,
    rake: 0.15,
    fittings: 0.9,
    lifts: 0,
    screens: &[-1.9, -0.95, 0.95, 1.9],
    walls: [44, 14, 50],
    ..BOWL
};

const HALL: VenuePlan = VenuePlan {
    tiers: 2,
    aisles: 24,
    aisle_width: 0.7,
    seat_width: 0.6,
    rake: 0.2,
    rim: [2.5, 1.6],
    fittings: 1.2,
    lifts: 2,
    rafters: 12,
    screens: &[-FRAC_PI_3, 0.0, FRAC_PI_3],
    walls: [84, 30, 70],
    ..BOWL
};

const CLUB: VenuePlan = VenuePlan {
    tiers: 1,
    pit_rows: 1,
    aisles: 16,
    aisle_width: 0.5,
    seat_width: 0.68,
    rake: 0.04,
    rim: [4.0, 3.0],
    fittings: 1.7,
    lifts: 4,
    rafters: 8,
    screens: &[-FRAC_PI_2, 0.0, FRAC_PI_2],
    walls: [34, 52, 104],
    ..BOWL
};

impl VenuePlan {
    pub fn for_crowd(spectators: u32) -> Self {
        match spectators {
            ..1_000 => CLUB,
            1_000..5_000 => HALL,
            5_000.. => BOWL,
        }
    }
}

/// A venue's usual crowd. The bowl's is the preset's.
pub fn full_house(kind: VenueKind, bowl: u32) -> u32 {
    match kind {
        VenueKind::Club => 600,
        VenueKind::Hall => 2_500,
        VenueKind::Bowl => bowl,
    }
}
