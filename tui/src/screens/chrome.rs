//! What may lie on any screen: key hints, a notice, the replay transport and the count-in.

use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA};
use downbeat_view::{Hint, Target, Transport, ease_out};
use ratatui::layout::Rect;

use super::Cut;
use super::sheet::{DEEP, FAINT, Sheet, bold, plain, width, wrap};
use crate::art::mix;

/// As many as fit, centred. They close ranks before any is left out.
pub fn hints(sheet: &mut Sheet, line: Rect, hints: &[Hint]) {
    sheet.fill(line, DEEP);
    let span = |hints: &[Hint], pad: u16| -> u16 {
        hints.iter().map(|hint| width(&hint.keys) + width(&hint.does) + 3 + 2 * pad).sum()
    };
    let pad = u16::from(span(hints, 1) <= line.width);
    let fitting = (0..=hints.len()).rfind(|&count| span(&hints[..count], pad) <= line.width + 2);
    let hints = &hints[..fitting.unwrap_or(0)];
    let mut line = line.middle(span(hints, pad).saturating_sub(2), 1);
    for (index, hint) in hints.iter().enumerate() {
        let whole = Rect { width: width(&hint.keys) + width(&hint.does) + 1 + 2 * pad, ..line };
        // Each of two arrows takes half of its target.
        let is_pair = hint.keys.chars().filter(|letter| "↑↓←→".contains(*letter)).count() > 1;
        let cap = line.cut_left(width(&hint.keys) + 2 * pad);
        sheet.target(if is_pair { cap } else { whole }, Target::Hint(index));
        sheet.fill(cap, FAINT);
        sheet.text(cap, &hint.keys, bold(LIMELIGHT).centred());
        line.cut_left(1);
        sheet.word(&mut line, &hint.does, plain(DUSK));
        line.cut_left(1);
    }
}

pub fn notice(sheet: &mut Sheet, mut area: Rect, notice: &str) {
    for text in wrap(notice, area.width - 4).iter().take(3) {
        let band = area.cut_top(1).middle(width(text) + 4, 1);
        sheet.pictures.retain(|(_, place)| !place.intersects(band));
        let band = sheet.ribbon(band, CYAN, mix(CYAN, LIMELIGHT, 0.5));
        sheet.text(band, text, plain(DEEP).centred());
    }
}

pub fn transport(sheet: &mut Sheet, mut line: Rect, transport: &Transport) {
    sheet.fill(line, DEEP);
    let (state, accent) = if transport.paused { ("PAUSED", GOLD) } else { ("REPLAY", CYAN) };
    line = line.inset(1, 0);
    sheet.tag(&mut line, state, accent);
    sheet.text(line.cut_right(width(&transport.label)), &transport.label, bold(LIMELIGHT));
    let track = sheet.target(line.inset(2, 0), Target::Timeline);
    sheet.gauge(track, transport.progress, accent, FAINT);
    let last = f32::from(track.width.saturating_sub(1));
    let column = |along: f32| track.x + (along.clamp(0.0, 1.0) * last).round() as u16;
    for miss in &transport.misses {
        sheet.mark(column(*miss), track.y, '╳', MAGENTA);
    }
    sheet.mark(column(transport.progress), track.y, '●', LIMELIGHT);
}

pub fn count_in(sheet: &mut Sheet, area: Rect, number: u8, age: f32) {
    let area = if area.height >= 9 { area.middle(20, 9) } else { area.middle(12, 6) };
    let inside = sheet.card(area, "", GOLD);
    let shade = mix(LIMELIGHT, GOLD, ease_out(age * 3.0));
    sheet.display(inside, &number.to_string(), bold(shade).centred());
}
