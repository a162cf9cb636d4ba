//! The profile, put together from the stored figures. It reads no replay.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use downbeat_charts::Pattern;
use downbeat_sim::Rate;

use super::measuring::{LaneTally, PlayDetails};
use super::rating::{BestPlays, weight};
use crate::collection::Library;
use crate::storage::{RatedPlay, ScoredPlay};

/// So many of the latest plays are listed, and say how each lane is doing.
const RECENT_MAX: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// In stars.
    pub rating: f32,
    /// What it would come to with more songs played as well. `None` until a play is worth something.
    pub level: Option<f32>,
    pub plays: usize,
    /// Each change, and then the latest play. The earliest is first.
    pub history: Vec<RatingStep>,
    /// The best play of each song, best first.
    pub top: Vec<ProfilePlay>,
    pub recent: Vec<ProfilePlay>,
    /// For each of [`Pattern::ALL`] that has been played.
    pub strengths: [Option<Strength>; 4],
    /// For each number of lanes, the most played first.
    pub lanes: Vec<LaneAccuracy>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingStep {
    /// In seconds since 1970.
    pub at: i64,
    pub rating: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProfilePlay {
    /// The song's id.
    pub song: String,
    pub title: String,
    pub chart: String,
    pub lanes: u8,
    pub rate: Rate,
    /// At that rate.
    pub stars: f32,
    /// Under the [yardstick](super::YARDSTICK), in hundredths of a percent.
    pub accuracy: i64,
    pub worth: f32,
    /// How much of the rating it makes. Zero unless it is a top play.
    pub adds: f32,
    /// Its file name in the replays folder.
    pub replay: String,
    /// In local time, such as "2027-01-02 09:30:00".
    pub played_at: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    /// Scaled as the profile's own rating is, so that the two can be compared.
    pub rating: f32,
    /// The stars of a chart of this pattern that would be played at par.
    pub level: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LaneAccuracy {
    /// How many of the latest it is made of.
    pub plays: usize,
    pub lanes: Vec<LaneTally>,
}

impl LaneAccuracy {
    /// The left and the right. A middle lane is neither's.
    pub fn hands(&self) -> [LaneTally; 2] {
        let (lanes, half) = (self.lanes.iter().copied(), self.lanes.len() / 2);
        [lanes.clone().take(half).sum(), lanes.rev().take(half).sum()]
    }
}

impl RatingStep {
    /// In local time, such as "2027-01-02 09:30:00".
    pub fn time(&self) -> String {
        local_time(self.at)
    }
}

impl Profile {
    /// Of those that have been played, once there are two to compare.
    pub fn weakest(&self) -> Option<Pattern> {
        let played = Pattern::ALL.into_iter().zip(self.strengths);
        let played: Vec<_> =
            played.filter_map(|(pattern, it)| Some((pattern, it?.level))).collect();
        played.iter().min_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| played.len() > 1).map(|it| it.0)
    }
}

impl Library {
    /// Of the plays that have been [measured](Self::measure_plays).
    pub fn profile(&self) -> Result<Profile> {
        let plays = self.database.rated_plays().context("cannot read the profile")?;
        let (mut best, mut history) = (BestPlays::default(), Vec::new());
        let mut of_patterns: [BestPlays; 4] = Default::default();
        for (number, play) in (1..).zip(&plays) {
            if best.add(play.ratings.overall, play) || number == plays.len() {
                history.push(RatingStep { at: play.played_at, rating: best.rating() });
            }
            for (best, worth) in of_patterns.iter_mut().zip(play.ratings.patterns) {
                best.add(worth.unwrap_or_default(), play);
            }
        }
        let listed = |play: &RatedPlay| {
            let place = best.0.iter().position(|(_, top)| top.row == play.row);
            let adds = place.map_or(0.0, |place| weight(place) * play.ratings.overall);
            Some(profile_play(play, adds, self.database.play_details(play)?))
        };
        let strength = |level| Strength { level, rating: level * best.fullness() };
        Ok(Profile {
            rating: best.rating(),
            level: best.level(),
            plays: plays.len(),
            history,
            top: best.0.iter().filter_map(|(_, play)| listed(play)).collect(),
            recent: plays.iter().rev().take(RECENT_MAX).filter_map(listed).collect(),
            strengths: of_patterns.map(|own| own.level().map(strength)),
            lanes: self.lane_accuracies(&plays),
        })
    }

    fn lane_accuracies(&self, plays: &[RatedPlay]) -> Vec<LaneAccuracy> {
        let mut by_lanes = BTreeMap::<u8, Vec<&RatedPlay>>::new();
        plays.iter().rev().for_each(|play| by_lanes.entry(play.lanes).or_default().push(play));
        let mut by_lanes = Vec::from_iter(by_lanes);
        by_lanes.sort_by_key(|(_, plays)| Reverse(plays.len()));
        let accuracy = |(lanes, plays): (u8, Vec<&RatedPlay>)| {
            let details =
                plays.iter().take(RECENT_MAX).filter_map(|it| self.database.play_details(it));
            let details: Vec<PlayDetails> = details.map(|(_, details)| details).collect();
            let of_lane = |lane| details.iter().filter_map(|it| it.lanes.get(lane).copied()).sum();
            LaneAccuracy {
                plays: details.len(),
                lanes: (0..usize::from(lanes)).map(of_lane).collect(),
            }
        };
        by_lanes.into_iter().map(accuracy).collect()
    }
}

fn profile_play(play: &RatedPlay, adds: f32, stored: (ScoredPlay, PlayDetails)) -> ProfilePlay {
    let (ScoredPlay { replay, song, .. }, details) = stored;
    ProfilePlay {
        song,
        title: details.title,
        chart: details.chart,
        lanes: play.lanes,
        rate: Rate::from_percent(details.rate_percent).unwrap_or(Rate::NORMAL),
        stars: details.stars,
        accuracy: (f64::from(details.accuracy) * 1e4).round() as i64,
        worth: play.ratings.overall,
        adds,
        replay,
        played_at: local_time(play.played_at),
    }
}

fn local_time(seconds: i64) -> String {
    let time = jiff::Timestamp::from_second(seconds).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S").to_string()
}
