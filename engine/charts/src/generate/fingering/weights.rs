//! What each fault of a fingering costs.

use std::array::from_fn;

use crate::generate::{LANES, NoteRow};

/// A row's pitch is ranked among this many on each side.
const NEIGHBOURS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LaneSearch {
    /// Exact, over all the rows at once. It remembers one lane, so it sees no run or trill.
    Viterbi,
    /// A bar at a time, remembering four lanes and how the same bar was played before.
    Beam { width: usize },
}

pub struct Weights {
    pub search: LaneSearch,
    /// For each lane, its distance from where a row belongs by pitch alone.
    pub strays: fn(&[NoteRow], usize) -> [f32; LANES as usize],
    /// The lanes that a leap of some semitones should cross.
    pub stride: fn(f32) -> f32,
    /// For each lane more or fewer than that.
    pub wrong_stride: f32,
    /// Changing lane on the same key, and for each lane crossed.
    pub needless_move: f32,
    pub needless_lane: f32,
    /// Keeping the lane on a new key.
    pub missed_move: f32,
    /// Moving against the pitch, less the relief for each lane crossed.
    pub wrong_way: f32,
    pub wrong_way_relief: f32,
    /// One finger repeating quickly.
    pub jack: f32,
    /// For each row of a run on one finger, at any speed.
    pub one_finger: f32,
    /// For each row of a quick run on one hand, once more than the free ones have gone before.
    pub one_hand: f32,
    pub one_hand_free: usize,
    pub trill: f32,
    /// For the wear on the lane, and on the other lane of its hand.
    pub worn_lane: f32,
    pub worn_hand: f32,
    /// Another lane than the same bar had before.
    pub unlike_earlier: f32,
}

/// A score's keys are exact. Every cost is a whole number, so that ties are exact too.
pub const FOR_SCORE: Weights = Weights {
    search: LaneSearch::Viterbi,
    strays: strays_from_written_key,
    // A lane for each major third.
    stride: |semitones| (semitones / 4.0).ceil().min(3.0),
    wrong_stride: 6.0,
    needless_move: 25.0,
    needless_lane: 4.0,
    missed_move: 50.0,
    wrong_way: 52.0,
    wrong_way_relief: 9.0,
    jack: 120.0,
    one_finger: 0.0,
    one_hand: 3.0,
    one_hand_free: 0,
    trill: 0.0,
    worn_lane: 0.0,
    worn_hand: 0.0,
    unlike_earlier: 0.0,
};

/// A recording's keys are guesses, so comfort counts for more.
pub const FOR_RECORDING: Weights = Weights {
    search: LaneSearch::Beam { width: 24 },
    strays: strays_from_heard_key,
    // One lane for a step, and one more for each fourth beyond.
    stride: |semitones| (0.6 + semitones / 5.0).clamp(1.0, 2.5),
    wrong_stride: 0.4,
    needless_move: 0.9,
    needless_lane: 0.2,
    missed_move: 3.0,
    wrong_way: 3.4,
    wrong_way_relief: 0.5,
    jack: 1_000.0,
    one_finger: 1.2,
    one_hand: 0.6,
    one_hand_free: 1,
    trill: 1.0,
    worn_lane: 3.0,
    worn_hand: 1.5,
    unlike_earlier: 30.0,
};

fn near(rows: &[NoteRow], index: usize) -> &[NoteRow] {
    &rows[index.saturating_sub(NEIGHBOURS)..(index + NEIGHBOURS + 1).min(rows.len())]
}

/// In tenths of a lane, by the key's rank among the different keys of its own voice.
fn strays_from_written_key(rows: &[NoteRow], index: usize) -> [f32; LANES as usize] {
    const LANE: i32 = 10;
    const DRUM_PULL: i32 = 6;
    let onset = rows[index].onset;
    let kin = near(rows, index).iter().filter(|other| other.onset.is_filler == onset.is_filler);
    let keys = kin.fold(0_u128, |keys, other| keys | 1 << other.onset.key as u32);
    let below = (keys & ((1 << onset.key as u32) - 1)).count_ones() as i32;
    let width = i32::from(LANES) * LANE;
    let (home, pull) = match onset.lane {
        Some(lane) => (i32::from(lane) * LANE, DRUM_PULL),
        None => ((width * below + width / 2) / keys.count_ones() as i32 - LANE / 2, 1),
    };
    from_fn(|lane| ((lane as i32 * LANE - home).abs() * pull) as f32)
}

/// By the key's rank among its neighbours, where one within a semitone is partly below it.
fn strays_from_heard_key(rows: &[NoteRow], index: usize) -> [f32; LANES as usize] {
    const PULL: f32 = 0.6;
    let (near, key) = (near(rows, index), rows[index].onset.key);
    let below = |other: &NoteRow| (0.5 + 0.5 * (key - other.onset.key)).clamp(0.0, 1.0);
    let home = f32::from(LANES) * near.iter().map(below).sum::<f32>() / near.len() as f32 - 0.5;
    from_fn(|lane| PULL * (lane as f32 - home).abs())
}
