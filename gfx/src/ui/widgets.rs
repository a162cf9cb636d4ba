//! Parts that several screens share.

use downbeat_view::{Fighter, Move, Rank, Side};
use downbeat_view::{Screen, facing, palette};
use glam::{Vec2, vec2};

use super::Groove;
use super::draw::colour::*;
use super::draw::{Align, Canvas, Icon, Pose, Slab, body, display, slab};

/// Lays out the left half of a symmetrical screen, and reflects it for the right.
#[derive(Clone, Copy)]
pub struct Half {
    pub side: Side,
    pub axis: f32,
    pub colour: Colour,
}

impl Half {
    pub fn both(fighters: [Fighter; 2], axis: f32) -> [Self; 2] {
        Side::BOTH.map(|side| Self { side, axis, colour: rgb(palette::sides(fighters)[side]) })
    }

    /// 1 on the left and -1 on the right: the way to the middle.
    pub fn inward(self) -> f32 {
        facing(self.side)
    }

    pub fn at(self, x: f32, y: f32) -> Vec2 {
        vec2(self.axis + (x - self.axis) * self.inward(), y)
    }

    pub fn slab(self, left: Slab) -> Slab {
        [left, left.mirrored(self.axis)][self.side]
    }

    /// For text that starts at the outer edge.
    pub fn align(self) -> Align {
        [Align::Left, Align::Right][self.side]
    }
}

/// A large card. It leans less than a bar, so that what is on it can stand upright.
pub fn panel(canvas: &mut Canvas, area: Slab, accent: Colour) {
    let area = area.leaning(area.lean.signum() * (14.0 / area.height).min(area.lean.abs()));
    canvas.fill(area.edged(INK, 3.0).casting(accent, 5.0), PANEL);
}

/// A screen's title, on a strip of tape at the top left.
pub fn heading(canvas: &mut Canvas, title: &str, groove: Groove) {
    let title = title.to_uppercase();
    let style = display(38.0).colour(INK).within(560.0);
    let width = canvas.measure(&title, style) + 48.0;
    canvas.posed(Pose::at(30.0 - 300.0 * groove.away(0), 50.0).turned(-2.5), |canvas| {
        let trail = 130.0 + 30.0 * groove.throb;
        canvas.halftone(slab(width, -16.0, trail, 40.0), MAGENTA, 0.6, 0.0);
        canvas.fill(slab(0.0, -24.0, width, 48.0).inked().casting(MAGENTA, 6.0), CREAM);
        canvas.text(&title, vec2(22.0, 0.0), style);
    });
}

/// A small label from `at` rightward. Gives its width.
pub fn chip(canvas: &mut Canvas, text: &str, at: Vec2, fill: Colour, ink: Colour) -> f32 {
    let style = body(13.0).colour(ink).within(220.0);
    let width = canvas.measure(text, style) + 16.0;
    canvas.fill(slab(at.x, at.y - 9.5, width, 19.0), fill);
    canvas.text(text, at + vec2(8.0, 0.0), style);
    width
}

/// A heading inside a panel.
pub fn caption(canvas: &mut Canvas, text: &str, at: Vec2, align: Align) {
    canvas.text(&text.to_uppercase(), at, display(12.0).colour(DUSK).aligned(align));
}

pub fn key_width(canvas: &mut Canvas, label: &str) -> f32 {
    (canvas.measure(label, body(13.0).within(110.0)) + 12.0).max(20.0)
}

/// A key from `at` rightward. Gives its width.
pub fn key(canvas: &mut Canvas, label: &str, at: Vec2) -> f32 {
    let cap = slab(at.x, at.y - 10.0, key_width(canvas, label), 20.0).edged(INK, 1.0);
    canvas.fill(cap, CREAM);
    canvas.text(label, cap.centre(), body(13.0).colour(INK).centred().within(110.0));
    cap.width
}

pub fn move_colour(played: Move) -> Colour {
    rgb(palette::played(played))
}

pub fn move_icon(canvas: &mut Canvas, played: Move, centre: Vec2, size: f32) {
    canvas.icon(Icon::of(played), centre, size, move_colour(played));
}

/// A rank's letter on a rosette.
pub fn rank(canvas: &mut Canvas, rank: Rank, centre: Vec2, size: f32) {
    // The window has no violet.
    let colour = rgb(palette::rank(if rank == Rank::B { Rank::A } else { rank }));
    canvas.inked_icon(Icon::Burst, centre, size, colour);
    let letters = if rank == Rank::SS { 0.56 } else { 0.7 };
    canvas.text(rank.name(), centre, display(size * letters).centred().inked());
}

/// Big words across the middle of a play, on a streak of ink.
pub fn announce(canvas: &mut Canvas, [words, detail]: [&str; 2], colour: Colour, pose: Pose) {
    canvas.posed(pose.turned(-4.0), |canvas| {
        let style = display(76.0).shining(colour).centred().within(700.0);
        let half = (canvas.measure(words, style) / 2.0 + 24.0).max(90.0);
        canvas.halftone(slab(-half - 130.0, -38.0, 134.0, 78.0), colour, 0.0, 0.7);
        canvas.halftone(slab(half - 4.0, -38.0, 134.0, 78.0), colour, 0.7, 0.0);
        canvas.fill(slab(-half, -38.0, half * 2.0, 78.0), INK);
        canvas.text(words, Vec2::ZERO, style);
        if !detail.is_empty() {
            let style = display(19.0).colour(INK).centred().within(600.0);
            let half = canvas.measure(detail, style) / 2.0 + 16.0;
            canvas.fill(slab(-half, 33.0, half * 2.0, 28.0).inked(), CREAM);
            canvas.text(detail, vec2(0.0, 47.0), style);
        }
    });
}

/// Clear of the notes in the middle, and of a battle's faces.
pub fn count_in(canvas: &mut Canvas, screen: &Screen, number: u8, age: f32, groove: Groove) {
    let places: &[Vec2] = match screen {
        Screen::Lanes(scene) if scene.battle.is_some() => &[vec2(240.0, -90.0)],
        _ => &[vec2(-290.0, 70.0), vec2(290.0, 70.0)],
    };
    for place in places {
        let centre = canvas.size / 2.0 + *place;
        let pose = Pose::at(centre.x, centre.y).scaled(groove.stamp(age, 0.4));
        canvas.posed(pose, |canvas| {
            canvas.inked_icon(Icon::Burst, Vec2::ZERO, 116.0, MAGENTA);
            canvas.text(&number.to_string(), Vec2::ZERO, display(84.0).centred().inked());
        });
    }
}

/// Full until the last `fade` seconds of `life`.
pub fn fading(age: f32, life: f32, fade: f32) -> f32 {
    ((life - age) / fade).clamp(0.0, 1.0)
}
