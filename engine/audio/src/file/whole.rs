//! Decoding all of a file at once, as a sample.

use std::path::Path;

use super::decode::open_bytes;
use super::mp3::Mp3Start;
use crate::sample::Sample;
use crate::source::AudioError;

/// A backing track may be one sample.
pub const SAMPLE_SECONDS_MAX: u64 = 30 * 60;

/// Of an audio file's `bytes`. Messages call it `name`.
pub fn decode_sample(name: &Path, bytes: Vec<u8>, start: Mp3Start) -> Result<Sample, AudioError> {
    let mut source = open_bytes(name, bytes, start)?;
    let frames_max = SAMPLE_SECONDS_MAX * u64::from(source.sample_rate().min(48_000));
    if source.frames().is_none_or(|frames| frames > frames_max) {
        let cause = format!("a sample may last {} minutes at most", SAMPLE_SECONDS_MAX / 60);
        return Err(AudioError::reading(name, cause));
    }
    Sample::of(source.as_mut())
}
