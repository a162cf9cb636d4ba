//! Numbers, times and names, as the player reads them.

use std::path::Path;

use downbeat_sim::Time;

use crate::{millis, shown};

/// Such as "2:05".
pub fn clock(seconds: f64) -> String {
    let seconds = seconds.max(0.0) as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Such as "12 ms late". A sign alone is too easy to read backwards.
pub fn early_or_late(error: Time) -> String {
    match millis(error).round() as i64 {
        0 => "on time".into(),
        ms @ ..0 => format!("{} ms early", -ms),
        ms => format!("{ms} ms late"),
    }
}

/// Such as "every second beat".
pub fn every_beats(beats: i64) -> String {
    let nth = match beats {
        1 => "",
        2 => "second ",
        3 => "third ",
        4 => "fourth ",
        6 => "sixth ",
        _ => return format!("one beat in {beats}"),
    };
    format!("every {nth}beat")
}

/// Such as "1,000,000".
pub fn thousands(number: i64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1_000), number % 1_000),
    }
}

/// Such as "97.50%".
pub fn percent(hundredths: i64) -> String {
    let sign = if hundredths < 0 { "-" } else { "" };
    format!("{sign}{}.{:02}%", hundredths.abs() / 100, hundredths.abs() % 100)
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A path that is safe to print, with `~` for the home folder.
pub fn shown_briefly(path: &Path) -> String {
    let below = std::env::home_dir().and_then(|home| path.strip_prefix(home).ok());
    shown(&below.map_or(path.to_owned(), |below| Path::new("~").join(below).components().collect()))
}

/// Such as "1 song" and "1,200 songs".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", thousands(count as i64), if count == 1 { "" } else { "s" })
}

/// Only small ASCII letters, digits and dashes, so that it is safe in an id or a file name.
pub fn slug(text: &str) -> String {
    let text = text.replace('\'', "").to_ascii_lowercase();
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    slug.truncate(40);
    if slug.is_empty() { "song".into() } else { slug }
}
