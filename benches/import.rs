//! How fast StepMania and osu! files are imported, from bytes to playable charts.

#[path = "support/charts.rs"]
mod charts;

use std::hint::black_box;
use std::path::Path;

use charts::{osu_map, simfile};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn import(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("import");
    for (name, measures) in [("song", 120), ("marathon", 5_000), ("ten marathons", 50_000)] {
        let text = simfile(measures);
        let read = || downbeat_charts::read_bytes(Path::new("a.sm"), black_box(text.as_bytes()));
        assert_eq!(read().unwrap().charts.len(), 5);
        group.throughput(Throughput::BytesDecimal(text.len() as u64)).sample_size(10);
        group.bench_function(name, |bencher| bencher.iter(read));
    }
    for (name, beats) in [("osu! map", 480), ("osu! marathon", 22_500)] {
        let text = osu_map(beats);
        let read = || downbeat_charts::read_bytes(Path::new("a.osu"), black_box(text.as_bytes()));
        let chart = read().unwrap().charts.remove(0).chart;
        assert_eq!(chart.notes().len(), beats * 4);
        group.throughput(Throughput::BytesDecimal(text.len() as u64));
        group.bench_function(name, |bencher| bencher.iter(read));
        group.throughput(Throughput::Elements(chart.notes().len() as u64));
        let rate = || downbeat_charts::difficulty(black_box(&chart));
        group.bench_function(format!("rating an {name}"), |bencher| bencher.iter(rate));
    }
}

criterion_group!(benches, import);
criterion_main!(benches);
