//! Replay files on disk.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use downbeat_charts::{has_extension, plain_text};
use downbeat_sim::{REPLAY_BYTES_MAX, Replay, ReplayInfo};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{FileKind, Folders, Output, is_draft, write_whole};
use downbeat_text::{shown, slug};

const EXTENSION: &str = "dbr";
const KIND: FileKind = FileKind {
    name: "a replay",
    is_one: |_, start| start.first_chunk().is_some_and(Replay::starts_file),
};

/// The replay's text is made safe to show.
pub fn read(path: &Path) -> Result<Replay> {
    let decode = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(REPLAY_BYTES_MAX as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(Replay::decode(&bytes)?)
    };
    let mut replay = decode().with_context(|| shown(path))?;
    let ReplayInfo { song, title, artist, chart, players: [one, two], .. } = &mut replay.about;
    for text in [song, title, artist, chart, &mut one.name, &mut two.name] {
        *text = plain_text(text);
    }
    Ok(replay)
}

/// One of the player's own, by the file name that a score keeps.
pub fn read_own(folders: &Folders, name: &str) -> Result<Replay> {
    read(&own_path(folders, name))
}

pub fn own_path(folders: &Folders, name: &str) -> PathBuf {
    folders.replays().join(Path::new(name).file_name().unwrap_or_default())
}

/// `path` if it is a file, or else the replays in and below that folder, in order of name.
pub fn find(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        let path = entry.with_context(|| shown(path))?.into_path();
        if !is_draft(&path) && is_replay(&path) {
            found.push(path);
        }
    }
    Ok(found)
}

/// By its name or its content, since `--record` takes any name.
pub fn is_replay(path: &Path) -> bool {
    path.is_file() && (has_extension(path, EXTENSION) || starts_like_a_replay(path))
}

fn starts_like_a_replay(path: &Path) -> bool {
    let mut start = [0; 10];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && Replay::starts_file(&start)
}

/// Where to write a replay. One that the game kept by itself counts among `inputs`, because scores
/// and ghosts are read from it.
pub fn output(path: &Path, folders: &Folders, mut inputs: Vec<PathBuf>) -> Result<Output> {
    let name = path.canonicalize().ok().and_then(|real| Some(real.file_name()?.to_owned()));
    let own = name.map(|name| folders.replays().join(name));
    inputs.extend(own.filter(|own| kept_at(own).is_some()));
    Output::new(path, KIND, inputs)
}

/// When the game kept this replay by itself, in local time. `None` for one that a player named.
pub fn kept_at(path: &Path) -> Option<String> {
    let [date, time, _title, _hash] =
        path.file_stem()?.to_str()?.split('_').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let is_date = |text: &str| text.split('-').filter_map(|n| n.parse::<u16>().ok()).count() == 3;
    (is_date(date) && is_date(time)).then(|| format!("{date} {}", time.replace('-', ":")))
}

/// Adds the replay to the player's own, under a name that sorts by date.
pub fn keep(folders: &Folders, replay: &Replay) -> Result<PathBuf> {
    keep_as_of(folders, replay, Timestamp::now())
}

/// The same for one that was played at another time.
pub(crate) fn keep_as_of(folders: &Folders, replay: &Replay, at: Timestamp) -> Result<PathBuf> {
    let folder = folders.replays();
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", shown(&folder)))?;
    let path = folder.join(dated_name(replay, at, EXTENSION));
    write_whole(&path, &replay.encode())
        .with_context(|| format!("cannot save the replay to {}", shown(&path)))?;
    Ok(path)
}

/// For a file of this replay. Such names sort by `at`.
pub fn dated_name(replay: &Replay, at: Timestamp, extension: &str) -> String {
    let date = at.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d_%H-%M-%S").to_string();
    let (title, hash) = (slug(&deunicode::deunicode(&replay.about.title)), replay.hash.0 >> 32);
    format!("{date}_{title}_{hash:08x}.{extension}")
}
