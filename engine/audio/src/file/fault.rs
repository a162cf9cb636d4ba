//! Why a file cannot be played.

use std::io::{self, ErrorKind};

use symphonia::core::errors::Error;

/// Damage plays as silence, but after this long the player should hear why.
const DAMAGE_SECONDS_MAX: u64 = 5;

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Io(io::Error),
    #[error("it is not a file")]
    NotAFile,
    #[error("it is empty")]
    Empty,
    #[error("it is not WAV, AIFF, Ogg, Opus, MP3, AAC, ALAC or FLAC audio, or it is damaged")]
    NotAudio,
    #[error(
        "it is {0} audio, which Downbeat does not play yet; \
         convert it to Ogg Vorbis, MP3, FLAC or plain WAV"
    )]
    Codec(&'static str),
    #[error("its sample rate is outside 4 to 384 kHz")]
    SampleRate,
    #[error("it holds no sound")]
    NoSound,
    #[error("a long stretch of it is damaged; get another copy")]
    Damaged,
    #[error("{0}")]
    Limit(&'static str),
}

/// Refuses `frames` of unbroken damage, if that is too many.
pub(super) fn check_damage(frames: u64, sample_rate: u32) -> Result<(), Fault> {
    let is_brief = frames <= DAMAGE_SECONDS_MAX * u64::from(sample_rate);
    if is_brief { Ok(()) } else { Err(Fault::Damaged) }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::UnexpectedEof { Self::NotAudio } else { Self::Io(error) }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) => error.into(),
            Error::LimitError(cause) => Self::Limit(cause),
            _ => Self::NotAudio,
        }
    }
}
