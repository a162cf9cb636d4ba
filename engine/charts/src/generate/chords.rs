//! The second key of a chord.

use std::collections::BTreeMap;

use super::NoteRow;

/// Ways from a lane to its partner, as masks on the lane's number.
pub const SAME_SIDE_OF_OTHER_HAND: u8 = 2;
pub const MIRRORED: u8 = 3;
pub const SAME_HAND: u8 = 1;

pub struct ChordRule {
    /// The ways to try, the best first.
    pub partners: &'static [u8],
    /// A lane is busy this near to a row that uses it, on the rows' clock.
    pub busy: f64,
    pub in_four_bars_max: usize,
}

/// Gives each `wanted` row in turn the first partner that is not needed just before or after.
pub fn add(rows: &mut [NoteRow], wanted: Vec<usize>, rule: &ChordRule) {
    // Two bars at a time, so that a phrase and its answer get theirs in the same places.
    let mut counts = BTreeMap::<usize, usize>::new();
    for index in wanted {
        let row = rows[index];
        let count = counts.entry(row.bar / 2).or_default();
        if *count * 2 >= rule.in_four_bars_max {
            continue;
        }
        let near = &rows[index.saturating_sub(1)..(index + 2).min(rows.len())];
        let is_close =
            |it: &NoteRow| (it.pressed - row.pressed).max(row.pressed - it.freed) < rule.busy;
        let is_free = |lane: &u8| !near.iter().any(|other| is_close(other) && other.uses(*lane));
        let choice = |way: &u8| row.onset.second_lane.unwrap_or(row.lane ^ way);
        rows[index].partner = rule.partners.iter().map(choice).find(is_free);
        *count += usize::from(rows[index].partner.is_some());
    }
}
