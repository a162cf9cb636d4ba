//! A song's own background, behind the highway.

use downbeat_view::Picture;
use downbeat_view::palette::Rgb;
use ratatui::layout::Rect;

use super::sheet::{DEEP, Sheet};
use crate::art::mix;

/// Fills `area` with the middle of `picture`, in half blocks.
pub fn draw(sheet: &mut Sheet, area: Rect, picture: &Picture, dim: f32) {
    let size = picture.size().map(|side| side as f32);
    let dots = [area.width, area.height * 2].map(f32::from);
    let step = (size[0] / dots[0]).min(size[1] / dots[1]);
    let under = |axis: usize, dot: u16| {
        let from = size[axis] / 2.0 + (f32::from(dot) - dots[axis] / 2.0) * step;
        let first = (from as u32).min(picture.size()[axis] - 1);
        first..((from + step) as u32).clamp(first + 1, picture.size()[axis])
    };
    let colour = |x: u16, y: u16| -> Rgb {
        let pixels = || under(1, y).flat_map(|y| under(0, x).map(move |x| picture.pixel(x, y)));
        let mean = |channel: usize| {
            pixels().map(|it| usize::from(it[channel])).sum::<usize>() / pixels().count()
        };
        mix([0, 1, 2].map(|channel| mean(channel) as u8), DEEP, dim)
    };
    for at in area.positions() {
        let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
        sheet.put(at.x, at.y, '▀', colour(x, y), colour(x, y + 1));
    }
}
