//! One open file with several readers, each at a place of its own.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use symphonia::core::io::MediaSource;

/// A file without a name cannot be opened again, and clones of a [`File`] share one place.
#[derive(Clone)]
pub(super) struct SharedFile {
    file: Arc<Mutex<dyn MediaSource>>,
    /// Read before the body, in place of the file's own header.
    head: Arc<[u8]>,
    body: Range<u64>,
    /// Four bytes each, that are read in place of those at some place.
    patches: Vec<(u64, [u8; 4])>,
    place: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self::whole(file.metadata()?.len(), file))
    }

    pub fn in_memory(bytes: Vec<u8>) -> Self {
        Self::whole(bytes.len() as u64, Cursor::new(bytes))
    }

    fn whole(length: u64, file: impl MediaSource + 'static) -> Self {
        let (head, patches) = Default::default();
        Self { file: Arc::new(Mutex::new(file)), head, body: 0..length, patches, place: 0 }
    }

    /// A reader of `head`, and then of a stretch of the whole file.
    pub fn view(&self, head: &[u8], body: Range<u64>) -> Self {
        let body = body.start..body.end.max(body.start);
        Self { file: self.file.clone(), head: head.into(), body, patches: Vec::new(), place: 0 }
    }

    /// Makes this reader, and its clones from now on, find `bytes` at `place`.
    pub fn patch(&mut self, place: u64, bytes: [u8; 4]) {
        self.patches.push((place, bytes));
    }

    pub fn body(&self) -> Range<u64> {
        self.body.clone()
    }

    pub fn len(&self) -> u64 {
        self.head.len() as u64 + self.body.end - self.body.start
    }
}

impl Read for SharedFile {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = match self.place.checked_sub(self.head.len() as u64) {
            None => (&self.head[self.place as usize..]).read(out)?,
            Some(_) if self.place >= self.len() => 0,
            Some(into_body) => {
                let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(self.body.start + into_body))?;
                (&mut *file).take(self.len() - self.place).read(out)?
            }
        };
        for (place, byte) in self.patches.iter().flat_map(|&(place, bytes)| (place..).zip(bytes)) {
            if let Some(read) = out[..count].get_mut(place.wrapping_sub(self.place) as usize) {
                *read = byte;
            }
        }
        self.place += count as u64;
        Ok(count)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let place = match to {
            SeekFrom::Start(place) => Some(place),
            SeekFrom::End(step) => self.len().checked_add_signed(step),
            SeekFrom::Current(step) => self.place.checked_add_signed(step),
        };
        self.place = place.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.place)
    }
}

impl MediaSource for SharedFile {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.len())
    }
}
