//! The player's settings for the picture.

use serde::{Deserialize, Serialize};

use super::{LaneScene, LaneStyle, Playfield, WindowView};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The most frames a second, in the terminal and with `FramePacing::Capped`.
    pub frame_cap: u32,
    pub direction: Direction,
    pub playfield: Playfield,
    /// No shake and no flashes.
    pub reduced_motion: bool,
    /// Terminal only.
    pub colours: Colours,
    /// Window only, like those below.
    pub quality: Quality,
    /// Multiplies the preset's own render scale.
    pub render_scale: f32,
    pub fullscreen: bool,
    pub frame_pacing: FramePacing,
}

/// When the window draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FramePacing {
    /// Low latency where that cannot tear, and otherwise vsync.
    Auto,
    /// Once for each refresh of the monitor.
    Vsync,
    /// A whole number of times for each, of which the newest is shown.
    LowLatency,
    Uncapped,
    /// At the frame cap, whatever the monitor.
    Capped,
}

/// The way that notes travel on the highway.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Down,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colours {
    /// What the terminal says that it has.
    Auto,
    Full,
    #[serde(rename = "256")]
    Indexed,
    #[serde(rename = "16")]
    Basic,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Chosen for the graphics adapter.
    Auto,
    Low,
    Medium,
    High,
}

impl Direction {
    /// The way from the triggers to where notes come in: -1 is up the screen.
    pub fn away(self) -> f32 {
        if self == Self::Down { -1.0 } else { 1.0 }
    }
}

impl Look {
    /// Whether the window draws `scene` as a flat highway.
    pub fn is_flat(&self, scene: &LaneScene) -> bool {
        scene.style == LaneStyle::Highway && self.playfield.view != WindowView::Road
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            frame_cap: 144,
            direction: Direction::Down,
            playfield: Playfield::default(),
            reduced_motion: false,
            colours: Colours::Auto,
            quality: Quality::Auto,
            render_scale: 1.0,
            fullscreen: false,
            frame_pacing: FramePacing::Auto,
        }
    }
}
