//! Story battles, and the party between them.

use downbeat_sim::bots::autoplay;
use downbeat_sim::*;

use crate::scripts::*;

fn times(notes: i64) -> impl Iterator<Item = i64> {
    (1..=notes).map(|n| 200 * n)
}

/// A hundred notes. A skirmish's enemies take 1,000 each and a boss's phases 2,200.
fn battle(party: Party, encounter: Encounter, musician: Musician) -> LaneSetup {
    let switch = note(0, 0, NoteKind::Switch(musician));
    let LaneSetup { chart, rules } = level(times(100).map(|at| tap(at, 0)).chain([switch]));
    LaneSetup { rules: party.rules(encounter, 0, &chart, rules), chart }
}

fn skill(millis: i64) -> Vec<Input> {
    vec![Input::press(ms(millis), Side::One, Action::Skill)]
}

fn at(setup: &LaneSetup, inputs: Vec<Input>, millis: i64) -> Lanes {
    let mut play = Play::new(setup.clone().into()).with_script(inputs);
    play.commit(Tick(millis));
    lanes_of(play.sim()).clone()
}

#[test]
fn hits_wound_enemies_who_keep_coming_until_the_music_ends() {
    let setup = battle(Party::default(), Encounter::Skirmish, Musician::Drummer);
    assert_eq!(at(&setup, taps(0, [200, 460]), 500).battle().wounds, 170);
    let end = at(&setup, taps(0, times(100)), 99_000);
    assert_eq!((end.battle().felled, end.ending()), (10, Some(Ending::Cleared)));
}

#[test]
fn a_boss_must_lose_three_phases_and_hits_harder_with_each() {
    let setup = battle(Party::default(), Encounter::Boss, Musician::Drummer);
    let won = at(&setup, taps(0, times(100)), 99_000);
    assert_eq!(
        (won.ending(), won.tally().hits(), won.tally().score()),
        (Some(Ending::Cleared), 66, SCORE_MAX)
    );
    assert_eq!(
        [21, 22, 44].map(|hits| at(&setup, taps(0, times(hits)), 200 * hits + 390).health()),
        [950, 940, 930]
    );
    let outlasted =
        at(&setup, taps(0, times(100).filter(|at| at % 1_000 != 0).map(|at| at + 60)), 99_000);
    assert!(outlasted.health() > 0 && outlasted.ending() == Some(Ending::Failed));
}

#[test]
fn a_streak_charges_each_musicians_own_skill() {
    let fired = |musician, hits: i64| {
        let setup = battle(Party::default(), Encounter::Boss, musician);
        // Five misses first, and nine hits afterwards.
        let inputs = [taps(0, times(5 + hits + 9).skip(5)), skill(200 * (5 + hits) + 50)].concat();
        let lanes = at(&setup, inputs, 200 * (5 + hits + 9) + 50);
        (lanes.battle().wounds, lanes.battle().charge)
    };
    assert_eq!(fired(Musician::Drummer, 31), (1_800, 30), "one hit short");
    assert_eq!(fired(Musician::Pianist, 32), (1_900, 9));
    assert_eq!([fired(Musician::Drummer, 32).0, fired(Musician::Guitarist, 32).0], [300, 500]);

    let setup = battle(Party::default(), Encounter::Skirmish, Musician::Pianist);
    let health = |inputs| at(&setup, [taps(0, times(32)), inputs].concat(), 8_590).health();
    assert_eq!([health(Vec::new()), health(skill(8_580))], [500, 850]);
}

#[test]
fn the_chart_switches_the_musician_and_a_battle_replays() {
    let mut setup = battle(Party::default(), Encounter::Skirmish, Musician::Drummer);
    let notes =
        [setup.chart.notes(), &[note(9_000, 0, NoteKind::Switch(Musician::Pianist))]].concat();
    setup.chart = Chart::new(4, notes, steady(120)).unwrap();
    let playing = |millis| at(&setup, autoplay(&setup), millis).battle().musician;
    assert_eq!([8_999, 9_000].map(playing), [Some(Musician::Drummer), Some(Musician::Pianist)]);
    let play = played(&setup, autoplay(&setup));
    assert!(happened(&play, EventKind::SkillFired { musician: Musician::Pianist }));
    let stored = Replay::decode(&play.replay(ReplayInfo::default()).encode()).unwrap();
    assert_eq!(stored.verify().as_ref(), Ok(play.sim()));
}
