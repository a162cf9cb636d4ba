//! Scores, story saves and choices, in SQLite. A terminal and a window can have it open at once.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use downbeat_sim::Rank;
use rusqlite::{
    Connection, ErrorCode, OptionalExtension, Row, Transaction, TransactionBehavior, params,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::view::Best;
use crate::words::{percent, shown};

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
];

const DAMAGED: &str = "the file is damaged; restore a backup, or move it aside to start afresh";
const RANKED_MAX: u32 = 50;

/// Plays are ranked against each other only within one of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Category {
    pub song: String,
    /// The notes and the conditions, such as "1f3a… 100% tap-only" or "duel hard".
    pub name: String,
}

pub(crate) struct Score {
    pub score: i64,
    pub rank: Rank,
    /// In hundredths of a percent.
    pub accuracy: i64,
    pub full_combo: bool,
    /// Its file name in the replays folder.
    pub replay: Option<String>,
}

pub(crate) struct Ranked {
    pub best: Best,
    /// Its file name in the replays folder.
    pub replay: Option<String>,
    /// In local time, such as "2027-01-02 09:30:00".
    pub played_at: String,
}

pub(crate) struct Database {
    pub(super) connection: Connection,
}

impl Database {
    /// A file that is damaged or from a newer version is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            path.parent().map(std::fs::create_dir_all).transpose()?;
            Self::migrate(Connection::open(path)?)
        };
        let plainly = |error: anyhow::Error| match error
            .downcast_ref()
            .and_then(rusqlite::Error::sqlite_error_code)
        {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => anyhow!(DAMAGED),
            _ => error,
        };
        open()
            .map_err(plainly)
            .with_context(|| format!("cannot open the scores in {}", shown(path)))
    }

    /// For a run whose real database cannot be opened.
    pub fn in_memory() -> Self {
        let connection = Connection::open_in_memory().expect("SQLite has memory");
        Self::migrate(connection).expect("the migrations suit an empty database")
    }

    fn migrate(mut connection: Connection) -> Result<Self> {
        connection.busy_timeout(Duration::from_secs(5))?;
        // Writing to a damaged file could spoil what can still be rescued from it.
        let state: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        ensure!(state == "ok", DAMAGED);
        let version = |connection: &Connection| {
            let version: u32 = connection.pragma_query_value(None, "user_version", |r| r.get(0))?;
            ensure!(
                version as usize <= MIGRATIONS.len(),
                "a newer Downbeat wrote them; use that one"
            );
            Ok(version as usize)
        };
        if version(&connection)? < MIGRATIONS.len() {
            let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // Read again under the lock: another copy may just have done it.
            for migration in &MIGRATIONS[version(&change)?..] {
                change.execute_batch(migration)?;
            }
            change.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
            change.commit()?;
        }
        Ok(Self { connection })
    }

    /// Returns whether it beats every earlier score in its category.
    pub fn add_score(&self, category: &Category, score: &Score) -> Result<bool> {
        let is_best = score.score > self.best(category)?.map_or(0, |best| best.score);
        let Score { score, rank, accuracy, full_combo, replay } = score;
        self.connection
            .execute(
                "INSERT INTO scores (song, category, score, rank, accuracy, full_combo, replay)
             VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![
                    category.song,
                    category.name,
                    score,
                    rank.name(),
                    accuracy,
                    full_combo,
                    replay
                ],
            )
            .map_err(briefly)?;
        Ok(is_best)
    }

    pub fn best(&self, category: &Category) -> Result<Option<Best>> {
        Ok(self.ranked(category)?.into_iter().next().map(|ranked| ranked.best))
    }

    /// The category's top scores, best first. Of two alike, the earlier is the better.
    pub fn ranked(&self, category: &Category) -> Result<Vec<Ranked>> {
        let mut query = self.connection.prepare_cached(
            "SELECT score, rank, accuracy, full_combo, replay, datetime(played_at, 'localtime')
             FROM scores WHERE song = ? AND category = ? ORDER BY score DESC, rowid LIMIT ?",
        )?;
        let rows = query.query_map(params![category.song, category.name, RANKED_MAX], |row| {
            let best = Best {
                score: row.get(0)?,
                rank: rank_named(&row.get::<_, String>(1)?),
                accuracy: percent(row.get(2)?),
                full_combo: row.get(3)?,
            };
            Ok(Ranked { best, replay: row.get(4)?, played_at: row.get(5).unwrap_or_default() })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn has_scores(&self) -> bool {
        self.connection
            .prepare("SELECT 1 FROM scores")
            .and_then(|mut any| any.exists([]))
            .unwrap_or(true)
    }

    /// By song id, the best rank on any chart, in categories whose name ends in `conditions`.
    pub fn best_ranks(&self, conditions: &str) -> Result<HashMap<String, Rank>> {
        let mut query = self.connection.prepare_cached(
            "SELECT DISTINCT song, rank FROM scores WHERE category GLOB '* ' || ?",
        )?;
        let (mut rows, mut ranks) = (query.query([conditions])?, HashMap::new());
        while let Some(row) = rows.next()? {
            let rank = rank_named(&row.get::<_, String>(1)?);
            let best = ranks.entry(row.get(0)?).or_insert(rank);
            *best = rank.max(*best);
        }
        Ok(ranks)
    }

    /// Something that the player chose on the way, such as the order of the song list.
    pub fn choice<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        let query = "SELECT choice FROM choices WHERE name = ?";
        let text = self.connection.query_row(query, [name], |row| row.get::<_, String>(0));
        text.ok().and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn keep_choice(&self, name: &str, choice: &impl Serialize) -> Result<()> {
        let insert = "INSERT OR REPLACE INTO choices VALUES (?, ?)";
        self.connection
            .execute(insert, [name, &serde_json::to_string(choice)?])
            .map_err(briefly)?;
        Ok(())
    }

    pub fn save(&self, slot: u8) -> Result<Option<String>> {
        let query = "SELECT save FROM saves WHERE slot = ?";
        // Whatever it has been damaged into, so that it can still be erased.
        let text = |row: &Row| Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes()?).into());
        Ok(self.connection.query_row(query, [slot], text).optional()?)
    }

    /// Fails if the slot no longer holds `before`, so that two copies never undo each other's play.
    pub fn replace_save(&self, slot: u8, before: Option<&str>, save: Option<&str>) -> Result<()> {
        let change = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        ensure!(
            self.save(slot)?.as_deref() == before,
            "another copy of the game has changed slot {slot}"
        );
        match save {
            Some(save) => {
                change.execute("INSERT OR REPLACE INTO saves VALUES (?, ?)", params![slot, save])
            }
            None => change.execute("DELETE FROM saves WHERE slot = ?", [slot]),
        }
        .map_err(briefly)?;
        change.commit().map_err(briefly)
    }
}

/// Without its source, which says the same again with a code.
pub(super) fn briefly(error: rusqlite::Error) -> anyhow::Error {
    anyhow!("{error}")
}

pub(crate) fn rank_named(name: &str) -> Rank {
    Rank::ALL.into_iter().find(|rank| rank.name() == name).unwrap_or(Rank::F)
}
