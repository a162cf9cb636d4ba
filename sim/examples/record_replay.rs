//! What `scripts/record-replay` runs.

// The tests use the rest of these.
#[expect(dead_code)]
#[path = "../tests/rules/cases.rs"]
mod cases;
#[expect(dead_code)]
#[path = "../tests/rules/scripts.rs"]
mod scripts;
#[expect(dead_code)]
#[path = "../tests/suite/mod.rs"]
mod suite;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use suite::{Changes, Suite};

/// Records a replay into replays/, or records an unreleased one again and shows what changed. A
/// released one is never altered.
#[derive(Parser)]
#[command(name = "scripts/record-replay", bin_name = "scripts/record-replay")]
struct RecordArguments {
    /// Such as lanes-hold-after-a-mine
    #[arg(required_unless_present = "all", conflicts_with = "all")]
    name: Option<String>,
    /// Every replay in the suite. Of a released one, only the transcript is written again
    #[arg(long, conflicts_with = "Changes")]
    all: bool,
    #[command(flatten)]
    changes: Changes,
}

fn main() -> ExitCode {
    let RecordArguments { name, changes, .. } = RecordArguments::parse();
    let suite = Suite::kept();
    let results: Vec<Result<_>> = match (name, suite.index()) {
        (_, Err(error)) => vec![Err(error)],
        (Some(name), _) => vec![suite.record(&name, &changes)],
        (None, Ok(index)) => index.iter().map(|entry| suite.refresh(entry)).collect(),
    };
    for result in &results {
        match result {
            Ok(Some(report)) => println!("{report}"),
            Ok(None) => {}
            Err(error) => eprintln!("{error:#}"),
        }
    }
    if results.iter().all(|result| matches!(result, Ok(None))) {
        println!("Nothing has changed.");
    }
    if results.iter().all(Result::is_ok) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
