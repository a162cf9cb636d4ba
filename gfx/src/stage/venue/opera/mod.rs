//! The Gilded House: a horseshoe of boxes behind a proscenium with red curtains.

pub mod auditorium;
pub mod chandelier;
mod finishes;
pub mod proscenium;

pub use auditorium::ROOM;

use super::set_mesh::{self, SetPlan};

pub const SET: SetPlan = SetPlan {
    surface: "light_parquet",
    deck: set_mesh::deck,
    plinth: proscenium::apron,
    scenery: proscenium::instruments,
    flats: proscenium::build,
};
