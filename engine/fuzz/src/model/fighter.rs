//! One duellist, and the power of what they press.

use std::sync::Arc;

use downbeat_sim::{DuelRules, FighterSpec, Move, Strike, StrikeTiming, Time};

pub struct Duellist {
    fighter: Arc<FighterSpec>,
    pub rounds: i64,
    pub points: i64,
    pub hype: i64,
    pub streak: i64,
    /// The on-beat moves since the last stumble or finisher.
    string: Vec<Move>,
    /// The on-beat Jabs and Guards since the last stumble or Smash.
    built: i64,
    /// One for each exchange of the match.
    history: Vec<Option<Move>>,
}

#[derive(Clone, Copy)]
pub struct BufferedMove {
    pub played: Move,
    pub error: Time,
    pub is_tell: bool,
    /// Made on a beat with no exchange.
    pub only_keeps_time: bool,
}

impl Duellist {
    pub fn new(fighter: Arc<FighterSpec>) -> Self {
        let (string, history) = (Vec::new(), Vec::new());
        Self { fighter, rounds: 0, points: 0, hype: 0, streak: 0, string, built: 0, history }
    }

    pub fn stumble(&mut self) {
        (self.streak, self.built) = (0, 0);
        self.string.clear();
    }

    pub fn can_replace(&self, choice: BufferedMove, rules: &DuelRules) -> bool {
        choice.is_tell && rules.hype_full > 0 && self.hype >= rules.feint_hype
    }

    pub fn strike(&mut self, choice: Option<BufferedMove>, rules: &DuelRules) -> Option<Strike> {
        let played = choice.map(|choice| choice.played);
        let is_stale = self.history.iter().rev().take(2).any(|earlier| *earlier == played);
        self.history.push(played);
        let Some(BufferedMove { played, error, .. }) = choice else {
            self.stumble();
            return None;
        };
        let perks = self.fighter.perks;
        let mut power = match played {
            Move::Jab => rules.jab_power + perks.jab_power_more,
            Move::Smash => rules.smash_power + perks.smash_power_more,
            Move::Guard => rules.guard_power + perks.guard_power_more,
        };
        if !(-rules.on_beat..=rules.on_beat).contains(&error) {
            self.stumble();
            let power =
                power * rules.off_beat_percent / 100 * (100 - perks.power_percent_less) / 100;
            return Some(Strike {
                played,
                timing: StrikeTiming::OffBeat,
                error,
                power,
                finisher: None,
                is_boosted: false,
            });
        }
        self.string.push(played);
        let finisher = self.fighter.strings().iter().position(|s| self.string.ends_with(&s.moves));
        if finisher.is_some() {
            self.string.clear();
            power += rules.finisher_power;
        }
        let mut dropped = 0;
        match played {
            Move::Smash => {
                dropped = std::mem::take(&mut self.built).min(perks.build_steps) * perks.drop_power
            }
            Move::Jab | Move::Guard => self.built += 1,
        }
        let freshness = if is_stale { 0 } else { perks.fresh_percent };
        let (timing, percent) = match (-rules.tight..=rules.tight).contains(&error) {
            true => (StrikeTiming::Tight, rules.tight_percent + perks.tight_percent_more),
            false => (StrikeTiming::OnBeat, 100),
        };
        let sixteenths = 16 + self.streak.min(rules.streak_max + perks.streak_max_more);
        self.streak += 1;
        let power = (power + dropped) * percent * sixteenths / 1_600;
        let power = power * (100 - perks.power_percent_less + freshness) / 100;
        let (finisher, is_boosted) = (finisher.map(|n| n as u8), dropped > 0 || freshness > 0);
        Some(Strike { played, timing, error, power, finisher, is_boosted })
    }
}
