//! How far the tags around the sound reach. Their cover art can look like sound.

use std::io;

use super::bytes::Bytes;

/// Taggers stack a few at most.
const STACKED_MAX: usize = 16;
const APE_NAME: &[u8] = b"APETAGEX";
const APE_FRAME_BYTES: u64 = 32;

/// The length of the ID3v2 or APE tag that starts at `place`, if one does.
pub(super) fn tag_at(bytes: &mut Bytes, place: u64) -> io::Result<Option<u64>> {
    let head: [u8; 24] = bytes.array(place)?;
    let is_ape_header = head.starts_with(APE_NAME) && head[23] & 0x20 != 0;
    Ok(if is_ape_header { Some(ape_size(&head) + APE_FRAME_BYTES) } else { id3v2(b"ID3", &head) })
}

/// Where the tags at the end of the file start.
pub(super) fn before_trailing_tags(bytes: &mut Bytes) -> io::Result<u64> {
    let mut end = bytes.file.len();
    for _ in 0..STACKED_MAX {
        let start = end.saturating_sub(256);
        match tag_ending(bytes.at(start, (end - start) as usize)?) {
            Some(length) if length < end => end -= length,
            _ => break,
        }
    }
    Ok(end)
}

/// The length of the APE, ID3 or Lyrics3 tag with which `tail` ends.
fn tag_ending(tail: &[u8]) -> Option<u64> {
    let last = |count: usize| tail.len().checked_sub(count).map_or(&[][..], |from| &tail[from..]);
    if let footer = last(32)
        && footer.starts_with(APE_NAME)
    {
        let has_header = footer[23] & 0x80 != 0;
        Some(ape_size(footer) + if has_header { APE_FRAME_BYTES } else { 0 })
    } else if let Some(digits) = last(15).strip_suffix(b"LYRICS200") {
        Some(str::from_utf8(digits).ok()?.parse::<u64>().ok()? + 15)
    } else if last(128).starts_with(b"TAG") {
        Some(128)
    } else if last(227).starts_with(b"TAG+") {
        Some(227)
    } else {
        id3v2(b"3DI", last(10))
    }
}

fn ape_size(frame: &[u8]) -> u64 {
    u32::from_le_bytes([frame[12], frame[13], frame[14], frame[15]]).into()
}

/// A header and a footer differ only in their `name`.
fn id3v2(name: &[u8], frame: &[u8]) -> Option<u64> {
    let &[2..=4, _, flags, a, b, c, d, ..] = frame.strip_prefix(name)? else { return None };
    let size = [a, b, c, d].iter().fold(0, |size, byte| size << 7 | u64::from(byte & 0x7f));
    Some(size + if flags & 0x10 == 0 { 10 } else { 20 })
}
