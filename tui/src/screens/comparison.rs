//! What a lane level is measured against: the ghost of the best replay, a loop's earlier passes, or
//! the other racers.

use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, Rgb};
use downbeat_view::{LaneScene, PracticeView, Race};
use ratatui::layout::Rect;

use super::Cut;
use super::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width};
use crate::art::mix;

/// The loop's part of a progress bar.
const LOOPED: Rgb = GOLD;

/// The most rows that `card` takes.
pub fn card_rows(scene: &LaneScene) -> u16 {
    let placings = if scene.placings.is_empty() { 0 } else { scene.placings.len() as u16 + 3 };
    placings + 4 * u16::from(scene.race.is_some()) + 10 * u16::from(scene.practice.is_some())
}

/// Beside the highway, at the top of `wing`.
pub fn card(sheet: &mut Sheet, mut wing: Rect, scene: &LaneScene) {
    wing.cut_top((wing.height > 20).into());
    if let Some(race) = scene.race {
        let mut inside = sheet.card(wing.cut_top(3), "GHOST", DUSK);
        sheet.text(inside.cut_top(1), &race.figure(), bold(race.colour()).right());
        race_bar(sheet, inside, race);
    } else if let Some(practice) = &scene.practice {
        passes(sheet, wing, practice);
    } else if !scene.placings.is_empty() {
        let mut inside = sheet.card(wing.cut_top(scene.placings.len() as u16 + 1), "RACE", DUSK);
        for (place, placing) in (1..).zip(&scene.placings) {
            let (mut line, shade) = (inside.cut_top(1), placing.colour());
            if line.width >= 16 {
                sheet.text(
                    line.cut_right(width(&placing.score) + 1),
                    &placing.score,
                    plain(shade).right(),
                );
            }
            sheet.text(line, &format!("{place} {}", placing.name), bold(shade));
        }
    }
}

/// In the scene, cut off the right of the progress bar's `line`.
pub fn strip(sheet: &mut Sheet, line: &mut Rect, scene: &LaneScene) {
    if let Some(race) = scene.race {
        sheet.text(line.cut_right(9), &race.figure(), bold(race.colour()).right());
        race_bar(sheet, line.cut_right(if line.width > 90 { 25 } else { 15 }), race);
        sheet.text(line.cut_right(8), "ghost ", plain(DUSK).right());
    } else if let Some(practice) = &scene.practice {
        let last = practice.passes.first().map(|pass| ("last", &pass.accuracy, pass.colour()));
        let best = practice.best.as_ref().map(|best| ("best", best, CYAN));
        let pass = practice.pass.to_string();
        for (label, figure, shade) in best.into_iter().chain(last).chain([("pass", &pass, PALE)]) {
            sheet.text(line.cut_right(width(figure)), figure, bold(shade));
            sheet.text(line.cut_right(7).cut_right(5), label, plain(DUSK));
        }
        sheet.text(line.cut_right(width(&practice.bars) + 2), &practice.bars, bold(LOOPED).right());
        line.cut_right(1);
    } else {
        // The leaders, as many as fit, and always the player.
        let room = usize::from(line.width.saturating_sub(12) / 22).max(1);
        let own = scene.placings.iter().position(|placing| placing.is_own).unwrap_or(0);
        let is_shown = |place: usize| place == own || place < room - usize::from(own >= room);
        for (place, placing) in scene.placings.iter().enumerate().rev().filter(|it| is_shown(it.0))
        {
            let name: String = placing.name.chars().take(8).collect();
            let words = format!("{} {name} {}", place + 1, placing.score);
            sheet.text(line.cut_right(width(&words) + 2), &words, bold(placing.colour()).right());
        }
    }
}

/// The song as a line, or in practice with only the loop lit.
pub fn progress(sheet: &mut Sheet, line: Rect, scene: &LaneScene) {
    let Some(practice) = &scene.practice else {
        return sheet.gauge(line, scene.progress, mix(CYAN, DUSK, 0.5), FAINT);
    };
    let [first, last] = practice.span.map(|share| line.x + cell(share, line.width));
    sheet.rule(line, '─', FAINT);
    sheet.rule(Rect { x: first, width: last + 1 - first, ..line }.intersection(line), '━', LOOPED);
    sheet.mark(line.x + cell(scene.progress, line.width), line.y, '●', LIMELIGHT);
}

/// Marks the loop beside an upright progress meter, on the rows of `edge`.
pub fn bracket(sheet: &mut Sheet, edge: Rect, practice: &PracticeView) {
    let [foot, head] = practice.span.map(|share| edge.bottom() - 1 - cell(share, edge.height));
    sheet.rule(Rect { y: head, height: foot + 1 - head, ..edge }, '▌', LOOPED);
}

/// Which of `count` cells lies this far along them.
fn cell(share: f32, count: u16) -> u16 {
    ((share * f32::from(count)) as u16).min(count.saturating_sub(1))
}

/// The ghost runs in the middle, and the player to its right when ahead.
fn race_bar(sheet: &mut Sheet, line: Rect, race: Race) {
    let line = Rect { height: 1, ..line }.intersection(line);
    let reach = line.width.saturating_sub(1) / 2;
    let ghost = line.x + reach;
    let columns = (race.lean().abs() * f32::from(reach)).ceil() as u16;
    let player = if race.lead < 0 { ghost - columns } else { ghost + columns };
    sheet.rule(line, '─', FAINT);
    let gap = Rect { x: ghost.min(player), width: columns, ..line };
    sheet.rule(gap, '━', mix(race.colour(), DEEP, 0.3));
    sheet.mark(ghost, line.y, '○', PALE);
    sheet.mark(player, line.y, '●', race.colour());
}

fn passes(sheet: &mut Sheet, mut wing: Rect, practice: &PracticeView) {
    let rows = 2 + practice.passes.len() as u16 + 2 * u16::from(practice.best.is_some());
    let mut inside = sheet.card(wing.cut_top(rows), &practice.bars.to_uppercase(), LOOPED);
    sheet.text(inside.cut_top(1), &format!("Pass {}", practice.pass), bold(LIMELIGHT));
    if let Some(best) = &practice.best {
        let mut line = inside.cut_bottom(1);
        sheet.text(line.cut_right(7), best, bold(CYAN).right());
        sheet.text(line, "Best", plain(DUSK));
        sheet.rule(inside.cut_bottom(1), '─', FAINT);
    }
    for pass in &practice.passes {
        let mut line = inside.cut_top(1);
        sheet.text(line.cut_right(7), &pass.accuracy, bold(pass.colour()).right());
        if line.width >= 11 {
            sheet.text(line.cut_right(2), if pass.is_clean { "★" } else { "" }, plain(GOLD));
            sheet.text(line.cut_right(6), &pass.rate, plain(PALE));
        }
        sheet.text(line, &pass.number.to_string(), plain(DUSK));
    }
}
