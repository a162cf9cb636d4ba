//! Two fighters before a duel: being chosen, trading words, or taking their bows.

use downbeat_content::fighters::{Costume, Fighter, Stage};
use downbeat_sim::Side;

use super::{Acting, Clip, Menu};

#[derive(Clone, Debug, PartialEq)]
pub struct Versus {
    /// Left, then right.
    pub corners: [VersusCorner; 2],
    pub stage: Stage,
    /// Whose fighter is being chosen from the roster, which then stands in place of the rows.
    pub picking: Option<Side>,
    /// Up to three remarks, each by a fighter or else by the narrator.
    pub speech: Vec<(Option<Side>, String)>,
    pub winner: Option<Side>,
    /// Its title is the screen's heading, such as "Fight 2 of 6".
    pub menu: Menu,
}

#[derive(Clone, Debug, PartialEq)]
pub struct VersusCorner {
    pub fighter: Fighter,
    pub costume: Costume,
    /// Such as "Player 1" or "Hard bot".
    pub player: String,
    /// One line, such as a person's keys or a record. May be empty.
    pub note: String,
}

impl Versus {
    /// What a fighter does on a screen of this age, with the music this many beats in.
    pub fn acting(&self, side: Side, age: f32, beats: f64) -> Acting {
        match self.winner {
            Some(winner) => Acting::bowing(side == winner, age),
            None if self.picking == Some(side) => {
                Acting { clip: Clip::Solo, beats: beats.rem_euclid(1.0) as f32 }
            }
            None => Acting::idle(beats),
        }
    }
}

impl VersusCorner {
    /// The player, with any costume that is not the usual one.
    pub fn billing(&self) -> String {
        let costume = self.costume.name();
        let is_plain = self.costume == Costume::Classic || self.player.contains(costume);
        if is_plain { self.player.clone() } else { format!("{} · {costume}", self.player) }
    }

    /// Whose name goes over this corner's remarks. The Understudy has one of its own.
    pub fn speaker(&self) -> &str {
        if self.player.contains(self.costume.name()) { &self.player } else { self.fighter.name() }
    }
}
