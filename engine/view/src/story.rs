//! The story: its dialogue, its streets, its victories and its map.

use downbeat_content::story::{Mood, Speaker};
use downbeat_sim::Rank;

use super::{Figure, Menu, Musician, Theatre, palette};

#[derive(Clone, Debug, PartialEq)]
pub struct Dialogue {
    pub theatre: Theatre,
    /// Such as "Chapter 2 · The Rooftops".
    pub caption: String,
    /// Of whoever is speaking.
    pub portrait: Option<Portrait>,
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
    /// While the scene waits for the player to knock.
    pub knock: Option<Knock>,
    /// In the credits, the lines before this one, oldest first.
    pub credits: Option<Vec<String>>,
}

/// The seven notes of "Shave and a hair-cut": five that are heard, and two for the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knock {
    /// How many have sounded, and how long ago the last did.
    pub sounded: usize,
    pub age: f32,
}

impl Knock {
    /// When each comes, in beats.
    pub const BEATS: [f32; 7] = [0.0, 1.0, 1.5, 2.0, 3.0, 5.0, 6.0];
    pub const HEARD: usize = 5;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Street {
    pub theatre: Theatre,
    pub caption: String,
    /// From left to right. Each is a [`Target::Place`](super::Target::Place).
    pub spots: Vec<String>,
    pub selected: usize,
    /// What can be done there, such as "Talk", and a sentence about it.
    pub deed: String,
    pub about: String,
    /// Such as "Level 3 · 14 grace notes".
    pub purse: String,
}

impl Street {
    /// Where on the stage the chosen spot is seen.
    pub const CHOSEN_AT: f32 = 64.0;
}

/// A moment of the count after a won battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Victory {
    pub theatre: Theatre,
    pub title: String,
    pub rank: Option<Rank>,
    /// Up to four, as far as they have been counted.
    pub figures: Vec<Figure>,
    pub level: i64,
    /// Toward the next level, from 0 to 1.
    pub experience: f32,
    /// Since the count passed a level.
    pub level_up_age: Option<f32>,
    /// Up to three short sentences, once the count is over.
    pub news: Vec<String>,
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
    pub is_mouth_open: bool,
    /// Their hat is off.
    pub is_bareheaded: bool,
    /// Since this person began to speak.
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

impl Dialogue {
    pub fn is_typing(&self) -> bool {
        self.typed < self.line.text.chars().count()
    }

    /// Whether all that is left is to go on.
    pub fn awaits_key(&self) -> bool {
        !self.is_typing() && self.choices.is_empty() && self.knock.is_none()
    }
}

impl Line {
    pub fn accent(&self) -> palette::Rgb {
        self.speaker.map_or(palette::DUSK, Speaker::colour)
    }
}

/// Who plays that part in the story.
pub fn speaker_of(musician: Musician) -> Speaker {
    [Speaker::Pip, Speaker::Wren, Speaker::Odette][musician as usize]
}
