//! Text that goes between peers.

use downbeat_text::harmless;

use super::parting::Misconduct;

pub const NAME_CHARS_MAX: usize = 16;
pub const CHAT_CHARS_MAX: usize = 80;
pub const TITLE_CHARS_MAX: usize = 200;

/// What may be sent of `text`.
pub fn plain(text: &str, chars_max: usize) -> String {
    text.chars().filter_map(harmless).take(chars_max).collect()
}

/// Our own game sends nothing that `plain` would change.
pub(super) fn check(text: &str, chars_max: usize) -> Result<(), Misconduct> {
    if text.chars().any(|letter| harmless(letter) != Some(letter)) {
        return Err(Misconduct::Unprintable);
    }
    at_most(text.chars().count(), chars_max)
}

pub(super) fn at_most(count: usize, max: usize) -> Result<(), Misconduct> {
    if count <= max { Ok(()) } else { Err(Misconduct::Oversized) }
}
