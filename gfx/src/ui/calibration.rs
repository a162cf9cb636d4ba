//! The latency screen. Nothing here moves to the beat, which would bias the player.

use downbeat_view::{Calibration, CalibrationStep};

use super::prelude::*;

pub fn screen(calibration: &Calibration) -> Element<'_> {
    let figures = calibration
        .figures
        .iter()
        .map(|it| figure(it, display(TITLE).colour(GOLD)).centred().grow());
    let parts = column([
        paragraph(&calibration.instruction, body(PLAIN).centred(), 3).height(64.0),
        painted(|canvas, area| well(canvas, area.upright(), calibration)).grow().below(GAP),
        painted(|canvas, area| presses(canvas, area.upright(), calibration)).grow().below(PAD),
        row(figures).gap(SNUG).height(56.0),
    ]);
    let card = panel(parts.gap(WIDE), CYAN).pad(MARGIN, WIDE).share(0.8).hug(Align::Centre);
    let still = Groove { age: 0.0, throb: 0.0, calm: true };
    page([heading(&calibration.title, still), card.grow().above(GAP).below(SNUG)])
}

fn well(canvas: &mut Canvas, area: Slab, calibration: &Calibration) {
    let struck = calibration.tap_glow();
    canvas.fill(area, INK);
    match calibration.step {
        CalibrationStep::Sound => {
            canvas.icon(Icon::Ring, area.centre(), 58.0 + 10.0 * struck, RAISED.mix(GOLD, struck));
            canvas.icon(Icon::Note, area.centre(), 32.0, DUSK.mix(CREAM, struck));
        }
        CalibrationStep::Picture { marker } => {
            canvas.rule(area, 0.5, TIGHT, CREAM.mix(GOLD, struck));
            canvas.inked_icon(Icon::Gem, area.at(0.5 + 0.46 * marker, 0.5), BANNER, CYAN);
        }
    }
}

/// The latest presses run down a scale from early to late.
fn presses(canvas: &mut Canvas, area: Slab, calibration: &Calibration) {
    canvas.fill(area, NIGHT);
    let (scale, across) = (area.grown(-SNUG, 0.0), |ms| 0.5 + calibration.place(ms) / 2.0);
    for (index, (error_ms, label)) in calibration.ticks().into_iter().enumerate() {
        canvas.rule(scale, across(error_ms), 1.5, if error_ms == 0.0 { DUSK } else { RAISED });
        let label = label + [" early", "", "", "", " late"][index];
        let under = scale.at(across(error_ms), 1.0) + Vec2::Y * SMALL;
        canvas.text(&label, under, body(FINE).colour(DUSK).centred());
    }
    let offset = across(calibration.offset_ms);
    canvas.rule(scale, offset, 3.0, GOLD);
    canvas.pointer(Icon::Triangle, scale.at(offset, 0.0) - Vec2::Y * 6.0, SMALL, 90.0, GOLD);
    for (older, error_ms) in calibration.taps_ms.iter().rev().enumerate().rev() {
        let (size, colour) = match older {
            0 => (PLAIN, CREAM),
            _ => (FINE, CYAN.mix(RAISED, older as f32 / 14.0)),
        };
        let at = scale.at(across(*error_ms), 0.15 + 0.08 * older as f32);
        canvas.inked_icon(Icon::Gem, at, size, colour);
    }
}
