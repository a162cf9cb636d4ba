//! Fills a folder with different three-minute replays, for timing `downbeat replay verify`.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use downbeat_sim::bots::lane_player;
use downbeat_sim::*;

/// Fills a folder with plays of a three-minute chart of 2,000 notes, at 35 kB each.
#[derive(Parser)]
struct BatchArguments {
    folder: PathBuf,
    #[arg(default_value = "10000")]
    count: u64,
}

fn main() -> Result<()> {
    let BatchArguments { folder, count } = BatchArguments::parse();
    let notes = (1..=2_000).map(|n| {
        let [time, end] = [n, n + 3].map(|step| Time::from_millis(90 * step));
        let kind = if n % 9 == 0 { NoteKind::Hold { end } } else { NoteKind::Tap };
        Note { time, lane: (n % 4) as u8, kind }
    });
    let tempo = TempoMap::steady(BeatNanos::from_bpm(167), Time::ZERO)?;
    let rules = LaneRules { no_fail: true, ..LaneRules::default() };
    let setup = LaneSetup { chart: Chart::new(4, notes.collect(), tempo)?, rules };
    fs::create_dir_all(&folder)?;
    for seed in 0..count {
        let inputs = lane_player(&setup, Time::from_millis(25), seed);
        let play = Play::new(setup.clone().into()).with_script(inputs).run_out();
        fs::write(
            folder.join(format!("{seed:05}.dbr")),
            play.replay(ReplayInfo::default()).encode(),
        )?;
    }
    Ok(())
}
