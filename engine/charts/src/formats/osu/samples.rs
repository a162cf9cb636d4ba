//! The keysounds of a map that is made of them: its objects' hit samples, and its storyboard's.

use std::collections::HashMap;

use super::map::Map;
use super::objects::{Object, fields, number};
use super::time_from_millis;
use crate::formats::audio::is_no_music;
use crate::{KeySample, Keysounds, TimedSample};

/// By the numbers that stand for them, from 1.
const SETS: [&str; 3] = ["normal", "soft", "drum"];
/// By their bits in `hitSound`.
const SOUNDS: [&str; 4] = ["normal", "whistle", "finish", "clap"];
/// osu! plays nothing quieter.
const VOLUME_PERCENT_MIN: u16 = 5;
/// A timing point this many milliseconds after an object still counts for it.
const LENIENCE_MILLIS: f64 = 5.0;

/// What a timing point sets for the objects after it. A `set` of zero leaves it to the map.
#[derive(Clone, Copy)]
struct SamplePoint {
    time: f64,
    set: usize,
    index: usize,
    volume_percent: u16,
}

/// `notes` are the map's objects, each with its lane. A map with music, in which few notes name a
/// file, has no keysounds: its samples only decorate it.
pub(super) fn keysounds<'a>(
    map: &Map,
    notes: impl Iterator<Item = (&'a Object<'a>, u8)> + Clone,
) -> Keysounds {
    let has_music = !is_no_music(&map.general.audio_file);
    let named = notes.clone().filter(|(object, _)| !own_file(object).is_empty()).count();
    if has_music && 2 * (named + map.sample_events.len()) < map.objects.len() {
        return Keysounds::default();
    }
    let (mut all, mut places) = (Keysounds::default(), HashMap::new());
    let mut timed = |millis: f64, name: &str, volume_percent: u16| {
        let time = time_from_millis(millis + map.shift)?;
        let file = *places.entry(name.to_owned()).or_insert_with(|| {
            all.files.push(name.into());
            all.files.len() - 1
        });
        Some(TimedSample { volume_percent, ..TimedSample::whole(time, file) })
    };
    let mut points: Vec<_> = map.timing_lines.iter().filter_map(|it| sample_point(it)).collect();
    points.sort_by(|a, b| a.time.total_cmp(&b.time));
    for (object, lane) in notes {
        let before = points.partition_point(|it| it.time <= object.time + LENIENCE_MILLIS);
        let (files, volume) = hit_samples(map, object, points.get(before.max(1) - 1), has_music);
        let samples = files.iter().filter_map(|file| timed(object.time, file, volume));
        all.keys.extend(samples.map(|sample| KeySample { lane, sample }));
    }
    let events = map.sample_events.iter().filter_map(|line| storyboard_sample(line));
    all.background = events.filter_map(|(time, file, volume)| timed(time, file, volume)).collect();
    all
}

/// Of `normalSet:additionSet:index:volume:filename`.
fn own_file<'a>(object: &Object<'a>) -> &'a str {
    object.hit_sample.splitn(5, ':').nth(4).unwrap_or_default().trim()
}

/// The files that striking `object` plays, and how loudly. Those of the map's numbered sets count
/// only where there is no music, since nearly every map has them.
fn hit_samples(
    map: &Map,
    object: &Object,
    point: Option<&SamplePoint>,
    has_music: bool,
) -> (Vec<String>, u16) {
    let mut own = object.hit_sample.split(':').map(|field| number(field).filter(|&it| it >= 1.0));
    let mut next = || own.next().flatten().map(|number| number as usize);
    let set = next().or(point.map(|point| point.set).filter(|&set| set > 0));
    let set = set.unwrap_or(map.general.default_sample_bank as usize);
    let addition_set = next().unwrap_or(set);
    let index = next().unwrap_or(point.map_or(0, |point| point.index));
    let volume = next().map(|it| it.min(100) as u16).or(point.map(|point| point.volume_percent));
    let volume = volume.unwrap_or(100).max(VOLUME_PERCENT_MIN);
    if !own_file(object).is_empty() {
        return (vec![own_file(object).into()], volume);
    } else if has_music || index == 0 {
        return (Vec::new(), volume);
    }
    let suffix = if index > 1 { index.to_string() } else { String::new() };
    let bits = (0..SOUNDS.len()).filter(|bit| object.hit_sound.max(1) >> bit & 1 != 0);
    let file = |bit: usize| {
        let set = if bit == 0 { set } else { addition_set };
        let set = SETS.get(set.max(1) - 1).unwrap_or(&SETS[0]);
        format!("{set}-hit{}{suffix}.wav", SOUNDS[bit])
    };
    (bits.map(file).collect(), volume)
}

/// Of `time,beatLength,meter,sampleSet,sampleIndex,volume`.
fn sample_point(line: &str) -> Option<SamplePoint> {
    let mut fields = fields(line).map(number);
    let time = fields.next()??;
    let [set, index] =
        [fields.nth(2), fields.next()].map(|it| it.flatten().unwrap_or(0.0) as usize);
    let volume_percent = fields.next().flatten().unwrap_or(100.0).min(100.0) as u16;
    Some(SamplePoint { time, set, index, volume_percent })
}

/// Of `Sample,time,layer,"file",volume`. One on the layer of a failing player is left out.
pub(super) fn storyboard_sample(line: &str) -> Option<(f64, &str, u16)> {
    let [_, time, layer, rest] = line.splitn(4, ',').collect::<Vec<_>>()[..] else { return None };
    let (file, volume) = match rest.trim_start().strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => rest.split_once(',').unwrap_or((rest, "")),
    };
    let volume = fields(volume).find_map(number).unwrap_or(100.0).min(100.0) as u16;
    (!matches!(layer.trim(), "1" | "Fail")).then_some((number(time)?, file, volume))
}
