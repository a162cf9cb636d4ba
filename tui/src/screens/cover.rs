//! A song's picture, in block characters.

use downbeat_view::Picture;
use ratatui::layout::Rect;

use super::Cut;
use super::sheet::{DEEP, Sheet};
use crate::art::DotCanvas;

/// Each dot is the mean of at most so many pixels each way, so that a frame's cost has a limit.
const SAMPLES: u32 = 3;

pub fn is_wide(picture: &Picture) -> bool {
    let [width, height] = picture.size();
    width > 2 * height
}

/// As large as fits in its own shape, at the bottom right of `room`. Returns where that is.
pub fn whole(sheet: &mut Sheet, mut room: Rect, picture: &Picture) -> Rect {
    // A cell is twice as high as it is wide.
    let columns_per_row = 2.0 * picture.size()[0] as f32 / picture.size()[1] as f32;
    let rows = (f32::from(room.width) / columns_per_row).round().max(1.0) as u16;
    let mut strip = room.cut_bottom(rows);
    let area = strip.cut_right((f32::from(strip.height) * columns_per_row).round() as u16);
    blocks(sheet, area, picture);
    area
}

/// Stretched to fill `area`.
pub fn blocks(sheet: &mut Sheet, area: Rect, picture: &Picture) {
    let mut canvas = DotCanvas::new(area, DEEP);
    let (size, dots) = (picture.size(), [area.width, area.height].map(|it| 2 * u32::from(it)));
    canvas.paint_dots(|x, y| {
        let along = |axis: usize, dot: u32, step: u32| {
            (2 * (dot * SAMPLES + step) + 1) * size[axis] / (2 * SAMPLES * dots[axis])
        };
        let mut sum = [0; 3];
        for step in 0..SAMPLES * SAMPLES {
            let pixel = picture.pixel(along(0, x, step % SAMPLES), along(1, y, step / SAMPLES));
            for (channel, sum) in sum.iter_mut().enumerate() {
                let showing = u32::from(DEEP[channel]) * u32::from(255 - pixel[3]) / 255;
                *sum += u32::from(pixel[channel]) + showing;
            }
        }
        sum.map(|sum| (sum / (SAMPLES * SAMPLES)).min(255) as u8)
    });
    canvas.render(sheet.buffer);
    sheet.pictures.extend((!area.is_empty()).then(|| (picture.clone(), area)));
}
