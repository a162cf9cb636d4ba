//! The highway view: plain vertical lanes for reading fast charts, with the HUD beside them.
//!
//! The road is drawn at the full frame rate, so all that fades does so in a few steps: a cell that does not
//! change costs no bytes.

mod layout;
mod notes;
mod presses;
mod road;
mod sprites;

use downbeat_view::palette::{DUSK, GOLD, LIMELIGHT, MAGENTA, Rgb};
use downbeat_view::words::thousands;
use downbeat_view::{Direction, HeroAct, LaneScene, Musician, ReadoutPlace, View};
use ratatui::layout::Rect;

use super::sheet::{DEEP, FAINT, Sheet, bold, plain};
use super::{Cut, comparison, hud, story};
use crate::art::{self, mix};
use layout::strip;
use road::Road;

/// A narrower wing gives its card to the other.
const WING_MIN: u16 = 9;

/// The musician beside the road, in one of two poses that change with the beat.
#[derive(Clone, Copy, PartialEq)]
pub struct Cameo {
    musician: Musician,
    is_striking: bool,
    area: Rect,
}

pub fn cameo(mut whole: Rect, scene: &LaneScene, view: &View) -> Option<Cameo> {
    let (strip, _) = strip(whole, scene.keys.len(), &view.look.playfield);
    let wing = (whole.right() - strip.right()).saturating_sub(3);
    let rows = (whole.height - 10).min(14);
    let area =
        whole.cut_right(wing).cut_left(46).cut_bottom(rows + 1).cut_top(rows).middle(28, rows);
    // A change of pose costs the bytes of several frames, so it comes on the bar's first beat only.
    let is_striking = view.pulse.beat_in_bar == 0 && view.pulse.throb > 0.1;
    let has_room = area.y >= 7 + comparison::card_rows(scene);
    (wing >= 20 && scene.battle.is_none() && scene.art.background.is_none() && has_room)
        .then_some(Cameo { musician: scene.musician, is_striking, area })
}

impl Cameo {
    /// All of the backdrop is dimmed with it, so that the notes stay the brightest thing.
    pub fn draw(self, sheet: &mut Sheet) {
        let act = if self.is_striking { HeroAct::Attack { count: 0 } } else { HeroAct::Hold };
        art::musician(self.musician, act, 0.05, self.area, sheet.buffer, sheet.detail);
        sheet.veil(sheet.buffer.area, 0.25);
    }
}

/// At least `columns` wide, about the middle of `strip` but within `whole`.
fn centred(strip: Rect, columns: u16, whole: Rect) -> Rect {
    let columns = columns.max(strip.width);
    let x = strip.x.saturating_sub((columns - strip.width) / 2);
    Rect { x, width: columns, ..strip }.clamp(whole)
}

/// The road, its place, and the row beyond its keys if the error bar is there.
fn lay_road(whole: Rect, scene: &LaneScene, view: &View) -> (Road, Rect, Rect) {
    let (mut strip, pitch) = strip(whole, scene.keys.len(), &view.look.playfield);
    let rows = u16::from(view.look.playfield.error_bar == ReadoutPlace::Edge);
    let is_down = view.look.direction == Direction::Down;
    let errors = if is_down { strip.cut_bottom(rows) } else { strip.cut_top(rows) };
    (Road::new(strip, pitch, &view.look), strip, errors)
}

/// Only what moves with the notes. Returns the cells that it has painted over.
pub fn draw_road(sheet: &mut Sheet, whole: Rect, scene: &LaneScene, view: &View) -> Rect {
    let ((road, strip, _), chosen) = (lay_road(whole, scene, view), &view.look.playfield);
    road.pave(sheet, scene, view);
    if chosen.judgement.is_on_lanes() {
        let row = road.row_of(chosen.judgement, 0);
        hud::verdict(sheet, centred(strip, 23, whole).on_row(row), scene);
    }
    if let Some(shade) = scene.combo_colour().filter(|_| chosen.combo.is_on_lanes()) {
        let line = strip.on_row(road.row_of(chosen.combo, 1));
        sheet.text(line, &scene.combo.to_string(), bold(mix(shade, DUSK, 0.4)).centred());
    }
    if chosen.error_bar.is_on_lanes() && chosen.error_bar != ReadoutPlace::Edge {
        let line = strip.inset(1, 0).middle(27, 1).on_row(road.row_of(chosen.error_bar, -1));
        hud::error_bar(sheet, line, scene);
    }
    notes::draw(sheet, &road, scene, chosen);
    presses::draw(sheet, &road, scene, view.transport.as_ref().is_some_and(|it| it.paused));
    road.keys(sheet, scene);
    strip
}

/// The road with its gauges and read-outs. Returns the wings, and the row that the combo is on.
pub fn lanes(sheet: &mut Sheet, whole: Rect, scene: &LaneScene, view: &View) -> ([Rect; 2], u16) {
    let ((road, strip, errors), chosen) = (lay_road(whole, scene, view), &view.look.playfield);
    let mut left = { whole }.cut_left(strip.x - whole.x);
    let mut right = { whole }.cut_right(whole.right() - strip.right());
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
    if !errors.is_empty() {
        let errors = centred(errors, (strip.width + 4).max(25), whole);
        sheet.fill(errors, DEEP);
        hud::error_bar(sheet, errors.inset(1, 0).middle(49, 1), scene);
    }

    let margin = (left.width.max(right.width) / 18).min(2);
    let wings = [left.inset(margin, 1).cut_right(46), right.inset(margin, 1).cut_left(46)];
    let (row, verdict) = (road.row_of(ReadoutPlace::Near, 0), centred(strip, 23, whole));
    let is_left = wings[0].width >= WING_MIN.min(wings[1].width);
    let mut wing = wings[usize::from(!is_left)];
    // Beside a narrow road, the verdict reaches into the wing.
    if is_left {
        wing.cut_right((wing.right() + 1).saturating_sub(verdict.x));
    }
    // Under the cards, of which one wing may have both.
    let is_shared = wings.iter().any(|wing| wing.width < WING_MIN);
    wing.cut_top(if is_shared { 12 } else { 6 + song_card_extra(wings[0], scene) });
    let mut below = near(wing, row, wing.height);
    let combo = below.cut_top(if wing.width >= 44 { 8 } else { 5 });
    if chosen.combo == ReadoutPlace::Beside {
        hud::combo(sheet, combo, scene);
    }
    let mut line = || {
        let line =
            if is_left { below.cut_top(1).cut_right(25) } else { below.cut_top(1).cut_left(25) };
        sheet.fill(line, DEEP);
        line
    };
    let [verdict, errors] =
        [chosen.judgement, chosen.error_bar].map(|it| (it == ReadoutPlace::Beside).then(&mut line));
    verdict.into_iter().for_each(|line| hud::verdict(sheet, line, scene));
    errors.into_iter().for_each(|line| hud::error_bar(sheet, line, scene));
    (wings, row)
}

/// The part of a wing that is level with `row`, or failing that its top.
fn near(wing: Rect, row: u16, height: u16) -> Rect {
    Rect { y: row.max(wing.y + 4) - 3, height, ..wing }.intersection(wing)
}

/// Returns a place where something large would hide no note.
pub fn draw(sheet: &mut Sheet, whole: Rect, scene: &LaneScene, view: &View) -> Rect {
    let ([mut left, mut right], row) = lanes(sheet, whole, scene, view);
    if left.width.min(right.width) < WING_MIN {
        right = if left.width > right.width { left } else { right };
        song_card(sheet, &mut right, scene);
    } else {
        song_card(sheet, &mut left, scene);
    }
    score_card(sheet, &mut right, scene);
    comparison::card(sheet, right, scene);
    if let Some(battle) = &scene.battle {
        story::battle::wing(sheet, right, battle, view);
    }
    hud::ending(sheet, whole, scene);
    near(right, row, 9)
}

/// An upright gauge, with its sign at the foot.
fn meter(sheet: &mut Sheet, mut tube: Rect, full: f32, sign: char, shade: Rgb) {
    sheet.rule(tube.cut_bottom(1), sign, shade);
    sheet.fill(tube, mix(DEEP, FAINT, 0.5));
    sheet.column(tube, full, |height| mix(shade, DEEP, 0.2 - 0.2 * height));
}

/// The rows that the badges add, if they do not fit on one.
fn song_card_extra(wing: Rect, scene: &LaneScene) -> u16 {
    if hud::badges_width(scene) + 2 > wing.width { scene.badges.len() as u16 } else { 0 }
}

fn song_card(sheet: &mut Sheet, wing: &mut Rect, scene: &LaneScene) {
    let mut inside = sheet.card(wing.cut_top(6 + song_card_extra(*wing, scene)), "", MAGENTA);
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
