//! The party between battles: experience, collectibles and charms. They change health, damage and
//! rewards, and never a timing window.

mod charms;

use charms::Stat;
pub use charms::{CHARM_SLOTS, Charm, Charms};

use crate::{Chart, LaneRules, Lanes, Time, Trick};

pub const EXPERIENCE_PER_LEVEL: i64 = 200;
const LEVEL_MAX: i64 = 30;
/// How many collectibles in all bring back each memory.
pub const MEMORY_PRICES: [i64; 6] = [3, 12, 25, 40, 60, 80];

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
    /// Every collectible ever gained, spent or not.
    pub found: i64,
    pub owned: Charms,
    pub worn: Charms,
    /// After the ending, foes keep up with the party's level, hit harder, and skip their gentlest trick.
    pub is_seasoned: bool,
    /// Carried from one fight of a boss rush to the next.
    pub health_lost: i64,
}

/// What a won section brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spoils {
    pub experience: i64,
    /// Collectibles, from the lanes and from the foes.
    pub picked_up: i64,
    pub dropped: i64,
}

impl Party {
    pub fn level(&self) -> i64 {
        (1 + self.experience / EXPERIENCE_PER_LEVEL).clamp(1, LEVEL_MAX)
    }

    /// `None` at the highest level.
    pub fn experience_to_next_level(&self) -> Option<i64> {
        (self.level() < LEVEL_MAX).then(|| self.level() * EXPERIENCE_PER_LEVEL - self.experience)
    }

    pub fn unspent(&self) -> i64 {
        self.found - self.owned.iter().map(Charm::price).sum::<i64>()
    }

    /// Returns whether the party could afford it and lacked it. It is worn if there is room.
    pub fn buy(&mut self, charm: Charm) -> bool {
        let buys = !self.owned.has(charm) && self.unspent() >= charm.price();
        if buys {
            self.owned.set(charm, true);
            self.wear(charm, true);
        }
        buys
    }

    /// Puts it on or takes it off. Returns whether that could be done.
    pub fn wear(&mut self, charm: Charm, is_on: bool) -> bool {
        let can = !is_on || self.owned.has(charm) && self.worn.iter().count() < CHARM_SLOTS;
        if can {
            self.worn.set(charm, is_on);
        }
        can
    }

    pub fn memories(&self) -> usize {
        MEMORY_PRICES.iter().filter(|price| **price <= self.found).count()
    }

    fn charmed(&self, stat: Stat, value: i64) -> i64 {
        self.worn.iter().fold(value, |value, charm| charm.applied(stat, value))
    }

    pub fn health(&self, base: i64) -> i64 {
        self.charmed(Stat::Health, base + 30 * (self.level() - 1))
    }

    /// Of a Perfect, before charms.
    pub fn wound(&self) -> i64 {
        100 + 10 * (self.level() - 1)
    }

    /// The rules of a battle on `chart` in a chapter, which counts from zero. Enemies grow as fast as
    /// a party that never replays anything. `base` has the boss's trick.
    pub fn rules(
        &self,
        encounter: Encounter,
        chapter: i64,
        chart: &Chart,
        base: LaneRules,
    ) -> LaneRules {
        let wound = self.charmed(Stat::Wound, self.wound());
        let usual_wound = (100 + 20 * chapter).max(if self.is_seasoned { self.wound() } else { 0 });
        let notes = chart.notes().iter().filter(|note| note.kind.is_graded()).count() as i64;
        let (foe_health, boss_phases) = match encounter {
            Encounter::Lesson => (0, 0),
            Encounter::Skirmish => (usual_wound * (notes / 10).max(1), 0),
            Encounter::Boss => (usual_wound * (notes * 22 / 100).max(1), 3),
        };
        let harm =
            |damage| self.charmed(Stat::Harm, damage * (2 + i64::from(self.is_seasoned)) / 2);
        let skill = |power| self.charmed(Stat::SkillPower, power);
        let rules = LaneRules {
            no_fail: base.no_fail || encounter == Encounter::Lesson,
            health_full: self.health(base.health_full),
            health_lost: self.health_lost,
            healing: self.charmed(Stat::Healing, base.healing),
            miss_damage: harm(base.miss_damage),
            drop_damage: harm(base.drop_damage),
            hazard_damage: self.charmed(Stat::Knocks, harm(base.hazard_damage)),
            foe_health,
            boss_phases,
            rage_percent: 20,
            perfect_wound: self.charmed(Stat::PerfectWound, wound),
            good_wound: self.charmed(Stat::GoodWound, wound * 7 / 10),
            skill_hits: if foe_health > 0 { self.charmed(Stat::SkillHits, 30) } else { 0 },
            rimshot_wound: skill(wound * 6),
            overdrive_hits: skill(8),
            lullaby_healing: skill(350),
            ..base
        };
        if base.trick == Trick::None {
            return rules;
        }
        // A denser chart brings more notes in the same trick, so it asks for more and pays more.
        let length = chart.end().max(Time::from_seconds(1));
        let a_second = (notes * 1_000_000 / length.micros()).clamp(2, 100);
        let (hits, foil) = match base.trick {
            Trick::Stamp => (a_second, a_second * 2),
            Trick::Theft => (a_second * 2, a_second),
            Trick::Echo | Trick::Silence => (a_second, a_second / 2),
            _ => (a_second, a_second),
        };
        LaneRules {
            trick_head_start: self.is_seasoned.into(),
            trick_hits: hits,
            trick_damage: self.charmed(Stat::Knocks, harm(40)),
            trick_wound_percent_more: self.charmed(Stat::TrickWound, 100) - 100,
            foil_wound: self.charmed(Stat::FoilWound, wound * foil),
            ..rules
        }
    }

    /// Takes the spoils of a won section. `battle` is `None` for a duel, and `bounty` is in collectibles.
    pub fn reward(&mut self, battle: Option<&Lanes>, bounty: i64) -> Spoils {
        let of_foes = |lanes: &Lanes| match (lanes.setup().rules.boss_phases, lanes.battle().felled)
        {
            (0, felled) => (10 * felled, felled / 4),
            (phases, felled) => (40 * felled.min(phases), 2 * felled.min(phases)),
        };
        let (experience, dropped) = battle.map_or((120, 0), of_foes);
        let spoils = Spoils {
            experience: self.charmed(Stat::Experience, 30 + experience),
            picked_up: battle.map_or(0, |lanes| lanes.tally().collected),
            dropped: self.charmed(Stat::Loot, dropped + bounty),
        };
        self.experience += spoils.experience;
        self.found += spoils.picked_up + spoils.dropped;
        spoils
    }
}
