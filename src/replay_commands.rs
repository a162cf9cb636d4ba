//! `replay verify` and `replay show`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use downbeat_game::words::shown;
use downbeat_game::{replays, summary};
use rayon::prelude::*;

use crate::{complain, json, say};

pub fn verify(paths: &[PathBuf]) -> Result<ExitCode> {
    let mut files = Vec::new();
    for path in paths {
        let found = replays::find(path)?;
        ensure!(!found.is_empty(), "{}: there are no replays in this folder", shown(path));
        files.extend(found);
    }
    let check =
        |file: &PathBuf| Ok(replays::read(file)?.verify().with_context(|| shown(file))?.hash());
    let hashes: Vec<Result<_>> = files.par_iter().map(check).collect();
    let failed = hashes.iter().filter_map(|hash| hash.as_ref().err());
    let failed = failed.inspect(|error| complain(format_args!("{error:#}"))).count();
    let report = || {
        for (file, hash) in files.iter().zip(hashes.iter()) {
            hash.iter().try_for_each(|hash| say(format_args!("ok {hash} {}", shown(file))))?;
        }
        if files.len() > 1 {
            say(format_args!("{} verified, {failed} failed", files.len() - failed))?;
        }
        Ok(ExitCode::SUCCESS)
    };
    // A failure counts even if nobody reads the report to its end.
    let reported = report();
    if failed > 0 { Ok(ExitCode::FAILURE) } else { reported }
}

pub fn show(file: &Path, as_json: bool) -> Result<()> {
    let replay = replays::read(file)?;
    let (sim, events) = replay.simulate();
    if let Err(difference) = replay.verify() {
        complain(format_args!("{}: {difference}; this is how it plays now", shown(file)));
    }
    if as_json {
        say(json::replay(&replay, &sim, &events))
    } else {
        say(summary(&replay.about, &sim))
    }
}
