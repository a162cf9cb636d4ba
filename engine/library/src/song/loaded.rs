//! One loaded song: its charts, and where its music comes from.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use downbeat_analysis::BeatGrid;
use downbeat_audio::{Mp3Start, Music, Source};
use downbeat_charts::{Format, Imported, NamedChart, plain_text};
use downbeat_content::fighters::Fighter;
use downbeat_sim::{Musician, Position, TempoMap, Time};
use downbeat_synth::{Part, SAMPLE_RATE, Score, Sound, Stem};

use super::keysounds::{LastBank, SampleBank};
use super::lag::KnownLags;
use super::marks::Marks;
use super::mixdown::Mixdown;
use super::played::{SynthSource, part_of};
use super::{Listing, Need};
use crate::Progress;
use crate::storage::{FileKind, Output};
use downbeat_text::seconds;

/// A written song's preview goes round whole bars, for about this long.
const EXCERPT: Time = Time::from_seconds(28);

const WAV: FileKind = FileKind {
    name: "a WAV file",
    is_one: |_, start| start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WAVE"),
};

pub struct Song {
    /// From its content. The library's own follows the song through edits.
    pub id: String,
    pub title: String,
    pub artist: String,
    pub charts: Vec<NamedChart>,
    /// Why any chart in the file was left out.
    pub skipped: Vec<String>,
    /// Its chart files, its score or its bare audio. None for a built-in song.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) marks: Marks,
    pub(crate) cut: Option<Excerpt>,
    pub(crate) origin: Origin,
    pub(crate) last_bank: LastBank,
    pub(crate) lags: KnownLags,
}

/// How a section of the story differs from the song that it is a stretch of.
pub struct Excerpt {
    pub start: Time,
    pub musician: Option<Musician>,
    pub scenery: String,
}

pub(crate) enum Origin {
    Written(Score),
    Imported(Box<Imported>),
    Recorded(BareAudio),
}

/// Audio with no chart.
#[derive(Clone)]
pub(crate) struct BareAudio {
    pub file: PathBuf,
    pub start: Mp3Start,
    pub length: Time,
    /// `None` until it has been listened to. The tempo is a stand-in till then.
    pub grid: Option<BeatGrid>,
    pub tempo: TempoMap,
}

/// A song's music, ready for the Conductor, and which part each stem is.
#[derive(Default)]
pub struct Stems {
    pub sources: Vec<Box<dyn Source>>,
    pub parts: Vec<Part>,
    /// Those of a keysounded song. The sources load each as they come to it, if nothing else has.
    pub samples: Option<Arc<SampleBank>>,
    /// Whether the last source plays the keys' samples, and whether any before it plays a file.
    pub(crate) has_keys: bool,
    pub(crate) has_music: bool,
}

impl Song {
    /// Whether it has to be listened to first.
    pub fn lacks(&self, need: Need) -> bool {
        match need {
            Need::Beat => self.recording().is_some_and(|recording| recording.grid.is_none()),
            Need::Charts => self.charts.is_empty() && self.score().is_none(),
        }
    }

    pub(crate) fn recording(&self) -> Option<&BareAudio> {
        if let Origin::Recorded(recording) = &self.origin { Some(recording) } else { None }
    }

    /// Whether its beat is the beat finder's guess, and so may need correcting.
    pub fn is_bare_audio(&self) -> bool {
        self.recording().is_some()
    }

    /// Those that were found in bare audio.
    pub fn beats(&self) -> impl Iterator<Item = Time> {
        self.recording()
            .and_then(|recording| recording.grid.as_ref())
            .into_iter()
            .flat_map(BeatGrid::beats)
    }

    /// The index of the chart of this name, or with none of the gentlest. Fewer lanes win a tie,
    /// unless the name ends in a number of them, as in "Hard 8k".
    pub fn chart_named(&self, name: Option<&str>) -> Result<usize> {
        let charts = self.charts.iter().enumerate();
        let found = match name {
            Some(name) => charts
                .filter(|(_, named)| {
                    let with_lanes = format!("{} {}k", named.name, named.chart.lanes());
                    [&named.name, &with_lanes]
                        .iter()
                        .any(|own| own.to_lowercase() == name.to_lowercase())
                })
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
    pub fn charts_in_order(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.charts.len()).collect();
        order.sort_by_key(|index| {
            let chart = &self.charts[*index].chart;
            (chart.notes().is_empty(), chart.lanes() != 4, chart.lanes(), chart.notes().len())
        });
        order
    }

    pub fn chart_names(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for name in self.charts_in_order().into_iter().map(|index| &self.charts[index].name) {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        names
    }

    pub fn score(&self) -> Option<&Score> {
        if let Origin::Written(score) = &self.origin { Some(score) } else { None }
    }

    pub fn tempo(&self) -> &TempoMap {
        match &self.origin {
            Origin::Written(score) => score.tempo(),
            Origin::Imported(imported) => &imported.tempo,
            Origin::Recorded(recording) => &recording.tempo,
        }
    }

    /// For an imported song, up to its last note.
    pub fn length(&self) -> Time {
        match &self.origin {
            Origin::Written(score) => score.length(),
            Origin::Imported(imported) => imported.length,
            Origin::Recorded(recording) => recording.length,
        }
    }

    pub fn bpm(&self) -> f64 {
        usual_bpm(self.tempo(), self.length())
    }

    /// For a chart with audio other than the song's, the first chart that has the same.
    pub fn other_audio(&self, chart: usize) -> Option<usize> {
        self.imported()?.other_audio(chart)
    }

    /// Music to choose by, and where to start it. `chart` is one with audio of its own.
    pub fn preview(&self, chart: Option<usize>) -> Result<(Music, Time)> {
        let from = match &self.origin {
            Origin::Written(score) => return Ok(excerpt(score)),
            Origin::Imported(imported) => imported.preview,
            Origin::Recorded(_) => None,
        };
        let (tempo, from) = match chart.map(|chart| &self.charts[chart].chart) {
            Some(chart) => (chart.tempo().clone(), chart.end() / 3),
            None => (self.endless_tempo(), from.unwrap_or(self.length() / 3)),
        };
        Ok((Music { stems: self.stems_for(chart)?.sources, tempo }, from))
    }

    /// All of a written song, to go round under a menu.
    pub fn on_repeat(&self) -> Music {
        let stems = self.score().map(|score| Mixdown::of(score, None)).into_iter().collect();
        Music { stems, tempo: self.endless_tempo() }
    }

    /// The tempo map of a song that loops on a bar line when it runs out.
    pub fn endless_tempo(&self) -> TempoMap {
        let tempo = self.tempo();
        let bar_at = |time| tempo.bar_around(tempo.position_at(time));
        let whole_bars = || bar_at(-Time::INSTANT).end..bar_at(self.length()).end;
        let part: Range<Position> = self.score().map_or_else(whole_bars, Score::loop_part);
        // One too short to loop is followed by silence.
        tempo.clone().repeating(part).unwrap_or_else(|_| tempo.clone())
    }

    pub fn musician(&self) -> Musician {
        if let Some(first) = self.cut.as_ref().and_then(|cut| cut.musician) {
            return first;
        }
        self.score().map_or(Musician::Drummer, Score::musician)
    }

    pub fn scenery(&self) -> String {
        let own = || plain_text(self.score().map_or("stadium", Score::scenery));
        self.cut.as_ref().map_or_else(own, |cut| cut.scenery.clone())
    }

    /// Where its pictures are, for [`read_picture`](crate::read_picture). Only an imported song has any.
    pub fn pictures(&self, chart: Option<usize>) -> Option<crate::SongPictures> {
        Some(self.imported()?.pictures(chart))
    }

    /// Those of the chart that a replay names.
    pub fn pictures_of(&self, chart: &str) -> Option<crate::SongPictures> {
        self.pictures(self.chart_named(Some(chart)).ok())
    }

    pub fn hit_sound(&self) -> Sound {
        self.score().map_or(Sound::HitClick, Score::hit_sound)
    }

    pub fn stems(&self) -> Result<Stems> {
        self.stems_for(None)
    }

    /// A duel song's tune is played on the instruments of these fighters.
    pub fn duel_stems(&self, fighters: [Fighter; 2]) -> Result<Stems> {
        match self.score() {
            Some(score) => Ok(self.synthesized(&score.duet(fighters.map(part_of)))),
            None => self.stems(),
        }
    }

    fn synthesized(&self, score: &Score) -> Stems {
        let start = self.cut.as_ref().map_or(Time::ZERO, |cut| cut.start);
        let skipped = (seconds(start) * f64::from(SAMPLE_RATE)).round() as u64;
        let boxed = |stem: Stem| (stem.part(), SynthSource::from(stem, skipped));
        let (parts, sources) = score.stems().into_iter().map(boxed).unzip();
        Stems { sources, parts, ..Stems::default() }
    }

    /// A chart may name audio of its own.
    pub fn stems_for(&self, chart: Option<usize>) -> Result<Stems> {
        match &self.origin {
            Origin::Written(score) => Ok(self.synthesized(score)),
            Origin::Imported(imported) => {
                let start = match imported.format {
                    Format::StepMania => Mp3Start::StepMania,
                    // Both decode with BASS.
                    Format::Osu | Format::Quaver => Mp3Start::Osu,
                    Format::FretsOnFire | Format::CloneHero | Format::Bms | Format::Taiko => {
                        Mp3Start::Gapless
                    }
                };
                let mut stems = Stems::default();
                for audio in imported.open_audio(chart)? {
                    stems.parts.push(if audio.is_lead { Part::Lead } else { Part::Backing });
                    stems.sources.push(downbeat_audio::open(&audio.name, audio.file, start)?);
                }
                if let Some(bank) = self.last_bank.of(imported, chart, start)? {
                    // The song's own samples are those of its first chart.
                    let named = self.charts.get(chart.unwrap_or(0));
                    stems.add_samples(bank, named.map(|named| &named.chart));
                }
                Ok(stems)
            }
            Origin::Recorded(BareAudio { file, start, .. }) => {
                let sources = vec![downbeat_audio::open_file(file, *start)?];
                Ok(Stems { sources, parts: vec![Part::Backing], ..Stems::default() })
            }
        }
    }

    pub fn export(&self, wav: &Path) -> Result<()> {
        let audio = self.imported().map(Imported::audio_paths).unwrap_or_default();
        let Stems { sources, samples, .. } = self.stems()?;
        let sample_files = samples.iter().flat_map(|bank| bank.paths()).collect();
        let output = Output::new(wav, WAV, [self.files.clone(), audio, sample_files].concat())?;
        samples.map_or(Ok(()), |bank| bank.load(&Progress::default()))?;
        output.fill(|draft| Ok(downbeat_audio::write_wav(wav, draft, sources)?))
    }

    pub(crate) fn audio_names(&self) -> Vec<String> {
        self.imported().map(Imported::audio_names).unwrap_or_default()
    }

    pub(crate) fn imported(&self) -> Option<&Imported> {
        if let Origin::Imported(song) = &self.origin { Some(song) } else { None }
    }

    pub fn listing(&self) -> Listing {
        let charts = self.charts.iter().map(|named| &named.chart);
        let lanes: std::collections::BTreeSet<_> = charts.clone().map(|it| it.lanes()).collect();
        let facts: Vec<_> = (0..self.charts.len()).map(|chart| self.chart_facts(chart)).collect();
        let stars = facts.iter().map(|chart| [chart.stars; 2]);
        let style = match &self.origin {
            Origin::Written(score) => score.style(),
            Origin::Imported(imported) => match imported.format {
                Format::StepMania => "StepMania",
                Format::Osu => "osu!",
                Format::FretsOnFire => "Frets on Fire",
                Format::CloneHero => "Clone Hero",
                Format::Quaver => "Quaver",
                Format::Bms => "BMS",
                Format::Taiko => "Taiko",
            },
            Origin::Recorded(_) => "Audio",
        };
        let imported = self.imported();
        let mut keywords: Vec<_> = self.charts.iter().map(|named| named.style.as_str()).collect();
        keywords.dedup();
        keywords.extend(imported.map(|song| song.keywords.as_str()));
        Listing {
            id: self.id.clone(),
            title: if self.title.is_empty() { "Untitled".into() } else { self.title.clone() },
            artist: self.artist.clone(),
            charter: imported.map(|song| song.charter.clone()).unwrap_or_default(),
            keywords: keywords.join(" "),
            style: plain_text(style),
            bpm: (!self.lacks(Need::Beat)).then(|| self.bpm()),
            seconds: seconds(self.length()),
            charts: self.chart_names(),
            lanes: lanes.into_iter().collect(),
            stars: stars.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]),
            notes: charts.map(|chart| chart.notes().len()).sum(),
            facts,
        }
    }
}

fn excerpt(score: &Score) -> (Music, Time) {
    let tempo = score.tempo();
    let bar_at = |time| tempo.bar_around(tempo.position_at(time));
    let last = (score.preview() + EXCERPT).min(score.length() - Time::INSTANT);
    let bars = bar_at(score.preview()).start..bar_at(last).end;
    let times = tempo.time_at(bars.start)..tempo.time_at(bars.end);
    let stems = vec![Mixdown::of(score, Some(times.clone()))];
    (Music { stems, tempo: tempo.clone().repeating(bars).unwrap_or(tempo.clone()) }, times.start)
}

/// The tempo that lasts longest before `end`.
pub fn usual_bpm(tempo: &TempoMap, end: Time) -> f64 {
    (6e12 / downbeat_charts::usual_beat(tempo, end).0 as f64).round() / 100.0
}
