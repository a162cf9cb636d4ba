//! Which lane each note takes: the one that follows the tune and lies best under the fingers.

use super::onsets::Onset;
use super::{LANE_REST_MILLIS, LANES};
use crate::score::{BEAT, Passage};

/// One finger tires of repeating faster than this.
const JACK_MILLIS: i64 = 175;
const IMPOSSIBLE: i32 = 100_000;

/// The cheapest path through the lanes, with repeated bars then given the same lanes.
pub fn lanes(onsets: &[Onset], passage: &Passage) -> Vec<u8> {
    let limits = (passage.pulses(LANE_REST_MILLIS), passage.pulses(JACK_MILLIS));
    let mut totals = [0; LANES as usize];
    let mut came_from = Vec::with_capacity(onsets.len());
    for (index, onset) in onsets.iter().enumerate() {
        let (home, pull) = home(onsets, index);
        let best = std::array::from_fn::<_, { LANES as usize }, _>(|lane| {
            let step = |from: usize| match index.checked_sub(1) {
                Some(before) => {
                    move_cost(&onsets[before], onset, (from as i32, lane as i32), limits)
                }
                None => 0,
            };
            let paths = totals.iter().enumerate().map(|(from, total)| (total + step(from), from));
            let (total, from) = paths.min().unwrap_or_default();
            (total + (lane as i32 * 10 - home).abs() * pull, from as u8)
        });
        totals = best.map(|(total, _)| total);
        came_from.push(best.map(|(_, from)| from));
    }
    let mut lane = (0..LANES).min_by_key(|&lane| totals[usize::from(lane)]).unwrap_or_default();
    let mut lanes = vec![0; onsets.len()];
    for (slot, from) in lanes.iter_mut().zip(came_from).rev() {
        (*slot, lane) = (lane, from[usize::from(lane)]);
    }
    repeat_repeats(onsets, passage.bar_length(), limits.1, &mut lanes);
    lanes
}

/// Where a note belongs in tenths of a lane, by its rank among its neighbours, and how firmly.
fn home(onsets: &[Onset], index: usize) -> (i32, i32) {
    let onset = &onsets[index];
    if let Some(lane) = onset.lane {
        return (i32::from(lane) * 10, 6);
    }
    let near = &onsets[index.saturating_sub(6)..(index + 7).min(onsets.len())];
    let kin = near.iter().filter(|other| other.filler == onset.filler);
    let keys = kin.fold(0_u128, |keys, other| keys | 1 << other.key);
    let below = (keys & ((1 << onset.key) - 1)).count_ones() as i32;
    let count = keys.count_ones() as i32;
    ((40 * below + 20) / count - 5, 1)
}

fn move_cost(a: &Onset, b: &Onset, (from, to): (i32, i32), (rest, jack): (i64, i64)) -> i32 {
    let (gap, rise, shift) = (b.at - a.at, b.key - a.key, to - from);
    let same_hand = from / 2 == to / 2;
    let strain = match shift {
        0 if gap < rest => IMPOSSIBLE,
        0 if gap < jack => 120,
        _ if gap < jack && same_hand => 3,
        _ => 0,
    };
    if b.lane.is_some() {
        return strain;
    }
    let wanted = (rise.abs() + 3).min(12) / 4;
    let contour = match shift * rise.signum() {
        _ if rise == 0 => 25 * shift.abs().min(1) + 4 * shift.abs(),
        0 => 50,
        along @ 1.. => 6 * (along - wanted).abs(),
        // A long run has to start again from the far side.
        against => 52 + 9 * against,
    };
    strain + if gap > 2 * BEAT { contour / 2 } else { contour }
}

fn repeat_repeats(onsets: &[Onset], bar: i64, jack: i64, lanes: &mut [u8]) {
    let mut bars: Vec<(usize, &[Onset])> = Vec::new();
    let mut start = 0;
    for notes in onsets.chunk_by(|a, b| a.at / bar == b.at / bar) {
        let end = start + notes.len();
        let shape = |onset: &Onset| (onset.at % bar, onset.key);
        let model = bars.iter().find(|(_, old)| old.iter().map(shape).eq(notes.iter().map(shape)));
        if let Some(&(model, _)) = model.filter(|_| notes.len() > 1) {
            let strains = |neighbour: usize, own: usize| {
                let close = |other: &Onset| (other.at - onsets[own].at).abs() < jack;
                onsets.get(neighbour).is_some_and(close)
                    && lanes[neighbour] == lanes[model + own - start]
            };
            if !strains(start - 1, start) && !strains(end, end - 1) {
                lanes.copy_within(model..model + notes.len(), start);
            }
        }
        bars.push((start, notes));
        start = end;
    }
}
