//! The names, the limelight bar, hype, streaks and the last four moves.

use downbeat_view::palette::{self, CYAN, DUSK, LIMELIGHT, MAGENTA, NIGHT, Rgb};
use downbeat_view::{Knack, Move, Side, Strike, StrikeTiming};

use super::{Arena, HEADER_ROWS};
use crate::art::canvas::mix;
use crate::art::picture::{Label, Picture};

pub const PANEL: Rgb = [0x0c, 0x09, 0x1c];
pub const TRACK: Rgb = [0x2c, 0x24, 0x54];

impl Arena<'_> {
    pub(super) fn hud(&self, picture: &mut Picture) {
        picture.canvas.fill(0, 0, self.width, HEADER_ROWS * 2, PANEL);
        let (scene, middle) = (self.scene, self.width / 2);
        picture.centre(middle, 0, Label::plain(format!("ROUND {}", scene.round), LIMELIGHT));
        let left = format!("{} left", scene.exchanges_left);
        let urgency = if scene.is_nearly_over() { MAGENTA } else { DUSK };
        picture.centre(middle, 2, Label::plain(left, urgency));
        self.tug(picture);
        for side in Side::BOTH {
            self.name(picture, side);
            self.hype(picture, side);
            self.form(picture, side);
        }
    }

    /// The leader's colour runs from the middle out to a marker, which says the lead.
    fn tug(&self, picture: &mut Picture) {
        let (width, marker) = (self.width - 2, self.scene.marker());
        let [left, right] = Side::BOTH.map(|side| self.colour(side));
        let [dim_left, dim_right] = [left, right].map(|colour| mix(colour, NIGHT, 0.8));
        picture.meter(1, 1, width / 2, 2.0 * marker, [dim_left, left]);
        picture.meter(1 + width / 2, 1, width - width / 2, 2.0 * marker - 1.0, [right, dim_right]);
        let label = match self.scene.lead {
            None => Label::plated(" EVEN ", LIMELIGHT, PANEL),
            Some((_, lead)) => Label::chip(&format!("+{lead}"), LIMELIGHT),
        };
        let column = (marker * width as f32) as i32 - label.width() / 2;
        picture.write(1 + column.min(width - label.width()).max(0), 1, label);
    }

    fn name(&self, picture: &mut Picture, side: Side) {
        let (fighter, colour) = (&self.scene.fighters[side], self.colour(side));
        let rounds = self.scene.rounds(side).map(|is_won| {
            if is_won { Label::plain("●", LIMELIGHT) } else { Label::plain("○", DUSK) }
        });
        let name = Label::plain(fighter.name.to_uppercase(), colour);
        let rest = [
            Label::plain(&fighter.player, DUSK),
            Label::plain(fighter.points.to_string(), LIMELIGHT),
        ];
        self.line(picture, side, 0, [name].into_iter().chain(rounds).chain(rest));
    }

    fn hype(&self, picture: &mut Picture, side: Side) {
        let fighter = &self.scene.fighters[side];
        let quarter = (self.width / 26).max(1);
        self.line(picture, side, 2, [Label::plain("HYPE", DUSK)]);
        for (index, full) in (0..).zip(fighter.hype_quarters()) {
            let (dots, inset) = (quarter * 2 + 1, 12 + index * (quarter + 1) * 2);
            let ink = if full < 1.0 { mix(CYAN, NIGHT, 0.4) } else { CYAN };
            for (length, ink) in [(dots, TRACK), ((dots as f32 * full) as i32, ink)] {
                let from = if side == Side::One { inset } else { self.width * 2 - inset - length };
                picture.canvas.run((5, from, from + length), ink, 1.0);
            }
        }
        if fighter.can_solo {
            let key = fighter.keys.as_ref().map_or(String::new(), |keys| format!(" {}", keys[3]));
            let label = Label::chip(&format!("SOLO{key}"), CYAN);
            picture.write(self.inward(side, 6 + 4 * (quarter + 1), label.width()), 2, label);
        }
    }

    /// The streak, and under it the last four moves with the newest on top.
    fn form(&self, picture: &mut Picture, side: Side) {
        let fighter = &self.scene.fighters[side];
        let first = self.first_free_row() + self.explanation_rows().min(2);
        let unplayed = fighter.recent.iter().take_while(|strike| strike.is_none()).count();
        for (strike, row) in fighter.recent[unplayed..].iter().rev().zip(first..) {
            self.line(picture, side, row, [played(*strike, row == first)]);
        }
        let streak =
            Label::plated(format!(" Streak {} ", fighter.streak), self.colour(side), PANEL);
        self.line(picture, side, first + 5, fighter.is_on_a_streak().then_some(streak));
        let knack = match fighter.knack {
            None => return,
            Some(Knack::Fresh(fresh)) => {
                let moves = Move::ALL.into_iter().filter(|played| fresh[*played as usize]);
                moves.fold(" Fresh".into(), |words, it| format!("{words} {}", &it.name()[..1]))
            }
            Some(Knack::Build(steps, most)) => (0..most.min(6))
                .fold(" Build ".to_owned(), |words, it| {
                    words + if it < steps { "●" } else { "○" }
                }),
        };
        self.line(picture, side, first + 6, [Label::plated(knack + " ", LIMELIGHT, PANEL)]);
    }
}

/// A star marks a tight press, and a cross one off the beat.
fn played(strike: Option<Strike>, is_newest: bool) -> Label {
    let Some(strike) = strike else { return Label::plated(" ·       ", DUSK, PANEL) };
    let (mark, ink) = match strike.timing {
        StrikeTiming::Tight => ('*', palette::played(strike.played)),
        StrikeTiming::OnBeat => (' ', palette::played(strike.played)),
        StrikeTiming::OffBeat => ('×', DUSK),
    };
    let text = format!(" {:<6}{mark} ", strike.played.name());
    if is_newest { Label::plated(text, NIGHT, ink) } else { Label::plated(text, ink, PANEL) }
}
