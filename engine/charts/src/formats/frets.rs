//! The songs of Frets on Fire, and of the games that grew from it: FoFiX, Clone Hero and YARG.
//!
//! `chunks` finds the tracks of notes.mid, and `midi` gathers what they hold by tick, as `chart`
//! does for a .chart. `clock` gives ticks their times, and `parts` keys their lanes. `ini` reads
//! song.ini, whose names lose their `markup`.

mod chart;
mod chunks;
mod clock;
mod ini;
mod markup;
mod midi;
mod parts;

use std::io::{Read, Seek};
use std::path::Path;

use downbeat_sim::Time;

use self::chart::{LEVELS, TextChart};
use self::clock::TickClock;
use self::ini::Ini;
use self::midi::{Midi, MidiTrack};
use self::parts::PARTS;
use super::audio::{self, AudioReference, AudioSearch};
use super::kind::{CHART_FILE, INI_FILE, NOTES_FILE};
use super::lanes;
use super::sng::Sng;
use crate::folder::{self, has_extension, is_named, shown_stem};
use crate::{
    FILE_BYTES_MAX, Flaw, Format, ImportError, Imported, Judging, NamedChart, plain_text, text,
};

/// A guitarist keeps the fret down from a sustain to its next note, but a key has to come up.
const REST: Time = Time::from_millis(100);
const ORIGINAL_LEVELS: [&str; 4] = ["Supaeasy", "Easy", "Medium", "Amazing"];
/// Of a song that has both, the first is played, as in Clone Hero.
const NOTES_FILES: [&str; 2] = [NOTES_FILE, CHART_FILE];

/// From a .mid or a .chart.
pub(crate) fn import_notes(path: &Path, bytes: &[u8]) -> Result<Imported, ImportError> {
    import_folder(path, bytes, ini_beside(path))
}

pub(crate) fn import_ini(path: &Path, bytes: &[u8]) -> Result<Imported, ImportError> {
    let ini = Ini::parse(bytes);
    match NOTES_FILES.iter().find_map(|name| folder::file_beside(path, name)) {
        Some(notes) => import_folder(&notes, &text::read_bytes(&notes)?, ini),
        None => {
            let title = if ini.title.is_empty() { folder_name(path) } else { ini.title };
            Err(ImportError::NoNotesFile { path: path.into(), title })
        }
    }
}

pub(crate) fn import_sng(path: &Path, mut file: impl Read + Seek) -> Result<Imported, ImportError> {
    let (sng, mut bytes) = (Sng::open(path, &mut file)?, Vec::new());
    let named = |name: &&str| sng.files.iter().find(|file| is_named(&file.name, name));
    let cause = "it holds no notes.mid or notes.chart";
    let notes = NOTES_FILES.iter().find_map(named);
    let notes = notes.ok_or_else(|| ImportError::Damaged { path: path.into(), cause })?;
    sng.unpack(file, notes, FILE_BYTES_MAX as u64, &mut bytes)?;
    let ini = Ini::of_values(sng.values.iter().map(|(key, value)| (&**key, &**value)));
    let mut song = match has_extension(&notes.name, "chart") {
        true => {
            let chart = TextChart::parse(path, &text::decode(path, &bytes)?.0)?;
            import(path, &chart.midi, ini.or(chart.header))?
        }
        false => import(path, &Midi::parse(path, &bytes)?, ini)?,
    };
    song.music_mut().for_each(|music| music.search = AudioSearch::Sng);
    song.title = if song.title.is_empty() { shown_stem(path) } else { song.title };
    Ok(song)
}

/// The notes play without a song.ini, and so without one that cannot be read.
fn ini_beside(file: &Path) -> Ini {
    match folder::file_beside(file, INI_FILE).map(|ini| text::read_bytes(&ini)) {
        Some(Ok(bytes)) => Ini::parse(&bytes),
        Some(Err(error)) => Ini { skipped: Some(error.to_string()), ..Ini::default() },
        None => Ini::default(),
    }
}

fn import_folder(path: &Path, bytes: &[u8], ini: Ini) -> Result<Imported, ImportError> {
    let mut song = if has_extension(path, "chart") {
        let (text, encoding) = text::decode(path, bytes)?;
        let chart = TextChart::parse(path, &text)?;
        let mut song = import(path, &chart.midi, ini.or(chart.header))?;
        if !audio::has_stems(path) {
            let named = AudioReference::new(path, &chart.music, AudioSearch::Likeliest);
            let named = AudioReference { encoding: encoding.output_encoding(), ..named };
            song.music_mut().for_each(|music| *music = named.clone());
        }
        song
    } else {
        import(path, &Midi::parse(path, bytes)?, ini)?
    };
    song.skipped.extend(audio::skipped_stems(path));
    song.title = if song.title.is_empty() { folder_name(path) } else { song.title };
    Ok(song)
}

fn import(path: &Path, midi: &Midi, ini: Ini) -> Result<Imported, ImportError> {
    let unplayable = |flaw| ImportError::Unplayable { path: path.into(), flaw };
    let is_original = !midi.tracks.iter().any(MidiTrack::is_part);
    let clock = TickClock::new(midi, ini.delay, is_original);
    let tempo = clock.tempo_map(&midi.signatures).map_err(unplayable)?;
    let (names, tap_ticks_max) = match is_original {
        // The original scores a note as held once it outlasts 1.1 sixteenths.
        true => (ORIGINAL_LEVELS, midi.ticks_per_beat * 11 / 40),
        false => (LEVELS, ini.sustain_cutoff.unwrap_or(midi.ticks_per_beat / 3)),
    };
    let (mut charts, mut chart_music, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    let (mut events, mut first_flaw) = (0, None);
    for part in &PARTS[..if is_original { 1 } else { PARTS.len() }] {
        let tracks: Vec<_> = match is_original {
            true => midi.tracks.iter().take(2).collect(),
            false => Vec::from_iter(midi.tracks.iter().find(|t| part.tracks.contains(&&*t.name))),
        };
        let earlier = charts.len();
        for (level, name) in names.into_iter().enumerate() {
            let name = format!("{}{name}", part.prefix);
            let (lanes, notes) = part.instrument.notes(&tracks, level, &clock, tap_ticks_max);
            if notes.is_empty() {
                continue;
            }
            match lanes::untangled(lanes, notes, tempo.clone(), REST) {
                Ok(chart) => {
                    let named = NamedChart::new(name, part.style.into(), Judging::EASYGOING, chart);
                    events += named.events();
                    charts.push(named);
                    chart_music.push(AudioReference::new(path, part.stems, AudioSearch::Stems));
                }
                Err(flaw) => {
                    skipped.push(format!("{name}: {flaw}"));
                    first_flaw.get_or_insert(flaw);
                }
            }
            super::check_events(path, events)?;
        }
        // A part has one rating, which is of its hardest chart.
        if let Some(hardest) = charts[earlier..].last_mut() {
            hardest.meter = ini.ratings.get(&part.rated_as()).copied();
        }
    }
    let music = chart_music.first().cloned();
    let no_notes = if midi.is_cut { Flaw::CutShort } else { Flaw::NoFrets };
    let music = music.ok_or_else(|| unplayable(first_flaw.unwrap_or(no_notes)))?;
    skipped.extend(midi.is_cut.then(|| format!("{}; the rest plays", Flaw::CutShort)));
    skipped.extend(ini.skipped);
    let format = if is_original { Format::FretsOnFire } else { Format::CloneHero };
    Ok(Imported {
        title: ini.title,
        artist: ini.artist,
        charter: ini.charter,
        preview: ini.preview,
        skipped,
        chart_music,
        ..Imported::new(format, tempo, charts, music)
    })
}

fn folder_name(file: &Path) -> String {
    let dir = folder::folder_of(file);
    let real = dir.canonicalize().unwrap_or_else(|_| dir.into());
    plain_text(&real.file_name().unwrap_or_default().to_string_lossy())
}
