//! Playing other people: finding a room, the room itself, its matches, and a race at one machine.

// Each imports only from those after it.
mod menu;

mod nearby;

mod room;

mod side_by_side;

mod spectating;

mod duelling;

mod racing;

mod standings;

mod cueing;

mod field;

pub(crate) use menu::OnlinePage;
pub(crate) use room::RoomPage;
