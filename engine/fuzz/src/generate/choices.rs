//! Small decisions, drawn from the fuzzer's bytes. Once those run out, each takes its first answer.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use downbeat_sim::Time;

pub struct Choices<'a, 'b>(pub &'b mut Unstructured<'a>);

impl Choices<'_, '_> {
    /// `limit` is at most 256.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.bytes(1).map_or(0, |byte| (usize::from(byte[0]) * limit) >> 8)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        let first = *range.start();
        self.0.int_in_range(range).unwrap_or(first)
    }

    /// Either end of the range, or a number between them of any order of magnitude.
    pub fn wild(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (least, most) = range.into_inner();
        match self.below(4) {
            0 => least,
            1 => most,
            _ => {
                let halvings = self.below((most - least).ilog2() as usize + 1);
                least + self.within(0..=(most - least) >> halvings)
            }
        }
    }

    pub fn up_to(&mut self, most: Time) -> Time {
        Time::from_micros(self.within(0..=most.micros()))
    }

    pub fn either_way(&mut self, span: Time) -> Time {
        span * self.pick(&[1, -1])
    }

    /// On an edge, or a microsecond to either side.
    pub fn at_edge(&mut self, edge: Time) -> Time {
        edge + Time::INSTANT * self.pick(&[0, 1, -1])
    }

    /// At one of the edges, before or after zero.
    pub fn at_any_edge(&mut self, edges: &[Time]) -> Time {
        let edge = self.pick(edges);
        let edge = self.at_edge(edge);
        self.either_way(edge)
    }

    /// Gives some of the rules any value that a replay may claim.
    pub fn bend(&mut self, values: &mut [(&str, i64)], ranges: &[RangeInclusive<i64>]) {
        let odds = self.pick(&[16, 6, 2]);
        for ((_, value), range) in values.iter_mut().zip(ranges) {
            if self.one_in(odds) {
                *value = self.wild(range.clone());
            }
        }
    }
}
