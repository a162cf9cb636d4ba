//! Words on the stage: tells, shouts and the calls of the round.

use downbeat_view::Side;
use downbeat_view::palette::{self, DUSK, GOLD, LIMELIGHT};
use downbeat_view::{RoundCall, ease_out};

use super::Arena;
use super::hud::PANEL;
use crate::art::font::Font;
use crate::art::picture::{Label, Picture};
use crate::art::raster::nearest;

impl Arena<'_> {
    pub(super) fn calls(&self, picture: &mut Picture) {
        match &self.scene.call {
            Some(call) => self.banner(picture, call),
            None => Side::BOTH.into_iter().for_each(|side| self.shout(picture, side)),
        }
        for side in Side::BOTH.into_iter().filter(|side| self.scene.fighters[*side].committed) {
            self.line(
                picture,
                side,
                self.footer_row - 2,
                [Label::plated(" ready ", LIMELIGHT, PANEL)],
            );
        }
    }

    /// In big letters if there is room over the fighter's head.
    fn shout(&self, picture: &mut Picture, side: Side) {
        let fighter = &self.scene.fighters[side];
        let (word, age, ink) = match (fighter.tell, &fighter.shout) {
            (Some(told), _) => (format!("{}!", told.name()), 0.0, palette::played(told)),
            (None, Some((word, age))) if fighter.streak > 0 => {
                (word.clone(), *age, self.colour(side))
            }
            (None, Some((word, age))) => (word.clone(), *age, DUSK),
            (None, None) => return,
        };
        let word = &word.to_uppercase();
        let first_row = self.first_free_row() + self.explanation_rows();
        let (head, ceiling) = (self.floor - nearest(self.stature * 1.05), first_row * 2 + 1);
        let (font, x) = (Font::Small, self.mark(side) as i32);
        let width = font.width(word);
        if head - ceiling < font.height() || width > self.width / 2 - 2 {
            let row = (head / 2 - 1).max(first_row);
            return picture.centre(x, row, Label::chip(word, ink));
        }
        let y = (head - font.height() - nearest(ease_out(age * 3.0) * 2.0)).max(ceiling);
        let left = match side {
            Side::One => (x - width / 2).min(self.width / 2 - width - 1),
            Side::Two => (x - width / 2).max(self.width / 2 + 1),
        };
        font.draw_outlined(&mut picture.canvas, left, y, word, ink);
    }

    /// Over the fighters' heads if there is room, and else on a band across their legs.
    fn banner(&self, picture: &mut Picture, call: &RoundCall) {
        let ink = call.side.map_or(GOLD, |side| self.colour(side));
        let font = Font::fitting(&call.text, self.width - 24, self.rows / 4 + 2);
        let height = font.map_or(2, Font::height) | 1;
        let mut y = self.first_free_row() * 2
            + 2 * self.explanation_rows() * i32::from(self.scene.explanation.is_some())
            + 2;
        if self.is_compact() {
            let under = if call.detail.is_empty() { 0 } else { 2 };
            y = self.footer_row * 2 - height - 1 - under;
            picture.canvas.tint(0, y - 1, self.width, height + 2 + under, PANEL, 0.8);
        }
        if let Some(font) = font {
            let arrived =
                if self.view.look.reduced_motion { 1.0 } else { ease_out(call.age * 6.0) };
            let x = (self.width - font.width(&call.text)) / 2 + nearest((1.0 - arrived) * 16.0);
            font.draw_outlined(&mut picture.canvas, x, y, &call.text, ink);
        } else {
            picture.centre(self.width / 2, y / 2, Label::chip(&call.text, ink));
        }
        if !call.detail.is_empty() {
            let label = Label::plated(format!(" {} ", call.detail), LIMELIGHT, PANEL);
            picture.centre(self.width / 2, (y + height + 1) / 2, label);
        }
    }
}
