//! Which of the notes that are heard a chart asks for.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{LANE_REST_MILLIS, Level};
use crate::Part;
use crate::instruments::{Drum, Family};
use crate::score::{BEAT, Passage, Tone, Track};

/// A moment at which a lead track strikes one or more notes.
#[derive(Clone, Copy, Debug)]
pub struct Onset {
    pub at: i64,
    /// How long it sustains. A drum does so only in a roll.
    pub length: i64,
    pub key: i32,
    /// A drum keeps to one lane.
    pub lane: Option<u8>,
    /// The lane of a second drum struck with it.
    pub second_lane: Option<u8>,
    pub roll: bool,
    /// Whether it sounds big enough for two keys.
    pub heavy: bool,
    /// Whether it only fills in around the tune.
    pub filler: bool,
    /// How much a listener would miss it.
    pub weight: i64,
}

/// Everything that the passage's lead tracks play. The first of them has the tune, and the others
/// take it over in bars where it rests.
pub fn heard(passage: &Passage, tracks: &[Track]) -> Vec<Onset> {
    let bar = passage.bar_length();
    let mut taken = vec![false; passage.bars];
    let mut onsets: Vec<Onset> = Vec::new();
    for (track, tones) in &passage.lines {
        let track = &tracks[*track];
        if track.part == Part::Backing {
            continue;
        }
        let earlier = taken.clone();
        for struck in tones.chunk_by(|a, b| a.at == b.at) {
            let mut onset = match track.instrument.family {
                Family::Drums => drum_onset(struck),
                _ => pitched_onset(struck),
            };
            onset.filler = earlier[(onset.at / bar) as usize];
            onset.weight += metric_weight(onset.at % bar, bar) - 100 * i64::from(onset.filler);
            let last = (onset.at + (onset.length - BEAT).max(0)) / bar;
            taken[(onset.at / bar) as usize..=last as usize].fill(true);
            onsets.push(onset);
        }
    }
    onsets.sort_by_key(|onset| (onset.at, onset.filler));
    onsets.dedup_by(|doubling, onset| {
        onset.heavy |= doubling.at == onset.at && doubling.key % 12 != onset.key % 12;
        doubling.at == onset.at
    });
    onsets
}

fn pitched_onset(struck: &[Tone]) -> Onset {
    let top =
        struck.iter().fold(&struck[0], |top, tone| if tone.key > top.key { tone } else { top });
    let length = if top.marks.short { top.length / 2 } else { top.length };
    let stress = 12 * i64::from(top.marks.accent) - 25 * i64::from(top.marks.soft);
    Onset {
        at: top.at,
        length,
        key: top.key,
        lane: None,
        second_lane: None,
        roll: top.marks.roll,
        heavy: (struck.len() > 1 && !top.marks.short) || top.marks.accent || length >= BEAT,
        filler: false,
        weight: stress + 24 * top.length.min(3 * BEAT / 2) / BEAT,
    }
}

fn drum_onset(struck: &[Tone]) -> Onset {
    let drum = |tone: &Tone| &Drum::ALL[tone.key as usize];
    let weight = |tone: &Tone| {
        let marks = tone.marks;
        drum(tone).weight + 12 * i64::from(marks.accent) - 30 * i64::from(marks.soft)
            + 40 * i64::from(marks.roll)
    };
    let main = struck.iter().max_by_key(|tone| weight(tone)).unwrap_or(&struck[0]);
    let lane = drum(main).lane;
    let second = struck.iter().filter(|tone| drum(tone).lane != lane).max_by_key(|t| weight(t));
    Onset {
        at: main.at,
        length: if main.marks.roll { main.length } else { 0 },
        key: lane.into(),
        lane: Some(lane),
        second_lane: second.map(|tone| drum(tone).lane),
        roll: main.marks.roll,
        heavy: second.is_some(),
        filler: false,
        weight: weight(main) + second.map_or(0, |tone| weight(tone).max(0) / 3),
    }
}

fn metric_weight(into_bar: i64, bar: i64) -> i64 {
    match into_bar {
        0 => 34,
        _ if into_bar % BEAT == 0 && into_bar * 2 == bar => 26,
        _ if into_bar % BEAT == 0 => 20,
        _ if into_bar % (BEAT / 2) == 0 || into_bar % BEAT == BEAT * 2 / 3 => 10,
        _ => 0,
    }
}

/// The weightiest onsets that fit `level`, in order of time.
pub fn choose(heard: &[Onset], passage: &Passage, level: &Level) -> Vec<Onset> {
    let gap = passage.pulses(level.gap_millis);
    // The next passage may start at once, and in any lane.
    let last = passage.length() - gap.max(passage.pulses(LANE_REST_MILLIS));
    let mut held_until = 0;
    let mut ranked = Vec::new();
    for onset in heard {
        let covered = onset.filler && (level.fill_millis == 0 || onset.at < held_until);
        if !onset.filler && (onset.length >= 2 * BEAT || onset.roll) {
            held_until = onset.at + onset.length.min(3 * BEAT) - BEAT / 2;
        }
        if !covered && onset.at <= last {
            ranked.push(*onset);
        }
    }
    ranked.sort_by_key(|onset| Reverse(onset.weight));
    let mut places = BTreeSet::new();
    let mut rows = vec![0; passage.bars];
    let filler_gap = gap.max(passage.pulses(level.fill_millis));
    ranked.retain(|onset| {
        let gap = if onset.filler { filler_gap } else { gap };
        let rows = &mut rows[(onset.at / passage.bar_length()) as usize];
        let fits =
            *rows < level.rows && places.range(onset.at - gap + 1..onset.at + gap).next().is_none();
        *rows += usize::from(fits);
        fits && places.insert(onset.at)
    });
    ranked.sort_by_key(|onset| onset.at);
    ranked
}
