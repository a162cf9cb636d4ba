//! What a story battle adds to a lane level: enemies, musicians and their skills.

use alloc::vec::Vec;

use super::{Lanes, Spell, TrickEnd};
use crate::{Event, EventKind, Grade, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Musician {
    Drummer = 0,
    Guitarist = 1,
    Pianist = 2,
}

impl Musician {
    pub const ALL: [Self; 3] = [Self::Drummer, Self::Guitarist, Self::Pianist];

    /// A blow of its own; doubled hits; healing.
    pub const fn skill(self) -> &'static str {
        ["Rimshot", "Overdrive", "Lullaby"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Battle {
    /// Who is playing, once the chart has said.
    pub musician: Option<Musician>,
    /// Enemies, or a boss's phases, that have fallen.
    pub felled: i64,
    /// Taken by the one that is standing.
    pub wounds: i64,
    /// Toward the skill, in hits.
    pub charge: i64,
    doubled_hits: i64,
    pub spell: Spell,
    /// When each of the latest wounds was dealt and how deep it was, oldest first. Zero is none.
    pub blows: [(Time, i64); 6],
}

impl Lanes {
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub(super) fn has_beaten_the_boss(&self) -> bool {
        self.rules().boss_phases > 0 && self.battle.felled >= self.rules().boss_phases
    }

    /// A boss hits harder in each phase.
    pub(super) fn enraged(&self, damage: i64) -> i64 {
        let phases_lost = self.battle.felled.min(self.rules().boss_phases);
        damage * (100 + phases_lost * self.rules().rage_percent) / 100
    }

    pub(super) fn strike_foe(
        &mut self,
        grade: Grade,
        lane: u8,
        now: Time,
        events: &mut Vec<Event>,
    ) {
        let rules = *self.rules();
        if self.tally.streak >= rules.healing_combo {
            self.battle.charge = (self.battle.charge + 1).min(rules.skill_hits);
        }
        let wound = if grade == Grade::Perfect { rules.perfect_wound } else { rules.good_wound };
        let is_doubled = self.battle.doubled_hits > 0;
        self.battle.doubled_hits -= i64::from(is_doubled);
        let wound = self.hit_under_trick(wound << u8::from(is_doubled), grade, lane);
        self.wound_foe(wound, now, events);
        if self.battle.spell.grip > 0 && self.battle.spell.left == 0 {
            self.end_trick(TrickEnd::Foiled, now, events);
        }
    }

    pub(super) fn fire_skill(&mut self, now: Time, events: &mut Vec<Event>) {
        let rules = *self.rules();
        let is_charged = rules.skill_hits > 0 && self.battle.charge == rules.skill_hits;
        let Some(musician) = self.battle.musician.filter(|_| is_charged) else { return };
        self.battle.charge = 0;
        if musician == Musician::Pianist {
            self.health = (self.health + rules.lullaby_healing).min(rules.health_full);
        }
        self.report(now, EventKind::SkillFired { musician }, events);
        match musician {
            Musician::Drummer => self.wound_foe(rules.rimshot_wound, now, events),
            Musician::Guitarist => self.battle.doubled_hits = rules.overdrive_hits,
            Musician::Pianist => {}
        }
    }

    pub(super) fn wound_foe(&mut self, wound: i64, now: Time, events: &mut Vec<Event>) {
        let health = self.rules().foe_health;
        self.battle.wounds += wound;
        if health > 0 && wound > 0 {
            self.battle.blows[0] = (now, wound);
            self.battle.blows.rotate_left(1);
        }
        if health > 0 && self.battle.wounds >= health {
            self.battle.wounds = 0;
            self.battle.felled += 1;
            self.report(now, EventKind::FoeFell, events);
        }
    }
}
