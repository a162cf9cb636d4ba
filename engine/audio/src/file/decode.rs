//! Streams audio files, with seeks that are exact to the sample.

use std::fs::File;
use std::path::Path;

use super::bytes::Bytes;
use super::chain::Chain;
use super::fault::Fault;
use super::layout::{Layout, regular_file};
use super::mp3::Mp3Start;
use super::part::FilePart;
use super::shared::SharedFile;
use super::{mp3, ogg};
use crate::source::{AudioError, Source};

/// Opens an audio file, whatever its name says that it is.
pub fn open_file(path: &Path, start: Mp3Start) -> Result<Box<dyn Source>, AudioError> {
    open(path, regular_file(path).map_err(|fault| AudioError::reading(path, fault))?, start)
}

/// The same for a file that is already open, and which messages call `name`.
pub fn open(name: &Path, file: File, start: Mp3Start) -> Result<Box<dyn Source>, AudioError> {
    let opened = SharedFile::new(file).map_err(Fault::from);
    opened.and_then(|it| source(name, it, start)).map_err(|fault| AudioError::reading(name, fault))
}

/// The same for a file that has been read.
pub(super) fn open_bytes(
    name: &Path,
    bytes: Vec<u8>,
    start: Mp3Start,
) -> Result<Box<dyn Source>, AudioError> {
    let file = SharedFile::in_memory(bytes);
    source(name, file, start).map_err(|fault| AudioError::reading(name, fault))
}

fn source(name: &Path, file: SharedFile, start: Mp3Start) -> Result<Box<dyn Source>, Fault> {
    let mut bytes = Bytes::new(file);
    let parts = match Layout::of(&mut bytes)? {
        Layout::Plain(stream) | Layout::Mpeg4(stream) => FilePart::of_streams(vec![stream])?,
        Layout::Ogg(file) => FilePart::of_streams(ogg::links(&mut bytes, file)?)?,
        Layout::Mp3(file) => FilePart::of_runs(mp3::runs(&mut bytes, file, start)?),
    };
    match &parts[..] {
        [] => Err(Fault::NoSound),
        [whole] => whole.open(name),
        _ => Ok(Box::new(Chain::new(name, parts))),
    }
}
