//! Walking folders, breadth first. Links are followed, and each real folder is entered once.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use downbeat_charts::{has_extension, is_pack, packed_charts};
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{LeftOut, Omission};
use crate::Progress;
use crate::places::lazer;
use crate::song::SongFiles;
use crate::storage::stamp;
use downbeat_charts::is_image;

/// A digest calls itself for each folder, and so has to stop somewhere.
const DIGEST_DEPTH_MAX: usize = 32;

const ARCHIVES: [&str; 2] = ["rar", "7z"];
const UNPACK: &str = "is an archive; unpack it to play any songs in it";

#[derive(Default)]
pub(crate) struct Walked {
    pub folders: Vec<SongFiles>,
    /// The charts within zipped packs.
    pub packed: Vec<PathBuf>,
    pub left_out: Vec<LeftOut>,
}

/// A folder as it was reached, and without links.
struct Subfolder {
    path: PathBuf,
    real: PathBuf,
    is_link: bool,
}

/// `roots` have no links in them. The walk ends early if the work is called off.
pub(crate) fn walk(roots: &[PathBuf], progress: &Progress) -> Walked {
    let (mut walked, mut entered, mut links) = (Walked::default(), HashSet::new(), Vec::new());
    let root =
        |root: &PathBuf| Subfolder { path: root.clone(), real: root.clone(), is_link: false };
    let mut level: Vec<_> = roots.iter().map(root).collect();
    while !level.is_empty() && !progress.is_stopped() {
        level.retain(|step| entered.insert(step.real.clone()));
        let looks: Vec<_> =
            level.par_iter().map(|step| FolderContents::at(step, progress)).collect();
        level.clear();
        for FolderContents { folder, packed, inside, left_out } in looks {
            walked.folders.extend(Some(folder).filter(|it| it.charts.len() + it.audio.len() > 0));
            walked.packed.extend(packed);
            walked.left_out.extend(left_out);
            for step in inside {
                if step.is_link { &mut links } else { &mut level }.push(step);
            }
        }
        // Links wait, so that a folder that has a path of its own is listed by that.
        if level.is_empty() {
            links.sort_by(|a: &Subfolder, b| a.path.cmp(&b.path));
            level.append(&mut links);
        }
    }
    walked
}

/// A number that changes when any file at or below `places` does, but for an image. Unlike a walk,
/// it keeps nothing. `None` if it was called off, or the folders go too deep.
pub(crate) fn digest<'a>(
    places: impl Iterator<Item = &'a PathBuf>,
    progress: &Progress,
) -> Option<u64> {
    let root =
        |root: &PathBuf| Subfolder { path: root.clone(), real: root.clone(), is_link: false };
    digest_all(places.map(root).collect(), DIGEST_DEPTH_MAX, &Mutex::default(), progress)
}

/// A sum, so that the order of the files does not matter.
fn digest_all(
    steps: Vec<Subfolder>,
    depth_left: usize,
    links: &Mutex<HashSet<PathBuf>>,
    progress: &Progress,
) -> Option<u64> {
    let of_folder = |step: Subfolder| {
        if step.is_link && !links.lock().ok()?.insert(step.real.clone()) {
            return Some(0);
        }
        let (look, files) =
            FolderContents::listed(&Subfolder { path: step.real.clone(), ..step }, progress);
        let hash = |path: &Path, text: &str| {
            xxh3_64_with_seed(path.as_os_str().as_encoded_bytes(), xxh3_64(text.as_bytes()))
        };
        let files = files.iter().filter(|file| !is_image(file));
        let files = files.map(|file| hash(file, &stamp(file).unwrap_or_default()));
        let rest = look.left_out.iter().map(|it| hash(&it.file, &it.reason));
        let folders = look.inside.iter().map(|it| hash(&it.path, ""));
        let own = files.chain(rest).chain(folders).fold(0, u64::wrapping_add);
        let below = digest_all(look.inside, depth_left.checked_sub(1)?, links, progress)?;
        (!progress.is_stopped()).then(|| own.wrapping_add(below))
    };
    steps
        .into_par_iter()
        .map(of_folder)
        .try_reduce(|| 0, |one, other| Some(one.wrapping_add(other)))
}

#[derive(Default)]
struct FolderContents {
    folder: SongFiles,
    packed: Vec<PathBuf>,
    inside: Vec<Subfolder>,
    left_out: Vec<LeftOut>,
}

impl FolderContents {
    /// With all the folder's files, of which none has been looked at.
    fn listed(step: &Subfolder, progress: &Progress) -> (Self, Vec<PathBuf>) {
        let (mut look, mut files) = (Self::default(), Vec::new());
        if lazer::is_stored_files(&step.path) {
            look.left_out.push(LeftOut::new(
                &step.path,
                Omission::Unplayable,
                &lazer::why_unread(),
            ));
            return (look, files);
        }
        match step.path.read_dir() {
            // One file can be added as well as a folder.
            Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
                files.push(step.path.clone())
            }
            Err(error) => look.unreadable(&step.path, &error),
            Ok(entries) => {
                for entry in entries.take_while(|_| !progress.is_stopped()) {
                    match entry.and_then(|entry| Ok((entry.path(), entry.file_type()?))) {
                        Ok((path, kind)) => files.extend(look.unless_folder(step, path, kind)),
                        Err(error) => look.unreadable(&step.path, &error),
                    }
                }
            }
        }
        (look, files)
    }

    fn at(step: &Subfolder, progress: &Progress) -> Self {
        let (mut look, files) = Self::listed(step, progress);
        look.folder = SongFiles::among(&files);
        for file in &files {
            if is_pack(file) {
                look.list_pack(file);
            } else if ARCHIVES.iter().any(|it| has_extension(file, it)) {
                look.left_out.push(LeftOut::new(file, Omission::NotASong, UNPACK));
            }
        }
        look
    }

    fn list_pack(&mut self, pack: &Path) {
        match packed_charts(pack) {
            Ok(charts) if !charts.is_empty() => self.packed.extend(charts),
            Err(error) => {
                let (file, reason) = (pack.into(), error.to_string());
                self.left_out.push(LeftOut { file, omission: Omission::Unplayable, reason });
            }
            Ok(_) => self.left_out.push(LeftOut::new(pack, Omission::NotASong, UNPACK)),
        }
    }

    /// Gives `path` back if it is a file.
    fn unless_folder(
        &mut self,
        above: &Subfolder,
        path: PathBuf,
        kind: std::fs::FileType,
    ) -> Option<PathBuf> {
        let is_link = kind.is_symlink();
        if !is_link && !kind.is_dir() {
            return Some(path);
        }
        let name = path.file_name()?;
        let real = if is_link { path.canonicalize() } else { Ok(above.real.join(name)) };
        let real = real.map_err(|error| self.unreadable(&path, &error)).ok()?;
        if is_link && !real.is_dir() {
            return Some(path);
        } else if name.as_encoded_bytes().starts_with(b".") {
            let why = "is a hidden folder; add it by itself to play any songs in it";
            self.left_out.push(LeftOut::new(&path, Omission::NotASong, why));
        } else if !above.real.starts_with(&real) {
            // A link back up would bring in everything around the folder that was added.
            self.inside.push(Subfolder { path, real, is_link });
        }
        None
    }

    fn unreadable(&mut self, path: &Path, error: &io::Error) {
        let why = match error.kind() {
            io::ErrorKind::NotFound => "is not there, or is a link to what is not".into(),
            _ => format!("cannot be read: {error}"),
        };
        self.left_out.push(LeftOut::new(path, Omission::Unplayable, &why));
    }
}
