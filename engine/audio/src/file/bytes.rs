//! Looking at a file's bytes by their place.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::shared::SharedFile;

const READ_AHEAD_BYTES: usize = 16 << 10;

/// Keeps what it last read, so that looking at one place after another is cheap.
pub(super) struct Bytes {
    pub file: SharedFile,
    kept: Vec<u8>,
    kept_from: u64,
}

impl Bytes {
    pub fn new(file: SharedFile) -> Self {
        Self { file, kept: Vec::new(), kept_from: 0 }
    }

    /// Fewer than `count` only where the file ends.
    pub fn at(&mut self, place: u64, count: usize) -> io::Result<&[u8]> {
        let end = (place + count as u64).min(self.file.len());
        if end <= place {
            return Ok(&[]);
        } else if place < self.kept_from || end > self.kept_from + self.kept.len() as u64 {
            let wanted = count.max(READ_AHEAD_BYTES).min((self.file.len() - place) as usize);
            self.kept.resize(wanted, 0);
            self.kept_from = place;
            self.file.seek(SeekFrom::Start(place))?;
            self.file
                .read_exact(&mut self.kept)
                .inspect_err(|_| self.kept_from = self.file.len())?;
        }
        Ok(&self.kept[(place - self.kept_from) as usize..(end - self.kept_from) as usize])
    }

    /// Zeros stand for what lies past the end.
    pub fn array<const COUNT: usize>(&mut self, place: u64) -> io::Result<[u8; COUNT]> {
        let (mut array, found) = ([0; COUNT], self.at(place, COUNT)?);
        array[..found.len()].copy_from_slice(found);
        Ok(array)
    }
}

/// `count` places at even steps through `range`, from its start to its end.
pub(super) fn spread(range: Range<u64>, count: u64) -> impl Iterator<Item = u64> {
    let length = u128::from(range.end.saturating_sub(range.start));
    (0..count).map(move |step| range.start + (length * step as u128 / (count - 1) as u128) as u64)
}
