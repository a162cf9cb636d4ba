//! Why a file, or one chart in it, cannot be played.

use std::io;
use std::path::{Path, PathBuf};

use downbeat_sim::{ChartError, TempoError};
use downbeat_text::shown;

use crate::{folded_name, plain_text};

/// A two-hour marathon with five charts takes about 2 MiB.
pub const FILE_BYTES_MAX: usize = 32 << 20;

/// Each is one line, safe to print, that names the file.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("{} does not exist; check the path", shown(.0))]
    Missing(PathBuf),
    #[error("{} cannot be read: {cause}", shown(.path))]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is not a regular file", shown(.0))]
    NotAFile(PathBuf),
    #[error("{} is empty", shown(.0))]
    Empty(PathBuf),
    #[error("{} is too large: the limit is {} MiB", shown(.0), FILE_BYTES_MAX >> 20)]
    TooLarge(PathBuf),
    #[error("{} is too large: it has more than {limit} {what}", shown(.path))]
    TooMany { path: PathBuf, limit: usize, what: &'static str },
    #[error("{} is not a chart; choose one such as an .sm, .osu, .qua, .bms, .tja or notes.chart file", shown(.0))]
    NotAChart(PathBuf),
    #[error("{} has no #NOTES, so nothing to play; the file may be cut short", shown(.0))]
    NoCharts(PathBuf),
    /// `flaw` is that of the first chart.
    #[error("{} has no playable chart: {flaw}", shown(.path))]
    Unplayable { path: PathBuf, flaw: Flaw },
    #[error("{} has no audio; put {wanted} in {place}", shown(.path))]
    NoAudio { path: PathBuf, wanted: String, place: &'static str },
    #[error("{} names the picture \"{wanted}\", but no such image is with it", shown(.path))]
    NoPicture { path: PathBuf, wanted: String },
    #[error("{} has no music file, and no samples of its own to play", shown(.0))]
    OnlyHitSounds(PathBuf),
    #[error("{} is not a zip archive, or it is cut short; download it again", shown(.0))]
    NotAnArchive(PathBuf),
    #[error("{} holds no .{extension} file", shown(.path))]
    NoMaps { path: PathBuf, extension: &'static str },
    #[error(
        "{} holds {songs} songs; add it with `downbeat songs add`, or name one as if the zip were \
         a folder, such as its \"{first}\"",
        shown(.path)
    )]
    ManySongs { path: PathBuf, songs: usize, first: String },
    #[error("{} is not valid {language}: {cause}", shown(.path))]
    Malformed { path: PathBuf, language: &'static str, cause: String },
    #[error("\"{entry}\" in {} is passed over: it names a path outside the archive", shown(.path))]
    LeadsOutside { path: PathBuf, entry: String },
    #[error("{} is too large: with \"{entry}\" it unpacks to more than any song", shown(.path))]
    Swells { path: PathBuf, entry: String },
    #[error("\"{entry}\" in {} cannot be unpacked: {cause}", shown(.path))]
    Unpacking { path: PathBuf, entry: String, cause: String },
    #[error(
        "{} names the Clone Hero song \"{title}\", but has no notes.mid or notes.chart beside it; \
         download it again",
        shown(.path)
    )]
    NoNotesFile { path: PathBuf, title: String },
    #[error("{} is a {what}, which Downbeat does not read; {advice}", shown(.path))]
    Unread { path: PathBuf, what: &'static str, advice: &'static str },
    #[error(
        "{} is {kind} audio, which Downbeat does not play yet; \
         convert it to Ogg Vorbis, MP3, FLAC or plain WAV",
        shown(.path)
    )]
    UnplayableAudio { path: PathBuf, kind: String },
    #[error("{} cannot be played: {cause}", shown(.path))]
    Damaged { path: PathBuf, cause: &'static str },
}

impl ImportError {
    pub(crate) fn check_count(
        path: &Path,
        count: usize,
        limit: usize,
        what: &'static str,
    ) -> Result<(), Self> {
        if count > limit { Err(Self::TooMany { path: path.into(), limit, what }) } else { Ok(()) }
    }

    pub(crate) fn malformed(path: &Path, language: &'static str, cause: impl ToString) -> Self {
        Self::Malformed { path: path.into(), language, cause: plain_text(&cause.to_string()) }
    }

    pub(crate) fn unplayable_audio(path: &Path) -> Self {
        let kind = folded_name(path.extension().unwrap_or_default()).to_uppercase();
        Self::UnplayableAudio { path: path.into(), kind }
    }

    pub(crate) fn from_io(path: &Path, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound => Self::Missing(path.into()),
            _ => Self::Unreadable { path: path.into(), cause },
        }
    }
}

/// What keeps one chart from being played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("#NOTES lacks some of its six fields; the file may be cut short")]
    MissingFields,
    #[error("the chart names no style, such as dance-single")]
    NoStyle,
    #[error("the chart is for a cabinet's lights")]
    Lights,
    #[error("the chart has no notes to hit")]
    NoNotes,
    #[error("there is nothing under [HitObjects]; the file may be cut short")]
    NoObjects,
    #[error("there is no course from #START to #END; the file may be cut short")]
    NoCourse,
    #[error("the course runs through several songs")]
    Medley,
    #[error("its mode is \"{0}\", and not one such as Keys4")]
    Mode(String),
    #[error("no track has notes for five frets or for drums")]
    NoFrets,
    #[error("part of the MIDI file is damaged or cut short")]
    CutShort,
    #[error("the tempo of {0:?} BPM is absurd; correct #BPMS")]
    AbsurdTempo(f64),
    #[error("the notes lie more than 24 hours from the start; check the offset, tempos and stops")]
    TooLong,
    #[error(transparent)]
    Tempo(#[from] TempoError),
    #[error(transparent)]
    Chart(#[from] ChartError),
}
