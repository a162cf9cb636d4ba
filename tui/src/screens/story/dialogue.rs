//! A scene: the cast above, and what is said in a box below.

use downbeat_view::palette::{CYAN, DUSK, GOLD, LIMELIGHT};
use downbeat_view::{Dialogue, Knock, Line, Row, Value, View};
use ratatui::layout::Rect;

use crate::art;
use crate::screens::sheet::{DEEP, FAINT, PALE, Sheet, bold, plain, width, wrap, wrap_evenly};
use crate::screens::{Cut, menu};

/// Longer lines are tiring to read.
const TEXT_COLUMNS_MAX: u16 = 92;

/// The columns and rows of a face in the text's own panel.
const CLOSE_UP: (u16, u16) = (22, 8);

pub fn draw(sheet: &mut Sheet, whole: Rect, talk: &Dialogue, view: &View) {
    let is_tall = whole.height >= 36;
    let mut stage = whole;
    let mut panel = stage.cut_bottom(if is_tall { 9 } else { 7 });
    art::theatre(&talk.theatre, talk.portrait, view, stage, sheet.buffer, sheet.detail);

    let mut top = whole.on_row(whole.y);
    if !talk.mode.is_empty() {
        sheet.tag(&mut top.cut_right(width(&talk.mode) + 4), &talk.mode, CYAN);
    }
    if !talk.caption.is_empty() {
        let mut place = whole.on_row(whole.y).middle(width(&talk.caption) + 4, 1);
        sheet.tag(&mut place, &talk.caption, FAINT);
    }
    if let Some(lines) = &talk.backlog {
        sheet.fill(panel, DEEP);
        return backlog(sheet, whole, lines);
    }

    talk.credits.iter().for_each(|lines| credits(sheet, stage, lines));

    // A long question with many answers takes rows from the picture.
    // Choices need the whole width.
    let has_own_place = art::theatre_has_portrait(&talk.theatre, stage) || !talk.choices.is_empty();
    let close_up = talk.portrait.filter(|_| !has_own_place);
    let beside = close_up.map_or(0, |_| CLOSE_UP.0 - 2);
    let columns = (whole.width - 8 - beside).min(TEXT_COLUMNS_MAX);
    let needed = (wrap(&talk.line.text, columns).len() + talk.choices.len()) as u16;
    let more = stage.cut_bottom((needed + 1).saturating_sub(panel.height));
    panel = more.union(panel);
    let accent = talk.line.accent();
    let mut inside = sheet.card(panel, "", accent);
    let margin = (whole.width - columns - beside) / 2;
    if let Some(who) = close_up {
        let (width, height) = (CLOSE_UP.0, CLOSE_UP.1.max(panel.height));
        let card = Rect { x: margin - 4, y: panel.bottom() - height, width, height };
        art::close_up(who, view, card, sheet.buffer, sheet.detail);
        panel.cut_left(beside);
        inside.cut_left(beside);
    }
    name_plate(sheet, panel.on_row(panel.y).middle(columns + 4, 1), talk);

    let mut inside = inside.middle(columns, inside.height);
    if talk.awaits_key() {
        let shade = if view.pulse.throb > 0.4 { LIMELIGHT } else { GOLD };
        sheet.mark(inside.right() + 1, inside.bottom() - 2, '▼', shade);
    }
    let spare = inside.height.saturating_sub(needed);
    inside.cut_top(spare.min(1));
    typed(sheet, &mut inside, talk);
    inside.cut_top((spare >= 2).into());
    talk.knock.into_iter().for_each(|knock| tune(sheet, inside.cut_top(1), knock));
    let row = |label: &String| Row { label: label.clone(), value: Value::None, alert: None };
    let rows: Vec<_> = talk.choices.iter().map(row).collect();
    menu::rows(sheet, inside.cut_top(rows.len() as u16), &rows, Some(talk.choice));
}

/// The lines that have gone by, as many as fit above the cast.
fn credits(sheet: &mut Sheet, mut stage: Rect, lines: &[String]) {
    stage.cut_top(1);
    let mut roll = stage.cut_top(stage.height / 4);
    sheet.veil(roll, 0.8);
    let rows = lines.iter().flat_map(|line| wrap_evenly(line, stage.width - 4));
    for (back, row) in rows.rev().enumerate() {
        sheet.text(
            roll.cut_bottom(1),
            &row,
            plain(if back < 2 { LIMELIGHT } else { PALE }).centred(),
        );
    }
}

/// The seven notes, spaced as they are heard. The player's own are in brackets.
fn tune(sheet: &mut Sheet, line: Rect, knock: Knock) {
    const BEAT_COLUMNS: f32 = 6.0;
    let line = line.middle(39, 1);
    for (index, beat) in Knock::BEATS.into_iter().enumerate() {
        let (mark, shade) = match (index < Knock::HEARD, index < knock.sounded) {
            (true, true) => (" ● ", CYAN),
            (true, false) => (" · ", DUSK),
            (false, true) => ("(●)", GOLD),
            (false, false) => ("( )", if index == knock.sounded { LIMELIGHT } else { DUSK }),
        };
        let place = Rect { x: line.x + (beat * BEAT_COLUMNS) as u16, width: 3, ..line };
        sheet.text(place, mark, bold(shade));
    }
}

/// Under whoever is speaking.
fn name_plate(sheet: &mut Sheet, mut line: Rect, talk: &Dialogue) {
    let Some(speaker) = talk.line.speaker else { return };
    let name = format!("  {}  ", speaker.name().to_uppercase());
    sheet.tag(&mut line, &name, speaker.colour());
}

/// Each row is laid out whole, and shown as far as it has been typed. Narration is centred.
fn typed(sheet: &mut Sheet, area: &mut Rect, talk: &Dialogue) {
    let text = &talk.line.text;
    let mut left = text.chars().take(talk.typed).filter(|letter| *letter != ' ').count();
    let wrap = if talk.line.speaker.is_some() { wrap } else { wrap_evenly };
    for row in wrap(text, area.width) {
        let is_typed = |letter: &char| {
            let is_typed = left > 0;
            left -= usize::from(is_typed && *letter != ' ');
            is_typed
        };
        let shown: String = row.chars().take_while(is_typed).collect();
        let line = area.cut_top(1);
        match talk.line.speaker {
            Some(_) => sheet.text(line, &shown, bold(LIMELIGHT)),
            None => sheet.text(line.middle(width(&row), 1), &shown, plain(PALE)),
        };
    }
}

/// The latest line is lowest.
fn backlog(sheet: &mut Sheet, whole: Rect, lines: &[Line]) {
    sheet.veil(whole, 0.72);
    let page = whole.inset(2, 1).middle(TEXT_COLUMNS_MAX + 4, whole.height);
    let mut page = sheet.card(page, "BACKLOG", CYAN).inset(1, 1);
    let mut names = page.cut_left(9);
    for (back, line) in lines.iter().rev().enumerate() {
        let rows = wrap(&line.text, page.width).len() as u16;
        if rows > page.height {
            break;
        }
        let (name, mut place) = (names.cut_bottom(rows).cut_left(7), page.cut_bottom(rows));
        let shade = match line.speaker {
            Some(speaker) => {
                sheet.text(name, speaker.name(), bold(speaker.colour()).right());
                if back == 0 { LIMELIGHT } else { PALE }
            }
            None => DUSK,
        };
        sheet.paragraph(&mut place, &line.text, plain(shade));
        names.cut_bottom(1);
        page.cut_bottom(1);
    }
}
