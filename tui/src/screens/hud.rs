//! How a lane level is going. The highway stands these parts beside its lanes, and the scene view
//! lays them along its edges.

use downbeat_view::Grade;
use downbeat_view::Verdict;
use downbeat_view::palette::{self, CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA, Rgb};
use downbeat_view::words::thousands;
use downbeat_view::{LaneScene, View, ease_out};
use ratatui::layout::Rect;

use super::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width};
use super::story::battle;
use super::{Cut, comparison};
use crate::art::{self, mix};

/// The scene view. Returns a place where something large would hide no note.
pub fn scene(sheet: &mut Sheet, mut area: Rect, scene: &LaneScene, view: &View) -> Rect {
    let (top, bottom) = (area.cut_top(2), area.cut_bottom(1));
    let sky = art::scene(scene, view, area, sheet.buffer, sheet.detail);
    sheet.fill(top, DEEP);
    sheet.fill(bottom, DEEP);

    let mut top = top.inset(1, 0);
    let mut line = top.cut_top(1);
    sheet.text(line.cut_right(9), &thousands(scene.score), bold(LIMELIGHT).right());
    sheet.text(line.cut_right(8), &scene.accuracy, plain(GOLD));
    collected(sheet, line.cut_right(8).cut_right(7), scene);
    let title_room = line.width.saturating_sub(badges_width(scene) + 1).max(12);
    sheet.text(line.cut_left(width(&scene.title).min(title_room)), &scene.title, bold(LIMELIGHT));
    line.cut_left(1);
    badges(sheet, line, scene);
    if let Some(foe) = scene.battle.as_ref().and_then(|battle| battle.foe.as_ref()) {
        battle::foe(sheet, top.cut_right(top.width * 3 / 5), foe);
        top.cut_right(2);
    }
    comparison::strip(sheet, &mut top, scene);
    comparison::progress(sheet, top, scene);

    let mut bottom = bottom.inset(1, 0);
    let side = bottom.width * 3 / 10;
    let (left, mut right) = (bottom.cut_left(side), bottom.cut_right(side).cut_right(26));
    right.cut_left(2);
    sheet.word(&mut right, "♥", bold(scene.health_colour()));
    sheet.gauge(right, scene.health, scene.health_colour(), FAINT);
    error_bar(sheet, bottom.middle(45, 1), scene);

    // More lanes than this leave no sky to write on.
    if scene.keys.len() <= 8 {
        let is_tall = area.height >= 30;
        let mut band = area.inset(2, is_tall.into()).cut_top(4 + u16::from(is_tall));
        if scene.battle.as_ref().is_some_and(|battle| battle.foe.is_some()) {
            band = band.cut_left(sky.gap.end.saturating_sub(2));
            let corner = band.cut_right(12);
            if scene.combo_colour().is_some() {
                // A boss's arm may reach behind it.
                sheet.fill({ corner }.cut_bottom(2).cut_right(5), DEEP);
            }
            combo(sheet, corner, scene);
        } else {
            combo(sheet, band, scene);
        }
        large_verdict(sheet, band.middle(29, 4), scene);
    } else {
        verdict(sheet, left, scene);
    }
    if let Some(shown) = &scene.battle {
        battle::prompt(sheet, &sky, shown, view);
        if let Some(skill) = &shown.skill {
            battle::skill(sheet, { left }.cut_left(left.width.min(32) - 1), skill, view);
        }
    }
    // A foe's defeat is left in sight, and so is the musician.
    let has_foe = scene.battle.as_ref().is_some_and(|battle| battle.foe.is_some());
    let above = Rect { width: sky.gap.end, height: (area.height / 3).max(9), ..area };
    ending(sheet, if has_foe { above.intersection(area) } else { area }, scene);
    Rect { height: area.height / 3, ..area }
}

pub fn collected(sheet: &mut Sheet, line: Rect, scene: &LaneScene) {
    if scene.collected > 0 {
        sheet.text(line, &format!("◆ {}", scene.collected), plain(CYAN));
    }
}

pub fn badges_width(scene: &LaneScene) -> u16 {
    scene.badges.iter().chain([&scene.chart]).map(|text| width(text) + 4).sum()
}

/// The chart's name, then each badge: on one row if they fit, or else on a row each.
pub fn badges(sheet: &mut Sheet, mut area: Rect, scene: &LaneScene) {
    let is_stacked = area.height > 1 && badges_width(scene) > area.width;
    let badges = scene.badges.iter().map(|badge| (badge, FAINT));
    for (text, back) in [(&scene.chart, MAGENTA)].into_iter().chain(badges) {
        let mut place = if is_stacked { area.cut_top(1) } else { area.cut_left(width(text) + 4) };
        if width(text) + 2 > place.width {
            sheet.text(place, text, plain(PALE));
        } else if !text.is_empty() {
            sheet.tag(&mut place, text, back);
        }
    }
}

/// Against the right edge: the number, and the word on the last row.
pub fn combo(sheet: &mut Sheet, mut area: Rect, scene: &LaneScene) {
    if let Some(shade) = scene.combo_colour() {
        sheet.text(area.cut_bottom(1), "COMBO", bold(DUSK).right());
        if area.width < 16 {
            area = area.cut_bottom(1);
        }
        sheet.display(area, &scene.combo.to_string(), bold(mix(shade, DEEP, 0.15)).right());
    }
}

/// On one row, with early to its left and late to its right, so that the side alone tells which.
pub fn verdict(sheet: &mut Sheet, mut line: Rect, scene: &LaneScene) {
    let Some(verdict @ Verdict { word, lean, .. }) = &scene.verdict else { return };
    sheet.text(line, word, bold(fresh(verdict)).centred());
    let side = line.width.saturating_sub(width(word)) / 2;
    match *lean {
        Some(lean @ "early") => {
            sheet.text(line.cut_left(side), &format!("{lean} ◂ "), plain(CYAN).right())
        }
        Some(lean) => sheet.text(line.cut_right(side), &format!(" ▸ {lean}"), plain(MAGENTA)),
        None => 0,
    };
}

/// In display type, with early or late on the last row.
fn large_verdict(sheet: &mut Sheet, mut area: Rect, scene: &LaneScene) {
    let Some(verdict @ Verdict { word, lean, .. }) = &scene.verdict else { return };
    if let Some(lean) = *lean {
        let mut place = area.cut_bottom(1).middle(width(lean) + 4, 1);
        sheet.tag(&mut place, lean, if lean == "early" { CYAN } else { MAGENTA });
    }
    sheet.display(area.cut_top(3), word, bold(fresh(verdict)).centred());
}

/// A verdict flares as it comes, so that a run of the same one can be told from a single.
fn fresh(verdict: &Verdict) -> Rgb {
    mix(palette::tier(verdict.tier), LIMELIGHT, if verdict.age < 0.05 { 0.6 } else { 0.0 })
}

/// The two windows as a line, with a tick for each of the latest hits.
pub fn error_bar(sheet: &mut Sheet, mut line: Rect, scene: &LaneScene) {
    if line.width >= 29 {
        sheet.text(line.cut_left(6), "early", plain(DUSK));
        sheet.text(line.cut_right(6), "late ", plain(DUSK).right());
    }
    let reach = line.width.saturating_sub(1) / 2;
    let columns = |error_ms: f32| scene.error_place(error_ms) * f32::from(reach);
    let x = |error_ms| (line.x + reach).saturating_add_signed(columns(error_ms).round() as i16);
    for column in x(-scene.good_ms)..=x(scene.good_ms) {
        let is_perfect = (x(-scene.perfect_ms)..=x(scene.perfect_ms)).contains(&column);
        let (glyph, grade) =
            if is_perfect { ('━', Grade::Perfect) } else { ('─', Grade::Good) };
        sheet.mark(column, line.y, glyph, mix(palette::grade(grade), DEEP, 0.55));
    }
    sheet.mark(x(0.0), line.y, '┿', DUSK);
    for (index, hit) in scene.errors.iter().enumerate() {
        let (glyph, shade) = match hit.age {
            _ if hit.strength() == 0.0 => continue,
            _ if index + 1 == scene.errors.len() => ('┃', LIMELIGHT),
            ..1.0 => ('┃', palette::grade(hit.grade)),
            _ => ('│', mix(palette::grade(hit.grade), DEEP, 0.35)),
        };
        sheet.mark(x(hit.error_ms), line.y, glyph, shade);
    }
}

/// A band that opens across `area` as the level ends.
pub fn ending(sheet: &mut Sheet, area: Rect, scene: &LaneScene) {
    let Some((word, accent, age)) = scene.ending_call() else { return };
    let columns = (f32::from(area.width) * ease_out(age * 4.0)) as u16;
    let mut band = Rect { height: area.height * 2 / 3, ..area }.middle(columns, 6);
    sheet.fill(band, DEEP);
    sheet.rule(band.cut_top(1), '▔', accent);
    sheet.rule(band.cut_bottom(1), '▁', accent);
    sheet.display(band, word, bold(accent).centred());
}
