//! The sections of an .osu file.
//!
//! rosu-map reads the settings. Its reader of whole maps is not used: it cuts metadata at a colon,
//! builds hit sounds for each of a slider's 9,000 repeats, and sorts timing points by insertion.

use std::path::Path;

use downbeat_sim::{NOTES_MAX, Time};
use rosu_map::section::Section;
use rosu_map::section::difficulty::{Difficulty, DifficultyState};
use rosu_map::section::general::{GameMode, General};
use rosu_map::{DecodeBeatmap, DecodeState, LATEST_FORMAT_VERSION};

use super::objects::{Object, ObjectShape, Reader};
use super::time_from_millis;
use super::timing::TimingPoints;
use crate::ImportError;

const HEADER: &str = "osu file format v";
/// Maps from before this version were timed against a decoder that ran early.
const SHIFTED_BELOW: i32 = 5;
const SHIFT_MILLIS: f64 = 24.0;

#[derive(Default)]
pub(super) struct Map<'a> {
    /// Milliseconds to add to every time in the map.
    pub shift: f64,
    pub general: General,
    /// In Latin letters, and in their own script.
    pub titles: [&'a str; 2],
    pub artists: [&'a str; 2],
    pub creator: &'a str,
    pub version: &'a str,
    pub source: &'a str,
    pub tags: &'a str,
    pub background: &'a str,
    pub circle_size: f32,
    pub overall_difficulty: f32,
    slider_multiplier: f64,
    pub timing: TimingPoints,
    /// The lines of `timing`, and those of `[Events]` that play a sample, for the keysounds.
    pub timing_lines: Vec<&'a str>,
    pub sample_events: Vec<&'a str>,
    pub objects: Vec<Object<'a>>,
    /// How many lines among them did not parse.
    pub broken_objects: usize,
}

impl<'a> Map<'a> {
    /// As in osu!, a line that does not parse is passed over.
    pub fn parse(path: &Path, text: &'a str) -> Result<Self, ImportError> {
        let mut map = Self::default();
        let mut difficulty = DifficultyState::create(LATEST_FORMAT_VERSION);
        let (mut section, mut is_map, mut reader) = (None, false, Reader::default());
        for line in text.split(['\n', '\r']).map(str::trim_ascii).filter(|line| !line.is_empty()) {
            let bare = || line.split("//").next().unwrap_or(line).trim_ascii_end();
            if line.starts_with('[') && bare().ends_with(']') {
                section = Section::try_from_line(bare());
                is_map |= section.is_some();
                continue;
            }
            match section {
                Some(Section::HitObjects) => match reader.read(line) {
                    Some(object) => map.objects.push(object),
                    None => map.broken_objects += usize::from(!bare().is_empty()),
                },
                Some(Section::TimingPoints) => {
                    map.timing_lines.extend(map.timing.read(line).map(|()| line))
                }
                Some(Section::Events) if is_sample_event(line) => map.sample_events.push(line),
                // rosu-map would cut the name at a second colon.
                Some(Section::General)
                    if let Some(("AudioFilename", name)) = bare().split_once(':') =>
                {
                    map.general.audio_file = name.trim().into()
                }
                Some(Section::General) => _ = General::parse_general(&mut map.general, line),
                Some(Section::Difficulty) => {
                    _ = Difficulty::parse_difficulty(&mut difficulty, line)
                }
                Some(Section::Events) => map.read_background(line),
                Some(Section::Metadata) => map.read_metadata(line),
                None if !is_map && line.starts_with(HEADER) => {
                    is_map = true;
                    let digits = line[HEADER.len()..].split(|c: char| !c.is_ascii_digit()).next();
                    let is_old =
                        digits.and_then(|v| v.parse().ok()).is_some_and(|v: i32| v < SHIFTED_BELOW);
                    map.shift = if is_old { SHIFT_MILLIS } else { 0.0 };
                }
                _ => {}
            }
            let count = map.objects.len().max(map.timing.len());
            ImportError::check_count(path, count, NOTES_MAX, "notes or timing points")?;
        }
        map.circle_size = difficulty.difficulty.circle_size;
        map.overall_difficulty = difficulty.difficulty.overall_difficulty;
        map.slider_multiplier = difficulty.difficulty.slider_multiplier;
        map.timing.sort();
        if is_map { Ok(map) } else { Err(ImportError::NotAChart(path.into())) }
    }

    /// From an event such as `0,0,"sky.jpg",0,0`, whose quotes may be left out.
    fn read_background(&mut self, line: &'a str) {
        let mut fields = line.splitn(3, ',').map(str::trim);
        if let (Some("0" | "Background"), Some(rest)) = (fields.next(), fields.nth(1)) {
            let (name, end) = rest.strip_prefix('"').map_or((rest, ','), |name| (name, '"'));
            self.background = name.split(end).next().unwrap_or(name);
        }
    }

    fn read_metadata(&mut self, line: &'a str) {
        let Some((key, value)) = line.split_once(':') else { return };
        *match key.trim_end() {
            "Title" => &mut self.titles[0],
            "TitleUnicode" => &mut self.titles[1],
            "Artist" => &mut self.artists[0],
            "ArtistUnicode" => &mut self.artists[1],
            "Creator" => &mut self.creator,
            "Source" => &mut self.source,
            "Tags" => &mut self.tags,
            "Version" => &mut self.version,
            _ => return,
        } = value;
    }

    /// When `object` starts and ends. `None` for one that a gimmick has put out of any play's reach.
    pub fn span(&self, object: &Object) -> Option<[Time; 2]> {
        let start = time_from_millis(object.time + self.shift)?;
        let millis = match object.shape {
            ObjectShape::Circle => return Some([start; 2]),
            ObjectShape::Until(end) => (end - object.time).max(0.0),
            ObjectShape::Slider { pixels } => {
                let beats = pixels / (100.0 * self.slider_multiplier);
                let millis = beats * self.timing.slider_beat_at(object.time);
                // A whole number that has come out a hair short must not lose a millisecond.
                if self.general.mode == GameMode::Taiko { (millis + 1e-6).trunc() } else { millis }
            }
        };
        Some([start, time_from_millis(object.time + self.shift + millis)?])
    }
}

pub(super) fn is_sample_event(line: &str) -> bool {
    line.starts_with("Sample,") || line.starts_with("5,")
}
