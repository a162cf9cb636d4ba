//! Replaces the tracked beats with as few stretches of steady tempo as explain them.

use std::ops::Range;

use super::cues::Cues;
use super::curve::{at, best, peak};

/// The longest stretch tried, in beats. Longer ones come from joining these.
const LONGEST: usize = 256;

/// Weighted sums over beats, from which a straight line follows.
#[derive(Clone, Copy, Default)]
struct Sums([f64; 6]);

impl Sums {
    fn add(&mut self, beat: f64, place: f64, weight: f64) {
        let terms = [1.0, beat, place, beat * beat, beat * place, place * place];
        self.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
    }

    /// The line's place at beat zero, its period, and its squared error.
    fn line(&self) -> (f64, f64, f64) {
        let [weight, x, y, xx, xy, yy] = self.0;
        let (xx, xy, yy) = (xx - x * x / weight, xy - x * y / weight, yy - y * y / weight);
        let period = if xx > 1e-9 { xy / xx } else { 0.0 };
        ((y - period * x) / weight, period, yy - period * xy)
    }
}

/// Where a beat was heard, in steps, and how clearly.
struct Sighting {
    place: f64,
    weight: f64,
}

fn fit(sightings: &[Sighting]) -> (f64, f64, f64) {
    let mut sums = Sums::default();
    for (beat, sighting) in sightings.iter().enumerate() {
        sums.add(beat as f64, sighting.place - sightings[0].place, sighting.weight);
    }
    let (start, period, error) = sums.line();
    (start + sightings[0].place, period, error)
}

/// The place of every beat, in steps, and the beats at which the tempo changes or ends.
pub(super) fn straighten(cues: &Cues, tracked: &[usize]) -> (Vec<f64>, Vec<usize>) {
    let sight = |&step: &usize| {
        let place = peak(&cues.onset, step, 2);
        Sighting { place, weight: f64::from(at(&cues.onset, place) / 2.0).clamp(0.1, 1.0).powi(2) }
    };
    let sightings: Vec<_> = tracked.iter().map(sight).collect();
    let price = 25.0;
    let (mut places, mut corners) = (Vec::new(), Vec::new());
    for stretch in join(&sightings, split(&sightings, price), price) {
        let (start, period, _) = fit(&sightings[stretch.clone()]);
        places.extend((0..stretch.len()).map(|beat| start + period * beat as f64));
        corners.extend([stretch.start, stretch.end - 1]);
    }
    corners.dedup();
    (places, corners)
}

/// The split with the least squared error, when each stretch adds `price` to it.
fn split(sightings: &[Sighting], price: f64) -> Vec<Range<usize>> {
    let mut cheapest = vec![(0.0, 0)];
    for end in 1..=sightings.len() {
        let mut sums = Sums::default();
        let mut choice = (f64::MAX, 0);
        for start in (end.saturating_sub(LONGEST)..end).rev() {
            let Sighting { place, weight } = sightings[start];
            sums.add((end - start) as f64, place - sightings[end - 1].place, weight);
            let cost = cheapest[start].0 + price + sums.line().2;
            if cost < choice.0 {
                choice = (cost, start);
            }
        }
        cheapest.push(choice);
    }
    let ending = |end: usize| (end > 0).then(|| cheapest[end].1..end);
    let mut stretches: Vec<_> =
        std::iter::successors(ending(sightings.len()), |later| ending(later.start)).collect();
    stretches.reverse();
    stretches
}

fn join(sightings: &[Sighting], stretches: Vec<Range<usize>>, price: f64) -> Vec<Range<usize>> {
    let error = |beats: Range<usize>| fit(&sightings[beats]).2;
    let mut joined: Vec<Range<usize>> = Vec::new();
    for next in stretches {
        match joined.last_mut() {
            Some(last)
                if error(last.start..next.end)
                    < error(last.clone()) + error(next.clone()) + price =>
            {
                last.end = next.end
            }
            _ => joined.push(next),
        }
    }
    joined
}

/// How many steps after `beats` their attacks start, to the millisecond.
pub(super) fn lateness(edges: &[f32], beats: &[f64]) -> f64 {
    let rise = |milli: usize| {
        let (before, after) = edges.get(milli.checked_sub(8)?..milli + 4)?.split_at(8);
        let (before, after) = (before.iter().sum::<f32>() / 8.0, after.iter().sum::<f32>() / 4.0);
        Some((after - before).max(0.0) / (after + before + 1e-12))
    };
    let rises = |&late: &i32| {
        let millis = beats.iter().map(|beat| (beat * 10.0 + f64::from(late)).round() as usize);
        millis.filter_map(rise).sum()
    };
    best(-20..=15, rises).map_or(0.0, |(late, _)| f64::from(late) / 10.0)
}
