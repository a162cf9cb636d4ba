//! Seeded tournaments that hold the duel's balance. Run with `--nocapture` to see the figures.

use std::ops::RangeInclusive;

use downbeat_content::fighters::Fighter;
use downbeat_sim::bots::{Bot, BotLevel, Habit, Personality};
use downbeat_sim::*;

use crate::scripts::*;

const MATCHES: u64 = 400;

/// Between the tempos of the duel songs, and shaped as they are: 32 bars, with a rest, two fills and
/// a chorus in a quarter of them.
fn arena(fighters: [Fighter; 2]) -> DuelSetup {
    use Passage::{Chorus, Fill, Rest, Verse};
    let bar = |bar: i64| Position::from_beats(4 * bar);
    let starts = [(9, Fill), (10, Verse), (17, Fill), (18, Chorus), (26, Rest), (27, Verse)];
    DuelSetup {
        tempo: steady(112).repeating(bar(0)..bar(32)).unwrap(),
        shape: SongShape::new(starts.map(|(start, passage)| (bar(start), passage)).into()).unwrap(),
        fighters: fighters.map(Fighter::spec),
        rules: DuelRules::default(),
    }
}

fn bout(players: [Personality; 2], fighters: [Fighter; 2], seed: u64) -> Play {
    let bots = Side::BOTH.map(|side| Bot::new(side, players[side], seed));
    bots.into_iter().fold(Play::new(arena(fighters).into()), Play::with_bot).run_out()
}

fn percent(matches: u64, won: impl Fn(u64) -> bool) -> u64 {
    (0..matches).filter(|seed| won(*seed)).count() as u64 * 100 / matches
}

fn left_wins(play: &Play) -> bool {
    duel_of(play.sim()).winner() == Some(Side::One)
}

/// `own` on the left, against each of the roster in turn.
fn against_all(own: Fighter, seed: u64) -> [Fighter; 2] {
    [own, Fighter::roster()[seed as usize % Fighter::roster().len()]]
}

/// How often `first`, playing `own`, beats `second`.
fn wins(own: Fighter, first: Personality, second: Personality) -> u64 {
    percent(MATCHES, |seed| left_wins(&bout([first, second], against_all(own, seed), seed)))
}

/// Each of the `figures` must be in range for every fighter.
#[track_caller]
fn hold<Figures>(range: RangeInclusive<u64>, figures: impl Fn(Fighter) -> Figures)
where
    Figures: IntoIterator<Item = (String, u64)>,
{
    let of = |fighter: &Fighter| (*fighter, figures(*fighter).into_iter().collect::<Vec<_>>());
    let all: Vec<_> = Fighter::roster().iter().map(of).collect();
    println!("{all:?}");
    let mut figures = all.iter().flat_map(|(_, figures)| figures);
    assert!(figures.all(|(_, figure)| range.contains(figure)), "want {range:?}");
}

/// Plays its habit with this timing error, and solos as well as any other.
fn plain(habit: Habit, spread_ms: i64) -> Personality {
    Personality { call_notes: 5, memory: 80, ..Personality::plain(habit, ms(spread_ms)) }
}

/// Heeds all that is on screen, and reads no habits.
fn sound(spread_ms: i64) -> Personality {
    Personality { heeds: 100, ..plain(Habit::BALANCED, spread_ms) }
}

#[test]
fn understanding_pays() {
    let random = plain(Habit::Mix([1; 3]), 30);
    hold(70..=100, |own| {
        let won = |seed| left_wins(&bout([sound(30), random], against_all(own, seed), seed));
        [("against random play".into(), percent(4 * MATCHES, won))]
    });
}

#[test]
fn no_move_dominates() {
    hold(20..=50, |own| {
        let bouts = (0..40).map(|seed| bout([sound(20); 2], against_all(own, seed), seed));
        let fired = bouts.flat_map(|play| exchanges(&play));
        let played: Vec<_> = fired.filter_map(|(_, it)| it.played(Side::One)).collect();
        let share = |wanted| played.iter().filter(|it| **it == wanted).count() * 100 / played.len();
        Move::ALL.map(|played| (played.name().into(), share(played) as u64))
    });
    // Nor does leaning on any one move do much better than draw against sound play.
    hold(0..=57, |own| {
        Move::ALL.map(|played| {
            let habit = Habit::Mix(Move::ALL.map(|other| if other == played { 8 } else { 1 }));
            (format!("mostly {played:?}"), wins(own, plain(habit, 30), sound(30)))
        })
    });
}

#[test]
fn timing_matters() {
    hold(65..=90, |own| [("20 ms against 40 ms".into(), wins(own, sound(20), sound(40)))]);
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
    hold(91..=100, |own| {
        cycles
            .map(|cycle| (format!("{cycle:?}"), wins(own, reader, plain(Habit::cycle(cycle), 10))))
    });
}

#[test]
fn the_ladder_is_one_of_reads() {
    let players = [BotLevel::Master, BotLevel::Normal].map(BotLevel::personality);
    let is_a_guess = |exchange: &Exchange| {
        let [Some(one), Some(two)] = exchange.strikes else { return false };
        one.played != two.played && ![one.timing, two.timing].contains(&StrikeTiming::OffBeat)
    };
    hold(57..=100, |own| {
        let bouts = (0..100).map(|seed| bout(players, against_all(own, seed), seed));
        let fired = bouts.flat_map(|play| exchanges(&play)).map(|(_, exchange)| exchange);
        let guesses: Vec<_> = fired.filter(is_a_guess).collect();
        let won = guesses.iter().filter(|it| it.winner == Some(Side::One)).count();
        [("master's share of the guesses".into(), (won * 100 / guesses.len()) as u64)]
    });
}

/// How often `normal` beats someone who plays `own` at a steady pace that is not the song's.
fn normal_wins(
    own: Fighter,
    matches: u64,
    change: impl Fn(DuelSetup) -> DuelSetup,
    gap_ms: i64,
) -> u64 {
    percent(matches, |seed| {
        // The moves follow no habit.
        let mix = |n: i64| (n as u64 ^ seed << 20).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let press = |n| {
            let action = Action::Move(Move::ALL[(mix(n) * mix(n + 7) % 3) as usize]);
            Input::press(ms(n * gap_ms + mix(n) as i64 % gap_ms), Side::One, action)
        };
        let normal = Bot::new(Side::Two, BotLevel::Normal.personality(), seed);
        let script = (0..200_000 / gap_ms).map(press).collect();
        let play = Play::new(change(arena(against_all(own, seed))).into());
        !left_wins(&play.with_bot(normal).with_script(script).run_out())
    })
}

#[test]
fn ignoring_the_beat_or_mashing_loses() {
    hold(96..=100, |own| {
        let figure = |gap| (format!("every {gap} ms"), normal_wins(own, MATCHES, |it| it, gap));
        [70, 150, 333, 520, 700].map(figure)
    });
}

#[test]
fn it_loses_too_where_some_beats_have_no_exchange() {
    for (bpm, relaxed) in [(120, true), (176, false), (176, true), (240, false)] {
        let rules = DuelRules { relaxed, ..DuelRules::default() };
        let change =
            |setup| DuelSetup { tempo: steady(bpm), shape: <_>::default(), rules, ..setup };
        hold(96..=100, |own| {
            let figure =
                |gap| (format!("{gap} ms at {bpm} BPM"), normal_wins(own, 150, change, gap));
            [70, 150, 333].map(figure)
        });
    }
}

#[test]
fn either_side_wins_half_between_equals() {
    hold(45..=55, |own| {
        let player = |seed: u64| BotLevel::ALL[seed as usize % 4].personality();
        let won = |seed| left_wins(&bout([player(seed); 2], [own; 2], seed));
        [("on the left".into(), percent(4 * MATCHES, won))]
    });
}

#[test]
fn any_fighter_wins_about_half_against_any_other() {
    hold(43..=57, |own| {
        let earlier = Fighter::roster().iter().take_while(move |other| **other != own);
        let pairings = earlier.flat_map(|other| BotLevel::ALL.map(|level| (*other, level)));
        pairings.map(move |(other, level)| {
            let won = |seed| left_wins(&bout([level.personality(); 2], [own, other], seed));
            (format!("{level:?} {other:?}"), percent(2 * MATCHES, won))
        })
    });
}

#[test]
fn an_even_match_is_brisk() {
    hold(60..=180, |own| {
        BotLevel::ALL.map(|level| {
            let play = |seed| bout([level.personality(); 2], against_all(own, seed), seed);
            let mut lengths: Vec<_> = (0..100).map(|seed| play(seed).sim().tick().0).collect();
            lengths.sort();
            (format!("{level:?}, median seconds"), lengths[50] as u64 / 1_000)
        })
    });
}

#[test]
fn each_bot_beats_the_one_below() {
    hold(65..=100, |own| {
        [1, 2, 3].map(|rung| {
            let [upper, lower] = [rung, rung - 1].map(|rung| BotLevel::ALL[rung]);
            (format!("{upper:?}"), wins(own, upper.personality(), lower.personality()))
        })
    });
}
