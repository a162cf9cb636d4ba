//! The highway view: plain vertical lanes for reading fast charts, with the HUD beside them.
//!
//! The road is drawn at the full frame rate, so all that fades does so in a few steps: a cell that does not
//! change costs no bytes.

mod notes;
mod road;

use downbeat_view::palette::{DUSK, GOLD, LIMELIGHT, MAGENTA, Rgb};
use downbeat_view::words::thousands;
use downbeat_view::{Direction, HeroAct, LaneScene, Musician, View};
use ratatui::layout::Rect;

use super::sheet::{DEEP, FAINT, Sheet, bold, plain};
use super::{Cut, comparison, hud, story};
use crate::art::{self, mix};
use road::Road;

/// The musician beside the road, in one of two poses that change with the beat.
#[derive(Clone, Copy, PartialEq)]
pub struct Cameo {
    musician: Musician,
    is_striking: bool,
    area: Rect,
}

pub fn cameo(mut whole: Rect, scene: &LaneScene, view: &View) -> Option<Cameo> {
    let lanes = scene.keys.len().max(1) as u16;
    let wing = (whole.width - lanes * pitch(whole.width, lanes)) / 2 - 3;
    let rows = (whole.height - 10).min(14);
    let area =
        whole.cut_right(wing).cut_left(46).cut_bottom(rows + 1).cut_top(rows).middle(28, rows);
    // A change of pose costs the bytes of several frames, so it comes on the bar's first beat only.
    let is_striking = view.pulse.beat_in_bar == 0 && view.pulse.throb > 0.1;
    let has_room = area.y >= 7 + comparison::card_rows(scene);
    (wing >= 20 && scene.battle.is_none() && has_room).then_some(Cameo {
        musician: scene.musician,
        is_striking,
        area,
    })
}

impl Cameo {
    /// All of the backdrop is dimmed with it, so that the notes stay the brightest thing.
    pub fn draw(self, sheet: &mut Sheet) {
        let act = if self.is_striking { HeroAct::Attack { count: 0 } } else { HeroAct::Hold };
        art::musician(self.musician, act, 0.05, self.area, sheet.buffer, sheet.detail);
        sheet.veil(sheet.buffer.area, 0.25);
    }
}

/// The columns of the road, and how many lie from one lane to the next.
fn strip(whole: Rect, scene: &LaneScene) -> (Rect, u16) {
    let lanes = scene.keys.len().max(1) as u16;
    let pitch = pitch(whole.width, lanes);
    (whole.middle(lanes * pitch + 1, whole.height), pitch)
}

/// At least `columns` wide, about the middle of `strip`.
fn centred(strip: Rect, columns: u16) -> Rect {
    let columns = columns.max(strip.width);
    Rect { x: strip.x - (columns - strip.width) / 2, width: columns, ..strip }
}

/// The road, its place, and the row of the error bar beyond its keys.
fn lay_road(mut strip: Rect, pitch: u16, view: &View) -> (Road, Rect, Rect) {
    let is_down = view.look.direction == Direction::Down;
    let errors = if is_down { strip.cut_bottom(1) } else { strip.cut_top(1) };
    (Road::new(strip, pitch, view.look.direction), strip, errors)
}

/// Only what moves with the notes. Returns the cells that it has painted over.
pub fn draw_road(sheet: &mut Sheet, whole: Rect, scene: &LaneScene, view: &View) -> Rect {
    let (strip, pitch) = strip(whole, scene);
    let (road, strip, _) = lay_road(strip, pitch, view);
    road.pave(sheet, scene, view);
    hud::verdict(sheet, centred(strip, 23).on_row(road.verdict_row()), scene);
    notes::draw(sheet, &road, scene);
    road.keys(sheet, scene);
    strip
}

/// Returns a place where something large would hide no note.
pub fn draw(sheet: &mut Sheet, whole: Rect, scene: &LaneScene, view: &View) -> Rect {
    let (strip, pitch) = strip(whole, scene);
    let mut left = { whole }.cut_left(strip.x - whole.x);
    let mut right = { whole }.cut_right(whole.right() - strip.right());
    let (road, strip, errors) = lay_road(strip, pitch, view);
    let beside = |wing: Rect| Rect { y: strip.y, height: strip.height, ..wing };
    let (progress, health) = (beside(left.cut_right(2)), beside(right.cut_left(2)));
    sheet.fill(progress, DEEP);
    sheet.fill(health, DEEP);
    meter(sheet, { progress }.cut_left(1), scene.progress, '♪', DUSK);
    if let Some(practice) = &scene.practice {
        comparison::bracket(sheet, { progress }.cut_right(1).cut_top(strip.height - 1), practice);
    }
    meter(sheet, { health }.cut_right(1), scene.health, '♥', scene.health_colour());
    draw_road(sheet, whole, scene, view);
    let verdict = centred(strip, 23);
    let errors = centred(strip, (strip.width + 4).max(25)).on_row(errors.y);
    sheet.fill(errors, DEEP);
    hud::error_bar(sheet, errors.inset(1, 0).middle(49, 1), scene);

    let margin = left.width / 18;
    let mut left = left.inset(margin.min(2), 1).cut_right(46);
    let mut right = right.inset(margin.min(2), 1).cut_left(46);
    song_card(sheet, &mut left, scene);
    score_card(sheet, &mut right, scene);
    comparison::card(sheet, right, scene);
    if let Some(battle) = &scene.battle {
        story::battle::wing(sheet, right, battle, view);
    }
    let near = |wing: Rect, height| {
        Rect { y: road.verdict_row().max(wing.y + 4) - 3, height, ..wing }.intersection(wing)
    };
    // Beside a narrow road, the verdict reaches into the wing.
    left.cut_right((left.right() + 1).saturating_sub(verdict.x));
    hud::combo(sheet, near(left, if left.width >= 44 { 8 } else { 5 }), scene);
    hud::ending(sheet, whole, scene);
    near(right, 9)
}

/// The columns from one lane to the next. The HUD's wings shrink for many lanes, but only so far.
fn pitch(columns: u16, lanes: u16) -> u16 {
    let beside_wings = |wing: u16| (columns - 2 * wing - 1) / lanes;
    let widest = if columns >= 100 { 8 } else { 7 };
    beside_wings(24).clamp(5, widest).min(beside_wings(12))
}

/// An upright gauge, with its sign at the foot.
fn meter(sheet: &mut Sheet, mut tube: Rect, full: f32, sign: char, shade: Rgb) {
    sheet.rule(tube.cut_bottom(1), sign, shade);
    sheet.fill(tube, mix(DEEP, FAINT, 0.5));
    sheet.column(tube, full, |height| mix(shade, DEEP, 0.2 - 0.2 * height));
}

fn song_card(sheet: &mut Sheet, wing: &mut Rect, scene: &LaneScene) {
    let is_stacked = hud::badges_width(scene) + 2 > wing.width;
    let more = if is_stacked { scene.badges.len() as u16 } else { 0 };
    let mut inside = sheet.card(wing.cut_top(6 + more), "", MAGENTA);
    sheet.text(inside.cut_top(1), &scene.title, bold(LIMELIGHT));
    sheet.text(inside.cut_top(1), &scene.artist, plain(DUSK));
    inside.cut_top(1);
    hud::badges(sheet, inside, scene);
}

fn score_card(sheet: &mut Sheet, wing: &mut Rect, scene: &LaneScene) {
    let mut inside = sheet.card(wing.cut_top(6), "", GOLD);
    if inside.width >= 27 {
        sheet.display(inside.cut_top(3), &format!("{:06}", scene.score), bold(GOLD).right());
        inside.cut_top(1);
        hud::collected(sheet, inside, scene);
    } else {
        let score = if inside.width < 9 { scene.score.to_string() } else { thousands(scene.score) };
        sheet.text(inside.cut_top(1), &score, bold(GOLD).right());
        hud::collected(sheet, inside.cut_bottom(2), scene);
    }
    sheet.text(inside, &scene.accuracy, bold(LIMELIGHT).right());
}
