//! Thunder Bowl: walls of speakers and leaning trusses, in an open bowl under a storm.

pub mod backline;
pub mod storm;

use super::set_mesh::{self, SetPlan};

pub const SET: SetPlan = SetPlan {
    surface: "light_plate",
    deck: set_mesh::deck,
    plinth: backline::riser,
    scenery: backline::rigging,
    flats: backline::speaker_walls,
};
