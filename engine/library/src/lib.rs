//! Songs, their identity, and the scores, saves and replays on disk. It has the only SQLite and the
//! only walking of folders.

mod browse;
mod collection;
mod picture;
mod places;
mod profile;
mod progress;
mod scan;
mod skin;
mod song;
mod storage;

pub use browse::*;
pub use collection::*;
pub use downbeat_charts::{PictureKind, SongPictures};
pub use picture::{Fit, decode_picture, read_picture};
pub use places::Place;
pub use profile::*;
pub use progress::Progress;
pub use scan::*;
pub use skin::{is_skin, read_skin, skins_in};
pub use song::*;
pub use storage::{Category, Database, FileKind, Folders, KeptScore, Output, rank_named, replays};
pub use storage::{Conditions, LaneConditions, take_turn, write_whole};
pub use storage::{FAVOURITES, PlayerLists};
