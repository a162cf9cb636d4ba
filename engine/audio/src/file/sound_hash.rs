//! A hash of a file's sound, which no name or tag has a part in, from a few places in the file.
//!
//! Hashes are stored. Nothing here may change what any file hashes to, the constants included.

use std::collections::VecDeque;
use std::ops::Range;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::bytes::{Bytes, spread};
use super::fault::Fault;
use super::layout::Layout;
use super::packets::Packets;
use super::shared::SharedFile;
use super::{mp3, ogg};

const PLACES: u64 = 16;
const PIECE_BYTES: u64 = 16 << 10;
/// A piece with fewer different bytes is silence, and more are read after it, up to a limit.
const VALUES_MIN: usize = 32;
const PIECES_MAX: usize = 16;

const OGG_LINKS_MAX: usize = 8;
const OGG_HEAD_BYTES: usize = 128 << 10;
const OGG_PLACE_SECONDS: [i64; 10] = [10, 20, 30, 45, 60, 90, 120, 180, 300, 600];
const OGG_WINDOW_SECONDS: i64 = 2;
const OGG_TAIL_SECONDS: i64 = 4;

pub(super) fn sound_hash(bytes: &mut Bytes, layout: &Layout) -> Result<u64, Fault> {
    let mut hash = Xxh3::new();
    match layout {
        Layout::Plain(stream) => {
            hash.update(&Packets::of(stream)?.sample_rate.to_le_bytes());
            add_bytes(&mut hash, bytes, stream.body())?;
        }
        Layout::Mpeg4(stream) => {
            let mut packets = Packets::of(stream)?;
            add_packets(&mut hash, stream, || Ok(packets.song_frames()? as i64))?;
        }
        Layout::Mp3(file) => {
            let sound = mp3::sound_range(bytes, file.clone())?;
            add_bytes(&mut hash, bytes, sound)?;
        }
        Layout::Ogg(file) => {
            let links = ogg::links_at_a_glance(bytes, file.clone())?;
            for (index, link) in links.iter().take(OGG_LINKS_MAX).enumerate() {
                // The song plays without a later link that is damaged.
                add_packets(&mut hash, link, || Ok(ogg::late_timestamp(link)?))
                    .or_else(|it| if index > 0 { Ok(()) } else { Err(it) })?;
            }
        }
    }
    Ok(hash.digest())
}

/// For formats that keep their sound in one piece, which taggers and remuxers move as a whole.
fn add_bytes(hash: &mut Xxh3, bytes: &mut Bytes, sound: Range<u64>) -> Result<(), Fault> {
    hash.update(&(sound.end - sound.start).to_le_bytes());
    let mut place = sound.start;
    for start in spread(sound.start..sound.end.saturating_sub(PIECE_BYTES), PLACES) {
        place = place.max(start);
        for _ in 0..PIECES_MAX {
            let piece = bytes.at(place, (sound.end - place).min(PIECE_BYTES) as usize)?;
            hash.update(piece);
            place += piece.len() as u64;
            let mut is_used = [false; 256];
            piece.iter().for_each(|&byte| is_used[usize::from(byte)] = true);
            if is_used.iter().filter(|&&is_used| is_used).count() >= VALUES_MIN {
                break;
            }
        }
    }
    Ok(())
}

/// An Ogg's pages are laid out anew when it is tagged, but its packets stay. A remuxer may change
/// its stated length and shift its timestamps a little, so a place gives its longest packet.
/// The same goes for an MP4. `late` gives a timestamp near the end.
fn add_packets(
    hash: &mut Xxh3,
    link: &SharedFile,
    late: impl FnOnce() -> Result<i64, Fault>,
) -> Result<(), Fault> {
    let mut packets = Packets::of(link)?;
    hash.update(&packets.sample_rate.to_le_bytes());
    let mut hashed = 0;
    while hashed < OGG_HEAD_BYTES {
        let Some(packet) = packets.next()? else { return Ok(()) };
        hash.update(&packet.data);
        hashed += packet.data.len();
    }
    let second = i64::from(packets.sample_rate);
    for from in OGG_PLACE_SECONDS.map(|seconds| packets.start + seconds * second) {
        let window = from..from + OGG_WINDOW_SECONDS * second;
        let (is_there, mut longest) = (packets.seek(from), (0, 0));
        while is_there && let Some(packet) = packets.next()?.filter(|it| it.pts.get() < window.end)
        {
            if window.contains(&packet.pts.get()) {
                longest = longest.max((packet.data.len(), xxh3_64(&packet.data)));
            }
        }
        hash.update(&longest.1.to_le_bytes());
    }
    add_last_packets(hash, link, late()?)
}

fn add_last_packets(hash: &mut Xxh3, link: &SharedFile, late: i64) -> Result<(), Fault> {
    let mut packets = Packets::of(link)?;
    let tail_frames = OGG_TAIL_SECONDS * i64::from(packets.sample_rate);
    let from = late.saturating_sub(2 * tail_frames);
    if from > packets.start && !packets.seek(from) {
        packets = Packets::of(link)?;
    }
    let (mut tail, mut frames) = (VecDeque::new(), 0);
    while let Some(packet) = packets.next()? {
        frames += packet.block_dur().get();
        tail.push_back(packet);
        while let Some(early) = tail.pop_front_if(|_| frames > tail_frames as u64) {
            frames -= early.block_dur().get();
        }
    }
    tail.iter().for_each(|packet| hash.update(&packet.data));
    Ok(())
}
