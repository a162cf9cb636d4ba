//! The database's tables, and the numbered migrations that lead to them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, ErrorCode, TransactionBehavior, ffi};

/// The database's version is the number of these that it has had. Add to the end; change none.
const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE scores (
        song TEXT NOT NULL,
        category TEXT NOT NULL,
        score INTEGER NOT NULL,
        rank TEXT NOT NULL,
        accuracy INTEGER NOT NULL,
        full_combo INTEGER NOT NULL,
        replay TEXT,
        played_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
    );
    CREATE INDEX scores_by_category ON scores (song, category, score);
    CREATE TABLE songs (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, listing TEXT NOT NULL);
    CREATE TABLE saves (slot INTEGER PRIMARY KEY, save TEXT NOT NULL);
",
    "
    ALTER TABLE songs RENAME TO songs_1;
    CREATE TABLE songs (
        path TEXT PRIMARY KEY,
        stamp TEXT NOT NULL,
        listing TEXT NOT NULL,
        away INTEGER NOT NULL
    );
    -- Namesakes were numbered in order of path, and are now in order of row.
    INSERT INTO songs SELECT *, 0 FROM songs_1 ORDER BY replace(path, '/', char(1));
    DROP TABLE songs_1;
    CREATE TABLE folders (path TEXT PRIMARY KEY);
    CREATE TABLE choices (name TEXT PRIMARY KEY, choice TEXT NOT NULL);
",
    "
    -- The index is now a cache of its own. The library empties this one into the next two tables.
    ALTER TABLE songs RENAME TO released_index;
    CREATE TABLE identities (id TEXT PRIMARY KEY, place TEXT, marks TEXT NOT NULL);
    CREATE TABLE played_files (path TEXT PRIMARY KEY);
    CREATE TABLE collections (name TEXT NOT NULL, song TEXT NOT NULL, PRIMARY KEY (name, song));
    CREATE TABLE last_played (song TEXT PRIMARY KEY, played_at TEXT NOT NULL);
    -- What the profile needs of each score's replay, so that it is played through only once.
    CREATE TABLE play_figures (
        replay TEXT PRIMARY KEY,
        edition INTEGER NOT NULL,
        song TEXT NOT NULL,
        shape TEXT NOT NULL,
        played_at INTEGER NOT NULL,
        lanes INTEGER NOT NULL,
        rating REAL NOT NULL,
        streams REAL,
        chords REAL,
        jacks REAL,
        long_notes REAL,
        details TEXT NOT NULL
    );
    -- The library fills these in from songs and replays.
    ALTER TABLE scores ADD COLUMN title TEXT;
    ALTER TABLE scores ADD COLUMN chart TEXT;
    ALTER TABLE scores ADD COLUMN lanes INTEGER;
    ALTER TABLE scores ADD COLUMN shape TEXT;
    -- Hashes of the osu! replay files and plays that have been dealt with.
    CREATE TABLE imported (key TEXT PRIMARY KEY);
    CREATE INDEX scores_by_title ON scores (title);
    CREATE INDEX scores_without_shape ON scores (substr(category, 1, 16)) WHERE shape IS NULL;
",
];
pub(super) const VERSION: usize = MIGRATIONS.len();

/// Opens or creates the file, and gives its version. It fails if any part of it is damaged, since
/// writing to it could spoil what can still be rescued.
pub(super) fn open_checked(path: &Path) -> Result<(Connection, usize)> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(5))?;
    let state: String = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if state != "ok" {
        let damage = ffi::Error::new(ffi::SQLITE_CORRUPT);
        return Err(rusqlite::Error::SqliteFailure(damage, Some(state)).into());
    }
    let version = version(&connection)?;
    Ok((connection, version))
}

pub(super) fn is_damage(error: &anyhow::Error) -> bool {
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

/// Fails for one that this game does not know.
pub(super) fn version(connection: &Connection) -> Result<usize> {
    let version: i64 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!((0..=VERSION as i64).contains(&version), "a newer Downbeat wrote them; use that one");
    Ok(version as usize)
}

pub(super) fn migrate(connection: &mut Connection, to: usize) -> Result<()> {
    if version(connection)? < to {
        let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Read again under the lock: another copy may just have done it.
        for migration in &MIGRATIONS[version(&change)?..to] {
            change.execute_batch(migration)?;
        }
        change.pragma_update(None, "user_version", to as u32)?;
        change.commit()?;
    }
    Ok(())
}

pub(super) fn in_memory(version: usize) -> Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    migrate(&mut connection, version)?;
    Ok(connection)
}

/// Text, unless the name is not Unicode, as those from old Japanese archives often are not.
pub(super) fn stored_path(path: &Path) -> Result<Value> {
    Ok(match path.to_str() {
        Some(text) => Value::Text(text.into()),
        None => Value::Blob(serde_json::to_vec(path.as_os_str())?),
    })
}

pub(super) fn path_of(stored: ValueRef) -> rusqlite::Result<PathBuf> {
    Ok(match stored {
        ValueRef::Blob(name) => serde_json::from_slice::<OsString>(name).unwrap_or_default().into(),
        text => text.as_str()?.into(),
    })
}
