//! Decodes one stream that is no MP3.

use std::ops::Range;
use std::path::{Path, PathBuf};

use symphonia::core::errors::Error;

use super::codec::Codec;
use super::fault::{Fault, check_damage};
use super::packets::Packets;
use super::shared::SharedFile;
use crate::source::{AudioError, Frame, SILENCE, Source};

/// Decoding starts this many frames before a seek's target, since a Vorbis block overlaps the one
/// before by up to 4,096 frames, and Opus takes 3,840 to settle.
const RUN_UP: i64 = 20_000;
/// A file is given up on after this many packets in a row that give no sound.
const DAMAGED_MAX: usize = 500;
/// A container skips damaged packets, and its timestamps then jump by this many frames. A smaller
/// jump is sloppy rounding, and a larger one is not believed.
const HOLES: Range<u64> = 64..4_000_000;

/// Places are in the container's own frames, in which the song starts at `origin`.
pub(super) struct FileStream {
    path: PathBuf,
    file: SharedFile,
    packets: Packets,
    decoder: Codec,
    /// Of the first frame that is decoded, which may be the encoder's delay.
    first: i64,
    origin: i64,
    frames: u64,
    next: i64,
    block: Vec<Frame>,
    /// Unknown after a seek, until a packet has been decoded.
    block_start: Option<i64>,
    damaged_frames: u64,
}

impl FileStream {
    pub fn open(path: &Path, file: &SharedFile, frames: u64) -> Result<Self, Fault> {
        let packets = Packets::of(file)?;
        let mut stream = Self {
            path: path.to_owned(),
            file: file.clone(),
            decoder: Codec::new(&packets.codec)?,
            packets,
            first: 0,
            origin: 0,
            frames,
            next: 0,
            block: Vec::new(),
            block_start: None,
            damaged_frames: 0,
        };
        if !stream.decode_block()? {
            return Err(Fault::NoSound);
        }
        stream.first = stream.block_start.unwrap_or(0);
        stream.origin = stream.first + stream.packets.span.skipped;
        stream.move_to(stream.origin)?;
        Ok(stream)
    }

    /// Replaces `block` with the next one, and returns false at the end of the file.
    fn decode_block(&mut self) -> Result<bool, Fault> {
        self.block_start = self.block_start.map(|start| start + self.block.len() as i64);
        self.block.clear();
        for _ in 0..DAMAGED_MAX {
            let Some(packet) = self.packets.next()? else { return Ok(false) };
            match self.decoder.decode(&packet, &mut self.block) {
                Ok(()) => self.damaged_frames = 0,
                // Silence in its place keeps the rest of the song in sync.
                Err(error) if is_damage(&error) && self.block_start.is_some() => {
                    self.block.resize(packet.dur.get().min(1 << 16) as usize, SILENCE);
                    self.damaged_frames += self.block.len() as u64;
                    check_damage(self.damaged_frames, self.packets.sample_rate)?;
                }
                Err(error) if is_damage(&error) => {}
                Err(error) => return Err(error.into()),
            }
            if !self.block.is_empty() {
                let trimmed = packet.trim_start.get() as i64;
                let stated = packet.pts.get().saturating_add(trimmed).clamp(-(1 << 60), 1 << 60);
                let is_hole = |counted: &i64| HOLES.contains(&counted.abs_diff(stated));
                self.block_start =
                    self.block_start.filter(|start| !is_hole(start)).or(Some(stated));
                return Ok(true);
            }
        }
        Err(Fault::Damaged)
    }

    fn move_to(&mut self, place: i64) -> Result<(), Fault> {
        self.next = place;
        if self.block_start.is_some_and(|start| (start..start + RUN_UP).contains(&place)) {
            return Ok(());
        }
        (self.block_start, self.damaged_frames) = (None, 0);
        self.decoder.reset();
        let early = place - RUN_UP;
        if early > self.first && self.packets.seek(early) {
            return Ok(());
        }
        // Near the start, or past a length that the container has only guessed.
        self.packets = Packets::of(&self.file)?;
        if early > self.first {
            while self.packets.next()?.is_some_and(|packet| packet.pts.get() < early - RUN_UP) {}
        }
        Ok(())
    }

    fn copy_out(&mut self, out: &mut [Frame]) -> Result<usize, Fault> {
        let played = (self.next - self.origin) as u64;
        let left = self.frames.saturating_sub(played);
        let wanted = left.min(out.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let into_block = loop {
            let into_block = self.block_start.map_or(i64::MAX, |start| self.next - start);
            if into_block < self.block.len() as i64 {
                break into_block;
            } else if !self.decode_block()? {
                return Ok(0);
            }
        };
        let count;
        if into_block < 0 {
            count = into_block.unsigned_abs().min(wanted as u64) as usize;
            out[..count].fill(SILENCE);
        } else {
            let rest = &self.block[into_block as usize..];
            count = rest.len().min(wanted);
            out[..count].copy_from_slice(&rest[..count]);
        }
        self.next += count as i64;
        Ok(count)
    }
}

/// Damage can also look like a part of the codec that is not decoded.
fn is_damage(error: &Error) -> bool {
    matches!(error, Error::DecodeError(_) | Error::IoError(_) | Error::Unsupported(_))
}

impl Source for FileStream {
    fn sample_rate(&self) -> u32 {
        self.packets.sample_rate
    }

    fn frames(&self) -> Option<u64> {
        Some(self.frames)
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        let frame = frame.min(self.frames);
        self.move_to(self.origin + frame as i64)
            .map_err(|fault| AudioError::reading(&self.path, fault))
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        self.copy_out(out).map_err(|fault| AudioError::reading(&self.path, fault))
    }
}
