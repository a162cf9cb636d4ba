//! The small values of a score: numbers, names and options.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::{Parsed, quote};

/// The first word, and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

pub fn number<T>(what: &str, word: &str, range: RangeInclusive<T>) -> Parsed<T>
where
    T: FromStr + PartialOrd + Display,
{
    word.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        format!("{what} must be from {} to {}, not {}", range.start(), range.end(), quote(word))
    })
}

/// The choice that `word` names, in any letter case.
pub fn one_of<T: Clone>(what: &str, word: &str, choices: &[(&str, T)]) -> Parsed<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|(_, choice)| choice.clone()).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        format!("{what} must be one of {}, not {}", names.join(", "), quote(word))
    })
}

pub fn switch(what: &str, word: &str) -> Parsed<bool> {
    one_of(what, word, &[("yes", true), ("no", false)])
}

/// `a..b`, or `a` for both ends.
pub fn sweep<T>(word: &str, read: impl Fn(&str) -> Parsed<T>) -> Parsed<(T, T)> {
    let (from, to) = word.split_once("..").unwrap_or((word, word));
    Ok((read(from)?, read(to)?))
}

/// Each `name=value` of `text`, with its name in lower case.
pub fn options(text: &str) -> impl Iterator<Item = Parsed<(String, &str)>> {
    text.split_whitespace().map(|word| {
        let option = word.split_once('=').map(|(name, value)| (name.to_lowercase(), value));
        option.ok_or_else(|| format!("write an option as name=value, not {}", quote(word)))
    })
}

/// Text that is shown to the player.
pub fn label(what: &str, text: &str) -> Parsed<String> {
    let label = downbeat_text::printable(text);
    if !(1..=80).contains(&label.chars().count()) {
        return Err(format!("{what} must have 1 to 80 characters"));
    }
    Ok(label)
}

/// A note's letter and accidental as semitones above C, and the text after them.
pub fn pitch_class(text: &str) -> Option<(i32, &str)> {
    let letter = text.chars().next()?.to_ascii_lowercase();
    let class = [9, 11, 0, 2, 4, 5, 7]["abcdefg".find(letter)?];
    Some(match text.as_bytes().get(1) {
        Some(b'#') => (class + 1, &text[2..]),
        Some(b'b') => (class - 1, &text[2..]),
        _ => (class, &text[1..]),
    })
}

/// A note such as `f#4` as a MIDI key, and the text after it.
pub fn pitch(text: &str) -> Option<(i32, &str)> {
    let (class, rest) = pitch_class(text)?;
    let octave = rest.chars().next()?.to_digit(10)? as i32;
    Some((class + 12 * (octave + 1), &rest[1..]))
}

/// Adds to a list that holds at most `most` of `what`.
pub fn push<T>(list: &mut Vec<T>, item: T, most: usize, what: &str) -> Parsed<()> {
    if list.len() == most {
        return Err(format!("there can be at most {most} {what}"));
    }
    list.push(item);
    Ok(())
}
