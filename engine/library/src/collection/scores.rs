//! A song's scores: those on its notes as they are, and those of an earlier version.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use downbeat_sim::{Chart, Rate, Replay, ReplayInfo, Setup};

use super::Library;
use super::ranking::{ranked_conditions, result_of};
use crate::Progress;
use crate::song::marks::{ContentKind, is_made_id, notes_hash, shape_hash};
use crate::song::{Need, Song, built_in};
use crate::storage::{Category, KeptScore, ScoredChart, replays};

pub struct ListedScore {
    pub score: KeptScore,
    /// The song's notes have changed since.
    pub is_earlier: bool,
    /// If the file is still there.
    pub replay: Option<PathBuf>,
}

pub fn scored_chart(name: &str, chart: &Chart) -> ScoredChart {
    let (notes, shape) = (notes_hash(chart), shape_hash(chart));
    ScoredChart { name: name.into(), lanes: chart.lanes(), notes, shape }
}

impl Library {
    /// A chart's scores under all conditions, best first, and then those of earlier versions of the
    /// same chart of `song`. Each comes with whether it is one of those.
    pub fn score_table(&self, song: &Song, category: &Category) -> Vec<(KeptScore, bool)> {
        let scores = self.database.scores_of(&category.song, &category.title).unwrap_or_default();
        let (current, mut others): (Vec<_>, Vec<_>) =
            scores.into_iter().partition(|score| category.has_chart_of(&score.category));
        let lacks_shape =
            |score: &KeptScore| score.category.chart.as_ref().is_some_and(|it| it.shape == 0);
        if current.iter().any(lacks_shape) {
            // It is tried again next time.
            _ = self.database.title_scores(&[], category.chart.as_slice());
        }
        others.retain(|score| category.is_named_as(&score.category));
        if !others.is_empty() {
            let charts = song.scored_charts();
            others.retain(|score| !is_on_any(score, &charts));
        }
        let marked =
            |scores: Vec<KeptScore>, is_earlier| scores.into_iter().map(move |it| (it, is_earlier));
        marked(current, false).chain(marked(others, true)).collect()
    }

    /// All the scores, or those of the song that a command line's `SONG` names. The best is first.
    pub fn scores(&self, name: Option<&Path>, progress: &Progress) -> Result<Vec<ListedScore>> {
        self.check_keeping()?;
        let listed = |(score, is_earlier): (KeptScore, bool)| {
            let replay = score.replay.as_ref().map(|name| replays::own_path(&self.folders, name));
            ListedScore { score, is_earlier, replay: replay.filter(|file| file.is_file()) }
        };
        let scores = match name.map(|name| (name, self.song(name))) {
            None => self.all_scores(progress)?,
            Some((_, Ok(song))) => self.scores_of(song)?,
            // The song may have left the library since.
            Some((name, Err(error))) => {
                let mut scores = self.database.all_scores()?;
                scores.retain(|score| Path::new(&score.category.song) == name);
                anyhow::ensure!(!scores.is_empty(), error);
                scores.into_iter().map(|score| (score, false)).collect()
            }
        };
        Ok(scores.into_iter().map(listed).collect())
    }

    fn scores_of(&self, song: Song) -> Result<Vec<(KeptScore, bool)>> {
        let scores = self.database.scores_of(&song.id, &song.title)?;
        let (id, has_charts) =
            (song.id.clone(), scores.iter().any(|it| it.category.chart.is_some()));
        let need = if has_charts { Need::Charts } else { Need::Beat };
        let song =
            self.listener(&song).listen(song, need, &<_>::default()).ok().filter(|_| has_charts);
        let charts = song.map(|song| song.scored_charts());
        let own = |mut score: KeptScore| {
            let is_current = charts.as_ref().map(|charts| is_on_any(&score, charts));
            let is_own = score.category.song == id || is_current == Some(true);
            let is_earlier = is_current == Some(false) && score.category.chart.is_some();
            score.category.song = id.clone();
            is_own.then_some((score, is_earlier))
        };
        Ok(scores.into_iter().filter_map(own).collect())
    }

    /// Generated charts are not in the list, so their scores all count as current.
    fn all_scores(&self, progress: &Progress) -> Result<Vec<(KeptScore, bool)>> {
        let (scores, song_index) = (self.database.all_scores()?, self.song_index(progress)?);
        let marks: HashMap<_, _> = song_index.marks().collect();
        let is_earlier = |Category { song, chart, .. }: &Category| {
            let marks =
                marks.get(song.as_str()).filter(|marks| marks.content != ContentKind::Audio)?;
            let chart = chart.as_ref().filter(|_| !marks.charts.is_empty())?;
            Some(!marks.has_chart(chart.shape, chart.notes))
        };
        let marked = |score: KeptScore| (is_earlier(&score.category) == Some(true), score);
        Ok(scores.into_iter().map(marked).map(|(is_earlier, score)| (score, is_earlier)).collect())
    }

    /// Gives a score to each of the player's own replays that earned one and has none. Returns how
    /// many that was.
    pub(crate) fn restore_scores(&self) -> Result<usize> {
        // The first scores say which song is which, and those at other rates need their song.
        Ok(self.restore_scores_at(|rate| rate == Rate::NORMAL)?
            + self.restore_scores_at(|_| true)?)
    }

    fn restore_scores_at(&self, is_wanted: fn(Rate) -> bool) -> Result<usize> {
        let scored: HashSet<_> =
            self.database.all_scores()?.into_iter().filter_map(|score| score.replay).collect();
        let folder = Some(self.folders.replays()).filter(|folder| folder.is_dir());
        let restored = |file: &PathBuf| {
            let name = file.file_name()?.to_str().filter(|name| !scored.contains(*name))?;
            let (played_at, replay) = (replays::kept_at(file)?, replays::read(file).ok()?);
            // The story's sections are neither, and are not ranked.
            let is_song = is_made_id(&replay.about.song) || built_in(&replay.about.song).is_some();
            let (conditions, side) = ranked_conditions(&replay.about, &replay.setup)
                .filter(|_| is_song && is_wanted(replay.about.rate))?;
            let (song, title) = (replay.about.song.clone(), replay.about.title.clone());
            let category = Category { song, title, chart: None, conditions };
            let score = result_of(&replay.verify().ok()?, side, category)?;
            let chart = match &replay.setup {
                Setup::Lanes(setup) => Some(self.chart_as_written(&replay, &setup.chart)?),
                Setup::Duel(_) => None,
            };
            let category = Category { chart, ..score.category.clone() };
            Some(KeptScore {
                category,
                replay: Some(name.into()),
                played_at: Some(played_at),
                ..score
            })
        };
        let files = folder.map_or(Ok(Vec::new()), |folder| replays::find(&folder))?;
        let scores: Vec<_> = files.iter().filter_map(restored).collect();
        self.database.add_scores(&scores).map(|()| scores.len())
    }

    /// At another rate a replay's notes are rounded, and with some mods changed, and so its song is
    /// needed.
    fn chart_as_written(&self, replay: &Replay, played: &Chart) -> Option<ScoredChart> {
        let ReplayInfo { rate, mods, shuffle_seed, .. } = replay.about;
        if rate == Rate::NORMAL && !mods.shuffle && !mods.no_holds {
            return Some(scored_chart(&replay.about.chart, &mods.applied_to(played, 0)));
        }
        let song = self.song_with_id(&replay.about.song, Need::Charts).ok()?;
        let is_played =
            |chart: Chart| mods.applied_to(&chart, shuffle_seed).notes() == played.notes();
        let named = song.charts.iter().find(|it| it.chart.at_rate(rate).is_ok_and(is_played))?;
        Some(scored_chart(&named.name, &named.chart))
    }
}

impl Song {
    fn scored_charts(&self) -> Vec<ScoredChart> {
        self.charts.iter().map(|named| scored_chart(&named.name, &named.chart)).collect()
    }
}

fn is_on_any(score: &KeptScore, charts: &[ScoredChart]) -> bool {
    score.category.chart.as_ref().is_some_and(|own| charts.iter().any(|it| it.has_notes_of(own)))
}
