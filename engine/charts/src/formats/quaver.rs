//! Quaver's .qua maps. They are YAML, which leaves out every value that is zero.

mod yaml;

use std::path::Path;

use downbeat_sim::{ChartError, NOTES_MAX, Note, NoteKind, ScrollKind, Time};

use self::yaml::Node;
use super::audio::{AudioReference, AudioSearch};
use super::osu::{self, TempoPoint};
use super::scroll::{self, Pace};
use super::{PictureNames, lanes, time_from_millis};
use crate::folder::shown_stem;
use crate::{Flaw, Format, ImportError, Imported, Judging, NamedChart, plain_text};
use crate::{KeySample, Keysounds, SAMPLE_STARTS_MAX, TimedSample};

pub(crate) fn import(path: &Path, text: &str) -> Result<Imported, ImportError> {
    let map = yaml::parse(path, text)?;
    if ["HitObjects", "Mode", "AudioFile"].iter().all(|key| map.get(key).is_missing()) {
        return Err(ImportError::NotAChart(path.into()));
    }
    let unplayable = |flaw| ImportError::Unplayable { path: path.into(), flaw };
    let objects = map.get("HitObjects").items();
    let count = objects.len().max(map.get("TimingPoints").items().len());
    ImportError::check_count(path, count, NOTES_MAX, "notes or timing points")?;
    let keys = keys(&map).map_err(unplayable)?;
    let lanes_max = keys.saturating_add(map.get("HasScratchKey").is_true().into());
    let placed = objects.iter().filter_map(|object| Some((object, note(object, lanes_max)?)));
    let placed: Vec<_> = placed.collect();
    let music = AudioReference::new(path, map.get("AudioFile").text(), AudioSearch::Named);
    let music = music.with_keysounds(keysounds(&map, &placed))?;

    // The scratch key is the last lane, and many maps that have one never use it.
    let lanes = placed.iter().map(|(_, note)| note.lane + 1).fold(keys, u8::max);
    let notes = placed.iter().map(|(_, note)| *note).collect();
    let points = tempo_points(&map);
    let tempo = osu::tempo_map(&points, 0.0).map_err(unplayable)?;
    let chart = lanes::untangled(lanes, notes, tempo.clone(), Time::ZERO).map_err(unplayable)?;
    let chart = scroll::paced(chart, ScrollKind::Shared, &paces(&map, &points));
    let chart = chart.map_err(unplayable)?;
    let shown = |key| plain_text(map.get(key).text());
    let named = |key| Some(shown(key)).filter(|it| !it.is_empty()).unwrap_or(shown_stem(path));
    let (name, lost) = (named("DifficultyName"), objects.len() - placed.len());
    let skipped = (lost > 0).then(|| format!("[{name}] has broken notes: {lost} passed over"));
    let charts = vec![NamedChart::new(name, "quaver".into(), Judging::Quaver, chart)];
    let preview = map.get("SongPreviewTime").number().filter(|&millis| millis > 0.0);
    Ok(Imported {
        title: named("Title"),
        artist: shown("Artist"),
        charter: shown("Creator"),
        keywords: plain_text(&["Source", "Genre", "Tags"].map(shown).join(" ")),
        preview: preview.and_then(time_from_millis),
        pictures: PictureNames::of_chart([
            map.get("BackgroundFile").text(),
            map.get("BannerFile").text(),
            "",
        ]),
        skipped: Vec::from_iter(skipped),
        ..Imported::new(Format::Quaver, tempo, charts, music)
    })
}

/// The mode is written as `Keys4`, or by its number.
fn keys(map: &Node) -> Result<u8, Flaw> {
    let mode = map.get("Mode").text().to_ascii_lowercase();
    let keys = match &*mode {
        "1" | "" => Some(4),
        "2" => Some(7),
        mode => mode.strip_prefix("keys").and_then(|keys| keys.parse().ok()),
    };
    let keys = keys.ok_or_else(|| Flaw::Mode(plain_text(map.get("Mode").text())))?;
    if keys == 0 { Err(ChartError::Lanes(0).into()) } else { Ok(keys) }
}

fn start_of(object: &Node) -> Option<f64> {
    let start = object.get("StartTime");
    if start.is_missing() { Some(0.0) } else { start.number() }
}

fn note(object: &Node, lanes: u8) -> Option<Note> {
    let time = time_from_millis(start_of(object)?)?;
    let lane = (object.get("Lane").number()? as u8).checked_sub(1).filter(|&lane| lane < lanes)?;
    let end = object.get("EndTime").number().filter(|&millis| millis > 0.0);
    let kind = match end.and_then(time_from_millis).filter(|&end| end > time) {
        _ if matches!(object.get("Type").text(), "Mine" | "1") => NoteKind::Mine,
        Some(end) => NoteKind::Hold { end },
        None => NoteKind::Tap,
    };
    Some(Note { time, lane, kind })
}

/// In order of time.
fn tempo_points(map: &Node) -> Vec<TempoPoint> {
    let point = |point: &Node| {
        let is_triple = matches!(point.get("Signature").text(), "Triple" | "3");
        let (time, beat) = (start_of(point)?, 6e4 / point.get("Bpm").number().unwrap_or(0.0));
        Some(TempoPoint { time, beat, beats_per_bar: if is_triple { 3 } else { 4 } })
    };
    let mut points: Vec<_> = map.get("TimingPoints").items().iter().filter_map(point).collect();
    points.sort_by(|a, b| a.time.total_cmp(&b.time));
    points
}

/// In older maps the tempo counts too, and each timing point puts the velocity back to 1. Groups of
/// notes with velocities of their own follow the map's.
fn paces(map: &Node, points: &[TempoPoint]) -> Vec<Pace> {
    let (points, times) = match map.get("BPMDoesNotAffectScrollVelocity").is_true() {
        true => (&[][..], map.get("InitialScrollVelocity").number().unwrap_or(1.0)),
        false => (points, 1.0),
    };
    let bpm_of = |point: &TempoPoint| 6e4 / point.beat;
    let velocity = |it: &Node| Some((start_of(it)?, None, it.get("Multiplier").number()));
    let velocities = map.get("SliderVelocities").items().iter().filter_map(velocity);
    let tempos = points.iter().map(|point| (point.time, Some(bpm_of(point)), Some(1.0)));
    let timed = |(millis, bpm, times)| Some((time_from_millis(millis)?, bpm, times));
    let mut changes: Vec<_> = tempos.chain(velocities).filter_map(timed).collect();
    changes.sort_by_key(|&(time, ..)| time);
    let start = changes.first().map_or(Time::ZERO, |&(time, ..)| time.min(Time::ZERO));
    let bpm = points.first().map_or(1.0, bpm_of);
    let mut paces = vec![Pace { time: start - Time::INSTANT, bpm, times }];
    for (time, bpm, times) in changes {
        let bpm = bpm.unwrap_or(paces[paces.len() - 1].bpm);
        paces.push(Pace { time, bpm, times: times.unwrap_or(0.0) });
    }
    paces
}

/// Samples are numbered from 1, and a volume of zero is the full one.
fn keysounds(map: &Node, notes: &[(&Node, Note)]) -> Keysounds {
    let sample = |sound: &Node, time: Time| {
        let file = (sound.get("Sample").number()? as usize).checked_sub(1)?;
        let volume = sound.get("Volume").number().filter(|&volume| volume >= 1.0);
        let volume_percent = volume.map_or(100, |volume| volume.min(100.0) as u16);
        Some(TimedSample { volume_percent, ..TimedSample::whole(time, file) })
    };
    let keys = notes.iter().flat_map(|&(object, Note { time, lane, .. })| {
        let samples = object.get("KeySounds").items().iter().filter_map(move |it| sample(it, time));
        samples.map(move |sample| KeySample { lane, sample })
    });
    let effect = |effect: &Node| sample(effect, time_from_millis(start_of(effect)?)?);
    let files = map.get("CustomAudioSamples").items().iter();
    Keysounds {
        files: files.map(|file| file.get("Path").text().into()).collect(),
        keys: keys.take(SAMPLE_STARTS_MAX + 1).collect(),
        background: map.get("SoundEffects").items().iter().filter_map(effect).collect(),
        restarts: false,
    }
}
