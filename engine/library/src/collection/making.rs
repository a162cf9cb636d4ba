//! Saving generated charts as a StepMania file, which any text or step editor opens.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use downbeat_audio::Mp3Start;
use downbeat_charts::has_extension;

use super::Library;
use crate::Progress;
use crate::song::{Need, Song};
use crate::storage::{FileKind, Output, keep_aside};
use downbeat_text::shown;

/// A file of such a name would not be read back as what is written.
fn is_other_format(path: &Path) -> bool {
    let is_among = |extensions: &[&str]| extensions.iter().any(|it| has_extension(path, it));
    is_among(&["ini", "score"])
        || downbeat_charts::is_chart_file(path) && !is_among(&["sm", "chart"])
}

const SIMFILE: FileKind = FileKind {
    name: "a StepMania .sm file",
    is_one: |path, start| {
        let has = |tag: &[u8]| start.windows(tag.len()).any(|it| it.eq_ignore_ascii_case(tag));
        let is_text = !start.contains(&0) || start.starts_with(b"\xff\xfe");
        is_text && (has_extension(path, "sm") || has(b"#NOTES:") && !has(b"#NOTEDATA"))
    },
};
/// A copy is made only where there is none.
const AUDIO: FileKind = FileKind { name: "this audio", is_one: |_, _| false };

/// Returns the song, and a line for each file that was written or moved.
pub fn make_chart(
    library: &Library,
    audio: &Path,
    path: &Path,
    progress: &Arc<Progress>,
) -> Result<(Song, Vec<String>)> {
    ensure!(
        !is_other_format(path) && !downbeat_charts::is_audio_file(path),
        "{}: charts are saved in StepMania's format, so end the name in .sm",
        shown(path)
    );
    let output = Output::new(path, SIMFILE, vec![audio.into()])?;
    // The file will be played as StepMania would play it, so it is heard that way too.
    let song = library.identified(Song::recorded(audio, Mp3Start::StepMania)?);
    let name = audio.file_name().unwrap_or_default();
    let copy = copy_for(audio, &path.with_file_name(name))?;
    let song = library.listener(&song).listen(song, Need::Charts, progress)?;
    let charts: Vec<_> = song.charts.iter().map(|it| (it.name.clone(), it.chart.clone())).collect();
    let (title, artist, music) = (&song.title, &song.artist, name.to_string_lossy());
    let text = downbeat_charts::write_sm(title, artist, &music, song.tempo(), &charts);

    let mut lines = Vec::new();
    if let Some(copy) = copy {
        copy.fill(|draft| Ok(io::copy(&mut File::open(audio)?, draft).map(drop)?))?;
        lines.push(format!("Copied the audio to {}", shown(copy.path())));
    }
    // It may hold hours of editing.
    if path.is_file() && fs::read(path).is_ok_and(|old| !old.is_empty() && old != text.as_bytes()) {
        let aside =
            keep_aside(path, "old").with_context(|| format!("cannot keep {}", shown(path)))?;
        lines.push(format!("The file that was there is now {}", shown(&aside)));
    }
    output.write(text.as_bytes())?;
    lines.push(format!("Saved {}", shown(path)));
    Ok((song, lines))
}

/// A chart's audio has to be in its folder. `None` if it is there already.
fn copy_for(audio: &Path, beside: &Path) -> Result<Option<Output>> {
    if !beside.exists() {
        return Output::new(beside, AUDIO, Vec::new()).map(Some);
    }
    let is_same =
        beside.is_file() && has_same_bytes(audio, beside).with_context(|| shown(beside))?;
    ensure!(is_same, "{} is other audio of the same name; choose another folder", shown(beside));
    Ok(None)
}

fn has_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let (mut one, mut other) =
        (BufReader::new(File::open(one)?), BufReader::new(File::open(other)?));
    loop {
        let (ours, theirs) = (one.fill_buf()?, other.fill_buf()?);
        let count = ours.len().min(theirs.len());
        if count == 0 || ours[..count] != theirs[..count] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        one.consume(count);
        other.consume(count);
    }
}
