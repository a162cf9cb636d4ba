//! The party's growth, and the battles that are made for it.

use downbeat_sim::bots::autoplay;
use downbeat_sim::*;

use crate::scripts::*;

#[test]
fn a_level_takes_200_experience_up_to_the_thirtieth() {
    let standing = |experience| {
        let party = Party { experience, ..Party::default() };
        (party.level(), party.experience_to_next_level())
    };
    let wanted = [(1, Some(1)), (2, Some(200)), (29, Some(1)), (30, None), (30, None)];
    assert_eq!([199, 200, 5_799, 5_800, 99_000].map(standing), wanted);
}

#[test]
fn a_charm_is_bought_once_at_its_price_and_says_what_it_does() {
    let subjects = ["health", "experience", "heal", "wound", "charge"];
    for ((charm, found), subject) in Charm::ALL.into_iter().zip([6, 10, 15, 20, 25]).zip(subjects) {
        assert!(!Party { found: found - 1, ..Party::default() }.buy(charm));
        let mut party = Party { found, ..Party::default() };
        assert!(party.buy(charm) && party.unspent() == 0);
        party.found += 99;
        assert!(!party.buy(charm) && party.has(charm) && charm.effect().contains(subject));
    }
}

#[test]
fn a_memory_comes_back_at_its_price() {
    let memories = |found| Party { found, ..Party::default() }.memories();
    assert_eq!([2, 3, 79, 80].map(memories), [0, 1, 5, 6]);
}

#[test]
fn spoils_follow_the_foes_that_fell_and_what_was_picked_up() {
    let spoils = |encounter: Option<Encounter>| {
        let lying = [100, 150].map(|at| note(at, 0, NoteKind::Collectible));
        let LaneSetup { chart, rules } = level((1..=20).map(|n| tap(500 * n, 0)).chain(lying));
        let mut party = Party { experience: 7, found: 3, ..Party::default() };
        let play = encounter.map(|encounter| {
            let rules = LaneRules { skill_hits: 0, ..party.rules(encounter, 0, &chart, rules) };
            let setup = LaneSetup { chart, rules };
            played(&setup, autoplay(&setup))
        });
        let earned = party.reward(play.as_ref().map(|play| lanes_of(play.sim())));
        (earned, party.experience, party.found)
    };
    let encounters = [Encounter::Lesson, Encounter::Skirmish, Encounter::Boss].map(Some);
    assert_eq!(encounters.map(spoils), [(30, 37, 5), (130, 137, 5), (150, 157, 5)]);
    assert_eq!(spoils(None), (150, 157, 3));
}

#[test]
fn no_fail_carries_into_a_battle() {
    let LaneSetup { chart, rules } = level([tap(0, 0)]);
    let assisted = LaneRules { no_fail: true, ..rules };
    assert!(Party::default().rules(Encounter::Boss, 0, &chart, assisted).no_fail);
}
