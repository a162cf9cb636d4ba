//! What finding a frame's notes costs under scroll changes, on a chart of 100,000 notes.

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use downbeat_audio::FakeDevice;
use downbeat_game::{HeadlessGame, Launch};
use downbeat_handles::Frontend;
use downbeat_sim::*;

/// A million changes, which go round these many times the usual speed.
fn watching(velocities: &[i64], home: &std::path::Path) -> HeadlessGame {
    let note =
        |n: i64| Note { time: Time::from_millis(n * 50), lane: (n % 4) as u8, kind: NoteKind::Tap };
    let change = |(n, times): (i64, &i64)| ScrollChange {
        time: Time::from_millis(n * 5),
        velocity: Velocity::from_millionths(times * 1_000_000),
        leap: Time::ZERO,
    };
    let changes = (0..1_000_000).zip(velocities.iter().cycle()).map(change).collect();
    let tempo = TempoMap::steady(BeatNanos::from_bpm(150), Time::ZERO).unwrap();
    let chart = Chart::new(4, (0..100_000).map(note).collect(), tempo).unwrap();
    let chart = chart.with_scroll(ScrollMap::new(ScrollKind::Shared, changes, Vec::new()).unwrap());
    let rules = LaneRules { no_fail: true, ..LaneRules::default() };
    let replay = Play::new(LaneSetup { chart, rules }.into()).run_out().replay(<_>::default());
    let (launch, device) = (Launch::Watch(replay.into()), FakeDevice::without_device());
    let mut game = HeadlessGame::new(launch, Frontend::Window, device, home).unwrap();
    game.wait(Duration::from_secs(5));
    game
}

fn frames(criterion: &mut Criterion) {
    let cases: [(_, &[_]); 4] = [
        ("constant", &[1]),
        ("stutter", &[2, 0]),
        ("still", &[0]),
        ("to and fro", &[9_999, -9_999]),
    ];
    for (name, velocities) in cases {
        let home = tempfile::tempdir().unwrap();
        let mut game = watching(velocities, home.path());
        criterion.bench_function(name, |bencher| bencher.iter(|| game.view()));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    targets = frames
}
criterion_main!(benches);
