//! The offset that a song is played with: the player's own, or else its lag.

use downbeat_library::{Folders, Lag, Song};
use downbeat_sim::Time;

use super::{Offset, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SongOffset {
    /// It replaces the song's lag, and is not added to it, so that a song that was put right by
    /// hand before there was any measuring plays as it did.
    Own(Time),
    Automatic(Lag),
}

impl SongOffset {
    /// How much later than the chart the sound is taken to come.
    pub fn time(self) -> Time {
        match self {
            Self::Own(time) => time,
            Self::Automatic(lag) => lag.time(),
        }
    }

    /// Whether a player who leans on this song may be leaning because of it.
    pub(crate) fn is_in_doubt(self) -> bool {
        matches!(self, Self::Own(_) | Self::Automatic(Lag::Usual(_)))
    }

    /// Where it comes from, in one word.
    pub fn source(self) -> &'static str {
        match self {
            Self::Own(_) => "yours",
            Self::Automatic(Lag::Measured(_)) => "measured",
            Self::Automatic(Lag::Usual(_)) => "usual",
            Self::Automatic(Lag::InStep) => "exact",
        }
    }

    /// The same in a sentence.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Own(_) => "You set it, in place of the automatic one.",
            Self::Automatic(Lag::Measured(_)) => "Measured from the song's sound.",
            Self::Automatic(Lag::Usual(_)) => {
                "It could not be measured: this is its format's usual."
            }
            Self::Automatic(Lag::InStep) => "This song is in sync as it is made.",
        }
    }
}

impl std::fmt::Display for SongOffset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Offset::new(self.time()).fmt(f)
    }
}

impl Settings {
    /// Of the song with this id and lag.
    pub fn song_offset(&self, song: &str, lag: Lag) -> SongOffset {
        let own = self.song_offsets_ms.get(song);
        own.map_or(SongOffset::Automatic(lag), |own| SongOffset::Own(own.get()))
    }

    /// From where it now is, and from then on it is the player's own.
    pub fn move_song_offset(&mut self, song: &str, lag: Lag, by: Time) {
        let moved = Offset::new(self.song_offset(song, lag).time() + by);
        self.song_offsets_ms.insert(song.into(), moved);
    }
}

/// What `song`, or its chart of this index, is played with by the player whose files are in `folders`.
pub fn song_offset(song: &Song, chart: Option<usize>, folders: &Folders) -> SongOffset {
    Settings::load(&folders.settings()).0.song_offset(&song.id, song.lag(chart, folders))
}
