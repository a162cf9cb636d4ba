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
        Self { fighter, rounds: 0, points: 0, hype: 0, streak: 0, string: Vec::new() }
    }

    pub fn stumble(&mut self) {
        self.streak = 0;
        self.string.clear();
    }

    pub fn can_replace(&self, choice: BufferedMove, rules: &DuelRules) -> bool {
        choice.is_tell && rules.hype_full > 0 && self.hype >= rules.feint_hype
    }

    pub fn strike(&mut self, choice: Option<BufferedMove>, rules: &DuelRules) -> Option<Strike> {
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
            let power = power * rules.off_beat_percent / 100;
            return Some(Strike {
                played,
                timing: StrikeTiming::OffBeat,
                error,
                power,
                finisher: None,
            });
        }
        self.string.push(played);
        let finisher = self.fighter.strings().iter().position(|s| self.string.ends_with(&s.moves));
        if finisher.is_some() {
            self.string.clear();
            power += rules.finisher_power;
        }
        let (timing, percent) = match (-rules.tight..=rules.tight).contains(&error) {
            true => (StrikeTiming::Tight, rules.tight_percent + perks.tight_percent_more),
            false => (StrikeTiming::OnBeat, 100),
        };
        let sixteenths = 16 + self.streak.min(rules.streak_max + perks.streak_max_more);
        self.streak += 1;
        let (power, finisher) = (power * percent * sixteenths / 1_600, finisher.map(|n| n as u8));
        Some(Strike { played, timing, error, power, finisher })
    }
}

/// How far an exchange pulls toward player one.
pub fn pull(strikes: [Option<Strike>; 2]) -> i64 {
    use Move::{Guard, Jab, Smash};
    let lands = |own: Option<Strike>, other: Option<Strike>| match (own, other) {
        (None, _) => 0,
        (Some(own), Some(other)) => match (other.played, own.played) {
            (Jab, Smash) | (Smash, Guard) | (Guard, Jab) => 0,
            _ => own.power,
        },
        (Some(own), None) => own.power,
    };
    lands(strikes[0], strikes[1]) - lands(strikes[1], strikes[0])
}
