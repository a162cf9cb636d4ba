//! One open file with several readers, each at a place of its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use symphonia::core::io::MediaSource;

/// A file without a name cannot be opened again, and clones of a [`File`] share one place.
#[derive(Clone)]
pub(super) struct SharedFile {
    file: Arc<Mutex<File>>,
    /// Read before the body, in place of the file's own header.
    head: Arc<[u8]>,
    body: Range<u64>,
    place: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<Self> {
        let body = 0..file.metadata()?.len();
        Ok(Self { file: Arc::new(Mutex::new(file)), head: Arc::default(), body, place: 0 })
    }

    /// A reader of `head`, and then of a stretch of the whole file.
    pub fn view(&self, head: &[u8], body: Range<u64>) -> Self {
        let body = body.start..body.end.max(body.start);
        Self { file: self.file.clone(), head: head.into(), body, place: 0 }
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
                (&*file).take(self.len() - self.place).read(out)?
            }
        };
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
