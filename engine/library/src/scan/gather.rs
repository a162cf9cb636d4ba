//! From the index's files to songs: difficulties are joined, and copies count once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use downbeat_charts::{is_bms, real_path};
use rayon::prelude::*;

use super::charted::charted_audio;
use super::identity::Sighting;
use super::refresh::{FileReading, ScannedFile, SongSummary};
use super::{LeftOut, Omission};
use crate::song::Listing;
use crate::song::marks::{ContentKind, Marks};
use downbeat_text::shown;

pub(crate) struct Gathered {
    pub listing: Listing,
    pub marks: Marks,
    /// The difficulties of a set, or else the copies of one file.
    pub files: Vec<PathBuf>,
    /// When a file last changed, in seconds.
    pub changed: i64,
    /// It is bare audio that a chart plays too.
    pub is_charted: bool,
}

pub(crate) fn gather(mut files: Vec<ScannedFile>, left_out: &mut Vec<LeftOut>) -> Vec<Gathered> {
    files.par_sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    let (mut songs, mut by_exact) = (Vec::<Gathered>::new(), HashMap::new());
    let mut bms_folders = HashMap::new();
    let charted = charted_audio(&files);
    let mut parts = HashMap::<_, PathBuf>::new();
    for file in files {
        let (changed, path) = (file.changed(), file.path);
        let SongSummary { listing, marks, skipped, .. } = match file.reading {
            FileReading::Song(summary) => *summary,
            FileReading::Broken(reason) => {
                left_out.push(LeftOut { file: path, omission: Omission::Unplayable, reason });
                continue;
            }
        };
        let part =
            |why: &String| LeftOut::new(&path, Omission::Part, &format!("plays in part: {why}"));
        left_out.extend(skipped.iter().map(part));
        if marks.content == ContentKind::Set && !marks.charts.is_empty() {
            match parts.entry((marks.exact, marks.charts.clone(), listing.charts.clone())) {
                Entry::Vacant(first) => _ = first.insert(path.clone()),
                Entry::Occupied(first) => {
                    left_out.extend(copy_of(first.get(), &path));
                    continue;
                }
            }
        }
        let mut by_name = |marks: &Marks| *by_exact.entry(marks.exact).or_insert(songs.len());
        // The files of one BMS seldom agree on its name.
        let folder = path.parent().filter(|_| is_bms(&path)).map(Path::to_owned);
        let index = match folder {
            Some(folder) => *bms_folders.entry(folder).or_insert_with(|| by_name(&marks)),
            None => by_name(&marks),
        };
        match songs.get_mut(index) {
            Some(song) => song.join(listing, marks, &path),
            None => songs.push(Gathered {
                listing,
                marks,
                files: Vec::new(),
                changed,
                is_charted: false,
            }),
        }
        songs[index].is_charted |= charted.contains(&path);
        songs[index].files.push(path);
        songs[index].changed = songs[index].changed.max(changed);
    }
    songs
}

impl Gathered {
    fn join(&mut self, listing: Listing, marks: Marks, path: &Path) {
        if marks.content == ContentKind::Set {
            let name = |file: &Path| file.file_name().map(OsStr::len);
            self.listing.join(listing, self.files.iter().all(|file| name(path) < name(file)));
            self.marks.charts.extend(marks.charts);
            self.marks.charts.sort_unstable();
        }
    }

    pub fn sighting(&self) -> Sighting<'_> {
        Sighting::of(&self.marks, &self.files)
    }

    /// Of several copies, keeps only the one at `place`.
    pub fn drop_copies(&mut self, place: usize, left_out: &mut Vec<LeftOut>) {
        if self.marks.content != ContentKind::Set && self.files.len() > 1 {
            let kept = self.files.swap_remove(place);
            left_out.extend(self.files.iter().filter_map(|copy| copy_of(&kept, copy)));
            self.files = vec![kept];
        }
    }
}

/// `None` if it is only another path to the same file.
fn copy_of(kept: &Path, copy: &Path) -> Option<LeftOut> {
    let why = format!("is a copy of {}", shown(kept));
    (real_path(kept).ok() != real_path(copy).ok()).then(|| LeftOut::new(copy, Omission::Copy, &why))
}
