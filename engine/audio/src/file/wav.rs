//! Finding the sound in a WAV file. Recorders that crash or write to a pipe leave its sizes wrong.

use std::io;
use std::ops::Range;

use super::bytes::Bytes;
use super::fault::Fault;
use super::shared::SharedFile;
use super::tag_sizes;

/// The chunks and stray bytes that are stepped over on the way to the sound.
const STEPS_MAX: usize = 1 << 20;
const FORMAT_BYTES_MAX: u64 = 256;
/// Less than this after the stated end of the sound is junk, and not more sound.
const SLACK_BYTES: u64 = 1_024;
/// Where the sound's size is wrong, tags are looked for this far from the end of the file.
const TAIL_BYTES: u64 = 64 << 10;
const TAG_CHUNKS: [&[u8; 4]; 3] = [b"LIST", b"id3 ", b"ID3 "];

pub(super) enum WavSound {
    Samples(SharedFile),
    /// An MP3 or an Ogg, as in some old packs.
    WrappedFrom(u64),
}

struct RiffChunk {
    name: [u8; 4],
    body: Range<u64>,
}

impl RiffChunk {
    fn at(bytes: &mut Bytes, place: u64) -> io::Result<Option<Self>> {
        let name: [u8; 4] = bytes.array(place)?;
        let size = u64::from(u32::from_le_bytes(bytes.array(place + 4)?));
        let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let is_name = is_letter(&name[0]) && name.iter().all(|it| is_letter(it) || *it == b' ');
        Ok(is_name.then_some(Self { name, body: place + 8..place + 8 + size }))
    }

    /// A byte should pad a body of odd length, but not every program writes it.
    fn next_place(&self, bytes: &mut Bytes) -> io::Result<u64> {
        let is_odd = (self.body.end - self.body.start) % 2 == 1;
        Ok(self.body.end + u64::from(is_odd && Self::at(bytes, self.body.end)?.is_none()))
    }
}

pub(super) fn find(bytes: &mut Bytes, file: Range<u64>) -> Result<WavSound, Fault> {
    let (mut place, mut format) = (file.start + 12, Vec::new());
    for _ in 0..STEPS_MAX {
        match RiffChunk::at(bytes, place)? {
            Some(RiffChunk { name: [b'd', b'a', b't', b'a'], body }) => {
                let end = sound_end(bytes, body.clone(), file.end)?;
                return sound(&bytes.file, &format, body.start..end);
            }
            Some(chunk) if chunk.body.end <= file.end => {
                if &chunk.name == b"fmt " {
                    let size = (chunk.body.end - chunk.body.start).min(FORMAT_BYTES_MAX);
                    format = bytes.at(chunk.body.start, size as usize)?.into();
                }
                place = chunk.next_place(bytes)?;
            }
            _ if place >= file.end => break,
            _ => place += 1,
        }
    }
    Err(Fault::NotAudio)
}

/// The `stated` end is believed if the file ends there, or goes on with something other than sound.
fn sound_end(bytes: &mut Bytes, stated: Range<u64>, file_end: u64) -> io::Result<u64> {
    if stated.end <= file_end {
        let next = RiffChunk { name: *b"data", body: stated.clone() }.next_place(bytes)?;
        let is_whole = |chunk: RiffChunk| chunk.body.end <= file_end || is_tag(&chunk);
        if file_end - stated.end < SLACK_BYTES
            || RiffChunk::at(bytes, next)?.is_some_and(is_whole)
            || tag_sizes::tag_at(bytes, next)?.is_some()
        {
            return Ok(stated.end);
        }
    }
    let from = file_end.saturating_sub(TAIL_BYTES).max(stated.start);
    for place in from..file_end {
        if RiffChunk::at(bytes, place)?.is_some_and(|it| is_tag(&it) && it.body.end <= file_end) {
            return Ok(place);
        }
    }
    Ok(file_end.max(stated.start))
}

fn is_tag(chunk: &RiffChunk) -> bool {
    TAG_CHUNKS.contains(&&chunk.name)
}

/// Puts a header with the right sizes before `samples`.
fn sound(file: &SharedFile, format: &[u8], samples: Range<u64>) -> Result<WavSound, Fault> {
    let plain: &[u8; 16] = format.first_chunk().ok_or(Fault::NotAudio)?;
    let format: &[u8] = match u16::from_le_bytes([plain[0], plain[1]]) {
        // Integers and floats need no more, and symphonia is strict about what follows.
        1 | 3 => plain,
        // A-law and µ-law must say that nothing follows.
        6 | 7 => &[&plain[..], &[0; 2]].concat(),
        // Microsoft's and IMA's ADPCM, and the extensible form.
        2 | 0x11 | 0xfffe => &format[..format.len() & !1],
        0x55 | 0x674f | 0x676f => return Ok(WavSound::WrappedFrom(samples.start)),
        _ => return Err(Fault::Codec("compressed WAV")),
    };
    let size = (samples.end - samples.start).min(u64::from(u32::MAX - 1));
    let sizes = [format.len() as u32, size as u32].map(u32::to_le_bytes);
    let head = [b"RIFF\xff\xff\xff\xffWAVEfmt ", &sizes[0][..], format, b"data", &sizes[1]];
    Ok(WavSound::Samples(file.view(&head.concat(), samples.start..samples.start + size)))
}
