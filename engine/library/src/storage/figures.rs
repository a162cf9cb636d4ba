//! Each play's figures for the profile, as they are stored.

use anyhow::Result;
use rusqlite::{Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::Database;

/// Raise it when plays should be measured again, as when the stars or the yardstick have changed.
/// One whose replay has gone keeps the figures that it has.
const EDITION: u32 = 1;

/// A lane level that earned a score and left a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredPlay {
    /// Its file name in the replays folder.
    pub replay: String,
    pub song: String,
    /// The chart's, as the score has it.
    pub shape: String,
    /// In seconds since 1970.
    pub played_at: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ratings {
    pub overall: f32,
    /// For each pattern that the chart has enough of.
    pub patterns: [Option<f32>; 4],
}

/// As little of a play as a rating needs, since every play is read each time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RatedPlay {
    /// For `play_details`. It holds only until the next write.
    pub row: i64,
    /// Hashes of the song's id and of the chart's shape.
    pub song: u64,
    pub chart: u64,
    pub played_at: i64,
    pub lanes: u8,
    pub ratings: Ratings,
}

impl Database {
    /// The latest first.
    pub fn unmeasured_plays(&self) -> Result<Vec<ScoredPlay>> {
        let query = "
            SELECT replay, song, coalesce(shape, substr(category, 1, 16)), unixepoch(played_at)
            FROM scores
            WHERE replay IS NOT NULL AND category NOT GLOB 'duel *' AND NOT EXISTS (
                SELECT 1 FROM play_figures WHERE replay = scores.replay AND edition = ?
            )
            ORDER BY played_at DESC, replay";
        let mut plays = self.rows(query, [EDITION], scored_play_in)?;
        plays.dedup();
        Ok(plays)
    }

    /// Each play comes with its lanes, its ratings and its details.
    pub fn keep_figures<D: Serialize>(&self, plays: &[(ScoredPlay, u8, Ratings, D)]) -> Result<()> {
        self.write(|db| {
            let insert = "REPLACE INTO play_figures VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
            let mut insert = db.prepare_cached(insert)?;
            for (ScoredPlay { replay, song, shape, played_at }, lanes, ratings, details) in plays {
                let Ratings { overall, patterns: [streams, chords, jacks, long_notes] } = ratings;
                let details = serde_json::to_string(details)?;
                insert.execute(params![
                    replay, EDITION, song, shape, played_at, lanes, overall, streams, chords,
                    jacks, long_notes, details
                ])?;
            }
            Ok(())
        })
    }

    /// The earliest first.
    pub fn rated_plays(&self) -> Result<Vec<RatedPlay>> {
        let query = "
            SELECT rowid, song, shape, played_at, lanes, rating, streams, chords, jacks, long_notes
            FROM play_figures";
        let mut plays = self.rows(query, [], |row| {
            let hash =
                |column| rusqlite::Result::<_>::Ok(xxh3_64(row.get_ref(column)?.as_bytes()?));
            let patterns = [row.get(6)?, row.get(7)?, row.get(8)?, row.get(9)?];
            Ok(RatedPlay {
                row: row.get(0)?,
                song: hash(1)?,
                chart: hash(2)?,
                played_at: row.get(3)?,
                lanes: row.get(4)?,
                ratings: Ratings { overall: row.get(5)?, patterns },
            })
        })?;
        plays.sort_by_key(|play| play.played_at);
        Ok(plays)
    }

    pub fn play_details<D: DeserializeOwned>(&self, play: &RatedPlay) -> Option<(ScoredPlay, D)> {
        let query =
            "SELECT replay, song, shape, played_at, details FROM play_figures WHERE rowid = ?";
        let both = |row: &Row| Ok((scored_play_in(row)?, row.get::<_, String>(4)?));
        let (play, details) = self.rows(query, [play.row], both).ok()?.pop()?;
        Some((play, serde_json::from_str(&details).ok()?))
    }
}

fn scored_play_in(row: &Row) -> rusqlite::Result<ScoredPlay> {
    let (replay, song, shape, played_at) = (row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?);
    Ok(ScoredPlay { replay, song, shape, played_at })
}
