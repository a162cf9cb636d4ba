//! One loaded song: its charts, and where its music comes from.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use downbeat_audio::{Mp3Start, Source};
use downbeat_charts::{Format, Imported, NamedChart, plain_text};
use downbeat_content::songs::BuiltIn;
use downbeat_sim::{Position, TempoMap, Time};
use downbeat_synth::{Part, SAMPLE_RATE, Score, Sound, Stem};
use xxhash_rust::xxh3::xxh3_64;

use super::played::Played;
use crate::story::Section;
use crate::view::{LaneStyle, Musician};
use crate::words::{seconds, shown, slug};

const SCORE_EXTENSION: &str = "score";

pub struct Song {
    /// Stays the same wherever the song's files are moved, and on anyone's machine.
    pub id: String,
    pub title: String,
    pub artist: String,
    pub charts: Vec<NamedChart>,
    /// Why any chart in the file was left out.
    pub skipped: Vec<String>,
    /// `None` for a built-in song.
    pub(super) file: Option<PathBuf>,
    /// For a section of the story, which is a stretch of a built-in song.
    pub(crate) section: Option<&'static Section>,
    origin: Origin,
}

enum Origin {
    Written(Score),
    Imported(Box<Imported>),
}

/// A song's music, ready for the Conductor, and which part each stem is.
#[derive(Default)]
pub(crate) struct Stems {
    pub sources: Vec<Box<dyn Source>>,
    pub parts: Vec<Part>,
}

impl Song {
    pub(crate) fn built_in(song: &BuiltIn) -> Self {
        let score = Score::parse(song.score).expect("the built-in scores are tested");
        Self { id: song.id.into(), ..Self::written(score) }
    }

    /// With one chart for each of the whole song's.
    pub(crate) fn of_section(section: &'static Section) -> Self {
        let whole = super::built_in(&section.song).expect("the plan is tested");
        let arrange =
            |named: &NamedChart| NamedChart { chart: section.chart(&named.chart), ..named.clone() };
        let charts =
            if section.is_duel() { Vec::new() } else { whole.charts.iter().map(arrange).collect() };
        Self {
            id: section.id.clone(),
            title: section.title.clone(),
            charts,
            section: Some(section),
            ..whole
        }
    }

    pub(super) fn named(self, id: &str) -> Self {
        Self { id: id.into(), ..self }
    }

    /// A chart file, a score, or a folder with one of them.
    pub fn read(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Self::read(&Self::file_in(path)?);
        } else if is_score_file(path) {
            let text = downbeat_charts::read_text(path)?;
            let score = Score::parse(&text).with_context(|| shown(path))?;
            return Ok(Self { file: Some(path.into()), ..Self::written(score) });
        }
        let mut imported = downbeat_charts::read(path)?;
        let (title, artist) = (imported.title.clone(), imported.artist.clone());
        Ok(Self {
            id: id_of(&title, &artist, &imported.tempo),
            charts: std::mem::take(&mut imported.charts),
            skipped: std::mem::take(&mut imported.skipped),
            title,
            artist,
            file: Some(path.into()),
            section: None,
            origin: Origin::Imported(Box::new(imported)),
        })
    }

    /// The file of the song in `folder`.
    fn file_in(folder: &Path) -> Result<PathBuf> {
        if let Some(chart) = downbeat_charts::chart_in_folder(folder)? {
            return Ok(chart);
        }
        let files = folder.read_dir().with_context(|| shown(folder))?.flatten();
        let score = files.map(|file| file.path()).filter(|path| is_score_file(path)).min();
        score.ok_or_else(|| anyhow!("{}: no .sm, .ssc or .score file is in it", shown(folder)))
    }

    fn written(score: Score) -> Self {
        let (title, artist) = (plain_text(score.title()), plain_text(score.artist()));
        let charts = score.charts().iter().map(|(name, chart)| NamedChart {
            name: plain_text(name),
            style: "downbeat".into(),
            meter: None,
            chart: chart.clone(),
        });
        Self {
            id: id_of(&title, &artist, score.tempo()),
            charts: charts.collect(),
            skipped: Vec::new(),
            title,
            artist,
            file: None,
            section: None,
            origin: Origin::Written(score),
        }
    }

    /// The index of the chart of this name, or with none of the gentlest. Fewer lanes win a tie.
    pub fn chart_named(&self, name: Option<&str>) -> Result<usize> {
        let charts = self.charts.iter().enumerate();
        let found = match name {
            Some(name) => charts
                .filter(|(_, chart)| chart.name.to_lowercase() == name.to_lowercase())
                .min_by_key(|(_, chart)| chart.chart.lanes())
                .map(|(index, _)| index),
            None => self.charts_in_order().first().copied(),
        };
        match (found, name) {
            (Some(index), _) => Ok(index),
            (None, Some(name)) if !self.charts.is_empty() => {
                bail!(
                    "{} has no chart {name:?}; it has {}",
                    self.title,
                    self.chart_names().join(", ")
                )
            }
            _ => bail!("{} has no charts; it can only be duelled on", self.title),
        }
    }

    /// Indices, with four lanes first, and from the fewest notes to the most.
    pub(crate) fn charts_in_order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.charts.len()).collect();
        order.sort_by_key(|index| {
            let chart = &self.charts[*index].chart;
            (chart.notes().is_empty(), chart.lanes() != 4, chart.lanes(), chart.notes().len())
        });
        order
    }

    pub(crate) fn chart_names(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for name in self.charts_in_order().into_iter().map(|index| &self.charts[index].name) {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        names
    }

    pub(crate) fn score(&self) -> Option<&Score> {
        if let Origin::Written(score) = &self.origin { Some(score) } else { None }
    }

    pub(crate) fn tempo(&self) -> &TempoMap {
        match &self.origin {
            Origin::Written(score) => score.tempo(),
            Origin::Imported(imported) => &imported.tempo,
        }
    }

    /// For an imported song, up to its last note.
    pub(crate) fn length(&self) -> Time {
        let last_note = || self.charts.iter().map(|chart| chart.chart.end()).max();
        self.score().map(Score::length).or_else(last_note).unwrap_or_default()
    }

    /// The tempo that lasts longest.
    pub(crate) fn bpm(&self) -> f64 {
        let tempos = self.tempo().tempos();
        let ends = tempos.iter().skip(1).map(|tempo| tempo.time).chain([self.length()]);
        let mut spans = std::collections::BTreeMap::new();
        for (tempo, end) in tempos.iter().zip(ends) {
            *spans.entry(tempo.beat).or_insert(Time::ZERO) += end - tempo.time;
        }
        let beat = spans.into_iter().max_by_key(|(_, span)| *span).map_or(1, |(beat, _)| beat.0);
        (6e12 / beat as f64).round() / 100.0
    }

    pub(crate) fn preview(&self) -> Time {
        match &self.origin {
            Origin::Written(score) => score.preview(),
            Origin::Imported(imported) => imported.preview.unwrap_or(self.length() / 3),
        }
    }

    /// The tempo map of a song that loops on a bar line when it runs out.
    pub(crate) fn endless_tempo(&self) -> TempoMap {
        let tempo = self.tempo();
        let bar_at = |time| tempo.bar_around(tempo.position_at(time));
        let whole_bars = || bar_at(-Time::INSTANT).end..bar_at(self.length()).end;
        let part: Range<Position> = self.score().map_or_else(whole_bars, Score::loop_part);
        // One too short to loop is followed by silence.
        tempo.clone().repeating(part).unwrap_or_else(|_| tempo.clone())
    }

    pub(crate) fn musician(&self) -> Musician {
        if let Some(first) = self.section.and_then(|section| section.musicians().next()) {
            return first;
        }
        match self.score().map(Score::musician) {
            Some(downbeat_synth::Musician::Guitarist) => Musician::Guitarist,
            Some(downbeat_synth::Musician::Pianist) => Musician::Pianist,
            Some(downbeat_synth::Musician::Drummer) | None => Musician::Drummer,
        }
    }

    pub(crate) fn usual_style(&self) -> LaneStyle {
        if self.score().is_some() { LaneStyle::Scene } else { LaneStyle::Highway }
    }

    pub(crate) fn scenery(&self) -> String {
        let own = || plain_text(self.score().map_or("stadium", Score::scenery));
        self.section.map_or_else(own, |section| section.chapter().scenery.clone())
    }

    pub(crate) fn hit_sound(&self) -> Sound {
        self.score().map_or(Sound::HitClick, Score::hit_sound)
    }

    pub(crate) fn stems(&self) -> Result<Stems> {
        self.stems_for(None)
    }

    /// A chart may name audio of its own.
    pub(crate) fn stems_for(&self, chart: Option<usize>) -> Result<Stems> {
        match &self.origin {
            Origin::Written(score) => {
                let start = self.section.map_or(Time::ZERO, |section| section.start(score.tempo()));
                let skipped = (seconds(start) * f64::from(SAMPLE_RATE)).round() as u64;
                let boxed = |stem: Stem| (stem.part(), Played::from(stem, skipped));
                let (parts, sources) = score.stems().into_iter().map(boxed).unzip();
                Ok(Stems { sources, parts })
            }
            Origin::Imported(imported) => {
                let start = match imported.format {
                    Format::StepMania => Mp3Start::StepMania,
                    Format::Osu => Mp3Start::Osu,
                    Format::FretsOnFire => Mp3Start::Gapless,
                };
                let mut stems = Stems::default();
                for audio in imported.open_audio(chart)? {
                    stems.sources.push(downbeat_audio::open(&audio.name, audio.file, start)?);
                    stems.parts.push(if audio.is_lead { Part::Lead } else { Part::Backing });
                }
                Ok(stems)
            }
        }
    }

    pub fn export(&self, wav: &Path) -> Result<()> {
        Ok(downbeat_audio::write_wav(wav, self.stems()?.sources)?)
    }

    pub(crate) fn listing(&self) -> super::Listing {
        super::Listing {
            id: self.id.clone(),
            title: self.title.clone(),
            artist: self.artist.clone(),
            style: plain_text(self.score().map_or("", Score::style)),
            bpm: self.bpm(),
            seconds: seconds(self.length()),
            charts: self.chart_names(),
            notes: self.charts.iter().map(|named| named.chart.notes().len()).sum(),
        }
    }
}

pub(super) fn is_score_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(SCORE_EXTENSION))
}

/// The first tempo tells apart two cuts of one song, and outlives edits to the notes.
fn id_of(title: &str, artist: &str, tempo: &TempoMap) -> String {
    let first = tempo.tempos()[0];
    let identity = format!("{title}\n{artist}\n{}\n{}", first.time.micros(), first.beat.0);
    format!("{}-{:06x}", slug(title), xxh3_64(identity.as_bytes()) >> 40)
}
