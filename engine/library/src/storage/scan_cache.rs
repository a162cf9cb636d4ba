//! The song index: what was last read from each file, so that listing reads no chart. It is only a
//! cache, in a file of its own, and is built again whenever it cannot be used.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;
use rusqlite::{Connection, OptionalExtension, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::schema::{is_damage, path_of, stored_path};

const TABLE: &str = "
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS songs (
        path TEXT PRIMARY KEY,
        stamp TEXT NOT NULL,
        listing TEXT NOT NULL,
        away INTEGER NOT NULL
    );
    CREATE TABLE IF NOT EXISTS catalogue (row TEXT NOT NULL);
    -- One row once there is a catalogue. It is null if that is known to be out of date.
    CREATE TABLE IF NOT EXISTS catalogue_state (state TEXT)";

const OUTDATE: &str = "UPDATE catalogue_state SET state = NULL";

/// One file. `R` is what was read from it.
pub struct CachedFile<R> {
    pub path: PathBuf,
    /// Changes whenever the file does.
    pub stamp: String,
    pub reading: R,
    /// It was not there at the last look. It is kept, because its drive may be back tomorrow.
    pub is_away: bool,
}

pub struct ScanCache(pub PathBuf);

impl ScanCache {
    /// Without those that another version of the game read.
    pub fn files<R: DeserializeOwned + Send>(&self) -> Vec<CachedFile<R>> {
        let file = |row: &Row| {
            let (path, stamp) = (path_of(row.get_ref(0)?)?, row.get(1)?);
            let (reading, is_away) = (row.get_ref(2)?.as_bytes()?.to_vec(), row.get(3)?);
            rusqlite::Result::<_>::Ok(CachedFile { path, stamp, reading, is_away })
        };
        let rows = self.with(|index| {
            let mut query = index.prepare("SELECT path, stamp, listing, away FROM songs")?;
            let rows = query.query_map([], |row| Ok(file(row).ok()))?;
            Ok(rows.filter_map(Result::transpose).collect::<Result<Vec<_>, _>>()?)
        });
        let parse = |CachedFile { path, stamp, reading, is_away }: CachedFile<Vec<u8>>| {
            Some(CachedFile {
                path,
                stamp,
                reading: serde_json::from_slice(&reading).ok()?,
                is_away,
            })
        };
        rows.unwrap_or_default().into_par_iter().filter_map(parse).collect()
    }

    /// What is not stored is read again next time.
    pub fn keep<R: Serialize>(&self, files: &[CachedFile<R>]) {
        if files.is_empty() {
            return;
        }
        self.with(|index| {
            let change = index.unchecked_transaction()?;
            change.execute_batch(OUTDATE)?;
            for CachedFile { path, stamp, reading, is_away } in files {
                let mut insert = change.prepare_cached("REPLACE INTO songs VALUES (?, ?, ?, ?)")?;
                insert.execute((
                    stored_path(path)?,
                    stamp,
                    serde_json::to_string(reading)?,
                    is_away,
                ))?;
            }
            Ok(change.commit()?)
        });
    }

    pub fn forget_below(&self, folder: &Path) {
        self.with(|index| {
            let change = index.unchecked_transaction()?;
            let mut paths = index.prepare("SELECT path FROM songs")?;
            let paths: Vec<_> =
                paths.query_map([], |row| path_of(row.get_ref(0)?))?.flatten().collect();
            for path in paths.iter().filter(|path| path.starts_with(folder)) {
                change
                    .prepare_cached("DELETE FROM songs WHERE path = ?")?
                    .execute([stored_path(path)?])?;
            }
            Ok(change.commit()?)
        });
    }

    /// `None` if there is no catalogue, or any of it cannot be read. Otherwise each row is added
    /// to `start`, which is returned with the state that it was stored with.
    pub fn catalogue<C, R: DeserializeOwned>(
        &self,
        start: impl Fn() -> C,
        add: impl Fn(&mut C, R),
    ) -> Option<(C, Option<String>)> {
        let read = self.with(|index| {
            let reading = index.unchecked_transaction()?;
            let state =
                reading.query_row("SELECT state FROM catalogue_state", [], |row| row.get(0));
            let Some(state) = state.optional()? else { return Ok(None) };
            let mut query = reading.prepare("SELECT row FROM catalogue ORDER BY rowid")?;
            let (mut rows, mut catalogue) = (query.query([])?, start());
            while let Some(row) = rows.next()? {
                add(&mut catalogue, serde_json::from_slice(row.get_ref(0)?.as_bytes()?)?);
            }
            Ok(Some((catalogue, state)))
        });
        read.flatten()
    }

    pub fn catalogue_state(&self) -> Option<String> {
        let query = "SELECT max(state) FROM catalogue_state";
        self.with(|index| Ok(index.query_row(query, [], |row| row.get(0))?)).flatten()
    }

    pub fn keep_catalogue<I>(&self, state: Option<&str>, rows: impl Fn() -> I)
    where
        I: Iterator<Item: Serialize>,
    {
        self.with(|index| {
            let change = index.unchecked_transaction()?;
            change.execute_batch("DELETE FROM catalogue; DELETE FROM catalogue_state")?;
            change.execute("INSERT INTO catalogue_state VALUES (?)", [state])?;
            for row in rows() {
                let mut insert = change.prepare_cached("INSERT INTO catalogue VALUES (?)")?;
                insert.execute([serde_json::to_string(&row)?])?;
            }
            Ok(change.commit()?)
        });
    }

    pub fn outdate_catalogue(&self) {
        self.with(|index| Ok(index.execute_batch(OUTDATE)?));
    }

    fn with<T>(&self, work: impl Fn(&Connection) -> Result<T>) -> Option<T> {
        let attempt = || work(&open(&self.0)?);
        let again = |error| {
            if !is_damage(&error) {
                return Err(error);
            }
            std::fs::rename(&self.0, self.0.with_added_extension("damaged"))?;
            attempt()
        };
        let warn = |error| tracing::warn!("cannot use the song index: {error:#}");
        attempt().or_else(again).map_err(warn).ok()
    }
}

fn open(path: &Path) -> Result<Connection> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(2))?;
    connection.execute_batch(TABLE)?;
    Ok(connection)
}
