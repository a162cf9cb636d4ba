//! The player's profile, and the scales of its graphs.

use super::Figure;
use super::palette::{self, Rgb};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProfileView {
    /// Such as "4.82".
    pub rating: String,
    /// Such as "312 plays", or how far the older ones have been measured.
    pub caption: String,
    pub graph: RatingGraph,
    pub strengths: Vec<StrengthBar>,
    pub lanes: LaneBars,
    /// The names of the lists, of which `entries` is number `tab`.
    pub tabs: Vec<String>,
    pub tab: usize,
    pub entries: Vec<ProfileEntry>,
    pub selected: usize,
    /// A sentence about the selected entry, or about why there is none.
    pub help: String,
}

/// A play, or a chart to train on.
#[derive(Clone, Debug, PartialEq)]
pub struct ProfileEntry {
    pub title: String,
    /// What it is worth, or its stars.
    pub figure: String,
    /// These two go under those two. Such as "Hard · 1.20×", and "94.20%".
    pub chart: String,
    pub aside: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RatingGraph {
    /// When, from 0 to 1, and the rating from then on. Empty with no plays.
    pub steps: Vec<(f32, f32)>,
    /// The dates of its left and right ends.
    pub ends: [String; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct StrengthBar {
    /// Such as "Long notes".
    pub name: String,
    /// `None` until it has been played.
    pub rating: Option<f32>,
    pub is_weakest: bool,
    /// The list shows charts for it.
    pub is_trained: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LaneBars {
    /// Such as "4 lanes · last 100 plays".
    pub caption: String,
    /// In percent. `None` for a lane that has had no note.
    pub accuracies: Vec<Option<f32>>,
    /// The left and the right, if there are two.
    pub hands: Vec<Figure>,
}

impl RatingGraph {
    /// The rating at its top, which is a whole number of half stars. Its foot is zero.
    pub fn top(&self) -> f32 {
        (self.steps.iter().map(|step| step.1).fold(0.1, f32::max) * 2.0).ceil() / 2.0
    }

    /// From 0 to 1, each as the rating stood at its column's end.
    pub fn heights(&self, columns: usize) -> impl ExactSizeIterator<Item = f32> {
        let top = self.top();
        (0..columns).map(move |column| {
            let end = (column + 1) as f32 / columns as f32;
            let so_far = &self.steps[..self.steps.partition_point(|step| step.0 <= end)];
            so_far.last().map_or(0.0, |step| step.1 / top)
        })
    }
}

impl StrengthBar {
    pub fn figure(&self) -> String {
        self.rating.map_or("–".into(), |rating| format!("{rating:.2}"))
    }

    pub fn colour(&self) -> Rgb {
        if self.is_weakest { palette::MAGENTA } else { palette::CYAN }
    }
}

impl ProfileView {
    /// From 0 to 1, against the strongest.
    pub fn fullness(&self, bar: &StrengthBar) -> f32 {
        let strongest = self.strengths.iter().filter_map(|it| it.rating).fold(0.01, f32::max);
        bar.rating.unwrap_or(0.0) / strongest
    }
}

impl LaneBars {
    /// Each lane's height from 0 to 1, and its colour. Lanes differ by a few points, so the best
    /// is full and the scale starts well above zero. The worst stands out once it is a point behind.
    pub fn bars(&self) -> impl Iterator<Item = (f32, Rgb)> {
        let known = || self.accuracies.iter().flatten().copied();
        let (best, worst) = (known().fold(f32::MIN, f32::max), known().fold(f32::MAX, f32::min));
        self.accuracies.iter().map(move |accuracy| {
            let height =
                accuracy.map_or(0.0, |it| 1.0 - 0.7 * (best - it) / (best - worst).max(5.0));
            let stands_out = *accuracy == Some(worst) && best - worst >= 1.0;
            (height, if stands_out { palette::MAGENTA } else { palette::CYAN })
        })
    }

    /// As exact as `letters` allow.
    pub fn label(&self, lane: usize, letters: usize) -> String {
        let Some(accuracy) = self.accuracies[lane] else { return String::new() };
        let labels =
            [format!("{accuracy:.1}%"), format!("{accuracy:.1}"), format!("{accuracy:.0}")];
        labels.into_iter().find(|label| label.len() <= letters).unwrap_or_default()
    }
}

#[test]
fn a_column_shows_the_rating_as_it_stood_and_only_a_lane_that_lags_stands_out() {
    let graph = RatingGraph { steps: vec![(0.0, 0.5), (0.6, 1.0), (1.0, 1.8)], ..<_>::default() };
    assert_eq!(Vec::from_iter(graph.heights(4)), [0.25, 0.25, 0.5, 0.9]);
    let marked = |accuracies: [Option<f32>; 3]| {
        let lanes = LaneBars { accuracies: accuracies.into(), ..LaneBars::default() };
        lanes.bars().position(|(_, colour)| colour == palette::MAGENTA)
    };
    assert_eq!(marked([Some(95.0), None, Some(91.0)]), Some(2));
    assert_eq!(marked([Some(95.0), Some(94.5), Some(95.1)]), None);
}
