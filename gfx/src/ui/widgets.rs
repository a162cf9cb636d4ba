//! Parts that several screens share.

use std::borrow::Cow;

use downbeat_view::{Fighter, Figure, Letter, Move, Rank, Screen, Side, facing, palette};

use super::prelude::*;

/// One side of a symmetrical screen.
#[derive(Clone, Copy)]
pub struct Half {
    pub side: Side,
    pub colour: Colour,
}

impl Half {
    pub fn both(fighters: [Fighter; 2]) -> [Self; 2] {
        Side::BOTH.map(|side| Self { side, colour: rgb(palette::sides(fighters)[side]) })
    }

    /// 1 on the left and -1 on the right: the way to the middle.
    pub fn inward(self) -> f32 {
        facing(self.side)
    }

    /// Mirrors what was laid out for the left. A second time makes it read from the left again.
    pub fn facing(self, left: Element) -> Element {
        left.mirrored(self.side == Side::Two)
    }
}

/// The whole of a screen, inside its margins.
pub fn page<'a>(parts: impl IntoIterator<Item = Element<'a>>) -> Element<'a> {
    column([column(parts).gap(WIDE).grow().above(PAD).below(GAP)]).pad(MARGIN, 0.0)
}

/// Darkens the whole window.
pub fn veil(canvas: &mut Canvas, colour: Colour) {
    canvas.fill(slab(0.0, 0.0, canvas.size.x, canvas.size.y).upright(), colour);
}

/// A large card.
pub fn panel(content: Element, accent: Colour) -> Element {
    let trim = move |it: Slab| it.sheared(14.0).edged(INK, 3.0).casting(accent, 5.0);
    content.pad(PAD, SNUG).backed(PANEL, trim)
}

/// A screen's title, on a strip of tape.
pub fn heading<'a>(title: &str, groove: Groove) -> Element<'a> {
    let trail = 130.0 + 30.0 * groove.throb;
    text(title.to_uppercase(), display(HEADING).colour(INK).within(560.0))
        .pad(PAD, 5.0)
        .hug(Align::Left)
        .under(move |canvas, area| canvas.trail(area.layer(0.17, 1.0), trail, MAGENTA))
        .backed(CREAM, |it| it.inked().casting(MAGENTA, 6.0))
        .turned(-2.5)
        .slid(-GAP - 300.0 * groove.away(0), 0.0)
}

/// A small label.
pub fn chip<'a>(words: impl Into<Cow<'a, str>>, fill: Colour, ink: Colour) -> Element<'a> {
    text(words, body(13.0).colour(ink).within(220.0)).pad(GAP, 3.0).filled(fill)
}

/// One of a row, of which one is chosen.
pub fn tab<'a>(name: String, target: Target, is_chosen: bool, groove: Groove) -> Element<'a> {
    let name = text(name, display(PLAIN).colour(if is_chosen { INK } else { DUSK }).centred());
    name.pad(GAP, GAP).grow().target(target).under(move |canvas, area| match is_chosen {
        true => canvas.fill(area.edged(INK, HAIR), CYAN.mix(CREAM, 0.4 * groove.throb)),
        false if canvas.is_hovered(target) => canvas.fill(area.edged(CYAN, HAIR), INK),
        false => canvas.fill(area.edged(INK, HAIR), NIGHT),
    })
}

/// A heading inside a panel.
pub fn caption<'a>(words: &str) -> Element<'a> {
    text(words.to_uppercase(), display(FINE).colour(DUSK))
}

/// A value under its label.
pub fn figure(figure: &Figure, style: TextStyle) -> Element<'_> {
    column([caption(&figure.label), text(&figure.value, style)]).gap(TIGHT)
}

pub fn key_cap(label: &str, fill: Colour) -> Element<'_> {
    let label = text(label, body(13.0).colour(INK).centred().within(110.0)).pad(6.0, 3.5);
    label.width_min(LARGE).backed(fill, |it| it.edged(INK, 1.0))
}

pub fn icon<'a>(icon: Icon, size: f32, colour: Colour) -> Element<'a> {
    let icon = painted(move |canvas, area| canvas.icon(icon, area.centre(), size, colour));
    icon.width(size).height(size)
}

/// With an ink edge, to stand directly on the stage.
pub fn inked_icon<'a>(icon: Icon, size: f32, colour: Colour) -> Element<'a> {
    let icon = painted(move |canvas, area| canvas.inked_icon(icon, area.centre(), size, colour));
    icon.width(size).height(size)
}

/// One to click, pointing left (-1) or right (1). It swells under the mouse.
pub fn arrow<'a>(way: i8, target: Target, colour: Colour) -> Element<'a> {
    let arrow = painted(move |canvas, area| {
        let (size, colour) = if canvas.is_hovered(target) { (PLAIN, GOLD) } else { (FINE, colour) };
        canvas.pointer(Icon::Triangle, area.centre(), size, 90.0 - 90.0 * f32::from(way), colour);
    });
    arrow.width(PAD).height(TITLE).target(target)
}

/// A bar that is filled from the left, from 0 to 1.
pub fn meter<'a>(full: f32, colour: Colour, track: Colour) -> Element<'a> {
    column([]).filled(track).backed(colour, move |it| it.part(0.0, full.min(1.0)))
}

/// Bars side by side, each with its height from 0 to 1.
pub fn bar_chart(canvas: &mut Canvas, area: Slab, bars: Vec<(f32, Colour)>) {
    let share = 1.0 / bars.len() as f32;
    for (index, (height, colour)) in bars.into_iter().enumerate() {
        let bar = area.upright().part(index as f32 * share, (index + 1) as f32 * share);
        canvas.fill(bar.layer(1.0 - height.max(0.02), 1.0).grown(-1.0, 0.0), colour);
    }
}

pub fn move_colour(played: Move) -> Colour {
    rgb(palette::played(played))
}

pub fn move_icon<'a>(played: Move, size: f32) -> Element<'a> {
    icon(Icon::of(played), size, move_colour(played))
}

/// A play's letter on a burst.
pub fn rosette<'a>(letter: impl Into<Letter>, size: f32) -> Element<'a> {
    let Letter { word, rank } = letter.into();
    // The window has no violet.
    let colour = rgb(palette::rank(if rank == Rank::B { Rank::A } else { rank }));
    let length = word.chars().count();
    let face = match word.starts_with('★') {
        // The typeface has no star.
        true => {
            let side = size * [0.56, 0.36, 0.27, 0.21][length.min(4) - 1];
            row((0..length).map(|_| inked_icon(Icon::Star, side, CREAM)))
        }
        false => text(
            word,
            display(size * [0.7, 0.56, 0.42, 0.34, 0.28][length.clamp(1, 5) - 1]).inked(),
        ),
    };
    inked_icon(Icon::Burst, size, colour).pin(0.5, 0.5, face)
}

/// Big words across the middle of a play, on a streak of ink.
pub fn announce<'a>(words: &'a str, detail: &'a str, colour: Colour) -> Element<'a> {
    let words = text(words, display(76.0).shining(colour).centred().within(700.0));
    let words = words.pad(PAD, 1.0).width_min(180.0).under(move |canvas, area| {
        canvas.halftone(slab(area.x - 130.0, area.y, 134.0, area.height), colour, 0.0, 0.65);
        canvas.trail(area, 134.0, colour);
    });
    let detail = text(detail, display(LARGE).colour(INK).within(600.0)).pad(WIDE, TIGHT);
    column([words.filled(INK), detail.above(-6.0).backed(CREAM, Slab::inked)])
        .centred()
        .turned(-4.0)
}

/// Clear of the notes. A flat playfield or a scene says where, as `aside`.
pub fn count_in(canvas: &mut Canvas, screen: &Screen, aside: Option<Vec2>, number: u8, scale: f32) {
    let places: &[Vec2] = match screen {
        _ if let Some(aside) = aside => &[aside - canvas.size / 2.0],
        Screen::SideBySide(_) => &[vec2(-390.0, 120.0), vec2(390.0, 120.0)],
        _ => &[vec2(-290.0, 70.0), vec2(290.0, 70.0)],
    };
    let number = text(number.to_string(), display(84.0).inked());
    let badge = inked_icon(Icon::Burst, 116.0, MAGENTA).pin(0.5, 0.5, number).scaled(scale);
    places.iter().for_each(|place| badge.draw_on(canvas, canvas.size / 2.0 + *place));
}

/// Full until the last `fade` seconds of `life`.
pub fn fading(age: f32, life: f32, fade: f32) -> f32 {
    ((life - age) / fade).clamp(0.0, 1.0)
}
