//! Which lane each row takes: the cheapest path through the lanes, found by Viterbi's algorithm or
//! by beam search. A path pays for straying from the pitch and for lying badly under the fingers.

mod weights;

use std::collections::BTreeMap;

use super::{LANES, NoteRow};
pub use weights::{FOR_RECORDING, FOR_SCORE};
use weights::{LaneSearch, Weights};

const IMPOSSIBLE: f32 = 100_000.0;
/// Keys closer than this are the same.
const SAME_KEY_SEMITONES: f32 = 0.5;
/// A lane's wear is a moving average: the share that outlasts a row, and what a press adds.
const WEAR_KEPT: f32 = 0.9;
const WEAR_ADDED: f32 = 0.1;

/// Gaps between rows, on the rows' clock.
pub struct Gaps {
    /// One key is never pressed again sooner than this.
    pub repeat_min: f64,
    /// One finger tires of repeating faster than this.
    pub jack: f64,
    /// After this the ear has half forgotten the last pitch.
    pub rest: f64,
}

/// A way to play the rows so far.
#[derive(Clone, Copy, Default)]
struct LanePattern {
    /// Its last step in the trail.
    step: Option<usize>,
    /// The latest lanes, last first, as far back as the search remembers.
    latest: [Option<u8>; 4],
    /// How much each lane has been used of late.
    wear: [f32; LANES as usize],
    cost: f32,
}

/// Every lane that was tried, each with the step before it.
type Trail = Vec<(u8, Option<usize>)>;

impl LanePattern {
    fn then(mut self, lane: u8, cost: f32, search: LaneSearch, trail: &mut Trail) -> Self {
        trail.push((lane, self.step.replace(trail.len())));
        if search != LaneSearch::Viterbi {
            self.latest.rotate_right(1);
        }
        self.latest[0] = Some(lane);
        self.wear = self.wear.map(|wear| wear * WEAR_KEPT);
        self.wear[usize::from(lane)] += WEAR_ADDED;
        self.cost += cost;
        self
    }

    fn lanes(&self, trail: &Trail) -> Vec<u8> {
        let steps = std::iter::successors(self.step, |&step| trail[step].1);
        let mut lanes: Vec<_> = steps.map(|step| trail[step].0).collect();
        lanes.reverse();
        lanes
    }
}

pub fn assign(rows: &mut [NoteRow], weights: &Weights, gaps: &Gaps) {
    let Weights { search, unlike_earlier, .. } = *weights;
    let cost = |pattern: &LanePattern, lane, rows: &[NoteRow]| {
        move_cost(pattern, lane, rows, weights, gaps)
    };
    let mut earlier = BTreeMap::<(usize, i64), u8>::new();
    let (mut played, mut first) = (LanePattern::default(), 0);
    while first < rows.len() {
        let is_searched =
            |row: &NoteRow| search == LaneSearch::Viterbi || row.bar == rows[first].bar;
        let end = first + rows[first..].partition_point(is_searched);
        let mut trail = Trail::new();
        let mut patterns = vec![LanePattern { step: None, cost: 0.0, ..played }];
        for index in first..end {
            let (strays, was) = ((weights.strays)(rows, index), earlier.get(&rows[index].place));
            let ways = patterns.iter().flat_map(|pattern| (0..LANES).map(move |l| (pattern, l)));
            let extend = |(pattern, lane): (&LanePattern, u8)| {
                let unlike = if was.is_some_and(|was| *was != lane) { unlike_earlier } else { 0.0 };
                let cost =
                    unlike + strays[usize::from(lane)] + cost(pattern, lane, &rows[..=index]);
                pattern.then(lane, cost, search, &mut trail)
            };
            patterns = ways.map(extend).collect();
            prune(&mut patterns, search);
        }
        // A bar has to lead into the next, if that one's first lane is settled.
        let total = |pattern: &LanePattern| {
            let lead_in = rows.get(end).and_then(|next| {
                let again = rows[first..end].iter().position(|row| row.place == next.place);
                let again = again.map(|at| pattern.lanes(&trail)[at]);
                let lane = earlier.get(&next.place).copied().or(again)?;
                Some(cost(pattern, lane, &rows[..=end]).min(unlike_earlier / 2.0))
            });
            pattern.cost + lead_in.unwrap_or(0.0)
        };
        played =
            patterns.into_iter().min_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or_default();
        for (row, lane) in rows[first..end].iter_mut().zip(played.lanes(&trail)) {
            row.lane = lane;
            earlier.entry(row.place).or_insert(lane);
        }
        first = end;
    }
}

/// The sorts are stable, which settles ties.
fn prune(patterns: &mut Vec<LanePattern>, search: LaneSearch) {
    patterns.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    match search {
        LaneSearch::Beam { width } => patterns.truncate(width),
        LaneSearch::Viterbi => {
            patterns.sort_by_key(|pattern| pattern.latest);
            patterns.dedup_by_key(|pattern| pattern.latest);
        }
    }
}

/// What is wrong with playing the last of `rows` in `lane` after `pattern`.
fn move_cost(
    pattern: &LanePattern,
    lane: u8,
    rows: &[NoteRow],
    weights: &Weights,
    gaps: &Gaps,
) -> f32 {
    let ([.., before, row], Some(from)) = (rows, pattern.latest[0]) else { return 0.0 };
    let (gap, rise) = (row.pressed - before.freed, row.onset.key - before.onset.key);
    let shift = f32::from(lane) - f32::from(from);
    let contour = match shift * rise.signum() {
        _ if row.onset.lane.is_some() => 0.0,
        _ if rise.abs() < SAME_KEY_SEMITONES => {
            weights.needless_move * shift.abs().min(1.0) + weights.needless_lane * shift.abs()
        }
        0.0 => weights.missed_move,
        along @ 1.0.. => weights.wrong_stride * (along - (weights.stride)(rise.abs())).abs(),
        // A long run has to start again from the far side.
        against => weights.wrong_way + weights.wrong_way_relief * against,
    };
    let contour = if gap > gaps.rest { (contour / 2.0).floor() } else { contour };
    let run = pattern.latest.iter().take_while(|latest| **latest == Some(lane)).count();
    let one_hand = pattern.latest.iter().flatten().take_while(|it| **it / 2 == lane / 2).count();
    let is_trill = pattern.latest == [Some(from), Some(lane), Some(from), Some(lane)];
    let is_jack = (rows.iter().rev().skip(1).zip(pattern.latest))
        .any(|(it, used)| used == Some(lane) && row.pressed - it.freed < gaps.jack);
    let strain = match run {
        1.. if gap < gaps.repeat_min => IMPOSSIBLE,
        _ if is_jack => weights.jack,
        2.. => weights.one_finger * run as f32,
        _ if gap < gaps.jack && one_hand > weights.one_hand_free => {
            weights.one_hand * one_hand as f32
        }
        _ => 0.0,
    };
    let [own, beside] = [lane, lane ^ 1].map(|lane| pattern.wear[usize::from(lane)]);
    let wear = weights.worn_lane * own + weights.worn_hand * beside;
    contour + strain + wear + if is_trill { weights.trill } else { 0.0 }
}
