//! A song.ini: `key = value` lines under `[song]`, in any letter case.

use std::collections::BTreeMap;

use downbeat_sim::Time;

use super::markup::without_markup;
use crate::formats::number::leading_number;
use crate::formats::time_from_seconds;
use crate::{plain_text, text};

#[derive(Default)]
pub(super) struct Ini {
    pub title: String,
    pub artist: String,
    pub charter: String,
    /// How much later in the audio every note is than notes.mid says.
    pub delay: Time,
    pub preview: Option<Time>,
    /// The most ticks that a note may last and be a tap.
    pub sustain_cutoff: Option<u64>,
    /// Each part's rating, by what follows `diff_` in its key, without underscores.
    pub ratings: BTreeMap<String, u32>,
    /// What of it was passed over.
    pub skipped: Option<String>,
}

impl Ini {
    pub fn parse(bytes: &[u8]) -> Self {
        let (text, mut in_song) = (text::guessed(bytes), true);
        Self::of_values(text.split(['\n', '\r']).map(str::trim).filter_map(|line| {
            if let Some((section, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']'))
            {
                in_song = section.trim().eq_ignore_ascii_case("song");
            }
            line.split_once(['=', ':']).filter(|_| in_song)
        }))
    }

    /// With what it leaves out taken from `other`.
    pub fn or(self, other: Self) -> Self {
        let given = |own: String, other| if own.is_empty() { other } else { own };
        Self {
            title: given(self.title, other.title),
            artist: given(self.artist, other.artist),
            charter: given(self.charter, other.charter),
            delay: if self.delay == Time::ZERO { other.delay } else { self.delay },
            preview: self.preview.or(other.preview),
            sustain_cutoff: self.sustain_cutoff.or(other.sustain_cutoff),
            ratings: self.ratings,
            skipped: self.skipped,
        }
    }

    pub fn of_values<'a>(values: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut ini = Self::default();
        for (key, value) in values {
            let value = value.trim();
            match key.trim().to_ascii_lowercase().as_str() {
                _ if value.is_empty() => {}
                "name" => ini.title = without_markup(value),
                "artist" => ini.artist = without_markup(value),
                "charter" | "frets" => ini.charter = without_markup(value),
                "preview_start_time" => {
                    ini.preview = millis(value).map(|(at, _)| at).filter(|at| *at >= Time::ZERO)
                }
                "sustain_cutoff_threshold" => ini.sustain_cutoff = value.parse().ok(),
                "delay" => {
                    let is_whole;
                    (ini.delay, is_whole) = millis(value).unwrap_or_default();
                    ini.skipped = (!is_whole).then(|| {
                        let (text, millis) = (plain_text(value), ini.delay.micros() / 1_000);
                        format!("song.ini has a delay of \"{text}\", taken as {millis} ms")
                    });
                }
                // A part with no rating has -1.
                key => {
                    let part = key.strip_prefix("diff_").map(|part| part.replace('_', ""));
                    ini.ratings.extend(part.zip(value.parse().ok()));
                }
            }
        }
        ini
    }
}

/// A number of milliseconds, and whether nothing but a comment follows it.
fn millis(value: &str) -> Option<(Time, bool)> {
    let (millis, is_whole) = leading_number(value.split([';', '#']).next()?)?;
    Some((time_from_seconds(millis / 1e3)?, is_whole))
}
