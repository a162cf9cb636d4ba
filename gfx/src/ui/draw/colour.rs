//! The palette, with transparency.

use downbeat_view::palette::{self, Rgb};

/// sRGB and alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [u8; 4]);

pub const INK: Colour = rgb([0x09, 0x06, 0x18]);
pub const WHITE: Colour = rgb([0xff; 3]);
pub const NIGHT: Colour = rgb(palette::NIGHT);
/// The face of a panel, and of what stands on one.
pub const PANEL: Colour = rgb([0x20, 0x19, 0x48]);
pub const RAISED: Colour = rgb([0x39, 0x2e, 0x74]);
pub const DUSK: Colour = rgb(palette::DUSK);
pub const CREAM: Colour = rgb(palette::LIMELIGHT);
pub const GOLD: Colour = rgb(palette::GOLD);
pub const MAGENTA: Colour = rgb(palette::MAGENTA);
pub const CYAN: Colour = rgb(palette::CYAN);

pub const fn rgb([red, green, blue]: Rgb) -> Colour {
    Colour([red, green, blue, 255])
}

impl Colour {
    pub fn faded(mut self, alpha: f32) -> Self {
        self.0[3] = (f32::from(self.0[3]) * alpha.clamp(0.0, 1.0)).round() as u8;
        self
    }

    pub fn opaque(mut self) -> Self {
        self.0[3] = u8::MAX;
        self
    }

    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * amount).round() as u8
        }))
    }
}
