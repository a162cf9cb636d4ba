//! Looking on disk for the one file that a chart means as its audio.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::kinds::{is_audio_file, is_film, is_unplayable_audio};
use crate::names::{self, Stored, file_name, stem};
use crate::{ImportError, chart_files_among, folded_name, folder};

/// A file this many times smaller than the largest is a hit sound, and no song.
const HIT_SOUND_RATIO: u64 = 20;
/// And one this many times smaller may be a preview or a jingle.
const CLIP_RATIO: u64 = 2;

type FolderListing = Vec<(Stored, PathBuf)>;

/// A chart's folder, and each other one that has been listed on the way to its audio.
pub(crate) struct FolderCache<'a> {
    chart: &'a Path,
    /// As the chart writes it. Of files that differ only in case, this one comes first.
    written: &'a str,
    listings: HashMap<PathBuf, FolderListing>,
}

impl<'a> FolderCache<'a> {
    pub fn new(chart: &'a Path, written: &'a str) -> Result<Self, ImportError> {
        let home = folder::folder_of(chart);
        let listing = listing(folder::entries(home)?.collect(), written);
        Ok(Self { chart, written, listings: HashMap::from([(home.into(), listing)]) })
    }

    fn home(&self) -> &'a Path {
        folder::folder_of(self.chart)
    }

    fn find(
        &mut self,
        dir: &Path,
        is_kind: impl Fn(&Path) -> bool,
        fits: impl Fn(&str) -> bool,
    ) -> Option<PathBuf> {
        names::find(self.listing_of(dir).iter().filter(|(_, path)| is_kind(path)), fits).cloned()
    }

    pub fn listing_of(&mut self, dir: &Path) -> &FolderListing {
        let list = || listing(folder::entries(dir).into_iter().flatten().collect(), self.written);
        self.listings.entry(dir.into()).or_insert_with(list)
    }

    /// The file at one of the tidy `paths`, or the same in another format, which people convert
    /// to and leave the chart as it was. Failing that, the same beside the chart, since a path may
    /// be from the charter's own machine.
    pub fn named(&mut self, paths: &[String]) -> Option<PathBuf> {
        self.named_by(paths, Self::file)
    }

    /// The same for a file of another kind than audio.
    pub fn named_such(&mut self, paths: &[String], is_kind: fn(&Path) -> bool) -> Option<PathBuf> {
        self.named_by(paths, |folders, dir, name| {
            let exact = folders.find(dir, is_kind, |it| it == name);
            let found = exact.or_else(|| folders.find(dir, is_kind, |it| stem(it) == stem(name)));
            found.filter(|path| path.is_file())
        })
    }

    fn named_by(
        &mut self,
        paths: &[String],
        file: impl Fn(&mut Self, &Path, &str) -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        let at_path = paths.iter().find_map(|path| {
            let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
            self.folders(folders).into_iter().find_map(|dir| file(self, &dir, name))
        });
        at_path.or_else(|| paths.iter().find_map(|path| file(self, self.home(), file_name(path))))
    }

    /// Where `path` leads from the chart's folder. It may go up once, into the song's pack.
    pub fn folders(&mut self, path: &str) -> Vec<PathBuf> {
        let mut parts = path.split('/').filter(|part| !part.is_empty()).peekable();
        let home = self.home();
        let starts = match parts.next_if_eq(&"..") {
            // A song folder that is a link is in one pack by its path, and in another on disk.
            Some(_) => {
                [home.file_name().map(|_| folder::folder_of(home).into()), Some(home.join(".."))]
            }
            None => [Some(home.into()), None],
        };
        // No folder lists `..`, so a second one leads nowhere.
        let mut down = |start: PathBuf| {
            parts.clone().try_fold(start, |dir, part| self.find(&dir, |_| true, |it| it == part))
        };
        starts.into_iter().flatten().filter_map(&mut down).collect()
    }

    fn file(&mut self, dir: &Path, name: &str) -> Option<PathBuf> {
        let is_home = dir == self.home();
        let is_playable = |it: &Path| is_audio_file(it) || is_home && !is_unplayable_audio(it);
        let is_converted = |it: &str| stem(it) == stem(name);
        let mut find = |is_kind: &dyn Fn(&Path) -> bool, fits: &dyn Fn(&str) -> bool| {
            self.find(dir, is_kind, fits).filter(|path| path.is_file())
        };
        find(&is_playable, &|it| it == name)
            .or_else(|| find(&is_audio_file, &is_converted))
            .or_else(|| find(&is_unplayable_audio, &|it| it == name))
            .or_else(|| find(&|it| is_unplayable_audio(it) && !is_film(it), &is_converted))
    }

    /// The audio that has the chart file's own stem.
    pub fn named_as_chart(&mut self) -> Option<PathBuf> {
        let name = Stored::new(self.chart.file_name()?.as_encoded_bytes()).plain;
        self.find(self.home(), |it| is_audio_file(it) && it.is_file(), |it| stem(it) == stem(&name))
    }

    /// The file beside the chart that is plainly the song, whatever its name.
    pub fn likeliest(&self) -> Option<PathBuf> {
        let files = self.listings.get(self.home())?.iter().map(|(_, path)| path.clone());
        let files: Vec<_> = files.filter(|path| path.is_file()).collect();
        let stem_of = |path: &Path| path.file_stem().map(folded_name);
        let mut charts = chart_files_among(&files);
        // With a chart file for each difficulty, the audio is named after one and serves them all.
        let audio = files.iter().filter(|file| is_audio_file(file)).map(|file| stem_of(file));
        let is_only_song =
            self.written.trim().is_empty() && audio.collect::<HashSet<_>>().len() == 1;
        // A chart that is not listed is an .sm, for which an .ssc stands.
        let is_listed = charts.iter().any(|chart| chart.file_name() == self.chart.file_name());
        charts.retain(|chart| is_listed && !is_only_song && stem_of(chart) != stem_of(self.chart));
        let taken: HashSet<_> = charts.iter().map(|chart| stem_of(chart)).collect();
        let free = || files.iter().filter(|file| !taken.contains(&stem_of(file)));
        match free().any(|file| is_audio_file(file)) {
            true => standing_out(free().filter(|file| is_audio_file(file))),
            false => standing_out(free().filter(|it| is_unplayable_audio(it) && !is_film(it))),
        }
    }
}

fn listing(mut paths: Vec<PathBuf>, written: &str) -> FolderListing {
    let name = |path: &Path| path.file_name().unwrap_or_default().as_encoded_bytes().to_vec();
    let parts: Vec<_> = folder::parts(written).map(str::as_bytes).collect();
    paths.sort_by_cached_key(|path| (!parts.contains(&&name(path)[..]), name(path)));
    paths.into_iter().map(|path| (Stored::new(&name(&path)), path)).collect()
}

fn standing_out<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Option<PathBuf> {
    let sized = files.map(|path| (path.metadata().map_or(0, |facts| facts.len()), &**path));
    standing_out_by_size(sized.collect()).map(Into::into)
}

/// The largest, if the rest are copies of it in other formats, previews, hit sounds and at most one
/// clip. Among several songs, a guess would play the notes to the wrong one.
pub(super) fn standing_out_by_size(mut sized: Vec<(u64, &Path)>) -> Option<&Path> {
    sized.sort_by_key(|&(size, path)| (Reverse(size), path));
    let (&(largest, song), rest) = sized.split_first()?;
    let stem_of = |path: &Path| folded_name(path.file_stem().unwrap_or_default());
    let is_rival = |&&(size, path): &&(u64, &Path)| {
        let name = stem_of(path);
        size > largest / HIT_SOUND_RATIO && name != stem_of(song) && !name.contains("preview")
    };
    match rest.iter().filter(is_rival).collect::<Vec<_>>()[..] {
        [] => Some(song),
        [&(size, _)] if size <= largest / CLIP_RATIO => Some(song),
        _ => None,
    }
}
