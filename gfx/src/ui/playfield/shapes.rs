//! The outline that a lane's notes and its trigger share.

use downbeat_view::{NoteStyle, arrow_of};

use super::geometry::FieldGeometry;
use crate::ui::prelude::*;

#[derive(Clone, Copy)]
pub struct NoteOutline {
    pub style: NoteStyle,
    /// For an arrow, in eighths of a turn.
    pointing: Option<u8>,
    pub size: Vec2,
}

impl NoteOutline {
    pub fn of(style: NoteStyle, field: &FieldGeometry, lane: u8) -> Self {
        let width = field.lane(lane).width;
        let size = match style {
            NoteStyle::Bars => vec2(width - HAIR, (width * 0.3).clamp(15.0, 22.0)),
            NoteStyle::Circles => Vec2::splat(width * 0.9),
            NoteStyle::Arrows => Vec2::splat(width * 0.92),
        };
        Self { style, pointing: arrow_of(lane, field.lanes()), size }
    }

    /// Larger by this much on each side. A bar already fills its lane, so it only gets higher.
    pub fn grown(self, by: f32) -> Self {
        let across = if self.style == NoteStyle::Bars { 0.0 } else { by };
        Self { size: self.size + 2.0 * vec2(across, by), ..self }
    }

    /// Of a hold's body.
    pub fn stem_width(self) -> f32 {
        self.size.x * [0.76, 0.72, 0.56][self.style as usize]
    }

    /// Ink, then `rim`, then `fill`.
    pub fn draw(self, canvas: &mut Canvas, centre: Vec2, fill: Colour, rim: Colour) {
        let rim_width = (self.size.min_element() * 0.06).clamp(1.6, 3.2);
        let corner = centre - self.size / 2.0;
        let area = slab(corner.x, corner.y, self.size.x, self.size.y);
        match (self.style, self.pointing) {
            (NoteStyle::Bars, _) => canvas.pill(area, 5.0, [fill, rim], rim_width),
            (NoteStyle::Circles, _) => canvas.pill(area, self.size.x, [fill, rim], rim_width),
            (NoteStyle::Arrows, pointing) => {
                let icon = if pointing.is_some() { Icon::Arrow } else { Icon::Panel };
                let degrees = 45.0 * f32::from(pointing.unwrap_or(0));
                canvas.posed(Transform::at(centre.x, centre.y).turned(degrees), |canvas| {
                    canvas.rimmed_icon(icon, self.size.x, [fill, rim], rim_width);
                });
            }
        }
    }
}
