//! Big words and numbers.

use downbeat_content::art::{FONTS, SpriteFrame};
use downbeat_view::palette::{LIMELIGHT, NIGHT, Rgb};

use super::canvas::{DotCanvas, mix};

/// Capitals, digits and `! ? . , : - + % / ' × ★`. Anything else is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// 5 pixels high, and about 4 a letter.
    Small,
    /// 7 pixels high, and about 7 a letter.
    Large,
    /// `Large` doubled.
    Huge,
}

impl Font {
    /// In pixels.
    pub fn height(self) -> i32 {
        if self == Self::Small { 5 } else { 7 * self.scale() }
    }

    pub fn width(self, text: &str) -> i32 {
        (self.glyphs(text).map(|glyph| glyph.width + 1).sum::<i32>() - 1).max(0) * self.scale()
    }

    /// The largest font that keeps `text` within a box of pixels.
    pub fn fitting(text: &str, width: i32, height: i32) -> Option<Self> {
        let fits = |font: &Self| font.width(text) <= width && font.height() <= height;
        [Self::Huge, Self::Large, Self::Small].into_iter().find(fits)
    }

    /// With its top left corner at pixel `x`, `y`, and lit from above.
    pub fn draw(self, canvas: &mut DotCanvas, x: i32, y: i32, text: &str, colour: Rgb) {
        let scale = self.scale();
        for (across, down) in self.pixels(text) {
            let light = 0.55 - 1.1 * down as f32 / self.height() as f32;
            canvas.fill(x + across, y + down, scale, scale, mix(colour, LIMELIGHT, light));
        }
    }

    /// The same with an ink outline, so that it reads over any picture.
    pub fn draw_outlined(self, canvas: &mut DotCanvas, x: i32, y: i32, text: &str, colour: Rgb) {
        let size = self.scale() + 2;
        for (across, down) in self.pixels(text) {
            canvas.fill(x + across - 1, y + down - 1, size, size, NIGHT);
        }
        self.draw(canvas, x, y, text, colour);
    }

    fn pixels(self, text: &str) -> impl Iterator<Item = (i32, i32)> {
        let (scale, mut next) = (self.scale(), 0);
        self.glyphs(text).flat_map(move |glyph| {
            let left = next;
            next += glyph.width + 1;
            glyph.dots.iter().map(move |&(x, y, _)| ((left + x) * scale, y * scale))
        })
    }

    fn scale(self) -> i32 {
        if self == Self::Huge { 2 } else { 1 }
    }

    fn glyphs(self, text: &str) -> impl Iterator<Item = &'static SpriteFrame> {
        let typeface = if self == Self::Small { &FONTS.small } else { &FONTS.large };
        text.chars().filter_map(|letter| typeface.glyph(letter))
    }
}
