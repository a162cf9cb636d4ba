//! Seeded tournaments that hold the duel's balance. Run with `--nocapture` to see the figures.

use std::ops::RangeInclusive;

use downbeat_content::fighters::Fighter;
use downbeat_sim::bots::{Bot, BotLevel, Habit, Personality};
use downbeat_sim::*;

use crate::scripts::*;

const MATCHES: u64 = 600;

/// Between the tempos of the duel songs.
fn arena(fighters: [Fighter; 2]) -> Play {
    let fighters = fighters.map(Fighter::spec);
    Play::new(DuelSetup { tempo: steady(112), fighters, rules: DuelRules::default() }.into())
}

fn bout(players: [Personality; 2], fighters: [Fighter; 2], seed: u64) -> Play {
    let bots = Side::BOTH.map(|side| Bot::new(side, players[side], seed));
    bots.into_iter().fold(arena(fighters), Play::with_bot).run_out()
}

fn percent(won: impl Fn(u64) -> bool) -> u64 {
    (0..MATCHES).filter(|seed| won(*seed)).count() as u64 * 100 / MATCHES
}

fn fighters_for(seed: u64) -> [Fighter; 2] {
    [seed, seed + 1].map(|turn| Fighter::default_pair()[turn as usize % 2])
}

/// How often `first` beats `second`, with each fighter in turn.
fn wins(first: Personality, second: Personality) -> u64 {
    percent(|seed| {
        duel_of(bout([first, second], fighters_for(seed), seed).sim()).winner() == Some(Side::One)
    })
}

#[track_caller]
fn hold(figures: &[(String, u64)], range: RangeInclusive<u64>) {
    println!("{figures:?}");
    assert!(
        figures.iter().all(|(_, figure)| range.contains(figure)),
        "{figures:?}: want {range:?}"
    );
}

/// Plays its habit with this timing error, and nothing cleverer.
fn plain(habit: Habit, spread_ms: i64) -> Personality {
    let spread = ms(spread_ms);
    Personality { spread, habit, reads: 0, strings: 0, feints: 0, ..BotLevel::Hard.personality() }
}

#[test]
fn no_move_dominates() {
    let master = BotLevel::Master.personality();
    let mut counts = [0; 3];
    for seed in 0..100 {
        let fired = exchanges(&bout([master; 2], Fighter::default_pair(), seed));
        let strikes = fired.iter().flat_map(|(_, exchange)| exchange.strikes).flatten();
        strikes.for_each(|strike| counts[strike.played as usize] += 1);
    }
    let share = |played: Move| {
        (played.name().into(), counts[played as usize] * 100 / counts.iter().sum::<u64>())
    };
    hold(&Move::ALL.map(share), 20..=50);
    // Nor does leaning on any one move beat the balanced mix.
    let leaning = |played: Move| {
        let habit = Habit::Mix(Move::ALL.map(|other| if other == played { 8 } else { 1 }));
        (format!("mostly {played:?}"), wins(plain(habit, 30), plain(Habit::BALANCED, 30)))
    };
    hold(&Move::ALL.map(leaning), 0..=55);
}

#[test]
fn timing_matters() {
    let sharper = wins(plain(Habit::BALANCED, 20), plain(Habit::BALANCED, 40));
    hold(&[("20 ms against 40 ms".into(), sharper)], 70..=90);
}

#[test]
fn reading_beats_timing() {
    use Move::{Guard, Jab, Smash};
    let reader = Personality { spread: ms(60), ..BotLevel::Master.personality() };
    let cycles: [&[Move]; 7] = [
        &[Jab],
        &[Smash],
        &[Guard],
        &[Jab, Smash, Guard],
        &[Jab, Guard, Smash],
        &[Smash, Guard],
        &[Jab, Jab, Smash, Guard],
    ];
    let against = |cycle| (format!("{cycle:?}"), wins(reader, plain(Habit::Cycle(cycle), 10)));
    hold(&cycles.map(against), 91..=100);
}

/// How often `normal` beats any steady pace that is not the song's.
fn normal_wins(arena: impl Fn([Fighter; 2]) -> Play, gap_ms: i64) -> u64 {
    percent(|seed| {
        // The moves follow no habit.
        let mix = |n: i64| (n as u64 ^ seed << 20).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let press = |n| {
            let action = Action::Move(Move::ALL[(mix(n) * mix(n + 7) % 3) as usize]);
            Input::press(ms(n * gap_ms + mix(n) as i64 % gap_ms), Side::Two, action)
        };
        let normal = Bot::new(Side::One, BotLevel::Normal.personality(), seed);
        let script = (0..200_000 / gap_ms).map(press).collect();
        let play = arena(fighters_for(seed)).with_bot(normal).with_script(script).run_out();
        duel_of(play.sim()).winner() == Some(Side::One)
    })
}

#[test]
fn ignoring_the_beat_or_mashing_loses() {
    let figure = |gap_ms| (format!("a press every {gap_ms} ms"), normal_wins(arena, gap_ms));
    hold(&[70, 150, 333, 520, 700].map(figure), 96..=100);
}

#[test]
fn it_loses_too_where_some_beats_have_no_exchange() {
    for (bpm, relaxed) in [(120, true), (176, false), (176, true), (240, false)] {
        let rules = DuelRules { relaxed, ..DuelRules::default() };
        let arena = |fighters: [Fighter; 2]| {
            let fighters = fighters.map(Fighter::spec);
            Play::new(DuelSetup { tempo: steady(bpm), fighters, rules }.into())
        };
        let figure = |gap_ms| (format!("{gap_ms} ms at {bpm} BPM"), normal_wins(arena, gap_ms));
        hold(&[70, 150, 333].map(figure), 96..=100);
    }
}

#[test]
fn either_side_and_any_fighter_wins_half_between_equals() {
    let roster = Fighter::roster();
    let pairs = (0..roster.len()).flat_map(|n| (0..n).map(move |m| [roster[m], roster[n]]));
    let figures = pairs.flat_map(|pair| BotLevel::ALL.map(|level| (pair, level)));
    let figures = figures.flat_map(|([one, two], level)| {
        // Four times the matches, so that chance moves the figure by about one point.
        let winners: Vec<_> = (0..4 * MATCHES)
            .map(|seed| {
                let fighters = if seed % 2 == 0 { [one, two] } else { [two, one] };
                let play = bout([level.personality(); 2], fighters, seed);
                let side = duel_of(play.sim()).winner().unwrap();
                (side, fighters[side])
            })
            .collect();
        let left = winners.iter().filter(|(side, _)| *side == Side::One).count();
        let first = winners.iter().filter(|(_, fighter)| *fighter == one).count();
        [("left", left), (one.name(), first)].map(|(who, won)| {
            (format!("{level:?} {who}, {one:?} against {two:?}"), won as u64 * 25 / MATCHES)
        })
    });
    hold(&figures.collect::<Vec<_>>(), 45..=55);
}

#[test]
fn an_even_match_is_brisk() {
    let median_seconds = |level: BotLevel| {
        let length = |seed| {
            bout([level.personality(); 2], Fighter::default_pair(), seed).sim().tick().0 as u64
                / 1_000
        };
        let mut lengths: Vec<_> = (0..200).map(length).collect();
        lengths.sort();
        (format!("{level:?}"), lengths[100])
    };
    hold(&BotLevel::ALL.map(median_seconds), 60..=180);
}

#[test]
fn each_bot_beats_the_one_below() {
    let ladder = |pair: &[BotLevel]| {
        (format!("{:?}", pair[1]), wins(pair[1].personality(), pair[0].personality()))
    };
    hold(&BotLevel::ALL.windows(2).map(ladder).collect::<Vec<_>>(), 70..=100);
}
