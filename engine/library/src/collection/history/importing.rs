//! Storing a player's osu! replays as their own, each with its score and once only.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use downbeat_charts::{MapHash, OsuReplay};
use downbeat_sim::{Action, Side, Time};
use downbeat_text::{counted, thousands};
use jiff::Timestamp;
use rayon::prelude::*;

use super::converting::{converted, read};
use super::finding::{FoundFile, PlayerReplays};
use super::maps::{MapPlace, PlayedMap};
use crate::collection::ranking::{ranked_conditions, result_of};
use crate::collection::scores::scored_chart;
use crate::song::marks::hash_of;
use crate::storage::{Category, Folders, KeptScore, ScoredChart, replays, take_turn};
use crate::{Library, Progress};

/// So many plays are stored together, and so no more work is ever lost.
const BATCH: usize = 500;
/// A play that osu! ended early has no press this near the end of its chart.
const LAST_STRETCH: Time = Time::from_seconds(2);

#[derive(Debug, Default)]
pub struct ImportReport {
    pub imported: usize,
    /// How many were imported or refused before.
    pub known: usize,
    pub without_map: usize,
    /// Each file that was refused, with why.
    pub refused: Vec<(PathBuf, String)>,
}

/// A map, read when the first of its plays needs it.
struct SharedMap<'a> {
    hash: MapHash,
    place: &'a MapPlace,
    read: OnceLock<Result<(PlayedMap, ScoredChart)>>,
}

/// What every thread of an import shares.
struct Importer<'a> {
    folders: &'a Folders,
    /// The keys of the plays that are stored, or are about to be.
    keys: Mutex<HashSet<u64>>,
    /// The replays that have scores. A rebuilt database may have those and no keys.
    scored: HashSet<String>,
}

enum Fate {
    Stored { score: Box<KeptScore>, key: u64 },
    Known,
    Refused(anyhow::Error),
}

impl ImportReport {
    /// Such as "120 replays imported, 3 left out."
    pub fn words(&self) -> String {
        let others = [
            (self.known, "seen before"),
            (self.without_map, "with no chart in the library"),
            (self.refused.len(), "left out"),
        ];
        let others = others.into_iter().filter(|(count, _)| *count > 0);
        let others: String =
            others.map(|(count, how)| format!(", {} {how}", thousands(count as i64))).collect();
        format!("{} imported{others}.", counted(self.imported, "replay"))
    }
}

impl Library {
    /// If it fails or is called off, what has been stored stays, and the rest is offered again.
    pub fn import_history<'a>(
        &self,
        own: &'a PlayerReplays,
        progress: &Progress,
    ) -> Result<ImportReport> {
        self.check_keeping()?;
        // Two copies of the game must not both find a play new.
        let _turn = take_turn(&self.folders.database().with_file_name(".import.lock"))?;
        let scores = self.database.all_scores()?.into_iter();
        let importer = Importer {
            folders: &self.folders,
            keys: self.database.imported_keys()?.into(),
            scored: scores.filter_map(|score| score.replay).collect(),
        };
        let mut report =
            ImportReport { known: own.known, without_map: own.without_map, ..<_>::default() };
        progress.start_over(own.count() as u64);
        let files = own
            .new
            .iter()
            .flat_map(|(hash, (place, files))| files.iter().map(move |file| (*hash, place, file)));
        for batch in files.collect::<Vec<_>>().chunks(BATCH) {
            let of_map = |files: &[(MapHash, &MapPlace, &'a FoundFile)]| {
                let map = SharedMap { hash: files[0].0, place: files[0].1, read: OnceLock::new() };
                let going = files.par_iter().with_max_len(1).filter(|_| !progress.is_stopped());
                let fates = going.map(|(.., file)| Ok((*file, importer.import(file, &map)?)));
                fates.inspect(|_| progress.advance(1)).collect::<Result<Vec<_>>>()
            };
            let fates: Result<Vec<_>> = batch.par_chunk_by(|a, b| a.0 == b.0).map(of_map).collect();
            let (mut scores, mut keys) = (Vec::new(), Vec::new());
            for (file, fate) in fates?.into_iter().flatten() {
                keys.push(file.key);
                match fate {
                    Fate::Stored { score, key } => {
                        scores.push(*score);
                        keys.push(key);
                    }
                    Fate::Known => report.known += 1,
                    Fate::Refused(why) => {
                        report.refused.push((file.path.clone(), format!("{why:#}")))
                    }
                }
            }
            self.database.add_imported(&scores, &keys).context("the scores were not saved")?;
            report.imported += scores.len();
            ensure!(!progress.is_stopped(), "stopped");
        }
        Ok(report)
    }
}

impl SharedMap<'_> {
    fn get(&self) -> Result<&(PlayedMap, ScoredChart)> {
        let read = || {
            let map = self.place.read(self.hash)?;
            let chart = scored_chart(&map.named.name, &map.named.chart);
            Ok((map, chart))
        };
        self.read.get_or_init(read).as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}

impl Importer<'_> {
    /// Fails only if the replay cannot be written, which would be so for the rest too.
    fn import(&self, file: &FoundFile, map: &SharedMap) -> Result<Fate> {
        let judge = || {
            let (play, (map, chart)) = (read(&file.path)?, map.get()?);
            let key = key_of(&play);
            if !self.keys.lock().is_ok_and(|mut keys| keys.insert(key)) {
                return Ok(None);
            }
            ensure!(!ended_early(&play, map), "the play failed or was left before its end");
            let (replay, sim) = converted(&play, map)?;
            let (song, title, chart) = (map.song.clone(), map.title.clone(), Some(chart.clone()));
            let score =
                ranked_conditions(&replay.about, &replay.setup).and_then(|(conditions, _)| {
                    result_of(&sim, Side::One, Category { song, title, chart, conditions })
                });
            let score = score.context("osu! played it by itself")?;
            Ok(Some((key, replay, score, played_at(&play, file))))
        };
        let (key, replay, score, at) = match judge() {
            Ok(Some(judged)) => judged,
            Ok(None) => return Ok(Fate::Known),
            Err(why) => return Ok(Fate::Refused(why)),
        };
        let path = replays::keep_as_of(self.folders, &replay, at)?;
        let name = path.file_name().map(|name| name.to_string_lossy().into_owned());
        if name.as_ref().is_some_and(|name| self.scored.contains(name)) {
            return Ok(Fate::Known);
        }
        let score = KeptScore { replay: name, played_at: replays::kept_at(&path), ..score };
        Ok(Fate::Stored { score: score.into(), key })
    }
}

/// The same for every copy of a play, such as the one that osu! kept and the one that it exported.
fn key_of(play: &OsuReplay) -> u64 {
    let map = play.header.map.0;
    let presses = play.presses.iter().map(|press| {
        let lane = if let Action::Lane(lane) = press.action { lane } else { 0 };
        (press.time.micros() << 8 | i64::from(lane)) as u64
    });
    let about = [map as u64, (map >> 64) as u64, play.played_at.unwrap_or(0) as u64];
    hash_of(about.into_iter().chain(presses))
}

fn ended_early(play: &OsuReplay, map: &PlayedMap) -> bool {
    let (chart, last) = (&map.named.chart, play.presses.last().map(|press| press.time));
    play.judgements < chart.notes().len() && last < Some(chart.end() - LAST_STRETCH)
}

/// Where the replay does not say, its file's date is the nearest thing.
fn played_at(play: &OsuReplay, file: &FoundFile) -> Timestamp {
    let stated = play.played_at.and_then(|seconds| Timestamp::from_second(seconds).ok());
    let written = || Timestamp::try_from(file.path.metadata().ok()?.modified().ok()?).ok();
    stated.or_else(written).unwrap_or_else(Timestamp::now)
}
