//! The folders in which games are installed or keep their data.
//!
//! Every system's are tried on every system, since Wine, Proton and a second disk bring Windows'
//! to Linux and macOS.

use std::path::{Path, PathBuf};

use directories::{BaseDirs, UserDirs};
use downbeat_charts::read_text;

use super::Place;

/// Of a folder with more, only so many are looked at.
const ENTRIES_MAX: usize = 5_000;

const IN_A_HOME: [&str; 17] = [
    "",
    "Games",
    "Desktop",
    "Documents",
    "Downloads",
    "Music",
    "Applications",
    ".steam",
    ".local/share",
    ".local/share/osu-wine",
    ".config/unity3d",
    "AppData/Local",
    "AppData/Roaming",
    "AppData/LocalLow",
    "Library/Application Support",
    "Games/osu-wine",
    // Flatpak's name for the data folder.
    "data",
];
const ON_A_DRIVE: [&str; 7] =
    ["", "Games", "Program Files", "Program Files (x86)", "Applications", "opt", "usr/share/games"];
/// From the top of the file system. In these and the next, `*` is any folder.
const MOUNTS: [&str; 4] = ["Volumes/*", "mnt/*", "media/*", "run/media/*/*"];
const SANDBOXES: [&str; 2] = [".var/app/*", "snap/steam/common"];
const WINE_DRIVES: [&str; 4] = [
    ".wine/drive_c",
    "Games/*/drive_c",
    ".local/share/wineprefixes/*/drive_c",
    "Library/Application Support/CrossOver/Bottles/*/drive_c",
];

#[derive(Default)]
pub(super) struct Machine {
    pub home: Option<PathBuf>,
    pub music: Option<PathBuf>,
    pub downloads: Option<PathBuf>,
    /// Where the system says that data and documents go, which a player may have moved.
    pub others: Vec<PathBuf>,
    /// `/`, or each letter that a drive could have.
    pub tops: Vec<PathBuf>,
}

impl Machine {
    pub fn this() -> Self {
        let (user, base) = (UserDirs::new(), BaseDirs::new());
        let data = base.iter().flat_map(|it| [it.data_dir(), it.data_local_dir()]);
        let papers = user.iter().flat_map(|it| [it.document_dir(), it.desktop_dir()]).flatten();
        let own = |of: fn(&UserDirs) -> Option<&Path>, usual| {
            user.as_ref().map(|user| of(user).map_or(user.home_dir().join(usual), Into::into))
        };
        let letters = ('C'..='Z').map(|letter| format!("{letter}:\\").into());
        Self {
            home: user.as_ref().map(|user| user.home_dir().into()),
            music: own(UserDirs::audio_dir, "Music"),
            downloads: own(UserDirs::download_dir, "Downloads"),
            others: data.chain(papers).map(Into::into).collect(),
            tops: if cfg!(windows) { letters.collect() } else { vec!["/".into()] },
        }
    }

    pub fn own_folders(&self) -> Vec<Place> {
        let own = [("Music", &self.music), ("Downloads", &self.downloads), ("Home", &self.home)];
        own.into_iter().filter_map(|(name, it)| Some(Place::new(name, it.clone()?))).collect()
    }

    /// The system's own is among them.
    pub fn drives(&self) -> Vec<PathBuf> {
        let tops: Vec<_> = self.tops.iter().filter(|top| top.is_dir()).cloned().collect();
        let user = self.home.as_deref().and_then(Path::file_name);
        // Debian mounts a player's disks in a folder of their name.
        let opened = |mount: PathBuf| match mount.file_name() == user {
            true => folders_in(&mount),
            false => vec![mount],
        };
        let mounts = below(&tops, &MOUNTS).into_iter().flat_map(opened);
        tops.iter().cloned().chain(mounts.filter(|mount| has_entries(mount))).collect()
    }

    /// Every folder that lies where a game's own could.
    pub fn game_folders(&self) -> Vec<PathBuf> {
        let home = Vec::from_iter(self.home.clone());
        let drives = [self.drives(), below(&home, &WINE_DRIVES)].concat();
        // On the system's own drive, those are other people's.
        let others = drives.iter().filter(|drive| !home.iter().any(|it| it.starts_with(drive)));
        let users = below(&others.cloned().collect::<Vec<_>>(), &["Users/*"]);
        let homes = [home.clone(), below(&home, &SANDBOXES), users].concat();
        let mut parents = [below(&homes, &IN_A_HOME), below(&drives, &ON_A_DRIVE)].concat();
        parents.extend([&self.music, &self.downloads].into_iter().flatten().cloned());
        parents.extend_from_slice(&self.others);
        let mut folders = below(&parents, &["*"]);
        let steams = folders.iter().filter(|folder| plain_name(folder).starts_with("steam"));
        let libraries: Vec<_> = steams.flat_map(|steam| steam_libraries(steam)).collect();
        folders.extend(below(&libraries, &["steamapps/common/*"]));
        folders
    }
}

/// `steam` itself, and those that it lists in lines such as `"path"  "D:\\Steam"`.
fn steam_libraries(steam: &Path) -> Vec<PathBuf> {
    let list = read_text(&steam.join("steamapps/libraryfolders.vdf")).unwrap_or_default();
    let library = |line: &str| match line.split('"').collect::<Vec<_>>()[..] {
        [_, "path", _, path, _] => Some(path.replace(r"\\", r"\").into()),
        _ => None,
    };
    [steam.into()].into_iter().chain(list.lines().filter_map(library)).collect()
}

/// In lower case, and without blanks or the dot that hides it.
pub(super) fn plain_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_start_matches('.').replace([' ', '-', '_'], "")
}

pub(super) fn has_entries(folder: &Path) -> bool {
    folder.read_dir().is_ok_and(|mut entries| entries.next().is_some())
}

fn entries_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().take(ENTRIES_MAX);
    let mut entries: Vec<_> = entries.map(|entry| entry.path()).collect();
    entries.sort();
    entries
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    entries_in(folder).into_iter().filter(|entry| entry.is_dir()).collect()
}

/// What is at each of `patterns` from each of `starts`. Names match in any case, and a `*` in one
/// stands for any letters.
pub(super) fn below(starts: &[PathBuf], patterns: &[&str]) -> Vec<PathBuf> {
    let step = |places: Vec<PathBuf>, part: &str| {
        let part = part.to_lowercase();
        let fits = |entry: &PathBuf| {
            let name = entry.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let around = part.split_once('*');
            around.map_or(name == part, |(a, b)| name.starts_with(a) && name.ends_with(b))
        };
        places.iter().flat_map(|place| entries_in(place)).filter(fits).collect()
    };
    let walk = |pattern: &&str| {
        pattern.split('/').filter(|part| !part.is_empty()).fold(starts.to_vec(), step)
    };
    patterns.iter().flat_map(walk).collect()
}
