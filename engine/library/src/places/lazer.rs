//! osu!lazer's store. It keeps each file under its hash, and only its Realm database says which
//! audio is which map's. No crate reads that database's present format, and a guess would play
//! notes to the wrong song, so the store is recognised and never read.

use std::path::Path;

pub const ADVICE: &str = "Only osu! can read its maps, so open each in its editor and choose File, \
                          Export. Once the store is added, those exports are listed.";
const FILES: &str = "files";

/// It follows the store's name.
pub fn why_unread() -> String {
    format!("is osu!lazer's store. {ADVICE}")
}

pub fn is_store(folder: &Path) -> bool {
    folder.join("client.realm").is_file() && folder.join(FILES).is_dir()
}

/// Whether `folder` is the part of a store that holds the files, and not its exports or logs.
pub fn is_stored_files(folder: &Path) -> bool {
    folder.ends_with(FILES) && folder.parent().is_some_and(is_store)
}
