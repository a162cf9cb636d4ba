//! Unit 808: a lit floor between girders and containers, before a wall of LEDs.

mod container;
pub mod shed;
pub mod steelwork;

pub use shed::ROOM;

use super::set_mesh::SetPlan;

pub const SET: SetPlan = SetPlan {
    surface: "light_grid",
    deck: steelwork::deck,
    plinth: steelwork::kerb,
    scenery: steelwork::oil_drums,
    flats: steelwork::build,
};
