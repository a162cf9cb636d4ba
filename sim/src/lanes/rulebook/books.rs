//! Each game's windows and rules. `scoring` has what its judgements are worth.

use super::osu_windows::osu_windows;
use super::{Choice, Holds, JudgeClock, Ladder, Mines, Rulebook, Tails};
use crate::{Judge, LaneRules, Tier, Time, WifeLevel};

/// Other games' charts have bursts in which a good player misses dozens of notes in a second.
const RESPITE: Time = Time::from_millis(100);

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
            respite: RESPITE,
        };
        match rules.judge {
            Judge::Downbeat => Self { respite: Time::ZERO, ..ours },
            Judge::Osu => osu(rules, ours),
            Judge::OsuLazer => osu_lazer(rules, ours),
            Judge::Wife3(level) => wife3(level, ours),
            Judge::Itg => itg(ours),
            Judge::Quaver => quaver(rules, ours),
        }
    }
}

fn osu(rules: &LaneRules, ours: Rulebook) -> Rulebook {
    let windows = osu_windows(rules, rules.score_v2);
    // There is no late 50, and the late edge of the 100 is outside.
    let ladder = |reach: [Time; 6]| Ladder {
        reach,
        late: reach[Tier::Fourth as usize] - Time::from_millis(1),
    };
    let tails = Tails {
        ladder: ladder(for_releases(windows).map(|reach| reach.tick().start())),
        earliest: windows[Tier::Fifth as usize],
        second_try: Some(Tier::Fifth),
        forgives_head: true,
        worst: Tier::Miss,
        overheld: Tier::Miss,
    };
    Rulebook {
        clock: JudgeClock::SongMilliseconds(rules.rate),
        ladder: Some(ladder(windows)),
        choice: Choice::OldestLocked,
        holds: if rules.score_v2 { Holds::Apart(tails) } else { Holds::Summed },
        mines: Mines::Harmless,
        ..ours
    }
}

fn osu_lazer(rules: &LaneRules, ours: Rulebook) -> Rulebook {
    let windows = osu_windows(rules, true).map(|reach| reach + Time::from_micros(500));
    let releases = Ladder::even(for_releases(windows));
    let tails = Tails {
        ladder: releases,
        earliest: releases.of(Tier::Miss),
        second_try: Some(Tier::Fifth),
        forgives_head: false,
        worst: Tier::Miss,
        overheld: Tier::Miss,
    };
    Rulebook {
        clock: JudgeClock::Song(rules.rate),
        ladder: Some(Ladder::even(windows)),
        choice: Choice::OldestUnpassed,
        holds: Holds::Apart(tails),
        mines: Mines::Harmless,
        ..ours
    }
}

/// Every game that judges a release apart gives it half as much room again.
fn for_releases(windows: [Time; 6]) -> [Time; 6] {
    windows.map(|reach| reach * 3 / 2)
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
        ladder: Some(Ladder::even([marvelous, perfect, great, good, bad, bad])),
        choice: Choice::Nearest { from_hold: Time::from_millis(135) },
        holds: Holds::Untimed { slip: scaled(250_000) },
        roll_gap: scaled(500_000).max(Time::from_millis(250)) - Time::INSTANT,
        mines: Mines::Stepped { reach: Some(Time::from_millis(75)) },
        ..ours
    }
}

fn itg(ours: Rulebook) -> Rulebook {
    let reach = [23_000, 44_500, 103_500, 136_500, 181_500, 181_500].map(Time::from_micros);
    Rulebook {
        ladder: Some(Ladder::even(reach)),
        choice: Choice::NearestRow,
        holds: Holds::Untimed { slip: Time::from_micros(321_500) },
        roll_gap: Time::from_micros(351_500) - Time::INSTANT,
        mines: Mines::Stepped { reach: Some(Time::from_micros(71_500)) },
        judges_rows: true,
        provisional_from: Some(Tier::Fourth),
        ..ours
    }
}

fn quaver(rules: &LaneRules, ours: Rulebook) -> Rulebook {
    let reach = [18, 43, 76, 106, 127, 164].map(|ms| rules.rate.song_time(Time::from_millis(ms)));
    let releases = Ladder::even(for_releases(reach));
    let tails = Tails {
        ladder: releases,
        earliest: releases.of(Tier::Fifth),
        second_try: None,
        forgives_head: false,
        worst: Tier::Fourth,
        overheld: Tier::Fourth,
    };
    Rulebook {
        clock: JudgeClock::SongMilliseconds(rules.rate),
        // The late edge of the Okay is outside.
        ladder: Some(Ladder { reach, late: reach[Tier::Fifth as usize] - Time::INSTANT }),
        choice: Choice::Oldest,
        holds: Holds::Apart(tails),
        mines: Mines::Touched { reach: reach[Tier::Best as usize] },
        ..ours
    }
}
