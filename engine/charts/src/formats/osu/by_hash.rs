//! Finding a map by the hash that a replay names it by.

use std::path::{Path, PathBuf};

use downbeat_sim::Time;

use super::map::Map;
use crate::formats::sets;
use crate::osr::MapHash;
use crate::{ImportError, Imported, folder, has_extension, text};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct HashedMap {
    /// The one difficulty alone.
    pub song: Imported,
    /// What was added to every time in the file, and so has to be added to a replay's.
    pub shift: Time,
}

/// Of an .osu file, or of every map in an .osz or a folder.
pub fn map_hashes(path: &Path) -> Result<Vec<MapHash>, ImportError> {
    Ok(maps(path)?.iter().map(|(_, bytes)| MapHash::of(bytes)).collect())
}

/// The one of those that has this hash, or had it before its line ends or byte order mark changed.
pub fn map_with_hash(path: &Path, hash: MapHash) -> Result<Option<HashedMap>, ImportError> {
    let maps = maps(path)?;
    let exact = maps.iter().find(|(_, bytes)| MapHash::of(bytes) == hash);
    let resaved = || maps.iter().find(|(_, bytes)| as_once_saved(bytes).any(|it| it == hash));
    let Some((name, bytes)) = exact.or_else(resaved) else { return Ok(None) };
    let song = crate::read_bytes(&name.with_extension("osu"), bytes)?;
    let heading = text::guessed(bytes.split(|byte| *byte == b'[').next().unwrap_or_default());
    let shift = Map::parse(name, &heading).map_or(0.0, |map| map.shift);
    Ok(Some(HashedMap { song, shift: Time::from_millis(shift as i64) }))
}

fn maps(path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, ImportError> {
    if path.is_dir() {
        let files = folder::files(path)?.filter(|file| has_extension(file, "osu"));
        Ok(files.filter_map(|file| Some((file.clone(), text::read_bytes(&file).ok()?))).collect())
    } else if has_extension(path, "osz") {
        sets::unpack_all(path, text::open(path)?, "osu")
    } else {
        Ok(vec![(path.into(), text::read_bytes(path)?)])
    }
}

fn as_once_saved(bytes: &[u8]) -> impl Iterator<Item = MapHash> {
    let lines = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).split(|byte| *byte == b'\n');
    let lines: Vec<_> = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
    let texts = [&b"\r\n"[..], b"\n"].into_iter().map(move |end| lines.join(end));
    texts.flat_map(|text| [MapHash::of(&text), MapHash::of(&[BYTE_ORDER_MARK, &text].concat())])
}
