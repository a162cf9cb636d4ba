//! The fuzzer on one core. Each element is a play, so the throughput is in plays/s.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use downbeat_fuzz::{Case, Property, check, check_in_turn};

const PLAYS: u64 = 900;

fn fuzz(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("fuzz");
    group.throughput(Throughput::Elements(PLAYS)).sample_size(20);
    let mut measure = |name, play: fn(u64) -> u64| {
        group.bench_function(name, |bencher| bencher.iter(|| (0..PLAYS).map(play).sum::<u64>()));
    };
    measure("generate and play", |seed| check(&Case::from_seed(seed), []).unwrap());
    measure("properties in turn", |seed| check_in_turn(&Case::from_seed(seed), seed).unwrap());
    measure("every property", |seed| check(&Case::from_seed(seed), &Property::ALL).unwrap());
}

criterion_group!(benches, fuzz);
criterion_main!(benches);
