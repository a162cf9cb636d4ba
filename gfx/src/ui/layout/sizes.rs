//! The spacing and the type sizes that all screens share, in units of the canvas.

pub const HAIR: f32 = 2.0;
pub const TIGHT: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const SNUG: f32 = 12.0;
pub const WIDE: f32 = 16.0;
pub const PAD: f32 = 24.0;
pub const MARGIN: f32 = 40.0;

pub const FINE: f32 = 12.0;
pub const SMALL: f32 = 14.0;
pub const PLAIN: f32 = 17.0;
pub const LARGE: f32 = 20.0;
pub const TITLE: f32 = 29.0;
pub const HEADING: f32 = 38.0;
pub const BANNER: f32 = 45.0;
pub const HUGE: f32 = 70.0;
