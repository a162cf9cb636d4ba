//! Scores, as they are stored.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;
use downbeat_sim::{Letter, Rank};
use rusqlite::types::FromSqlError;
use rusqlite::{Row, Transaction, params};

use super::{Conditions, Database, LaneConditions};

/// Plays are ranked against each other only within one of these.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Category {
    /// The song's id and title when it was played.
    pub song: String,
    pub title: String,
    /// `None` for a duel.
    pub chart: Option<ScoredChart>,
    pub conditions: Conditions,
}

/// All but `notes` may be unknown, and so blank, for a score from before they were stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScoredChart {
    pub name: String,
    pub lanes: u8,
    /// A hash of the notes at their exact times.
    pub notes: u64,
    /// A hash of the notes that does not change when they all move together.
    pub shape: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptScore {
    pub category: Category,
    pub score: i64,
    pub letter: Letter,
    /// In hundredths of a percent.
    pub accuracy: i64,
    pub full_combo: bool,
    /// Its file name in the replays folder.
    pub replay: Option<String>,
    /// In local time, such as "2027-01-02 09:30:00". A new score with none was played just now.
    pub played_at: Option<String>,
}

impl Category {
    /// Whether a play in `other` is ranked in this one.
    pub fn ranks(&self, other: &Self) -> bool {
        self.conditions.is_like(&other.conditions) && self.has_chart_of(other)
    }

    /// The same notes under the same title count, so that no score hangs on its song's id alone.
    pub fn has_chart_of(&self, other: &Self) -> bool {
        match (&self.chart, &other.chart) {
            (Some(own), Some(theirs)) => {
                own.has_notes_of(theirs) && (self.song == other.song || self.title == other.title)
            }
            (own, theirs) => own == theirs && self.song == other.song,
        }
    }

    /// Whether `other` is of a chart of this song that has the same name.
    pub fn is_named_as(&self, other: &Self) -> bool {
        let is_named_alike = |(own, theirs): (&ScoredChart, &ScoredChart)| {
            theirs.lanes == 0 || (&own.name, own.lanes) == (&theirs.name, theirs.lanes)
        };
        self.song == other.song
            && self.chart.as_ref().zip(other.chart.as_ref()).is_some_and(is_named_alike)
    }
}

impl ScoredChart {
    pub fn has_notes_of(&self, other: &Self) -> bool {
        self.notes == other.notes || self.shape == other.shape
    }
}

/// Best first. Of two alike, the earlier is the better.
fn select(filter: &str) -> String {
    format!(
        "SELECT song, title, category, chart, lanes, shape, score, rank, accuracy, full_combo,
                replay, datetime(played_at, 'localtime')
         FROM scores WHERE {filter} ORDER BY score DESC, rowid"
    )
}

impl Database {
    pub fn add_scores(&self, scores: &[KeptScore]) -> Result<()> {
        self.add_imported(scores, &[])?;
        self.back_up_soon();
        Ok(())
    }

    /// Every score is stored through this. `keys` are of where they came from, if from another game.
    pub(crate) fn add_imported(&self, scores: &[KeptScore], keys: &[u64]) -> Result<()> {
        self.write(|db| {
            let mut note = db.prepare_cached("INSERT OR IGNORE INTO imported VALUES (?)")?;
            keys.iter().try_for_each(|key| note.execute([hex(*key)]).map(drop))?;
            scores.iter().try_for_each(|score| insert(db, score))
        })
    }

    pub(crate) fn imported_keys(&self) -> Result<HashSet<u64>> {
        let key = |row: &Row| Ok(unhex(row.get_ref(0)?.as_str()?));
        Ok(self.rows("SELECT key FROM imported", [], key)?.into_iter().flatten().collect())
    }

    /// As it was earned. `Library::best_under` compares a lane level's judges too.
    pub fn best(&self, category: &Category) -> Result<Option<KeptScore>> {
        let scores = self.scores_of(&category.song, &category.title)?;
        Ok(scores.into_iter().find(|score| category.ranks(&score.category)))
    }

    pub fn all_scores(&self) -> Result<Vec<KeptScore>> {
        self.rows(&select("true"), [], score_in)
    }

    /// Those that were played under this id or this title.
    pub fn scores_of(&self, song: &str, title: &str) -> Result<Vec<KeptScore>> {
        self.rows(&select("song = ? OR title = ?"), [song, title], score_in)
    }

    /// Those from before titles and charts were stored, until `title_scores` has been called.
    pub fn untitled_scores(&self) -> Result<Vec<KeptScore>> {
        self.rows(&select("title IS NULL"), [], score_in)
    }

    /// Fills in what older scores lack: each song's title, by its id, and each chart's name and shape.
    pub fn title_scores(&self, titles: &[(String, String)], charts: &[ScoredChart]) -> Result<()> {
        self.write(|db| {
            for (song, title) in titles {
                db.execute(
                    "UPDATE scores SET title = ?2 WHERE song = ?1 AND title IS NULL",
                    [song, title],
                )?;
            }
            let charts: BTreeSet<_> = charts.iter().collect();
            for ScoredChart { name, lanes, notes, shape } in charts {
                let update = "UPDATE scores SET chart = ?, lanes = ?, shape = ?
                    WHERE shape IS NULL AND substr(category, 1, 16) = ?";
                let shape = (*shape != 0).then(|| hex(*shape));
                db.execute(update, params![name, lanes, shape, hex(*notes)])?;
            }
            Ok(())
        })
    }

    pub fn has_scores(&self) -> bool {
        self.read(|db| Ok(db.prepare("SELECT 1 FROM scores")?.exists([])?)).unwrap_or(true)
    }

    /// By song id, the best rank on any chart and at any rate, under conditions otherwise like these.
    pub fn best_ranks(&self, wanted: &LaneConditions) -> Result<HashMap<String, Rank>> {
        let rank = |row: &Row| {
            let (_, conditions) = notes_and_conditions(row.get_ref(2)?.as_str()?)?;
            let counts = conditions.lanes().is_some_and(|it| it.is_like_at_any_rate(wanted));
            let letter = conditions.judge().letter_named(row.get_ref(1)?.as_str()?);
            Ok(counts.then_some((row.get(0)?, letter.rank)))
        };
        let ranks = self.rows("SELECT song, rank, category FROM scores", [], rank)?;
        let mut ranks: Vec<_> = ranks.into_iter().flatten().collect();
        ranks.sort_by_key(|(_, rank)| *rank);
        Ok(ranks.into_iter().collect())
    }
}

fn insert(db: &Transaction, score: &KeptScore) -> Result<()> {
    let KeptScore { category, score, letter, accuracy, full_combo, replay, played_at } = score;
    let Category { song, title, chart, conditions } = category;
    let (chart, rank) = (chart.as_ref(), letter.word);
    let category =
        chart.map_or(conditions.to_string(), |it| format!("{} {conditions}", hex(it.notes)));
    let (name, lanes) = (chart.map(|chart| &chart.name), chart.map(|chart| chart.lanes));
    let shape = chart.map(|chart| hex(chart.shape));
    let insert = "
        INSERT INTO scores (
            song, title, category, chart, lanes, shape, score, rank, accuracy, full_combo, replay,
            played_at
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(datetime(?, 'utc'), CURRENT_TIMESTAMP))";
    let values = params![
        song, title, category, name, lanes, shape, score, rank, accuracy, full_combo, replay,
        played_at
    ];
    Ok(db.prepare_cached(insert)?.execute(values).map(drop)?)
}

fn score_in(row: &Row) -> rusqlite::Result<KeptScore> {
    let text = |column| row.get::<_, Option<String>>(column).map(Option::unwrap_or_default);
    let (category, name, shape) = (text(2)?, text(3)?, unhex(&text(5)?).unwrap_or(0));
    let lanes = row.get::<_, Option<u8>>(4)?.unwrap_or(0);
    let (notes, conditions) = notes_and_conditions(&category)?;
    Ok(KeptScore {
        category: Category {
            song: row.get(0)?,
            title: text(1)?,
            chart: notes.map(|notes| ScoredChart { name, lanes, notes, shape }),
            conditions,
        },
        score: row.get(6)?,
        letter: conditions.judge().letter_named(&text(7)?),
        accuracy: row.get(8)?,
        full_combo: row.get(9)?,
        replay: row.get(10)?,
        played_at: row.get(11)?,
    })
}

/// What the `category` column holds. A duel has no notes.
fn notes_and_conditions(stored: &str) -> rusqlite::Result<(Option<u64>, Conditions)> {
    let of_chart = stored.split_once(' ').and_then(|(notes, rest)| Some((unhex(notes)?, rest)));
    let conditions = Conditions::parse(of_chart.map_or(stored, |(_, rest)| rest));
    Ok((of_chart.map(|(notes, _)| notes), conditions.ok_or(FromSqlError::InvalidType)?))
}

fn unhex(text: &str) -> Option<u64> {
    u64::from_str_radix(text, 16).ok()
}

fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

pub fn rank_named(name: &str) -> Rank {
    Rank::ALL.into_iter().find(|rank| rank.name() == name).unwrap_or(Rank::F)
}
