//! A replay's frames, each `wait|keys|y|z,`: the milliseconds since the last, and a bit for each
//! lane whose key is down.

use downbeat_sim::{Input, LANES_MAX, Time};

use super::OsrError;

/// A two-hour marathon has about 12 MiB.
pub(super) const TEXT_BYTES_MAX: usize = 32 << 20;
/// With their releases. The marathon has about 100,000.
const PRESSES_MAX: usize = 2_000_000;
/// The frame with this wait holds the seed of the Random mod.
const SEED_WAIT: i64 = -12_345;
/// Stable starts with two frames that mark the time, and have these in place of keys.
const MARKER: &[u8] = b"256|-500|";
const UNREADABLE: OsrError = OsrError::Damaged("a frame cannot be read");

/// In order of time, and within a millisecond in the order of the frames.
pub(super) fn presses(text: &[u8]) -> Result<Vec<Input>, OsrError> {
    let (mut presses, mut millis, mut down) = (Vec::new(), 0_i64, 0);
    // The audio clock sometimes steps back, but a key cannot come up before it went down.
    let mut latest = [-Time::LIMIT; LANES_MAX as usize];
    let frames = text.split(|byte| *byte == b',').filter(|frame| !frame.trim_ascii().is_empty());
    for (index, frame) in frames.enumerate() {
        let (wait, rest) = number(frame).ok_or(UNREADABLE)?;
        if wait == SEED_WAIT {
            continue;
        }
        millis += wait;
        let time = Time::from_millis(millis);
        if !time.is_within_limit() {
            return Err(OsrError::Damaged("a frame lies more than 24 hours from the start"));
        } else if index < 2 && rest.starts_with(MARKER) {
            continue;
        }
        let keys = number(rest).ok_or(UNREADABLE)?.0 & ((1 << LANES_MAX) - 1);
        let mut changed = keys ^ std::mem::replace(&mut down, keys);
        while changed != 0 {
            let lane = changed.trailing_zeros() as usize;
            latest[lane] = latest[lane].max(time);
            presses.push(Input::lane(latest[lane], lane as u8, keys >> lane & 1 == 1));
            changed &= changed - 1;
        }
        if presses.len() > PRESSES_MAX {
            return Err(OsrError::TooManyPresses(PRESSES_MAX / 2));
        }
    }
    presses.sort_by_key(|press| press.time);
    Ok(presses)
}

/// The first field and those after it. Early versions of lazer wrote fractions, which it now rounds.
fn number(fields: &[u8]) -> Option<(i64, &[u8])> {
    let end = fields.iter().position(|byte| *byte == b'|')?;
    let field = str::from_utf8(&fields[..end]).ok()?;
    let rounded = || field.trim().parse::<f64>().ok().filter(|it| it.abs() < 1e9).map(f64::round);
    let number = field.parse::<i32>().ok().or_else(|| Some(rounded()? as i32))?;
    Some((number.into(), &fields[end + 1..]))
}
