//! Files as text, and what may be shown of it.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use downbeat_text::harmless;
use encoding_rs::Encoding;

use crate::error::{FILE_BYTES_MAX, ImportError};

const SHOWN_CHARS_MAX: usize = 200;
const SAMPLE_BYTES_MAX: usize = 4_096;

/// The text of a file of at most [`FILE_BYTES_MAX`] that is not blank, in whatever encoding.
pub fn read_text(path: &Path) -> Result<String, ImportError> {
    decode(path, &read_bytes(path)?).map(|(text, _)| text.into_owned())
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, ImportError> {
    read_open(path, open(path)?)
}

pub(crate) fn open(path: &Path) -> Result<File, ImportError> {
    let failed = |cause| ImportError::from_io(path, cause);
    // Opening a pipe would wait for ever.
    if !path.metadata().map_err(failed)?.is_file() {
        return Err(ImportError::NotAFile(path.into()));
    }
    File::open(path).map_err(failed)
}

pub(crate) fn read_open(path: &Path, file: File) -> Result<Vec<u8>, ImportError> {
    let size = file.metadata().map_or(0, |facts| facts.len()).min(FILE_BYTES_MAX as u64);
    let mut bytes = Vec::with_capacity(size as usize);
    let read = file.take(FILE_BYTES_MAX as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|cause| ImportError::from_io(path, cause))?;
    check_size(path, &bytes)?;
    Ok(bytes)
}

fn check_size(path: &Path, bytes: &[u8]) -> Result<(), ImportError> {
    if bytes.len() > FILE_BYTES_MAX { Err(ImportError::TooLarge(path.into())) } else { Ok(()) }
}

/// Where most files of a format are written, which settles close calls between encodings.
#[derive(Clone, Copy)]
pub(crate) enum Region {
    /// For CP1252. Japan would turn "Crème" into kanji.
    West,
    /// For Shift-JIS.
    Japan,
}

pub(crate) fn decode<'a>(
    path: &Path,
    bytes: &'a [u8],
) -> Result<(Cow<'a, str>, &'static Encoding), ImportError> {
    decode_from(Region::West, path, bytes)
}

pub(crate) fn decode_from<'a>(
    region: Region,
    path: &Path,
    bytes: &'a [u8],
) -> Result<(Cow<'a, str>, &'static Encoding), ImportError> {
    check_size(path, bytes)?;
    let (text, encoding, _) = guess(region, bytes).decode(bytes);
    if text.trim_start().is_empty() {
        Err(ImportError::Empty(path.into()))
    } else {
        Ok((text, encoding))
    }
}

/// The text of `bytes` in the encoding that they seem to have.
pub(crate) fn guessed(bytes: &[u8]) -> Cow<'_, str> {
    guess(Region::West, bytes).decode(bytes).0
}

fn guess(region: Region, bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, and rows of notes tell it nothing.
    let telling = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let sample: Vec<u8> = telling.flatten().copied().take(SAMPLE_BYTES_MAX).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let domain = match region {
        Region::West => b"fr",
        Region::Japan => b"jp",
    };
    detector.guess(Some(domain), Utf8Detection::Allow)
}

/// What may be shown of text from a file: one trimmed line of at most 200 characters, with none
/// that controls a terminal or reorders its neighbours.
pub fn plain_text(text: &str) -> String {
    let mut chars = text.chars().filter_map(harmless).skip_while(|c| c.is_whitespace());
    let mut plain: String = chars.by_ref().take(SHOWN_CHARS_MAX - 1).collect();
    if chars.any(|c| !c.is_whitespace()) {
        plain.push('…');
    }
    plain.truncate(plain.trim_end().len());
    plain
}
