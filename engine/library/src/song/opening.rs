//! Making a `Song` of whatever holds one: a score, a chart, a folder or bare audio.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use downbeat_audio::Mp3Start;
use downbeat_charts::ImportError;
use downbeat_charts::{Format, Imported, Judging, NamedChart, has_extension, plain_text};
use downbeat_charts::{is_audio_file, is_difficulty, is_unplayable_audio};
use downbeat_content::songs::{BuiltIn, SONGS};
use downbeat_sim::{BeatNanos, TempoMap, Time};
use downbeat_synth::Score;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::Song;
use super::SongFiles;
use super::loaded::{BareAudio, Excerpt, Origin};
use super::marks::{ContentKind, Marks, hash_of, notes_hash, shape_hash, sketch};
use crate::places::lazer;
use downbeat_text::{shown, slug};

impl Song {
    pub fn built_in(song: &BuiltIn) -> Self {
        Self::written(Score::parse(song.score).expect("the built-in scores are tested"))
            .named(song.id)
    }

    /// A stretch of this written song, as a song of its own.
    pub fn cut(self, id: &str, title: &str, charts: Vec<NamedChart>, cut: Excerpt) -> Self {
        Self { id: id.into(), title: title.into(), charts, cut: Some(cut), ..self }
    }

    pub(crate) fn named(self, id: &str) -> Self {
        Self { id: id.into(), ..self }
    }

    /// A chart file, a score, an audio file, or a folder with one song.
    pub fn read(path: &Path) -> Result<Self> {
        if path.is_dir() {
            match downbeat_charts::read_folder(path)? {
                Some(imported) => Ok(Self::of_imported(imported)),
                None => Self::read(&only_song_in(path)?),
            }
        } else if has_extension(path, "score") {
            let score = Score::parse(&downbeat_charts::read_text(path)?);
            Ok(Self {
                files: vec![path.into()],
                ..Self::written(score.with_context(|| shown(path))?)
            })
        } else if is_audio_file(path) || is_unplayable_audio(path) {
            Self::from_audio(path)
        } else {
            // A file with the name of neither may be either.
            let is_chart = !downbeat_charts::chart_files_among(&[path.into()]).is_empty();
            downbeat_charts::read(path).map(Self::of_imported).or_else(|error| match error {
                ImportError::NotAChart(_) | ImportError::TooLarge(_) if !is_chart => {
                    Self::from_audio(path).map_err(|_| error.into())
                }
                _ => Err(error.into()),
            })
        }
    }

    /// One song that may have a file for each difficulty. One that has gone bad is left out.
    pub(crate) fn read_parts(files: &[PathBuf]) -> Result<Self> {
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
        let mut song = Self::of_imported(whole.ok_or_else(|| anyhow!(skipped.join("; ")))?);
        song.skipped.extend(skipped);
        Ok(song)
    }

    /// Whatever its name. It has no beat or charts until it is listened to.
    pub fn from_audio(file: &Path) -> Result<Self> {
        Self::recorded(file, Mp3Start::Gapless)
    }

    pub(crate) fn recorded(file: &Path, start: Mp3Start) -> Result<Self> {
        let described = downbeat_audio::describe(file)?;
        let title = described.title.as_deref().map(plain_text).filter(|title| !title.is_empty());
        let stem = || plain_text(&file.file_stem().unwrap_or_default().to_string_lossy());
        let title = title.unwrap_or_else(stem);
        let artist = plain_text(&described.artist.unwrap_or_default());
        let (length, bytes) = (described.length.unwrap_or_default(), file.metadata()?.len());
        let stated = described.stated_length.unwrap_or_default();
        let tempo = TempoMap::steady(BeatNanos::from_bpm(120), Time::ZERO)?;
        let origin =
            Origin::Recorded(BareAudio { file: file.into(), start, length, grid: None, tempo });
        let released_id =
            released_id(&title, &artist, &format!("{}\n{bytes}", stated.micros()), true);
        let sound = described.sound_hash;
        let exact = hash_of([xxh3_64(released_id.as_bytes()), sound]);
        let (content, charts, sketch) = (ContentKind::Audio, vec![(sound, sound)], Vec::new());
        let marks = Marks { content, title, released_id, exact, charts, sketch };
        Ok(Self { files: vec![file.into()], ..Self::new(artist, marks, origin) })
    }

    pub(crate) fn of_imported(mut imported: Imported) -> Self {
        let mark = match imported.format {
            // Each difficulty has a timing of its own.
            Format::Osu => imported.charter.clone(),
            // A set that was converted from osu! keeps its names.
            Format::Quaver => format!("{}\nQuaver", imported.charter),
            // Each difficulty may have a charter of its own too.
            Format::Bms => "BMS".into(),
            Format::StepMania | Format::FretsOnFire | Format::CloneHero | Format::Taiko => {
                first_tempo(&imported.tempo)
            }
        };
        let (title, artist, files) = (&imported.title, imported.artist.clone(), imported.files());
        let released_id = released_id(title, &artist, &mark, imported.format != Format::StepMania);
        let is_set = files.iter().all(|file| is_difficulty(file));
        let marks = marks_of(title, released_id, &imported.keywords, &imported.charts, is_set);
        let charts = std::mem::take(&mut imported.charts);
        let skipped = std::mem::take(&mut imported.skipped);
        Self {
            charts,
            skipped,
            files,
            ..Self::new(artist, marks, Origin::Imported(imported.into()))
        }
    }

    fn written(score: Score) -> Self {
        let (title, artist) = (plain_text(score.title()), plain_text(score.artist()));
        let charts = score.charts().iter().map(|(name, chart)| NamedChart {
            name: plain_text(name),
            style: "downbeat".into(),
            meter: None,
            judging: Judging::Ours,
            chart: chart.clone(),
        });
        let charts: Vec<_> = charts.collect();
        let released_id = released_id(&title, &artist, &first_tempo(score.tempo()), false);
        let marks = marks_of(&title, released_id, score.style(), &charts, false);
        Self { charts, ..Self::new(artist, marks, Origin::Written(score)) }
    }

    fn new(artist: String, marks: Marks, origin: Origin) -> Self {
        let (id, title) = (marks.content_id(), marks.title.clone());
        let (charts, skipped, files, last_bank, lags) = Default::default();
        let cut = None;
        Self { id, title, artist, charts, skipped, files, marks, cut, origin, last_bank, lags }
    }
}

/// `words` tell apart two songs that have the same name and notes, such as by a subtitle.
fn marks_of(
    title: &str,
    released_id: String,
    words: &str,
    named: &[NamedChart],
    is_set: bool,
) -> Marks {
    let text = |text: &str| xxh3_64(text.as_bytes());
    let hashes = |named: &NamedChart| (shape_hash(&named.chart), notes_hash(&named.chart));
    let mut charts: Vec<_> = named.iter().map(hashes).collect();
    let all = named.iter().zip(&charts).flat_map(|(named, (_, notes))| [text(&named.name), *notes]);
    let (content, exact, sketch) = match is_set {
        true => (ContentKind::Set, text(&released_id), Vec::new()),
        false => {
            let exact = hash_of([text(&released_id), text(words)].into_iter().chain(all));
            (ContentKind::Charts, exact, sketch(named.iter().map(|named| &named.chart)))
        }
    };
    charts.sort_unstable();
    Marks { content, title: title.into(), released_id, exact, charts, sketch }
}

/// As 0.2.0 made it. For scores and StepMania it left out the letters that it did not spell in ASCII.
fn released_id(title: &str, artist: &str, mark: &str, is_spelt: bool) -> String {
    let hash = xxh3_64(format!("{title}\n{artist}\n{mark}").as_bytes()) >> 40;
    let name = if is_spelt { slug(&deunicode::deunicode(title)) } else { slug(title) };
    format!("{name}-{hash:06x}")
}

/// The score or audio in a folder that has no chart.
fn only_song_in(folder: &Path) -> Result<PathBuf> {
    let files = folder.read_dir().with_context(|| shown(folder))?.flatten().map(|file| file.path());
    let SongFiles { charts, mut audio } =
        SongFiles::among(&files.filter(|it| it.is_file()).collect::<Vec<_>>());
    if audio.iter().any(|file| is_audio_file(file)) {
        audio.retain(|file| is_audio_file(file));
    }
    match (charts.iter().min(), &audio[..]) {
        (Some(file), _) | (None, [file]) => Ok(file.clone()),
        (None, []) if lazer::is_store(folder) => bail!("{} {}", shown(folder), lazer::why_unread()),
        (None, []) => bail!(
            "{}: no chart, score or audio is in it; `downbeat songs add` takes a folder of songs",
            shown(folder)
        ),
        (None, _) => bail!("{}: it holds several songs; name one of them", shown(folder)),
    }
}

fn first_tempo(tempo: &TempoMap) -> String {
    let first = tempo.tempos()[0];
    format!("{}\n{}", first.time.micros(), first.beat.0)
}

pub fn built_in(id: &str) -> Option<Song> {
    SONGS.iter().find(|song| song.id.eq_ignore_ascii_case(id)).map(Song::built_in)
}
