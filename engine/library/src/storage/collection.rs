//! Which songs are the player's: the folders that they added, the files that they played by path,
//! and the id that each song was given.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::{Row, Transaction};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Database;
use super::schema::{path_of, stored_path};

/// A song as it was last seen. `M` is what it is known by.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredIdentity<M> {
    pub id: String,
    /// With no links in it.
    pub place: Option<PathBuf>,
    pub marks: M,
}

/// A row of the song index that database versions 1 and 2 had.
pub struct ReleasedFile {
    pub path: PathBuf,
    pub listing: serde_json::Value,
    pub is_away: bool,
}

impl Database {
    pub fn added_folders(&self) -> Result<Vec<PathBuf>> {
        self.rows("SELECT path FROM folders ORDER BY path", [], |row| path_of(row.get_ref(0)?))
    }

    pub fn add_folder(&self, folder: &Path) -> Result<()> {
        let (insert, folder) = ("INSERT OR IGNORE INTO folders VALUES (?)", stored_path(folder)?);
        self.write(|db| Ok(db.execute(insert, [&folder])?)).map(drop)
    }

    pub fn played_files(&self) -> Result<Vec<PathBuf>> {
        self.rows("SELECT path FROM played_files", [], |row| path_of(row.get_ref(0)?))
    }

    pub fn add_played_files(&self, files: &[PathBuf]) -> Result<()> {
        self.write(|db| add_played(db, files))
    }

    /// Forgets every folder and played file at or below `place`, and returns whether there was any.
    pub fn forget_below(&self, place: &Path) -> Result<bool> {
        let mut paths = [self.added_folders()?, self.played_files()?].concat();
        paths.retain(|path| path.starts_with(place));
        self.write(|db| {
            for path in &paths {
                db.execute("DELETE FROM folders WHERE path = ?", [stored_path(path)?])?;
                db.execute("DELETE FROM played_files WHERE path = ?", [stored_path(path)?])?;
            }
            Ok(!paths.is_empty())
        })
    }

    pub fn identities<M: DeserializeOwned + Default>(&self) -> Result<Vec<StoredIdentity<M>>> {
        self.rows("SELECT id, place, marks FROM identities", [], |row| {
            let marks = serde_json::from_slice(row.get_ref(2)?.as_bytes()?).unwrap_or_default();
            Ok(StoredIdentity { id: row.get(0)?, place: path_of(row.get_ref(1)?).ok(), marks })
        })
    }

    pub fn identity_count(&self) -> Result<i64> {
        self.read(|db| Ok(db.query_row("SELECT count(*) FROM identities", [], |row| row.get(0))?))
    }

    pub fn keep_identities<M: Serialize>(&self, identities: &[StoredIdentity<M>]) -> Result<()> {
        self.write(|db| keep(db, "REPLACE", identities))
    }

    /// In the order in which they were first seen. There are none after `retire_released_index`.
    pub fn released_index(&self) -> Result<Vec<ReleasedFile>> {
        let file = |row: &Row| {
            let listing = serde_json::from_slice(row.get_ref(1)?.as_bytes()?).unwrap_or_default();
            Ok(ReleasedFile { path: path_of(row.get_ref(0)?)?, listing, is_away: row.get(2)? })
        };
        self.rows("SELECT path, listing, away FROM released_index ORDER BY rowid", [], file)
    }

    /// Swaps it for what it said that cannot be found again.
    pub fn retire_released_index<M: Serialize>(
        &self,
        identities: &[StoredIdentity<M>],
        played: &[PathBuf],
    ) -> Result<()> {
        self.write(|db| {
            keep(db, "INSERT OR IGNORE", identities)?;
            add_played(db, played)?;
            Ok(db.execute_batch("DELETE FROM released_index")?)
        })?;
        // Most of the file is now empty, and every start checks all of it.
        self.read(|db| Ok(db.execute_batch("VACUUM")?))
    }
}

fn keep<M: Serialize>(
    db: &Transaction,
    verb: &str,
    identities: &[StoredIdentity<M>],
) -> Result<()> {
    let mut insert = db.prepare(&format!("{verb} INTO identities VALUES (?, ?, ?)"))?;
    for StoredIdentity { id, place, marks } in identities {
        let place = place.as_deref().map(stored_path).transpose()?;
        insert.execute((id, place, serde_json::to_string(marks)?))?;
    }
    Ok(())
}

fn add_played(db: &Transaction, files: &[PathBuf]) -> Result<()> {
    let mut insert = db.prepare("INSERT OR IGNORE INTO played_files VALUES (?)")?;
    files.iter().try_for_each(|file| Ok(insert.execute([stored_path(file)?]).map(drop)?))
}
