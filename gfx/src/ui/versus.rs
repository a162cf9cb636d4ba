//! Choosing fighters, players and a song.

use downbeat_view::{Versus, VersusCorner};
use glam::{Vec2, vec2};

use super::draw::colour::*;
use super::draw::{Canvas, Icon, Pose, body, display, slab};
use super::rows::{self, List};
use super::widgets::{self, Half};
use super::{Groove, footer};

pub fn draw(canvas: &mut Canvas, versus: &Versus, groove: Groove) {
    let fighters = versus.corners.each_ref().map(|corner| corner.fighter);
    for half in Half::both(fighters, canvas.size.x / 2.0) {
        canvas.posed(Pose::at(-300.0 * half.inward() * groove.away(0), 0.0), |canvas| {
            name(canvas, &versus.corners[half.side], half);
            strings(canvas, &versus.corners[half.side], half);
        });
    }
    canvas.page(|page| {
        let scale = groove.stamp(groove.age, 1.0) + 0.06 * groove.throb;
        page.posed(Pose::at(480.0, 72.0).turned(-6.0).scaled(scale), |page| {
            page.inked_icon(Icon::Burst, Vec2::ZERO, 120.0, CYAN);
            page.text("VS", Vec2::ZERO, display(68.0).centred().casting(MAGENTA));
        });
        let menu = &versus.menu;
        let area = slab(322.0, 150.0, 316.0, 280.0);
        let list = List::new(area, 35.0, menu.rows.len(), Some(menu.selected));
        list.draw_rows(page, &menu.rows, groove);
        rows::help(page, &menu.help, vec2(area.x, area.y + list.height() + 10.0), area.width);
    });
}

fn name(canvas: &mut Canvas, corner: &VersusCorner, half: Half) {
    let trail = half.slab(slab(270.0, 34.0, 110.0, 36.0));
    let [near, far] = [[0.6, 0.0], [0.0, 0.6]][half.side];
    canvas.halftone(trail, half.colour, near, far);
    canvas.fill(half.slab(slab(-20.0, 28.0, 296.0, 48.0)).inked(), half.colour);
    let name = corner.fighter.name().to_uppercase();
    canvas.text(&name, half.at(26.0, 51.0), display(44.0).colour(INK).aligned(half.align()));
    let style = display(17.0).aligned(half.align()).within(200.0);
    let width = canvas.measure(&corner.player, style) + 64.0;
    canvas.fill(half.slab(slab(-20.0, 75.0, width, 26.0)), INK);
    canvas.text(&corner.player, half.at(26.0, 88.0), style);
    let style = body(14.0).colour(half.colour).aligned(half.align()).within(280.0);
    let width = canvas.measure(&corner.strength, style) + 60.0;
    canvas.fill(half.slab(slab(-20.0, 100.0, width, 22.0)), INK);
    canvas.text(&corner.strength, half.at(26.0, 110.0), style);
}

fn strings(canvas: &mut Canvas, corner: &VersusCorner, half: Half) {
    let card = half.slab(slab(22.0, canvas.size.y - footer::HEIGHT - 94.0, 262.0, 82.0));
    widgets::panel(canvas, card, half.colour);
    for (index, string) in corner.fighter.strings().iter().enumerate() {
        let y = card.y + 18.0 + 23.0 * index as f32;
        canvas.text(&string.name, vec2(card.x + 20.0, y), display(16.0).colour(half.colour));
        for (step, played) in string.moves.into_iter().enumerate() {
            let at = vec2(card.right() - 94.0 + 32.0 * step as f32, y);
            widgets::move_icon(canvas, played, at, 18.0);
            if step > 0 {
                canvas.icon(Icon::Chevron, at - vec2(16.0, 0.0), 7.0, DUSK);
            }
        }
    }
}
