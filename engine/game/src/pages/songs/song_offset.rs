//! The row of a song's options that shows its offset, and lets the player overrule it.

use downbeat_library::{Lag, Song};
use downbeat_sim::Time;
use downbeat_view::Row;

use crate::context::Context;
use crate::pages::cursor::{self, choice};
use crate::settings::SongOffset;

/// `None` while it is being measured, unless the player has set one.
pub(super) fn known(
    context: &Context,
    song: Option<&Song>,
    chart: Option<usize>,
) -> Option<SongOffset> {
    let (lag, id) = (song?.known_lag(chart), &song?.id);
    let offset = context.settings.song_offset(id, lag.unwrap_or(Lag::InStep));
    (lag.is_some() || matches!(offset, SongOffset::Own(_))).then_some(offset)
}

pub(super) fn row(context: &Context, song: Option<&Song>, chart: Option<usize>) -> Row {
    let value = match known(context, song, chart) {
        Some(offset @ SongOffset::Automatic(Lag::InStep)) => offset.to_string(),
        Some(offset) => format!("{offset}, {}", offset.source()),
        None => "Measuring…".into(),
    };
    cursor::row("Song offset", choice(value))
}

pub(super) fn change(context: &mut Context, song: &Song, chart: Option<usize>, step: i64) {
    let (lag, step) = (song.lag(chart, &context.folders), Time::from_millis(step));
    context.change_settings(|settings| {
        settings.move_song_offset(&song.id, lag, step);
        // Stepping back to where it started undoes a slip of the finger.
        if settings.song_offset(&song.id, lag).time() == lag.time() {
            settings.song_offsets_ms.remove(&song.id);
        }
    });
}

/// Goes back to the song's own lag.
pub(super) fn reset(context: &mut Context, song: &Song) {
    context.change_settings(|settings| _ = settings.song_offsets_ms.remove(&song.id));
}
