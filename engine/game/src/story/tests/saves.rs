//! Saves from earlier versions, and what the ending opens.

use downbeat_sim::{Charm, Rank};

use crate::story::{Save, Step, chapters, steps};

/// Every step that 0.2.0 could have stored as passed, in order.
const STEPS_OF_0_2: &str = "subway_1 subway-lesson subway_2 subway-battle subway_3 subway-boss subway_4 \
    rooftops_1 rooftops-lesson rooftops_2 rooftops-battle-1 rooftops_3 rooftops-battle-2 rooftops_4 \
    rooftops-boss rooftops_5 harbour_1 harbour-lesson harbour_2 harbour-battle-1 harbour_3 \
    harbour-battle-2 harbour_4 harbour-boss harbour_5 market_1 market-lesson market_2 market-battle-1 \
    market_3 market-battle-2 market_4 market-boss market_5 stadium_1 stadium-battle stadium_2 \
    stadium-lesson stadium_3 stadium-riff stadium_4 stadium-maestra stadium_5 stadium-boss stadium_6 credits";

fn save_of_0_2(passed: &str) -> Save {
    let text = format!(
        r#"{{"passed":"{passed}","variables":{{"noise":2}},"before_chapter":{{"subway_1":{{}}}},
        "difficulty":2,"assist":false,"experience":1450,"found":90,
        "charms":["Earplugs","Setlist","Thermos","Lucky Pick","Spare Strings"],
        "ranks":{{"subway-battle":"S","subway-boss":"A"}}}}"#
    );
    serde_json::from_str(&text).unwrap()
}

#[test]
fn a_save_from_0_2_at_any_step_carries_on_with_all_that_it_had_earned() {
    let old: Vec<_> = STEPS_OF_0_2.split_whitespace().collect();
    for (index, passed) in old.iter().enumerate() {
        let mut save = save_of_0_2(passed);
        let mut to_come =
            steps()[save.progress()..].iter().filter(|(_, it)| !matches!(it, Step::Street(_)));
        assert_eq!(to_come.next().map(|(_, step)| step.id()), old.get(index + 1).copied());
        save.change_party(|_| ());
        let save: Save = serde_json::from_str(&serde_json::to_string(&save).unwrap()).unwrap();
        let party = save.party();
        assert_eq!((party.level(), party.unspent(), party.memories()), (8, 14, 6));
        assert_eq!(party.owned.iter().count(), 5);
        assert!(party.worn.iter().eq([Charm::Earplugs, Charm::Setlist, Charm::Thermos]));
        assert_eq!((save.rank(&chapters()[0]), save.difficulty()), (Some(Rank::A), "Hard"));
        assert_eq!((save.variables.len(), save.has_finished_once()), (1, *passed == "credits"));
    }
}

#[test]
fn a_second_run_gives_up_only_the_place_and_the_choices() {
    let mut save = save_of_0_2("credits");
    let before = save.party();
    save.begin_again();
    assert_eq!((save.progress(), save.variables.len(), save.joined().len()), (0, 0, 3));
    assert_eq!(save.party(), downbeat_sim::Party { is_seasoned: true, ..before });
    assert!(save.has_finished_once() && save.rank(&chapters()[0]).is_some());
}
