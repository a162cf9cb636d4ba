//! A stretch of a file that keeps one sample rate. Most files have just one.

use std::path::Path;

use super::fault::Fault;
use super::mp3::{Mp3Run, RunSource};
use super::packets::Packets;
use super::shared::SharedFile;
use super::stream::FileStream;
use crate::source::Source;

pub(super) struct FilePart {
    pub sample_rate: u32,
    pub frames: u64,
    content: Content,
}

enum Content {
    Stream(SharedFile),
    Mp3(Mp3Run),
}

impl FilePart {
    /// Of several streams, one with no sound, as where a recording was stopped, is passed over.
    pub fn of_streams(streams: Vec<SharedFile>) -> Result<Vec<Self>, Fault> {
        let (mut parts, mut fault) = (Vec::new(), Fault::NoSound);
        for stream in streams {
            match Self::of_stream(stream) {
                Ok(part) => parts.extend(Some(part).filter(|part| part.frames > 0)),
                Err(passed @ (Fault::NotAudio | Fault::NoSound)) => fault = passed,
                Err(fault) => return Err(fault),
            }
        }
        if parts.is_empty() { Err(fault) } else { Ok(parts) }
    }

    pub fn of_runs(runs: Vec<Mp3Run>) -> Vec<Self> {
        let part = |run: Mp3Run| Self {
            sample_rate: run.sample_rate,
            frames: run.frames,
            content: Content::Mp3(run),
        };
        runs.into_iter().map(part).collect()
    }

    fn of_stream(stream: SharedFile) -> Result<Self, Fault> {
        let mut packets = Packets::of(&stream)?;
        let frames = packets.song_frames()?;
        Ok(Self { sample_rate: packets.sample_rate, frames, content: Content::Stream(stream) })
    }

    pub fn frames_at(&self, sample_rate: u32) -> u64 {
        let scaled = u128::from(self.frames) * u128::from(sample_rate);
        (scaled / u128::from(self.sample_rate)) as u64
    }

    pub fn open(&self, name: &Path) -> Result<Box<dyn Source>, Fault> {
        Ok(match &self.content {
            Content::Stream(stream) => Box::new(FileStream::open(name, stream, self.frames)?),
            Content::Mp3(run) => Box::new(RunSource::new(name, run.clone())),
        })
    }
}
