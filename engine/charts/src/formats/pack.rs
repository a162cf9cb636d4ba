//! Zipped packs of StepMania or Taiko songs. A song in one goes by the path that its chart would
//! have if the zip were a folder, such as `pack.zip/Pack/Tide/tide.sm`. No such path is ever opened.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::archive::{Archive, LIST_BYTES_MAX, folder_in};
use super::kind::{ChartFileKind, chart_files_among, is_pack, kind};
use super::sets;
use crate::names::Stored;
use crate::{FILE_BYTES_MAX, ImportError, Imported, plain_text, text};

/// The pack that `path` leads into, if any.
pub fn pack_of(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|above| is_pack(above) && above.is_file())
}

/// `path` with no links in it, even if it leads into a pack.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    match pack_of(path).and_then(|pack| Some((pack, path.strip_prefix(pack).ok()?))) {
        Some((pack, inside)) => Ok(pack.canonicalize()?.join(inside)),
        None => path.canonicalize(),
    }
}

/// The path of each song's chart in `pack`, sorted.
pub fn packed_charts(pack: &Path) -> Result<Vec<PathBuf>, ImportError> {
    let allowance = Cell::new(LIST_BYTES_MAX);
    let archive = Archive::open(pack, text::open(pack)?, &allowance)?;
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for chart in charts_in(pack, &archive).into_keys() {
        folders.entry(chart.parent().map(Path::to_owned)).or_default().push(chart);
    }
    Ok(folders.values().flat_map(|files| chart_files_among(files)).collect())
}

/// What `keep` makes of each of the `charts` in `pack`, whose list is read only once.
pub fn read_packed<T>(
    pack: &Path,
    charts: &[&Path],
    mut keep: impl FnMut(Result<Imported, ImportError>) -> T,
) -> Result<Vec<T>, ImportError> {
    let allowance = Cell::new(LIST_BYTES_MAX);
    let mut archive = Archive::open(pack, text::open(pack)?, &allowance)?;
    let indices = charts_in(pack, &archive);
    let mut read = |chart: &Path| {
        let index = *indices.get(chart).ok_or_else(|| ImportError::Missing(chart.into()))?;
        allowance.set(2 * FILE_BYTES_MAX as u64);
        let song = sets::read_entry(pack, &mut archive, index, &mut (FILE_BYTES_MAX as u64))?;
        Ok(Imported { packed_as: Some(chart.into()), ..song })
    };
    Ok(charts.iter().map(|chart| keep(read(chart))).collect())
}

/// The one song at or below `path`, which is `pack` or leads into it.
pub(super) fn read_one(pack: &Path, path: &Path) -> Result<Imported, ImportError> {
    let mut charts = packed_charts(pack)?;
    charts.retain(|chart| chart.starts_with(path));
    let chart = match &charts[..] {
        [] if path == pack => {
            return Err(ImportError::NoMaps { path: pack.into(), extension: "sm, .ssc or .tja" });
        }
        // An .sm can be asked for by name, though an .ssc stands for it.
        [] => path,
        [chart] => chart,
        [first, ..] => {
            let first = first.strip_prefix(pack).unwrap_or(first).to_string_lossy();
            let (path, songs, first) = (path.into(), charts.len(), plain_text(&first));
            return Err(ImportError::ManySongs { path, songs, first });
        }
    };
    read_packed(pack, &[chart], |song| song)?.remove(0)
}

/// The file called `name` in the folder above `inside`, which is a tidy path in `pack`.
pub(super) fn file_above(pack: &Path, inside: &str, name: &str) -> Option<Vec<u8>> {
    let (allowance, mut bytes) = (Cell::new(LIST_BYTES_MAX), Vec::new());
    let mut archive = Archive::open(pack, text::open(pack).ok()?, &allowance).ok()?;
    let wanted = Stored::new(format!("{}/{name}", folder_in(inside)).as_bytes()).plain;
    let entry = archive.entries.iter().find(|(own, _)| own.plain == wanted)?.1.clone();
    archive.unpack(&entry, |_| LIST_BYTES_MAX, &mut bytes).ok().map(|()| bytes)
}

/// With each one's place among the entries.
fn charts_in(pack: &Path, archive: &Archive<impl Read + Seek>) -> BTreeMap<PathBuf, usize> {
    let is_song = |path: &Path| {
        matches!(kind(path), Some(ChartFileKind::Ssc | ChartFileKind::Sm | ChartFileKind::Tja))
    };
    let entries = archive.entries.iter().enumerate().map(|(index, (_, it))| (it.path(), index));
    let charts = entries.filter(|(path, _)| is_song(path)).map(|(path, at)| (pack.join(path), at));
    // On Windows, a name such as `C:x` would replace the pack's path.
    charts.filter(|(path, _)| path.starts_with(pack)).collect()
}
