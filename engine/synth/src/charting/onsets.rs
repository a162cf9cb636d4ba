//! What a score's lead tracks strike, and how much a listener would miss each stroke.

use downbeat_charts::generate::Onset;

use crate::instruments::{Drum, Family};
use crate::score::{BEAT, Part, Passage, Tone, Track};

/// What each of these adds to an onset's weight.
const ACCENT: i64 = 12;
const SOFT_NOTE: i64 = -25;
const SOFT_DRUM: i64 = -30;
const DRUM_ROLL: i64 = 40;
const BEAT_OF_LENGTH: i64 = 24;
const FILLER: i64 = -100;
const ON_BAR: i64 = 34;
const ON_HALF_BAR: i64 = 26;
const ON_BEAT: i64 = 20;
const ON_EIGHTH: i64 = 10;
/// A note gains no weight by lasting longer than this.
const LENGTH_MAX: i64 = 3 * BEAT / 2;
/// A second drum adds one part in this many of its own weight.
const SECOND_DRUM_PARTS: i64 = 3;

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
            onset.is_filler = earlier[(onset.at / bar) as usize];
            onset.weight +=
                (metric_weight(onset.at % bar, bar) + FILLER * i64::from(onset.is_filler)) as f32;
            let last = (onset.at + (onset.length - BEAT).max(0)) / bar;
            taken[(onset.at / bar) as usize..=last as usize].fill(true);
            onsets.push(onset);
        }
    }
    onsets.sort_by_key(|onset| (onset.at, onset.is_filler));
    onsets.dedup_by(|doubling, onset| {
        if doubling.at == onset.at && doubling.key % 12.0 != onset.key % 12.0 {
            onset.accent = 1.0;
        }
        doubling.at == onset.at
    });
    onsets
}

fn pitched_onset(struck: &[Tone]) -> Onset {
    let top =
        struck.iter().fold(&struck[0], |top, tone| if tone.key > top.key { tone } else { top });
    let length = if top.marks.short { top.length / 2 } else { top.length };
    let stress = ACCENT * i64::from(top.marks.accent) + SOFT_NOTE * i64::from(top.marks.soft);
    let is_heavy = (struck.len() > 1 && !top.marks.short) || top.marks.accent || length >= BEAT;
    Onset {
        at: top.at,
        length,
        key: top.key as f32,
        is_roll: top.marks.roll,
        accent: is_heavy.into(),
        weight: (stress + BEAT_OF_LENGTH * top.length.min(LENGTH_MAX) / BEAT) as f32,
        ..Onset::default()
    }
}

fn drum_onset(struck: &[Tone]) -> Onset {
    let drum = |tone: &Tone| &Drum::ALL[tone.key as usize];
    let weight = |tone: &Tone| {
        let marks = tone.marks;
        drum(tone).weight
            + ACCENT * i64::from(marks.accent)
            + SOFT_DRUM * i64::from(marks.soft)
            + DRUM_ROLL * i64::from(marks.roll)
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
        is_roll: main.marks.roll,
        accent: second.is_some().into(),
        weight: (weight(main) + second.map_or(0, |tone| weight(tone).max(0) / SECOND_DRUM_PARTS))
            as f32,
        ..Onset::default()
    }
}

fn metric_weight(into_bar: i64, bar: i64) -> i64 {
    match into_bar {
        0 => ON_BAR,
        _ if into_bar % BEAT == 0 && into_bar * 2 == bar => ON_HALF_BAR,
        _ if into_bar % BEAT == 0 => ON_BEAT,
        _ if into_bar % (BEAT / 2) == 0 || into_bar % BEAT == BEAT * 2 / 3 => ON_EIGHTH,
        _ => 0,
    }
}
