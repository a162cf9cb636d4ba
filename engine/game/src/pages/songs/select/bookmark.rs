//! Where the player was in the song list, to be there again next time.

use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::pages::remembered::remember;
use downbeat_library::{Order, SongGroup};

const CHOICE: &str = "song list";

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Bookmark {
    pub order: Order,
    pub group: SongGroup,
    pub song: Option<String>,
    /// The lanes and stars of the chart last chosen.
    pub taste: Option<(u8, f32)>,
}

impl Bookmark {
    pub fn last(context: &Context) -> Self {
        context.library.database.choice(CHOICE).unwrap_or_default()
    }

    /// With no song, the last one stays.
    pub fn keep(self, context: &Context) {
        let song = self.song.or_else(|| Self::last(context).song);
        remember(context, CHOICE, &Self { song, ..self });
    }
}
