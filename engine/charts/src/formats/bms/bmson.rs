//! A .bmson: BMS as JSON, in which a channel's one sample is cut up among its notes.

use std::path::Path;

use downbeat_sim::{NOTES_MAX, Note, NoteKind};
use serde::Deserialize;

use super::Sequence;
use super::clock::{BeatClock, Change};
use super::layout::{Button, Layout, SCRATCH};
use super::naming::Names;
use crate::{Flaw, ImportError, Imported, KeySample, Keysounds, TimedSample};

const PULSES_PER_BEAT_DEFAULT: f64 = 240.0;

/// The aliases are the names from before version 1.0. Editors write null for what they leave out.
#[derive(Deserialize)]
struct Bmson {
    version: Option<serde::de::IgnoredAny>,
    info: Info,
    lines: Option<Vec<Event>>,
    #[serde(alias = "bpmNotes")]
    bpm_events: Option<Vec<Event>>,
    #[serde(alias = "stopNotes")]
    stop_events: Option<Vec<Event>>,
    scroll_events: Option<Vec<Event>>,
    #[serde(alias = "soundChannel")]
    sound_channels: Option<Vec<Channel>>,
    mine_channels: Option<Vec<Channel>>,
}

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    subtitle: Option<String>,
    artist: Option<String>,
    subartists: Option<Vec<String>>,
    genre: Option<String>,
    mode_hint: Option<String>,
    chart_name: Option<String>,
    level: Option<f64>,
    eyecatch_image: Option<String>,
    banner_image: Option<String>,
    #[serde(alias = "initBPM")]
    init_bpm: Option<f64>,
    resolution: Option<f64>,
}

#[derive(Deserialize)]
struct Event {
    y: f64,
    #[serde(alias = "bpm", alias = "duration", alias = "rate")]
    v: Option<f64>,
}

#[derive(Deserialize)]
struct Channel {
    name: Option<String>,
    notes: Option<Vec<Cut>>,
}

/// A note, or with no lane a sound of the background.
#[derive(Deserialize)]
struct Cut {
    /// Its lane, from 1.
    x: Option<f64>,
    /// Its pulse, and for how many it is held.
    y: f64,
    l: Option<f64>,
    /// Whether the sample continues, and does not start again.
    c: Option<bool>,
    /// Whether it is only the sound of a hold's release.
    up: Option<bool>,
}

fn all<T>(list: &Option<Vec<T>>) -> impl Iterator<Item = &T> + Clone {
    list.iter().flatten()
}

pub(crate) fn import(path: &Path, text: &str) -> Result<Imported, ImportError> {
    let mut file: Bmson =
        serde_json::from_str(text).map_err(|cause| ImportError::malformed(path, "bmson", cause))?;
    let events = [&file.lines, &file.bpm_events, &file.stop_events, &file.scroll_events];
    let count = file.cuts().count() + events.into_iter().flat_map(all).count();
    ImportError::check_count(path, count, NOTES_MAX, "notes and sounds")?;
    for cuts in file.sound_channels.iter_mut().flatten().filter_map(|it| it.notes.as_mut()) {
        cuts.sort_by(|a, b| a.y.total_cmp(&b.y));
    }
    let sequence = file.sequence();
    sequence.map_err(|flaw| ImportError::Unplayable { path: path.into(), flaw })?.imported(path)
}

impl Bmson {
    fn cuts(&self) -> impl Iterator<Item = &Cut> {
        all(&self.sound_channels).chain(all(&self.mine_channels)).flat_map(|it| all(&it.notes))
    }

    fn beats(&self, pulses: f64) -> f64 {
        let resolution = self.info.resolution.map(f64::abs).filter(|it| it.is_normal());
        pulses / resolution.unwrap_or(PULSES_PER_BEAT_DEFAULT)
    }

    fn clock(&self) -> BeatClock {
        let mut bars: Vec<_> = all(&self.lines).map(|line| self.beats(line.y.max(0.0))).collect();
        bars.push(0.0);
        bars.sort_by(f64::total_cmp);
        bars.dedup();
        let lengths = bars.windows(2).map(|pair| pair[1] - pair[0]).chain([4.0]);
        let mut changes: Vec<_> = bars.iter().copied().zip(lengths.map(Change::Bar)).collect();
        let mut add = |events, change: &dyn Fn(f64) -> Change| {
            let placed = |event: &Event| Some((self.beats(event.y), change(event.v?)));
            changes.extend(all(events).filter_map(placed));
        };
        add(&self.bpm_events, &Change::Bpm);
        add(&self.scroll_events, &Change::Scroll);
        add(&self.stop_events, &|pulses| Change::Stop(self.beats(pulses)));
        BeatClock::new(self.info.init_bpm, changes)
    }

    fn button(&self, cut: &Cut) -> Option<Button> {
        let second_side = if self.version.is_some() { 9 } else { 11 };
        let x = cut.x? as u8;
        let (is_second_side, x) = x.checked_sub(second_side).map_or((false, x), |x| (true, x + 1));
        let key = if x == 8 { SCRATCH } else { x };
        (1..=8).contains(&x).then_some(Button { is_second_side, key })
    }

    fn layout(&self) -> Layout {
        let hint = self.info.mode_hint.as_deref().unwrap_or("beat").to_ascii_lowercase();
        let named = hint.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(0);
        let used = self.cuts().filter_map(|cut| cut.x).fold(1.0, f64::max) as u8;
        if hint.is_empty() || hint.starts_with("beat") {
            let keys_min = if matches!(named, 5 | 10) { 5 } else { 7 };
            Layout::holding(self.cuts().filter_map(|cut| self.button(cut)), keys_min)
        } else if hint.starts_with("popn") {
            Layout::Popn(used.max(named))
        } else {
            Layout::Generic(used.max(named))
        }
    }

    fn lane(&self, layout: Layout, cut: &Cut) -> Option<u8> {
        match layout {
            _ if cut.up == Some(true) => None,
            Layout::Beat { .. } => layout.lane(self.button(cut)?),
            _ => (cut.x? as u8).checked_sub(1),
        }
    }

    fn sequence(&self) -> Result<Sequence<'_>, Flaw> {
        let (clock, layout) = (self.clock(), self.layout());
        let (mut notes, mut keysounds) = (Vec::new(), Keysounds::default());
        for (channels, is_mine) in [(&self.sound_channels, false), (&self.mine_channels, true)] {
            for cut in all(channels).flat_map(|channel| all(&channel.notes)) {
                let Some(lane) = self.lane(layout, cut) else { continue };
                let kind = match cut.l.filter(|&pulses| pulses > 0.0) {
                    _ if is_mine => NoteKind::Mine,
                    Some(held) => NoteKind::Hold { end: clock.time_at(self.beats(cut.y + held))? },
                    None => NoteKind::Tap,
                };
                notes.push(Note { time: clock.time_at(self.beats(cut.y))?, lane, kind });
            }
        }
        for channel in all(&self.sound_channels) {
            self.add_slices(channel, layout, &clock, &mut keysounds);
        }
        Ok(Sequence { names: self.names(), layout, clock, notes, keysounds, skipped: Vec::new() })
    }

    /// A slice runs up to the next one that continues it. Those of the background stay whole.
    fn add_slices(&self, channel: &Channel, layout: Layout, clock: &BeatClock, to: &mut Keysounds) {
        let (Some(name), Some(cuts)) = (&channel.name, &channel.notes) else { return };
        let (mut slices, file) = (Vec::<(Option<u8>, TimedSample)>::new(), to.files.len());
        for together in cuts.chunk_by(|a, b| a.y == b.y) {
            let Ok(time) = clock.time_at(self.beats(together[0].y)) else { break };
            let lane = together.iter().find_map(|cut| self.lane(layout, cut));
            let mut slice = TimedSample::whole(time, file);
            match slices.last_mut().filter(|_| together.iter().all(|cut| cut.c == Some(true))) {
                Some((None, _)) if lane.is_none() => continue,
                Some((_, last)) => {
                    last.length = Some(time - last.time);
                    slice.from = last.from + (time - last.time);
                }
                None => {}
            }
            slices.push((lane, slice));
        }
        to.files.push(name.clone());
        for (lane, sample) in slices {
            match lane {
                Some(lane) => to.keys.push(KeySample { lane, sample }),
                None => to.background.push(sample),
            }
        }
    }

    fn names(&self) -> Names<'_> {
        fn text(text: &Option<String>) -> &str {
            text.as_deref().unwrap_or_default()
        }
        let info = &self.info;
        Names {
            title: text(&info.title),
            subtitle: text(&info.subtitle),
            chart: text(&info.chart_name),
            artist: text(&info.artist),
            subartists: all(&info.subartists).map(String::as_str).collect(),
            genre: text(&info.genre),
            background: text(&info.eyecatch_image),
            banner: text(&info.banner_image),
            difficulty: None,
            level: info.level.map(|level| level as u32).filter(|&level| level > 0),
        }
    }
}
