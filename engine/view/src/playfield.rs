//! How the player has set up the playfield.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{ColourSet, LaneRow, NoteShape, NoteView, palette};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playfield {
    pub view: WindowView,
    pub notes: NoteStyle,
    pub colour_by: ColourBy,
    pub colour_set: ColourSet,
    /// 1 is the usual width.
    pub lane_width: f32,
    /// From -1 at the left of the screen to 1.
    pub position: f32,
    /// How far the triggers are from the edge that notes leave by, as a share of the height.
    pub hit_line: f32,
    pub judgement: ReadoutPlace,
    pub combo: ReadoutPlace,
    pub error_bar: ReadoutPlace,
    /// The shares of a note's way that are covered: just before the triggers, and where it comes in.
    pub near_cover: f32,
    pub far_cover: f32,
    pub beat_lines: bool,
    /// Of the background, from 0 to 1 for black.
    pub dim: f32,
}

/// How the window shows a lane level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WindowView {
    /// The scene for the game's own songs, and flat for the rest.
    Auto,
    Flat,
    Road,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoteStyle {
    Bars,
    Circles,
    Arrows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColourBy {
    Lane,
    Rhythm,
}

/// Where the judgement, the combo or the hit-error bar goes. On the lanes it lies under the notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReadoutPlace {
    Off,
    Beside,
    /// Beyond the keys, where only the error bar fits. For the others it is `Near`.
    Edge,
    Near,
    Middle,
    Far,
}

impl Default for Playfield {
    fn default() -> Self {
        Self {
            view: WindowView::Auto,
            notes: NoteStyle::Bars,
            colour_by: ColourBy::Lane,
            colour_set: ColourSet::Standard,
            lane_width: 1.0,
            position: 0.0,
            hit_line: Self::HIT_LINE,
            judgement: ReadoutPlace::Near,
            combo: ReadoutPlace::Beside,
            error_bar: ReadoutPlace::Edge,
            near_cover: 0.0,
            far_cover: 0.0,
            beat_lines: true,
            dim: 0.6,
        }
    }
}

impl Playfield {
    /// The usual `hit_line`.
    pub const HIT_LINE: f32 = 0.17;

    /// Of a lane's trigger and key.
    pub fn lane_colour(&self, lane: u8, row: LaneRow) -> palette::Rgb {
        match self.colour_by {
            ColourBy::Lane => self.colour_set.lane_in(lane, row),
            ColourBy::Rhythm => palette::LIMELIGHT,
        }
    }

    /// Until it is spent.
    pub fn note_colour(&self, note: &NoteView, row: LaneRow) -> palette::Rgb {
        match (note.shape, self.colour_by) {
            (NoteShape::Mine | NoteShape::Obstacle, _) => palette::MAGENTA,
            (NoteShape::Collectible, _) => palette::GOLD,
            (_, ColourBy::Lane) => self.colour_set.lane_in(note.lane, row),
            (_, ColourBy::Rhythm) => self.colour_set.rhythm(note.rhythm),
        }
    }

    /// The places, as a note's `ahead`, that the covers leave open. With none it reaches off screen.
    pub fn uncovered(&self) -> RangeInclusive<f32> {
        let near = if self.near_cover > 0.0 { self.near_cover } else { -2.0 };
        near..=if self.far_cover > 0.0 { 1.0 - self.far_cover } else { 2.0 }
    }
}

impl ReadoutPlace {
    /// As a note's `ahead`. Those that share a place stand one above another.
    pub fn ahead(self) -> f32 {
        match self {
            Self::Far => 0.78,
            Self::Middle => 0.55,
            _ => 1.0 / 3.0,
        }
    }

    pub fn is_on_lanes(self) -> bool {
        !matches!(self, Self::Off | Self::Beside)
    }
}

/// Where a lane's arrow points, in eighths of a turn clockwise from the right, as on the dance pad
/// that has so many panels. `None` is the middle panel.
pub fn arrow_of(lane: u8, lanes: u8) -> Option<u8> {
    let [right, down_right, down, down_left, left, up_left, up, up_right] =
        [0, 1, 2, 3, 4, 5, 6, 7].map(Some);
    let pad: &[_] = match lanes {
        1 => &[None],
        2 => &[left, right],
        3 => &[left, None, right],
        5 | 10 | 15 => &[down_left, up_left, None, up_right, down_right],
        6 | 12 | 18 => &[left, up_left, down, up, up_right, right],
        7 | 14 => &[left, up_left, down, None, up, up_right, right],
        4 | 8 | 16 => &[left, down, up, right],
        _ => &[left, down, up, right, None],
    };
    pad[usize::from(lane) % pad.len()]
}
