//! What symphonia leaves undone in an MP4: which stretch of its sound is the song, as against the
//! encoder's delay, and playing one that is cut short or has damaged tags.

use std::io;
use std::ops::Range;

use symphonia::core::formats::FormatReader;
use symphonia::core::meta::RawValue;

use super::bytes::Bytes;
use super::shared::SharedFile;

/// Of the boxes side by side, and of the entries in an edit list, this many are looked through.
const BOXES_MAX: usize = 10_000;
const EDITS_MAX: u32 = 16;
/// The start of an edit that is a wait, and shows none of the track.
const NO_MEDIA: i64 = -1;

/// In frames.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SongSpan {
    /// How many that are decoded come before the song; negative if silence comes first.
    pub skipped: i64,
    /// The song lasts no longer, whatever follows it.
    pub frames_max: Option<u64>,
}

/// How many of each unit make a second.
#[derive(Clone, Copy)]
pub(super) struct TimeUnits {
    pub track_ticks: u32,
    pub frames: u32,
}

impl TimeUnits {
    /// Rounded to the nearest.
    pub fn frames_of(self, ticks: i64) -> i64 {
        scaled(ticks, self.frames, self.track_ticks)
    }

    pub fn ticks_of(self, frames: i64) -> i64 {
        scaled(frames, self.track_ticks, self.frames)
    }
}

fn scaled(count: i64, times: u32, over: u32) -> i64 {
    let (times, over) = (i128::from(times), i128::from(over.max(1)));
    (i128::from(count) * times + over / 2).div_euclid(over).clamp(-(1 << 60), 1 << 60) as i64
}

/// What the track's edit list says, or else the tag that iTunes writes in its place.
pub(super) fn song_span(
    file: &SharedFile,
    format: &mut dyn FormatReader,
    track: u32,
    units: TimeUnits,
) -> io::Result<Option<SongSpan>> {
    let edited = edited_span(&mut Bytes::new(file.clone()), track, units)?;
    Ok(edited.filter(|span| span.skipped != 0).or_else(|| tagged_span(format)).or(edited))
}

/// The tag is numbers in hexadecimal: a zero, the delay, the padding and the length.
fn tagged_span(format: &mut dyn FormatReader) -> Option<SongSpan> {
    let mut metadata = format.metadata();
    let tags = &metadata.skip_to_latest()?.media.tags;
    let tag = tags.iter().find(|tag| tag.raw.key.ends_with("iTunSMPB"))?;
    let RawValue::String(text) = &tag.raw.value else { return None };
    let mut numbers = text.split_whitespace().map(|word| u32::from_str_radix(word, 16).ok());
    let (skipped, frames) = (numbers.nth(1)??, numbers.nth(1)??);
    Some(SongSpan { skipped: skipped.into(), frames_max: (frames > 0).then_some(frames.into()) })
}

/// Any waits, and then the first stretch. Where more follow it, the track plays on to its end.
fn edited_span(bytes: &mut Bytes, track: u32, units: TimeUnits) -> io::Result<Option<SongSpan>> {
    let whole = 0..bytes.file.len();
    let Some(movie) = boxes(bytes, whole, b"moov")?.pop() else { return Ok(None) };
    let (Some(movie_ticks), Some(list)) =
        (header_number(bytes, movie.clone(), b"mvhd")?, edit_list(bytes, movie, track)?)
    else {
        return Ok(None);
    };
    let frames_of = |ticks: i64| scaled(ticks.max(0), units.frames, movie_ticks);
    let width = if bytes.array(list.start)? == [1] { 8 } else { 4 };
    let count = u32::from_be_bytes(bytes.array(list.start + 4)?);
    let mut wait = 0;
    for edit in 0..count.min(EDITS_MAX) {
        let place = list.start + 8 + u64::from(edit) * (2 * width + 4);
        let mut number =
            |place| bytes.array(place).map(|it| i64::from_be_bytes(it) >> (64 - 8 * width));
        let (length, start) = (number(place)?, number(place + width)?);
        if place + 2 * width > list.end || start < NO_MEDIA {
            break;
        } else if start == NO_MEDIA {
            wait = (wait + frames_of(length)).min(1 << 40);
            continue;
        }
        // A length is rounded to the movie's coarse ticks, either way. Zero stands for all.
        let end =
            (length > 0 && edit + 1 == count).then(|| wait + frames_of(length.saturating_add(1)));
        let skipped = units.frames_of(start) - wait;
        return Ok(Some(SongSpan { skipped, frames_max: end.map(|end| end as u64) }));
    }
    Ok(None)
}

fn edit_list(bytes: &mut Bytes, movie: Range<u64>, track: u32) -> io::Result<Option<Range<u64>>> {
    for candidate in boxes(bytes, movie, b"trak")? {
        if header_number(bytes, candidate.clone(), b"tkhd")? == Some(track)
            && let Some(edits) = boxes(bytes, candidate, b"edts")?.pop()
        {
            return Ok(boxes(bytes, edits, b"elst")?.pop());
        }
    }
    Ok(None)
}

/// What follows the two dates in a header: a movie's ticks in a second, or a track's number.
fn header_number(bytes: &mut Bytes, within: Range<u64>, name: &[u8; 4]) -> io::Result<Option<u32>> {
    let Some(header) = boxes(bytes, within, name)?.pop() else { return Ok(None) };
    let dates = if bytes.array(header.start)? == [1] { 16 } else { 8 };
    Ok(Some(u32::from_be_bytes(bytes.array(header.start + 4 + dates)?)))
}

/// `file`, with the size of its last sound corrected if it was cut short.
pub(super) fn as_far_as_it_goes(mut file: SharedFile) -> io::Result<SharedFile> {
    let mut bytes = Bytes::new(file.clone());
    let end = all_boxes(&mut bytes, 0..file.len())?.pop().map_or(0, |(_, body)| body.end);
    if &bytes.array(end + 4)? == b"mdat" {
        file.patch(end, u32::try_from(file.len() - end).unwrap_or(0).to_be_bytes());
    }
    Ok(file)
}

/// `file`, with its tags made into free space.
pub(super) fn without_tags(mut file: SharedFile) -> io::Result<SharedFile> {
    let mut bytes = Bytes::new(file.clone());
    if let Some(movie) = boxes(&mut bytes, 0..file.len(), b"moov")?.pop() {
        for tags in boxes(&mut bytes, movie, b"udta")? {
            file.patch(tags.start - 4, *b"free");
        }
    }
    Ok(file)
}

/// The bodies of the boxes of this name that lie side by side in `within`.
fn boxes(bytes: &mut Bytes, within: Range<u64>, name: &[u8; 4]) -> io::Result<Vec<Range<u64>>> {
    let named = all_boxes(bytes, within)?.into_iter().filter(|(own, _)| own == name);
    Ok(named.map(|(_, body)| body).collect())
}

/// With their names, up to the first that does not fit.
fn all_boxes(bytes: &mut Bytes, within: Range<u64>) -> io::Result<Vec<([u8; 4], Range<u64>)>> {
    let (mut found, mut place) = (Vec::new(), within.start);
    for _ in 0..BOXES_MAX {
        let (header, size) = match u32::from_be_bytes(bytes.array(place)?) {
            0 => (8, within.end - place),
            1 => (16, u64::from_be_bytes(bytes.array(place + 8)?)),
            size => (8, size.into()),
        };
        if size < header || size > within.end - place {
            break;
        }
        found.push((bytes.array(place + 4)?, place + header..place + size));
        place += size;
    }
    Ok(found)
}
