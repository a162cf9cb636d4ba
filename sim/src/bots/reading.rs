//! Learning an opponent's habits from the exchanges that everyone has seen.
//!
//! Each kind of habit gives a hunch. One is followed only while its hunches have been paying, since
//! chance alone makes anyone seem to have habits.

use super::mixing::Stakes;
use crate::{Exchange, Move, Opening, Side};

/// What one sighting adds to a count. Counts fade, so that a changed habit is soon relearnt.
const SIGHTING: i64 = 256;
/// The kinds of habit: any move; after one move; after two; after our own move; under each opening; and after winning
/// or losing with each move.
const KINDS: usize = 6;
/// A hunch is followed once it promises this much of a usual stake, beyond playing safe.
const PROMISE_PERCENT: i64 = 12;
/// And once its kind has lately gained this many percent of a stake, in all.
const RECORD_PERCENT: i64 = 100;

#[derive(Clone, Debug)]
pub(super) struct OpponentModel {
    opponent: Side,
    counts: [[[u16; 3]; 9]; KINDS],
    records: [i64; KINDS],
    /// For the coming exchange: what each kind's hunch would gain against each move.
    hunches: [Option<[i64; 3]>; KINDS],
    /// What the opponent played in the last two exchanges, the latest first.
    theirs: [Option<Move>; 2],
    ours: Option<Move>,
    winner: Option<Side>,
}

impl OpponentModel {
    pub fn of(opponent: Side) -> Self {
        let (counts, records, hunches, theirs) = Default::default();
        Self { opponent, counts, records, hunches, theirs, ours: None, winner: None }
    }

    pub fn learn(&mut self, exchange: &Exchange) {
        let (played, hunches) =
            (exchange.played(self.opponent), core::mem::take(&mut self.hunches));
        for (kind, context) in self.contexts(exchange.opening) {
            let Some(played) = played else { break };
            let counts = &mut self.counts[kind][context];
            counts.iter_mut().for_each(|count| *count -= *count / 16);
            counts[played as usize] += SIGHTING as u16;
            if let Some(gains) = hunches[kind] {
                self.records[kind] += gains[played as usize] - self.records[kind] / 32;
            }
        }
        self.theirs = [played, self.theirs[0]];
        (self.ours, self.winner) = (exchange.played(self.opponent.other()), exchange.winner);
    }

    /// The move that gains most against the opponent's clearest habit, if any is clear. `safe` is
    /// what the best mix is sure to gain. Call before each exchange.
    pub fn answer(&mut self, opening: Option<Opening>, stakes: &Stakes, safe: i64) -> Option<Move> {
        let scale = stakes.scale().max(1);
        let gains = stakes.0.map(|row| row.map(|stake| (stake - safe) * 100 / scale));
        let mut best = None;
        for (kind, context) in self.contexts(opening) {
            let counts = self.counts[kind][context].map(i64::from);
            // The imagined sightings keep a habit seen only once from being trusted.
            let sightings = counts.iter().sum::<i64>() + 2 * SIGHTING;
            let promise = |played: Move| {
                counts.iter().zip(gains[played as usize]).map(|(a, b)| a * b).sum::<i64>()
                    / sightings
            };
            let hunch =
                Move::ALL.map(|played| (promise(played), played as usize)).into_iter().max();
            let Some((promise, played)) = hunch.filter(|it| it.0 > PROMISE_PERCENT) else {
                continue;
            };
            self.hunches[kind] = Some(gains[played]);
            if self.records[kind] > RECORD_PERCENT {
                best = best.max(Some((promise * self.records[kind], played)));
            }
        }
        best.map(|(_, played)| Move::ALL[played])
    }

    /// Each kind of habit that could be at work, with which of its cases this is.
    fn contexts(&self, opening: Option<Opening>) -> impl Iterator<Item = (usize, usize)> + use<> {
        let [last, before] = self.theirs.map(|played| played.map(|it| it as usize));
        let whose = |side| if side == self.opponent { 3 } else { 0 };
        let cases: [_; KINDS] = [
            Some(0),
            last,
            last.zip(before).map(|(last, before)| 3 * before + last),
            self.ours.map(|ours| ours as usize),
            opening.map(|opening| whose(opening.holder) + opening.kind as usize),
            last.zip(self.winner).map(|(last, winner)| whose(winner) + last),
        ];
        cases.into_iter().enumerate().filter_map(|(kind, case)| Some((kind, case?)))
    }
}
