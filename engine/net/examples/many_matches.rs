//! Plays seeded matches on a simulated network: `many_matches COUNT [FIRST_SEED]`.

#![allow(dead_code)]

#[path = "../tests/protocol/line.rs"]
mod line;
#[path = "../tests/protocol/person.rs"]
mod person;
#[path = "../tests/protocol/seeded.rs"]
mod seeded;
#[path = "../tests/protocol/world.rs"]
mod world;

fn main() {
    let mut numbers = std::env::args().skip(1).map(|it| it.parse::<u64>().expect("a number"));
    let (count, first) = (numbers.next().unwrap_or(1_000), numbers.next().unwrap_or(0));
    let mut mishaps = seeded::Mishaps::default();
    (first..first + count).for_each(|seed| seeded::play(seed, &mut mishaps));
    println!("{count} matches each ended with every peer on one hash: {mishaps:?}");
}
