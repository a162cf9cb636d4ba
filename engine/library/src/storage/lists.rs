//! The player's own lists of songs: collections, and when each song was last played.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::Result;

use super::Database;

/// The collection that every player has.
pub const FAVOURITES: &str = "Favourites";

/// Songs go by their ids.
#[derive(Clone, Debug, Default)]
pub struct PlayerLists {
    /// By name. One with no song is no more.
    pub collections: BTreeMap<String, HashSet<String>>,
    /// The later of two has the greater number.
    pub last_played: HashMap<String, i64>,
}

impl PlayerLists {
    pub fn has(&self, collection: &str, song: &str) -> bool {
        self.collections.get(collection).is_some_and(|songs| songs.contains(song))
    }

    /// Favourites first, even if there are none.
    pub fn collection_names(&self) -> impl Iterator<Item = &str> {
        let others = self.collections.keys().map(String::as_str).filter(|it| *it != FAVOURITES);
        [FAVOURITES].into_iter().chain(others)
    }
}

impl Database {
    pub fn player_lists(&self) -> Result<PlayerLists> {
        let mut collections = BTreeMap::<String, HashSet<String>>::new();
        let query = "SELECT name, song FROM collections";
        for (name, song) in self.rows(query, [], |row| Ok((row.get(0)?, row.get(1)?)))? {
            collections.entry(name).or_default().insert(song);
        }
        // Older and imported scores were plays too.
        let query = "SELECT song, unixepoch(played_at, 'subsec') FROM scores
            UNION ALL SELECT song, unixepoch(played_at, 'subsec') FROM last_played";
        let mut last_played = HashMap::<String, i64>::new();
        for (song, at) in self.rows(query, [], |row| Ok((row.get(0)?, row.get::<_, f64>(1)?)))? {
            let latest = last_played.entry(song).or_default();
            *latest = (*latest).max((at * 1e3) as i64);
        }
        Ok(PlayerLists { collections, last_played })
    }

    /// Puts a song into a collection, which is made if it is new, or takes it out.
    pub fn collect(&self, collection: &str, song: &str, is_in: bool) -> Result<()> {
        let change = match is_in {
            true => "INSERT OR IGNORE INTO collections VALUES (?, ?)",
            false => "DELETE FROM collections WHERE name = ? AND song = ?",
        };
        self.write(|db| Ok(db.execute(change, [collection, song])?)).map(drop)
    }

    pub fn delete_collection(&self, collection: &str) -> Result<()> {
        let delete = "DELETE FROM collections WHERE name = ?";
        self.write(|db| Ok(db.execute(delete, [collection])?)).map(drop)
    }

    /// Whether or not the play made a score.
    pub fn mark_played(&self, song: &str) -> Result<()> {
        let replace = "REPLACE INTO last_played VALUES (?, datetime('now', 'subsec'))";
        self.write(|db| Ok(db.execute(replace, [song])?)).map(drop)
    }
}
