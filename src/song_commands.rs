//! `songs`, `chart` and `beats`.

use std::path::Path;

use anyhow::{Result, ensure};
use downbeat_game::words::{clock, seconds};
use downbeat_game::{Added, Correction, Folders, Library, Need, Song, difficulty, make_chart};

use crate::arguments::{Beats, Chart, Songs};
use crate::{complain, json, progress, say};

const LISTENING: &str = "Listening";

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
    let library = Library::open(&Folders::find()?);
    let shelf = progress::showing("Reading new songs", |progress| library.shelf(progress))?;
    // Freeing a large library piece by piece would only delay the exit.
    let shelf = std::mem::ManuallyDrop::new(shelf);
    let broken = shelf.broken.iter().map(|file| &file.reason).filter(|_| search.is_none());
    library.problem.iter().chain(broken).for_each(complain);
    let found = shelf.search(search.unwrap_or_default(), 0..shelf.songs.len());
    let songs = found.into_iter().map(|song| &shelf.songs[song]);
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

/// In one write, which a terminal takes much faster than many.
fn say_all(lines: impl Iterator<Item = String>) -> Result<()> {
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() { Ok(()) } else { say(lines.join("\n")) }
}

pub fn change(command: Songs) -> Result<()> {
    let folders = Folders::find()?;
    match command {
        Songs::Export { song, output } => Library::find(&song, &folders)?.export(&output),
        Songs::Remove { dir } => {
            say(format_args!("{} taken off the list", Library::open(&folders).remove(&dir)?))
        }
        Songs::Add { dir } => {
            let add = |progress: &_| Library::open(&folders).add(&dir, progress);
            let Added { songs, broken } = progress::showing("Reading songs", |it| add(it))?;
            broken.iter().for_each(|file| complain(&file.reason));
            ensure!(songs > 0, "no song could be added");
            say(format_args!("{songs} added, {} left out", broken.len()))
        }
    }
}

pub fn chart(command: Chart) -> Result<()> {
    let folders = Folders::find()?;
    match command {
        Chart::Make { audio, output } => {
            let make =
                |progress: &_| make_chart(&Library::open(&folders), &audio, &output, progress);
            let (song, lines) = progress::showing(LISTENING, make)?;
            describe(&song)?;
            say_all(lines.into_iter())
        }
        Chart::Show { file, json } => {
            let song = Library::find(&file, &folders)?;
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

pub fn beats(Beats { audio, times, half_beat }: Beats) -> Result<()> {
    let (song, library) = (Song::from_audio(&audio)?, Library::open(&Folders::find()?));
    if times.is_some() || half_beat.is_some() {
        let before = library.listener(&song).correction;
        let (doublings, half_beat) =
            (times.unwrap_or(before.doublings), half_beat.unwrap_or(before.half_beat));
        library.correct_beat(&song, Correction { doublings, half_beat })?;
    }
    let listener = library.listener(&song);
    let song =
        progress::showing(LISTENING, |progress| listener.listen(song, Need::Beat, progress))?;
    say_all(song.beats().map(|beat| format!("{:.4}", seconds(beat))))
}
