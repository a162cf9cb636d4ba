//! The profile: a list of plays on the left, and the rating, strengths and lanes on the right.

use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA};
use downbeat_view::{LaneBars, ProfileView, RatingGraph, Target, View, count_up};
use ratatui::layout::Rect;

use super::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width};
use super::{Cut, menu};
use crate::art::mix;

pub fn draw(sheet: &mut Sheet, mut area: Rect, profile: &ProfileView, view: &View) {
    if !profile.entries.is_empty() {
        sheet.footer(&mut area, &profile.help, PALE);
    }
    let grown = count_up(view.age, view.look.reduced_motion);
    let gap = u16::from(area.height >= 32);
    let mut area = area.middle(140, 48).inset(1 + gap, gap);
    let mut left = area.cut_left(area.width * 9 / 20);
    area.cut_left(1 + gap);
    sheet.display(left.cut_top(3 + gap), "PROFILE", bold(GOLD));
    left.cut_top(gap);
    list(sheet, left, profile);

    let lanes_rows = if gap > 0 { 11 } else { 7 };
    lanes(sheet, area.cut_bottom(lanes_rows), &profile.lanes, grown);
    area.cut_bottom(gap);
    strengths(sheet, area.cut_bottom(6 + 4 * gap), profile, grown);
    area.cut_bottom(gap);
    rating(sheet, area, profile, grown);
}

fn list(sheet: &mut Sheet, area: Rect, profile: &ProfileView) {
    let mut inside = sheet.card(area, "", MAGENTA);
    let mut tabs = inside.cut_top(1);
    for (index, name) in profile.tabs.iter().enumerate() {
        let mut place = sheet.target(tabs.cut_left(width(name) + 4), Target::Tab(index));
        if index == profile.tab {
            sheet.tag(&mut place, name, CYAN);
        } else {
            sheet.text(place, name, plain(DUSK).centred());
        }
    }
    inside.cut_top(1);
    if profile.entries.is_empty() {
        return sheet.paragraph(&mut inside.inset(2, 1), &profile.help, plain(PALE).centred());
    }
    let pitch = if inside.height >= 26 { 3 } else { 2 };
    let room = (inside.height + pitch - 2) / pitch;
    for index in menu::scroll(sheet, &mut inside, room, profile.entries.len(), profile.selected) {
        let (entry, is_selected) = (&profile.entries[index], index == profile.selected);
        let mut place = sheet.target(inside.cut_top(pitch).cut_top(2), Target::Song(index));
        let line = place.cut_top(1);
        let mut line = if is_selected { sheet.highlight(line) } else { line.inset(1, 0) };
        let style = |colour| bold(if is_selected { DEEP } else { colour });
        sheet.text(line.cut_left(2), if is_selected { "▸" } else { "" }, style(GOLD));
        let figure = format!("★ {}", entry.figure);
        sheet.text(line.cut_right(width(&figure) + 1), &figure, style(GOLD).right());
        sheet.text(line, &entry.title, style(LIMELIGHT));
        let mut line = place.inset(1, 0);
        line.cut_left(2);
        sheet.text(line.cut_right(width(&entry.aside) + 1), &entry.aside, plain(CYAN).right());
        sheet.text(line, &entry.chart, plain(if is_selected { PALE } else { DUSK }));
    }
}

fn rating(sheet: &mut Sheet, area: Rect, profile: &ProfileView, grown: f32) {
    let mut inside = sheet.card(area, "SKILL RATING", GOLD);
    let caption = { area }.cut_top(1).cut_right(width(&profile.caption) + 2);
    sheet.fill(caption, DEEP);
    sheet.text(caption, &profile.caption, plain(PALE).centred());
    inside.cut_top(1);
    let number = inside.cut_left(if inside.width >= 56 { 24 } else { 15 });
    sheet.display(number.middle(number.width - 1, 5), &profile.rating, bold(GOLD).centred());
    graph(sheet, inside, &profile.graph, grown);
}

fn graph(sheet: &mut Sheet, mut area: Rect, graph: &RatingGraph, grown: f32) {
    let axis = area.cut_bottom(1);
    sheet.text(axis, &graph.ends[0], plain(DUSK));
    sheet.text(axis, &graph.ends[1], plain(DUSK).right());
    sheet.rule({ area }.cut_bottom(1), '▁', FAINT);
    let foot = if sheet.is_rich() { mix(MAGENTA, DEEP, 0.45) } else { GOLD };
    for (column, height) in area.columns().zip(graph.heights(area.width.into())) {
        sheet.column(column, height * grown, |up| mix(foot, GOLD, up));
    }
    if !graph.steps.is_empty() {
        let top = format!("{:.1}", graph.top());
        let corner = area.cut_top(1).cut_left(width(&top));
        sheet.fill(corner, DEEP);
        sheet.text(corner, &top, plain(DUSK));
    }
}

fn strengths(sheet: &mut Sheet, area: Rect, profile: &ProfileView, grown: f32) {
    let mut inside = sheet.card(area, "PATTERNS", CYAN);
    let pitch = 1 + u16::from(inside.height >= 8);
    inside.cut_top(pitch - 1);
    for (index, bar) in profile.strengths.iter().enumerate() {
        let mut line = sheet.target(inside.cut_top(pitch).cut_top(1), Target::Strength(index));
        sheet.text(line.cut_left(2), if bar.is_trained { "▸" } else { "" }, bold(GOLD));
        let name = if bar.is_trained { bold(GOLD) } else { plain(LIMELIGHT) };
        sheet.text(line.cut_left(11), &bar.name, name);
        sheet.text(line.cut_right(6), &bar.figure(), bold(bar.colour()).right());
        sheet.gauge(line, profile.fullness(bar) * grown, bar.colour(), FAINT);
    }
}

fn lanes(sheet: &mut Sheet, area: Rect, lanes: &LaneBars, grown: f32) {
    if lanes.accuracies.is_empty() {
        let inside = sheet.card(area, "LANES", CYAN).inset(2, 1);
        sheet.text(inside, "No plays yet", plain(DUSK));
        return;
    }
    let mut inside = sheet.card(area, &lanes.caption.to_uppercase(), CYAN).inset(1, 0);
    for hand in lanes.hands.iter().rev() {
        let line = inside.cut_bottom(1);
        sheet.text(line, &hand.label, plain(DUSK));
        sheet.text(line, &hand.value, plain(LIMELIGHT).right());
    }
    let mut inside = inside.inset(0, (inside.height > 6).into());
    let pitch = (inside.width + 1) / lanes.accuracies.len() as u16;
    inside =
        inside.middle((pitch * lanes.accuracies.len() as u16).saturating_sub(1), inside.height);
    for (lane, (height, colour)) in lanes.bars().enumerate() {
        let mut bar = inside.cut_left(pitch).cut_left(pitch.saturating_sub(1).max(1));
        let label = lanes.label(lane, bar.width.into());
        sheet.text(bar.cut_bottom(1), &label, plain(colour).centred());
        sheet.column(bar.middle(7, bar.height), height * grown * 0.9, |up| {
            mix(colour, DEEP, 0.4 - 0.4 * up)
        });
    }
}
