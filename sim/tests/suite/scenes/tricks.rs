//! Each boss's rule.

use TrickEnd::{Foiled, Lapsed, Paid};

use super::*;

scenes!(boss:
    stamp_breaks, stamp_lapses_or_fines, silence, fog, echo, theft, trick_grows_with_each_phase,
    rush_carries_wounds,
);

/// Taps every 300 ms up to 6 s, with the odd ones in lane 1. Each cue is a time and a level.
fn boss(trick: Trick, cues: &[(i64, u8)]) -> LaneSetup {
    let cues = cues.iter().map(|&(at, level)| note(at, 1, NoteKind::Cue(level)));
    let taps = (1..=20).map(|n| tap(300 * n, n as u8 % 2));
    let LaneSetup { chart, rules } = crate::scripts::level(taps.chain(cues));
    let rules = LaneRules {
        no_fail: true,
        healing: 0,
        foe_health: 1_000_000,
        boss_phases: 3,
        perfect_wound: 100,
        good_wound: 70,
        trick,
        trick_hits: 2,
        trick_damage: 80,
        foil_wound: 1_000,
        ..rules
    };
    LaneSetup { chart, rules }
}

/// Perfects, but for the notes that are late enough for a Good and those that are missed.
fn fought(setup: &LaneSetup, late: &[i64], missed: &[i64]) -> Play {
    let press = |n: i64| touch(n as u8 % 2, ms(300 * n + if late.contains(&n) { 60 } else { 0 }));
    played(setup, (1..=20).filter(|n| !missed.contains(n)).flat_map(press).collect())
}

fn ends(play: &Play) -> Vec<(Time, TrickEnd)> {
    let end = |event: &Event| match event.what {
        EventKind::TrickEnded { end } => Some((event.time, end)),
        _ => None,
    };
    play.events().iter().filter_map(end).collect()
}

fn wounds_and_health(play: &Play) -> (i64, i64) {
    (lanes_of(play.sim()).battle().wounds, lanes_of(play.sim()).health())
}

fn stamp_breaks() -> Play {
    let play = fought(&boss(Trick::Stamp, &[(450, 1), (3_150, 0)]), &[], &[]);
    assert_eq!(ends(&play), [(ms(1_500), Foiled)]);
    assert_eq!(wounds_and_health(&play), (1_800 + 1_000, 1_000));
    play
}

fn stamp_lapses_or_fines() -> Play {
    let cues = [(450, 1), (1_350, 0), (2_250, 1), (3_150, 0)];
    let play = fought(&boss(Trick::Stamp, &cues), &[], &[9]);
    assert_eq!(ends(&play), [(ms(1_350), Lapsed), (ms(3_150), Paid)]);
    assert_eq!(wounds_and_health(&play), (1_800, 1_000 - 50 - 80));
    play
}

fn silence() -> Play {
    let cues = [(450, 1), (1_350, 0), (2_250, 1), (3_150, 0)];
    let play = fought(&boss(Trick::Silence, &cues), &[], &[9]);
    assert_eq!(ends(&play), [(ms(1_350), Foiled), (ms(3_150), Paid)]);
    assert_eq!(wounds_and_health(&play), (1_900 + 500 + 1_000, 1_000 - 50 - 80));
    play
}

fn fog() -> Play {
    let play = fought(&boss(Trick::Fog, &[(450, 1), (3_150, 0)]), &[2, 4, 6], &[]);
    assert_eq!(ends(&play), [(ms(1_500), Foiled)]);
    assert_eq!(wounds_and_health(&play), (1_700 + 35 + 35 + 70 + 1_000, 1_000));
    play
}

fn echo() -> Play {
    let cues = [(450, 1), (1_350, 0), (2_250, 1), (3_150, 0)];
    let play = fought(&boss(Trick::Echo, &cues), &[], &[9]);
    assert_eq!(ends(&play), [(ms(1_350), Foiled), (ms(3_150), Paid)]);
    assert_eq!(wounds_and_health(&play), (1_400 + 600 + 1_000, 1_000 - 50));
    play
}

fn theft() -> Play {
    // At the second level it can hold two instruments, and each takes a streak of three.
    let mut setup = boss(Trick::Theft, &[(450, 1), (460, 1), (470, 1), (1_000, 0)]);
    setup.rules.trick_head_start = 1;
    let play = fought(&setup, &[], &[4]);
    assert_eq!(count(&play, "trickbegan"), 2);
    assert_eq!(ends(&play), [(ms(2_100), Foiled), (ms(3_000), Foiled)]);
    assert_eq!(wounds_and_health(&play), (1_100 + 5 * 50 + 3 * 75 + 2_000, 950));
    play
}

fn trick_grows_with_each_phase() -> Play {
    let round = |at: i64| [(at, 3), (at + 10, 2), (at + 20, 1), (at + 30, 0)];
    let mut setup = boss(Trick::Fog, [450, 2_250, 4_050].map(round).as_flattened());
    setup.rules.foe_health = 600;
    let play = fought(&setup, &[], &[]);
    let began: Vec<_> = play.events().iter().filter(|event| word(event) == "trickbegan").collect();
    assert_each(&began, |event| event.time, &[470, 2_260, 4_050].map(ms));
    play
}

fn rush_carries_wounds() -> Play {
    let mut setup = boss(Trick::None, &[(450, 1)]);
    (setup.rules.health_lost, setup.rules.no_fail) = (920, false);
    let play = fought(&setup, &[], &[3, 4]);
    assert_eq!(count(&play, "trickbegan"), 0);
    assert_eq!(
        (lanes_of(play.sim()).ending(), play.sim().tick()),
        (Some(Ending::Failed), Tick(1_325))
    );
    play
}
