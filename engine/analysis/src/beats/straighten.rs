//! Replaces the tracked beats with as few stretches of steady tempo as explain them.

use std::ops::Range;

use super::line::{SteadyTempo, Sums};
use crate::curve::{at, best, mean, peak};

/// The longest stretch that `split` tries, in beats. Longer ones come from absorbing these.
const LONGEST: usize = 256;
/// A line gives up looking for more of itself once this much evidence is against it.
const PATIENCE: f64 = 100.0;
/// A stretch of this many beats was played to a click, and so were a loose intro and outro.
const CLICK: usize = 96;

/// Where a beat was heard, in steps, and how clearly, up to 1.
#[derive(Clone, Copy)]
struct BeatSighting {
    place: f64,
    weight: f64,
}

struct Sightings {
    all: Vec<BeatSighting>,
    /// How far the players usually stray from their own tempo, in steps.
    looseness: f64,
}

/// The place of every beat, in steps.
pub(super) fn straighten(onset: &[f32], tracked: &[usize]) -> Vec<f64> {
    let sightings = Sightings::new(onset, tracked);
    let mut places: Vec<f64> = Vec::new();
    for (beats, line) in sightings.absorb(sightings.split()) {
        let [first, last] = [beats.start, beats.end - 1].map(|at| sightings.all[at].place);
        // Two lines may both claim the beat where they meet.
        let free = places.last().map_or(f64::MIN, |taken| taken + 0.4 * line.period);
        let numbers = line.nearest(first) as i32..=line.nearest(last) as i32;
        places.extend(numbers.map(|beat| line.place(beat.into())).filter(|&place| place > free));
    }
    places
}

impl Sightings {
    fn new(onset: &[f32], tracked: &[usize]) -> Self {
        let sight = |&step: &usize| {
            let place = peak(onset, step, 2);
            BeatSighting {
                place,
                weight: f64::from(at(onset, place) / 2.0).clamp(0.1, 1.0).powi(2),
            }
        };
        let all: Vec<_> = tracked.iter().map(sight).collect();
        let kink =
            |near: &[BeatSighting]| (near[0].place - 2.0 * near[1].place + near[2].place).abs();
        let mut kinks: Vec<_> = all.windows(3).map(kink).collect();
        kinks.sort_by(f64::total_cmp);
        // For normal errors, the median kink is 1.65 of their standard deviation.
        Self { looseness: kinks.get(kinks.len() / 2).map_or(0.0, |kink| kink / 1.65), all }
    }

    /// The stretches of two beats or more with the least squared error, when each adds to it.
    fn split(&self) -> Vec<Range<usize>> {
        let price = 5.0 + 12.0 * self.looseness.powi(2);
        let mut cheapest = vec![(0.0, 0)];
        for end in 1..=self.all.len() {
            let mut sums = Sums::default();
            let mut choice = (f64::INFINITY, 0);
            for start in (end.saturating_sub(LONGEST)..end).rev() {
                let BeatSighting { place, weight } = self.all[start];
                sums.add((end - start) as f64, place - self.all[end - 1].place, weight);
                let cost = cheapest[start].0 + price + sums.error();
                if end - start >= 2 && cost < choice.0 {
                    choice = (cost, start);
                }
            }
            cheapest.push(choice);
        }
        let ending = |end: usize| (end > 0).then(|| cheapest[end].1..end);
        let mut stretches: Vec<_> =
            std::iter::successors(ending(self.all.len()), |later| ending(later.start)).collect();
        stretches.reverse();
        stretches
    }

    /// Lets the longest stretches take over their neighbours, wherever the music comes back to
    /// their line: a solo that drags, or bars that misled the tracker, change no tempo.
    fn absorb(&self, stretches: Vec<Range<usize>>) -> Vec<(Range<usize>, SteadyTempo)> {
        let mut lines = Vec::new();
        let mut unclaimed = vec![&stretches[..]];
        while let Some(free) = unclaimed.pop() {
            let Some((seed, _)) = best(0..free.len(), |&at| free[at].len() as f32) else {
                continue;
            };
            let (mut from, mut to) = (seed, seed + 1);
            let mut line = self.fit(free[seed].clone());
            loop {
                let (before, after) = (free[..from].iter().rev(), free[to..].iter());
                let (before, after) = (self.reach(line, before), self.reach(line, after));
                if before + after == 0 {
                    break;
                }
                (from, to) = (from - before, to + after);
                line = self.refit(line, free[from].start..free[to - 1].end);
            }
            if free[to - 1].end - free[from].start >= CLICK {
                if free[0].start == 0 && self.is_loose(line, 0..free[from].start) {
                    from = 0;
                }
                let end = free[free.len() - 1].end;
                if end == self.all.len() && self.is_loose(line, free[to - 1].end..end) {
                    to = free.len();
                }
            }
            lines.push((free[from].start..free[to - 1].end, line));
            unclaimed.extend([&free[..from], &free[to..]]);
        }
        lines.sort_by_key(|(beats, _)| beats.start);
        lines
    }

    fn fit(&self, beats: Range<usize>) -> SteadyTempo {
        let mut sums = Sums::default();
        for (beat, sighting) in self.all[beats].iter().enumerate() {
            sums.add(beat as f64, sighting.place, sighting.weight);
        }
        sums.line()
    }

    /// Beats that are far from `line` hardly count.
    fn refit(&self, line: SteadyTempo, beats: Range<usize>) -> SteadyTempo {
        let mut sums = Sums::default();
        for &BeatSighting { place, weight } in &self.all[beats] {
            sums.add(line.nearest(place), place, weight / (1.0 + self.strain(line, place)).powi(2));
        }
        sums.line()
    }

    /// Over 1 for a beat that is further from `line` than the players' looseness explains.
    fn strain(&self, line: SteadyTempo, place: f64) -> f64 {
        (line.miss(place) / (0.8 + 2.5 * self.looseness).min(4.0)).powi(2)
    }

    /// How many of `stretches` to take, so that the most beats in them agree with `line`.
    fn reach<'a>(
        &self,
        line: SteadyTempo,
        stretches: impl Iterator<Item = &'a Range<usize>>,
    ) -> usize {
        let vote =
            |beat: &BeatSighting| beat.weight * (1.0 - self.strain(line, beat.place).min(3.0));
        let (mut votes, mut most, mut reach) = (0.0, 0.0, 0);
        for (index, beats) in stretches.enumerate() {
            votes += self.all[beats.clone()].iter().map(vote).sum::<f64>();
            if votes > most {
                (most, reach) = (votes, index + 1);
            } else if votes < most - PATIENCE {
                break;
            }
        }
        reach
    }

    /// Whether few of these beats are both clear and over 70 ms from `line`.
    fn is_loose(&self, line: SteadyTempo, beats: Range<usize>) -> bool {
        let against =
            |beat: &BeatSighting| if line.miss(beat.place) > 7.0 { beat.weight } else { 0.0 };
        beats.len() < CLICK && mean(self.all[beats].iter().map(|beat| against(beat) as f32)) < 0.1
    }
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
