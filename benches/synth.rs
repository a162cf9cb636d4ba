//! How fast the soundtrack is read, started and synthesized on one core.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use downbeat_content::songs::SONGS;
use downbeat_synth::{SAMPLE_RATE, Score, Sound};

/// Reads every stem in step, as play does.
fn play(score: &Score, from: u64, frames: u64) {
    let mut stems = score.stems();
    let mut buffer = [[0.0; 2]; 1024];
    stems.iter_mut().for_each(|stem| stem.seek(from));
    for _ in (0..frames).step_by(buffer.len()) {
        for stem in &mut stems {
            stem.read(black_box(&mut buffer));
        }
    }
}

/// An element is a second of music, so the throughput is the multiple of real time.
fn synthesis(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("synthesize");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_millis(1));
    for song in SONGS {
        let score = Score::parse(song.score).unwrap();
        let frames = score.stems()[0].frames();
        group.throughput(Throughput::Elements(frames / u64::from(SAMPLE_RATE)));
        group.bench_function(song.id, |bencher| bencher.iter(|| play(&score, 0, frames)));
    }
}

fn starting(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("start");
    group.sample_size(10).warm_up_time(Duration::from_millis(200));
    group.measurement_time(Duration::from_secs(1));
    let parse_all = || SONGS.iter().map(|song| Score::parse(song.score).unwrap());
    group.bench_function("parse every song", |b| b.iter(|| parse_all().collect::<Vec<_>>()));
    let render_all = || Sound::ALL.iter().map(|sound| sound.render()).collect::<Vec<_>>();
    group.bench_function("render every sound", |bencher| bencher.iter(render_all));
    for (song, score) in SONGS.iter().zip(parse_all()) {
        let middle = score.stems()[0].frames() / 2;
        group.bench_function(format!("seek {}", song.id), |b| b.iter(|| play(&score, middle, 1)));
    }
}

criterion_group!(benches, synthesis, starting);
criterion_main!(benches);
