//! The packets of one WAV, FLAC or Ogg stream, as symphonia splits them.

use std::io::ErrorKind;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::bytes::Bytes;
use super::fault::Fault;
use super::shared::SharedFile;
use crate::source::SAMPLE_RATES;

pub(super) struct Packets {
    format: Box<dyn FormatReader>,
    track: u32,
    pub codec: AudioCodecParameters,
    pub sample_rate: u32,
    /// The timestamp of the first frame.
    pub start: i64,
    pub stated_frames: Option<u64>,
}

pub(super) fn probe(file: &SharedFile) -> Result<Box<dyn FormatReader>, Error> {
    let stream = MediaSourceStream::new(Box::new(file.clone()), Default::default());
    let probe = symphonia::default::get_probe();
    probe.probe(&Hint::new(), stream, Default::default(), Default::default())
}

impl Packets {
    pub fn of(stream: &SharedFile) -> Result<Self, Fault> {
        let format =
            probe(stream).map_err(|error| unknown_codec(stream).unwrap_or(error.into()))?;
        let track = format.default_track(TrackType::Audio).ok_or(Fault::NoSound)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let codec = codec.ok_or(Fault::NotAudio)?.clone();
        if codec.codec == CODEC_ID_OPUS {
            return Err(Fault::Codec("Opus"));
        }
        let sample_rate = codec.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        let sample_rate = sample_rate.ok_or(Fault::SampleRate)?;
        let start = track.start_ts.get().clamp(0, 1 << 60);
        let (track, stated_frames) = (track.id, track.num_frames);
        Ok(Self { format, track, codec, sample_rate, start, stated_frames })
    }

    /// A stream that was cut short ends there.
    pub fn next(&mut self) -> Result<Option<Packet>, Fault> {
        loop {
            return match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => continue,
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
                other => Ok(other?),
            };
        }
    }

    /// Reads to the end, for a stream that does not state its length.
    pub fn count_frames(&mut self) -> Result<u64, Fault> {
        let mut end = self.start;
        while let Some(packet) = self.next()? {
            end = packet.pts.get().saturating_add_unsigned(packet.trim_start.get());
            end = end.saturating_add_unsigned(packet.dur.get());
        }
        Ok(end.saturating_sub(self.start).clamp(0, 1 << 40) as u64)
    }

    /// Goes to a packet at or before the timestamp `place`, and says whether it could.
    pub fn seek(&mut self, place: i64) -> bool {
        let to = SeekTo::Timestamp { ts: place.into(), track_id: self.track };
        self.format.seek(SeekMode::Accurate, to).is_ok()
    }
}

/// symphonia finds no track in an Ogg of Speex.
fn unknown_codec(stream: &SharedFile) -> Option<Fault> {
    let first_packet = Bytes::new(stream.clone()).array(28).ok()?;
    (&first_packet == b"Speex").then_some(Fault::Codec("Speex"))
}
