//! `profile`, and filters in `songs --search`.

use crate::support::Home;

#[test]
fn the_profile_is_empty_at_first_and_takes_in_a_released_versions_scores() {
    let home = Home::new();
    assert!(home.printed(&["profile"]).starts_with("No rating yet"));
    assert_eq!(home.json(&["profile"])["rating"], 0.0);

    let home = Home::copy_of("version-2-namesakes");
    let (profile, scores) = (home.json(&["profile"]), home.json(&["scores"]));
    assert_eq!(profile["plays"], scores.as_array().unwrap().len());
    // Those plays were too rough to be worth a rating.
    assert_eq!(profile["rating"], 0.0);
    let latest = &profile["recent"][0];
    assert!(latest["rate"] == 1.5 && latest["stars"].as_f64() > Some(2.0));
    assert!(std::path::Path::new(latest["replay"].as_str().unwrap()).is_file());
}

#[test]
fn a_search_takes_filters_and_names_a_bad_one() {
    let home = Home::new();
    let found = home.json(&["songs", "--search", "bpm=104 keys=4 unplayed"]);
    assert_eq!(
        Vec::from_iter(found.as_array().unwrap().iter().map(|it| &it["id"])),
        ["first-light"]
    );
    assert!(home.refusal(&["songs", "--search", "stars>many"]).contains("stars takes a number"));
}
