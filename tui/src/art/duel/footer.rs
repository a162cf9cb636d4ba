//! Under the stage: the beat marker and keys, or the strip of a solo.

use downbeat_view::palette::{self, DUSK, GOLD, LIMELIGHT, NIGHT};
use downbeat_view::{Move, Passage, Side};
use downbeat_view::{SoloView, facing};

use super::Arena;
use super::hud::{PANEL, TRACK};
use crate::art::canvas::mix;
use crate::art::picture::{Label, Picture};
use crate::art::raster::nearest;

/// How long before its beat a mark comes on at the edge.
const LOOKAHEAD_SECONDS: f32 = 1.25;

impl Arena<'_> {
    pub(super) fn footer(&self, picture: &mut Picture) {
        picture.canvas.fill(0, self.footer_row * 2, self.width, self.rows * 2, PANEL);
        if let Some(solo) = &self.scene.solo {
            return self.solo(picture, solo);
        }
        self.beat_marker(picture);
        Side::BOTH.into_iter().for_each(|side| self.keys(picture, side));
        if let Some(note) = self.scene.passage_note {
            let plate = if self.scene.passage == Passage::Verse { DUSK } else { LIMELIGHT };
            picture.centre(self.width / 2, self.rows - 1, Label::chip(note, plate));
        }
        if self.scene.training {
            self.guide(picture);
        }
    }

    /// Marks close in from both sides, and meet in the gate on the beat.
    fn beat_marker(&self, picture: &mut Picture) {
        let middle = self.width as f32 / 2.0;
        let speed = middle / LOOKAHEAD_SECONDS;
        let (top, height) = (self.footer_row * 2 + 1, (self.rows - self.footer_row - 1) * 2 - 1);
        let is_open = self.scene.exchanges_due.iter().any(|due| due.abs() <= self.scene.on_beat);
        let glow = if is_open && !self.view.look.reduced_motion { 0.3 } else { 0.0 };
        picture.canvas.fill(1, top + height / 2, self.width - 2, 1, TRACK);
        let mut bar = |x: f32, half: f32, trim: i32, ink| {
            let (from, to) = (nearest((x - half) * 2.0), nearest((x + half) * 2.0));
            (top + trim..top + height - trim)
                .for_each(|y| picture.canvas.run((y, from, to), ink, 1.0));
        };
        let gate = (self.scene.on_beat * speed).round();
        bar(middle, gate + 0.5, 0, GOLD);
        bar(middle, gate, 0, mix(TRACK, GOLD, glow * 0.4));
        bar(middle, (self.scene.tight * speed).round(), 0, mix(TRACK, GOLD, 0.15 + glow));
        for &due in self.scene.exchanges_due.iter().filter(|&&due| due > -0.08) {
            let near = (1.0 - due / LOOKAHEAD_SECONDS).min(1.0);
            for side in Side::BOTH {
                let x = middle - facing(side) * due.max(0.0) * speed;
                let ink = if due < self.scene.on_beat { LIMELIGHT } else { self.colour(side) };
                bar(x, if near > 0.6 { 1.0 } else { 0.5 }, 0, ink);
            }
        }
    }

    fn keys(&self, picture: &mut Picture, side: Side) {
        let Some(keys) = &self.scene.fighters[side].keys else { return };
        let moves = Move::ALL.map(|played| (played.name(), palette::played(played)));
        let solo = ("Solo", if self.scene.fighters[side].can_solo { LIMELIGHT } else { DUSK });
        let pair = |(key, (name, ink)): (&String, (&str, _))| {
            [Label::plated(key, NIGHT, ink), Label::plain(name, ink)]
        };
        let mut labels: Vec<_> =
            keys.iter().zip(moves.into_iter().chain([solo])).flat_map(pair).collect();
        if side == Side::Two {
            labels.reverse();
        }
        self.line(picture, side, self.rows - 1, labels);
    }

    /// For training: what beats what, and how each press was timed.
    fn guide(&self, picture: &mut Picture) {
        let rules = Move::ALL.map(|loser| {
            let winner = loser.counter();
            let text = format!(" {} beats {} ", winner.name(), loser.name());
            Label::plated(text, palette::played(winner), PANEL)
        });
        // A lesson has its steps at the top.
        let row = if self.scene.lesson.is_some() { self.rows - 1 } else { super::HEADER_ROWS };
        if self.scene.lesson.is_some() {
            self.line(picture, Side::Two, row, [Label::plain("Jab › Smash › Guard › Jab", DUSK)]);
        } else {
            self.centred_line(picture, row, rules.into());
        }
        for side in Side::BOTH {
            let note = self.scene.fighters[side].timing_note.iter();
            self.line(
                picture,
                side,
                self.footer_row - 3,
                note.map(|note| Label::chip(note, LIMELIGHT)),
            );
        }
    }

    /// A row for each move: the call on the left, and on the right the same notes to echo.
    fn solo(&self, picture: &mut Picture, solo: &SoloView) {
        let first = self.rows - 3;
        let performer = solo.performer();
        picture.centre(
            self.width / 2,
            first - 1,
            Label::chip(&solo.prompt, self.colour(performer)),
        );

        let bar = (self.width - 14) as f32 / 2.0;
        let x = |place: f32| 12.0 + place * bar;
        for (played, row) in Move::ALL.into_iter().zip(first..) {
            let key = self.scene.fighters[performer]
                .keys
                .as_ref()
                .map_or("", |keys| &keys[played as usize]);
            picture.write(
                1,
                row,
                Label::plain(format!("{:<5} {key}", played.name()), palette::played(played)),
            );
            for eighth in 0..i32::from(solo.eighths) * 2 {
                let mark = if eighth % i32::from(solo.eighths) == 0 { "│" } else { "·" };
                let place = eighth as f32 / f32::from(solo.eighths);
                picture.write(x(place) as i32, row, Label::plain(mark, DUSK));
            }
            picture.glide(x(solo.playhead) + 0.5, row, LIMELIGHT, PANEL);
        }
        for note in &solo.notes {
            let (row, ink) = (first + note.played as i32, palette::played(note.played));
            let initial = &note.played.name()[..1];
            picture.centre(x(note.place) as i32, row, Label::chip(initial, ink));
            let echo = match note.echoed {
                None => Label::chip(initial, ink),
                Some(true) => Label::chip("*", LIMELIGHT),
                Some(false) => Label::plated(" × ", DUSK, TRACK),
            };
            picture.centre(x(1.0 + note.place) as i32, row, echo);
        }
    }
}
