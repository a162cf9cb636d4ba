//! The song folders of Frets on Fire, and of the games that grew from it, such as FoFiX.
//!
//! `chunks` finds the tracks of notes.mid, `midi` gathers what they hold by tick, and `clock` gives
//! ticks their times. `ini` reads song.ini, whose names lose their `markup`.

mod chunks;
mod clock;
mod ini;
mod markup;
mod midi;

use std::path::Path;

use downbeat_sim::{Note, NoteKind, Time};

use self::clock::TickClock;
use self::ini::Ini;
pub(crate) use self::markup::without_markup;
use self::midi::{Midi, MidiPress, MidiTrack};
use super::audio::{self, AudioReference, AudioSearch};
use super::kind::INI_FILE;
use super::lanes;
use crate::folder;
use crate::{Flaw, Format, ImportError, Imported, Judging, NamedChart, plain_text, text};

/// Each difficulty has an octave of MIDI keys, which starts with its frets.
const FIRST_KEYS: [u8; 4] = [60, 72, 84, 96];
const FRETS: u8 = 5;
/// A guitarist keeps the fret down from a sustain to its next note, but a key has to come up.
const REST: Time = Time::from_millis(100);
const ORIGINAL_NAMES: [&str; 4] = ["Supaeasy", "Easy", "Medium", "Amazing"];
const LATER_NAMES: [&str; 4] = ["Easy", "Medium", "Hard", "Expert"];

struct FretsPart {
    tracks: &'static [&'static str],
    /// Goes before the name of a difficulty.
    prefix: &'static str,
    style: &'static str,
    /// The stems in which it may sound, the likeliest first.
    stems: &'static str,
}

const PARTS: [FretsPart; 6] = [
    FretsPart { tracks: &["PART GUITAR", "T1 GEMS"], prefix: "", style: "guitar", stems: "guitar" },
    FretsPart { tracks: &["PART GUITAR COOP"], prefix: "Co-op ", style: "guitar", stems: "guitar" },
    FretsPart { tracks: &["PART RHYTHM"], prefix: "Rhythm ", style: "rhythm", stems: "rhythm" },
    FretsPart { tracks: &["PART BASS"], prefix: "Bass ", style: "bass", stems: "bass rhythm" },
    FretsPart { tracks: &["PART KEYS"], prefix: "Keys ", style: "keys", stems: "keys" },
    FretsPart {
        tracks: &["PART DRUMS", "PART DRUM"],
        prefix: "Drums ",
        style: "drums",
        stems: "drums",
    },
];

pub(crate) fn import_notes(path: &Path, bytes: &[u8]) -> Result<Imported, ImportError> {
    import(path, bytes, &ini_beside(path))
}

pub(crate) fn import_ini(notes: &Path, ini: &[u8]) -> Result<Imported, ImportError> {
    import(notes, &text::read_bytes(notes)?, &Ini::parse(ini))
}

/// The notes play without a song.ini, and so without one that cannot be read.
fn ini_beside(file: &Path) -> Ini {
    match folder::file_beside(file, INI_FILE).map(|ini| text::read_bytes(&ini)) {
        Some(Ok(bytes)) => Ini::parse(&bytes),
        Some(Err(error)) => Ini { skipped: Some(error.to_string()), ..Ini::default() },
        None => Ini::default(),
    }
}

/// The title of the song in the folder of `file`: that in song.ini, or `own`, or the folder's name.
pub(crate) fn title(file: &Path, own: Option<String>) -> String {
    let mut titles = [ini_beside(file).title].into_iter().chain(own);
    titles.find(|title| !title.is_empty()).unwrap_or_else(|| folder_name(file))
}

fn import(path: &Path, bytes: &[u8], ini: &Ini) -> Result<Imported, ImportError> {
    let midi = Midi::parse(path, bytes)?;
    let unplayable = |flaw| ImportError::Unplayable { path: path.into(), flaw };
    let is_original = !midi.tracks.iter().any(MidiTrack::is_part);
    let clock = TickClock::new(&midi, ini.delay, is_original);
    let tempo = clock.tempo_map(&midi.signatures).map_err(unplayable)?;
    let (names, tap_ticks_max) = match is_original {
        // The original scores a note as held once it outlasts 1.1 sixteenths.
        true => (ORIGINAL_NAMES, midi.ticks_per_beat * 11 / 40),
        false => (LATER_NAMES, ini.sustain_cutoff.unwrap_or(midi.ticks_per_beat / 3)),
    };
    let (mut charts, mut chart_music, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    let (mut events, mut first_flaw) = (0, None);
    for part in &PARTS[..if is_original { 1 } else { PARTS.len() }] {
        let tracks: Vec<_> = match is_original {
            true => midi.tracks.iter().take(2).collect(),
            false => Vec::from_iter(midi.tracks.iter().find(|t| part.tracks.contains(&&*t.name))),
        };
        for (first_key, name) in FIRST_KEYS.into_iter().zip(names) {
            let name = format!("{}{name}", part.prefix);
            let (lanes, notes) = part.notes(&tracks, first_key, &clock, tap_ticks_max);
            match lanes::untangled(lanes, notes, tempo.clone(), REST) {
                Ok(chart) => {
                    let (style, judging) = (part.style.into(), Judging::EASYGOING);
                    let named = NamedChart { name, style, meter: None, judging, chart };
                    events += named.events();
                    charts.push(named);
                    chart_music.push(AudioReference::new(path, part.stems, AudioSearch::Stems));
                }
                Err(Flaw::NoNotes) => {}
                Err(flaw) => {
                    skipped.push(format!("{name}: {flaw}"));
                    first_flaw.get_or_insert(flaw);
                }
            }
            super::check_events(path, events)?;
        }
    }
    let music = chart_music.first().cloned();
    let no_notes = if midi.is_cut { Flaw::CutShort } else { Flaw::NoFrets };
    let music = music.ok_or_else(|| unplayable(first_flaw.unwrap_or(no_notes)))?;
    skipped.extend(midi.is_cut.then(|| format!("{}; the rest plays", Flaw::CutShort)));
    skipped.extend(ini.skipped.iter().cloned().chain(audio::skipped_stems(path)));
    Ok(Imported {
        format: Format::FretsOnFire,
        pictures: Default::default(),
        title: if ini.title.is_empty() { folder_name(path) } else { ini.title.clone() },
        artist: ini.artist.clone(),
        charter: ini.charter.clone(),
        keywords: String::new(),
        tempo,
        length: super::length(&charts),
        preview: ini.preview,
        charts,
        skipped,
        music,
        chart_music,
    })
}

fn folder_name(file: &Path) -> String {
    let dir = folder::folder_of(file);
    let real = dir.canonicalize().unwrap_or_else(|_| dir.into());
    plain_text(&real.file_name().unwrap_or_default().to_string_lossy())
}

impl FretsPart {
    /// The lanes and notes of the difficulty whose keys start at `first_key`.
    fn notes(
        &self,
        tracks: &[&MidiTrack],
        first_key: u8,
        clock: &TickClock,
        tap_ticks_max: u64,
    ) -> (u8, Vec<Note>) {
        // The kick comes first, and some kits have a fifth pad. To a guitar that key is a marker.
        let is_drums = self.style == "drums";
        let lanes_max = FRETS + u8::from(is_drums);
        let note = |track: &MidiTrack, press: &MidiPress| {
            let lane = match press.key.checked_sub(first_key) {
                // An open string has no lane of its own, and is the lowest note.
                None if track.has_opens && press.key + 1 == first_key => 0,
                lane => lane.filter(|&lane| lane < lanes_max)?,
            };
            let kind = match !is_drums && press.ticks > tap_ticks_max {
                true => NoteKind::Hold { end: clock.time_at(press.tick + press.ticks) },
                false => NoteKind::Tap,
            };
            Some(Note { time: clock.time_at(press.tick), lane, kind })
        };
        let notes = tracks.iter().flat_map(|t| t.presses.iter().filter_map(|press| note(t, press)));
        let notes: Vec<_> = notes.collect();
        (notes.iter().map(|note| note.lane + 1).fold(FRETS, u8::max), notes)
    }
}
