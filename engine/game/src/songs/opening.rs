//! Making a `Song` of whatever holds one: a score, a chart, a folder or bare audio.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use downbeat_audio::Mp3Start;
use downbeat_charts::{Format, Imported, NamedChart, is_audio_file, plain_text};
use downbeat_content::songs::BuiltIn;
use downbeat_sim::{BeatNanos, TempoMap, Time};
use downbeat_synth::Score;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::song::{Origin, Recording};
use super::{Song, scan};
use crate::story::Section;
use crate::words::{shown, slug};

/// Players will try these, and should hear why they fail.
const UNPLAYABLE_AUDIO: [&str; 7] = ["m4a", "aac", "opus", "wma", "aiff", "mp4", "webm"];

impl Song {
    pub(crate) fn built_in(song: &BuiltIn) -> Self {
        Self::written(Score::parse(song.score).expect("the built-in scores are tested"))
            .named(song.id)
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

    /// A chart file, a score, an audio file, or a folder with one song.
    pub fn read(path: &Path) -> Result<Self> {
        let song = if path.is_dir() {
            match downbeat_charts::read_folder(path)? {
                Some(imported) => Self::imported(imported),
                None => return Self::read(&only_song_in(path)?),
            }
        } else if has_extension(path, "score") {
            let text = downbeat_charts::read_text(path)?;
            Self::written(Score::parse(&text).with_context(|| shown(path))?)
        } else if is_audio_file(path) || UNPLAYABLE_AUDIO.iter().any(|it| has_extension(path, it)) {
            Self::from_audio(path)?
        } else {
            Self::imported(downbeat_charts::read(path)?)
        };
        Ok(Self { file: Some(path.into()), ..song })
    }

    /// One song that may have a file for each difficulty. One that has gone bad is left out.
    pub(super) fn read_parts(files: &[PathBuf]) -> Result<Self> {
        if let [file] = files {
            return Self::read(file);
        }
        let (mut parts, mut skipped) = (Vec::new(), Vec::new());
        let mut files = files.to_vec();
        downbeat_charts::sort_difficulties(&mut files);
        for part in files.par_iter().map(|file| downbeat_charts::read(file)).collect::<Vec<_>>() {
            match part {
                Ok(part) => parts.push(part),
                Err(error) => skipped.push(error.to_string()),
            }
        }
        let join = |mut whole: Imported, part| {
            whole.merge(part);
            whole
        };
        let whole = parts.into_iter().reduce(join);
        let mut song = Self::imported(whole.ok_or_else(|| anyhow!(skipped.join("; ")))?);
        song.skipped.extend(skipped);
        Ok(song)
    }

    /// Whatever its name. It has no beat or charts until it is listened to.
    pub fn from_audio(file: &Path) -> Result<Self> {
        Self::recorded(file, Mp3Start::Gapless)
    }

    pub(super) fn recorded(file: &Path, start: Mp3Start) -> Result<Self> {
        let described = downbeat_audio::describe(file)?;
        let title = described.title.as_deref().map(plain_text).filter(|title| !title.is_empty());
        let stem = || plain_text(&file.file_stem().unwrap_or_default().to_string_lossy());
        let title = title.unwrap_or_else(stem);
        let artist = plain_text(&described.artist.unwrap_or_default());
        let (length, bytes) = (described.length.unwrap_or_default(), file.metadata()?.len());
        let tempo = TempoMap::steady(BeatNanos::from_bpm(120), Time::ZERO)?;
        let origin =
            Origin::Recorded(Recording { file: file.into(), start, length, grid: None, tempo });
        let song = Self::new(title, artist, &format!("{}\n{bytes}", length.micros()), origin);
        Ok(Self { file: Some(file.into()), ..song })
    }

    fn imported(mut imported: Imported) -> Self {
        let mark = match imported.format {
            // Each difficulty has a timing of its own.
            Format::Osu => imported.charter.clone(),
            Format::StepMania | Format::FretsOnFire => first_tempo(&imported.tempo),
        };
        let (title, artist) = (imported.title.clone(), imported.artist.clone());
        let charts = std::mem::take(&mut imported.charts);
        let skipped = std::mem::take(&mut imported.skipped);
        Self {
            charts,
            skipped,
            ..Self::new(title, artist, &mark, Origin::Imported(imported.into()))
        }
    }

    fn written(score: Score) -> Self {
        let (title, artist) = (plain_text(score.title()), plain_text(score.artist()));
        let charts = score.charts().iter().map(|(name, chart)| NamedChart {
            name: plain_text(name),
            style: "downbeat".into(),
            meter: None,
            chart: chart.clone(),
        });
        let (charts, mark) = (charts.collect(), first_tempo(score.tempo()));
        Self { charts, ..Self::new(title, artist, &mark, Origin::Written(score)) }
    }

    /// `mark` tells apart two cuts of one song, and outlives edits to the notes.
    fn new(title: String, artist: String, mark: &str, origin: Origin) -> Self {
        let hash = xxh3_64(format!("{title}\n{artist}\n{mark}").as_bytes()) >> 40;
        // Scores are kept by id, and those of these two began with other letters left out.
        let name = match &origin {
            Origin::Written(_) => slug(&title),
            Origin::Imported(song) if song.format == Format::StepMania => slug(&title),
            _ => slug(&deunicode::deunicode(&title)),
        };
        let (id, charts, skipped) = (format!("{name}-{hash:06x}"), Vec::new(), Vec::new());
        Self { id, title, artist, charts, skipped, file: None, section: None, origin }
    }
}

/// The score or audio in a folder that has no chart.
fn only_song_in(folder: &Path) -> Result<PathBuf> {
    let files = folder.read_dir().with_context(|| shown(folder))?.flatten().map(|file| file.path());
    let songs = scan::songs_among(&files.filter(|file| file.is_file()).collect::<Vec<_>>());
    match (songs.iter().filter(|file| has_extension(file, "score")).min(), &songs[..]) {
        (Some(file), _) | (None, [file]) => Ok(file.clone()),
        (None, []) => bail!(
            "{}: no chart, score or audio is in it; `downbeat songs add` takes a folder of songs",
            shown(folder)
        ),
        (None, _) => bail!("{}: it holds several songs; name one of them", shown(folder)),
    }
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn first_tempo(tempo: &TempoMap) -> String {
    let first = tempo.tempos()[0];
    format!("{}\n{}", first.time.micros(), first.beat.0)
}
