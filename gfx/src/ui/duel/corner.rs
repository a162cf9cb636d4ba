//! A fighter's bottom corner: streak, last moves, hype and keys.

use downbeat_view::FighterView;
use downbeat_view::{Move, Strike, StrikeTiming};
use glam::{Vec2, vec2};

use crate::ui::Groove;
use crate::ui::draw::colour::*;
use crate::ui::draw::{Canvas, Icon, Pose, Slab, body, display, slab};
use crate::ui::widgets::{self, Half};

const MARGIN: f32 = 18.0;
const WIDTH: f32 = 222.0;
const KEYS_HEIGHT: f32 = 24.0;

pub fn draw(canvas: &mut Canvas, fighter: &FighterView, half: Half, floor: f32, groove: Groove) {
    // With no keys to show, the corner sinks into the room that they would take.
    let keys_height = if fighter.keys.is_some() { KEYS_HEIGHT } else { 0.0 };
    let floor = floor + KEYS_HEIGHT - keys_height;
    // Everything reads from left to right on both sides.
    let left = half.slab(slab(MARGIN, 0.0, WIDTH, 0.0)).x;
    canvas.posed(Pose::at(left, floor), |canvas| {
        let back = slab(-4.0, -100.0, WIDTH + 8.0, 72.0 + keys_height).leaning(0.06);
        canvas.fill(back.casting(half.colour, 2.5), INK);
        moves(canvas, fighter, half.colour);
        hype(canvas, fighter, half.colour, groove);
        if let Some(keys) = &fighter.keys {
            legend(canvas, keys);
        }
    });
    if fighter.is_on_a_streak() {
        let at = half.at(MARGIN + 46.0, floor - 146.0);
        let pose = Pose::at(at.x, at.y).turned(-6.0).scaled(1.0 + 0.12 * groove.throb);
        canvas.posed(pose, |canvas| {
            let style = display(44.0).centred().casting(half.colour);
            canvas.text(&fighter.streak.to_string(), Vec2::ZERO, style);
            canvas.text("STREAK", vec2(0.0, 29.0), display(15.0).centred().inked());
        });
    }
}

/// The last four moves, then a face-down card for the one to come.
fn moves(canvas: &mut Canvas, fighter: &FighterView, colour: Colour) {
    let card = |place: usize| slab(5.0 + place as f32 * 43.0, -95.0, 42.0, 38.0);
    for (place, strike) in fighter.recent.iter().enumerate() {
        played(canvas, *strike, card(place));
    }
    let next = card(4);
    if fighter.committed {
        canvas.fill(next.inked(), colour);
        match fighter.tell {
            Some(tell) => canvas.icon(Icon::of(tell), next.centre(), 25.0, INK),
            None => canvas.icon(Icon::Tick, next.centre(), 22.0, INK),
        }
    } else {
        canvas.fill(next.edged(colour, 1.5), NIGHT);
        canvas.text("?", next.centre(), display(22.0).colour(colour).centred());
    }
}

/// Tight moves are large and framed, and off-beat ones small and grey.
fn played(canvas: &mut Canvas, strike: Option<Strike>, card: Slab) {
    let is_tight = strike.is_some_and(|strike| strike.timing == StrikeTiming::Tight);
    canvas.fill(card.edged(if is_tight { CREAM } else { INK }, 2.0), PANEL);
    let Some(strike) = strike else {
        canvas.line(card.at(0.38, 0.5), card.at(0.62, 0.5), 3.0, RAISED);
        return;
    };
    match strike.timing {
        StrikeTiming::OffBeat => canvas.icon(Icon::of(strike.played), card.centre(), 17.0, DUSK),
        _ => widgets::move_icon(canvas, strike.played, card.centre(), 26.0),
    }
    if strike.finisher.is_some() {
        canvas.inked_icon(Icon::Star, card.at(0.9, 0.05), 15.0, CREAM);
    }
}

fn hype(canvas: &mut Canvas, fighter: &FighterView, colour: Colour, groove: Groove) {
    let bar = slab(3.0, -54.0, WIDTH - 6.0, 22.0);
    if fighter.can_solo {
        canvas.fill(bar.inked(), colour.mix(CREAM, 0.3 + 0.7 * groove.throb));
        canvas.icon(Icon::Bolt, bar.at(0.08, 0.5), 16.0, INK);
        canvas.text("SOLO READY", bar.at(0.15, 0.5), display(15.0).colour(INK));
        if let Some([.., solo]) = &fighter.keys {
            let width = widgets::key_width(canvas, solo);
            widgets::key(canvas, solo, bar.at(0.97, 0.5) - vec2(width, 0.0));
        }
        return;
    }
    canvas.text("HYPE", bar.at(0.04, 0.5), display(14.0));
    for (quarter, full) in (0..4_u8).zip(fighter.hype_quarters()) {
        let cell = slab(54.0 + f32::from(quarter) * 40.5, bar.y + 4.0, 37.5, bar.height - 8.0);
        canvas.fill(cell, PANEL);
        canvas.fill(cell.part(0.0, full), if full < 1.0 { colour.mix(NIGHT, 0.4) } else { colour });
    }
}

fn legend(canvas: &mut Canvas, keys: &[String; 4]) {
    for (place, (played, key)) in Move::ALL.into_iter().zip(keys).enumerate() {
        let at = vec2([4.0, 66.0, 146.0][place], -18.0);
        widgets::move_icon(canvas, played, at + vec2(8.0, 0.0), 15.0);
        // A long key's name takes the place of the move's.
        let is_short = key.chars().count() == 1;
        let style = display(15.0).within(42.0);
        let width = canvas.text(key, at + vec2(18.0, 0.0), style);
        if is_short {
            canvas.text(played.name(), at + vec2(21.0 + width, 0.0), body(12.0).colour(DUSK));
        }
    }
}
