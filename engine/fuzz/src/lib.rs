//! The input-timing fuzzer.
//!
//! `generate` turns bytes into a [`Case`], `properties` says what must hold for any, and `model`
//! is a second reading of the rules to compare with. A [`FuzzSearch`] tries cases on every core, and
//! `shrink` cuts a failing one down to a replay that a person can read.

mod case;
mod finding;
mod generate;
mod model;
mod properties;
mod search;
mod shrink;

pub use case::Case;
pub use finding::Finding;
pub use properties::{Property, Violation, check, check_in_turn};
pub use search::{FuzzSearch, SearchProgress};
pub use shrink::shrink;

/// SplitMix64's mixing step: near numbers give unrelated ones.
fn scramble(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// The `index`th seed after `seed`. The steps are so long that runs from near seeds never meet.
fn seed_after(seed: u64, index: u64) -> u64 {
    seed.wrapping_add(index.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
