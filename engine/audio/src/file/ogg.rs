//! The links of a chained Ogg: whole streams, one after another, each with headers of its own.

use std::io;
use std::ops::Range;

use super::bytes::{Bytes, spread};
use super::fault::Fault;
use super::shared::SharedFile;

const LINKS_MAX: usize = 1_000;
const PAGE_BYTES_MAX: u64 = 27 + 255 + 255 * 255;
/// How many pages are looked at to tell whether a file is chained.
const GLANCES: u64 = 8;
const LAST_GLANCE_BYTES: u64 = 16 << 10;

struct OggPage {
    bytes: Range<u64>,
    starts_stream: bool,
    ends_stream: bool,
    /// Of the end of its last packet.
    timestamp: i64,
    stream: [u8; 4],
    number: u32,
}

/// The first page that starts within `range`.
fn page_in(bytes: &mut Bytes, range: Range<u64>) -> io::Result<Option<OggPage>> {
    for place in range {
        if bytes.at(place, 5)? == b"OggS\0" {
            let [flags] = bytes.array(place + 5)?;
            let (stream, number) = (bytes.array(place + 14)?, bytes.array(place + 18)?);
            let [segments] = bytes.array(place + 26)?;
            let sizes = bytes.at(place + 27, segments.into())?.iter();
            let end = place + 27 + sizes.map(|&size| 1 + u64::from(size)).sum::<u64>();
            return Ok(Some(OggPage {
                bytes: place..end,
                starts_stream: flags & 2 != 0,
                ends_stream: flags & 4 != 0,
                timestamp: i64::from_le_bytes(bytes.array(place + 6)?),
                stream,
                number: u32::from_le_bytes(number),
            }));
        }
    }
    Ok(None)
}

/// A timestamp near the end of `link`. That of the very last page is sometimes nonsense.
pub(super) fn late_timestamp(link: &SharedFile) -> io::Result<i64> {
    let mut bytes = Bytes::new(link.clone());
    let (mut place, mut latest) = (link.len().saturating_sub(2 * PAGE_BYTES_MAX), 0);
    while let Some(page) = page_in(&mut bytes, place..link.len())? {
        latest = if page.ends_stream { latest } else { latest.max(page.timestamp) };
        place = page.bytes.end;
    }
    Ok(latest)
}

/// Every link, for which the whole file is read.
pub(super) fn links(bytes: &mut Bytes, file: Range<u64>) -> Result<Vec<SharedFile>, Fault> {
    let (mut links, mut place) = (Vec::<Range<u64>>::new(), file.start);
    let mut in_first_pages = false;
    while let Some(page) = page_in(bytes, place..file.end)? {
        let end = page.bytes.end.min(file.end);
        match links.last_mut() {
            // Streams that play together, such as a film's, have their first pages in a row.
            Some(link) if in_first_pages || !page.starts_stream => link.end = end,
            last => {
                last.into_iter().for_each(|link| link.end = link.end.min(page.bytes.start));
                links.push(page.bytes.start..end);
            }
        }
        if links.len() > LINKS_MAX {
            return Err(Fault::Limit("it chains more than 1,000 streams"));
        }
        in_first_pages = page.starts_stream;
        // A page that was cut short claims the start of whatever follows it.
        place = if bytes.at(end, 4)? == b"OggS" { end } else { page.bytes.start + 4 };
    }
    Ok(links.into_iter().map(|link| bytes.file.view(&[], link)).collect())
}

/// The same, but reads on only if a few pages fail to look like those of one stream.
pub(super) fn links_at_a_glance(
    bytes: &mut Bytes,
    file: Range<u64>,
) -> Result<Vec<SharedFile>, Fault> {
    let mut pages = Vec::new();
    let last = file.end.saturating_sub(LAST_GLANCE_BYTES).max(file.start);
    for place in spread(file.start..last, GLANCES) {
        pages.extend(page_in(bytes, place..file.end.min(place + PAGE_BYTES_MAX))?);
    }
    let mut place = last;
    while let Some(page) = page_in(bytes, place..file.end)? {
        place = page.bytes.end;
        pages.push(page);
    }
    let follows = |a: &OggPage, b: &OggPage| {
        a.stream == b.stream && (a.number < b.number || a.bytes == b.bytes)
    };
    let is_short = file.end - file.start <= PAGE_BYTES_MAX;
    match !is_short && pages.is_sorted_by(follows) {
        true => Ok(vec![bytes.file.view(&[], file)]),
        false => links(bytes, file),
    }
}
