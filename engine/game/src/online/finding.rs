//! Looking through the library for the song that a room wants. No file is ever sent.

use anyhow::Result;
use downbeat_library::{Folders, Library, Need, Progress};
use downbeat_net::{TITLE_CHARS_MAX, Terms, plain};

use super::terms::fitting;
use crate::request::Request;

/// Tries the host's id, and then each song of the same title.
pub(super) fn find(
    terms: &Terms,
    folders: &Folders,
    progress: &Progress,
) -> Result<Option<Request>> {
    let library = Library::open(folders);
    let need = if terms.is_duel() { Need::Beat } else { Need::Charts };
    let try_id = |id: &str| fitting(library.song_with_id(id, need).ok()?.into(), terms);
    if let Some(request) = try_id(&terms.song) {
        return Ok(Some(request));
    }
    let (last, state) = library.last_catalogue()?;
    let catalogue = library.newer_catalogue(&state, progress)?.unwrap_or(last);
    let folded = |title: &str| plain(title, TITLE_CHARS_MAX).to_lowercase();
    let wanted = folded(&terms.title);
    let namesakes = catalogue.songs.iter().filter(|song| folded(song.title()) == wanted);
    Ok(namesakes.take_while(|_| !progress.is_stopped()).find_map(|song| try_id(song.id())))
}
