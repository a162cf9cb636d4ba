//! The scale of every graph and meter, and the thresholds at which one changes. A frontend only
//! multiplies these by its room, so that a graph reads the same way in each.

use downbeat_sim::{Grade, Side};

use super::palette::{self, Rgb};
use super::{Calibration, ChartCard, DuelResult, DuelScene, Histogram, HitError, LaneResult};
use super::{LaneScene, SongSelect, during, ease_out};

/// From 0 to 1 as the figures and graphs of a result grow, on a screen of this age.
pub fn count_up(age: f32, reduced_motion: bool) -> f32 {
    if reduced_motion { 1.0 } else { ease_out(age / 0.8) }
}

impl LaneResult {
    /// `counted` is from [`count_up`].
    pub fn counted_score(&self, counted: f32) -> String {
        let so_far = |whole: i64| (whole as f64 * f64::from(counted)).round() as i64;
        let score = || crate::words::thousands(so_far(self.score));
        self.percent.map_or_else(score, |whole| crate::words::percent(so_far(whole)))
    }
}

impl Histogram {
    /// The top and the bottom of the graph of errors through the song.
    pub const GRAPH_ENDS: [&str; 2] = ["late", "early"];

    /// On that graph, from -1 at the bottom to 1 at the top.
    pub fn height_of(&self, error_ms: f32) -> f32 {
        (error_ms / self.reach_ms).clamp(-1.0, 1.0)
    }

    /// The grade to colour a hit by.
    pub fn grade(&self, error_ms: f32) -> Grade {
        if error_ms.abs() <= self.perfect_ms { Grade::Perfect } else { Grade::Good }
    }

    /// From early to late, each with its height from 0 to 1. A column takes its share of every bin
    /// that it overlaps.
    pub fn bars(&self, columns: usize) -> impl ExactSizeIterator<Item = (Grade, f32)> {
        let edge = move |column: usize| (column * self.bins.len()) as f32 / columns as f32;
        let count = move |column: usize| -> f32 {
            let share =
                |bin: f32| (edge(column + 1).min(bin + 1.0) - edge(column).max(bin)).max(0.0);
            self.bins.iter().enumerate().map(|(bin, &hits)| hits as f32 * share(bin as f32)).sum()
        };
        let most = (0..columns).map(count).fold(f32::MIN_POSITIVE, f32::max);
        let middle = move |column: usize| (2 * column + 1) as f32 / columns as f32 - 1.0;
        (0..columns).map(move |it| (self.grade(middle(it) * self.reach_ms), count(it) / most))
    }

    /// The labels of its left and right ends.
    pub fn ends(&self) -> [String; 2] {
        ["early", "late"].map(|lean| format!("{} ms {lean}", self.reach_ms.round()))
    }
}

impl DuelResult {
    /// Who led through the match, and how far: up to 1 for the left fighter, and down to -1.
    pub fn leads(&self, columns: usize) -> impl Iterator<Item = (Side, f32)> {
        let last = move |column: usize| ((column + 1) * self.graph.len()).div_ceil(columns);
        let lights = (0..columns).filter_map(move |it| self.graph.get(last(it).checked_sub(1)?));
        lights.map(|&light| (if light > 0.0 { Side::Two } else { Side::One }, -light))
    }
}

impl DuelScene {
    /// From 0 at the left end of the limelight's meter to 1. Like the lamp, it goes to the leader.
    pub fn marker(&self) -> f32 {
        0.5 + self.limelight.clamp(-1.0, 1.0) / 2.0
    }

    /// Whether a side has won each of the rounds that it needs, as far as there is room to show.
    pub fn rounds(&self, side: Side) -> impl Iterator<Item = bool> {
        (0..self.rounds_to_win.min(4)).map(move |round| round < self.fighters[side].rounds_won)
    }

    pub fn is_nearly_over(&self) -> bool {
        self.exchanges_left <= 8
    }
}

impl LaneScene {
    /// Where an error falls on the hit-error bar, from -1 at its early end to 1.
    pub fn error_place(&self, error_ms: f32) -> f32 {
        (error_ms / self.good_ms).clamp(-1.0, 1.0)
    }

    pub fn is_failing(&self) -> bool {
        self.health < 0.3
    }

    pub fn health_colour(&self) -> Rgb {
        match self.health {
            _ if self.is_failing() => palette::MAGENTA,
            ..0.5 => palette::GOLD,
            _ => palette::CYAN,
        }
    }

    /// `None` while the combo is too short to show.
    pub fn combo_colour(&self) -> Option<Rgb> {
        (self.combo >= 3).then_some(if self.combo >= 50 { palette::GOLD } else { palette::CYAN })
    }
}

impl HitError {
    /// Of its mark on the hit-error bar: 1 at first, and 0 once it has gone.
    pub fn strength(&self) -> f32 {
        ((4.0 - self.age) / 3.5).clamp(0.0, 1.0)
    }
}

impl ChartCard {
    fn densest(&self) -> f32 {
        self.density.iter().copied().fold(0.0, f32::max)
    }
}

impl SongSelect {
    /// The selected chart's, from 0 to 1. The scale is between its own and the hardest chart's, so
    /// that an easy one looks it and still has a shape.
    pub fn density(&self, columns: usize) -> impl ExactSizeIterator<Item = f32> {
        let chart = self.charts.get(self.chart);
        let hardest = self.charts.iter().map(ChartCard::densest).fold(1.0, f32::max);
        let most = (hardest * chart.map_or(0.0, ChartCard::densest).max(0.1)).sqrt();
        let parts = chart.map_or(&[][..], |chart| &chart.density);
        (0..columns)
            .map(move |it| parts.get(it * parts.len() / columns).map_or(0.0, |part| part / most))
    }
}

impl Calibration {
    /// Far enough each way to show every press and the offset.
    fn reach_ms(&self) -> f32 {
        let farthest =
            self.taps_ms.iter().fold(self.offset_ms.abs(), |most, it| most.max(it.abs()));
        [100.0, 200.0, 400.0].into_iter().find(|&ms| farthest <= ms).unwrap_or(800.0)
    }

    /// From -1 at the early end of the scale to 1.
    pub fn place(&self, error_ms: f32) -> f32 {
        (error_ms / self.reach_ms()).clamp(-1.0, 1.0)
    }

    /// From early to late, each with its label.
    pub fn ticks(&self) -> [(f32, String); 5] {
        let label = |ms: f32| if ms == 0.0 { "0".into() } else { format!("{} ms", ms.abs()) };
        [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| share * self.reach_ms()).map(|ms| (ms, label(ms)))
    }

    /// 1 on a press, and soon 0.
    pub fn tap_glow(&self) -> f32 {
        during(self.tap_age, 0.2).map_or(0.0, |progress| 1.0 - progress)
    }
}

#[cfg(test)]
mod tests {
    use downbeat_sim::Grade::{Good, Perfect};

    use super::*;
    use crate::CalibrationStep;

    #[test]
    fn late_is_up_and_to_the_right_at_any_number_of_columns() {
        let histogram = Histogram { bins: vec![0, 4, 2], reach_ms: 90.0, perfect_ms: 30.0 };
        assert_eq!([45.0, -900.0].map(|error| histogram.height_of(error)), [0.5, -1.0]);
        assert_eq!(Histogram::GRAPH_ENDS[0], "late");
        assert_eq!(Vec::from_iter(histogram.bars(3)), [(Good, 0.0), (Perfect, 1.0), (Good, 0.5)]);
        assert_eq!(Vec::from_iter(histogram.bars(2)), [(Good, 0.5), (Good, 1.0)]);
    }

    #[test]
    fn the_left_fighters_lead_is_up_and_the_graph_ends_on_the_last_exchange() {
        let (fighters, graph) = ([crate::Fighter::roster()[0]; 2], vec![-0.5, -0.25, 0.25, 1.0]);
        let (players, table, costumes, stage, habits, reads) = Default::default();
        let winner = Side::Two;
        let result =
            DuelResult { fighters, costumes, stage, players, winner, table, graph, habits, reads };
        assert_eq!(Vec::from_iter(result.leads(2)), [(Side::One, 0.25), (Side::Two, -1.0)]);
        assert_eq!(result.leads(9).next(), Some((Side::One, 0.5)));
    }

    #[test]
    fn the_calibration_scale_doubles_until_it_holds_every_press() {
        for (tap, place, end) in
            [(-100.0, -1.0, "100 ms"), (150.0, 0.75, "200 ms"), (2e3, 1.0, "800 ms")]
        {
            let calibration = Calibration {
                step: CalibrationStep::Sound,
                title: String::new(),
                instruction: String::new(),
                taps_ms: vec![5.0, tap],
                tap_age: None,
                offset_ms: 0.0,
                figures: Vec::new(),
            };
            assert_eq!((calibration.place(tap), &*calibration.ticks()[4].1), (place, end));
        }
    }
}
