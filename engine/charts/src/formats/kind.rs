//! Which files are charts, and in what format, by their names.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::folded_name;
use crate::folder::{has_extension, is_attributes, is_named};

/// Of several kinds of chart file in one song's folder, the earliest here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChartFileKind {
    Ssc,
    Sm,
    Osu,
    Midi,
    /// Clone Hero's .chart.
    FretsText,
    Qua,
    Bms,
    Tja,
    Osz,
    Qp,
    Sng,
    Unread(Unread),
    SongIni,
    /// A zip of any number of songs.
    Pack,
}

/// A format that is known and not read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unread {
    Dwi,
    Ksf,
    YargSong,
}

const EXTENSIONS: [(&str, ChartFileKind); 21] = [
    ("ssc", ChartFileKind::Ssc),
    ("sm", ChartFileKind::Sm),
    ("osu", ChartFileKind::Osu),
    ("mid", ChartFileKind::Midi),
    ("chart", ChartFileKind::FretsText),
    ("qua", ChartFileKind::Qua),
    ("bms", ChartFileKind::Bms),
    ("bme", ChartFileKind::Bms),
    ("bml", ChartFileKind::Bms),
    ("pms", ChartFileKind::Bms),
    ("bmson", ChartFileKind::Bms),
    ("tja", ChartFileKind::Tja),
    ("osz", ChartFileKind::Osz),
    ("olz", ChartFileKind::Osz),
    ("qp", ChartFileKind::Qp),
    ("sng", ChartFileKind::Sng),
    ("smzip", ChartFileKind::Pack),
    ("zip", ChartFileKind::Pack),
    ("dwi", ChartFileKind::Unread(Unread::Dwi)),
    ("ksf", ChartFileKind::Unread(Unread::Ksf)),
    ("yargsong", ChartFileKind::Unread(Unread::YargSong)),
];

pub(crate) const CHART_FILE: &str = "notes.chart";
pub(crate) const NOTES_FILE: &str = "notes.mid";
pub(crate) const INI_FILE: &str = "song.ini";

pub(crate) fn kind(path: &Path) -> Option<ChartFileKind> {
    let extension = path.extension()?;
    let known = EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    known.map(|&(_, kind)| kind).or(is_named(path, INI_FILE).then_some(ChartFileKind::SongIni))
}

/// Whether `path` is named as a chart file, or an archive of them, of any format that is known.
pub fn is_chart_file(path: &Path) -> bool {
    kind(path).is_some()
}

/// Whether `path` is named as a zip of songs is. It may turn out to hold none.
pub fn is_pack(path: &Path) -> bool {
    kind(path) == Some(ChartFileKind::Pack)
}

/// Whether `path` is a notes.mid, a .chart or a song.ini, whose audio is the stems beside it.
pub fn is_stems_chart(path: &Path) -> bool {
    is_named(path, NOTES_FILE) || is_named(path, INI_FILE) || has_extension(path, "chart")
}

/// Whether `path` is one difficulty of a song, as an .osu, a .qua or a BMS file is.
pub fn is_difficulty(path: &Path) -> bool {
    matches!(kind(path), Some(ChartFileKind::Osu | ChartFileKind::Qua | ChartFileKind::Bms))
}

/// Whether `path` is a BMS file. All those in a folder are one song, and its audio their samples.
pub fn is_bms(path: &Path) -> bool {
    kind(path) == Some(ChartFileKind::Bms)
}

/// Of one folder's files, those to [`read`](crate::read), sorted. An .ssc stands for the .sm of the
/// same stem, or for any .sm if the folder has just one of each. A song in a format that is not
/// read gives one file, which `read` refuses with the reason. [Packs](crate::is_pack) are left out.
pub fn chart_files_among(files: &[PathBuf]) -> Vec<PathBuf> {
    let real = files.iter().filter(|file| !is_attributes(file));
    let mut charts: Vec<_> = real.filter_map(|file| Some((kind(file)?, file))).collect();
    charts.retain(|&(kind, file)| match kind {
        ChartFileKind::Midi => is_named(file, NOTES_FILE),
        kind => kind != ChartFileKind::Pack,
    });
    charts.sort_unstable_by(|a, b| a.1.as_os_str().cmp(b.1.as_os_str()));
    let all = |wanted| charts.iter().filter(move |(kind, _)| *kind == wanted);
    let stem = |file: &Path| file.file_stem().map(folded_name);
    let ssc_stems: HashSet<_> = all(ChartFileKind::Ssc).map(|(_, file)| stem(file)).collect();
    let is_pair = all(ChartFileKind::Ssc).count() == 1 && all(ChartFileKind::Sm).count() == 1;
    let kinds: BTreeSet<_> = charts.iter().map(|&(kind, _)| kind).collect();
    let has_simfile = kinds.contains(&ChartFileKind::Ssc) || kinds.contains(&ChartFileKind::Sm);
    let has_notes_chart = charts.iter().any(|(_, file)| is_named(file, CHART_FILE));
    let mut listed = BTreeSet::new();
    let wanted = charts.iter().filter(|&&(kind, file)| match kind {
        ChartFileKind::Sm => !is_pair && !ssc_stems.contains(&stem(file)),
        ChartFileKind::FretsText if kinds.contains(&ChartFileKind::Midi) => false,
        ChartFileKind::FretsText => !has_notes_chart || is_named(file, CHART_FILE),
        ChartFileKind::Unread(Unread::Dwi | Unread::Ksf) if has_simfile => false,
        // A folder of them is one song.
        ChartFileKind::Unread(Unread::Ksf) => listed.insert(kind),
        ChartFileKind::SongIni => kinds.len() == 1,
        _ => true,
    });
    wanted.map(|&(_, file)| file.clone()).collect()
}
