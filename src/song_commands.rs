//! `songs`, `scores`, `chart` and `beats`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use downbeat_analysis::Correction;
use downbeat_charts::difficulty;
use downbeat_game::SongOffset;
use downbeat_library::{Added, Folders, Library, ListedScore, Need, Omission, Place, Song};
use downbeat_library::{Catalogue, Lag, Query, make_chart};
use downbeat_text::{clock, percent, printable, seconds, shown, thousands};

use crate::arguments::{BeatsOptions, ChartCommand, GivenTempo, Songs};
use crate::{complain, history_commands, json, progress, say};

const LISTENING: &str = "Listening";

/// Says so if the database has had to be rescued.
pub fn open_library(folders: &Folders) -> Library {
    let library = Library::open(folders);
    library.take_notice().iter().for_each(complain);
    library
}

/// The song that `name` names, listened to if it has no chart to say what is needed.
pub fn ready_song(name: &Path, need: Need, folders: &Folders) -> Result<Song> {
    listened(Library::find(name, folders)?, need, folders)
}

fn listened(song: Song, need: Need, folders: &Folders) -> Result<Song> {
    if !song.lacks(need) {
        return Ok(song);
    }
    song.skipped.iter().for_each(complain);
    let listener = Library::open(folders).listener(&song);
    progress::showing(LISTENING, |progress| listener.listen(song, need, progress))
}

pub fn list(search: Option<&str>, as_json: bool) -> Result<()> {
    let query = Query::parse(search.unwrap_or_default());
    if let Some(mistake) = &query.mistake {
        bail!("{}", mistake.trim_end_matches('.'));
    }
    let library = open_library(&Folders::find()?);
    let song_index =
        progress::showing("Reading new songs", |progress| library.song_index(progress))?;
    // Freeing a large library piece by piece would only delay the exit.
    let song_index = std::mem::ManuallyDrop::new(song_index);
    let left_out = song_index.left_out.iter().map(|file| &file.reason).filter(|_| search.is_none());
    library.problem.iter().chain(left_out).for_each(complain);
    let all = (0..song_index.songs.len()).filter(|song| !song_index.place(*song).is_charted());
    let mut found: Vec<_> = all.collect();
    if search.is_some() {
        found = query.found(&Catalogue::of(&song_index), &library.database.player_lists()?, &found);
    }
    let songs = found.into_iter().map(|song| &song_index.songs[song]);
    if as_json {
        return say(json::songs(&songs.collect::<Vec<_>>()));
    }
    let width = songs.clone().map(|song| song.id.len()).max().unwrap_or(0);
    let lines = songs.map(|song| {
        let (id, title, length) = (&song.id, &song.title, clock(song.seconds));
        let bpm = song.bpm.map_or("?".into(), |bpm| format!("{bpm:.0}"));
        let charts =
            if song.charts.is_empty() { song.style.clone() } else { song.charts.join(", ") };
        format!("{id:<width$} {bpm:>4} BPM {length:>6}  {title} ({charts})")
    });
    say_all(lines)
}

pub fn scores(song: Option<&Path>, as_json: bool) -> Result<()> {
    let library = open_library(&Folders::find()?);
    let scores = progress::showing("Reading new songs", |progress| library.scores(song, progress))?;
    if as_json {
        return say(json::scores(&scores));
    } else if scores.is_empty() {
        return say("No scores yet. Clear a chart, or beat a bot in a duel, to make one.");
    }
    say_all(scores.iter().map(|ListedScore { score, is_earlier, .. }| {
        let (category, points) = (&score.category, thousands(score.score));
        let (rank, accuracy, chart) = match &category.chart {
            Some(chart) => {
                (score.letter.word, percent(score.accuracy), format!(" · {}", chart.name))
            }
            None => ("", String::new(), String::new()),
        };
        let date = score.played_at.as_deref().and_then(|time| time.get(..10)).unwrap_or_default();
        let conditions = category.conditions.to_string();
        let notes = [
            (true, conditions.trim_start_matches("100%").trim()),
            (score.full_combo, "full combo"),
            (*is_earlier, "earlier version"),
        ];
        let notes = notes.into_iter().filter(|(applies, note)| *applies && !note.is_empty());
        let notes: String = notes.map(|(_, note)| format!(" · {note}")).collect();
        printable(format!(
            "{points:>9} {rank:<5} {accuracy:>7}  {date}  {}{chart}{notes}",
            category.title
        ))
    }))
}

/// In one write, which a terminal takes much faster than many.
fn say_all(lines: impl Iterator<Item = String>) -> Result<()> {
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() { Ok(()) } else { say(lines.join("\n")) }
}

fn find(as_json: bool) -> Result<()> {
    let places = Place::libraries();
    if as_json {
        return say(json::places(&places));
    } else if places.is_empty() {
        return say("No other game's songs were found. `downbeat songs add DIR` takes any folder.");
    }
    say_all(places.iter().map(|Place { name, folder, advice }| {
        let advice = advice.map(|advice| format!("\n{:15}{advice}", "")).unwrap_or_default();
        format!("{name:<14} {}{advice}", shown(folder))
    }))
}

pub fn change(command: Songs) -> Result<()> {
    let folders = Folders::find()?;
    match command {
        Songs::Export { song, output } => Library::peek(&song, &folders)?.export(&output),
        Songs::Find { json } => find(json),
        Songs::Sync { song, chart, json } => sync(&song, chart.as_deref(), json, &folders),
        Songs::Remove { dir } => {
            say(format_args!("{} taken off the list", open_library(&folders).remove(&dir)?))
        }
        Songs::Add { dir } => {
            let library = open_library(&folders);
            let Added { songs, left_out } =
                progress::showing("Reading songs", |it| library.add(&dir, it))?;
            left_out.iter().for_each(|file| complain(&file.reason));
            let has_copies = left_out.iter().any(|file| file.omission == Omission::Copy);
            ensure!(songs > 0 || has_copies, "no song could be added");
            say(format_args!("{songs} added, {} left out", left_out.len()))?;
            history_commands::offer(&library, &dir)
        }
    }
}

fn sync(name: &Path, chart: Option<&str>, as_json: bool, folders: &Folders) -> Result<()> {
    let song = Library::find(name, folders)?;
    let chart = chart.map(|name| song.chart_named(Some(name))).transpose()?;
    let offset = downbeat_game::song_offset(&song, chart, folders);
    if let SongOffset::Automatic(Lag::Usual(_)) = offset {
        song.stems_for(chart).err().iter().for_each(|error| complain(format!("{error:#}")));
    }
    match as_json {
        true => say(json::song_offset(offset)),
        false => say(format_args!("{}: {offset}. {}", song.title, offset.reason())),
    }
}

pub fn chart(command: ChartCommand) -> Result<()> {
    let folders = Folders::find()?;
    match command {
        ChartCommand::Make { audio, output } => {
            let make =
                |progress: &_| make_chart(&open_library(&folders), &audio, &output, progress);
            let (song, lines) = progress::showing(LISTENING, make)?;
            describe(&song)?;
            say_all(lines.into_iter())
        }
        ChartCommand::Show { file, json } => {
            let song = Library::peek(&file, &folders)?;
            // A chart file is shown as it is, with or without its audio.
            let is_bare = song.lacks(Need::Beat);
            let song = if is_bare { listened(song, Need::Charts, &folders)? } else { song };
            song.skipped.iter().for_each(complain);
            if json { say(json::chart(&song)) } else { describe(&song) }
        }
    }
}

fn describe(song: &Song) -> Result<()> {
    let by = if song.artist.is_empty() { String::new() } else { format!(", by {}", song.artist) };
    say(format_args!("{}{by} ({:.0} BPM)", song.title, song.bpm()))?;
    say_all(song.charts.iter().map(|named| {
        let (name, lanes, notes) = (&named.name, named.chart.lanes(), named.chart.notes().len());
        let (stars, style) = (difficulty(&named.chart), &named.style);
        format!("  {name:<10} {lanes:>2} lanes {notes:>6} notes {stars:>5.1} stars  {style}")
    }))
}

pub fn beats(BeatsOptions { audio, bpm, times, half_beat }: BeatsOptions) -> Result<()> {
    let (song, library) = (Song::from_audio(&audio)?, open_library(&Folders::find()?));
    let song = library.identified(song);
    if bpm.is_some() || times.is_some() || half_beat.is_some() {
        let before = match bpm {
            Some(GivenTempo(tapped)) => Correction { tapped, ..Correction::default() },
            None => library.listener(&song).correction,
        };
        let (doublings, threes) = times.unwrap_or((before.doublings, before.threes));
        let half_beat = half_beat.unwrap_or(before.half_beat);
        library.correct_beat(&song, Correction { doublings, threes, half_beat, ..before })?;
    }
    let listener = library.listener(&song);
    let song =
        progress::showing(LISTENING, |progress| listener.listen(song, Need::Beat, progress))?;
    say_all(song.beats().map(|beat| format!("{:.4}", seconds(beat))))
}
