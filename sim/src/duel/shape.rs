//! How a song shapes a duel: where it rests, fills and comes to its chorus.

use alloc::vec::Vec;

use crate::{Position, TempoMap, Time};

/// Far more than a song has bars.
pub const PASSAGES_MAX: usize = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passage {
    #[default]
    Verse = 0,
    /// It has no exchanges.
    Rest = 1,
    /// A win brings more hype.
    Fill = 2,
    /// Every exchange counts double.
    Chorus = 3,
}

impl Passage {
    /// Replays store a passage's place in this.
    pub const ALL: [Self; 4] = [Self::Verse, Self::Rest, Self::Fill, Self::Chorus];

    pub const fn name(self) -> &'static str {
        ["verse", "rest", "fill", "chorus"][self as usize]
    }
}

/// By default, all verse. It repeats as the song's tempo map does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SongShape(Vec<(Position, Passage)>);

impl SongShape {
    /// From where each passage starts. `None` if they are out of order, or too many.
    pub fn new(starts: Vec<(Position, Passage)>) -> Option<Self> {
        let is_sound = starts.len() <= PASSAGES_MAX && starts.is_sorted_by(|a, b| a.0 < b.0);
        is_sound.then_some(Self(starts))
    }

    pub fn starts(&self) -> &[(Position, Passage)] {
        &self.0
    }

    pub fn passage_at(&self, tempo: &TempoMap, time: Time) -> Passage {
        if self.0.is_empty() {
            return Passage::Verse;
        }
        let (place, _) = tempo.first_lap(tempo.position_at(time));
        let begun = &self.0[..self.0.partition_point(|(start, _)| *start <= place)];
        begun.last().map_or(Passage::Verse, |(_, passage)| *passage)
    }
}
