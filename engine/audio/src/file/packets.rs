//! The packets of one stream that is no MP3, as symphonia splits them.

use std::io::ErrorKind;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_AAC, CODEC_ID_OPUS};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{FORMAT_ID_ADTS, FORMAT_ID_ISOMP4};
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::bytes::Bytes;
use super::fault::Fault;
use super::mp4::{SongSpan, TimeUnits};
use super::shared::SharedFile;
use super::{aac, mp4};
use crate::source::SAMPLE_RATES;

/// A remuxer adds this to a length that it takes to have run backwards.
const STATED_FRAMES_MAX: u64 = 1 << 32;
/// An ADTS stream is given up on after this many headers in a row that make no sense.
const BAD_HEADERS_MAX: usize = 500;

/// Timestamps are in frames, whatever the container counts in.
pub(super) struct Packets {
    format: Box<dyn FormatReader>,
    track: u32,
    units: TimeUnits,
    pub codec: AudioCodecParameters,
    pub sample_rate: u32,
    /// The timestamp of the first frame.
    pub start: i64,
    stated_frames: Option<u64>,
    pub span: SongSpan,
}

pub(super) fn probe(file: &SharedFile) -> Result<Box<dyn FormatReader>, Error> {
    let stream = MediaSourceStream::new(Box::new(file.clone()), Default::default());
    let probe = symphonia::default::get_probe();
    probe.probe(&Hint::new(), stream, Default::default(), Default::default())
}

impl Packets {
    pub fn of(stream: &SharedFile) -> Result<Self, Fault> {
        let mut format =
            probe(stream).map_err(|error| unknown_codec(stream).unwrap_or(error.into()))?;
        let container = format.format_info().format;
        let track = format.default_track(TrackType::Audio).ok_or(Fault::NoSound)?.clone();
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let codec = codec.ok_or(Fault::NotAudio)?;
        let (is_aac, is_opus) = (codec.codec == CODEC_ID_AAC, codec.codec == CODEC_ID_OPUS);
        let codec = if is_aac { aac::decodable(codec)? } else { codec.clone() };
        let sample_rate = codec.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        let sample_rate = sample_rate.ok_or(Fault::SampleRate)?;
        let ticks = track.time_base.filter(|_| container == FORMAT_ID_ISOMP4);
        let track_ticks = ticks.map_or(sample_rate, |ticks| ticks.denom.get());
        let units = TimeUnits { track_ticks, frames: sample_rate };
        let start = track.start_ts.get().clamp(0, 1 << 60);
        let (stated_frames, span) = match container {
            FORMAT_ID_ISOMP4 => (
                track.duration.map(|ticks| units.frames_of(ticks.get().min(1 << 60) as i64) as u64),
                mp4::song_span(stream, format.as_mut(), track.id, units)?,
            ),
            // symphonia only guesses its length.
            FORMAT_ID_ADTS => (None, None),
            _ if is_opus => (
                track.num_frames.map(|end| end.saturating_sub(start as u64)),
                track.delay.map(|delay| SongSpan { skipped: delay.into(), frames_max: None }),
            ),
            _ => (track.num_frames, None),
        };
        let skipped = if is_aac { aac::DELAY_MIN } else { 0 };
        let span = span.unwrap_or(SongSpan { skipped, frames_max: None });
        Ok(Self { format, track: track.id, units, codec, sample_rate, start, stated_frames, span })
    }

    /// A stream that was cut short ends there.
    pub fn next(&mut self) -> Result<Option<Packet>, Fault> {
        let finds_its_place = self.format.format_info().format == FORMAT_ID_ADTS;
        let mut bad_headers = 0;
        loop {
            return match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => continue,
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
                Err(Error::DecodeError(_) | Error::Unsupported(_))
                    if finds_its_place && bad_headers < BAD_HEADERS_MAX =>
                {
                    bad_headers += 1;
                    continue;
                }
                other => Ok(other?.map(|packet| self.in_frames(packet))),
            };
        }
    }

    fn in_frames(&self, mut packet: Packet) -> Packet {
        if self.units.track_ticks != self.units.frames {
            packet.pts = self.units.frames_of(packet.pts.get()).into();
            packet.dur = (self.units.frames_of(packet.dur.get().min(1 << 32) as i64) as u64).into();
        }
        packet
    }

    /// The length of the song. It reads to the end of a stream that does not state one.
    pub fn song_frames(&mut self) -> Result<u64, Fault> {
        let all = match self.stated_frames {
            Some(frames @ 1..STATED_FRAMES_MAX) => frames,
            _ => self.count_frames()?,
        };
        let frames = all.saturating_add_signed(-self.span.skipped);
        Ok(frames.min(self.span.frames_max.unwrap_or(u64::MAX)))
    }

    fn count_frames(&mut self) -> Result<u64, Fault> {
        let mut end = self.start;
        while let Some(packet) = self.next()? {
            end = packet.pts.get().saturating_add_unsigned(packet.trim_start.get());
            end = end.saturating_add_unsigned(packet.dur.get());
        }
        Ok(end.saturating_sub(self.start).clamp(0, 1 << 40) as u64)
    }

    /// Goes to a packet at or before the timestamp `place`, and says whether it could.
    pub fn seek(&mut self, place: i64) -> bool {
        let to = SeekTo::Timestamp { ts: self.units.ticks_of(place).into(), track_id: self.track };
        self.format.seek(SeekMode::Accurate, to).is_ok()
    }
}

/// symphonia finds no track in an Ogg of Speex.
fn unknown_codec(stream: &SharedFile) -> Option<Fault> {
    let first_packet = Bytes::new(stream.clone()).array(28).ok()?;
    (&first_packet == b"Speex").then_some(Fault::Codec("Speex"))
}
