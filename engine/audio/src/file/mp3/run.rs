//! Decodes an MP3's blocks for as long as they keep one sample rate.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::Packet;
use symphonia::default::codecs::MpaDecoder;

use super::blocks::{Mp3Block, block_frames};
use crate::file::bytes::Bytes;
use crate::file::fault::{Fault, check_damage};
use crate::file::shared::SharedFile;
use crate::file::stereo::to_stereo;
use crate::source::{AudioError, Frame, SILENCE, Source};

/// Decoding starts this many blocks before a seek's target, since a block borrows bits from up to
/// 511 bytes before it.
const RUN_UP_BLOCKS: usize = 36;

#[derive(Clone)]
pub(in crate::file) struct Mp3Run {
    pub sample_rate: u32,
    pub frames: u64,
    pub(super) file: SharedFile,
    /// At least one.
    pub(super) blocks: Arc<[Mp3Block]>,
    /// How many decoded frames come before time zero; negative if silence comes first.
    pub(super) trim: i64,
}

pub(in crate::file) struct RunSource {
    path: PathBuf,
    bytes: Bytes,
    run: Mp3Run,
    next: u64,
    /// With whether it is for mono. A decoder keeps the channels of the first block that it sees.
    decoder: Option<(MpaDecoder, bool)>,
    /// The index of the block after the one in `block`.
    next_block: usize,
    block: Vec<Frame>,
    samples: Vec<f32>,
    damaged_frames: u64,
}

impl RunSource {
    pub fn new(path: &Path, run: Mp3Run) -> Self {
        Self {
            path: path.into(),
            bytes: Bytes::new(run.file.clone()),
            run,
            next: 0,
            decoder: None,
            next_block: 0,
            block: Vec::new(),
            samples: Vec::new(),
            damaged_frames: 0,
        }
    }

    fn decode_block(&mut self) -> Result<(), Fault> {
        let Mp3Block { place, size, sample_rate, is_mono } = self.run.blocks[self.next_block];
        let (decoder, _) = match &mut self.decoder {
            Some(decoder) if decoder.1 == is_mono => decoder,
            stale => {
                let mut codec = AudioCodecParameters::new();
                let options = AudioDecoderOptions::default().gapless(false);
                stale.insert((
                    MpaDecoder::try_new(codec.for_codec(CODEC_ID_MP3), &options)?,
                    is_mono,
                ))
            }
        };
        let frames = block_frames(sample_rate);
        let packet = Packet::new(0, 0.into(), frames.into(), self.bytes.at(place, size.into())?);
        self.next_block += 1;
        self.block.clear();
        match decoder.decode(&packet) {
            Ok(decoded) => {
                to_stereo(&decoded, &mut self.samples, &mut self.block);
                self.damaged_frames = 0;
            }
            Err(_) => self.damaged_frames += u64::from(frames),
        }
        // Silence in place of damage keeps the rest of the song in sync.
        self.block.resize(frames as usize, SILENCE);
        check_damage(self.damaged_frames, sample_rate)
    }

    fn copy_out(&mut self, out: &mut [Frame]) -> Result<usize, Fault> {
        let wanted = (self.run.frames - self.next).min(out.len() as u64) as usize;
        let place = self.next as i64 + self.run.trim;
        if place < 0 || wanted == 0 {
            let count = wanted.min(place.unsigned_abs() as usize);
            out[..count].fill(SILENCE);
            return Ok(count);
        }
        let frames = i64::from(block_frames(self.sample_rate()));
        let (index, into_block) = ((place / frames) as usize, (place % frames) as usize);
        let first = index.saturating_sub(RUN_UP_BLOCKS);
        if !(first..=index + 1).contains(&self.next_block) {
            (self.decoder, self.next_block, self.damaged_frames) = (None, first, 0);
        }
        while self.next_block <= index {
            self.decode_block()?;
        }
        let count = wanted.min(self.block.len() - into_block);
        out[..count].copy_from_slice(&self.block[into_block..][..count]);
        Ok(count)
    }
}

impl Source for RunSource {
    fn sample_rate(&self) -> u32 {
        self.run.blocks[0].sample_rate
    }

    fn frames(&self) -> Option<u64> {
        Some(self.run.frames)
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        self.next = frame.min(self.run.frames);
        Ok(())
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        let count = self.copy_out(out).map_err(|fault| AudioError::reading(&self.path, fault))?;
        self.next += count as u64;
        Ok(count)
    }
}
