//! Menus, song select and calibration.

use std::ops::Range;

use downbeat_sim::{Letter, Rank};

use super::{Musician, Picture};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Such as "Enter" or "↑↓".
    pub keys: String,
    pub does: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Menu {
    pub title: String,
    /// Sentences under the title, to be wrapped. May be empty.
    pub text: String,
    pub rows: Vec<Row>,
    pub selected: usize,
    /// A sentence about the selected row. May be empty.
    pub help: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: String,
    pub value: Value,
    /// A few words that need the player's eye, such as a key conflict.
    pub alert: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A plain button.
    None,
    Text(String),
    /// Changed with left and right.
    Choice(String),
    /// The same, with how full it is, from 0 to 1.
    Slider(String, f32),
    /// How far some work has come, which no key changes.
    Progress(String, f32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SongSelect {
    /// Such as "Songs", "Favourites" or a pack's name.
    pub heading: String,
    /// Keys that the hints have no room for. Each is a [`Target::Tool`](super::Target::Tool).
    pub tools: Vec<Hint>,
    /// Of a list of `count`, those around the selected one, starting with number `first`.
    pub cards: Vec<SongCard>,
    pub first: usize,
    pub count: usize,
    pub selected: usize,
    /// What has been typed, during a search.
    pub search: Option<String>,
    /// Such as "12 / 340 · by Artist".
    pub caption: String,
    /// The selected song's.
    pub charts: Vec<ChartCard>,
    pub chart: usize,
    /// Shown in place of the charts.
    pub status: Option<Status>,
    /// Those that are not as usual, such as "1.20×" and "Mirror".
    pub options: Vec<String>,
    /// Who and where the selected song is.
    pub musician: Musician,
    pub scenery: String,
    /// The selected song's banner or cover, in its own shape.
    pub cover: Option<Picture>,
    pub backdrop: ListBackdrop,
}

/// What the window shows behind the song list.
#[derive(Clone, Debug, PartialEq)]
pub enum ListBackdrop {
    Stage,
    Plain,
    /// To be dimmed.
    Picture(Picture),
}

impl SongSelect {
    /// The selected chart's name and number, if the names are too long or many for a row of tabs.
    /// A name longer than `room` loses its middle, since its end often holds its rate.
    pub fn lone_tab(&self, room: usize) -> Option<(String, String)> {
        let is_long = |chart: &ChartCard| chart.tab().chars().count() > 12;
        let chart = self.charts.get(self.chart)?;
        let mut letters: Vec<_> = chart.tab().chars().collect();
        if let Some(extra @ 1..) = letters.len().checked_sub(room.max(3)) {
            let kept = room.max(3) / 2;
            letters.splice(kept..=kept + extra, ['…']);
        }
        let number = format!("{} / {}", self.chart + 1, self.charts.len());
        let is_alone = self.charts.len() > 12 || self.charts.iter().any(is_long);
        is_alone.then(|| (letters.into_iter().collect(), number))
    }

    /// By its place in the whole list.
    pub fn card(&self, index: usize) -> Option<&SongCard> {
        self.cards.get(index.checked_sub(self.first)?)
    }
}

/// Any of its words may be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SongCard {
    pub title: String,
    pub artist: String,
    pub charter: String,
    /// What the list says under the title.
    pub byline: String,
    /// Such as "Rock anthem" or "osu!".
    pub style: String,
    /// Such as "112 BPM", "2:05" and "1.2–4.8".
    pub bpm: String,
    pub length: String,
    pub stars: String,
    /// The best on any of its charts.
    pub rank: Option<Rank>,
    pub is_broken: bool,
    pub is_favourite: bool,
    /// Square.
    pub thumbnail: Option<Picture>,
}

impl SongCard {
    /// The artist, and who made its charts.
    pub fn credit(&self) -> String {
        match (self.artist.as_str(), self.charter.as_str()) {
            (artist, "") => artist.into(),
            ("", charter) => format!("Charted by {charter}"),
            (artist, charter) => format!("{artist} · charted by {charter}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    /// To be wrapped.
    pub text: String,
    /// From 0 to 1, while there is work to wait for.
    pub progress: Option<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChartCard {
    pub name: String,
    /// What tells it from the song's charts of other styles, such as "7K". Empty if it has none.
    pub kind: String,
    pub lanes: u8,
    pub notes: usize,
    /// Such as "640 notes · 4 lanes".
    pub facts: String,
    /// At the chosen rate.
    pub stars: f32,
    /// Its own game's rating, such as "osu! 4.55" or "level 9". May be empty.
    pub source_rating: String,
    /// The most notes in any one second.
    pub peak: usize,
    /// Notes a second through the song, in 48 equal parts.
    pub density: Vec<f32>,
    /// The few best, best first.
    pub scores: Vec<ScoreCard>,
}

impl ChartCard {
    /// What its tab says.
    pub fn tab(&self) -> String {
        format!("{} {}", self.name, self.kind).trim_end().into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScoreCard {
    pub best: Best,
    /// The date, or that the chart has changed since.
    pub when: String,
    /// It was made on an earlier version of the chart, and so is drawn faint.
    pub is_earlier: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    pub score: i64,
    pub letter: Letter,
    /// Such as "97.50%".
    pub accuracy: String,
    pub full_combo: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    pub step: CalibrationStep,
    pub title: String,
    /// What to do now, to be wrapped.
    pub instruction: String,
    /// The errors of the latest ten presses in milliseconds, oldest first. Late is positive.
    pub taps_ms: Vec<f32>,
    /// Since the latest press.
    pub tap_age: Option<f32>,
    /// Where the offset would go if accepted, on the scale of `taps_ms`.
    pub offset_ms: f32,
    /// Such as "Average: 23 ms late", "Spread: ±9 ms", "New offset: +23 ms".
    pub figures: Vec<super::Figure>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CalibrationStep {
    /// By ear. Nothing on screen may show the beat.
    Sound,
    /// By eye, in silence: a marker moves at a steady speed from 1 to a line at 0, where the player
    /// presses, and on to -1 as the next comes in.
    Picture { marker: f32 },
}

/// Which of `count` items show where there is `room` for so many. The [anchor](super::View::anchor)
/// is near the middle, or failing that the selected one.
pub fn scrolled(count: usize, room: usize, selected: usize, anchor: Option<usize>) -> Range<usize> {
    let shown = room.min(count);
    let around = |middle: usize| {
        let first = middle.saturating_sub(shown / 2).min(count - shown);
        first..first + shown
    };
    anchor.map(around).filter(|range| range.contains(&selected)).unwrap_or(around(selected))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_list_is_always_full_and_shows_its_selection() {
        for count in 1..30 {
            for selected in 0..count {
                let shown = super::scrolled(count, 8, selected, Some(20));
                assert!(shown.contains(&selected) && shown.end <= count);
                assert_eq!(shown.len(), count.min(8));
            }
        }
    }
}
