//! An MP3 as parts to play, and where it starts.
//!
//! Decoders disagree by up to 51 ms, and a chart is synced to its own game's.

mod blocks;
mod length;
mod run;

use std::io;
use std::ops::Range;

use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::MpaReader;

use self::blocks::{Blocks, block_frames};
pub(super) use self::blocks::{sound_range, starts_run};
pub(super) use self::length::is_believable;
pub(super) use self::run::{Mp3Run, RunSource};
use super::bytes::Bytes;
use super::fault::Fault;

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
const RATE_CHANGES_MAX: usize = 1_000;

/// The name in an MP3's first frame, when that holds facts about the file in place of sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InfoHeader {
    Xing,
    Info,
    Vbri,
}

impl Mp3Start {
    /// How many decoded frames come before time zero; negative if silence comes first.
    /// `declared` is the LAME header's delay, the decoder's included.
    fn trim(self, header: Option<InfoHeader>, declared: i64, sample_rate: u32) -> i64 {
        match (self, header) {
            (Self::Gapless, _) => declared.max(DECODER_DELAY),
            (Self::Osu, _) => declared,
            (Self::StepMania, Some(InfoHeader::Info | InfoHeader::Vbri)) => {
                -i64::from(block_frames(sample_rate))
            }
            (Self::StepMania, _) => 0,
        }
    }
}

/// Counts an MP3's blocks: it need not state its length, and what it states may be stale.
pub(super) fn runs(
    bytes: &mut Bytes,
    file: Range<u64>,
    start: Mp3Start,
) -> Result<Vec<Mp3Run>, Fault> {
    let (mut blocks, mut all) = (Blocks::within(file.clone()), Vec::new());
    while let Some(block) = blocks.next_sound(bytes)? {
        all.push(block);
    }
    let header = header(bytes, file.start)?;
    let stream = MediaSourceStream::new(Box::new(bytes.file.view(&[], file)), Default::default());
    let reader = MpaReader::try_new(stream, Default::default())?;
    let track = reader.tracks().first().ok_or(Fault::NoSound)?;
    let [delay, padding] = [track.delay, track.padding].map(|frames| frames.map_or(0, i64::from));
    let mut runs = Vec::new();
    for blocks in all.chunk_by(|a, b| a.sample_rate == b.sample_rate) {
        if runs.len() > RATE_CHANGES_MAX {
            return Err(Fault::Limit("its sample rate changes more than 1,000 times"));
        }
        let sample_rate = blocks[0].sample_rate;
        let trim = if runs.is_empty() { start.trim(header, delay, sample_rate) } else { 0 };
        let padding = if blocks.len() == all.len() { padding } else { 0 };
        let frames = blocks.len() as i64 * i64::from(block_frames(sample_rate)) - trim - padding;
        let (file, frames) = (bytes.file.clone(), frames.max(0) as u64);
        runs.push(Mp3Run { sample_rate, frames, file, blocks: blocks.into(), trim });
    }
    Ok(runs)
}

fn header(bytes: &mut Bytes, first_block: u64) -> io::Result<Option<InfoHeader>> {
    // The name follows the side information, which is at most 38 bytes into the frame.
    Ok(bytes.at(first_block, 38 + 4)?.windows(4).find_map(|name| match name {
        b"Xing" => Some(InfoHeader::Xing),
        b"Info" => Some(InfoHeader::Info),
        b"VBRI" => Some(InfoHeader::Vbri),
        _ => None,
    }))
}
