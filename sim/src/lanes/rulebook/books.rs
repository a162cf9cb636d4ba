//! Each game's windows and rules. `scoring` has what its judgements are worth.

use super::{Choice, Holds, JudgeClock, Ladder, Mines, Rulebook, Tails};
use crate::{Judge, LaneRules, Tier, Time, WifeLevel};

impl Rulebook {
    pub fn of(rules: &LaneRules) -> Self {
        // What another game does not have, such as osu! with rolls, is played by our rules.
        let ours = Self {
            clock: JudgeClock::Real,
            ladder: None,
            choice: Choice::Leaning,
            holds: Holds::Untimed { slip: rules.slip },
            roll_gap: rules.roll_gap,
            mines: Mines::Stepped { reach: None },
            judges_rows: false,
            provisional_from: None,
        };
        match rules.judge {
            Judge::Downbeat => ours,
            Judge::Osu => osu(rules, ours),
            Judge::OsuLazer => osu_lazer(rules, ours),
            Judge::Wife3(level) => wife3(level, ours),
            Judge::Itg => itg(ours),
            Judge::Quaver => quaver(rules, ours),
        }
    }
}

const LAZER_TAILS: Tails =
    Tails { second_try: Some(Tier::Fifth), worst: Tier::Miss, overheld: Tier::Miss };

fn osu(rules: &LaneRules, ours: Rulebook) -> Rulebook {
    let reach = osu_windows(rules, rules.score_v2);
    // There is no late 50, and the late edge of the 100 is outside.
    let late = reach[Tier::Fourth as usize] - Time::from_millis(1);
    Rulebook {
        clock: JudgeClock::SongMilliseconds(rules.rate),
        ladder: Some(Ladder { reach, late }),
        choice: Choice::OldestLocked,
        holds: if rules.score_v2 { Holds::Apart(LAZER_TAILS) } else { Holds::Summed },
        mines: Mines::Harmless,
        ..ours
    }
}

fn osu_lazer(rules: &LaneRules, ours: Rulebook) -> Rulebook {
    let reach = osu_windows(rules, true).map(|reach| reach + Time::from_micros(500));
    Rulebook {
        clock: JudgeClock::Song(rules.rate),
        ladder: Some(Ladder { reach, late: reach[Tier::Fifth as usize] }),
        choice: Choice::OldestUnpassed,
        holds: Holds::Apart(LAZER_TAILS),
        mines: Mines::Harmless,
        ..ours
    }
}

/// In whole milliseconds of the song. The MAX window depends on the difficulty only if it `slides`.
fn osu_windows(rules: &LaneRules, slides: bool) -> [Time; 6] {
    let od = rules.overall_difficulty.thousandths();
    let max = match od {
        _ if !slides => 16_000,
        ..=5_000 => 22_400 - od * 6 / 10,
        _ => 24_900 - od * 11 / 10,
    };
    let micros = match od {
        _ if slides || !rules.converted => {
            let [a, b, c, d, e] = [64, 97, 127, 151, 188].map(|ms| ms * 1_000 - 3 * od);
            [max, a, b, c, d, e]
        }
        ..=4_500 => [16, 47, 77, 97, 121, 158].map(|ms| ms * 1_000),
        _ => [16, 34, 67, 97, 121, 158].map(|ms| ms * 1_000),
    };
    let (times, over) = match (rules.hard_rock, rules.easy) {
        (true, _) => (10, 14),
        (_, true) => (14, 10),
        _ => (1, 1),
    };
    let percent = i64::from(rules.rate.percent());
    micros.map(|micros| Time::from_millis(micros * percent * times / (100_000 * over)))
}

impl WifeLevel {
    /// How wide its windows are, in hundredths of J4's.
    pub(in crate::lanes) const fn scale_percent(self) -> i64 {
        [100, 84, 66, 50, 33, 20][self as usize]
    }
}

fn wife3(level: WifeLevel, ours: Rulebook) -> Rulebook {
    let scaled = |micros| Time::from_micros(micros) * level.scale_percent() / 100;
    let [marvelous, perfect, great, good] = [22_500, 45_000, 90_000, 135_000].map(scaled);
    let bad = Time::from_millis(180);
    Rulebook {
        ladder: Some(Ladder { reach: [marvelous, perfect, great, good, bad, bad], late: bad }),
        choice: Choice::Nearest,
        holds: Holds::Untimed { slip: scaled(250_000) },
        roll_gap: scaled(500_000).max(Time::from_millis(250)),
        mines: Mines::Stepped { reach: Some(Time::from_millis(75)) },
        ..ours
    }
}

fn itg(ours: Rulebook) -> Rulebook {
    let reach = [23_000, 44_500, 103_500, 136_500, 181_500, 181_500].map(Time::from_micros);
    Rulebook {
        ladder: Some(Ladder { reach, late: reach[Tier::Fifth as usize] }),
        choice: Choice::NearestRow,
        holds: Holds::Untimed { slip: Time::from_micros(321_500) },
        roll_gap: Time::from_micros(351_500),
        mines: Mines::Stepped { reach: Some(Time::from_micros(71_500)) },
        judges_rows: true,
        provisional_from: Some(Tier::Fourth),
        ..ours
    }
}

fn quaver(rules: &LaneRules, ours: Rulebook) -> Rulebook {
    let reach = [18, 43, 76, 106, 127, 164].map(|ms| rules.rate.song_time(Time::from_millis(ms)));
    let tails = Tails { second_try: None, worst: Tier::Fourth, overheld: Tier::Fourth };
    Rulebook {
        clock: JudgeClock::SongMilliseconds(rules.rate),
        ladder: Some(Ladder { reach, late: reach[Tier::Fifth as usize] }),
        choice: Choice::Oldest,
        holds: Holds::Apart(tails),
        mines: Mines::Touched { reach: reach[Tier::Best as usize] },
        ..ours
    }
}
