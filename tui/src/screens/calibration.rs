//! Calibration: the latest presses on a scale of milliseconds, and the marker to press by.

use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA};
use downbeat_view::{Calibration, CalibrationStep};
use ratatui::layout::Rect;

use super::Cut;
use super::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain};
use crate::art::{LEFT, mix};

pub fn draw(sheet: &mut Sheet, area: Rect, calibration: &Calibration) {
    let gap = u16::from(area.height >= 32);
    let mut area = area.inset(2, 0).middle(96, 32);
    sheet.display(area.cut_top(3 + gap), &calibration.title, bold(GOLD).centred());
    area.cut_top(1);
    let mut inside = sheet.card(area, "", CYAN).inset(1, gap);
    let mut words = inside.cut_top(3 + gap);
    sheet.paragraph(&mut words, &calibration.instruction, plain(PALE).centred());
    if let CalibrationStep::Picture { marker } = calibration.step {
        track(sheet, inside.cut_top(4 + gap), marker);
    }
    let mut figures = inside.cut_bottom(3).cut_bottom(2);
    let each = figures.width / (calibration.figures.len() as u16).max(1);
    for figure in &calibration.figures {
        let mut place = figures.cut_left(each);
        sheet.text(place.cut_top(1), &figure.label, plain(DUSK).centred());
        sheet.text(place, &figure.value, bold(LIMELIGHT).centred());
    }
    scale(sheet, inside.middle(inside.width, 12), calibration);
}

/// The marker comes from the right, by eighths of a column, and is due between the two arrows.
fn track(sheet: &mut Sheet, mut area: Rect, marker: f32) {
    let middle = area.x + (area.width - 1) / 2;
    sheet.mark(middle, area.cut_top(1).y, '▼', GOLD);
    sheet.mark(middle, area.cut_bottom(1).y, '▲', GOLD);
    let bed = mix(DEEP, FAINT, 0.5);
    sheet.fill(area, bed);
    sheet.rule(Rect { x: middle, width: 1, ..area }, '│', GOLD);
    let reach = f32::from(area.width / 2 - 2);
    let eighths = ((f32::from(middle) + marker.clamp(-1.0, 1.0) * reach) * 8.0).round() as u16;
    let (x, glyph) = (eighths / 8, LEFT[usize::from(eighths % 8)]);
    for y in area.y..area.bottom() {
        sheet.put(x, y, glyph, bed, LIMELIGHT);
        sheet.put(x + 1, y, glyph, LIMELIGHT, bed);
    }
}

/// Presses fall from the axis as they age, so a steady player draws a straight line.
fn scale(sheet: &mut Sheet, mut area: Rect, calibration: &Calibration) {
    let (labels, ends) = (area.cut_top(1), area.cut_top(1));
    let (axis, field) = (ends.inset(8, 0), area.inset(8, 0));
    let reach = (axis.width - 1) / 2;
    let x = |ms: f32| {
        let columns = calibration.place(ms) * f32::from(reach);
        (axis.x + reach).saturating_add_signed(columns.round() as i16)
    };
    sheet.rule(Rect { width: 2 * reach + 1, ..axis }, '─', mix(FAINT, DUSK, 0.4));
    for (ms, text) in calibration.ticks() {
        sheet.mark(x(ms), axis.y, '┼', DUSK);
        sheet.rule(Rect { x: x(ms), width: 1, ..field }, '┊', FAINT);
        sheet.text(Rect::new(x(ms) - 3, labels.y, 7, 1), &text, plain(DUSK).centred());
    }
    sheet.text(ends, "early", bold(CYAN));
    sheet.text(ends, "late", bold(MAGENTA).right());
    sheet.rule(Rect { x: x(calibration.offset_ms), width: 1, ..field }, '│', GOLD);
    sheet.mark(x(calibration.offset_ms), axis.y, '▼', GOLD);
    let is_fresh = calibration.tap_glow() > 0.0;
    for (age, &ms) in (0..10_u16).zip(calibration.taps_ms.iter().rev()).rev() {
        let shade = match age {
            0 if is_fresh => LIMELIGHT,
            _ => mix(CYAN, FAINT, f32::from(age) * 0.06),
        };
        let y = field.y + age * field.height.min(10) / 10;
        sheet.mark(x(ms), y, if age == 0 { '◆' } else { '●' }, shade);
    }
}
