//! A street: where the party can stop, and what it can do here.

use downbeat_view::Street;

use super::theatre::{caption, feet};
use crate::ui::prelude::*;
use crate::ui::rows;

pub fn screen(street: &Street, groove: Groove) -> Element<'_> {
    let purse =
        text(&street.purse, display(PLAIN).colour(GOLD)).pad(WIDE, 6.0).bleed(Align::Right, WIDE);
    let top = row([column([caption(&street.caption, groove)]).grow(), column([purse.filled(INK)])]);
    let stops = street.spots.iter().enumerate().map(|(index, name)| {
        let is_here = index == street.selected;
        let name = text(name, body(SMALL).colour(rows::ink(is_here)).centred()).pad(GAP, GAP);
        rows::button(name.grow(), Target::Place(index), is_here, groove)
    });
    let deed = text(street.deed.to_uppercase(), display(LARGE).colour(INK)).pad(WIDE, TIGHT);
    let about = row([
        deed.backed(GOLD, Slab::inked),
        text(&street.spots[street.selected], display(LARGE)),
        text(&street.about, body(PLAIN).colour(CYAN)).shrink(),
    ]);
    let about = about.gap(WIDE).pad(WIDE, GAP).backed(INK, |it| it.sheared(GAP));
    let front = column([about.target(Target::Place(street.selected)), row(stops).gap(GAP)]);
    column([top, space(), front.gap(SNUG).pad(34.0, 0.0)]).pad(0.0, SNUG).under(move |canvas, _| {
        let tip = feet(canvas.size, Street::CHOSEN_AT) - Vec2::Y * (272.0 - 6.0 * groove.throb);
        canvas.pointer(Icon::Triangle, tip, PAD, 90.0, GOLD);
    })
}
