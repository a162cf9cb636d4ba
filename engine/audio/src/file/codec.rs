//! Turning a stream's packets into frames.

use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::packet::Packet;

use super::fault::Fault;
use super::opus::OpusDecoder;
use super::stereo::to_stereo;
use crate::source::Frame;

pub(super) enum Codec {
    /// With room for a packet's samples.
    Symphonia(Box<dyn AudioDecoder>, Vec<f32>),
    Opus(Box<OpusDecoder>),
}

impl Codec {
    pub fn new(parameters: &AudioCodecParameters) -> Result<Self, Fault> {
        if parameters.codec == CODEC_ID_OPUS {
            let head = parameters.extra_data.as_deref().unwrap_or_default();
            return Ok(Self::Opus(OpusDecoder::new(head)?.into()));
        }
        let options = AudioDecoderOptions::default().gapless(true);
        let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &options)?;
        Ok(Self::Symphonia(decoder, Vec::new()))
    }

    /// Adds the packet's sound to `block`.
    pub fn decode(&mut self, packet: &Packet, block: &mut Vec<Frame>) -> Result<(), Error> {
        match self {
            Self::Symphonia(decoder, samples) => {
                to_stereo(&decoder.decode(packet)?, samples, block)
            }
            Self::Opus(decoder) => decoder.decode(&packet.data, block)?,
        }
        Ok(())
    }

    /// Forgets the packets so far, as after a seek.
    pub fn reset(&mut self) {
        match self {
            Self::Symphonia(decoder, _) => decoder.reset(),
            Self::Opus(decoder) => decoder.reset(),
        }
    }
}
