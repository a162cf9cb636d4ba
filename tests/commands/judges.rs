//! Whose rules a chart is played by, and the same presses under the others'.

use std::fs;

use downbeat_sim::{BeatNanos, TempoMap, Time};
use downbeat_sim::{Chart, Input, Judge, LaneRules, LaneSetup, Note, NoteKind, Play, ReplayInfo};
use serde_json::{Value, json};

use crate::support::Home;

fn auto(home: &Home, chart: &str, more: &[&str]) -> Value {
    home.printed(&[&["play", chart, "--auto", "--headless", "--record", "a.dbr"], more].concat());
    home.json(&["replay", "show", "a.dbr"])["result"].clone()
}

fn write_map(home: &Home, mode: u8) {
    let map = format!(
        "osu file format v14\n[General]\nAudioFilename: clicks.wav\nMode: {mode}\n[Difficulty]\n\
         CircleSize:4\nOverallDifficulty:6.5\n[TimingPoints]\n0,500,4,1,0,100,1,0\n[HitObjects]\n\
         64,192,1000,1,0,0:0:0:0:\n192,192,1500,128,0,1900:0:0:0:0:\n"
    );
    fs::write(home.file("map.osu"), map).unwrap();
}

fn rules_recorded(home: &Home) -> LaneRules {
    let replay = downbeat_sim::Replay::decode(&fs::read(home.file("a.dbr")).unwrap()).unwrap();
    let downbeat_sim::Setup::Lanes(setup) = replay.setup else { panic!("a duel") };
    setup.rules
}

#[test]
fn a_chart_is_judged_as_its_own_game_does_unless_the_player_says_otherwise() {
    let home = Home::new();
    home.click_song(&["1000", "0110"], 1_000, 0);
    let judged = |chart, more: &[&str]| {
        let result = auto(&home, chart, more);
        assert_eq!(result["accuracy"], 100.0, "{result}");
        format!("{} {}", result["judge"].as_str().unwrap(), result["rank"].as_str().unwrap())
    };
    assert_eq!(judged(downbeat_content::songs::SONGS[0].id, &[]), "downbeat SS");
    assert_eq!(judged("clicks.sm", &[]), "wife3 AAAAA");
    assert_eq!(judged("clicks.sm", &["--judge", "Quaver"]), "quaver X");
    fs::write(home.file("settings.toml"), "[judge]\nstepmania = \"ITG\"\n").unwrap();
    assert_eq!(judged("clicks.sm", &[]), "itg ★★★★");

    write_map(&home, 3);
    assert_eq!(judged("map.osu", &["--rate", "1.5"]), "osu SS");
    assert_eq!(judged("map.osu", &["--judge", "wife3-j7"]), "wife3-j7 AAAAA");
    assert_eq!(rules_recorded(&home).overall_difficulty.thousandths(), 6_500);
    write_map(&home, 1);
    assert_eq!(judged("map.osu", &[]), "downbeat SS");
    assert_eq!(rules_recorded(&home).spot_min, rules_recorded(&home).spot_max);
}

/// Two taps and a hold, pressed 10, 30 and 50 ms late. The play ends with the hold's key down.
fn write_play(home: &Home) {
    let ms = Time::from_millis;
    let kinds = [NoteKind::Tap, NoteKind::Tap, NoteKind::Hold { end: ms(3_600) }];
    let notes = (1..).zip(kinds).map(|(n, kind)| Note { time: ms(1_000 * n), lane: 0, kind });
    let tempo = TempoMap::steady(BeatNanos::from_bpm(120), Time::ZERO).unwrap();
    let chart = Chart::new(4, notes.collect(), tempo).unwrap();
    let inputs = (0..).zip([1_010, 1_060, 2_030, 2_080, 3_050]);
    let inputs = inputs.map(|(n, at)| Input::lane(ms(at), 0, n % 2 == 0)).collect();
    let play = Play::new(LaneSetup { chart, rules: LaneRules::default() }.into());
    let replay = play.with_script(inputs).run_out().replay(ReplayInfo::default());
    fs::write(home.file("play.dbr"), replay.encode()).unwrap();
}

#[test]
fn replay_show_plays_the_same_presses_under_any_judge_and_keeps_the_released_fields() {
    let home = Home::new();
    write_play(&home);
    let under = |judge| home.json(&["replay", "show", "play.dbr", "--judge", judge]);
    let words = |shown: &Value, field: &str| {
        let each = shown["judgements"].as_array().unwrap().iter();
        each.map(|it| it[field].as_str().unwrap_or("-")).collect::<Vec<_>>().join(" ")
    };
    let osu = under("osu");
    let counts = json!({"max": 1, "300": 1, "200": 1, "100": 0, "50": 0, "miss": 0});
    assert_eq!(osu["result"]["counts"], counts);
    assert_eq!(osu["result"]["accuracy"], 88.888888);
    assert_eq!(words(&osu, "judgement"), "max 300 200");
    assert_eq!(words(&osu, "grade"), "perfect perfect good");
    assert_eq!(words(&under("quaver"), "release"), "- - marvelous");
    assert_eq!(under("itg")["result"]["ex"], 65.21);

    let own = home.json(&["replay", "show", "play.dbr"]);
    assert_eq!(under("downbeat"), own);
    for judge in Judge::ALL {
        let result = &under(judge.name())["result"];
        assert_eq!(
            (&result["judge"], &result["outcome"]),
            (&judge.name().into(), &"cleared".into())
        );
        assert_eq!((&result["no_fail"], &result["holds_kept"]), (&false.into(), &1.into()));
        let grades = ["perfect", "good", "miss"].map(|grade| result[grade].as_i64().unwrap());
        assert_eq!(grades.iter().sum::<i64>(), 3, "{result}");
    }
    let line = home.printed(&["replay", "show", "play.dbr", "--judge", "osu"]);
    assert!(line.contains("rank B, 1 max, 1×300, 1×200"), "{line}");
}

#[test]
fn a_duel_has_no_judge() {
    let home = Home::new();
    home.printed(&["duel", "--p1", "easy", "--headless", "--record", "duel.dbr"]);
    let refusal = home.refusal(&["replay", "show", "duel.dbr", "--judge", "osu"]);
    assert!(refusal.contains("a duel has no judge"), "{refusal}");
}
