//! The Blue Cellar: a bandstand in a ring of low brick arches, with tables beyond them.

pub mod arcade;
mod band;
pub mod lounge;

pub use lounge::ROOM;

use super::set_mesh::{self, SetPlan};

pub const SET: SetPlan = SetPlan {
    surface: "light_rug",
    deck: set_mesh::deck,
    plinth: band::bandstand,
    scenery: band::instruments,
    flats: arcade::build,
};
