//! The party between battles: experience, collectibles and charms. They change health, damage and
//! rewards, and never a timing window.

use crate::{Chart, LaneRules, Lanes};

const EXPERIENCE_PER_LEVEL: i64 = 200;
const LEVEL_MAX: i64 = 30;
/// How many collectibles in all bring back each memory.
pub const MEMORY_PRICES: [i64; 6] = [3, 12, 25, 40, 60, 80];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charm {
    Earplugs,
    LuckyPick,
    Thermos,
    Setlist,
    SpareStrings,
}

impl Charm {
    pub const ALL: [Self; 5] =
        [Self::Earplugs, Self::Setlist, Self::Thermos, Self::LuckyPick, Self::SpareStrings];

    /// Saves depend on these names.
    pub const fn name(self) -> &'static str {
        ["Earplugs", "Lucky Pick", "Thermos", "Setlist", "Spare Strings"][self as usize]
    }

    pub const fn effect(self) -> &'static str {
        match self {
            Self::Earplugs => "A quarter more health.",
            Self::LuckyPick => "Hits wound a quarter more.",
            Self::Thermos => "Streaks heal twice as fast.",
            Self::Setlist => "Half as much experience again.",
            Self::SpareStrings => "Skills charge in two thirds of the hits.",
        }
    }

    /// In collectibles.
    pub const fn price(self) -> i64 {
        [6, 20, 15, 10, 25][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encounter {
    /// Cannot be lost.
    Lesson,
    /// Enemies keep coming until the music ends.
    Skirmish,
    /// Three phases, all of which must fall before the music ends.
    Boss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Party {
    pub experience: i64,
    /// Every collectible ever picked up, spent or not.
    pub found: i64,
    /// By `Charm`.
    pub charms: [bool; 5],
}

impl Party {
    pub fn level(&self) -> i64 {
        (1 + self.experience / EXPERIENCE_PER_LEVEL).clamp(1, LEVEL_MAX)
    }

    /// `None` at the highest level.
    pub fn experience_to_next_level(&self) -> Option<i64> {
        (self.level() < LEVEL_MAX).then(|| self.level() * EXPERIENCE_PER_LEVEL - self.experience)
    }

    pub fn has(&self, charm: Charm) -> bool {
        self.charms[charm as usize]
    }

    pub fn unspent(&self) -> i64 {
        let owned = Charm::ALL.into_iter().filter(|charm| self.has(*charm));
        self.found - owned.map(Charm::price).sum::<i64>()
    }

    /// Returns whether the party could afford it and lacked it.
    pub fn buy(&mut self, charm: Charm) -> bool {
        let buys = !self.has(charm) && self.unspent() >= charm.price();
        self.charms[charm as usize] |= buys;
        buys
    }

    pub fn memories(&self) -> usize {
        MEMORY_PRICES.iter().filter(|price| **price <= self.found).count()
    }

    /// The rules of a battle on `chart` in a chapter, which counts from zero. Enemies grow as fast as
    /// a party that never replays anything.
    pub fn rules(
        &self,
        encounter: Encounter,
        chapter: i64,
        chart: &Chart,
        base: LaneRules,
    ) -> LaneRules {
        let with = |charm, percent: i64, value: i64| {
            if self.has(charm) { value * percent / 100 } else { value }
        };
        let wound = with(Charm::LuckyPick, 125, 100 + 10 * (self.level() - 1));
        let usual_wound = 100 + 20 * chapter;
        let notes = chart.notes().iter().filter(|note| note.kind.is_graded()).count() as i64;
        let (foe_health, boss_phases) = match encounter {
            Encounter::Lesson => (0, 0),
            Encounter::Skirmish => (usual_wound * (notes / 10).max(1), 0),
            Encounter::Boss => (usual_wound * (notes * 22 / 100).max(1), 3),
        };
        LaneRules {
            no_fail: base.no_fail || encounter == Encounter::Lesson,
            health_full: with(Charm::Earplugs, 125, base.health_full + 30 * (self.level() - 1)),
            healing: with(Charm::Thermos, 200, base.healing),
            foe_health,
            boss_phases,
            rage_percent: 20,
            perfect_wound: wound,
            good_wound: wound * 7 / 10,
            skill_hits: if foe_health > 0 { with(Charm::SpareStrings, 67, 30) } else { 0 },
            rimshot_wound: wound * 6,
            overdrive_hits: 8,
            lullaby_healing: 350,
            ..base
        }
    }

    /// Takes the spoils of a won section, and returns the experience gained. `battle` is `None` for
    /// a duel.
    pub fn reward(&mut self, battle: Option<&Lanes>) -> i64 {
        let felled = |lanes: &Lanes| {
            let each = if lanes.setup().rules.boss_phases > 0 { 40 } else { 10 };
            each * lanes.battle().felled
        };
        let earned = 30 + battle.map_or(120, felled);
        let earned = if self.has(Charm::Setlist) { earned * 3 / 2 } else { earned };
        self.experience += earned;
        self.found += battle.map_or(0, |lanes| lanes.tally().collected);
        earned
    }
}
