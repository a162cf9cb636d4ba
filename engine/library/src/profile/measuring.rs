//! From a replay to its figures, by one yardstick whatever judge it was played under.

use anyhow::{Result, ensure};
use downbeat_charts::{Pattern, Patterns};
use downbeat_sim::{Accuracy, Chart, Event, EventKind, Judge, Lanes, Note, NoteKind, PlayerKind};
use downbeat_sim::{Replay, SimState, Time, WifeCurve, WifeLevel};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::rating::{pattern_rating, play_rating};
use crate::Progress;
use crate::collection::Library;
use crate::storage::{Ratings, ScoredPlay, replays};

const LEVEL: WifeLevel = WifeLevel::J4;
/// Its windows are the same for every chart, and its points fall smoothly and far.
pub const YARDSTICK: Judge = Judge::Wife3(LEVEL);
/// So many plays are measured between writes, and so no more work is ever lost.
const BATCH: usize = 256;

/// What is shown of a play. It is stored, and read only for the plays that are shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PlayDetails {
    pub title: String,
    pub chart: String,
    pub rate_percent: u16,
    pub stars: f32,
    /// Under the yardstick, where 1 is flawless.
    pub accuracy: f32,
    /// As the fingers had them, whatever mods moved the notes.
    pub lanes: Vec<LaneTally>,
}

/// Sums over some notes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[i64; 4]", into = "[i64; 4]")]
pub struct LaneTally {
    pub notes: i64,
    /// In hundredths of a percent.
    accuracies: i64,
    hits: i64,
    error_micros: i64,
}

impl From<[i64; 4]> for LaneTally {
    fn from([notes, accuracies, hits, error_micros]: [i64; 4]) -> Self {
        Self { notes, accuracies, hits, error_micros }
    }
}

impl From<LaneTally> for [i64; 4] {
    fn from(tally: LaneTally) -> Self {
        [tally.notes, tally.accuracies, tally.hits, tally.error_micros]
    }
}

impl std::iter::Sum for LaneTally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let add =
            |sum: [i64; 4], it: [i64; 4]| std::array::from_fn(|n| sum[n].saturating_add(it[n]));
        tallies.map(<[i64; 4]>::from).fold([0; 4], add).into()
    }
}

impl LaneTally {
    /// Under the yardstick, in hundredths of a percent. `None` with no notes.
    pub fn accuracy(&self) -> Option<i64> {
        self.accuracies.checked_div(self.notes)
    }

    /// Late is positive.
    pub fn mean_error(&self) -> Time {
        Time::from_micros(self.error_micros / self.hits.max(1))
    }
}

impl Library {
    /// How many scores the profile has yet to take in, with those whose replay cannot be read.
    pub fn unmeasured_count(&self) -> usize {
        self.database.unmeasured_plays().map_or(0, |plays| plays.len())
    }

    /// Takes them in, the latest first. Returns how many had no replay that could be read.
    pub fn measure_plays(&self, progress: &Progress) -> Result<usize> {
        let (plays, folders) = (self.database.unmeasured_plays()?, &self.folders);
        progress.expect(plays.len() as u64);
        let measured = |play: &ScoredPlay| {
            let (ratings, details) = measure(&replays::read_own(folders, &play.replay).ok()?)?;
            Some((play.clone(), details.lanes.len() as u8, ratings, details))
        };
        let mut unread = 0;
        for batch in plays.chunks(BATCH) {
            let going = batch.par_iter().filter(|_| !progress.is_stopped());
            let figures: Vec<_> = going.filter_map(measured).collect();
            if !figures.is_empty() {
                self.database.keep_figures(&figures)?;
            }
            ensure!(!progress.is_stopped(), "stopped");
            unread += batch.len() - figures.len();
            progress.advance(batch.len() as u64);
        }
        Ok(unread)
    }
}

/// `None` for a duel, for practice, and for any play but a person's.
fn measure(replay: &Replay) -> Option<(Ratings, PlayDetails)> {
    let about = &replay.about;
    if about.players[0].kind != PlayerKind::Human || about.mods.practice {
        return None;
    }
    let play = replay.play_under(YARDSTICK).run_out();
    let SimState::Lanes(lanes) = play.sim().state() else { return None };
    let (chart, tallies) = (asked_of(lanes)?, note_tallies(lanes, play.events()));
    let (patterns, accuracy) =
        (Patterns::of(&chart), share(lanes.scorecard().accuracy.hundredths()));
    let overall = play_rating(patterns.stars(), accuracy);
    let of_pattern = |pattern| {
        let own = share(patterns.among(pattern, &tallies).sum::<LaneTally>().accuracy()?);
        // Or else a player could hit one pattern's notes, and leave the rest.
        pattern_rating(patterns.stars_of(pattern), patterns.share(pattern), own)
            .filter(|_| overall > 0.0)
    };
    let graded = || chart.notes().iter().filter(|note| note.kind.is_graded()).zip(&tallies);
    let of_lane = |lane| graded().filter(|(note, _)| note.lane == lane).map(|(_, it)| *it).sum();
    let details = PlayDetails {
        title: about.title.clone(),
        chart: about.chart.clone(),
        rate_percent: about.rate.percent(),
        stars: patterns.stars(),
        accuracy,
        lanes: (0..chart.lanes()).map(of_lane).collect(),
    };
    Some((Ratings { overall, patterns: Pattern::ALL.map(of_pattern) }, details))
}

fn share(hundredths_of_a_percent: i64) -> f32 {
    hundredths_of_a_percent as f32 / 1e4
}

/// The chart as the hands had to play it: at its rate, and without key releases all taps.
fn asked_of(lanes: &Lanes) -> Option<Chart> {
    let (chart, is_tap_only) = (&lanes.setup().chart, lanes.setup().rules.tap_only);
    let asked = |note: &Note| match is_tap_only && note.kind.is_graded() {
        true => Note { kind: NoteKind::Tap, ..*note },
        false => *note,
    };
    Chart::new(chart.lanes(), chart.notes().iter().map(asked).collect(), chart.tempo().clone()).ok()
}

/// One for each graded note.
fn note_tallies(lanes: &Lanes, events: &[Event]) -> Vec<LaneTally> {
    let (notes, curve) = (lanes.setup().chart.notes(), WifeCurve::at(LEVEL));
    let mut is_kept = vec![lanes.setup().rules.tap_only; notes.len()];
    for event in events {
        if let EventKind::Sustained { note } = event.what {
            is_kept[note] = true;
        }
    }
    let fates = notes.iter().zip(lanes.verdicts(events)).zip(is_kept);
    let graded = fates.filter(|((note, _), _)| note.kind.is_graded());
    let tallies = graded.map(|((note, verdict), is_kept)| {
        let accuracy: Accuracy =
            curve.accuracy(verdict.error, note.kind.end().is_some() && !is_kept);
        LaneTally {
            notes: 1,
            accuracies: accuracy.hundredths(),
            hits: verdict.error.is_some().into(),
            error_micros: verdict.error.map_or(0, Time::micros),
        }
    });
    tallies.collect()
}
