//! One fighter's side of a duel.

use alloc::sync::Arc;

use crate::{DuelRules, FighterSpec, Move, Strike, StrikeTiming, Time};

/// A press that is buffered for the coming exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Commitment {
    pub played: Move,
    pub error: Time,
    pub binding: Binding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binding {
    /// Pressed on a beat with no exchange: secret, and replaced by the next press.
    Loose,
    /// Shown, and replaced only by a feint.
    Tell,
    Firm,
}

/// The buffered move is private, so that no screen, sound or bot can learn it before it fires.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corner {
    pub fighter: Arc<FighterSpec>,
    pub rounds_won: i64,
    /// All the limelight that this fighter has pulled.
    pub points: i64,
    pub hype: i64,
    /// On-beat moves in a row.
    pub streak: i64,
    pub best_streak: i64,
    /// The steps that a Smash would drop.
    pub build: i64,
    /// The last four exchanges, oldest first; `None` where the fighter did not press.
    pub recent: [Option<Strike>; 4],
    /// How many strikes had each `StrikeTiming`.
    pub timings: [i64; 3],
    /// On-beat moves since the last finisher.
    toward_string: usize,
    pub(super) commitment: Option<Commitment>,
}

impl Corner {
    pub(super) fn new(fighter: Arc<FighterSpec>) -> Self {
        Self {
            fighter,
            rounds_won: 0,
            points: 0,
            hype: 0,
            streak: 0,
            best_streak: 0,
            build: 0,
            recent: [None; 4],
            timings: [0; 3],
            toward_string: 0,
            commitment: None,
        }
    }

    pub fn has_committed(&self) -> bool {
        self.commitment.is_some()
    }

    /// The move that a very early press gave away.
    pub fn tell(&self) -> Option<Move> {
        self.commitment.filter(|it| it.binding == Binding::Tell).map(|tell| tell.played)
    }

    /// Whether the move can no longer be changed for free.
    pub(super) fn is_bound(&self) -> bool {
        self.commitment.is_some_and(|commitment| commitment.binding != Binding::Loose)
    }

    /// Whether nothing can change the move any more.
    pub fn is_final(&self, rules: &DuelRules) -> bool {
        self.is_bound() && !self.can_feint(rules)
    }

    pub fn can_feint(&self, rules: &DuelRules) -> bool {
        self.tell().is_some() && rules.hype_full > 0 && self.hype >= rules.feint_hype
    }

    pub fn can_solo(&self, rules: &DuelRules) -> bool {
        rules.hype_full > 0 && self.hype == rules.hype_full
    }

    /// Which of the fighter's strings has its first `moves` moves (1 or 2) just played.
    pub fn string_opened(&self, moves: usize) -> Option<u8> {
        let latest = self.recent[4 - moves..].iter().map(|strike| strike.map(|s| s.played));
        let opens = |string: &super::MoveString| {
            latest.clone().eq(string.moves[..moves].iter().copied().map(Some))
        };
        let string = self.fighter.strings().iter().position(opens)?;
        (self.toward_string >= moves).then_some(string as u8)
    }

    pub(super) fn stumble(&mut self) {
        self.streak = 0;
        self.build = 0;
        self.toward_string = 0;
    }

    /// Whether this fighter would gain by `played` for not having played it lately.
    pub fn is_fresh(&self, played: Move) -> bool {
        let mut lately = self.recent[2..].iter().flatten();
        self.fighter.perks.fresh_percent > 0 && lately.all(|strike| strike.played != played)
    }

    /// If `played` is on the beat.
    pub(crate) fn build_after(&self, played: Move) -> i64 {
        if played == Move::Smash { 0 } else { (self.build + 1).min(self.fighter.perks.build_steps) }
    }

    /// What `played` would come to, if it were pressed `error` from the coming exchange.
    pub(super) fn would_strike(
        &self,
        rules: &DuelRules,
        played: Move,
        error: Time,
        has_riposte: bool,
    ) -> Strike {
        let (timing, perks) = (rules.timing(error), &self.fighter.perks);
        let is_on_beat = timing != StrikeTiming::OffBeat;
        let finisher = self.string_opened(2).filter(|string| {
            is_on_beat && played == self.fighter.strings()[usize::from(*string)].moves[2]
        });
        let drop =
            if is_on_beat && played == Move::Smash { self.build * perks.drop_power } else { 0 };
        let fresh = if is_on_beat && self.is_fresh(played) { perks.fresh_percent } else { 0 };
        let extra = drop + finisher.map_or(0, |_| rules.finisher_power);
        let mut power = rules.power(perks, played, timing, self.streak, extra);
        power = power * (100 + fresh - perks.power_percent_less) / 100;
        if has_riposte && played == Move::Smash {
            power += power * rules.riposte_percent_more / 100;
        }
        Strike { played, timing, error, power, finisher, is_boosted: drop + fresh > 0 }
    }

    /// Lets the buffered move go.
    pub(super) fn strike(&mut self, rules: &DuelRules, has_riposte: bool) -> Option<Strike> {
        let commitment = self.commitment.take();
        let strike =
            commitment.map(|it| self.would_strike(rules, it.played, it.error, has_riposte));
        strike.iter().for_each(|strike| self.timings[strike.timing as usize] += 1);
        match strike {
            None | Some(Strike { timing: StrikeTiming::OffBeat, .. }) => self.stumble(),
            Some(Strike { played, finisher, .. }) => {
                self.build = self.build_after(played);
                self.streak += 1;
                self.best_streak = self.best_streak.max(self.streak);
                self.toward_string = if finisher.is_some() { 0 } else { self.toward_string + 1 };
            }
        }
        self.recent.rotate_left(1);
        self.recent[3] = strike;
        strike
    }
}
