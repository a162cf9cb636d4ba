//! The numbers of a lane level, and the timing windows that follow from them.

use crate::rule_values::rules;
use crate::{Grade, Judge, OverallDifficulty, Rate, TempoMap, Time, Trick};

rules! {
    /// Everything that decides a lane level, apart from its chart and inputs.
    LaneRules {
        /// Keys report no releases, and repeat while they are held.
        tap_only: bool = 0, 0..=1;
        no_fail: bool = 0, 0..=1;
        /// Health cannot end the play, though its player did not ask for that: it is known to have
        /// lasted, under another judge or in another game.
        judged_to_end: bool = 0, 0..=1;
        judge: Judge = 0, 0..=10;
        /// The chart is already scaled by it. Some judges count in the song's own time.
        rate: Rate = 0, -50..=100;
        /// These five are for osu!'s judges. They travel under any judge, to be there for those.
        overall_difficulty: OverallDifficulty = 0, -8_000..=2_000;
        hard_rock: bool = 0, 0..=1;
        easy: bool = 0, 0..=1;
        score_v2: bool = 0, 0..=1;
        /// The chart was made for another of osu!'s modes.
        converted: bool = 0, 0..=1;
        /// Windows use a spot held between these two, so that extreme tempos stay fair.
        spot_min: Time = 75_000, 1_000..=300_000;
        spot_max: Time = 150_000, 1_000..=300_000;
        perfect_spot_percent: i64 = 30, 1..=100;
        /// A hold survives any shorter release.
        slip: Time = 100_000, 0..=1_000_000;
        /// A hold is dropped if it is left before this share of it has gone by, however short it is.
        grip_percent: i64 = 50, 0..=100;
        /// Each hold and roll counts in accuracy as one more note.
        tails_in_accuracy: bool = 1, 0..=1;
        /// The longest wait between two taps of a roll.
        roll_gap: Time = 500_000, 0..=5_000_000;
        /// How long before a lift its key may go down without being a stray.
        lift_reach: Time = 1_000_000, 0..=1_000_000;
        /// Without releases, presses of one key that come closer together are auto-repeat.
        repeat_gap: Time = 45_000, 0..=1_000_000;
        /// A press that strikes nothing is a stray only within this share of a spot of some note,
        /// in any lane. At zero it is one anywhere.
        stray_spot_percent: i64 = 100, 0..=200;
        /// With fewer lanes than this, mashing presses fewer wrong keys, so each counts for more.
        stray_lanes: i64 = 4, 0..=18;
        /// The count of strays from which each is a stumble.
        strays_to_stumble: i64 = 16, 0..=1_000;
        /// Where the count stops, so that a few hits end the stumbling. At zero it never does.
        strays_max: i64 = 20, 0..=1_000;
        /// How long the count takes to fall by one, and how much of that a hit pays off.
        stray_fade: Time = 4_000_000, 0..=60_000_000;
        stray_relief: Time = 4_000_000, 0..=60_000_000;
        /// What a Perfect pays off beyond that. Blind presses seldom earn it.
        perfect_relief_more: Time = 4_000_000, 0..=60_000_000;
        health_full: i64 = 1_000, 1..=1_000_000;
        /// Before it begins.
        health_lost: i64 = 0, 0..=1_000_000;
        miss_damage: i64 = 50, 0..=1_000_000;
        drop_damage: i64 = 25, 0..=1_000_000;
        hazard_damage: i64 = 75, 0..=1_000_000;
        /// Each hit from this combo on heals.
        healing_combo: i64 = 3, 0..=1_000;
        healing: i64 = 15, 0..=1_000_000;
        perfect_points: i64 = 900, 0..=10_000;
        /// Added in full to a Perfect with no error, and not at all at the window's edge.
        precision_points: i64 = 100, 0..=10_000;
        good_points: i64 = 450, 0..=10_000;
        sustain_points: i64 = 500, 0..=10_000;
        hazard_penalty: i64 = 500, 0..=10_000;
        /// Of each enemy, or each phase of a boss. Zero outside a battle, like all below.
        foe_health: i64 = 0, 0..=1_000_000_000;
        /// With none, enemies keep coming until the notes end.
        boss_phases: i64 = 0, 0..=100;
        /// How much harder a boss hits for each phase that it has lost.
        rage_percent: i64 = 0, 0..=1_000;
        perfect_wound: i64 = 0, 0..=1_000_000;
        good_wound: i64 = 0, 0..=1_000_000;
        /// How many hits of a streak charge a skill.
        skill_hits: i64 = 0, 0..=1_000;
        rimshot_wound: i64 = 0, 0..=1_000_000;
        overdrive_hits: i64 = 0, 0..=1_000;
        lullaby_healing: i64 = 0, 0..=1_000_000;
        trick: Trick = 0, 0..=5;
        /// How many levels above its phase the trick is.
        trick_head_start: i64 = 0, 0..=2;
        /// How many hits foil it at the first level. Each level adds half as many.
        trick_hits: i64 = 0, 0..=1_000;
        trick_damage: i64 = 0, 0..=1_000_000;
        /// For each hit while it is on.
        trick_wound_percent_more: i64 = 0, 0..=1_000;
        foil_wound: i64 = 0, 0..=1_000_000;
    }
}

/// How far either side of a note each grade reaches, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Windows {
    pub perfect: Time,
    /// Under our own judge, one spot.
    pub good: Time,
}

impl Windows {
    pub fn grade(self, error: Time) -> Grade {
        match error.abs() {
            off if off <= self.perfect => Grade::Perfect,
            off if off <= self.good => Grade::Good,
            _ => Grade::Miss,
        }
    }
}

impl LaneRules {
    /// Our own judge's, for a note at `time`.
    pub(super) fn spot_windows(&self, tempo: &TempoMap, time: Time) -> Windows {
        let spot = tempo.spot_at(time).max(self.spot_min).min(self.spot_max);
        Windows { perfect: spot * self.perfect_spot_percent / 100, good: spot }
    }

    pub(super) fn points(&self, windows: Windows, error: Time) -> i64 {
        match windows.grade(error) {
            Grade::Perfect => {
                let lost = self.precision_points * error.abs().micros() / windows.perfect.micros();
                self.perfect_points + self.precision_points - lost
            }
            Grade::Good => self.good_points,
            Grade::Miss => 0,
        }
    }
}
