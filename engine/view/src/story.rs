//! The story: its dialogue, its map, and what a battle adds to a lane level.

use downbeat_content::story::{Foe, Mood, Speaker};
use downbeat_sim::Rank;

use super::{Figure, Menu, Musician, palette};

#[derive(Clone, Debug, PartialEq)]
pub struct Dialogue {
    /// The name of the backdrop.
    pub scenery: String,
    /// Such as "Chapter 2 · The Rooftops".
    pub caption: String,
    /// The last two people to have spoken: left, then right.
    pub cast: [Option<Portrait>; 2],
    pub line: Line,
    /// How many characters of the line have been typed. Wrap the whole line, so that no word jumps.
    pub typed: usize,
    /// Two to four, once the line is whole. Each is at most 60 characters.
    pub choices: Vec<String>,
    pub choice: usize,
    /// Such as "AUTO", "SKIP" or "Get ready". Empty for none.
    pub mode: String,
    /// When it is open, in place of the line: oldest first, to be shown from the last upward.
    pub backlog: Option<Vec<Line>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// `None` for narration.
    pub speaker: Option<Speaker>,
    /// At most 200 characters.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portrait {
    pub speaker: Speaker,
    pub mood: Mood,
    pub is_speaking: bool,
    /// Since this person came on.
    pub age: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorldMap {
    /// The five chapters, in the order of the road.
    pub places: Vec<Place>,
    pub selected: usize,
    /// Who has joined.
    pub party: Vec<Musician>,
    /// Level, experience, collectibles to spend.
    pub figures: Vec<Figure>,
    /// Up to six rows. Its title and text are the selected place's name and a line about it.
    pub menu: Menu,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// "???" until it is reached.
    pub name: String,
    pub scenery: String,
    pub standing: Reached,
    /// The lowest of the best ranks of its battles, once it is done.
    pub rank: Option<Rank>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    Done,
    /// Where the party is.
    Here,
    Ahead,
}

/// The party's health is the scene's own.
#[derive(Clone, Debug, PartialEq)]
pub struct BattleView {
    /// `None` in a lesson, and once a boss has fallen.
    pub foe: Option<FoeView>,
    /// Since the last enemy or phase fell.
    pub fell_age: Option<f32>,
    /// The boss, once its last phase has fallen.
    pub beaten: Option<Foe>,
    /// The playing musician's. `None` in a lesson that does not teach it.
    pub skill: Option<SkillView>,
    /// A sentence of at most 70 characters to keep in sight: a lesson's instruction, or who plays next.
    pub prompt: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FoeView {
    pub foe: Foe,
    /// From 0 to 1, of this enemy or phase.
    pub health: f32,
    /// For a boss: which phase from 1, and of how many.
    pub phase: Option<(u8, u8)>,
    /// Since it was last wounded, and since it last wounded the party.
    pub hurt_age: Option<f32>,
    pub attack_age: Option<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SkillView {
    pub name: String,
    pub key: String,
    /// From 0 to 1.
    pub charge: f32,
    pub fired_age: Option<f32>,
}

impl Dialogue {
    pub fn is_typing(&self) -> bool {
        self.typed < self.line.text.chars().count()
    }

    /// Whether all that is left is to go on.
    pub fn awaits_key(&self) -> bool {
        !self.is_typing() && self.choices.is_empty()
    }

    pub fn speaker_is_on_the_right(&self) -> bool {
        self.cast[1].is_some_and(|person| person.is_speaking)
    }
}

impl Line {
    pub fn accent(&self) -> palette::Rgb {
        self.speaker.map_or(palette::DUSK, Speaker::colour)
    }
}

impl SkillView {
    pub fn is_ready(&self) -> bool {
        self.charge >= 1.0
    }
}

/// Who plays that part in the story.
pub fn speaker_of(musician: Musician) -> Speaker {
    [Speaker::Pip, Speaker::Wren, Speaker::Odette][musician as usize]
}
