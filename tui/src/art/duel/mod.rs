//! The duel: a stage under a HUD.

mod calls;
mod explanation;
mod footer;
mod hud;
mod set;
mod stage;

use downbeat_view::palette::Rgb;
use downbeat_view::{DuelScene, View, facing};
use downbeat_view::{Fighter, Side};

use super::picture::{Label, Picture};

const HEADER_ROWS: i32 = 3;
/// From this height up, the HUD spreads out.
const ROOMY_ROWS: i32 = 30;

/// A duel, and where its parts go. Lengths are in pixels unless named as rows.
struct Arena<'a> {
    scene: &'a DuelScene,
    view: &'a View,
    width: i32,
    rows: i32,
    /// The first row of the beat marker and keys.
    footer_row: i32,
    /// Where the fighters stand, and how tall they are.
    floor: i32,
    stature: f32,
}

pub fn draw(picture: &mut Picture, scene: &DuelScene, view: &View) {
    let (width, rows) = (picture.canvas.width(), picture.canvas.height() / 2);
    let footer_row = rows - if rows < ROOMY_ROWS { 3 } else { 4 };
    let floor = footer_row * 2 - rows / 12;
    let headroom = (floor - HEADER_ROWS * 2) as f32;
    let stature = (headroom * 0.62 + 9.0).min(width as f32 * 0.42);
    let arena = Arena { scene, view, width, rows, footer_row, floor, stature };
    arena.stage(picture);
    match &scene.lesson {
        Some(card) => arena.lesson(picture, card),
        None => arena.hud(picture),
    }
    Side::BOTH.into_iter().for_each(|side| arena.openings(picture, side));
    scene.explanation.iter().for_each(|said| arena.explain(picture, said));
    arena.footer(picture);
    arena.calls(picture);
}

impl Arena<'_> {
    fn is_compact(&self) -> bool {
        self.rows < ROOMY_ROWS
    }

    fn fighters(&self) -> [Fighter; 2] {
        self.scene.fighters.each_ref().map(|view| view.fighter)
    }

    fn colour(&self, side: Side) -> Rgb {
        super::colour_of(self.fighters(), side)
    }

    /// Where a fighter stands.
    fn mark(&self, side: Side) -> f32 {
        (self.width as f32 / 2.0 - facing(side) * self.stature * 0.54).round()
    }

    /// The left of something `width` wide that lies `inset` in from a side's edge.
    fn inward(&self, side: Side, inset: i32, width: i32) -> i32 {
        if side == Side::One { inset } else { self.width - inset - width }
    }

    /// Writes labels one after another, inward from a side's edge.
    fn line(
        &self,
        picture: &mut Picture,
        side: Side,
        row: i32,
        labels: impl IntoIterator<Item = Label>,
    ) {
        let mut inset = 1;
        for label in labels {
            let width = label.width();
            picture.write(self.inward(side, inset, width), row, label);
            inset += width + 1;
        }
    }
}
