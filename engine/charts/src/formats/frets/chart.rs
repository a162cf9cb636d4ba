//! A .chart, which says as text what a notes.mid does: `[Section]`s of `key = value` lines.

use std::path::Path;

use downbeat_sim::NOTES_MAX;

use super::ini::Ini;
use super::markup::without_markup;
use super::midi::{Midi, MidiPress, MidiTrack};
use super::parts::{FIRST_KEYS, Instrument, PARTS};
use crate::ImportError;
use crate::formats::number::finite_number;
use crate::formats::{beats_per_bar, time_from_seconds};

pub(super) const LEVELS: [&str; 4] = ["Easy", "Medium", "Hard", "Expert"];
const TICKS_PER_BEAT_DEFAULT: u64 = 192;
/// A tempo is written in thousandths of a beat a minute.
const NANOS_BY_TEMPO: f64 = 6e13;

pub(super) struct TextChart {
    pub midi: Midi,
    /// What `[Song]` says in place of a song.ini.
    pub header: Ini,
    /// The audio that it names, for a folder with no stems.
    pub music: String,
}

#[derive(Clone, Copy)]
enum Section {
    Song,
    Sync,
    Notes { part: usize, level: usize },
}

impl Section {
    fn named(name: &str) -> Option<Self> {
        let is = |name: &str, wanted: &str| name.eq_ignore_ascii_case(wanted);
        if is(name, "Song") {
            return Some(Self::Song);
        } else if is(name, "SyncTrack") {
            return Some(Self::Sync);
        }
        let (level, rest) = LEVELS.iter().enumerate().find_map(|(level, word)| {
            let (start, rest) = name.split_at_checked(word.len())?;
            is(start, word).then_some((level, rest))
        })?;
        Some(Self::Notes { part: PARTS.iter().position(|part| is(rest, part.section))?, level })
    }
}

impl TextChart {
    /// A line that does not parse is passed over.
    pub fn parse(path: &Path, text: &str) -> Result<Self, ImportError> {
        let track = |name: &str| MidiTrack { name: name.into(), has_opens: true, ..<_>::default() };
        let tracks = PARTS.iter().map(|part| track(part.tracks[0])).collect();
        let midi = Midi { ticks_per_beat: TICKS_PER_BEAT_DEFAULT, tracks, ..Midi::default() };
        // Its notes are taps unless they are given a length.
        let header = Ini { sustain_cutoff: Some(0), ..Ini::default() };
        let mut chart = Self { midi, header, music: String::new() };
        let (mut section, mut is_chart, mut count) = (None, false, 0);
        for line in text.split(['\n', '\r']).map(str::trim_ascii) {
            if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
                section = Section::named(name.trim());
                is_chart |= section.is_some();
            } else if let Some((section, (key, value))) = section.zip(line.split_once('=')) {
                let (key, value) = (key.trim_ascii_end(), value.trim_ascii_start());
                count += usize::from(chart.read(section, key, value).is_some());
                ImportError::check_count(path, count, NOTES_MAX, "notes or tempo changes")?;
            }
        }
        chart.midi.sort();
        if is_chart { Ok(chart) } else { Err(ImportError::NotAChart(path.into())) }
    }

    /// `None` for a line that adds no note or tempo.
    fn read(&mut self, section: Section, key: &str, value: &str) -> Option<()> {
        let mut words = value.split_ascii_whitespace();
        let (event, tick) = (words.next()?, key.parse::<u32>().map(u64::from));
        let mut number = || words.next()?.parse::<u32>().ok();
        match (section, event) {
            (Section::Song, _) => return self.read_header(key, value).and(None),
            (Section::Sync, "B" | "b") => {
                let tempo = finite_number(&value[event.len()..]).filter(|&tempo| tempo >= 1.0)?;
                self.midi.tempos.push((tick.ok()?, (NANOS_BY_TEMPO / tempo).round() as u64));
            }
            (Section::Sync, "TS" | "ts") => {
                let (count, power) = (number()?, number().unwrap_or(2));
                let is_sane = (1..256).contains(&count) && power < 8;
                let beats = is_sane.then(|| beats_per_bar(count, 1 << power))??;
                self.midi.signatures.push((tick.ok()?, beats));
            }
            (Section::Notes { part, level }, "N" | "n") => {
                let step = key_step(PARTS[part].instrument, number()?)?;
                let (key, ticks) = (FIRST_KEYS[level].wrapping_add_signed(step), number());
                let press = MidiPress { key, tick: tick.ok()?, ticks: ticks.unwrap_or(0).into() };
                self.midi.tracks[part].presses.push(press);
            }
            _ => return None,
        }
        Some(())
    }

    fn read_header(&mut self, key: &str, value: &str) -> Option<()> {
        let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let value = unquoted.unwrap_or(value);
        let seconds = || time_from_seconds(finite_number(&value.replace(',', "."))?);
        match &*key.to_ascii_lowercase() {
            "name" => self.header.title = without_markup(value),
            "artist" => self.header.artist = without_markup(value),
            "charter" => self.header.charter = without_markup(value),
            "offset" => self.header.delay = seconds()?,
            "previewstart" => self.header.preview = seconds().filter(|at| at.micros() > 0),
            "musicstream" => self.music = value.into(),
            "resolution" => {
                let ticks = finite_number(value).filter(|&ticks| ticks >= 1.0)?;
                self.midi.ticks_per_beat = u64::from(ticks as u32);
            }
            _ => {}
        }
        Some(())
    }
}

/// How far above its difficulty's first key a notes.mid would have this note. `None` for a number
/// that only marks how another note is played.
fn key_step(instrument: Instrument, note: u32) -> Option<i8> {
    Some(match (instrument, note) {
        (Instrument::FiveFrets, 0..=4) | (Instrument::Drums, 0..=5) => note as i8,
        (Instrument::FiveFrets, 7) | (Instrument::Drums, 32) => -1,
        (Instrument::SixFrets, 0..=4) => note as i8 - 1,
        (Instrument::SixFrets, 8) => 4,
        (Instrument::SixFrets, 7) => -2,
        _ => return None,
    })
}
