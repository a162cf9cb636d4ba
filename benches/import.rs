//! How fast StepMania files are imported, from bytes to playable charts.

use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

/// Five charts of sixteenths, with a tempo change and a stop in every fourth measure.
fn simfile(measures: usize) -> String {
    const ROWS: [&str; 8] = ["1000", "0000", "0210", "0001", "0300", "0000", "M001", "0010"];
    let mut text = String::from("#TITLE:潮の歌;\n#OFFSET:-0.125;\n");
    for (tag, base) in [("BPMS", 170.0), ("STOPS", 0.05)] {
        let entry = |n: usize| format!("{}.000={:.3}", n * 16, base * (1.0 + (n % 7) as f64 / 9.0));
        let entries: Vec<_> = (0..measures / 4).map(entry).collect();
        writeln!(text, "#{tag}:{};", entries.join(",\n")).unwrap();
    }
    for difficulty in ["Beginner", "Easy", "Medium", "Hard", "Challenge"] {
        writeln!(text, "#NOTES:\n dance-single:\n :\n {difficulty}:\n 9:\n 0,0,0,0,0:").unwrap();
        for measure in 0..measures {
            for row in ROWS.iter().cycle().take(16) {
                writeln!(text, "{row}").unwrap();
            }
            let end = if measure + 1 < measures { ',' } else { ';' };
            writeln!(text, "{end} // measure {measure}").unwrap();
        }
    }
    text
}

fn import(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("import");
    for (name, measures) in [("song", 120), ("marathon", 5_000), ("ten marathons", 50_000)] {
        let text = simfile(measures);
        let read = || downbeat_charts::read_bytes(Path::new("a.sm"), black_box(text.as_bytes()));
        assert_eq!(read().unwrap().charts.len(), 5);
        group.throughput(Throughput::BytesDecimal(text.len() as u64)).sample_size(10);
        group.bench_function(name, |bencher| bencher.iter(read));
    }
}

criterion_group!(benches, import);
criterion_main!(benches);
