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
    Osz,
    Unread(Unread),
    SongIni,
}

/// A format that is known and not read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unread {
    CloneHero,
    Sng,
    Quaver,
    QuaverArchive,
    Bms,
    Tja,
    Olz,
    Smzip,
    Dwi,
    Ksf,
}

const UNREAD_EXTENSIONS: [(&str, Unread); 13] = [
    ("sng", Unread::Sng),
    ("qua", Unread::Quaver),
    ("qp", Unread::QuaverArchive),
    ("bms", Unread::Bms),
    ("bme", Unread::Bms),
    ("bml", Unread::Bms),
    ("pms", Unread::Bms),
    ("bmson", Unread::Bms),
    ("tja", Unread::Tja),
    ("olz", Unread::Olz),
    ("smzip", Unread::Smzip),
    ("dwi", Unread::Dwi),
    ("ksf", Unread::Ksf),
];

impl Unread {
    fn of(path: &Path) -> Option<Self> {
        let known =
            UNREAD_EXTENSIONS.into_iter().find(|(extension, _)| has_extension(path, extension));
        known.map(|(_, format)| format).or(is_named(path, CHART_FILE).then_some(Self::CloneHero))
    }

    /// Whether a folder of such files is one song.
    fn has_file_per_chart(self) -> bool {
        matches!(self, Self::Quaver | Self::Bms | Self::Ksf)
    }
}

pub(crate) const CHART_FILE: &str = "notes.chart";
pub(crate) const NOTES_FILE: &str = "notes.mid";
pub(crate) const INI_FILE: &str = "song.ini";

pub(crate) fn kind(path: &Path) -> Option<ChartFileKind> {
    use ChartFileKind::{Midi, Osu, Osz, Sm, SongIni, Ssc};
    let kinds = [("ssc", Ssc), ("sm", Sm), ("osu", Osu), ("osz", Osz), ("mid", Midi)];
    let known = kinds.into_iter().find(|(extension, _)| has_extension(path, extension));
    let known = known.map(|(_, kind)| kind).or_else(|| Unread::of(path).map(ChartFileKind::Unread));
    known.or(is_named(path, INI_FILE).then_some(SongIni))
}

/// Whether `path` is a notes.mid, notes.chart or song.ini, whose audio is the stems beside it.
pub fn is_stems_chart(path: &Path) -> bool {
    [NOTES_FILE, CHART_FILE, INI_FILE].iter().any(|name| is_named(path, name))
}

/// Of one folder's files, those to [`read`](crate::read), sorted. An .ssc stands for the .sm of the
/// same stem, or for any .sm if the folder has just one of each. A song in a format that is not
/// read gives one file, which `read` refuses with the reason.
pub fn chart_files_among(files: &[PathBuf]) -> Vec<PathBuf> {
    let real = files.iter().filter(|file| !is_attributes(file));
    let mut charts: Vec<_> = real.filter_map(|file| Some((kind(file)?, file))).collect();
    charts.retain(|&(kind, file)| kind != ChartFileKind::Midi || is_named(file, NOTES_FILE));
    charts.sort_unstable_by(|a, b| a.1.as_os_str().cmp(b.1.as_os_str()));
    let all = |wanted| charts.iter().filter(move |(kind, _)| *kind == wanted);
    let stem = |file: &Path| file.file_stem().map(folded_name);
    let ssc_stems: HashSet<_> = all(ChartFileKind::Ssc).map(|(_, file)| stem(file)).collect();
    let is_pair = all(ChartFileKind::Ssc).count() == 1 && all(ChartFileKind::Sm).count() == 1;
    let kinds: BTreeSet<_> = charts.iter().map(|&(kind, _)| kind).collect();
    let has_simfile = kinds.contains(&ChartFileKind::Ssc) || kinds.contains(&ChartFileKind::Sm);
    let mut listed = BTreeSet::new();
    let wanted = charts.iter().filter(|&&(kind, file)| match kind {
        ChartFileKind::Ssc | ChartFileKind::Osu | ChartFileKind::Osz | ChartFileKind::Midi => true,
        ChartFileKind::Sm => !is_pair && !ssc_stems.contains(&stem(file)),
        ChartFileKind::Unread(Unread::CloneHero) => !kinds.contains(&ChartFileKind::Midi),
        ChartFileKind::Unread(Unread::Dwi | Unread::Ksf) if has_simfile => false,
        ChartFileKind::Unread(format) => !format.has_file_per_chart() || listed.insert(format),
        ChartFileKind::SongIni => kinds.len() == 1,
    });
    wanted.map(|&(_, file)| file.clone()).collect()
}
