//! Each boss's own rule. The chart's cues say when it is played, and none touches a note's judging.

use alloc::vec::Vec;

use super::Lanes;
use crate::{Event, EventKind, Grade, Time};

/// How strong a trick gets: one level for each phase.
pub const TRICK_LEVELS: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    None,
    /// Shuts the cue's lane. Hits there wound nothing, until enough of them break the stamp.
    Stamp,
    /// Cuts the music. Hits wound double, and a silence with no fault in it is foiled.
    Silence,
    /// Hides the far notes. A Good wounds by half, and enough Perfects blow it away.
    Fog,
    /// Asks for the last bar again. Its wounds are a bid, which lands double or is lost to one fault.
    Echo,
    /// Takes an instrument, and with it a quarter of each wound, until a streak wins it back.
    Theft,
}

impl Trick {
    /// Replays depend on this order.
    pub const ALL: [Self; 6] =
        [Self::None, Self::Stamp, Self::Silence, Self::Fog, Self::Echo, Self::Theft];

    pub const fn name(self) -> &'static str {
        ["none", "stamp", "silence", "fog", "echo", "theft"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrickEnd {
    /// The boss is wounded for it.
    Foiled = 0,
    Lapsed = 1,
    /// The party is, or loses its bid.
    Paid = 2,
}

/// How the trick stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spell {
    /// Zero while it is off. Only a theft goes above one, with each instrument taken.
    pub grip: i64,
    pub lane: u8,
    /// How many hits would foil it, and how many of those are still to come.
    pub needed: i64,
    pub left: i64,
    /// There has been a fault since it began.
    pub is_spoiled: bool,
    pub bid: i64,
}

impl Lanes {
    /// From 1.
    pub fn trick_level(&self) -> i64 {
        (1 + self.battle.felled + self.rules().trick_head_start).min(TRICK_LEVELS)
    }

    pub(super) fn cue(&mut self, level: u8, lane: u8, now: Time, events: &mut Vec<Event>) {
        let (rules, Spell { grip, is_spoiled, .. }) = (*self.rules(), self.battle.spell);
        let grip_max = if rules.trick == Trick::Theft { self.trick_level() } else { 1 };
        if level == 0 {
            let end = match rules.trick {
                _ if grip == 0 || rules.trick == Trick::Theft => return,
                _ if is_spoiled => TrickEnd::Paid,
                Trick::Silence | Trick::Echo => TrickEnd::Foiled,
                _ => TrickEnd::Lapsed,
            };
            self.end_trick(end, now, events);
        } else if rules.trick != Trick::None
            && i64::from(level) <= self.trick_level()
            && grip < grip_max
        {
            let needed = (rules.trick_hits * (1 + self.trick_level()) / 2).max(1);
            self.battle.spell =
                Spell { grip: grip + 1, lane, needed, left: needed, ..<_>::default() };
            self.report(now, EventKind::TrickBegan { lane }, events);
        }
    }

    /// What a hit wounds by under the trick, which it may bring nearer to being foiled.
    pub(super) fn hit_under_trick(&mut self, wound: i64, grade: Grade, lane: u8) -> i64 {
        let (rules, spell) = (&self.setup.rules, &mut self.battle.spell);
        if spell.grip == 0 {
            return wound;
        }
        let wound = wound * (100 + rules.trick_wound_percent_more) / 100;
        let (wound, counts) = match rules.trick {
            Trick::Stamp if lane == spell.lane => (0, true),
            Trick::Stamp | Trick::None => (wound, false),
            Trick::Silence => (wound * 2, false),
            Trick::Fog if grade == Grade::Perfect => (wound, true),
            Trick::Fog => (wound / 2, false),
            Trick::Echo => {
                spell.bid += wound;
                (0, false)
            }
            Trick::Theft => (wound * (4 - spell.grip) / 4, true),
        };
        spell.left -= i64::from(counts);
        wound
    }

    pub(super) fn spoil_trick(&mut self) {
        let spell = &mut self.battle.spell;
        spell.is_spoiled = true;
        if self.setup.rules.trick == Trick::Theft {
            spell.left = spell.needed;
        }
    }

    pub(super) fn end_trick(&mut self, end: TrickEnd, now: Time, events: &mut Vec<Event>) {
        let (rules, spell) = (*self.rules(), self.battle.spell);
        self.battle.spell = Spell { grip: spell.grip - 1, left: spell.needed, bid: 0, ..spell };
        if end == TrickEnd::Paid && rules.trick != Trick::Echo {
            self.health = (self.health - self.enraged(rules.trick_damage)).max(0);
        }
        self.report(now, EventKind::TrickEnded { end }, events);
        if end == TrickEnd::Foiled {
            self.wound_foe(rules.foil_wound + 2 * spell.bid, now, events);
        }
    }
}
