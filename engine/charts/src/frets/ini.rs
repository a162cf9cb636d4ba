//! A song.ini: `key = value` lines under `[song]`, in any letter case.

use std::path::Path;

use downbeat_sim::Time;

use crate::{ImportError, plain_text, text, time_from_seconds};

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
}

impl Ini {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, ImportError> {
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
                "name" => ini.title = plain_text(value),
                "artist" => ini.artist = plain_text(value),
                "charter" | "frets" => ini.charter = plain_text(value),
                "preview_start_time" => ini.preview = millis(value).filter(|at| *at >= Time::ZERO),
                "sustain_cutoff_threshold" => ini.sustain_cutoff = value.parse().ok(),
                // A guess at a broken one would put every note out of time.
                "delay" => {
                    let broken =
                        || ImportError::Delay { path: path.into(), text: plain_text(value) };
                    ini.delay = millis(value).ok_or_else(broken)?;
                }
                _ => {}
            }
        }
        Ok(ini)
    }
}

/// A number of milliseconds, which a comment may follow.
fn millis(value: &str) -> Option<Time> {
    time_from_seconds(value.split([';', '#']).next()?.trim().parse::<f64>().ok()? / 1e3)
}
