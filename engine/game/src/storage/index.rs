//! The song index: the folders that the player has added, and what was last read from each file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Row, params};

use super::Database;
use super::database::briefly;
use crate::songs::Reading;

/// One file.
pub(crate) struct Indexed {
    pub path: PathBuf,
    /// Changes whenever the file does.
    pub stamp: String,
    /// `None` if another version of the game read it.
    pub reading: Option<Reading>,
    /// It was not there at the last look. It is kept, because its drive may be back tomorrow.
    pub is_away: bool,
    /// Lower for a file that was indexed earlier. `NEWCOMER` until it has been.
    pub seniority: i64,
}

impl Indexed {
    pub const NEWCOMER: i64 = i64::MAX;

    pub fn new(path: PathBuf, stamp: String, reading: Reading) -> Self {
        Self { path, stamp, reading: Some(reading), is_away: false, seniority: Self::NEWCOMER }
    }
}

impl Database {
    pub fn indexed_files(&self) -> Result<Vec<Indexed>> {
        let mut query =
            self.connection.prepare("SELECT path, stamp, listing, away, rowid FROM songs")?;
        let rows = query.query_map([], |row| {
            let reading = serde_json::from_slice(row.get_ref(2)?.as_bytes()?).ok();
            let (stamp, is_away, seniority) = (row.get(1)?, row.get(3)?, row.get(4)?);
            Ok(Indexed { path: path_in(row)?, stamp, reading, is_away, seniority })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// One short write takes them all, so that another copy is not kept waiting to save a score.
    pub fn index<'a>(&self, files: impl IntoIterator<Item = &'a Indexed>) -> Result<()> {
        let change = self.connection.unchecked_transaction()?;
        for Indexed { path, stamp, reading, is_away, .. } in files {
            let mut insert = change.prepare_cached(
                "INSERT INTO songs VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT DO UPDATE SET stamp = ?2, listing = ?3, away = ?4",
            )?;
            let reading = serde_json::to_string(reading)?;
            insert.execute(params![stored(path)?, stamp, reading, is_away])?;
        }
        Ok(change.commit()?)
    }

    pub fn added_folders(&self) -> Result<Vec<PathBuf>> {
        let mut query = self.connection.prepare("SELECT path FROM folders ORDER BY path")?;
        Ok(query.query_map([], path_in)?.collect::<Result<_, _>>()?)
    }

    pub fn add_folder(&self, folder: &Path) -> Result<()> {
        self.connection
            .execute("INSERT OR IGNORE INTO folders VALUES (?)", [stored(folder)?])
            .map_err(briefly)?;
        Ok(())
    }

    /// Forgets every folder and file at or below `place`, and returns whether there was any.
    pub fn forget_below(&self, place: &Path) -> Result<bool> {
        let files = self.indexed_files()?.into_iter().map(|file| file.path).collect();
        let (change, mut forgotten) = (self.connection.unchecked_transaction()?, 0);
        for (delete, paths) in [
            ("DELETE FROM folders WHERE path = ?", self.added_folders()?),
            ("DELETE FROM songs WHERE path = ?", files),
        ] {
            for path in paths.iter().filter(|path| path.starts_with(place)) {
                forgotten += change.prepare_cached(delete)?.execute([stored(path)?])?;
            }
        }
        change.commit()?;
        Ok(forgotten > 0)
    }
}

/// Text, unless the name is not Unicode, as those from old Japanese archives often are not.
fn stored(path: &Path) -> Result<Value> {
    Ok(match path.to_str() {
        Some(text) => Value::Text(text.into()),
        None => Value::Blob(serde_json::to_vec(path.as_os_str())?),
    })
}

/// From the first column.
fn path_in(row: &Row) -> rusqlite::Result<PathBuf> {
    Ok(match row.get_ref(0)? {
        ValueRef::Blob(name) => serde_json::from_slice::<OsString>(name).unwrap_or_default().into(),
        text => text.as_str()?.into(),
    })
}
