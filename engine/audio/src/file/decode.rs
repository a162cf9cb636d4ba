//! Streams WAV, Ogg Vorbis, MP3 and FLAC files, with seeks that are exact to the sample.

use std::fs::File;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use symphonia::core::audio::GenericAudioBufferRef;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadBytes};
use symphonia::core::packet::Packet;

use super::mp3::{self, Header, Mp3Start};
use super::shared::SharedFile;
use crate::source::{AudioError, Frame, SAMPLE_RATES, SILENCE, Source};

/// Decoding starts this many frames before a seek's target. An MP3 block borrows bits from up to
/// 511 bytes before it, and a Vorbis block overlaps the one before by up to 4,096 frames.
const RUN_UP: i64 = 20_000;
/// A file is given up on after this many damaged packets in a row.
const DAMAGED_MAX: usize = 500;
/// A container skips damaged packets, and its timestamps then jump by this many frames. A smaller
/// jump is sloppy rounding, and a larger one is not believed.
const HOLES: Range<u64> = 64..4_000_000;
const NOT_AUDIO: &str = "it is not WAV, Ogg Vorbis, MP3 or FLAC audio, or it is damaged";

/// Opens a WAV, Ogg Vorbis, MP3 or FLAC file, whatever its name says that it is.
pub fn open_file(path: &Path, start: Mp3Start) -> Result<Box<dyn Source>, AudioError> {
    open(path, regular_file(path).map_err(|error| failure(path, error))?, start)
}

/// The same for a file that is already open, and which messages call `name`.
pub fn open(name: &Path, file: File, start: Mp3Start) -> Result<Box<dyn Source>, AudioError> {
    match AudioFile::open(name, file, start) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) => Err(failure(name, error)),
    }
}

fn regular_file(path: &Path) -> Result<File, Error> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(Error::LimitError("it is not a file"));
    }
    Ok(File::open(path)?)
}

pub(super) fn failure(path: &Path, error: Error) -> AudioError {
    match error {
        Error::IoError(error) if error.kind() != ErrorKind::UnexpectedEof => {
            AudioError::reading(path, error)
        }
        Error::LimitError(cause) => AudioError::reading(path, cause),
        _ => AudioError::reading(path, NOT_AUDIO),
    }
}

/// A file's packets, from its start.
pub(super) struct Packets {
    pub format: Box<dyn FormatReader>,
    track: u32,
    header: Option<Header>,
}

impl Packets {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::of(&SharedFile::new(regular_file(path)?)?)
    }

    fn of(file: &SharedFile) -> Result<Self, Error> {
        if file.len() == 0 {
            return Err(Error::LimitError("it is empty"));
        }
        let mut file = file.clone();
        let (tags, header) = mp3::survey(&mut file)?;
        let mut stream = MediaSourceStream::new(Box::new(file), Default::default());
        stream.ignore_bytes(tags)?;
        let probe = symphonia::default::get_probe();
        let format = probe.probe(&Hint::new(), stream, Default::default(), Default::default())?;
        let track = format.default_track(TrackType::Audio).ok_or(Error::Unsupported("track"))?.id;
        Ok(Self { format, track, header })
    }

    /// A file that was cut short ends there, and so does the first song of a chained Ogg.
    fn next(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            return match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => continue,
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
                Err(Error::ResetRequired) => Ok(None),
                other => other,
            };
        }
    }
}

/// Places are in the container's own frames, in which the song starts at `origin`.
struct AudioFile {
    path: PathBuf,
    file: SharedFile,
    packets: Packets,
    decoder: Box<dyn AudioDecoder>,
    is_mp3: bool,
    sample_rate: u32,
    origin: i64,
    frames: Option<u64>,
    next: i64,
    block: Vec<Frame>,
    /// Unknown after a seek, until a packet has been decoded.
    block_start: Option<i64>,
    samples: Vec<f32>,
}

impl AudioFile {
    fn open(path: &Path, file: File, start: Mp3Start) -> Result<Self, Error> {
        let file = SharedFile::new(file)?;
        let packets = Packets::of(&file)?;
        let track = packets.format.default_track(TrackType::Audio).cloned();
        let track = track.ok_or(Error::Unsupported("track"))?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let codec = codec.ok_or(Error::Unsupported("codec"))?;
        let sample_rate = codec.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        let sample_rate =
            sample_rate.ok_or(Error::LimitError("its sample rate is outside 4 to 384 kHz"))?;
        let is_mp3 = codec.codec == CODEC_ID_MP3;
        let options = AudioDecoderOptions::default().gapless(!is_mp3);
        let mut file = Self {
            path: path.to_owned(),
            file,
            packets,
            decoder: symphonia::default::get_codecs().make_audio_decoder(codec, &options)?,
            is_mp3,
            sample_rate,
            origin: 0,
            frames: track.num_frames,
            next: 0,
            block: Vec::new(),
            block_start: None,
            samples: Vec::new(),
        };
        if !file.decode_block()? {
            return Err(Error::LimitError("it holds no sound"));
        }
        file.origin = file.block_start.unwrap_or(0);
        if is_mp3 {
            let declared = track.delay.map_or(0, i64::from);
            file.origin = start.trim(file.packets.header, declared, sample_rate) - declared;
            let end = mp3_end(&file.file, sample_rate)? - track.padding.map_or(0, i64::from);
            file.frames = Some((end - file.origin).max(0) as u64);
        }
        file.next = file.origin;
        Ok(file)
    }

    /// Replaces `block` with the next one, and returns false at the end of the file.
    fn decode_block(&mut self) -> Result<bool, Error> {
        self.block_start = self.block_start.map(|start| start + self.block.len() as i64);
        self.block.clear();
        for _ in 0..DAMAGED_MAX {
            let Some(packet) = self.packets.next()? else { return Ok(false) };
            let (trimmed, length) = match self.is_mp3 {
                true => (0, mp3::block_frames(self.sample_rate) as u64),
                false => (packet.trim_start.get() as i64, packet.dur.get()),
            };
            match self.decoder.decode(&packet) {
                Ok(decoded) => to_stereo(&decoded, &mut self.samples, &mut self.block),
                // Silence in its place keeps the rest of the song in sync.
                Err(Error::DecodeError(_) | Error::IoError(_)) if self.block_start.is_some() => {
                    self.block.resize(length.min(1 << 16) as usize, SILENCE);
                }
                Err(Error::DecodeError(_) | Error::IoError(_)) => {}
                Err(error) => return Err(error),
            }
            if !self.block.is_empty() {
                let stated = packet.pts.get().saturating_add(trimmed).clamp(-(1 << 60), 1 << 60);
                let is_hole = |counted: &i64| HOLES.contains(&counted.abs_diff(stated));
                self.block_start =
                    self.block_start.filter(|start| !is_hole(start)).or(Some(stated));
                return Ok(true);
            }
        }
        Err(Error::DecodeError("too much damage"))
    }

    fn move_to(&mut self, place: i64) -> Result<(), Error> {
        self.next = place;
        if self.block_start.is_some_and(|start| (start..start + RUN_UP).contains(&place)) {
            return Ok(());
        }
        self.block_start = None;
        self.decoder.reset();
        let early = place - RUN_UP;
        let to = SeekTo::Timestamp { ts: early.into(), track_id: self.packets.track };
        if early > self.origin && self.packets.format.seek(SeekMode::Accurate, to).is_ok() {
            return Ok(());
        }
        // Near the start, or past a length that the container has only guessed.
        self.packets = Packets::of(&self.file)?;
        if early > self.origin {
            while self.packets.next()?.is_some_and(|packet| packet.pts.get() < early - RUN_UP) {}
        }
        Ok(())
    }

    fn copy_out(&mut self, out: &mut [Frame]) -> Result<usize, Error> {
        let played = (self.next - self.origin) as u64;
        let left = self.frames.map_or(u64::MAX, |frames| frames.saturating_sub(played));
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

impl Source for AudioFile {
    fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    fn frames(&self) -> Option<u64> {
        self.frames
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        let frame = frame.min(self.frames.unwrap_or(u64::MAX)).min(1 << 60);
        self.move_to(self.origin + frame as i64).map_err(|error| failure(&self.path, error))
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AudioError> {
        self.copy_out(out).map_err(|error| failure(&self.path, error))
    }
}

/// Counts an MP3's blocks: it need not state its length, and what it states may be stale.
fn mp3_end(file: &SharedFile, sample_rate: u32) -> Result<i64, Error> {
    let mut packets = Packets::of(file)?;
    let mut end = 0;
    while let Some(packet) = packets.next()? {
        end = packet.pts.get() + mp3::block_frames(sample_rate);
    }
    Ok(end)
}

/// Mono goes to both ears. Of more than two channels, the front pair is kept.
fn to_stereo(decoded: &GenericAudioBufferRef, samples: &mut Vec<f32>, block: &mut Vec<Frame>) {
    let channels = decoded.spec().channels().count().max(1);
    decoded.copy_to_vec_interleaved(samples);
    let right = 1.min(channels - 1);
    block.extend(samples.chunks_exact(channels).map(|frame| [frame[0], frame[right]]));
}
