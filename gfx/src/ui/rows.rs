//! Lists of buttons and settings, with scrolling.

use downbeat_view::{Menu, Row, Value, scrolled};

use super::prelude::*;

const PITCH: f32 = 35.0;
/// Only a label or a value of more letters than this gives way to the other.
const LETTERS_SHORT: usize = 12;

/// As many entries as there is room for, keeping the selected one near the middle.
pub fn list<'a>(
    count: usize,
    selected: usize,
    pitch: f32,
    groove: Groove,
    entry: impl Fn(usize) -> Element<'a> + 'a,
) -> Element<'a> {
    let list = painted(move |canvas, area| {
        let room = ((area.height + TIGHT) / pitch).round() as usize;
        let shown = scrolled(count, room, selected, canvas.anchor);
        let pitch = (area.height + TIGHT) / shown.len() as f32;
        // The selected one comes last, to lie over its neighbours.
        let others = shown.clone().filter(|index| *index != selected);
        for index in others.chain(shown.contains(&selected).then_some(selected)) {
            let place = index - shown.start;
            let bar = slab(area.x, area.y + place as f32 * pitch, area.width, pitch - TIGHT);
            let away = groove.away(place);
            entry(index).slid(-90.0 * away, 0.0).faded(1.0 - away).draw(canvas, bar);
        }
        if shown.len() < count {
            let track = slab(area.x - 22.0, area.y, 9.0, area.height).upright();
            let length = (shown.len() as f32 / count as f32).max(0.05);
            let top = (1.0 - length) * shown.start as f32 / (count - shown.len()) as f32;
            canvas.fill(track, INK);
            canvas.fill(track.layer(top, top + length).edged(INK, 2.0), CYAN);
        }
    });
    list.height(count as f32 * pitch - TIGHT).shrink().when(count > 0)
}

pub fn menu(menu: &Menu, groove: Groove) -> Element<'_> {
    list(menu.rows.len(), menu.selected, PITCH, groove, move |index| {
        let is_selected = index == menu.selected;
        button(
            setting(&menu.rows[index], index, is_selected),
            Target::Row(index),
            is_selected,
            groove,
        )
    })
}

pub fn button(face: Element, target: Target, is_selected: bool, groove: Groove) -> Element {
    face.target(target).under(move |canvas, area| match (is_selected, canvas.is_hovered(target)) {
        (true, _) => {
            let area = area.sheared(GAP).grown(5.0, HAIR).inked();
            canvas.fill(area.casting(MAGENTA, 3.5 + 2.5 * groove.throb), CREAM);
        }
        (_, true) => canvas.fill(area.sheared(GAP).edged(CYAN, HAIR), RAISED),
        _ => canvas.fill(area.sheared(GAP).edged(INK, HAIR), PANEL),
    })
}

/// The colour of words on a button.
pub fn ink(is_selected: bool) -> Colour {
    if is_selected { INK } else { CREAM }
}

fn setting(setting: &Row, index: usize, is_selected: bool) -> Element<'_> {
    let (colour, accent) = if is_selected { (INK, MAGENTA) } else { (CYAN, DUSK) };
    let words = |words| yielding(words, body(PLAIN).colour(colour).right());
    let step = |way| arrow(way, Target::Step(index, way), accent);
    let track = |full: f32, length| {
        let track = painted(move |canvas, area| {
            let (track, colour) = (area.thinned(10.0), if is_selected { accent } else { colour });
            canvas.fill(track, INK);
            canvas.fill(track.part(0.0, full).edged(INK, 1.5), colour);
            if canvas.is_hovered(Target::Slider(index)) {
                canvas.inked_icon(Icon::Gem, track.at(full, 0.5), LARGE, GOLD);
            }
        });
        track.width(length).height(TITLE).shrink()
    };
    let value = match &setting.value {
        Value::None => Vec::new(),
        Value::Text(value) => vec![words(value).pad(GAP, 0.0)],
        Value::Choice(value) => vec![step(-1), words(value), step(1)],
        Value::Slider(value, full) => {
            let track = track(*full, 150.0).target(Target::Slider(index));
            vec![step(-1), track, words(value).width_min(72.0), step(1)]
        }
        Value::Progress(value, full) => {
            vec![track(*full, 240.0), words(value).pad(GAP, 0.0).width_min(150.0)]
        }
    };
    let label = yielding(&setting.label, display(18.0).colour(ink(is_selected))).pad(GAP, 0.0);
    let alert = maybe(setting.alert.as_ref(), |alert| chip(alert, MAGENTA, INK).shrink());
    row([label, space(), alert].into_iter().chain(value)).pad(GAP, 0.0)
}

fn yielding(words: &str, style: TextStyle) -> Element<'_> {
    if words.chars().count() > LETTERS_SHORT {
        text(words, style).shrink()
    } else {
        text(words, style)
    }
}

/// A sentence about the selected row. Its room is always the same, so that the rows stay still.
pub fn help(words: &str) -> Element<'_> {
    let note = paragraph(words, body(SMALL), 3).pad(WIDE, 6.0).hug(Align::Left);
    let note = note.backed(INK, |it| it.sheared(6.0));
    column([note.backed(CYAN, |it| it.sheared(6.0).part(0.0, 5.0 / it.width))]).height(BANNER)
}
