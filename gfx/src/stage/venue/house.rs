//! Which house, set and audience each stage has.

use downbeat_view::{Stage, VenueKind};

use super::room::{Room, RoomPlan};
use super::set_mesh::{self, SetPlan};
use super::{Venue, cellar, kinds, opera, stands_mesh, thunder, warehouse};
use crate::crowd::{Audience, Seating};
use crate::mesh::props::PropMesh;

/// All that is round the set: the seats, the walls, and the roof or sky.
pub enum House {
    Plain(Venue),
    Opera(Room),
    Stadium(Venue),
    Cellar(Room),
    Warehouse(Room),
}

impl House {
    pub fn holding(stage: Option<Stage>, spectators: u32) -> Self {
        let room = |plan: &RoomPlan| Room::holding(plan, spectators);
        match stage {
            None => Self::Plain(Venue::holding(spectators)),
            Some(Stage::Opera) => Self::Opera(room(&opera::ROOM)),
            Some(Stage::Stadium) => Self::Stadium(Venue::to_plan(kinds::THUNDER, spectators)),
            Some(Stage::Cellar) => Self::Cellar(room(&cellar::ROOM)),
            Some(Stage::Warehouse) => Self::Warehouse(room(&warehouse::ROOM)),
        }
    }

    pub fn seating(&self) -> &Seating {
        match self {
            Self::Plain(venue) | Self::Stadium(venue) => &venue.seating,
            Self::Opera(room) | Self::Cellar(room) | Self::Warehouse(room) => &room.seating,
        }
    }

    pub fn radius(&self) -> f32 {
        match self {
            Self::Plain(venue) | Self::Stadium(venue) => venue.radius,
            Self::Opera(room) | Self::Cellar(room) | Self::Warehouse(room) => room.radius,
        }
    }

    pub fn build(&self, model: &mut PropMesh) {
        match self {
            Self::Plain(venue) => stands_mesh::build(model, venue, stands_mesh::city_sky),
            Self::Opera(room) => opera::auditorium::build(model, room),
            Self::Stadium(venue) => {
                thunder::backline::wall_masks(model);
                stands_mesh::build(model, venue, thunder::storm::sky);
            }
            Self::Cellar(room) => cellar::lounge::build(model, room),
            Self::Warehouse(room) => warehouse::shed::build(model, room),
        }
    }
}

pub fn set_of(stage: Option<Stage>) -> SetPlan {
    match stage {
        None => set_mesh::RECORD,
        Some(Stage::Opera) => opera::SET,
        Some(Stage::Stadium) => thunder::SET,
        Some(Stage::Cellar) => cellar::SET,
        Some(Stage::Warehouse) => warehouse::SET,
    }
}

pub fn audience(stage: Option<Stage>) -> Audience {
    match stage {
        None | Some(Stage::Stadium) => Audience::Fans,
        Some(Stage::Opera) => Audience::Patrons,
        Some(Stage::Cellar) => Audience::Regulars,
        Some(Stage::Warehouse) => Audience::Ravers,
    }
}

/// How many come, unless the player asks for a number. `bowl` is the preset's.
pub fn usual_crowd(stage: Option<Stage>, kind: VenueKind, bowl: u32) -> u32 {
    match stage {
        None => kinds::full_house(kind, bowl),
        Some(Stage::Opera) => opera::ROOM.usual_crowd,
        Some(Stage::Stadium) => bowl,
        Some(Stage::Cellar) => cellar::ROOM.usual_crowd,
        Some(Stage::Warehouse) => warehouse::ROOM.usual_crowd,
    }
}
