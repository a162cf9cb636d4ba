//! The values that an .osr is made of, as .NET writes them.

use std::io::Read;

use lzma_rust2::LzmaReader;

use super::OsrError;

const NO_TEXT: u8 = 0x00;
const TEXT: u8 = 0x0b;
/// Where an LZMA stream says how much it unpacks to. All ones means that it does not say.
const STATED_SIZE: std::ops::Range<usize> = 5..13;

/// What is still to be read.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], OsrError> {
        self.0.split_off(..count).ok_or(OsrError::CutShort)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], OsrError> {
        self.take(N)?.try_into().map_err(|_| OsrError::CutShort)
    }

    pub fn int(&mut self) -> Result<i32, OsrError> {
        self.array().map(i32::from_le_bytes)
    }

    /// Its length comes first, seven bits at a time.
    pub fn text(&mut self) -> Result<&'a [u8], OsrError> {
        let damaged = OsrError::Damaged("its header cannot be read");
        match self.array()? {
            [NO_TEXT] => return Ok(&[]),
            [TEXT] => {}
            _ => return Err(damaged),
        }
        let mut length = 0;
        for shift in [0, 7, 14, 21] {
            let [byte] = self.array()?;
            length |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return self.take(length);
            }
        }
        Err(damaged)
    }

    /// Bytes after their count, which is negative where there are none.
    pub fn block(&mut self) -> Result<&'a [u8], OsrError> {
        let length = self.int()?;
        self.take(length.try_into().unwrap_or(0))
    }
}

pub(super) fn unpacked(packed: &[u8], bytes_max: usize) -> Result<Vec<u8>, OsrError> {
    let damaged = || OsrError::Damaged("it cannot be unpacked");
    let stated =
        packed.get(STATED_SIZE).and_then(|size| size.try_into().ok()).ok_or_else(damaged)?;
    let expected = Some(u64::from_le_bytes(stated)).filter(|size| *size != u64::MAX).unwrap_or(0);
    if expected > bytes_max as u64 {
        return Err(OsrError::Swells(bytes_max));
    }
    // The reader's dictionary grows with what it unpacks, so the limit below bounds that too.
    let reader = LzmaReader::new_mem_limit(packed, u32::MAX, None).map_err(|_| damaged())?;
    let mut bytes = Vec::with_capacity(expected as usize);
    reader.take(bytes_max as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > bytes_max { Err(OsrError::Swells(bytes_max)) } else { Ok(bytes) }
}
