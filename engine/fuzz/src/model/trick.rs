//! The bosses' tricks, as docs/story.md tells them.

use downbeat_sim::{Grade, LaneRules, Trick, TrickEnd};

#[derive(Default)]
pub struct TrickInPlay {
    /// A theft can be on several times over.
    times_on: i64,
    shut_lane: u8,
    hits_wanted: i64,
    /// Those that count toward foiling it.
    hits: i64,
    streak: i64,
    faults: i64,
    bid: i64,
}

pub struct Settlement {
    pub end: TrickEnd,
    pub damage: i64,
    pub wound: i64,
}

impl TrickInPlay {
    pub fn begin(&mut self, cue: u8, shut_lane: u8, felled: i64, rules: &LaneRules) -> bool {
        let level = 3.min(felled + 1 + rules.trick_head_start);
        let has_room = match rules.trick {
            Trick::None => false,
            Trick::Theft => self.times_on < level,
            _ => self.times_on == 0,
        };
        let begins = has_room && level >= cue.into();
        if begins {
            let hits_wanted = 1.max(rules.trick_hits + rules.trick_hits * (level - 1) / 2);
            *self = Self { times_on: self.times_on + 1, shut_lane, hits_wanted, ..Self::default() };
        }
        begins
    }

    pub fn fault(&mut self) {
        (self.faults, self.streak) = (self.faults + 1, 0);
    }

    /// What the hit wounds by, and then what comes of it if it foils the trick.
    pub fn hit(
        &mut self,
        wound: i64,
        grade: Grade,
        lane: u8,
        rules: &LaneRules,
    ) -> (i64, Option<Settlement>) {
        if self.times_on == 0 {
            return (wound, None);
        }
        let mut wound = wound + wound * rules.trick_wound_percent_more / 100;
        match (rules.trick, grade) {
            (Trick::Stamp, _) if lane == self.shut_lane => (wound, self.hits) = (0, self.hits + 1),
            (Trick::Silence, _) => wound += wound,
            (Trick::Fog, Grade::Perfect) => self.hits += 1,
            (Trick::Fog, _) => wound /= 2,
            (Trick::Echo, _) => self.bid += std::mem::take(&mut wound),
            (Trick::Theft, _) => {
                wound = wound * (100 - 25 * self.times_on) / 100;
                self.streak += 1;
            }
            _ => {}
        }
        let is_foiled = self.hits.max(self.streak) == self.hits_wanted;
        (wound, is_foiled.then(|| self.end(TrickEnd::Foiled, rules)))
    }

    pub fn time_is_up(&mut self, rules: &LaneRules) -> Option<Settlement> {
        let end = match (rules.trick, self.faults) {
            (Trick::Theft, _) => return None,
            (Trick::Stamp | Trick::Fog, 0) => TrickEnd::Lapsed,
            (_, 0) => TrickEnd::Foiled,
            _ => TrickEnd::Paid,
        };
        (self.times_on > 0).then(|| self.end(end, rules))
    }

    fn end(&mut self, end: TrickEnd, rules: &LaneRules) -> Settlement {
        (self.times_on, self.streak) = (self.times_on - 1, 0);
        let (damage, wound) = match end {
            TrickEnd::Foiled => (0, rules.foil_wound + self.bid + self.bid),
            TrickEnd::Paid if rules.trick != Trick::Echo => (rules.trick_damage, 0),
            _ => (0, 0),
        };
        Settlement { end, damage, wound }
    }
}
