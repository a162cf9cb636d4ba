//! A battle's part of the HUD: the enemy's health, the skill, and the prompt.

use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA, Rgb};
use downbeat_view::{BattleView, FoeView, SkillView, View};
use ratatui::layout::Rect;

use crate::art::{self, LEFT, Sky, mix};
use crate::screens::Cut;
use crate::screens::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width, wrap, wrap_evenly};

/// How long a fired skill's name stays lit.
const FIRED_SECONDS: f32 = 1.0;

/// Its name, its health and a boss's phases, on one row.
pub fn foe(sheet: &mut Sheet, mut line: Rect, foe: &FoeView) {
    sheet.word(&mut line, &foe.foe.name(), bold(LIMELIGHT));
    health(sheet, line, foe);
}

fn health(sheet: &mut Sheet, mut line: Rect, foe: &FoeView) {
    if let Some((phase, phases)) = foe.phase {
        let text = format!(" {phase}/{phases}");
        sheet.text(line.cut_right(width(&text)), &text, bold(MAGENTA));
    }
    let eighths = (foe.health.clamp(0.0, 1.0) * f32::from(line.width) * 8.0).ceil() as u16;
    for at in line.positions() {
        match eighths.saturating_sub((at.x - line.x) * 8).min(8) {
            0 if !sheet.is_rich() => sheet.mark(at.x, at.y, '·', DUSK),
            filled => sheet.put(at.x, at.y, LEFT[usize::from(filled)], MAGENTA, FAINT),
        }
    }
}

/// Its charge on one row, or the key that fires it once that is full.
pub fn skill(sheet: &mut Sheet, mut line: Rect, skill: &SkillView, view: &View) {
    if skill.fired_age.is_some_and(|age| age < FIRED_SECONDS) {
        let band = sheet.ribbon(line, CYAN, LIMELIGHT);
        sheet.text(band, &format!("{}!", skill.name.to_uppercase()), bold(DEEP).centred());
    } else if skill.is_ready() {
        let glow = mix(GOLD, LIMELIGHT, if view.pulse.throb > 0.4 { 0.6 } else { 0.0 });
        let band = sheet.ribbon(line, glow, glow);
        sheet.text(band, &format!("{} ▸ {}", skill.key, skill.name), bold(DEEP).centred());
    } else {
        sheet.word(&mut line, &skill.name, plain(PALE));
        sheet.gauge(line, skill.charge, GOLD, FAINT);
    }
}

/// A boss's line and its trick, the prompt, or a skill that is ready. They go just above the notes,
/// where the eye is, and clear of the musician, the enemy's face and, if there is room, the rest of it.
pub fn prompt(sheet: &mut Sheet, sky: &Sky, battle: &BattleView, view: &View) {
    let mut room = sky.area;
    let foe = battle.foe.as_ref();
    if foe.is_some() {
        room = room.cut_left(sky.cheek);
    }
    room.cut_left(sky.gap.start);
    if let Some(trick) = foe.and_then(|foe| foe.trick.as_ref()) {
        let colour = if trick.is_foiled { GOLD } else { MAGENTA };
        if width(&trick.words) + 4 <= room.width {
            sheet.tag(&mut room.cut_bottom(1), &trick.words, colour);
        } else {
            plate(sheet, &mut room, &trick.words, colour);
        }
    }
    if foe.is_some() && sky.gap.len() >= 16 {
        room = room.cut_left(sky.gap.len() as u16);
    }
    if let Some((line, _)) = foe.and_then(|foe| foe.line.as_ref()) {
        plate(sheet, &mut room, &format!("“{line}”"), LIMELIGHT);
    }
    if let Some(prompt) = &battle.prompt {
        plate(sheet, &mut room, prompt, CYAN);
    } else if let Some(ready) = battle.skill.as_ref().filter(|skill| skill.is_ready()) {
        skill(sheet, room.cut_bottom(1).cut_left(22), ready, view);
    }
}

/// From the bottom of `room`.
fn plate(sheet: &mut Sheet, room: &mut Rect, words: &str, colour: Rgb) {
    let rows = wrap_evenly(words, room.width.saturating_sub(2));
    let widest = rows.iter().map(|row| width(row)).max().unwrap_or(0);
    let mut plate = room.cut_bottom(rows.len() as u16).cut_left(widest + 2);
    sheet.fill(plate, colour);
    for row in &rows {
        sheet.text(plate.cut_top(1).inset(1, 0), row, bold(DEEP));
    }
}

/// All of it, one part under another, for beside the highway.
pub fn wing(sheet: &mut Sheet, mut wing: Rect, battle: &BattleView, view: &View) {
    if let Some(shown) = &battle.skill {
        let line = wing.cut_top(1);
        sheet.fill(line, DEEP);
        skill(sheet, line.inset(1, 0), shown, view);
    }
    let trick = battle.foe.as_ref().and_then(|foe| Some(&foe.trick.as_ref()?.words));
    if let Some(prompt) = trick.or(battle.prompt.as_ref()) {
        let rows = wrap(prompt, wing.width.saturating_sub(2)).len() as u16;
        let mut inside = sheet.card(wing.cut_bottom(rows + 1), "", CYAN);
        sheet.paragraph(&mut inside, prompt, bold(LIMELIGHT));
    }
    if let Some(foe) = &battle.foe {
        let mut inside = sheet.card(wing.cut_top(3), "", MAGENTA);
        sheet.text(inside.cut_top(1), &foe.foe.name(), bold(LIMELIGHT));
        health(sheet, inside, foe);
    }
    art::enemy(battle, view, wing.cut_top(8), sheet.buffer, sheet.detail);
}
