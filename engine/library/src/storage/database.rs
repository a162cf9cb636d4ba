//! What cannot be made again, in SQLite: scores, story saves, choices, and which songs are whose.
//! A terminal and a window can have it open at once.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Row, Transaction, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::rescue::{self, Rescue};
use super::schema;
use downbeat_text::shown;

pub struct Database {
    connection: RefCell<Connection>,
    /// `None` for one that is only in memory.
    path: Option<PathBuf>,
    rescue: Cell<Option<Rescue>>,
    /// Whether it has changed since its last backup began.
    is_ahead: Cell<bool>,
    backing_up: Cell<Option<JoinHandle<()>>>,
}

impl Database {
    /// A damaged or missing file is rescued. One from a newer version is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        let (connection, rescue) = rescue::open(path)
            .map_err(briefly)
            .with_context(|| format!("cannot open the scores in {}", shown(path)))?;
        let database = Self::new(connection, Some(path.into()));
        database.rescue.set(rescue);
        database.is_ahead.set(rescue::is_backup_behind(path));
        Ok(database)
    }

    /// For a run whose real database cannot be opened.
    pub fn in_memory() -> Self {
        Self::new(schema::in_memory(schema::VERSION).expect("SQLite has memory"), None)
    }

    fn new(connection: Connection, path: Option<PathBuf>) -> Self {
        let (rescue, is_ahead, backing_up) = Default::default();
        Self { connection: connection.into(), path, rescue, is_ahead, backing_up }
    }

    /// The rescue that there has been since the last call, if any.
    pub fn take_rescue(&self) -> Option<Rescue> {
        self.rescue.take()
    }

    /// If the file has been damaged or replaced since it was opened, it is opened again.
    pub(super) fn read<T>(&self, work: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        let first = work(&self.connection.borrow());
        let is_lost = |error: &anyhow::Error| {
            let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
            // SQLite calls a file that has gone read-only, and finds no table in an emptied one.
            schema::is_damage(error)
                || matches!(code, Some(ErrorCode::ReadOnly | ErrorCode::Unknown))
        };
        let Some(path) = self.path.as_ref().filter(|_| first.as_ref().is_err_and(is_lost)) else {
            return first.map_err(briefly);
        };
        let (connection, rescue) = rescue::open(path).map_err(briefly)?;
        self.connection.replace(connection);
        self.rescue.set(rescue.or(self.rescue.take()));
        work(&self.connection.borrow()).map_err(briefly)
    }

    /// All of `work` is stored, or none.
    pub(super) fn write<T>(&self, work: impl Fn(&Transaction) -> Result<T>) -> Result<T> {
        let done = self.read(|connection| {
            let change = Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
            let done = work(&change)?;
            change.commit()?;
            Ok(done)
        })?;
        self.is_ahead.set(true);
        Ok(done)
    }

    /// Beside the game thread, so that no beat is missed. Other changes wait until it is closed.
    pub(super) fn back_up_soon(&self) {
        let running = self.backing_up.take().filter(|thread| !thread.is_finished());
        let start = || {
            let path = self.path.clone().filter(|_| self.is_ahead.take())?;
            Some(std::thread::spawn(move || rescue::back_up(&path)))
        };
        self.backing_up.set(running.or_else(start));
    }

    /// Something that the player chose on the way, such as the order of the song list.
    pub fn choice<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let query = "SELECT choice FROM choices WHERE name = ?";
        let text = self.read(|db| Ok(db.query_row(query, [name], |row| row.get::<_, String>(0))?));
        serde_json::from_str(&text.ok()?).ok()
    }

    /// What follows `prefix` in the name of each choice that has it.
    pub fn choices_named(&self, prefix: &str) -> Result<Vec<String>> {
        let names: Vec<String> = self.rows("SELECT name FROM choices", [], |row| row.get(0))?;
        Ok(names.iter().filter_map(|name| Some(name.strip_prefix(prefix)?.to_owned())).collect())
    }

    pub fn keep_choice(&self, name: &str, choice: &impl Serialize) -> Result<()> {
        let (insert, text) = ("REPLACE INTO choices VALUES (?, ?)", serde_json::to_string(choice)?);
        self.write(|db| Ok(db.execute(insert, [name, &text])?)).map(drop)
    }

    pub fn save(&self, slot: u8) -> Result<Option<String>> {
        self.read(|db| save_in(db, slot))
    }

    /// Fails if the slot no longer holds `before`, so that two copies never undo each other's play.
    pub fn replace_save(&self, slot: u8, before: Option<&str>, save: Option<&str>) -> Result<()> {
        self.write(|db| {
            let is_ours = save_in(db, slot)?.as_deref() == before;
            ensure!(is_ours, "another copy of the game has changed slot {slot}");
            Ok(match save {
                Some(save) => db.execute("REPLACE INTO saves VALUES (?, ?)", (slot, save))?,
                None => db.execute("DELETE FROM saves WHERE slot = ?", [slot])?,
            })
        })?;
        self.back_up_soon();
        Ok(())
    }

    /// A row that `make` cannot read is passed over, so that it takes no other with it.
    pub(super) fn rows<T>(
        &self,
        query: &str,
        values: impl rusqlite::Params + Copy,
        make: impl Fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.read(|db| {
            let mut query = db.prepare_cached(query)?;
            let rows = query.query_map(values, |row| Ok(make(row).ok()))?;
            Ok(rows.filter_map(Result::transpose).collect::<Result<_, _>>()?)
        })
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.backing_up.take().map(JoinHandle::join);
        if let Some(path) = self.path.as_ref().filter(|_| self.is_ahead.get()) {
            rescue::back_up(path);
        }
    }
}

fn save_in(connection: &Connection, slot: u8) -> Result<Option<String>> {
    let query = "SELECT save FROM saves WHERE slot = ?";
    // Whatever it has been damaged into, so that it can still be erased.
    let text = |row: &Row| {
        Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes().unwrap_or_default()).into())
    };
    Ok(connection.query_row(query, [slot], text).optional()?)
}

/// SQLite's error without its source, which says the same again with a code.
fn briefly(error: anyhow::Error) -> anyhow::Error {
    if error.is::<rusqlite::Error>() { anyhow!("{error}") } else { error }
}
