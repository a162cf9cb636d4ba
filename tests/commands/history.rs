//! `replay import`.

use std::fs;

use downbeat_library::replays;
use serde_json::{Value, json};

use crate::support::Home;
use crate::support::osr_file::*;
use crate::support::osu_play::OsuPlay;

const NOTES: [(i64, u8); 3] = [(1_000, 0), (2_000, 1), (3_000, 1)];

fn home_with(map: &str) -> Home {
    let home = Home::new();
    fs::create_dir(home.path().join("osu")).unwrap();
    fs::write(home.file("osu/map.osu"), map).unwrap();
    home
}

fn imported(home: &Home, file: OsrFile) -> Value {
    fs::write(home.file("a.osr"), file.bytes()).unwrap();
    home.printed(&["replay", "import", "a.osr", "--chart", "osu/map.osu", "-o", "a.dbr"]);
    home.printed(&["replay", "verify", "a.dbr"]);
    home.json(&["replay", "show", "a.dbr"])
}

#[test]
fn a_play_is_imported_with_its_mods_and_judged_to_its_end() {
    let map = map_of_taps("Tide", &NOTES);
    let home = home_with(&map);
    let mirrored = NOTES.map(|(ms, lane)| (ms, 3 - lane));
    // MAX reaches 16 ms of the song, times the rate, and 1.4 times less or more with HR or EZ.
    let cases = [
        (0, 16, 1.0, 1_000_000),
        (0, 17, 1.0, 968_750),
        (DOUBLE_TIME, 24, 1.5, 1_000_000),
        (HALF_TIME, 13, 0.75, 484_375),
        (HARD_ROCK, 12, 1.0, 968_750),
        (EASY, 22, 1.0, 500_000),
        (NO_FAIL, 0, 1.0, 500_000),
        (MIRROR, 0, 1.0, 1_000_000),
    ];
    for (mods, late_ms, rate, score) in cases {
        let play = OsrFile::tapping(&map, if mods == MIRROR { &mirrored } else { &NOTES }, late_ms);
        let shown = imported(&home, OsrFile { mods, ..play });
        assert_eq!(
            [&shown["rate"], &shown["result"]["score"]],
            [&json!(rate), &json!(score)],
            "{mods}"
        );
    }
    imported(&home, OsrFile::tapping(&map, &NOTES, 0).with_lazer_mods(""));
    let judge = replays::read(home.file("a.dbr").as_ref()).unwrap().judge();
    assert_eq!(judge.unwrap().name(), "osu-lazer");

    let long: Vec<_> = (1..=300).map(|note| (note * 200, 0)).collect();
    let map = map_of_taps("Long", &long);
    let result = &imported(&home_with(&map), OsrFile::tapping(&map, &long[299..], 0))["result"];
    assert_eq!(
        json!([result["outcome"], result["miss"], result["no_fail"]]),
        json!(["cleared", 299, false])
    );
}

#[test]
fn a_map_is_found_in_the_library_and_each_refusal_names_its_cause_and_writes_nothing() {
    let map = map_of_taps("Tide", &NOTES);
    let (home, play) = (home_with(&map), OsrFile::tapping(&map, &NOTES, 0));
    let converted = map.replace("Mode: 3", "Mode: 0");
    fs::write(home.file("standard.osu"), &converted).unwrap();
    let cases: [(_, &[&str], _); 6] = [
        (play.bytes(), &[], "its chart is missing"),
        (play.bytes(), &["--chart", "standard.osu"], "a different chart"),
        (play.bytes(), &["--chart", "gone.osu"], "gone.osu does not exist"),
        (
            OsrFile::tapping(&converted, &NOTES, 0).bytes(),
            &["--chart", "standard.osu"],
            "converted",
        ),
        (play.bytes()[..90].to_vec(), &[], "a.osr: the replay is cut short"),
        (OsrFile { mode: 2, ..play.clone() }.bytes(), &[], "wrong mode, osu!catch"),
    ];
    for (bytes, more, cause) in cases {
        fs::write(home.file("a.osr"), bytes).unwrap();
        let refusal = home.refusal(&[&["replay", "import", "a.osr", "-o", "a.dbr"], more].concat());
        assert!(refusal.contains(cause) && !home.path().join("a.dbr").exists(), "{refusal}");
    }
    fs::write(home.file("osu/a.osr"), play.bytes()).unwrap();
    let offer = home.printed(&["songs", "add", "osu"]);
    assert!(offer.contains("1 osu! replay by Mina can be imported"), "{offer}");
    assert!(
        home.refusal(&["replay", "import", "osu/a.osr", "-o", "osu/a.osr"]).contains("replace")
    );
    home.printed(&["replay", "import", "osu/a.osr", "-o", "a.dbr"]);
    assert_eq!(home.json(&["scores"]), json!([]));

    assert_eq!(home.printed(&["replay", "import", "osu"]), "1 replay imported.\n");
    assert_eq!(home.printed(&["songs", "add", "osu"]).lines().count(), 1);
    let score = &home.json(&["scores"])[0];
    assert_eq!(
        json!([score["judge"], score["rank"], score["chart"]]),
        json!(["osu", "SS", "Hard"])
    );
    assert_eq!(score["song"], home.json(&["replay", "show", "a.dbr"])["song"]);
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn real_replays_give_the_presses_that_are_listed_beside_them() {
    let (folders, plays) = (Home::new(), OsuPlay::all());
    assert!(plays.len() > 50);
    for (json, _) in plays {
        let (osr, chart) = (json.with_extension("osr"), json.with_file_name("chart.osu"));
        let [osr, chart] = [&osr, &chart].map(|path| path.to_str().unwrap());
        folders.printed(&["replay", "import", osr, "--chart", chart, "-o", "a.dbr"]);
        let replay = replays::read(folders.file("a.dbr").as_ref()).unwrap();
        let listed: Value = serde_json::from_slice(&fs::read(&json).unwrap()).unwrap();
        let mut listed = listed["presses"].as_array().unwrap().clone();
        listed.sort_by_key(|press| press[0].as_i64());
        let press = |input: &downbeat_sim::Input| {
            let downbeat_sim::Action::Lane(lane) = input.action else { panic!("{input:?}") };
            let time = downbeat_text::millis(replay.about.rate.song_time(input.time));
            json!([time.round() as i64, lane, input.down])
        };
        // A replay ends with its last judgement.
        let (presses, left) = listed.split_at(replay.inputs.len());
        assert!(replay.inputs.iter().map(press).eq(presses.iter().cloned()), "{json:?}");
        let end_ms = replay.about.rate.song_time(replay.end.start()).micros() / 1_000;
        assert!(left.iter().all(|press| press[0].as_i64() >= Some(end_ms)), "{json:?}");
    }
}
