//! The figures of one chart that filters and the profile choose by.

use downbeat_charts::{Pattern, Patterns, mania_stars};
use downbeat_sim::Rate;
use serde::{Deserialize, Serialize};

use super::Song;

/// At normal speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredFacts", into = "StoredFacts")]
pub struct ChartFacts {
    pub lanes: u8,
    /// Those that are graded.
    pub notes: u32,
    pub stars: f32,
    /// The value of its [`SourceRating`].
    pub level: Option<f32>,
    /// The share of its notes in each of [`Pattern::ALL`].
    pub percents: [u8; 4],
}

/// With no names, which would be most of the index.
type StoredFacts = (u8, u32, f32, Option<f32>, [u8; 4]);

impl From<StoredFacts> for ChartFacts {
    fn from((lanes, notes, stars, level, percents): StoredFacts) -> Self {
        Self { lanes, notes, stars, level, percents }
    }
}

impl From<ChartFacts> for StoredFacts {
    fn from(facts: ChartFacts) -> Self {
        (facts.lanes, facts.notes, facts.stars, facts.level, facts.percents)
    }
}

/// How hard a chart's own game says that it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SourceRating {
    OsuStars(f32),
    /// As its charter wrote it, and so the same at any rate.
    Level(u32),
}

impl std::fmt::Display for SourceRating {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::OsuStars(stars) => write!(f, "osu! {stars:.2}"),
            Self::Level(level) => write!(f, "level {level}"),
        }
    }
}

impl Song {
    pub fn source_rating(&self, chart: usize, rate: Rate) -> Option<SourceRating> {
        let named = &self.charts[chart];
        match (named.meter, named.style.as_str(), rate) {
            (Some(level), ..) => Some(SourceRating::Level(level)),
            (_, "mania", Rate::NORMAL) => Some(SourceRating::OsuStars(mania_stars(&named.chart))),
            (_, "mania", _) => {
                Some(SourceRating::OsuStars(mania_stars(&named.chart.at_rate(rate).ok()?)))
            }
            _ => None,
        }
    }

    pub fn chart_facts(&self, chart: usize) -> ChartFacts {
        let patterns = Patterns::of(&self.charts[chart].chart);
        ChartFacts {
            lanes: self.charts[chart].chart.lanes(),
            notes: patterns.count() as u32,
            stars: patterns.stars(),
            level: self.source_rating(chart, Rate::NORMAL).map(|rating| match rating {
                SourceRating::OsuStars(stars) => stars,
                SourceRating::Level(level) => level as f32,
            }),
            percents: Pattern::ALL.map(|pattern| (patterns.share(pattern) * 100.0).round() as u8),
        }
    }
}
