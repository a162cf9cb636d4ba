//! Saving generated charts as a StepMania file, which any text or step editor opens.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use downbeat_audio::Mp3Start;

use super::opening::has_extension;
use super::{Library, Need, Song};
use crate::job::Progress;
use crate::storage::{check_destination, write_whole};
use crate::words::shown;

/// A file of such a name would not be read back as what is written.
const OTHER_FORMATS: [&str; 6] = ["ssc", "osu", "osz", "mid", "ini", "score"];

/// Returns the song, and a line for each file that was written or moved.
pub fn make_chart(
    library: &Library,
    audio: &Path,
    output: &Path,
    progress: &Arc<Progress>,
) -> Result<(Song, Vec<String>)> {
    let is_other = OTHER_FORMATS.iter().any(|extension| has_extension(output, extension));
    ensure!(
        !is_other && !downbeat_charts::is_audio_file(output),
        "{}: charts are saved in StepMania's format, so end the name in .sm",
        shown(output)
    );
    check_destination(output)?;
    // The file will be played as StepMania would play it, so it is heard that way too.
    let song = Song::recorded(audio, Mp3Start::StepMania)?;
    let song = library.listener(&song).listen(song, Need::Charts, progress)?;
    let name = audio.file_name().unwrap_or_default();
    let charts: Vec<_> = song.charts.iter().map(|it| (it.name.clone(), it.chart.clone())).collect();
    let (title, artist, music) = (&song.title, &song.artist, name.to_string_lossy());
    let text = downbeat_charts::write_sm(title, artist, &music, song.tempo(), &charts);

    let mut lines = Vec::from_iter(copy_beside(audio, &output.with_file_name(name))?);
    // It may hold hours of editing.
    if output.is_file()
        && fs::read(output).is_ok_and(|old| !old.is_empty() && old != text.as_bytes())
    {
        let aside = free_name(output);
        fs::copy(output, &aside).with_context(|| format!("cannot write {}", shown(&aside)))?;
        lines.push(format!("The file that was there is now {}", shown(&aside)));
    }
    write_whole(output, text.as_bytes())
        .with_context(|| format!("cannot write {}", shown(output)))?;
    lines.push(format!("Saved {}", shown(output)));
    Ok((song, lines))
}

/// A chart's audio has to be in its folder.
fn copy_beside(audio: &Path, beside: &Path) -> Result<Option<String>> {
    if let Ok(there) = beside.metadata() {
        let is_same = there.len() == audio.metadata()?.len();
        ensure!(
            is_same,
            "{} is other audio of the same name; choose another folder",
            shown(beside)
        );
        return Ok(None);
    }
    fs::copy(audio, beside).with_context(|| format!("cannot write {}", shown(beside)))?;
    Ok(Some(format!("Copied the audio to {}", shown(beside))))
}

fn free_name(file: &Path) -> PathBuf {
    let mut names = (1..).map(|number| file.with_added_extension(format!("old{number}")));
    names.find(|name| !name.exists()).expect("the numbers do not end")
}
