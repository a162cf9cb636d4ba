//! The story's pictures: people talking, the map of the city, and the enemy in a battle.

pub mod battle;
pub mod city;
pub mod stage;

use downbeat_content::story::art::Image;
use downbeat_view::palette::Rgb;

use super::canvas::DotCanvas;

/// An image, and where it goes. All is in pixels.
#[derive(Clone, Copy)]
struct Cutout<'a> {
    image: &'a Image,
    /// The middle of its lower edge.
    foot: (i32, i32),
    zoom: i32,
    is_mirrored: bool,
}

impl<'a> Cutout<'a> {
    fn new(image: &'a Image, foot: (i32, i32)) -> Self {
        Self { image, foot, zoom: 1, is_mirrored: false }
    }

    /// The top left corner of each pixel, and its colour.
    fn pixels(self) -> impl Iterator<Item = (i32, i32, Rgb)> {
        let (width, height) = (self.image.width as i32, self.image.height as i32);
        let (left, top) = (self.foot.0 - width * self.zoom / 2, self.foot.1 - height * self.zoom);
        self.image.pixels.iter().zip(0..).filter_map(move |(pixel, index)| {
            let x = if self.is_mirrored { width - 1 - index % width } else { index % width };
            Some((left + x * self.zoom, top + index / width * self.zoom, (*pixel)?))
        })
    }

    fn draw(self, canvas: &mut DotCanvas, shade: impl Fn(Rgb) -> Rgb) {
        self.pixels().for_each(|(x, y, ink)| canvas.fill(x, y, self.zoom, self.zoom, shade(ink)));
    }

    /// A line all round, to be drawn first. It parts the image from the scenery.
    fn rim(self, canvas: &mut DotCanvas, ink: Rgb) {
        for (x, y, _) in self.pixels() {
            canvas.fill(x - 1, y, self.zoom + 2, self.zoom, ink);
            canvas.fill(x, y - 1, self.zoom, self.zoom + 2, ink);
        }
    }
}
