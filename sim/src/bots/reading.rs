//! Learning an opponent's habits from the exchanges that everyone has seen.

use super::mixing::Stakes;
use crate::{Exchange, Move, Opening, Side};

/// What one sighting adds to a count. Counts fade, so that a changed habit is soon relearnt.
const SIGHTING: i64 = 256;
/// Any move; after one move; after two; after our own move; under each opening; and after winning
/// or losing with each move.
const CONTEXTS: usize = 1 + 3 + 9 + 3 + 6 + 6;
/// A habit is acted on once it promises this much of a usual stake, beyond playing safe.
const WORTH_IT_PERCENT: i64 = 25;

#[derive(Clone, Debug)]
pub(super) struct OpponentModel {
    opponent: Side,
    counts: [[i64; 3]; CONTEXTS],
    /// What the opponent played in the last two exchanges, the latest first.
    theirs: [Option<Move>; 2],
    ours: Option<Move>,
    winner: Option<Side>,
}

impl OpponentModel {
    pub fn of(opponent: Side) -> Self {
        Self { opponent, counts: [[0; 3]; CONTEXTS], theirs: [None; 2], ours: None, winner: None }
    }

    pub fn learn(&mut self, exchange: &Exchange) {
        let played = exchange.played(self.opponent);
        if let Some(played) = played {
            for context in self.contexts(exchange.opening) {
                let counts = &mut self.counts[context];
                counts.iter_mut().for_each(|count| *count -= *count / 16);
                counts[played as usize] += SIGHTING;
            }
        }
        self.theirs = [played, self.theirs[0]];
        (self.ours, self.winner) = (exchange.played(self.opponent.other()), exchange.winner);
    }

    /// The move that gains most against the opponent's clearest habit, if any is clear. `safe` is
    /// what the best mix is sure to gain.
    pub fn answer(&self, opening: Option<Opening>, stakes: &Stakes, safe: i64) -> Option<Move> {
        let gain = |counts: [i64; 3], played: Move| {
            let against = counts.iter().zip(stakes.0[played as usize]);
            let net: i64 = against.map(|(count, stake)| count * (stake - safe)).sum();
            // The imagined sightings keep a habit seen only once from being trusted.
            net / (counts.iter().sum::<i64>() + 3 * SIGHTING)
        };
        let answers = self.contexts(opening).flat_map(|context| {
            Move::ALL.map(|played| (gain(self.counts[context], played), played))
        });
        let (gain, played) = answers.max_by_key(|(gain, _)| *gain)?;
        (gain > stakes.scale() * WORTH_IT_PERCENT / 100).then_some(played)
    }

    fn contexts(&self, opening: Option<Opening>) -> impl Iterator<Item = usize> + use<> {
        let [last, before] = self.theirs.map(|played| played.map(|it| it as usize));
        let whose = |side| if side == self.opponent { 3 } else { 0 };
        let contexts = [
            Some(0),
            last.map(|last| 1 + last),
            last.zip(before).map(|(last, before)| 4 + 3 * before + last),
            self.ours.map(|ours| 13 + ours as usize),
            opening.map(|opening| 16 + whose(opening.holder) + opening.kind as usize),
            last.zip(self.winner).map(|(last, winner)| 22 + whose(winner) + last),
        ];
        contexts.into_iter().flatten()
    }
}
