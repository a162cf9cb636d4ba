//! The story's battles.

use Musician::{Drummer, Guitarist, Pianist};

use super::*;

scenes!(story:
    lesson_cannot_be_lost, skirmish, boss_falls_early, boss_outlasts_the_party, boss_rages,
    rimshot, overdrive, lullaby, musician_switch_edges, levels_and_charms,
);

fn times(notes: impl IntoIterator<Item = i64>) -> Vec<i64> {
    notes.into_iter().map(|n| 300 * n).collect()
}

/// Fifty notes. In the first chapter a skirmish's foes take 500 each, and a boss's phases 1,100.
fn battle(party: Party, encounter: Encounter, chapter: i64, more: &[Note]) -> LaneSetup {
    let notes = times(1..=50).into_iter().map(|at| tap(at, 0)).chain(more.iter().copied());
    let LaneSetup { chart, rules } = level(notes);
    LaneSetup { rules: party.rules(encounter, chapter, &chart, rules), chart }
}

fn first_battle(encounter: Encounter, musician: Musician) -> LaneSetup {
    battle(Party::default(), encounter, 0, &[note(0, 0, NoteKind::Switch(musician))])
}

fn skill(time: Time) -> Vec<Input> {
    vec![Input::press(time, Side::One, Action::Skill)]
}

fn ending(play: &Play) -> (Option<Ending>, i64) {
    (lanes_of(play.sim()).ending(), lanes_of(play.sim()).battle().felled)
}

fn falls(play: &Play) -> Vec<Time> {
    play.events().iter().filter(|e| e.what == EventKind::FoeFell).map(|e| e.time).collect()
}

fn lesson_cannot_be_lost() -> Play {
    let inputs = [taps(0, times(1..=28)), skill(ms(8_450))].concat();
    let play = played(&first_battle(Encounter::Lesson, Drummer), inputs);
    assert_eq!((ending(&play), lanes_of(play.sim()).health()), ((Some(Ending::Cleared), 0), 0));
    assert_eq!(count(&play, "skillfired"), 0);
    play
}

fn skirmish() -> Play {
    // Five Perfects fell a foe, or eight Goods.
    let late = times(11..=50).into_iter().map(|at| at + 60);
    let inputs = taps(0, times(1..=10).into_iter().chain(late));
    let play = played(&first_battle(Encounter::Skirmish, Drummer), inputs);
    assert_eq!(falls(&play)[..4], [1_500, 3_000, 5_460, 7_860].map(ms));
    assert_eq!(ending(&play), (Some(Ending::Cleared), 7));
    play
}

fn boss_falls_early() -> Play {
    // It falls in the middle of a hold, with a roll still to come.
    let more = [hold(9_450, 1, 12_000), roll(13_000, 2, 14_000)];
    let inputs = [taps(0, times(1..=50)), held(1, ms(9_450), ms(12_000))].concat();
    let play = played(&battle(Party::default(), Encounter::Boss, 0, &more), inputs);
    assert_eq!((ending(&play), play.sim().tick()), ((Some(Ending::Cleared), 3), Tick(9_600)));
    assert_eq!(lanes_of(play.sim()).tally().score(), SCORE_MAX);
    play
}

fn boss_outlasts_the_party() -> Play {
    let late = times((1..=50).filter(|n| n % 10 != 0)).into_iter().map(|at| at + 60);
    let play = played(&first_battle(Encounter::Boss, Drummer), taps(0, late));
    assert!(ending(&play) == (Some(Ending::Failed), 2) && lanes_of(play.sim()).health() > 0);
    play
}

fn boss_rages() -> Play {
    let inputs = taps(0, times((1..=50).filter(|n| ![10, 20, 30].contains(n))));
    let play = played(&first_battle(Encounter::Boss, Drummer), inputs);
    let misses: Vec<_> = play.events().iter().filter(|event| word(event) == "missed").collect();
    assert_each(&misses, |miss| 1_000 - miss.meter, &[50, 60, 70]);
    play
}

/// The skill is tried one hit short of its charge, and then with it.
fn charged(musician: Musician, hits: impl IntoIterator<Item = i64>, fired_at: i64) -> Play {
    let inputs = [taps(0, times(hits)), skill(ms(9_350)), skill(ms(fired_at))].concat();
    let play = played(&first_battle(Encounter::Skirmish, musician), inputs);
    let fired: Vec<_> = play.events().iter().filter(|event| word(event) == "skillfired").collect();
    assert_each(
        &fired,
        |e| (e.time, e.what),
        &[(ms(fired_at), EventKind::SkillFired { musician })],
    );
    play
}

fn rimshot() -> Play {
    let play = charged(Drummer, 1..=50, 9_650);
    assert_eq!(falls(&play)[5..8], [9_000, 9_650, 11_100].map(ms));
    play
}

fn overdrive() -> Play {
    let play = charged(Guitarist, 1..=50, 9_650);
    assert_eq!(falls(&play)[5..], [9_000, 10_200, 11_100, 12_000, 13_500, 15_000].map(ms));
    play
}

fn lullaby() -> Play {
    let play = charged(Pianist, 1..=32, 12_200);
    let fired = play.events().iter().position(|event| word(event) == "skillfired").unwrap();
    assert_each(&play.events()[fired - 1..=fired], |event| event.meter, &[600, 950]);
    play
}

fn musician_switch_edges() -> Play {
    let switches = [(0, Drummer), (9_700, Guitarist), (14_000, Pianist)];
    let switches = switches.map(|(at, musician)| note(at, 3, NoteKind::Switch(musician)));
    let setup = battle(Party::default(), Encounter::Skirmish, 0, &switches);
    // Two hits charge the skill here, so that it can be fired twice.
    let setup = LaneSetup { rules: LaneRules { skill_hits: 2, ..setup.rules }, ..setup };
    let inputs = [taps(0, times(1..=50)), skill(ms(9_700) - us(1)), skill(ms(14_000))].concat();
    let play = played(&setup, inputs);
    let fired = Musician::ALL.map(|musician| happened(&play, EventKind::SkillFired { musician }));
    assert_eq!((fired, count(&play, "switched")), ([true, false, true], 3));
    play
}

fn levels_and_charms() -> Play {
    let party = Party { experience: 1_000, ..Party::default() };
    let mut setup = battle(party, Encounter::Skirmish, 3, &[note(0, 0, NoteKind::Switch(Drummer))]);
    // The five charms of 0.2.0, which had no costs.
    let rules = &mut setup.rules;
    (rules.health_full, rules.healing, rules.skill_hits) = (1_437, 30, 20);
    (rules.perfect_wound, rules.good_wound, rules.rimshot_wound) = (187, 130, 1_122);
    let edges = [touch(0, ms(14_700) + us(37_500)), touch(0, ms(15_000) + us(37_501))].concat();
    let play = played(&setup, [taps(0, times(2..=48)), skill(ms(6_950)), edges].concat());
    assert_each(&play.events()[..5], |event| event.meter, &[1_437, 1_387, 1_387, 1_387, 1_417]);
    let counts = ["skillfired", "perfect", "good"].map(|word| count(&play, word));
    assert_eq!((falls(&play)[0], counts), (ms(1_800), [1, 48, 1]));
    play
}
