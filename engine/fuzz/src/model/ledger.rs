//! What a lane level's verdicts add up to: health, score, the battle and the ending.

use downbeat_sim::{
    Event, EventKind, Grade, LaneRules, LaneSetup, Musician, Note, SCORE_MAX, Time,
};

use super::Figures;
use super::trick::{Settlement, TrickInPlay};
use super::verdict::{OrderedTime, Verdict};

#[derive(Default)]
struct Ledger {
    events: Vec<Event>,
    now: Time,
    health: i64,
    combo: i64,
    best_combo: i64,
    points: i64,
    /// What a flawless play of the same stretch would have.
    points_offered: i64,
    notes_left: usize,
    musician: Option<Musician>,
    charge: i64,
    doubled_hits: i64,
    wounds: i64,
    felled: i64,
    trick: TrickInPlay,
}

pub fn add_up(
    LaneSetup { chart, rules }: &LaneSetup,
    verdicts: &[(OrderedTime, Verdict)],
    until: Time,
) -> (Vec<Event>, Figures) {
    let (notes, events) = (chart.notes(), Vec::with_capacity(verdicts.len() + 1));
    let health = 1.max(rules.health_full - rules.health_lost);
    let mut ledger = Ledger { events, health, notes_left: notes.len(), ..<_>::default() };
    let mut ending = None;
    for step in verdicts.chunk_by(|one, next| one.0 == next.0) {
        ledger.now = step[0].0.time;
        if ending.is_some() || ledger.now >= until {
            break;
        }
        step.iter().for_each(|(_, verdict)| ledger.enter(*verdict, notes, rules));
        ending = ledger.ending(rules);
        ending.into_iter().for_each(|ending| ledger.show(ending));
    }
    let possible = match ending {
        Some(EventKind::Cleared) => ledger.points_offered,
        _ => notes.iter().map(|note| head_worth(note, rules) + tail_worth(note, rules)).sum(),
    };
    let Ledger { events, points, combo, best_combo, charge, wounds, .. } = ledger;
    let figures = vec![
        ("the score", points.max(0) * SCORE_MAX / possible.max(1)),
        ("the combo", combo),
        ("the best combo", best_combo),
        ("the skill's charge", charge),
        ("the enemy's wounds", wounds),
    ];
    (events, figures)
}

fn head_worth(note: &Note, rules: &LaneRules) -> i64 {
    if note.kind.is_graded() { rules.perfect_points + rules.precision_points } else { 0 }
}

fn tail_worth(note: &Note, rules: &LaneRules) -> i64 {
    if note.kind.end().is_some() && !rules.tap_only { rules.sustain_points } else { 0 }
}

impl Ledger {
    fn show(&mut self, what: EventKind) {
        self.events.push(Event { time: self.now, what, meter: self.health });
    }

    fn enter(&mut self, verdict: Verdict, notes: &[Note], rules: &LaneRules) {
        let what = match verdict {
            Verdict::Shown(what) => what,
            Verdict::WentBy => return self.notes_left -= 1,
            Verdict::SkillTried => return self.try_skill(rules),
            Verdict::Cued { level, lane } => return self.cue(level, lane, rules),
        };
        let (points, offered, damage) = match what {
            EventKind::Hit { note, points, .. } => (points, head_worth(&notes[note], rules), None),
            EventKind::Missed { note } => {
                let lost = head_worth(&notes[note], rules) + tail_worth(&notes[note], rules);
                (0, lost, Some(rules.miss_damage))
            }
            EventKind::Sustained { .. } => (rules.sustain_points, rules.sustain_points, None),
            EventKind::Dropped { .. } => (0, rules.sustain_points, Some(rules.drop_damage)),
            EventKind::Hurt { .. } => (-rules.hazard_penalty, 0, Some(rules.hazard_damage)),
            EventKind::Stumbled { .. } => (0, 0, Some(rules.miss_damage)),
            _ => (0, 0, None),
        };
        self.points += points;
        self.points_offered += offered;
        if let Some(damage) = damage {
            self.harm(damage, rules);
            self.trick.fault();
            self.combo = 0;
        }
        self.notes_left -= usize::from(match what {
            EventKind::Hit { note, .. } => notes[note].kind.end().is_none(),
            EventKind::Rolled { .. } | EventKind::Touched { .. } => false,
            EventKind::Strayed { .. } | EventKind::Stumbled { .. } => false,
            _ => true,
        });
        match what {
            EventKind::Hit { grade, note, .. } => {
                return self.hit(what, grade, notes[note].lane, rules);
            }
            EventKind::Switched { musician } => self.musician = Some(musician),
            _ => {}
        }
        self.show(what);
    }

    fn harm(&mut self, damage: i64, rules: &LaneRules) {
        let rage = rules.rage_percent * self.felled.min(rules.boss_phases);
        self.health = (self.health - damage * (100 + rage) / 100).max(0);
    }

    fn cue(&mut self, level: u8, lane: u8, rules: &LaneRules) {
        self.notes_left -= 1;
        if level == 0 {
            let settlement = self.trick.time_is_up(rules);
            self.settle(settlement, rules);
        } else if self.trick.begin(level, lane, self.felled, rules) {
            self.show(EventKind::TrickBegan { lane });
        }
    }

    fn settle(&mut self, settlement: Option<Settlement>, rules: &LaneRules) {
        let Some(Settlement { end, damage, wound }) = settlement else { return };
        self.harm(damage, rules);
        self.show(EventKind::TrickEnded { end });
        self.wound(wound, rules);
    }

    fn hit(&mut self, hit: EventKind, grade: Grade, lane: u8, rules: &LaneRules) {
        self.combo += 1;
        self.best_combo = self.best_combo.max(self.combo);
        if self.combo >= rules.healing_combo {
            self.health = rules.health_full.min(self.health + rules.healing);
            self.charge = rules.skill_hits.min(self.charge + 1);
        }
        self.show(hit);
        let mut wound = if grade == Grade::Good { rules.good_wound } else { rules.perfect_wound };
        if self.doubled_hits > 0 {
            self.doubled_hits -= 1;
            wound *= 2;
        }
        let (wound, settlement) = self.trick.hit(wound, grade, lane, rules);
        self.wound(wound, rules);
        self.settle(settlement, rules);
    }

    fn try_skill(&mut self, rules: &LaneRules) {
        let Some(musician) = self.musician else { return };
        if self.charge == 0 || self.charge < rules.skill_hits {
            return;
        }
        self.charge = 0;
        match musician {
            Musician::Drummer => {}
            Musician::Guitarist => self.doubled_hits = rules.overdrive_hits,
            Musician::Pianist => {
                self.health = rules.health_full.min(self.health + rules.lullaby_healing);
            }
        }
        self.show(EventKind::SkillFired { musician });
        if musician == Musician::Drummer {
            self.wound(rules.rimshot_wound, rules);
        }
    }

    fn wound(&mut self, wound: i64, rules: &LaneRules) {
        self.wounds += wound;
        if (1..=self.wounds).contains(&rules.foe_health) {
            (self.wounds, self.felled) = (0, self.felled + 1);
            self.show(EventKind::FoeFell);
        }
    }

    fn ending(&self, rules: &LaneRules) -> Option<EventKind> {
        let (is_boss, can_fail) = (rules.boss_phases > 0, !rules.no_fail && !rules.judged_to_end);
        if can_fail && self.health == 0 {
            Some(EventKind::Failed)
        } else if is_boss && self.felled >= rules.boss_phases {
            Some(EventKind::Cleared)
        } else if self.notes_left == 0 {
            Some(if is_boss && can_fail { EventKind::Failed } else { EventKind::Cleared })
        } else {
            None
        }
    }
}
