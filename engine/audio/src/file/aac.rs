//! AAC: what is decoded of each kind, and telling a bare stream of it (ADTS) from junk.

use std::io;

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoderOptions};

use super::bytes::Bytes;
use super::fault::Fault;

/// Each packet completes the one before it, so no encoder delays the sound by less.
pub(super) const DELAY_MIN: i64 = 1_024;
/// This many headers, each where the last one says, are no accident.
const RUN_BLOCKS: usize = 4;
const HEADER_BYTES: u64 = 7;
const LOW_COMPLEXITY: u8 = 2;
const HIGH_EFFICIENCY: [u8; 2] = [5, 29];

/// As the decoder has them. The container's sample rate may be another, or overflow its field.
///
/// Of HE-AAC it decodes the core, which lacks the top octave.
pub(super) fn decodable(stated: &AudioCodecParameters) -> Result<AudioCodecParameters, Fault> {
    let mut core = stated.clone();
    // Five bits give the kind, four the core's sample rate, and four its channels.
    if let Some(&[first, second, ..]) = stated.extra_data.as_deref()
        && HIGH_EFFICIENCY.contains(&(first >> 3))
    {
        core.with_extra_data([LOW_COMPLEXITY << 3 | first & 0x07, second & 0xf8].into());
    }
    let codecs = symphonia::default::get_codecs();
    let decoder = codecs.make_audio_decoder(&core, &AudioDecoderOptions::default());
    Ok(decoder.or(Err(Fault::Codec("surround or low-delay AAC")))?.codec_params().clone())
}

/// Whether an ADTS stream starts at `place`, in a file whose sound stops at `end`.
pub(super) fn starts_run(bytes: &mut Bytes, mut place: u64, end: u64) -> io::Result<bool> {
    for _ in 0..RUN_BLOCKS {
        let [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, _, a, b, c] = bytes.array(place)? else {
            return Ok(false);
        };
        let length = u64::from(u32::from_be_bytes([0, a & 3, b, c]) >> 5);
        place += length;
        if length <= HEADER_BYTES || place == end {
            return Ok(length > HEADER_BYTES);
        }
    }
    Ok(true)
}
