//! `fuzz`.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Once;
use std::time::Duration;
use std::{panic, slice, thread};

use anyhow::Result;
use downbeat_fuzz::{Finding, FuzzSearch, Property, SearchProgress};
use downbeat_library::{Folders, Output, replays};
use downbeat_text::shown;
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::Fuzz;
use crate::{replay_commands, say};

const TIME_DEFAULT: Duration = Duration::from_secs(10);
const BAR_STEPS: u64 = 1_000;

pub fn run(options: &Fuzz) -> Result<ExitCode> {
    options.output.as_deref().map(|path| output(path, options)).transpose()?;
    // Shrinking repeats a panic hundreds of times.
    let (first, print) = (Once::new(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| first.call_once(|| print(panic))));
    if options.replays.is_empty() { search(options) } else { check_replays(options) }
}

fn output(path: &Path, options: &Fuzz) -> Result<Output> {
    replays::output(path, &Folders::find()?, replay_commands::find_all(&options.replays)?)
}

fn search(options: &Fuzz) -> Result<ExitCode> {
    let search = FuzzSearch {
        seed: options.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        plays_max: options.plays.map(NonZero::get),
        time_max: options.seconds.or(options.plays.is_none().then_some(TIME_DEFAULT)),
        threads: thread::available_parallelism().map_or(1, NonZero::get),
        only: options.only,
    };
    say(format_args!("Seed {}", search.seed))?;
    let style = ProgressStyle::with_template("{bar:12} {wide_msg}")?;
    let bar = ProgressBar::new(BAR_STEPS).with_style(style);
    let (progress, found) = search.run(|progress| {
        bar.set_position((share_done(&search, progress) * BAR_STEPS as f64) as u64);
        bar.set_message(progress.to_string());
    });
    bar.finish_and_clear();
    let Some((seed, finding)) = found else {
        return say(format_args!("No failure in {progress}")).map(|()| ExitCode::SUCCESS);
    };
    let only = options.only.map_or(String::new(), |only| format!(" --only {}", only.name));
    let heading = format!("A failure, with {} plays passed", progress.plays);
    report(&heading, &finding, &format!("--seed {seed} --plays 1{only}"), options)
}

fn share_done(search: &FuzzSearch, SearchProgress { plays, elapsed, .. }: SearchProgress) -> f64 {
    let of_plays = search.plays_max.map_or(0.0, |most| plays as f64 / most as f64);
    of_plays.max(search.time_max.map_or(0.0, |most| elapsed.div_duration_f64(most)))
}

fn check_replays(options: &Fuzz) -> Result<ExitCode> {
    let properties = options.only.as_ref().map_or(&Property::ALL[..], slice::from_ref);
    for file in replay_commands::find_all(&options.replays)? {
        if let Some(finding) = Finding::in_case(replays::read(&file)?.into(), properties) {
            let heading = format!("A failure in {}", shown(&file));
            return report(&heading, &finding, &shown(&file), options);
        }
        say(format_args!("ok {}", shown(&file)))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// `source` is the arguments that bring back the whole play.
fn report(heading: &str, finding: &Finding, source: &str, options: &Fuzz) -> Result<ExitCode> {
    let (name, hash) = (finding.fault.property.name, finding.replay.hash.0 >> 32);
    let named = || PathBuf::from(format!("fuzz-{name}-{hash:08x}.dbr"));
    let path = options.output.clone().unwrap_or_else(named);
    // A failure counts, and is saved, even if nobody reads the report to its end.
    _ = say(format_args!("{heading}\n\n{finding}\n\nThe whole play: downbeat fuzz {source}"));
    output(&path, options)?.write(&finding.replay.encode())?;
    _ = say(format_args!("Shrunk and saved: downbeat fuzz {}", shown(&path)));
    Ok(ExitCode::FAILURE)
}
