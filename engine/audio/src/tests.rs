//! Scenarios played on the bench. Every callback in all of them is checked for allocation.

mod allocation;
mod transport;

use std::time::{Duration, Instant};

use downbeat_sim::{BeatNanos, TempoMap, Time};

use crate::*;
pub(crate) use allocation::NoAllocation;

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// 120 beats a minute, so a bar is 2 s.
fn tempo() -> TempoMap {
    TempoMap::steady(BeatNanos::from_bpm(120), Time::ZERO).unwrap()
}

fn music(stems: impl IntoIterator<Item = Clip>, tempo: TempoMap) -> Music {
    Music { stems: stems.into_iter().map(|clip| Box::new(clip) as _).collect(), tempo }
}

/// A click of one frame on every beat.
fn clicks(sample_rate: u32, seconds: u32) -> Clip {
    let frame = |index| if index % (sample_rate / 2) == 0 { [0.5, -0.5] } else { [0.0; 2] };
    Clip::new((0..sample_rate * seconds).map(frame).collect::<Vec<_>>(), sample_rate)
}

fn set_up(device: BenchDevice) -> (Bench, Conductor) {
    let bench = Bench::new(device);
    let conductor = Conductor::with_bench(&bench);
    bench.listen();
    (bench, conductor)
}

/// When the loudest frame of each click was heard.
fn peaks(heard: &[Heard]) -> Vec<Instant> {
    let level = |heard: &&Heard| heard.frame[0].abs();
    let loud: Vec<_> = heard.iter().filter(|heard| level(heard) > 0.02).collect();
    let clicks = loud.chunk_by(|a, b| b.at - a.at < ms(60));
    clicks
        .map(|click| click.iter().max_by(|a, b| level(a).total_cmp(&level(b))).unwrap().at)
        .collect()
}
