//! osu!'s .osu maps.
//!
//! `map` reads the sections, with `objects` for what is hit. `timing` gives sliders their lengths
//! exactly as osu! does, whereas `bars` makes a tempo map of only those tempos that are music.
//! `samples` gives the keysounds of a map that is made of them, and `storyboard` those that its
//! difficulties share.

mod bars;
mod by_hash;
mod map;
mod objects;
mod samples;
mod storyboard;
mod timing;

use std::path::Path;

use downbeat_sim::{ChartError, LANES_MAX, Note, NoteKind, OverallDifficulty, Time};
use downbeat_sim::{ScrollKind, ScrollMap};
use rosu_map::section::general::GameMode;

pub(super) use self::bars::tempo_map;
pub use self::by_hash::{HashedMap, map_hashes, map_with_hash};
use self::map::Map;
use self::objects::{Object, ObjectShape};
pub(super) use self::storyboard::{with_packed_storyboards, with_storyboard};
pub(super) use self::timing::TempoPoint;
use super::audio::{AudioReference, AudioSearch};
use super::{PictureNames, lanes, time_from_millis};
use crate::{Flaw, Format, ImportError, Imported, Judging, NamedChart, plain_text};

/// In osu!'s pixels. A mania map's columns share it evenly.
const FIELD_WIDTH: i64 = 512;

pub(crate) fn import(path: &Path, text: &str) -> Result<Imported, ImportError> {
    let map = Map::parse(path, text)?;
    let unplayable = |flaw| ImportError::Unplayable { path: path.into(), flaw };
    let spans = map.objects.iter().filter_map(|object| Some((object, map.span(object)?)));
    let spans: Vec<_> = spans.collect();
    let length = spans.iter().map(|(_, [_, end])| *end).max();
    let length = length.ok_or_else(|| unplayable(Flaw::NoObjects))?;
    let tempo = tempo_map(&map.timing.tempos, map.shift).map_err(unplayable)?;
    let mut music = AudioReference::new(path, &map.general.audio_file, AudioSearch::Named);
    let name = plain_text(map.version);
    let (mut charts, mut skipped) = (Vec::new(), Vec::new());
    match layout(&map).map_err(unplayable)? {
        (style, Some(lanes)) => {
            let notes =
                spans.iter().map(|&(object, [time, end])| note(&map, lanes, object, time, end));
            let notes: Vec<_> = notes.collect();
            let placed = spans.iter().zip(&notes).map(|((object, _), note)| (*object, note.lane));
            music = music.with_keysounds(samples::keysounds(&map, placed))?;
            let chart = lanes::untangled(lanes, notes, tempo.clone(), Time::ZERO);
            let scroll = scroll_map(&map, length).map_err(unplayable)?;
            let chart = chart.map_err(unplayable)?.with_scroll(scroll);
            let judging = judging(&map);
            charts.push(NamedChart { name, style: style.into(), meter: None, judging, chart });
        }
        (mode, None) => {
            let name = if name.is_empty() { "this" } else { &name };
            skipped.push(format!("{name} is an osu! {mode} map, which has no lanes"));
        }
    }
    let lost = map.broken_objects + map.objects.len() - spans.len();
    if lost > 0 && !charts.is_empty() {
        let version = plain_text(map.version);
        skipped
            .push(format!("[{version}] has broken lines under [HitObjects]: {lost} passed over"));
    }
    let preview = Some(map.general.preview_time).filter(|&millis| millis >= 0);
    let first_given = |texts: [&str; 2]| {
        texts.map(plain_text).into_iter().find(|text| !text.is_empty()).unwrap_or_default()
    };
    Ok(Imported {
        format: Format::Osu,
        pictures: PictureNames::background(map.background, charts.len()),
        packed_as: None,
        title: first_given(map.titles),
        artist: first_given(map.artists),
        charter: plain_text(map.creator),
        keywords: plain_text(&[map.titles[1], map.artists[1], map.source, map.tags].join(" ")),
        tempo,
        length,
        preview: preview.and_then(|millis| time_from_millis(f64::from(millis) + map.shift)),
        chart_music: vec![music.clone(); charts.len()],
        charts,
        skipped,
        music,
    })
}

/// The name of the map's mode, and its lanes if it has any.
fn layout(map: &Map) -> Result<(&'static str, Option<u8>), Flaw> {
    Ok(match map.general.mode {
        GameMode::Osu => ("standard", None),
        GameMode::Catch => ("catch", None),
        GameMode::Taiko => ("taiko", Some(2)),
        GameMode::Mania => match (map.circle_size.round_ties_even() as u8).max(1) {
            lanes @ ..=LANES_MAX => ("mania", Some(lanes)),
            lanes => return Err(ChartError::Lanes(lanes).into()),
        },
    })
}

fn judging(map: &Map) -> Judging {
    let thousandths = (map.overall_difficulty * 1e3).round() as i64;
    match map.general.mode {
        GameMode::Taiko => Judging::TAIKO,
        _ => Judging::Osu(OverallDifficulty::from_thousandths(thousandths)),
    }
}

fn scroll_map(map: &Map, end: Time) -> Result<ScrollMap, Flaw> {
    let is_taiko = map.general.mode == GameMode::Taiko;
    let kind = if is_taiko { ScrollKind::PerNote } else { ScrollKind::Shared };
    let changes = map.timing.scroll_changes(map.shift, end);
    Ok(ScrollMap::new(kind, changes, Vec::new()).map_err(ChartError::from)?)
}

fn note(map: &Map, lanes: u8, object: &Object, time: Time, end: Time) -> Note {
    let is_tap = matches!(object.shape, ObjectShape::Circle);
    let (lane, kind) = match map.general.mode {
        GameMode::Taiko if is_tap => (u8::from(object.is_kat), NoteKind::Tap),
        GameMode::Taiko => (0, NoteKind::Roll { end }),
        _ => {
            let lanes = i64::from(lanes);
            let column = (i64::from(object.x) * lanes / FIELD_WIDTH).clamp(0, lanes - 1);
            (column as u8, if is_tap { NoteKind::Tap } else { NoteKind::Hold { end } })
        }
    };
    Note { time, lane, kind }
}
