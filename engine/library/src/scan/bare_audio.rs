//! Telling the audio that is a song of its own from that which belongs to a chart.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use downbeat_charts::{folded_name, has_extension, is_audio_file, is_stem};
use downbeat_charts::{is_bms, is_difficulty, is_stems_chart};
use rayon::prelude::*;

use super::{LeftOut, Omission};
use crate::song::SongFiles;
use downbeat_text::counted;

/// Bare audio that is shorter is a sound effect or a preview.
pub(crate) const SONG_SECONDS_MIN: f64 = 25.0;
/// That long at 32 kbit/s. A smaller file need not be opened.
const SONG_BYTES_MIN: u64 = 100_000;
/// More short sounds in one folder are left out in one line.
const SHORT_NAMED_MAX: usize = 3;
/// Beside a chart, these are its background.
const VIDEOS: [&str; 2] = ["mp4", "webm"];

/// The audio of one folder that no chart uses.
pub(crate) struct Bare {
    pub long: Vec<PathBuf>,
    /// By its size alone.
    pub short: Vec<PathBuf>,
    has_hit_sounds: bool,
}

/// One for each of `folders`. `named` has the audio that each chart names, if it could be read.
pub(crate) fn bare_audio(folders: &[SongFiles], named: &HashMap<&Path, &[String]>) -> Vec<Bare> {
    let wanted = |chart: &PathBuf| {
        let names = named.get(chart.as_path()).copied().unwrap_or_default();
        let places = names.iter().flat_map(|name| places_of(chart, name));
        places.chain([chart.clone()]).map(|place| key(&place)).collect::<Vec<_>>()
    };
    // Charts may share audio with those in other folders.
    let charts =
        folders.par_iter().flat_map_iter(|folder| folder.charts.iter().filter(|it| uses_files(it)));
    let used: HashSet<_> = charts.flat_map_iter(wanted).collect();
    let there: HashSet<_> =
        folders.par_iter().flat_map_iter(|it| it.audio.iter().map(|it| key(it))).collect();
    let charts = folders.iter().flat_map(|folder| &folder.charts);
    let bms_folders: HashSet<_> =
        charts.filter(|it| is_bms(it)).flat_map(|it| it.parent()).collect();
    // A BMS may keep its samples in a folder of their own.
    let is_sample =
        |file: &Path| file.ancestors().skip(1).take(2).any(|it| bms_folders.contains(it));
    let bare = |SongFiles { charts, audio }: &SongFiles| {
        let charts: Vec<_> = charts.iter().filter(|chart| uses_files(chart)).collect();
        let has_stems = charts.iter().any(|chart| is_stems_chart(chart));
        let is_part = |file: &Path| {
            let is_preview = file.file_stem().is_some_and(|stem| folded_name(stem) == "preview");
            let is_extra = is_preview || VIDEOS.iter().any(|video| has_extension(file, video));
            is_sample(file)
                || used.contains(&key(file))
                || has_stems && is_stem(file)
                || !charts.is_empty() && is_extra
        };
        let is_long =
            |file: &PathBuf| file.metadata().map_or(true, |it| it.len() >= SONG_BYTES_MIN);
        let free = audio.iter().filter(|file| !is_part(file)).cloned();
        let (mut long, short): (Vec<_>, _) = free.partition(|it| is_long(it) || !is_audio_file(it));
        // A chart that names nothing that is there plays the one song beside it.
        let is_unmatched = |chart: &&PathBuf| {
            let names_audio = named.get(chart.as_path()).is_some_and(|names| !names.is_empty());
            (names_audio || !is_stems_chart(chart))
                && !wanted(chart).iter().any(|key| there.contains(key))
        };
        if long.len() == 1 && charts.iter().any(is_unmatched) {
            long.clear();
        }
        // These charts come with hit sounds, which nobody takes for songs.
        let has_hit_sounds = charts.iter().any(|chart| is_difficulty(chart));
        Bare { long, short, has_hit_sounds }
    };
    folders.par_iter().map(bare).collect()
}

impl Bare {
    pub fn short_ones(self) -> Vec<LeftOut> {
        let why =
            |what: &str| format!("{what} under {SONG_SECONDS_MIN} s, and so taken for no song");
        let one = |file: &PathBuf| LeftOut::new(file, Omission::NotASong, &why("is"));
        match self.short.first().and_then(|file| file.parent()) {
            _ if self.has_hit_sounds => Vec::new(),
            Some(folder) if self.short.len() > SHORT_NAMED_MAX => {
                let what = format!("has {}, each", counted(self.short.len(), "sound"));
                vec![LeftOut::new(folder, Omission::NotASong, &why(&what))]
            }
            _ => self.short.iter().map(one).collect(),
        }
    }
}

/// An archive has its audio inside, and a written score needs none.
fn uses_files(chart: &Path) -> bool {
    !["osz", "olz", "qp", "sng", "score"].iter().any(|it| has_extension(chart, it))
}

/// Where the audio that `chart` calls `name` may be. These are only compared, and never opened.
pub(super) fn places_of(chart: &Path, name: &str) -> [PathBuf; 2] {
    let name = name.trim_matches([' ', '"']).replace('\\', "/");
    let mut place = chart.parent().unwrap_or(chart).to_owned();
    for part in Path::new(&name).components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            Component::Normal(part) => place.push(part),
            _ => {}
        }
    }
    [place, chart.with_file_name(Path::new(&name).file_name().unwrap_or(chart.as_os_str()))]
}

/// People convert a song's audio, and keep the old file too.
fn key(file: &Path) -> String {
    folded_name(file.with_extension("").as_os_str())
}
