//! The rows of one section of a score, which gets the same chart each time it plays.

mod props;

use std::collections::BTreeSet;
use std::ops::Range;

use super::chords::{self, ChordRule, MIRRORED, SAME_HAND, SAME_SIDE_OF_OTHER_HAND};
use super::fingering::{self, FOR_SCORE, Gaps};
use super::{BEAT, CHORD_ROOM_MILLIS, NoteRow, Onset, PlacedKind, PlacedNote, ScoreLimits};

/// Older terminals take quicker presses of one key for auto-repeat.
const LANE_REST_MILLIS: i64 = 101;
const JACK_MILLIS: i64 = 175;
const HOLD_MILLIS_MIN: i64 = 380;
/// A hold ends the level's gap before the next row, but no sooner than this.
const RELEASE_MILLIS_MAX: i64 = 350;
/// A note of the tune that lasts this long keeps fillers off the chart.
const LONG_NOTE: Range<i64> = 2 * BEAT..3 * BEAT;

#[derive(Clone, Copy, Debug)]
pub struct SectionTiming {
    pub bars: usize,
    /// In pulses.
    pub bar_length: i64,
    pub bpm_max: f64,
    pub swings_eighths: bool,
}

impl SectionTiming {
    fn length(&self) -> i64 {
        self.bars as i64 * self.bar_length
    }

    /// The pulses that last at least `millis` anywhere in the section.
    fn pulses(&self, millis: i64) -> i64 {
        (millis as f64 * self.bpm_max * BEAT as f64 / 60_000.0).ceil() as i64
    }
}

/// The notes for onsets that lie within `section`, in order, counted from its start.
pub fn from_section(
    heard: &[Onset],
    section: &SectionTiming,
    level: &ScoreLimits,
) -> Vec<PlacedNote> {
    let mut rows = rows(&choose(heard, section, level), section, level);
    let gaps = Gaps {
        repeat_min: section.pulses(LANE_REST_MILLIS) as f64,
        jack: section.pulses(JACK_MILLIS) as f64,
        rest: (2 * BEAT) as f64,
    };
    fingering::assign(&mut rows, &FOR_SCORE, &gaps);
    copy_repeats(&mut rows, gaps.jack);
    let room = section.pulses(CHORD_ROOM_MILLIS);
    let rule = ChordRule {
        partners: &[SAME_SIDE_OF_OTHER_HAND, MIRRORED, SAME_HAND],
        busy: (2 * room) as f64,
        in_four_bars_max: level.chords,
    };
    let heavy = heavy(&rows, room, section);
    chords::add(&mut rows, heavy, &rule);
    let mut notes = props::place(&rows, section, level);
    notes.extend(rows.iter().flat_map(NoteRow::notes));
    notes
}

/// The weightiest onsets that fit `level`, in order of time.
fn choose(heard: &[Onset], section: &SectionTiming, level: &ScoreLimits) -> Vec<Onset> {
    let gap = section.pulses(level.gap_millis);
    // The next section may start at once, and in any lane.
    let last = section.length() - gap.max(section.pulses(LANE_REST_MILLIS));
    let mut held_until = 0;
    let mut ranked = Vec::new();
    for onset in heard {
        let covered = onset.is_filler && (level.fill_millis == 0 || onset.at < held_until);
        if !onset.is_filler && (onset.length >= LONG_NOTE.start || onset.is_roll) {
            held_until = onset.at + onset.length.min(LONG_NOTE.end) - BEAT / 2;
        }
        if !covered && onset.at <= last {
            ranked.push(*onset);
        }
    }
    ranked.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut places = BTreeSet::new();
    let mut rows = vec![0; section.bars];
    let filler_gap = gap.max(section.pulses(level.fill_millis));
    ranked.retain(|onset| {
        let gap = if onset.is_filler { filler_gap } else { gap };
        let rows = &mut rows[(onset.at / section.bar_length) as usize];
        let fits =
            *rows < level.rows && places.range(onset.at - gap + 1..onset.at + gap).next().is_none();
        *rows += usize::from(fits);
        fits && places.insert(onset.at)
    });
    ranked.sort_by_key(|onset| onset.at);
    ranked
}

/// A hold lasts for whole sixteenths, until its note ends or the hand is needed.
fn rows(onsets: &[Onset], section: &SectionTiming, level: &ScoreLimits) -> Vec<NoteRow> {
    let release = level.gap_millis.clamp(LANE_REST_MILLIS, RELEASE_MILLIS_MAX);
    let release = section.pulses(release).max(BEAT / 2);
    let shortest = section.pulses(HOLD_MILLIS_MIN).max(BEAT * 3 / 4);
    let row = |(index, &onset): (usize, &Onset)| {
        let next = onsets.get(index + 1).map_or(section.length(), |next| next.at);
        let end = (onset.at + onset.length).min(next - release) / (BEAT / 4) * (BEAT / 4);
        let (kind, end) = match end - onset.at >= shortest {
            true if onset.is_roll => (PlacedKind::Roll, end),
            true if onset.length > BEAT => (PlacedKind::Hold, end),
            _ => (PlacedKind::Tap, onset.at),
        };
        let (bar, pressed) = ((onset.at / section.bar_length) as usize, onset.at as f64);
        let place = (bar, onset.at % section.bar_length);
        NoteRow { onset, kind, end, bar, place, pressed, freed: pressed, lane: 0, partner: None }
    };
    onsets.iter().enumerate().map(row).collect()
}

/// Gives a bar the lanes of the first with the same notes, unless that makes a jack at its ends.
fn copy_repeats(rows: &mut [NoteRow], jack: f64) {
    let mut bars: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    while start < rows.len() {
        let end = start + rows[start..].partition_point(|row| row.bar == rows[start].bar);
        let tune = |bar: Range<usize>| rows[bar].iter().map(|row| (row.place.1, row.onset.key));
        let model =
            bars.iter().find(|&bar| bar.len() > 1 && tune(bar.clone()).eq(tune(start..end)));
        if let Some(model) = model {
            let strains = |neighbour: usize, own: usize| {
                rows.get(neighbour).is_some_and(|other| {
                    (other.pressed - rows[own].pressed).abs() < jack
                        && other.lane == rows[model.start + own - start].lane
                })
            };
            if !strains(start - 1, start) && !strains(end, end - 1) {
                model.clone().zip(start..).for_each(|(from, to)| rows[to].lane = rows[from].lane);
            }
        }
        bars.push(start..end);
        start = end;
    }
}

/// The rows that sound big and have `room` on one side at least, the weightiest first.
fn heavy(rows: &[NoteRow], room: i64, section: &SectionTiming) -> Vec<usize> {
    let is_heavy = |&index: &usize| {
        let NoteRow { onset, kind, .. } = rows[index];
        let is_near = |other: Option<usize>| {
            other
                .and_then(|it| rows.get(it))
                .is_some_and(|it| (it.onset.at - onset.at).abs() < room)
        };
        let is_crowded = is_near(index.checked_sub(1)) && is_near(Some(index + 1));
        onset.accent > 0.0
            && kind != PlacedKind::Roll
            && !is_crowded
            && section.length() - onset.at >= room
    };
    let mut heavy: Vec<_> = (0..rows.len()).filter(is_heavy).collect();
    heavy.sort_by(|&a, &b| rows[b].onset.weight.total_cmp(&rows[a].onset.weight));
    heavy
}
