//! A file or folder that was dropped on the game.

use std::path::Path;

use anyhow::Result;
use downbeat_library::{is_osr, is_skin, read_osr, replays};

use super::playfield::PlayfieldPage;
use super::songs::{AddingPage, SongSelectPage};
use super::{Page, WatchPage};
use crate::context::Context;

/// A replay of ours or osu!'s is watched, a skin is worn, one song is chosen in the list, and any
/// other folder is added.
pub(crate) fn page_for(context: &mut Context, path: &Path) -> Result<Box<dyn Page>> {
    if replays::is_replay(path) {
        return Ok(Box::new(WatchPage::new(context, replays::read(path)?.into(), None)));
    } else if is_osr(path) {
        let (replay, _) = read_osr(path, None, &context.folders, &<_>::default())?;
        return Ok(Box::new(WatchPage::new(context, replay.into(), None)));
    }
    if is_skin(path) {
        return Ok(Box::new(PlayfieldPage::wearing(context, path)?));
    }
    match context.library.song_alone_at(path)? {
        Some(song) => Ok(Box::new(SongSelectPage::on(context, &song))),
        None => Ok(Box::new(AddingPage::new(context, path.into()))),
    }
}
