//! All that is settled before a duel starts, and the beats that its exchanges fall on.

use alloc::sync::Arc;

use crate::{DuelRules, FighterSpec, Passage, SongShape, TempoMap, Time};

/// A rest passes over no more exchanges than this, so that a song of nothing else still has some.
const RESTED_MAX: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DuelSetup {
    /// With the part that repeats if the song runs out.
    pub tempo: TempoMap,
    pub shape: SongShape,
    pub fighters: [Arc<FighterSpec>; 2],
    pub rules: DuelRules,
}

impl DuelSetup {
    /// To a song that is all verse.
    pub fn new(tempo: TempoMap, fighters: [Arc<FighterSpec>; 2], rules: DuelRules) -> Self {
        Self { tempo, shape: SongShape::default(), fighters, rules }
    }

    pub fn passage_at(&self, time: Time) -> Passage {
        self.shape.passage_at(&self.tempo, time)
    }

    /// The first beat from `earliest` on that carries an exchange.
    pub fn exchange_from(&self, earliest: Time) -> Time {
        self.after_any_rest(self.rules.beat_from(&self.tempo, earliest))
    }

    /// The exchange that follows one on `beat`.
    pub fn exchange_after(&self, beat: Time) -> Time {
        self.after_any_rest(self.rules.beat_after(&self.tempo, beat))
    }

    fn after_any_rest(&self, mut beat: Time) -> Time {
        for _ in 0..RESTED_MAX {
            if self.passage_at(beat) != Passage::Rest {
                break;
            }
            beat = self.rules.beat_after(&self.tempo, beat);
        }
        beat
    }
}
