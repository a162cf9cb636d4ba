//! Bare audio that has since been given a chart: beside it, or beside a copy, as `chart make` leaves.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::bare_audio::places_of;
use super::refresh::ScannedFile;
use crate::song::marks::ContentKind;

/// Two files of one name and size are taken for copies if they agree in so much of their middles.
const SAMPLE_BYTES: u64 = 1 << 16;

/// It opens no file unless a chart names audio of the same name and size as some that is bare.
pub(super) fn charted_audio(files: &[ScannedFile]) -> HashSet<PathBuf> {
    let songs = || files.iter().filter_map(|file| Some((&file.path, file.reading.song()?)));
    let mut bare = HashMap::<_, Vec<&PathBuf>>::new();
    for (path, _) in songs().filter(|(_, song)| song.marks.content == ContentKind::Audio) {
        bare.entry(path.file_name()).or_default().push(path);
    }
    let named = songs().flat_map(|(chart, song)| song.audio.iter().map(move |name| (chart, name)));
    let namesakes = named.filter_map(|(chart, name)| {
        let namesakes = bare.get(&Path::new(name).file_name())?;
        let [used, _] = places_of(chart, name);
        Some((used, namesakes))
    });
    let copies = namesakes.flat_map(|(used, namesakes)| {
        namesakes.iter().filter(move |own| is_copy(own, &used)).map(|own| own.to_path_buf())
    });
    copies.collect()
}

fn is_copy(one: &Path, other: &Path) -> bool {
    let size = |path: &Path| path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
    let Some(bytes) = size(other).filter(|bytes| Some(*bytes) == size(one)) else { return false };
    let middle = |path: &Path| {
        let (mut file, mut sample) = (File::open(path).ok()?, Vec::new());
        file.seek(SeekFrom::Start(bytes / 2)).ok()?;
        file.take(SAMPLE_BYTES).read_to_end(&mut sample).ok().map(|_| sample)
    };
    middle(one).is_some_and(|sample| Some(sample) == middle(other))
}
