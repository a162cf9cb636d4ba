//! The database's backup, and recovery from damage: every row that can still be read, and the
//! backup's for the rest. The damaged file is kept beside the new one.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::types::Value;
use rusqlite::{Connection, MAIN_DB, OpenFlags, params_from_iter};

use super::schema::{self, VERSION};
use super::whole::{keep_aside, take_turn, write_whole};

/// A table is given up on when so many rows in a row cannot be read.
const MISSES_MAX: usize = 20_000;

pub struct Rescue {
    /// Where the damaged file now is. `None` if it was empty or had gone.
    pub damaged: Option<PathBuf>,
}

fn backup_of(database: &Path) -> PathBuf {
    database.with_added_extension("backup")
}

fn lock_of(database: &Path) -> PathBuf {
    database.with_file_name(".database.lock")
}

/// Opens the database at today's version, and rescues it first if it needs that.
pub(super) fn open(path: &Path) -> Result<(Connection, Option<Rescue>)> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    if let Some(connection) = open_sound(path)? {
        return Ok((connection, None));
    }
    let _turn = take_turn(&lock_of(path))?;
    // Another copy may just have done it.
    if let Some(connection) = open_sound(path)? {
        return Ok((connection, None));
    }
    let mut rebuilt = rebuild(path)?;
    let has_bytes = path.metadata().is_ok_and(|file| file.len() > 0);
    let damaged = has_bytes.then(|| keep_aside(path, "damaged")).transpose()?;
    write_whole(path, &rebuilt.serialize(MAIN_DB)?)?;
    Ok((schema::open_checked(path)?.0, Some(Rescue { damaged })))
}

/// `None` if it is damaged, or is blank although it has had a backup.
fn open_sound(path: &Path) -> Result<Option<Connection>> {
    match schema::open_checked(path) {
        Err(error) if schema::is_damage(&error) => Ok(None),
        Ok((_, 0)) if backup_of(path).exists() => Ok(None),
        opened => {
            let mut connection = opened?.0;
            schema::migrate(&mut connection, VERSION)?;
            Ok(Some(connection))
        }
    }
}

/// In memory. A table that could be read to its end takes nothing from the backup, which may still
/// have what the player has since erased.
fn rebuild(path: &Path) -> Result<Connection> {
    let (backup, _) = salvage(&backup_of(path))?;
    let (rebuilt, whole_tables) = salvage(path)?;
    for table in tables(&rebuilt)?.iter().filter(|table| !whole_tables.contains(table)) {
        copy_rows(&backup, &rebuilt, table);
    }
    Ok(rebuilt)
}

/// What can be read of the file, at today's version, and which of its tables that is all of.
fn salvage(path: &Path) -> Result<(Connection, Vec<String>)> {
    let open = || {
        let file = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        // This also has SQLite read a file that is shorter than its header says.
        file.pragma_update(None, "writable_schema", true)?;
        file.query_row("PRAGMA user_version", [], |_| Ok(()))?;
        anyhow::Ok(file)
    };
    let Ok(file) = open() else { return Ok((schema::in_memory(VERSION)?, Vec::new())) };
    let mut saved = schema::in_memory(schema::version(&file)?)?;
    let mut whole_tables = tables(&saved)?;
    whole_tables.retain(|table| copy_rows(&file, &saved, table));
    schema::migrate(&mut saved, VERSION)?;
    Ok((saved, whole_tables))
}

fn tables(connection: &Connection) -> Result<Vec<String>> {
    let mut query = connection.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")?;
    Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Steps over what cannot be read, and returns whether there was none. A row that `to` already has
/// stays. `table` is a name from our own migrations.
fn copy_rows(from: &Connection, to: &Connection, table: &str) -> bool {
    let select = format!("SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid");
    let Ok(mut select) = from.prepare(&select) else { return false };
    // Only scores have no key but their row's number.
    let (first, count) = (usize::from(table != "scores"), select.column_count());
    let columns: Vec<_> = select.column_names().skip(first).collect();
    let (names, marks) = (columns.join(","), vec!["?"; columns.len()].join(","));
    let insert = format!("INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})");
    let Ok(mut insert) = to.prepare(&insert) else { return false };
    let (mut next, mut misses, mut is_whole) = (0_i64, 0, true);
    while misses < MISSES_MAX {
        let mut copy_on = || {
            let mut rows = select.query([next])?;
            while let Some(row) = rows.next()? {
                let values = (first..count).map(|column| value(row.get_ref_unwrap(column)));
                insert.execute(params_from_iter(values))?;
                (next, misses) = (next.max(row.get(0)?).saturating_add(1), 0);
            }
            rusqlite::Result::<()>::Ok(())
        };
        if copy_on().is_ok() {
            break;
        }
        (next, misses, is_whole) = (next.saturating_add(1), misses + 1, false);
    }
    is_whole
}

/// Damaged text need not be Unicode.
fn value(stored: rusqlite::types::ValueRef) -> Value {
    match stored {
        rusqlite::types::ValueRef::Text(text) => String::from_utf8_lossy(text).into_owned().into(),
        other => other.try_into().unwrap_or(Value::Null),
    }
}

pub(super) fn is_backup_behind(path: &Path) -> bool {
    let written = |file: &Path| file.metadata().and_then(|file| file.modified()).ok();
    written(&backup_of(path)) < written(path)
}

/// A database that is damaged or blank never replaces the backup.
pub(super) fn back_up(path: &Path) {
    let back_up = || {
        let _turn = take_turn(&lock_of(path))?;
        let (mut connection, version) = schema::open_checked(path)?;
        if version == VERSION {
            write_whole(&backup_of(path), &connection.serialize(MAIN_DB)?)?;
        }
        anyhow::Ok(())
    };
    if let Some(Err(error)) = path.exists().then(back_up) {
        tracing::warn!("the scores were not backed up: {error:#}");
    }
}
