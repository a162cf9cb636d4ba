//! Learning an opponent's habits from the exchanges that everyone has seen.

use crate::{Corner, DuelRules, Move};

/// What one sighting adds to a count. Counts fade, so that a changed habit is soon relearnt.
const SIGHTING: i64 = 256;
/// Any move; after one move; after two; after our own move.
const CONTEXTS: usize = 1 + 3 + 9 + 3;

#[derive(Clone, Debug, Default)]
pub(super) struct OpponentModel {
    counts: [[i64; 3]; CONTEXTS],
}

impl OpponentModel {
    /// Call once after each exchange.
    pub fn learn(&mut self, own: &Corner, opponent: &Corner) {
        let Some(latest) = opponent.recent[3] else { return };
        for context in contexts(own, opponent, 1) {
            let counts = &mut self.counts[context];
            counts.iter_mut().for_each(|count| *count -= *count / 16);
            counts[latest.played as usize] += SIGHTING;
        }
    }

    /// The move that gains most against the opponent's clearest habit, if any is clear.
    pub fn answer(&self, own: &Corner, opponent: &Corner, rules: &DuelRules) -> Option<Move> {
        let power = [rules.jab_power, rules.smash_power, rules.guard_power];
        let gain = |counts: [i64; 3], played: Move| {
            let (beater, beaten) = (played.counter() as usize, played.counter().counter() as usize);
            let net = counts[beaten] * power[played as usize] - counts[beater] * power[beater];
            // The imagined sightings keep a habit seen only once from being trusted.
            net / (counts.iter().sum::<i64>() + 3 * SIGHTING)
        };
        let answers = contexts(own, opponent, 0).flat_map(|context| {
            Move::ALL.map(|played| (gain(self.counts[context], played), played))
        });
        let (gain, played) = answers.max_by_key(|(gain, _)| *gain)?;
        (gain > rules.jab_power * 2 / 5).then_some(played)
    }
}

/// The contexts that held `ago` exchanges back.
fn contexts(own: &Corner, opponent: &Corner, ago: usize) -> impl Iterator<Item = usize> {
    let played =
        |corner: &Corner, back: usize| Some(corner.recent[3 - ago - back]?.played as usize);
    let (last, before) = (played(opponent, 0), played(opponent, 1));
    let pair = last.zip(before).map(|(last, before)| 4 + 3 * before + last);
    [Some(0), last.map(|last| 1 + last), pair, played(own, 0).map(|own| 13 + own)]
        .into_iter()
        .flatten()
}
