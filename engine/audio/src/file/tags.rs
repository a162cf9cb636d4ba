//! What an audio file says about itself, read without decoding it.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use downbeat_sim::Time;
use symphonia::core::common::Limit;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::{MetadataOptions, StandardTag};

use super::bytes::Bytes;
use super::fault::Fault;
use super::layout::{Layout, regular_file};
use super::mp3::Mp3Start;
use super::part::FilePart;
use super::shared::SharedFile;
use super::sound_hash::sound_hash;
use super::{mp3, ogg, packets, tag_sizes};
use crate::source::AudioError;

/// A WAV file's chunks are looked through this far, and this much of a tag is read.
const CHUNKS_MAX: usize = 256;
const TAG_BYTES_MAX: u64 = 4_096;
const MICROS_PER_SECOND: u32 = 1_000_000;

/// The text is as the file has it, control characters included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Described {
    pub title: Option<String>,
    pub artist: Option<String>,
    pub length: Option<Time>,
    /// What the first header states or implies, which may be far from `length`.
    pub stated_length: Option<Time>,
    /// The same for a recording under any name and tags, and in every version of Downbeat.
    pub sound_hash: u64,
}

/// Reads the length and the tags of a file that `open_file` takes.
pub fn describe(path: &Path) -> Result<Described, AudioError> {
    described(path).map_err(|fault| AudioError::reading(path, fault))
}

fn described(path: &Path) -> Result<Described, Fault> {
    let mut bytes = Bytes::new(SharedFile::new(regular_file(path)?)?);
    let layout = Layout::of(&mut bytes)?;
    let mut described = Described::default();
    // The song plays whatever state its tags are in.
    let read = described.read_headers(&mut bytes, &layout);
    if let Err(error) = read.and(described.read_skipped_tags(path)) {
        tracing::debug!(?path, %error, "damaged tags");
    }
    described.length = length(&mut bytes, &layout, described.stated_length)?;
    described.sound_hash = sound_hash(&mut bytes, &layout)?;
    Ok(described)
}

fn length(bytes: &mut Bytes, layout: &Layout, stated: Option<Time>) -> Result<Option<Time>, Fault> {
    let parts = match layout {
        Layout::Plain(stream) | Layout::Mpeg4(stream) => {
            FilePart::of_streams(vec![stream.clone()])?
        }
        Layout::Ogg(file) => FilePart::of_streams(ogg::links_at_a_glance(bytes, file.clone())?)?,
        Layout::Mp3(file) => match stated {
            Some(length) if mp3::is_believable(bytes, file.clone(), length)? => return Ok(stated),
            _ => FilePart::of_runs(mp3::runs(bytes, file.clone(), Mp3Start::Gapless)?),
        },
    };
    Ok(time(parts.iter().map(|part| part.frames_at(MICROS_PER_SECOND)).sum()))
}

fn stated_length(format: &dyn FormatReader) -> Option<Time> {
    let track = format.default_track(TrackType::Audio)?;
    let sample_rate = track.codec_params.as_ref()?.audio()?.sample_rate?;
    time(track.num_frames?.checked_mul(MICROS_PER_SECOND.into())?.checked_div(sample_rate.into())?)
}

fn time(micros: u64) -> Option<Time> {
    Some(Time::from_micros(micros.try_into().ok()?)).filter(|time| time.is_within_limit())
}

/// Later tags replace earlier ones, unless they are blank.
fn replace(field: &mut Option<String>, text: &str) {
    let text = text.trim_matches(|letter: char| letter == '\0' || letter.is_whitespace());
    if !text.is_empty() {
        *field = Some(text.to_owned());
    }
}

impl Described {
    fn read_headers(&mut self, bytes: &mut Bytes, layout: &Layout) -> Result<(), Error> {
        let start = match layout {
            Layout::Mp3(file) | Layout::Ogg(file) => file.start,
            Layout::Mpeg4(stream) => stream.body().start,
            Layout::Plain(_) => tag_sizes::tag_at(bytes, 0)?.unwrap_or(0),
        };
        let mut format = packets::probe(&bytes.file.view(&[], start..bytes.file.len()))?;
        self.stated_length = stated_length(format.as_ref());
        self.read_metadata(format.as_mut());
        Ok(())
    }

    /// ID3v1, which cuts its text short, comes first among the revisions.
    fn read_metadata(&mut self, format: &mut dyn FormatReader) {
        let mut metadata = format.metadata();
        while let Some(revision) = metadata.current() {
            // Of several artists, the first is the main one.
            for tag in revision.media.tags.iter().rev() {
                match &tag.std {
                    Some(StandardTag::TrackTitle(title)) => replace(&mut self.title, title),
                    Some(StandardTag::Artist(artist)) => replace(&mut self.artist, artist),
                    // An AIFF's author, whom symphonia takes for its encoder.
                    Some(StandardTag::Encoder(author)) if tag.raw.key == "AUTH" => {
                        replace(&mut self.artist, author)
                    }
                    _ => {}
                }
            }
            if metadata.pop().is_none() {
                break;
            }
        }
    }

    /// Playback steps over ID3v2 tags, and symphonia reports no RIFF INFO.
    fn read_skipped_tags(&mut self, path: &Path) -> Result<(), Error> {
        let mut file = File::open(path)?;
        let mut head = [0; 12];
        file.read_exact(&mut head)?;
        if head.starts_with(b"RIFF") {
            self.read_riff_info(&mut file)?;
        } else if head.starts_with(b"ID3") {
            file.rewind()?;
            let stream = MediaSourceStream::new(Box::new(file), Default::default());
            let options = MetadataOptions::default().limit_visual_bytes(Limit::Maximum(0));
            let probe = symphonia::default::get_probe();
            let mut format = probe.probe(&Hint::new(), stream, Default::default(), options)?;
            self.read_metadata(format.as_mut());
        }
        Ok(())
    }

    /// The list may come before or after the sound.
    fn read_riff_info(&mut self, file: &mut File) -> std::io::Result<()> {
        for _ in 0..CHUNKS_MAX {
            let mut head = Vec::new();
            file.take(8).read_to_end(&mut head)?;
            let Some((name, &[a, b, c, d])) = head.split_first_chunk::<4>() else { break };
            let size = u64::from(u32::from_le_bytes([a, b, c, d]));
            // A list's own chunks follow the four letters that name its kind.
            let next = file.stream_position()? + if name == b"LIST" { 4 } else { size + size % 2 };
            if let b"INAM" | b"IART" = name {
                let mut text = Vec::new();
                file.take(size.min(TAG_BYTES_MAX)).read_to_end(&mut text)?;
                let field = if name == b"INAM" { &mut self.title } else { &mut self.artist };
                replace(field, &String::from_utf8_lossy(&text));
            }
            file.seek(SeekFrom::Start(next))?;
        }
        Ok(())
    }
}
