//! Which lane each row takes. A search tries patterns a bar at a time, for the one that best
//! follows the pitch, lies under the fingers and agrees with the bar's earlier playing.

use std::collections::BTreeMap;

use downbeat_sim::Position;

use super::LANES;
use super::repeats::Bar;
use super::rhythm::Level;
use super::rows::Row;

/// How many patterns the search keeps.
const KEPT: usize = 24;
/// A row's height is its rank among this many on each side.
const NEIGHBOURS: usize = 6;
const JACK: f32 = 1_000.0;
const UNLIKE_EARLIER: f32 = 30.0;

/// A way to play the rows so far.
#[derive(Clone, Default)]
struct Pattern {
    /// The lanes of this bar.
    lanes: Vec<usize>,
    /// The latest lanes, last first, which reach back into earlier bars.
    latest: [Option<usize>; 4],
    /// How much each lane has been used of late.
    wear: [f32; LANES],
    cost: f32,
}

impl Pattern {
    fn then(&self, lane: usize, cost: f32) -> Self {
        let mut next = self.clone();
        next.lanes.push(lane);
        next.latest.rotate_right(1);
        next.latest[0] = Some(lane);
        next.wear = self.wear.map(|wear| wear * 0.9);
        next.wear[lane] += 0.1;
        next.cost += cost;
        next
    }
}

pub fn assign(rows: &mut [Row], bars: &[Bar], level: &Level) {
    let place = |row: &Row| (bars[row.bar].model, row.at - bars[row.bar].span.start);
    let mut earlier = BTreeMap::<(usize, Position), usize>::new();
    let (mut played, mut first) = (Pattern::default(), 0);
    while first < rows.len() {
        let end = first + rows[first..].partition_point(|row| row.bar == rows[first].bar);
        let mut patterns = vec![Pattern { lanes: Vec::new(), cost: 0.0, ..played }];
        for index in first..end {
            let (height, was) = (height(rows, index), earlier.get(&place(&rows[index])));
            let ways = patterns.iter().flat_map(|pattern| (0..LANES).map(move |l| (pattern, l)));
            let extend = |(pattern, lane): (&Pattern, usize)| {
                let unlike = if was.is_some_and(|was| *was != lane) { UNLIKE_EARLIER } else { 0.0 };
                let away = 0.6 * (lane as f32 - height).abs();
                pattern.then(lane, unlike + away + cost(pattern, lane, &rows[..=index], level))
            };
            patterns = ways.map(extend).collect();
            patterns.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            patterns.truncate(KEPT);
        }
        // The bar has to lead into the next, if that one's first lane is settled.
        let total = |pattern: &Pattern| {
            let lead_in = rows.get(end).and_then(|next| {
                let again = rows[first..end].iter().position(|row| place(row) == place(next));
                let lane = earlier.get(&place(next)).or(again.map(|at| &pattern.lanes[at]))?;
                Some(cost(pattern, *lane, &rows[..=end], level).min(UNLIKE_EARLIER / 2.0))
            });
            pattern.cost + lead_in.unwrap_or(0.0)
        };
        played =
            patterns.into_iter().min_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or_default();
        for (row, &lane) in rows[first..end].iter_mut().zip(&played.lanes) {
            row.lane = lane;
            earlier.entry(place(row)).or_insert(lane);
        }
        first = end;
    }
    add_partners(rows, level);
}

/// The lane in which a row belongs by its pitch alone.
fn height(rows: &[Row], index: usize) -> f32 {
    let near = &rows[index.saturating_sub(NEIGHBOURS)..(index + NEIGHBOURS + 1).min(rows.len())];
    let below = |other: &Row| (0.5 + 0.5 * (rows[index].key - other.key)).clamp(0.0, 1.0);
    LANES as f32 * near.iter().map(below).sum::<f32>() / near.len() as f32 - 0.5
}

/// What is wrong with playing the last of `rows` in `lane` after `pattern`.
fn cost(pattern: &Pattern, lane: usize, rows: &[Row], level: &Level) -> f32 {
    let ([.., before, row], Some(from)) = (rows, pattern.latest[0]) else { return 0.0 };
    let (gap, rise) = (row.seconds - before.end_seconds, row.key - before.key);
    let shift = lane as f32 - from as f32;
    let contour = match shift * rise.signum() {
        _ if rise.abs() < 0.5 => 0.9 * shift.abs().min(1.0) + 0.2 * shift.abs(),
        0.0 => 3.0,
        along @ 1.0.. => 0.4 * (along - (0.6 + rise.abs() / 5.0).clamp(1.0, 2.5)).abs(),
        // A long run has to start again from the far side.
        against => 3.4 + 0.5 * against,
    };
    let run = pattern.latest.iter().take_while(|latest| **latest == Some(lane)).count();
    let is_quick = gap < level.jack_seconds;
    let one_hand = pattern.latest.iter().flatten().take_while(|it| **it / 2 == lane / 2).count();
    let is_trill = pattern.latest == [Some(from), Some(lane), Some(from), Some(lane)];
    let is_jack = (rows.iter().rev().skip(1).zip(pattern.latest))
        .any(|(it, used)| used == Some(lane) && row.seconds - it.end_seconds < level.jack_seconds);
    let strain = match run {
        _ if is_jack => JACK,
        2.. => 1.2 * run as f32,
        _ if is_quick && one_hand >= 2 => 0.6 * one_hand as f32,
        _ => 0.0,
    };
    let wear = 3.0 * pattern.wear[lane] + 1.5 * pattern.wear[lane ^ 1];
    contour + strain + wear + if is_trill { 1.0 } else { 0.0 }
}

/// Gives each chord a second lane on the other hand, unless both are needed just before or after.
fn add_partners(rows: &mut [Row], level: &Level) {
    for index in 0..rows.len() {
        let row = rows[index];
        let near = &rows[index.saturating_sub(1)..(index + 2).min(rows.len())];
        let is_free = |lane: &usize| {
            let close = |other: &&Row| {
                (other.seconds - row.seconds).max(row.seconds - other.end_seconds)
                    < level.jack_seconds
            };
            near.iter().filter(close).all(|it| it.lane != *lane && it.partner != Some(*lane))
        };
        let choices = [row.lane ^ 3, row.lane ^ 2];
        rows[index].partner = choices.into_iter().find(is_free).filter(|_| row.is_chord);
    }
}
