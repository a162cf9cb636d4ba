//! The tracks of a MIDI file, mended where they can be. The games play through what editors and
//! downloads do to them, whereas midly drops the rest of a track without a word.

use midly::EventIter;

const TRACK: &[u8] = b"MTrk";
const END_OF_TRACK: &[u8] = b"\xff\x2f\0";
const META: u8 = 0xff;
/// The kind of meta event that may hold anything.
const PRIVATE_META: u8 = 0x7f;

pub(super) struct MidiChunk {
    pub events: Vec<u8>,
    /// Whether events may be missing from its end.
    pub is_cut: bool,
}

fn track_start(bytes: &[u8]) -> Option<usize> {
    bytes.windows(TRACK.len()).position(|name| name == TRACK)
}

/// The next track in `rest`, past any other chunks and junk.
pub(super) fn next_track(rest: &mut &[u8]) -> Option<MidiChunk> {
    let (length, after) = rest[track_start(rest)? + TRACK.len()..].split_first_chunk()?;
    let is_end = |&(body, next): &(&[u8], &[u8])| {
        let is_chunk = next.iter().take(4).all(u8::is_ascii_alphabetic);
        (body.ends_with(END_OF_TRACK) || is_chunk) && track_start(body).is_none()
    };
    let stated = after.split_at_checked(u32::from_be_bytes(*length) as usize).filter(is_end);
    let body;
    (body, *rest) = stated.unwrap_or(after.split_at(track_start(after).unwrap_or(after.len())));
    let mut events = body.to_vec();
    let is_whole = mend(&mut events) && (stated.is_some() || body.ends_with(END_OF_TRACK));
    Some(MidiChunk { events, is_cut: !is_whole })
}

/// Makes the events readable, and says whether all are, up to the end of the track.
fn mend(bytes: &mut [u8]) -> bool {
    let (mut place, mut status, mut mended_at) = (0, None, None);
    while place < bytes.len() {
        let mut events = EventIter::new(&bytes[place..]);
        *events.running_status_mut() = status;
        if let Some(Ok(_)) = events.next() {
            status = events.running_status().or(status);
            place = bytes.len() - events.unread().len();
        } else if mended_at.replace(place) != Some(place) {
            mend_event(&mut bytes[place..], status);
        } else {
            return bytes[..place].ends_with(END_OF_TRACK);
        }
    }
    true
}

/// Brings data bytes into range, or disguises a meta event that makes no sense.
fn mend_event(event: &mut [u8], running_status: Option<u8>) {
    let delta_bytes = event.iter().take(3).take_while(|&&byte| byte >= 0x80).count() + 1;
    let (status, data) = match event.get_mut(delta_bytes..).unwrap_or_default() {
        [META, kind, ..] => return *kind = PRIVATE_META,
        [status @ 0x80..=0xff, data @ ..] => (Some(*status), data),
        data => (running_status, data),
    };
    let count = match status {
        Some(0xc0..=0xdf) => 1,
        Some(0x80..=0xef) => 2,
        _ => 0,
    };
    data.iter_mut().take(count).for_each(|byte| *byte = (*byte).min(0x7f));
}
