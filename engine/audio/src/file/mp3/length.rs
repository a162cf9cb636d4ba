//! Whether to believe the length that the start of an MP3 states or implies.

use std::io;
use std::ops::Range;

use downbeat_sim::Time;

use super::blocks::{Blocks, Mp3Block, block_frames};
use crate::file::bytes::{Bytes, spread};

const GLANCES: u64 = 12;
const GLANCE_BYTES: u64 = 8 << 10;
/// How far a length may be from what the size implies: at one bit rate, and at a varying one.
const STEADY_ERROR_MAX: f64 = 0.005;
const VARYING_ERROR_MAX: f64 = 0.25;
/// A header frame and an encoder's padding last about this long.
const SLACK_SECONDS: f64 = 0.15;
/// Encoders disagree on whether the size in a header counts that frame and a short tag.
const SLACK_BYTES: u64 = 2_048;

/// Looks at a few blocks of `file`. Counting them all is for files that fail this.
pub(in crate::file) fn is_believable(
    bytes: &mut Bytes,
    file: Range<u64>,
    stated: Time,
) -> io::Result<bool> {
    let mut blocks = Vec::new();
    for place in spread(file.start..file.end.saturating_sub(GLANCE_BYTES), GLANCES) {
        let glance = place..file.end.min(place + GLANCE_BYTES);
        blocks.extend(Blocks::within(glance).next_sound(bytes)?);
    }
    let Some(first) = blocks.first() else { return Ok(false) };
    let size = file.end - file.start;
    let error_max = if blocks.iter().any(|block| block.sample_rate != first.sample_rate) {
        return Ok(false);
    } else if blocks.iter().all(|block| block.size.abs_diff(first.size) <= 1) {
        STEADY_ERROR_MAX
    } else if stated_size(bytes, file)?.is_some_and(|it| it.abs_diff(size) <= SLACK_BYTES) {
        VARYING_ERROR_MAX
    } else {
        return Ok(false);
    };
    let block_seconds = f64::from(block_frames(first.sample_rate)) / f64::from(first.sample_rate);
    let seconds_per_byte = |block: &Mp3Block| block_seconds / f64::from(block.size);
    let implied =
        size as f64 * blocks.iter().map(seconds_per_byte).sum::<f64>() / blocks.len() as f64;
    Ok((downbeat_text::seconds(stated) - implied).abs() <= implied * error_max + SLACK_SECONDS)
}

/// The bytes of sound that a `Xing`, `Info` or `VBRI` header was written for.
fn stated_size(bytes: &mut Bytes, file: Range<u64>) -> io::Result<Option<u64>> {
    let Some(first) = Blocks::within(file).next(bytes)? else { return Ok(None) };
    let place = match bytes.array(first.header_place())? {
        [b'X', b'i', b'n', b'g', _, _, _, flags] | [b'I', b'n', b'f', b'o', _, _, _, flags]
            if flags & 3 == 3 =>
        {
            first.header_place() + 12
        }
        _ if bytes.at(first.place + 36, 4)? == b"VBRI" => first.place + 46,
        _ => return Ok(None),
    };
    Ok(Some(u32::from_be_bytes(bytes.array(place)?).into()))
}
