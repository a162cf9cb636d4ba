//! How fast chart files are imported, from bytes to playable charts.

#[path = "support/charts.rs"]
mod charts;
#[path = "support/other_games.rs"]
mod other_games;

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use charts::{osu_map, simfile};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const SHORT: Duration = Duration::from_millis(500);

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

/// A song of 160 s, and one ten times and fifty times as long.
fn other_games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("other games");
    group.sample_size(10).warm_up_time(SHORT).measurement_time(SHORT);
    for bars in [120, 1_200, 6_000] {
        for (name, text) in other_games::files(bars) {
            let read = || downbeat_charts::read_bytes(Path::new(name), black_box(text.as_bytes()));
            assert_eq!(read().unwrap().charts[0].chart.notes().len(), bars * 16);
            let format = name.rsplit('.').next().unwrap();
            group.bench_function(format!("{format}, {bars} bars"), |bencher| bencher.iter(read));
        }
    }
}

criterion_group!(benches, import, other_games);
criterion_main!(benches);
