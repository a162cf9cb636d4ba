//! Decodes Opus, which symphonia only splits into packets. RFC 7845 describes its header.

use opus_rs::multistream::{ChannelMappingTable, MultistreamDecoder};
use symphonia::core::audio::Position;
use symphonia::core::errors::Error;

use super::fault::Fault;
use super::stereo::mix_down;
use crate::source::Frame;

/// Opus is decoded at this rate, whatever it was made from.
const SAMPLE_RATE: i32 = 48_000;
/// 120 ms.
const PACKET_FRAMES_MAX: usize = 5_760;
const HEAD_BYTES: usize = 19;

pub(super) struct OpusDecoder {
    decoder: MultistreamDecoder,
    table: ChannelMappingTable,
    gain: f32,
    samples: Vec<f32>,
}

impl OpusDecoder {
    pub fn new(head: &[u8]) -> Result<Self, Fault> {
        let (fixed, tail) = head.split_first_chunk::<HEAD_BYTES>().ok_or(Fault::NotAudio)?;
        let &[.., version, channels, _, _, _, _, _, _, a, b, family] = fixed;
        // An MP4 has the same header as version 0, with its numbers the other way round.
        let gain =
            if version == 0 { i16::from_be_bytes([a, b]) } else { i16::from_le_bytes([a, b]) };
        let table = match (family, channels) {
            (0, 1 | 2) => ChannelMappingTable::parse(1, channels, &[1, channels - 1, 0, 1]),
            (1, 1..=8) => ChannelMappingTable::parse(family, channels, tail),
            _ => None,
        };
        let table = table.filter(is_whole).ok_or(Fault::NotAudio)?;
        Ok(Self {
            decoder: MultistreamDecoder::new(SAMPLE_RATE, table.clone())
                .or(Err(Fault::NotAudio))?,
            samples: vec![0.0; PACKET_FRAMES_MAX * usize::from(channels)],
            // It is in 256ths of a decibel.
            gain: 10_f32.powf(f32::from(gain) / (20.0 * 256.0)),
            table,
        })
    }

    pub fn reset(&mut self) {
        if let Ok(fresh) = MultistreamDecoder::new(SAMPLE_RATE, self.table.clone()) {
            self.decoder = fresh;
        }
    }

    /// Adds the packet's sound to `block`.
    pub fn decode(&mut self, packet: &[u8], block: &mut Vec<Frame>) -> Result<(), Error> {
        let frames = packet_frames(packet).ok_or(Error::DecodeError("opus: no packet"))?;
        let decoded = self.decoder.decode(packet, frames, &mut self.samples);
        let channels = usize::from(self.table.channels);
        let samples = &mut self.samples[..decoded.map_err(Error::DecodeError)? * channels];
        samples.iter_mut().for_each(|sample| *sample *= self.gain);
        mix_down(samples, channels, speakers(channels), block);
        Ok(())
    }
}

/// Whether every channel is silent or comes from a stream that is there.
fn is_whole(table: &ChannelMappingTable) -> bool {
    let decoded = u16::from(table.stream_count) + u16::from(table.coupled_count);
    let is_there = |&source: &u8| source == u8::MAX || u16::from(source) < decoded;
    (1..=8).contains(&table.stream_count) && table.mapping.iter().all(is_there)
}

/// From the first bytes, as in section 3.1 of RFC 6716.
fn packet_frames(packet: &[u8]) -> Option<usize> {
    let kind = usize::from(packet.first()? >> 3);
    let each = match kind {
        ..12 => [480, 960, 1_920, 2_880][kind % 4],
        12..16 => 480 << (kind % 2),
        _ => 120 << (kind % 4),
    };
    let count = match packet[0] & 3 {
        0 => 1,
        1 | 2 => 2,
        _ => usize::from(packet.get(1)? & 0x3f),
    };
    Some(each * count).filter(|frames| (1..=PACKET_FRAMES_MAX).contains(frames))
}

/// In the order that Opus takes from Vorbis.
fn speakers(channels: usize) -> impl Iterator<Item = Position> {
    use Position as P;
    let rest: &[Position] = match channels {
        4 | 5 => &[P::REAR_LEFT, P::REAR_RIGHT],
        6 => &[P::REAR_LEFT, P::REAR_RIGHT, P::LFE1],
        7 => &[P::SIDE_LEFT, P::SIDE_RIGHT, P::REAR_CENTER, P::LFE1],
        8 => &[P::SIDE_LEFT, P::SIDE_RIGHT, P::REAR_LEFT, P::REAR_RIGHT, P::LFE1],
        _ => &[],
    };
    let centre = (channels != 4).then_some(P::FRONT_CENTER);
    [P::FRONT_LEFT].into_iter().chain(centre).chain([P::FRONT_RIGHT]).chain(rest.iter().copied())
}
