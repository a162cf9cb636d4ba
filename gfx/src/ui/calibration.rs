//! The latency screen. Nothing here moves to the beat, which would bias the player.

use downbeat_view::{Calibration, CalibrationStep};
use glam::vec2;

use super::draw::colour::*;
use super::draw::{Align, Canvas, Icon, Slab, body, display, slab};
use super::{Groove, widgets};

/// The scale of presses runs this far each way.
const REACH_MS: f32 = 150.0;

pub fn draw(page: &mut Canvas, calibration: &Calibration) {
    widgets::heading(page, &calibration.title, Groove { age: 0.0, throb: 0.0, calm: true });
    widgets::panel(page, slab(130.0, 100.0, 700.0, 392.0), CYAN);
    let style = body(18.0).centred().within(620.0);
    page.paragraph(&calibration.instruction, vec2(480.0, 130.0), style, 3);
    let struck = calibration.tap_age.map_or(0.0, |age| widgets::fading(age, 0.2, 0.2));
    let well = slab(180.0, 196.0, 600.0, 76.0).upright();
    page.fill(well, INK);
    let centre = well.centre();
    match calibration.step {
        CalibrationStep::Sound => {
            page.icon(Icon::Ring, centre, 58.0 + 10.0 * struck, RAISED.mix(GOLD, struck));
            page.icon(Icon::Note, centre, 32.0, DUSK.mix(CREAM, struck));
        }
        CalibrationStep::Picture { marker } => {
            let line = slab(centre.x - 2.0, well.y, 4.0, well.height).upright();
            page.fill(line, CREAM.mix(GOLD, struck));
            page.inked_icon(Icon::Gem, centre + vec2(marker * 276.0, 0.0), 44.0, CYAN);
        }
    }
    presses(page, calibration, slab(180.0, 296.0, 600.0, 72.0).upright());
    let share = 1.0 / calibration.figures.len() as f32;
    for (index, figure) in calibration.figures.iter().enumerate() {
        let x = well.at((index as f32 + 0.5) * share, 0.5).x;
        widgets::caption(page, &figure.label, vec2(x, 424.0), Align::Centre);
        let style = display(28.0).colour(GOLD).centred().within(well.width * share - 12.0);
        page.text(&figure.value, vec2(x, 452.0), style);
    }
}

/// The latest presses run down a scale from early to late.
fn presses(page: &mut Canvas, calibration: &Calibration, scale: Slab) {
    let reach = (calibration.farthest_ms() / REACH_MS).ceil().max(1.0) * REACH_MS;
    let place = |error_ms: f32, down: f32| scale.at(0.5 + 0.48 * error_ms / reach, down);
    page.fill(scale, NIGHT);
    for step in -3..=3_i8 {
        let error_ms = f32::from(step) * reach / 3.0;
        let colour = if step == 0 { DUSK } else { RAISED };
        page.line(place(error_ms, 0.0), place(error_ms, 1.0), 1.5, colour);
        let label = match step {
            -3 => "early".into(),
            0 => "0".into(),
            3 => "late".into(),
            _ => format!("{error_ms:+.0} ms"),
        };
        page.text(&label, place(error_ms, 1.2), body(13.0).colour(DUSK).centred());
    }
    let offset = calibration.offset_ms;
    page.line(place(offset, 0.0), place(offset, 1.0), 3.0, GOLD);
    page.pointer(Icon::Triangle, place(offset, -0.08), 14.0, 90.0, GOLD);
    for (older, error_ms) in calibration.taps_ms.iter().rev().enumerate().rev() {
        let (size, colour) = match older {
            0 => (16.0, CREAM),
            _ => (11.0, CYAN.mix(RAISED, older as f32 / 14.0)),
        };
        page.inked_icon(Icon::Gem, place(*error_ms, 0.85 - 0.08 * older as f32), size, colour);
    }
}
