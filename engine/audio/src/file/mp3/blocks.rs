//! Finding an MP3's blocks, which the standard calls frames, among tags and junk.
//!
//! symphonia's reader takes any two bytes that look right for a block, and counts all blocks as if
//! they had the sample rate of the first. Files that were joined end to end break both.

use std::io;
use std::ops::Range;

use crate::file::bytes::Bytes;
use crate::file::tag_sizes;

/// After anything else, a block is believed if this many more follow it.
const FOLLOWERS: usize = 2;
const TAIL_BYTES: u64 = 16 << 10;
const KILOBITS_MPEG_1: [u32; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const KILOBITS_MPEG_2: [u32; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

#[derive(Clone, Copy)]
pub(in crate::file) struct Mp3Block {
    pub place: u64,
    pub size: u16,
    pub sample_rate: u32,
    pub is_mono: bool,
}

/// How many frames each block decodes to.
pub(super) fn block_frames(sample_rate: u32) -> u32 {
    if sample_rate >= 32_000 { 1_152 } else { 576 }
}

impl Mp3Block {
    fn parse(place: u64, header: [u8; 4]) -> Option<Self> {
        let [0xff, kind, rates, mode] = header else { return None };
        let (kilobits, divisor) = match kind & 0xfe {
            0xfa => (KILOBITS_MPEG_1, 1),
            0xf2 => (KILOBITS_MPEG_2, 2),
            0xe2 => (KILOBITS_MPEG_2, 4),
            _ => return None,
        };
        let kilobits = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)?;
        let sample_rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / divisor;
        let size = block_frames(sample_rate) * 125 * kilobits / sample_rate;
        let size = size as u16 + u16::from(rates >> 1 & 1);
        Some(Self { place, size, sample_rate, is_mono: mode >> 6 == 3 })
    }

    pub fn end(&self) -> u64 {
        self.place + u64::from(self.size)
    }

    /// Where a header would start, past the side information.
    pub fn header_place(&self) -> u64 {
        let side = match (self.sample_rate >= 32_000, self.is_mono) {
            (true, false) => 32,
            (false, true) => 9,
            _ => 17,
        };
        self.place + 4 + side
    }

    /// Whether it holds facts about the file in place of sound.
    pub fn is_header(&self, bytes: &mut Bytes) -> io::Result<bool> {
        // The first two bytes of side information may be a checksum.
        let side = bytes.at(self.place + 6, (self.header_place() - self.place - 6) as usize)?;
        Ok(side.iter().all(|&byte| byte == 0)
            && (matches!(bytes.at(self.header_place(), 4)?, b"Xing" | b"Info")
                || bytes.at(self.place + 36, 4)? == b"VBRI"))
    }
}

/// Whether blocks of one sample rate follow each other from `place`, a few or up to `end`.
pub(in crate::file) fn starts_run(bytes: &mut Bytes, place: u64, end: u64) -> io::Result<bool> {
    let Some(mut block) = Mp3Block::parse(place, bytes.array(place)?) else { return Ok(false) };
    for found in 0..FOLLOWERS {
        match Mp3Block::parse(block.end(), bytes.array(block.end())?) {
            Some(next) if next.sample_rate == block.sample_rate => block = next,
            _ => return Ok(found > 0 && block.end() >= end),
        }
    }
    Ok(true)
}

/// The whole blocks in a stretch of a file, in order.
pub(super) struct Blocks {
    left: Range<u64>,
    /// That of the block that ends where `left` starts.
    sample_rate: Option<u32>,
}

impl Blocks {
    pub fn within(range: Range<u64>) -> Self {
        Self { left: range, sample_rate: None }
    }

    pub fn next(&mut self, bytes: &mut Bytes) -> io::Result<Option<Mp3Block>> {
        while let Range { start, end } = self.left
            && start < end
        {
            let before = self.sample_rate.take();
            if let Some(block) = Mp3Block::parse(start, bytes.array(start)?)
                && block.end() <= end
                && (before == Some(block.sample_rate) || starts_run(bytes, start, end)?)
            {
                (self.left.start, self.sample_rate) = (block.end(), Some(block.sample_rate));
                return Ok(Some(block));
            }
            let tag = tag_sizes::tag_at(bytes, start)?;
            self.left.start += tag.filter(|length| start + length <= end).unwrap_or(1);
        }
        Ok(None)
    }

    pub fn next_sound(&mut self, bytes: &mut Bytes) -> io::Result<Option<Mp3Block>> {
        while let Some(block) = self.next(bytes)? {
            if !block.is_header(bytes)? {
                return Ok(Some(block));
            }
        }
        Ok(None)
    }
}

/// From the first block of sound in `file` to the end of the last, found by reading little.
pub(in crate::file) fn sound_range(bytes: &mut Bytes, file: Range<u64>) -> io::Result<Range<u64>> {
    let start = Blocks::within(file.clone()).next_sound(bytes)?.map_or(file.end, |it| it.place);
    let mut reach = TAIL_BYTES;
    loop {
        let from = file.end.saturating_sub(reach).max(start);
        let (mut blocks, mut end) = (Blocks::within(from..file.end), start);
        while let Some(block) = blocks.next(bytes)? {
            end = block.end();
        }
        if end > start || from == start {
            return Ok(start..end);
        }
        reach *= 4;
    }
}
