//! Circles and arrows, drawn in half blocks.

use downbeat_view::palette::Rgb;
use downbeat_view::{NoteStyle, arrow_of};
use ratatui::layout::Rect;

use crate::art::mix;
use crate::screens::sheet::{DEEP, Sheet};

/// Rows of pixels from the top, with the leftmost in the highest of five bits.
type Bitmap = &'static [u8];

/// Each is large, then for a short or narrow lane.
const CIRCLE: [Bitmap; 2] =
    [&[0b01110, 0b11111, 0b11111, 0b11111, 0b01110], &[0b01110, 0b11111, 0b01110]];
const RIGHT: [Bitmap; 2] =
    [&[0b00100, 0b00110, 0b11111, 0b00110, 0b00100], &[0b00010, 0b11111, 0b00010]];
const DOWN: [Bitmap; 2] =
    [&[0b00100, 0b00100, 0b11111, 0b01110, 0b00100], &[0b11111, 0b01110, 0b00100]];
const DOWN_RIGHT: [Bitmap; 2] =
    [&[0b10000, 0b01001, 0b00111, 0b00111, 0b01111], &[0b00011, 0b00111, 0b11111]];
/// With fewer rows than this, large ones would run together.
const ROWS_FOR_LARGE: u16 = 26;

#[derive(Clone, Copy)]
pub struct NoteSprite {
    rows: Bitmap,
    is_mirrored: bool,
    is_upended: bool,
}

impl NoteSprite {
    pub const COLUMNS: u16 = 5;

    /// `None` for a bar, which is also all that a narrow lane can show.
    pub fn of(style: NoteStyle, lane: u8, lanes: u8, area: Rect) -> Option<Self> {
        let (bitmaps, is_mirrored, is_upended) = match (style, arrow_of(lane, lanes)) {
            _ if area.width < Self::COLUMNS => return None,
            (NoteStyle::Bars, _) => return None,
            (NoteStyle::Circles, _) | (_, None) => (CIRCLE, false, false),
            (_, Some(eighths)) => {
                let bitmaps = [RIGHT, DOWN_RIGHT, DOWN, DOWN_RIGHT][usize::from(eighths % 4)];
                (bitmaps, (3..=5).contains(&eighths), eighths > 4)
            }
        };
        let rows = bitmaps[usize::from(area.height < ROWS_FOR_LARGE)];
        Some(Self { rows, is_mirrored, is_upended })
    }

    /// `middle` is in eighths of a row from the top of the screen. Only `lane` is drawn on.
    pub fn draw(self, sheet: &mut Sheet, lane: Rect, middle: i32, shade: Rgb) {
        let height = self.rows.len();
        let top = (middle - 2 * height as i32 + 2).div_euclid(4);
        for (index, half) in (top..).take(height).enumerate() {
            let Ok(y) = u16::try_from(half.div_euclid(2)) else { continue };
            let bits = self.rows[if self.is_upended { height - 1 - index } else { index }];
            // Lit from above, which parts two that overlap.
            let shade = mix(shade, DEEP, 0.3 * (index as f32 / (height - 1) as f32).powi(2));
            for column in (0..Self::COLUMNS).filter(|_| (lane.y..lane.bottom()).contains(&y)) {
                let bit = if self.is_mirrored { column } else { Self::COLUMNS - 1 - column };
                if bits >> bit & 1 == 1 {
                    let x = lane.x + (lane.width - Self::COLUMNS) / 2 + column;
                    sheet.half(x, y, half % 2 == 1, shade);
                }
            }
        }
    }
}
