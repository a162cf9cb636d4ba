//! A song.ini: `key = value` lines under `[song]`, in any letter case.

use downbeat_sim::Time;

use super::without_markup;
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
    /// What of it was passed over.
    pub skipped: Option<String>,
}

impl Ini {
    pub fn parse(bytes: &[u8]) -> Self {
        let (mut ini, mut in_song) = (Self::default(), true);
        for line in text::guessed(bytes).split(['\n', '\r']).map(str::trim) {
            if let Some((section, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']'))
            {
                in_song = section.trim().eq_ignore_ascii_case("song");
            }
            let Some((key, value)) = line.split_once(['=', ':']) else { continue };
            let value = value.trim();
            match key.trim().to_ascii_lowercase().as_str() {
                _ if !in_song || value.is_empty() => {}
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
                _ => {}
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
