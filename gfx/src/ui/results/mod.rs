//! The screen after a play.

mod duel;
mod lanes;

use downbeat_view::{Menu, Outcome, Results};
use glam::{Vec2, vec2};

use super::draw::colour::*;
use super::draw::{Canvas, Icon, Pose, body, display, slab};
use super::{Groove, rows};

pub fn draw(page: &mut Canvas, results: &Results, groove: Groove) {
    match &results.outcome {
        Outcome::Lanes(result) => lanes::draw(page, results, result, groove),
        Outcome::Duel(result) => duel::draw(page, results, result, groove),
    }
    buttons(page, &results.menu, groove);
}

fn buttons(page: &mut Canvas, menu: &Menu, groove: Groove) {
    let pitch = (880.0 / menu.rows.len() as f32).min(200.0);
    let left = 484.0 - pitch * menu.rows.len() as f32 / 2.0;
    for (index, row) in menu.rows.iter().enumerate() {
        let area = slab(left + pitch * index as f32, 446.0, pitch - 14.0, 34.0);
        let is_selected = index == menu.selected;
        page.posed(Pose::at(0.0, 120.0 * groove.away(index + 4)), |page| {
            rows::button(page, area, is_selected, groove);
            let style = display(18.0).colour(if is_selected { INK } else { CREAM });
            page.text(&row.label, area.centre(), style.centred().within(area.width - 20.0));
        });
    }
    page.text(&menu.help, vec2(480.0, 498.0), body(14.0).centred().inked().within(880.0));
    let advice = body(15.0).colour(GOLD).centred().inked().within(900.0);
    page.text(&menu.text, vec2(480.0, 429.0), advice);
}

fn new_best(page: &mut Canvas, centre: Vec2, groove: Groove) {
    let pose = Pose::at(centre.x, centre.y).turned(7.0).scaled(1.0 + 0.08 * groove.throb);
    page.posed(pose, |page| {
        page.fill(slab(-66.0, -14.0, 132.0, 28.0).inked(), MAGENTA);
        page.icon(Icon::Star, vec2(-48.0, 0.0), 16.0, CREAM);
        page.text("NEW BEST", vec2(-35.0, 0.0), display(18.0));
    });
}
