//! The charts in the library that would train each pattern.

use anyhow::Result;
use downbeat_charts::Pattern;

use super::Profile;
use super::rating::{SHARE_FULL, SHARE_MIN};
use crate::collection::Library;
use crate::scan::SongIndex;
use crate::song::ChartFacts;
use crate::storage::PlayerLists;

const SUGGESTED_MAX: usize = 10;
/// Training is a little harder than what is played at par.
const STRETCH: f32 = 1.08;
/// The level of a player with no rating.
const FIRST_STARS: f32 = 1.0;
/// That of a pattern never played, as a share of the player's own.
const UNPLAYED_SHARE: f32 = 0.8;

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// The song's id.
    pub song: String,
    pub title: String,
    pub chart: String,
    pub facts: ChartFacts,
}

/// What a good chart to train on is like.
struct Aim {
    pattern: Pattern,
    stars: f32,
    lanes: u8,
}

impl Library {
    /// For each of [`Pattern::ALL`], the best first, with one chart to a song. It reads their files.
    pub fn training(&self, index: &SongIndex, profile: &Profile) -> Result<[Vec<Suggestion>; 4]> {
        let lists = self.database.player_lists()?;
        let lanes = profile.lanes.first().map_or(4, |most_played| most_played.lanes.len() as u8);
        Ok(Pattern::ALL.map(|pattern| {
            let own = profile.strengths[pattern as usize].map(|strength| strength.level);
            let level = own.or(profile.level.map(|level| level * UNPLAYED_SHARE));
            Aim { pattern, stars: level.unwrap_or(FIRST_STARS) * STRETCH, lanes }
                .best(index, &lists)
        }))
    }
}

impl Aim {
    fn best(&self, index: &SongIndex, lists: &PlayerLists) -> Vec<Suggestion> {
        let nearest = index.songs.iter().enumerate().filter_map(|(song, listing)| {
            let misfits = listing.facts.iter().filter_map(|it| Some((self.misfit(it)?, *it)));
            let (misfit, facts) = misfits.min_by(|a, b| a.0.total_cmp(&b.0))?;
            let staleness = if lists.last_played.contains_key(&listing.id) { 0.1 } else { 0.0 };
            Some((misfit + staleness, song, facts))
        });
        let mut nearest: Vec<_> = nearest.collect();
        nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A song that has gone since the last look is passed over.
        let suggestion = |(_, song, facts): (f32, usize, ChartFacts)| {
            let song = index.place(song).load().ok()?;
            let chart = (0..song.charts.len()).find(|chart| song.chart_facts(*chart) == facts)?;
            let chart = song.charts[chart].name.clone();
            Some(Suggestion { song: song.id, title: song.title, chart, facts })
        };
        let tried = nearest.into_iter().take(4 * SUGGESTED_MAX);
        tried.filter_map(suggestion).take(SUGGESTED_MAX).collect()
    }

    /// Lower is better. A chart that is a tenth too hard or too easy loses 0.3.
    fn misfit(&self, chart: &ChartFacts) -> Option<f32> {
        let share = f32::from(chart.percents[self.pattern as usize]) / 100.0;
        let other_lanes = if chart.lanes == self.lanes { 0.0 } else { 1.5 };
        let too_little = 1.0 - (share / (2.0 * SHARE_FULL)).min(1.0);
        (share >= SHARE_MIN)
            .then(|| 3.0 * (chart.stars / self.stars).ln().abs() + too_little + other_lanes)
    }
}
