//! Taking over what 0.1.0 and 0.2.0 stored. Their ids came from a song's name, and their scores named
//! no title or chart.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use downbeat_content::songs::SONGS;
use downbeat_sim::{Rate, Setup};
use rayon::prelude::*;
use serde_json::Value;

use super::Library;
use super::library::BEAT_OF;
use super::scores::scored_chart;
use crate::scan::identity::Identity;
use crate::song::marks::{Marks, unnumbered};
use crate::song::{Song, built_in};
use crate::storage::{KeptScore, ReleasedFile, ScoredChart, replays};

impl Library {
    /// Does nothing once it has been done.
    pub(crate) fn upgrade(&self) -> Result<()> {
        let files = self.database.released_index()?;
        if !files.is_empty() {
            let roots = self.roots()?;
            // Short audio was listed below a folder only if it had been played.
            let was_played = |file: &&ReleasedFile| {
                let is_short = listing_in(file).is_some_and(|(it, _)| {
                    it["style"] == "Audio" && it["seconds"].as_f64() < Some(25.0)
                });
                is_short || !roots.iter().any(|root| file.path.starts_with(root))
            };
            let played: Vec<_> =
                files.iter().filter(was_played).map(|it| it.path.clone()).collect();
            self.database.retire_released_index(&numbered(&files), &played)?;
        }
        self.title_released_scores()
    }

    /// From each one's replay if that has the chart as written, and otherwise from its song.
    fn title_released_scores(&self) -> Result<()> {
        let scores = self.database.untitled_scores()?;
        if scores.is_empty() {
            return Ok(());
        }
        let known: Vec<Identity> = self.database.identities()?;
        let known: HashMap<_, _> = known.iter().map(|it| (it.id.as_str(), it)).collect();
        let folders = &self.folders;
        let describe = |scores: &[KeptScore]| {
            let id = &scores[0].category.song;
            let read = |score: &KeptScore| replays::read_own(folders, score.replay.as_ref()?).ok();
            let replays: Vec<_> = scores.iter().map(read).collect();
            let as_played =
                |(score, replay): (&KeptScore, &Option<_>)| played_chart(score, replay.as_ref()?);
            let mut charts: Vec<_> = scores.iter().zip(&replays).filter_map(as_played).collect();
            let mut title = replays.into_iter().flatten().next().map(|replay| replay.about.title);
            if charts.iter().filter(|chart| chart.shape != 0).count() < scores.len() {
                let place = known.get(id.as_str()).and_then(|known| known.place.as_deref());
                let song = built_in(id).or_else(|| Song::read(place?).ok());
                title = title.or(song.as_ref().map(|song| song.title.clone()));
                charts.extend(
                    song.iter()
                        .flat_map(|song| &song.charts)
                        .map(|it| scored_chart(&it.name, &it.chart)),
                );
            }
            let listed = || known.get(id.as_str()).map(|known| known.marks.title.clone());
            ((id.clone(), title.or_else(listed).unwrap_or(id.clone())), charts)
        };
        let mut scores = scores;
        scores.sort_by(|a, b| a.category.song.cmp(&b.category.song));
        let songs = scores.par_chunk_by(|a, b| a.category.song == b.category.song);
        let (titles, charts): (Vec<_>, Vec<_>) = songs.map(describe).unzip();
        self.database.title_scores(&titles, &charts.concat())
    }

    /// Adds an identity for each id that only a score, a beat or an offset remembers, and gives every
    /// released identity the notes that it has scores on.
    pub(crate) fn add_released_ids(&self, known: &mut Vec<Identity>) {
        let mut charts = HashMap::<String, Vec<_>>::new();
        for KeptScore { category, .. } in self.database.all_scores().unwrap_or_default() {
            let chart = category.chart.map(|chart| (chart.shape, chart.notes));
            charts.entry(category.song).or_default().extend(chart);
        }
        let offsets = ids_with_offsets(&self.folders.settings()).unwrap_or_default();
        let beats = self.database.choices_named(BEAT_OF).unwrap_or_default();
        let mut ids: Vec<_> = charts.keys().cloned().chain(offsets).chain(beats).collect();
        ids.sort();
        ids.dedup();
        let taken: HashSet<_> = known
            .iter()
            .map(|it| it.id.clone())
            .chain(SONGS.iter().map(|it| it.id.into()))
            .collect();
        known.extend(ids.into_iter().filter(|id| !taken.contains(id)).map(|id| {
            let marks = Marks { released_id: unnumbered(&id).0.into(), ..Marks::default() };
            Identity { id, place: None, marks }
        }));
        for identity in known.iter_mut().filter(|identity| identity.marks.is_released()) {
            identity.marks.charts = charts.remove(&identity.id).unwrap_or_default();
        }
    }
}

fn ids_with_offsets(settings: &Path) -> Option<Vec<String>> {
    let settings: toml::Table = downbeat_charts::read_text(settings).ok()?.parse().ok()?;
    Some(settings.get("song_offsets_ms")?.as_table()?.keys().cloned().collect())
}

/// With no shape if it was played at another rate.
fn played_chart(score: &KeptScore, replay: &downbeat_sim::Replay) -> Option<ScoredChart> {
    let Setup::Lanes(setup) = &replay.setup else {
        return None;
    };
    let unflipped = replay.about.mods.mirror.then(|| setup.chart.mirrored());
    let chart = scored_chart(&replay.about.chart, unflipped.as_ref().unwrap_or(&setup.chart));
    let notes = score.category.chart.as_ref()?.notes;
    let is_as_written = replay.about.rate == Rate::NORMAL && chart.notes == notes;
    Some(if is_as_written { chart } else { ScoredChart { notes, shape: 0, ..chart } })
}

/// With whether it is one difficulty of a set. Version 1 had no wrapper around it.
fn listing_in(file: &ReleasedFile) -> Option<(&Value, bool)> {
    let (whole, part) = (&file.listing, file.listing.get("Part"));
    let listing = part.or(whole.get("Song")).unwrap_or(whole);
    listing["id"].is_string().then_some((listing, part.is_some()))
}

/// The ids as 0.2.0 last listed them: copies once, and later namesakes with a number.
fn numbered(files: &[ReleasedFile]) -> Vec<Identity> {
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_key(|file| file.is_away);
    let (mut seen, mut counts) = (HashSet::new(), HashMap::new());
    let identity = |file: &ReleasedFile| {
        let (listing, is_part) = listing_in(file)?;
        let released_id = listing["id"].as_str()?.to_owned();
        let likeness = ["charts", "notes", "seconds"].map(|field| listing[field].to_string());
        if !seen.insert((released_id.clone(), Some(likeness).filter(|_| !is_part))) {
            return None;
        }
        let count = counts.entry(released_id.clone()).or_insert(0);
        *count += 1;
        let id = if *count == 1 { released_id.clone() } else { format!("{released_id}-{count}") };
        let place = if is_part { file.path.parent()? } else { &file.path };
        let title = listing["title"].as_str().unwrap_or_default().into();
        let marks = Marks { title, released_id, ..Marks::default() };
        Some(Identity { id, place: Some(real(place)), marks })
    };
    files.into_iter().filter_map(identity).collect()
}

fn real(place: &Path) -> PathBuf {
    place.canonicalize().unwrap_or(place.into())
}
