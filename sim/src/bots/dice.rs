//! The bots' seeded randomness. The rules themselves have none.

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::{Move, Time};

#[derive(Clone, Debug)]
pub(super) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: u64) -> Self {
        // Hashed, because PCG streams that start from one state are correlated.
        let state = xxhash_rust::xxh3::xxh3_64_with_seed(&stream.to_le_bytes(), seed);
        Self(Pcg32::new(state, stream))
    }

    /// From zero up to, but not including, `limit`.
    pub fn below(&mut self, limit: i64) -> i64 {
        ((i128::from(self.0.next_u32()) * i128::from(limit)) >> 32) as i64
    }

    pub fn chance(&mut self, percent: i64) -> bool {
        self.below(100) < percent
    }

    /// A move, with these weights in the order of `Move::ALL`.
    pub fn weighted(&mut self, weights: [i64; 3]) -> Move {
        match self.below(weights.iter().sum()) {
            roll if roll < weights[0] => Move::Jab,
            roll if roll < weights[0] + weights[1] => Move::Smash,
            _ => Move::Guard,
        }
    }

    /// A timing error with standard deviation `spread`: twelve even rolls sum to a bell curve.
    pub fn error(&mut self, spread: Time) -> Time {
        let sum: i64 = (0..12).map(|_| self.below(1 << 16)).sum();
        spread * (sum - (6 << 16)) / (1 << 16)
    }
}
