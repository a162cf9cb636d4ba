//! Seeded bots. These hold how the bots play, as well as the rules.

use downbeat_content::fighters::Fighter;
use downbeat_sim::bots::{Bot, BotLevel, Habit, Personality, autoplay, lane_player, masher};

use super::*;

scenes!(bots:
    autoplay_of_awkward_notes, autoplay_sidesteps, autoplay_tap_only, autoplay_in_a_battle,
    sloppy_lane_player, masher_fails, normal_beats_easy, master_beats_hard, baits_and_feints,
    a_cycle_is_read, solos_are_traded, vamp_against_patch,
);

fn awkward() -> LaneSetup {
    use NoteKind::{Lift, Mine};
    let close_mines =
        [tap(1_000, 0), note(1_030, 0, Mine), hold(1_500, 1, 2_500), note(2_520, 1, Mine)];
    let rolls = [roll(3_000, 2, 4_000), tap(4_025, 2), roll(4_500, 0, 5_000)];
    let lifts = [5_100, 5_190, 6_300, 7_299, 8_120, 9_000].map(|at| note(at, 3, Lift));
    let before_lifts = [tap(5_000, 3), tap(6_000, 3), hold(6_600, 3, 7_000), note(8_000, 3, Mine)];
    level([&close_mines[..], &rolls, &lifts, &before_lifts].concat())
}

/// Obstacles and collectibles that the notes do, and do not, take care of.
fn cluttered() -> LaneSetup {
    use NoteKind::{Collectible, Obstacle};
    let trials: [&[Note]; 8] = [
        &[note(0, 0, Obstacle)],
        &[note(0, 2, Collectible), note(100, 2, Collectible)],
        &[tap(-600, 1), note(0, 1, Collectible), note(0, 3, Obstacle)],
        &[tap(-600, 0), tap(-100, 3), note(0, 3, Collectible), tap(100, 0)],
        &[tap(-600, 3), note(0, 3, Obstacle), tap(124, 2)],
        &[tap(-600, 3), note(0, 3, Obstacle), tap(150, 0), tap(151, 1)],
        &[hold(-900, 0, 600), tap(-150, 1), tap(-140, 3), note(0, 3, Obstacle)],
        &[hold(-900, 0, -50), tap(-151, 1), tap(-130, 3), note(0, 3, Obstacle)],
    ];
    super::trials(0..8, |n| (trials[n.micros() as usize].into(), Vec::new())).0
}

#[track_caller]
fn flawless(setup: LaneSetup) -> Play {
    let play = played(&setup, autoplay(&setup));
    let lanes = lanes_of(play.sim());
    let lying =
        setup.chart.notes().iter().filter(|note| note.kind == NoteKind::Collectible).count();
    assert_eq!((lanes.rank(), lanes.tally().score()), (Rank::SS, SCORE_MAX));
    assert_eq!(count(&play, "collected"), lying);
    play
}

fn autoplay_of_awkward_notes() -> Play {
    flawless(awkward())
}

fn autoplay_sidesteps() -> Play {
    flawless(cluttered())
}

fn autoplay_tap_only() -> Play {
    flawless(tap_only(awkward()))
}

fn stream(notes: i64) -> impl Iterator<Item = Note> {
    (0..notes).map(|n| tap(1_000 + 125 * n, (n * n / 3 % 4) as u8))
}

fn autoplay_in_a_battle() -> Play {
    let switch = note(0, 0, NoteKind::Switch(Musician::Guitarist));
    let LaneSetup { chart, rules } = level(stream(44).chain([switch]));
    let rules = Party::default().rules(Encounter::Skirmish, 0, &chart, rules);
    let play = flawless(LaneSetup { chart, rules });
    assert_eq!(count(&play, "skillfired"), 1);
    play
}

fn sloppy_lane_player() -> Play {
    let setup = level(stream(48));
    let play = played(&setup, lane_player(&setup, ms(70), 1));
    assert!(["perfect", "good", "missed", "cleared"].iter().all(|word| count(&play, word) > 0));
    play
}

fn masher_fails() -> Play {
    let setup = level(stream(200));
    let play = played(&setup, masher(&setup.chart, ms(60), 1));
    assert!(count(&play, "stumbled") > 0 && count(&play, "failed") == 1);
    play
}

/// One round.
fn bout(players: [Personality; 2], rules: DuelRules, seed: u64) -> Play {
    let play = Play::new(ring(DuelRules { rounds_to_win: 1, ..rules }).into());
    let bots = Side::BOTH.map(|side| Bot::new(side, players[side], seed));
    let mut play = bots.into_iter().fold(play, Play::with_bot);
    play.commit(Tick(120_000));
    assert!(play.sim().is_over());
    play
}

fn won_by_the_second(levels: [BotLevel; 2]) -> Play {
    let play = bout(levels.map(BotLevel::personality), DuelRules::default(), 2);
    assert_eq!(duel_of(play.sim()).winner(), Some(Side::Two));
    play
}

fn normal_beats_easy() -> Play {
    won_by_the_second([BotLevel::Easy, BotLevel::Normal])
}

fn master_beats_hard() -> Play {
    won_by_the_second([BotLevel::Hard, BotLevel::Master])
}

fn baits_and_feints() -> Play {
    let feinter = Personality { feints: 70, call_notes: 0, ..BotLevel::Hard.personality() };
    let play = bout([feinter; 2], DuelRules { hype_per_win: 25, ..DuelRules::default() }, 1);
    assert!(Side::BOTH.iter().all(|&side| happened(&play, EventKind::Feinted { side })));
    play
}

fn a_cycle_is_read() -> Play {
    let habit = Habit::cycle(&[Move::Jab, Move::Jab, Move::Smash, Move::Guard]);
    let master = Personality { call_notes: 0, ..BotLevel::Master.personality() };
    let cycler = Personality { habit, reads: 0, strings: 0, feints: 0, heeds: 0, ..master };
    let rules = DuelRules { limelight_to_win: 30_000, ..DuelRules::default() };
    let play = bout([cycler, master], rules, 1);
    assert!(exchanges(&play).iter().rev().take(8).all(|(_, e)| e.winner == Some(Side::Two)));
    play
}

fn solos_are_traded() -> Play {
    let rules = DuelRules { hype_per_win: 34, exchanges_per_round: 32, ..DuelRules::default() };
    let play = bout([BotLevel::Normal.personality(); 2], rules, 1);
    assert!(Side::BOTH.iter().all(|&side| happened(&play, EventKind::SoloBegan { side })));
    play
}

fn vamp_against_patch() -> Play {
    use Passage::{Chorus, Fill, Rest, Verse};
    let starts = [(16, Fill), (20, Chorus), (36, Rest), (40, Verse)];
    let setup = DuelSetup {
        shape: SongShape::new(starts.map(|(at, it)| (Position::from_beats(at), it)).into())
            .unwrap(),
        fighters: ["vamp", "patch"].map(|id| Fighter::with_id(id).unwrap().spec()),
        ..ring(DuelRules { head_start: -1_000, ..DuelRules::default() })
    };
    let bots = Side::BOTH.map(|side| Bot::new(side, BotLevel::Hard.personality(), 1));
    let play = bots.into_iter().fold(Play::new(setup.into()), Play::with_bot).run_out();
    let has = |wanted: fn(&Exchange) -> bool| exchanges(&play).iter().any(|(_, it)| wanted(it));
    assert!(has(|it| it.countered) && has(|it| it.passage == Chorus));
    assert!(
        has(|it| it.reason == Reason::Initiative) && has(|it| it.reason == Reason::BrokenGuard)
    );
    play
}
