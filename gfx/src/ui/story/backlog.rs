//! What has been said, with the latest line at the bottom.

use downbeat_view::Line;
use glam::vec2;

use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, body, display, slab};
use crate::ui::{Groove, widgets};

pub fn draw(canvas: &mut Canvas, lines: &[Line], groove: Groove) {
    canvas.fill(slab(0.0, 0.0, canvas.size.x, canvas.size.y).upright(), INK.faded(0.88));
    canvas.page(|page| {
        // The screen's age is not the backlog's, so nothing slides in.
        widgets::heading(page, "Backlog", Groove { calm: true, ..groove });
        let style = body(18.0).within(690.0);
        let mut top = 504.0;
        for line in lines.iter().rev() {
            let height = page.paragraph_height(&line.text, style, 4);
            top -= height + 12.0;
            if top < 88.0 {
                break;
            }
            let colour = line.speaker.map_or(RAISED, |speaker| rgb(speaker.colour()));
            page.fill(slab(176.0, top, 4.0, height).upright(), colour);
            if let Some(speaker) = line.speaker {
                let name = display(18.0).colour(colour).right();
                page.text(&speaker.name().to_uppercase(), vec2(162.0, top + 11.0), name);
            }
            let ink = if line.speaker.is_some() { CREAM } else { DUSK.mix(CREAM, 0.3) };
            page.paragraph(&line.text, vec2(194.0, top + 11.0), style.colour(ink), 4);
        }
    });
}
