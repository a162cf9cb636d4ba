//! What the opera house is made of.

use crate::mesh::props::Finish;

pub const GILT: Finish = Finish::matt([228, 168, 56]);
pub const VELVET: Finish = Finish::matt([196, 22, 48]);
pub const WINE: Finish = Finish::matt([84, 14, 34]);
pub const IVORY: Finish = Finish::matt([244, 204, 146]);
pub const FLAME: Finish = Finish::lamp([255, 226, 160], 1.0);
