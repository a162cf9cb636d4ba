//! Finding the sound in an AIFF file. One that was written to a pipe or cut short has wrong sizes.

use std::ops::Range;

use super::bytes::Bytes;
use super::fault::Fault;
use super::shared::SharedFile;

const CHUNKS_MAX: usize = 1_000;
/// Its end is a name of up to 255 letters.
const FORMAT_BYTES_MAX: u64 = 22 + 256;
/// Where a format that may be compressed says how.
const COMPRESSION: Range<usize> = 18..22;
const DECODED: [&[u8; 4]; 11] = [
    b"none", b"twos", b"sowt", b"raw ", b"in24", b"in32", b"23ni", b"fl32", b"fl64", b"alaw",
    b"ulaw",
];

/// The samples, behind a header with the right sizes and no tags.
pub(super) fn find(bytes: &mut Bytes, file: Range<u64>) -> Result<SharedFile, Fault> {
    let kind: [u8; 4] = bytes.array(file.start + 8)?;
    let (mut place, mut format, mut samples) = (file.start + 12, None, None);
    for _ in 0..CHUNKS_MAX {
        if place + 8 > file.end || format.is_some() && samples.is_some() {
            break;
        }
        let (body, size) = (place + 8, u64::from(u32::from_be_bytes(bytes.array(place + 4)?)));
        match &bytes.array(place)? {
            b"COMM" => format = Some(bytes.at(body, size.min(FORMAT_BYTES_MAX) as usize)?.to_vec()),
            b"SSND" => {
                let start = body + 8 + u64::from(u32::from_be_bytes(bytes.array(body)?));
                let end = if size == 0 { file.end } else { file.end.min(body + size) };
                samples = Some(start..end.max(start));
            }
            _ => {}
        }
        place = body + size + size % 2;
    }
    let (mut format, samples) = format.zip(samples).ok_or(Fault::NotAudio)?;
    if let Some(name) = format.get(COMPRESSION).filter(|_| &kind == b"AIFC")
        && !DECODED.iter().any(|known| known.eq_ignore_ascii_case(name))
    {
        return Err(Fault::Codec("compressed AIFF"));
    }
    format.resize(format.len().next_multiple_of(2), 0);
    let size = (samples.end - samples.start).min(u64::from(u32::MAX) - 1_024);
    let sizes = [28 + format.len() as u64 + size, format.len() as u64, 8 + size];
    let [whole, described, sound] = sizes.map(|size| (size as u32).to_be_bytes());
    let head = [b"FORM", &whole[..], &kind, b"COMM", &described, &format, b"SSND", &sound, &[0; 8]];
    Ok(bytes.file.view(&head.concat(), samples.start..samples.start + size))
}
