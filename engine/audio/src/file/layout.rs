//! What kind of audio a file holds, whatever its name, and where among its tags the sound lies.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;

use super::bytes::Bytes;
use super::fault::Fault;
use super::packets::Packets;
use super::shared::SharedFile;
use super::{aac, aiff, mp3, mp4, tag_sizes, wav};

/// The sound has to start within this much of what is no tag.
const JUNK_BYTES_MAX: usize = 1 << 20;
/// Or this much in a file that starts like another kind, and may yet wrap an MP3.
const FOREIGN_BYTES_MAX: usize = 64 << 10;
/// The marker, and the header and body of the one block that a decoder needs.
const FLAC_HEAD_BYTES: usize = 4 + 4 + 34;
const FLAC_LAST_BLOCK: u8 = 0x80;

pub(super) enum Layout {
    /// WAV, AIFF or FLAC, with nothing but the sound as its body, behind a header that is sure to fit.
    Plain(SharedFile),
    /// An MP4, or AAC with no container.
    Mpeg4(SharedFile),
    /// From the first page.
    Ogg(Range<u64>),
    /// From the first block.
    Mp3(Range<u64>),
}

pub(super) fn regular_file(path: &Path) -> Result<File, Fault> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(Fault::NotAFile);
    }
    Ok(File::open(path)?)
}

impl Layout {
    pub fn of(bytes: &mut Bytes) -> Result<Self, Fault> {
        if bytes.file.len() == 0 {
            return Err(Fault::Empty);
        }
        let end = tag_sizes::before_trailing_tags(bytes)?;
        let (mut place, mut foreign, mut mp4_fault) = (0, None, None);
        for step in 0..JUNK_BYTES_MAX {
            if place >= end || step > FOREIGN_BYTES_MAX && foreign.flatten().is_some() {
                break;
            } else if let Some(length) = tag_sizes::tag_at(bytes, place)? {
                place += length;
                continue;
            }
            let head: [u8; 12] = bytes.array(place)?;
            // Zeros may pad a tag, but an MP4 starts with some too.
            if head[0] != 0 || &head[4..8] == b"ftyp" {
                foreign.get_or_insert(foreign_name(&head));
            }
            match head {
                [.., b'W', b'A', b'V', b'E']
                    if matches!(&head[..4], b"RIFF" | b"RF64" | b"BW64") =>
                {
                    match wav::find(bytes, place..end)? {
                        wav::WavSound::Samples(view) => return Ok(Self::Plain(view)),
                        wav::WavSound::WrappedFrom(start) => place = start,
                    }
                }
                [b'F', b'O', b'R', b'M', _, _, _, _, b'A', b'I', b'F', b'F' | b'C'] => {
                    return Ok(Self::Plain(aiff::find(bytes, place..end)?));
                }
                [_, _, _, _, b'f', b't', b'y', b'p', ..] if mp4_fault.is_none() => {
                    match mp4(bytes.file.view(&[], place..bytes.file.len())) {
                        Ok(movie) => return Ok(Self::Mpeg4(movie)),
                        Err(fault) => mp4_fault = Some(fault),
                    }
                }
                [b'O', b'g', b'g', b'S', 0, ..] => return Ok(Self::Ogg(place..end)),
                [b'f', b'L', b'a', b'C', 0 | FLAC_LAST_BLOCK, 0, 0, 34, ..] => {
                    return Ok(Self::Plain(flac(bytes, place..end)?));
                }
                _ if mp3::starts_run(bytes, place, end)? => return Ok(Self::Mp3(place..end)),
                [0xff, ..] if aac::starts_run(bytes, place, end)? => {
                    return Ok(Self::Mpeg4(bytes.file.view(&[], place..end)));
                }
                _ => place += 1,
            }
        }
        Err(mp4_fault.or(foreign.flatten().map(Fault::Codec)).unwrap_or(Fault::NotAudio))
    }
}

/// One that holds an MP3 is refused here, and then found as any wrapped MP3 is.
fn mp4(file: SharedFile) -> Result<SharedFile, Fault> {
    let playable = |file: SharedFile| match Packets::of(&file)?.codec.codec {
        CODEC_ID_MP3 => Err(Fault::NotAudio),
        _ => Ok(file),
    };
    let file = mp4::as_far_as_it_goes(file)?;
    playable(file.clone()).or_else(|_| playable(mp4::without_tags(file)?))
}

/// Leaves out the tags and pictures, so that a damaged one cannot keep the song from playing.
fn flac(bytes: &mut Bytes, file: Range<u64>) -> Result<SharedFile, Fault> {
    let mut head: [u8; FLAC_HEAD_BYTES] = bytes.array(file.start)?;
    head[4] = FLAC_LAST_BLOCK;
    let mut place = file.start + 4;
    while place < file.end {
        let [kind, a, b, c] = bytes.array(place)?;
        place += 4 + u64::from(u32::from_be_bytes([0, a, b, c]));
        if kind & FLAC_LAST_BLOCK != 0 {
            return Ok(bytes.file.view(&head, place..file.end));
        }
    }
    Err(Fault::NotAudio)
}

/// What to call audio that starts with `head`, if it is of a kind that is known and not decoded.
fn foreign_name(head: &[u8; 12]) -> Option<&'static str> {
    Some(match (&head[..4], &head[4..8]) {
        (_, b"ftyp") => "MP4",
        (b"riff", ..) => "Wave64",
        (b"RIFX", ..) => "big-endian WAV",
        (b"\x30\x26\xb2\x75", ..) => "WMA",
        (b"\x1a\x45\xdf\xa3", ..) => "WebM or Matroska",
        (b"MAC ", ..) => "Monkey's",
        (b"wvpk", ..) => "WavPack",
        (b"caff", ..) => "CAF",
        (b"MPCK" | [b'M', b'P', b'+', _], ..) => "Musepack",
        (b"TTA1", ..) => "TTA",
        (b"DSD " | b"FRM8", ..) => "DSD",
        (b"MThd", ..) => "MIDI",
        ([0x0b, 0x77, ..], ..) => "AC-3",
        (b"ADIF", ..) => "ADIF",
        ([0xff, 0xf4 | 0xf5 | 0xfc | 0xfd, ..], ..) => "MP2",
        _ => return None,
    })
}
