//! Why the last exchange went as it did, what it has left open, and what a lesson wants next.

use downbeat_view::palette::{self, CYAN, DUSK, GOLD, LIMELIGHT, MAGENTA, NIGHT, Rgb};
use downbeat_view::{Explanation, LessonCard, Side, Stance, facing};

use super::hud::{PANEL, TRACK};
use super::{Arena, HEADER_ROWS};
use crate::art::font::Font;
use crate::art::picture::{Label, Picture};

/// For each `OpeningKind`, in pixels and facing right: chevrons, a cracked shield, and a burst.
const EMBLEMS: [[&str; 5]; 3] = [
    ["#..#...", ".#..#..", "..#..#.", ".#..#..", "#..#..."],
    ["###..##", "##..###", "###..##", ".#..##.", "..#.#.."],
    ["#..#..#", ".#####.", "#######", ".#####.", "#..#..#"],
];

impl Arena<'_> {
    /// The first row under the header and under a guide, or a lesson's steps.
    pub(super) fn first_free_row(&self) -> i32 {
        HEADER_ROWS + i32::from(self.scene.training)
    }

    /// How many rows from there the explanation takes.
    pub(super) fn explanation_rows(&self) -> i32 {
        if self.is_compact() { 2 } else { 5 }
    }

    pub(super) fn explain(&self, picture: &mut Picture, said: &Explanation) {
        let (middle, row) = (self.width / 2, self.first_free_row());
        let verb = Label::plated(format!(" {} ", said.verb), LIMELIGHT, PANEL);
        let reach = verb.width() / 2;
        let edges = [middle - reach, middle - reach + verb.width()];
        picture.write(edges[0], row + i32::from(!self.is_compact()) * 2, verb);
        for side in Side::BOTH {
            let pull = said.winner.filter(|(winner, _)| *winner == side).map(|(_, pull)| pull);
            let word = match (pull, side) {
                (None, _) => said.word(side),
                (Some(pull), Side::One) => format!("+{pull} {}", said.word(side)),
                (Some(pull), Side::Two) => format!("{} +{pull}", said.word(side)),
            };
            let left = |width| [edges[0] - width, edges[1]][side];
            if self.is_compact() {
                let label = match pull {
                    Some(_) => Label::chip(&format!("★ {word} ★"), self.colour(side)),
                    None => Label::plated(format!(" {} ", word.to_lowercase()), DUSK, PANEL),
                };
                picture.write(left(label.width()), row, label);
            } else {
                let room = edges[0] - 12;
                let (font, ink) = match pull {
                    Some(_) => {
                        (Font::fitting(&word, room, 7).unwrap_or(Font::Small), self.colour(side))
                    }
                    None => (Font::Small, DUSK),
                };
                let (x, y) = (left(font.width(&word) + 2) + 1, row * 2 + 8 - font.height());
                font.draw_outlined(&mut picture.canvas, x, y, &word, ink);
            }
        }
        let ink = said.winner.map_or(LIMELIGHT, |(side, _)| self.colour(side));
        let why = Label::plated(format!(" {} ", said.why), ink, PANEL);
        picture.centre(middle, row + self.explanation_rows() - 1, why);
    }

    /// On the fighter's back, and in words at their feet.
    pub(super) fn openings(&self, picture: &mut Picture, side: Side) {
        let fighter = &self.scene.fighters[side];
        let finishing = fighter.finishing.as_ref().map(|(name, played)| {
            let words = format!(" {} next finishes {name} ", played.name());
            Label::plated(words, palette::played(*played), PANEL)
        });
        let stance = fighter.stance.map(|stance| {
            self.emblem(picture, side, stance);
            Label::chip(
                &format!("{}: {}", stance.name(), stance.effect()),
                palette::played(stance.about()),
            )
        });
        for (label, row) in
            stance.into_iter().chain(finishing).zip([1, 2].map(|up| self.footer_row - up))
        {
            let clear = (label.width() / 2 + 2) as f32;
            let away = (self.width as f32 / 2.0 - self.mark(side)).abs().max(clear);
            picture.centre((self.width as f32 / 2.0 - facing(side) * away) as i32, row, label);
        }
    }

    fn emblem(&self, picture: &mut Picture, side: Side, stance: Stance) {
        let scale = 1 + i32::from(self.stature > 50.0);
        let x = (self.mark(side) - facing(side) * self.stature * 0.3) as i32;
        let y = self.floor - (self.stature * 0.62) as i32;
        let dots = EMBLEMS[stance.0 as usize].iter().zip(-2..).flat_map(|(line, down)| {
            line.bytes()
                .zip(-3..)
                .filter(|(dot, _)| *dot == b'#')
                .map(move |(_, across)| (across, down))
        });
        for (edge, ink) in [(1, NIGHT), (0, palette::played(stance.about()))] {
            for (across, down) in dots.clone() {
                let (left, size) = (x + across * scale * facing(side) as i32, scale + 2 * edge);
                picture.canvas.fill(left - edge, y + down * scale - edge, size, size, ink);
            }
        }
    }

    /// In place of the header.
    pub(super) fn lesson(&self, picture: &mut Picture, card: &LessonCard) {
        picture.canvas.fill(0, 0, self.width, self.first_free_row() * 2, PANEL);
        self.line(picture, Side::One, 0, [Label::plain(card.title.to_uppercase(), MAGENTA)]);
        let remark = if card.met == card.steps.len() { CYAN } else { GOLD };
        self.line(picture, Side::Two, 0, [Label::plain(&card.remark, remark)]);
        let columns = (card.text.len() / 2 + 10).min((self.width - 2).max(1) as usize);
        for (line, row) in textwrap::wrap(&card.text, columns).into_iter().zip(1..HEADER_ROWS) {
            picture.centre(self.width / 2, row, Label::plain(line, LIMELIGHT));
        }
        let steps = card.steps.iter().enumerate().flat_map(|(index, step)| {
            let ink: Rgb = step.played.map_or(LIMELIGHT, palette::played);
            let words = format!("{} {}", step.key, step.label);
            let label = match index.cmp(&card.met) {
                std::cmp::Ordering::Less => Label::plain(format!(" √ {} ", step.label), DUSK),
                std::cmp::Ordering::Equal => Label::chip(words.trim(), ink),
                std::cmp::Ordering::Greater => {
                    Label::plated(format!(" {} ", words.trim()), ink, TRACK)
                }
            };
            [Label::plain(" › ", DUSK), label]
        });
        self.centred_line(picture, HEADER_ROWS, steps.skip(1).collect());
    }

    pub(super) fn centred_line(&self, picture: &mut Picture, row: i32, labels: Vec<Label>) {
        let mut column = (self.width - labels.iter().map(Label::width).sum::<i32>()) / 2;
        for label in labels {
            column += label.width();
            picture.write(column - label.width(), row, label);
        }
    }
}
