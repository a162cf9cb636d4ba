//! Where an MP3 starts. Decoders disagree by up to 51 ms, and a chart is synced to its own game's.

mod blocks;

use std::io::{self, Read, Seek, SeekFrom};

pub(super) use blocks::{sound_range, starts_run};

/// Whose decoder to agree with. Other formats start in the same place for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mp3Start {
    /// At the first sample that went into the encoder, as far as the file tells.
    #[default]
    Gapless,
    /// Nothing is trimmed, and any header frame but a `Xing` one plays as silence.
    StepMania,
    /// The delay in a LAME header is trimmed, and nothing without one.
    Osu,
}

/// Every MP3 decoder lags by this many frames.
const DECODER_DELAY: i64 = 529;

/// The name in an MP3's first frame, when that holds facts about the file in place of sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Header {
    Xing,
    Info,
    Vbri,
}

impl Mp3Start {
    /// How many decoded frames come before time zero; negative if silence comes first.
    /// `declared` is the LAME header's delay, the decoder's included.
    pub(super) fn trim(self, header: Option<Header>, declared: i64, sample_rate: u32) -> i64 {
        match (self, header) {
            (Self::Gapless, _) => declared.max(DECODER_DELAY),
            (Self::Osu, _) => declared,
            (Self::StepMania, Some(Header::Info | Header::Vbri)) => -block_frames(sample_rate),
            (Self::StepMania, _) => 0,
        }
    }
}

/// How many frames each packet of an MP3 decodes to.
pub(super) fn block_frames(sample_rate: u32) -> i64 {
    if sample_rate >= 32_000 { 1_152 } else { 576 }
}

/// Where the sound starts, if `head` is that of a WAV file that holds an MP3, as in some old packs.
fn riff_wrapping(head: &[u8]) -> Option<u64> {
    let is_wrapper = head.starts_with(b"RIFF")
        && head.get(8..16)? == b"WAVEfmt "
        && head.get(20..22)? == [0x55, 0];
    is_wrapper.then(|| Some(head.windows(4).position(|name| name == b"data")? as u64 + 8))?
}

/// Returns the length of the wrapper and ID3 tags at the start of `file`, whose cover art can look
/// like sound, and the header that follows them.
pub(super) fn survey(file: &mut (impl Read + Seek)) -> io::Result<(u64, Option<Header>)> {
    let mut tags = 0;
    let mut head = Vec::new();
    for _ in 0..8 {
        head.clear();
        file.seek(SeekFrom::Start(tags))?;
        file.by_ref().take(64 * 1_024).read_to_end(&mut head)?;
        if let Some(sound) = riff_wrapping(&head) {
            tags += sound;
            continue;
        }
        let [b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] = head[..] else { break };
        let size = [a, b, c, d].iter().fold(0, |size, byte| size << 7 | u64::from(byte & 0x7f));
        tags += size + if flags & 0x10 == 0 { 10 } else { 20 };
    }
    file.rewind()?;
    let sync = head.windows(2).position(|pair| pair[0] == 0xff && pair[1] & 0xe6 == 0xe2);
    // The name follows the side information, which is at most 38 bytes into the frame.
    let mut names = head[sync.unwrap_or(head.len())..].windows(4).take(39);
    let header = names.find_map(|name| match name {
        b"Xing" => Some(Header::Xing),
        b"Info" => Some(Header::Info),
        b"VBRI" => Some(Header::Vbri),
        _ => None,
    });
    Ok((tags, header))
}
