//! `replay verify` and `replay show`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use downbeat_game::summary;
use downbeat_library::replays;
use downbeat_sim::{Hash, Judge, REPLAY_BYTES_MAX, Transcript};
use downbeat_text::shown;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::{complain, json, say};

/// Later ones get a line each: one changed rule can fail a whole folder.
const FAILURES_EXPLAINED: usize = 10;

/// The replays that `paths` name, in and below any folders.
pub fn find_all(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let found = replays::find(path)?;
        ensure!(!found.is_empty(), "{}: there are no replays in this folder", shown(path));
        files.extend(found);
    }
    Ok(files)
}

pub fn verify(paths: &[PathBuf]) -> Result<ExitCode> {
    let files = find_all(paths)?;
    let hashes = verify_all(&files);
    let mut failed = 0;
    for (file, hash) in files.iter().zip(&hashes) {
        let Err(error) = hash else { continue };
        let explanation = if failed < FAILURES_EXPLAINED { explain(file) } else { None };
        complain(format_args!("{error:#}{}", explanation.unwrap_or_default()));
        failed += 1;
    }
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

/// The progress bar is drawn only on a terminal.
fn verify_all(files: &[PathBuf]) -> Vec<Result<Hash>> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta} left");
    let progress =
        ProgressBar::new(files.len() as u64).with_style(style.expect("a valid template"));
    let check =
        |file: &PathBuf| Ok(replays::read(file)?.verify().with_context(|| shown(file))?.hash());
    let hashes = files.par_iter().map(check).inspect(|_| progress.inc(1)).collect();
    progress.finish_and_clear();
    hashes
}

/// Indented lines on what differs, if the file is a replay that plays differently now.
fn explain(file: &Path) -> Option<String> {
    // A pipe cannot be read twice.
    let replay = replays::read(Some(file).filter(|file| file.is_file())?).ok()?;
    let lines = replay.explain(&replay.verify().err()?, transcript_beside(file));
    Some(lines.iter().map(|line| format!("\n  {line}")).collect())
}

fn transcript_beside(file: &Path) -> Option<Transcript> {
    let file = Some(file.with_extension("txt")).filter(|file| file.is_file())?;
    let text = io::read_to_string(File::open(file).ok()?.take(REPLAY_BYTES_MAX as u64));
    Some(Transcript::parse(&text.ok()?))
}

pub fn show(file: &Path, judge: Option<Judge>, as_json: bool) -> Result<()> {
    let replay = replays::read(file)?;
    if let Err(difference) = replay.verify() {
        complain(format_args!("{}: {difference}; this is how it plays now", shown(file)));
    }
    ensure!(
        judge.is_none() || replay.judge().is_some(),
        "{}: a duel has no judge; leave out --judge",
        shown(file)
    );
    let replay = judge.map(|judge| replay.rejudged(judge)).unwrap_or(replay);
    let (sim, events) = replay.simulate();
    if as_json {
        say(json::replay(&replay, &sim, &events))
    } else {
        say(summary(&replay.about, &sim))
    }
}
