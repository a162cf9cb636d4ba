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
fn a_charm_is_bought_once_at_its_price_and_three_are_worn_at_most() {
    for charm in Charm::ALL {
        assert!(!Party { found: charm.price() - 1, ..Party::default() }.buy(charm));
        let mut party = Party { found: charm.price(), ..Party::default() };
        assert!(!party.wear(charm, true) && party.buy(charm) && party.unspent() == 0);
        party.found += 99;
        assert!(!party.buy(charm) && party.worn.has(charm));
    }
    let mut party = Party { found: 999, ..Party::default() };
    assert_eq!(Charm::ALL.map(|charm| party.buy(charm)), [true; 12]);
    assert!(party.worn.iter().eq(Charm::ALL[..3].iter().copied()));
    assert!(!party.wear(Charm::Umbrella, true));
    assert!(party.wear(Charm::Setlist, false) && party.wear(Charm::Umbrella, true));
}

/// Everything that a charm may change, with more always better.
fn standing(mut party: Party) -> [i64; 12] {
    let LaneSetup { chart, rules } = level((1..=20).map(|n| tap(500 * n, 0)));
    let base = LaneRules { trick: Trick::Fog, ..rules };
    let rules = party.rules(Encounter::Boss, 0, &chart, base);
    assert_eq!(rules.windows(&steady(120), Time::ZERO), base.windows(&steady(120), Time::ZERO));
    let spoils = party.reward(None, 10);
    [
        rules.health_full,
        -rules.miss_damage,
        -rules.trick_damage,
        rules.healing,
        rules.perfect_wound,
        rules.good_wound,
        rules.trick_wound_percent_more,
        rules.foil_wound,
        -rules.skill_hits,
        rules.lullaby_healing,
        spoils.experience,
        spoils.dropped,
    ]
}

#[test]
fn every_charm_has_a_gain_and_a_cost_of_its_own_and_moves_no_window() {
    let bare = standing(Party::default());
    assert_eq!(bare, [1_000, -50, -40, 15, 100, 70, 0, 200, -30, 350, 150, 10]);
    let mut seen = Vec::new();
    for charm in Charm::ALL {
        let worn = standing(Party { worn: [charm].into_iter().collect(), ..Party::default() });
        let changes: Vec<_> = worn.iter().zip(bare).map(|(worn, bare)| worn - bare).collect();
        assert!(changes.iter().any(|it| *it > 0) && changes.iter().any(|it| *it < 0), "{charm:?}");
        assert!(!seen.contains(&changes), "{charm:?}");
        seen.push(changes);
    }
}

#[test]
fn a_seasoned_party_meets_foes_of_its_own_level_who_hit_harder() {
    let LaneSetup { chart, rules } = level((1..=100).map(|n| tap(500 * n, 0)));
    let foes = |is_seasoned| {
        let party = Party { experience: 2_000, is_seasoned, ..Party::default() };
        let rules =
            party.rules(Encounter::Boss, 0, &chart, LaneRules { trick: Trick::Fog, ..rules });
        (rules.foe_health, rules.miss_damage, rules.trick_head_start)
    };
    assert_eq!([false, true].map(foes), [(2_200, 50, 0), (4_400, 75, 1)]);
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
        let spoils = party.reward(play.as_ref().map(|play| lanes_of(play.sim())), 0);
        (spoils.experience, party.experience, party.found)
    };
    let encounters = [Encounter::Lesson, Encounter::Skirmish, Encounter::Boss].map(Some);
    assert_eq!(encounters.map(spoils), [(30, 37, 5), (130, 137, 7), (150, 157, 11)]);
    assert_eq!(spoils(None), (150, 157, 3));
}

#[test]
fn no_fail_carries_into_a_battle() {
    let LaneSetup { chart, rules } = level([tap(0, 0)]);
    let assisted = LaneRules { no_fail: true, ..rules };
    assert!(Party::default().rules(Encounter::Boss, 0, &chart, assisted).no_fail);
}
