//! The commands that need no screen, and the recorded plays in `replays/`.

mod crowd;
mod history;
mod judges;
mod layers;
#[cfg(unix)]
mod leaving;
#[cfg(unix)]
mod library;
#[cfg(feature = "online")]
mod online;
#[cfg(unix)]
mod outputs;
mod profile;
#[path = "../support/mod.rs"]
mod support;
mod sync;
#[cfg(all(feature = "window", unix))]
mod video;

use std::fs;

use downbeat_sim::Time;
use serde_json::{Value, json};
use support::{Home, public};

const CHART: &str = "#TITLE:Tiny\x1b[2J;#OFFSET:-1;#BPMS:0=120;\n#NOTES:dance-single::Hard:1::\n1000\n0200\n0300\n00M1;\n\
    #NOTES:dance-double::Hard:1::\n00000001\n;";

fn is_all_perfect(replay: &Value) -> bool {
    let judgements = replay["judgements"].as_array().unwrap();
    !judgements.is_empty() && judgements.iter().all(|each| each["grade"] == "perfect")
}

#[test]
fn every_recorded_play_verifies() {
    let report =
        Home::new().printed(&["replay", "verify", concat!(env!("CARGO_MANIFEST_DIR"), "/replays")]);
    assert!(report.lines().filter(|line| line.starts_with("ok ")).count() >= 100, "{report}");
}

#[test]
fn headless_autoplay_is_perfect_on_every_built_in_chart_and_each_play_is_recorded() {
    let home = Home::new();
    let mut plays = 0;
    for song in home.json(&["songs"]).as_array().unwrap() {
        for chart in song["charts"].as_array().unwrap() {
            let (id, chart) = (song["id"].as_str().unwrap(), chart.as_str().unwrap());
            let result = home.printed(&["play", id, "--chart", chart, "--auto", "--headless"]);
            assert!(result.contains("score 1000000, rank SS"), "{result}");
            plays += 1;
        }
    }
    assert!(plays >= 32);
    assert!(
        home.printed(&["replay", "verify", "replays"])
            .ends_with(&format!("{plays} verified, 0 failed\n"))
    );
}

#[test]
fn a_mirrored_stretch_is_recorded_alone_and_one_past_the_end_is_refused() {
    let home = Home::new();
    let play = ["play", "first-light", "--auto", "--headless", "--mirror", "--record", "pass.dbr"];
    let result = home.printed(&[&play[..], &["--from", "30", "--to", "45"]].concat());
    assert!(result.contains("practice · mirror") && result.contains("SS, 13 perfect"), "{result}");
    home.printed(&["replay", "verify", "pass.dbr"]);
    let shown = home.json(&["replay", "show", "pass.dbr"]);
    assert!(
        shown["chart"].as_str().unwrap().ends_with(" · mirror · practice"),
        "{}",
        shown["chart"]
    );
    assert_eq!(shown["mods"], serde_json::json!(["mirror", "practice"]));
    let refusal = home.refusal(&[&play[..], &["--from", "500"]].concat());
    assert!(refusal.contains("the chart ends at 2:31"), "{refusal}");
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn headless_autoplay_is_perfect_on_every_public_stepmania_chart() {
    let home = Home::new();
    let files = fs::read_dir(public("charts/stepmania")).unwrap().map(|file| file.unwrap().path());
    let mut plays = 0;
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension != "json")) {
        let file = file.to_str().unwrap();
        for chart in home.json(&["chart", "show", file])["charts"].as_array().unwrap() {
            let name = chart["name"].as_str().unwrap();
            let result = home.printed(&[
                "play",
                file,
                "--chart",
                name,
                "--auto",
                "--headless",
                "--record",
                "r",
            ]);
            assert!(result.contains("score 1000000, rank AAAAA"), "{file}: {result}");
            plays += 1;
        }
    }
    assert!(plays > 100);
}

#[test]
fn a_chart_and_its_replay_are_shown_as_json_with_no_audio_file() {
    let home = Home::new();
    fs::write(home.file("tiny.sm"), CHART).unwrap();
    let notes = json!([
        [1000.0, 0, "tap", null],
        [1500.0, 1, "hold", 2000.0],
        [2500.0, 2, "mine", null],
        [2500.0, 3, "tap", null]
    ]);
    assert_eq!(home.json(&["chart", "show", "tiny.sm"])["charts"][0]["notes"], notes);

    let play = [
        "play",
        "tiny.sm",
        "--chart",
        "hard",
        "--rate",
        "2",
        "--auto",
        "--headless",
        "--record",
        "r",
    ];
    let double = ["play", "tiny.sm", "--chart", "Hard 8K", "--auto", "--headless"];
    assert!(home.printed(&double).contains(" 1 marvelous"));
    let result = home.printed(&play);
    assert!(!result.contains('\x1b'), "{result:?}");
    let replay = home.json(&["replay", "show", "r"]);
    assert!(is_all_perfect(&replay) && result.contains(replay["hash"].as_str().unwrap()));
    assert_eq!(
        replay["inputs"][0],
        json!({"time_ms": 500.0, "player": 1, "action": "lane0", "down": true})
    );
    assert_eq!(
        replay["judgements"][2],
        json!({"note_ms": 1250.0, "lane": 3, "grade": "perfect", "judgement": "marvelous", "error_ms": 0.0})
    );
}

#[test]
fn a_seeded_duel_repeats_exactly_and_has_a_winner() {
    let home = Home::new();
    let duel = |seed| {
        home.printed(&[
            "duel",
            "--p1",
            "easy",
            "--p2",
            "master",
            "--seed",
            seed,
            "--headless",
            "--record",
            "r",
        ]);
        home.json(&["replay", "show", "r"])
    };
    let first = duel("1");
    assert_eq!((&first["mode"], &first["result"]["winner"]), (&json!("duel"), &json!(2)));
    assert!(first == duel("1") && first["hash"] != duel("2")["hash"]);
}

#[test]
fn verify_names_the_file_and_the_first_tick_that_differs() {
    let home = Home::new();
    fs::write(home.file("tiny.sm"), CHART).unwrap();
    home.printed(&[
        "play",
        "tiny.sm",
        "--judge=downbeat",
        "--auto",
        "--headless",
        "--record=r.dbr",
    ]);
    let mut replay = downbeat_library::replays::read(home.file("r.dbr").as_ref()).unwrap();
    fs::write(home.file("r.txt"), replay.transcript().to_string()).unwrap();
    replay.inputs[2].time += Time::from_micros(1);
    fs::write(home.file("r.dbr"), replay.encode()).unwrap();
    let output = home.run(&["replay", "verify", "."]);
    let error = String::from_utf8(output.stderr).unwrap();
    let lines: Vec<_> = error.lines().collect();
    assert_eq!(output.status.code(), Some(1));
    assert!(lines[0].contains("r.dbr: it first differs at tick 1500"), "{error}");
    assert!(lines[2].starts_with("  was") && lines[2].contains("on time"), "{error}");
    assert!(lines[3].starts_with("  now") && lines[3].contains("0.001 ms late"), "{error}");
}

#[test]
fn a_missing_empty_or_wrong_file_gets_one_line_that_names_it() {
    let home = Home::new();
    for name in ["empty.sm", "empty.score", "empty.dbr", "empty"] {
        fs::write(home.file(name), "").unwrap();
    }
    for name in ["wrong.sm", "wrong.score", "wrong.dbr", "wrong.txt"] {
        fs::write(home.file(name), b"\x89PNG\r\n\x1a\n\x1b[2J\0\0").unwrap();
    }
    fs::create_dir(home.file("folder")).unwrap();
    let made = fs::read_dir(home.path())
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    for name in
        made.chain(["missing.sm", "missing.dbr", "missing"].map(String::from)).collect::<Vec<_>>()
    {
        let commands: [&[&str]; 7] = [
            &["play"],
            &["duel"],
            &["chart", "show"],
            &["songs", "export", "-o", "out.wav"],
            &["replay", "verify"],
            &["replay", "show"],
            &["replay", "watch"],
        ];
        for command in commands {
            let error = home.refusal(&[command, &[&name]].concat());
            assert!(error.contains(&name) && !error.contains('\x1b'), "{command:?}: {error}");
        }
    }
}

#[test]
fn what_cannot_be_played_is_refused_before_it_starts_with_the_fix() {
    let home = Home::new();
    fs::write(home.file("tiny.sm"), CHART).unwrap();
    let refusals: [(&[&str], &str); 5] = [
        (&["play", "tiny.sm"], "audio"),
        (&["play", "tiny.sm", "--chart", "Easy"], "it has Hard"),
        (&["play", "tiny.sm", "--headless"], "--auto"),
        (&["duel", "--headless"], "bots"),
        (&["duel", "--record", "nowhere/r"], "nowhere/r: its folder does not exist"),
    ];
    for (arguments, wanted) in refusals {
        let error = home.refusal(arguments);
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn an_added_song_is_listed_and_plays_by_its_id() {
    let home = Home::new();
    fs::create_dir_all(home.file("pack/song")).unwrap();
    fs::write(home.file("pack/song/tiny.sm"), CHART).unwrap();
    assert_eq!(home.printed(&["songs", "add", "pack"]), "1 added, 0 left out\n");
    let songs = home.json(&["songs"]);
    let added = songs.as_array().unwrap().last().unwrap();
    assert_eq!(
        (&added["bpm"], &added["seconds"], &added["charts"]),
        (&json!(120.0), &json!(2.5), &json!(["Hard"]))
    );
    assert!(
        home.printed(&["play", added["id"].as_str().unwrap(), "--auto", "--headless"])
            .contains("3 marvelous")
    );
}

#[test]
fn a_song_is_exported_whole() {
    let home = Home::new();
    let song = &home.json(&["songs"])[0];
    home.printed(&["songs", "export", song["id"].as_str().unwrap(), "-o", "song.wav"]);
    let wav = hound::WavReader::open(home.file("song.wav")).unwrap();
    let seconds = f64::from(wav.duration()) / f64::from(wav.spec().sample_rate);
    assert!((seconds - song["seconds"].as_f64().unwrap()).abs() < 0.01, "{seconds}");
}

#[test]
fn a_bot_plays_the_whole_story_on_a_scratch_save() {
    let home = Home::new();
    let tour: Value =
        serde_json::from_str(&home.printed(&["story", "--auto", "--headless", "--seed", "3"]))
            .unwrap();
    assert!(
        tour["chapters"] == 5 && tour["sections"] == 20 && tour["words"].as_u64() > Some(3_000),
        "{tour}"
    );
    assert!(tour["ending"].is_string() && fs::read_dir(home.path()).unwrap().next().is_none());
}

#[test]
fn the_fuzzer_repeats_its_plays_from_a_seed_and_checks_replays() {
    let home = Home::new();
    let [first, again, other] = ["7", "7", "8"].map(|seed| {
        let report = home.printed(&["fuzz", "--plays", "200", "--seed", seed]);
        assert!(
            report.starts_with(&format!("Seed {seed}\nNo failure in 200 plays of ")),
            "{report}"
        );
        report.split_once(" of ").unwrap().1.split_once(' ').unwrap().0.to_owned()
    });
    assert!(first == again && first != other);
    assert!(home.printed(&["fuzz", "--seconds", "0.2"]).ends_with(" plays/s\n"));
    let kept = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/lanes-keys-tap-only.dbr");
    assert_eq!(home.printed(&["fuzz", kept]), format!("ok {kept}\n"));
}

#[test]
fn audio_gets_beats_and_a_chart_that_plays_and_an_edited_chart_is_never_lost() {
    let home = Home::new();
    home.printed(&["songs", "export", "turnstile", "-o", "song.wav"]);
    let beats = |options: &[&str]| -> Vec<f64> {
        let printed = home.printed(&[&["beats", "song.wav"], options].concat());
        printed.lines().map(|line| line.parse().unwrap()).collect()
    };
    let (found, doubled) = (beats(&[]), beats(&["--times", "2"]));
    assert!((found[100] - found[99] - 60.0 / 110.0).abs() < 0.001, "{found:?}");
    assert!(doubled.len().abs_diff(2 * found.len()) <= 2 && beats(&[]) == doubled);
    assert_eq!(beats(&["--times", "1"]), found);

    fs::create_dir(home.file("made")).unwrap();
    fs::write(home.file("made/song.sm"), "my edits").unwrap();
    home.printed(&["chart", "make", "song.wav", "-o", "made/song.sm"]);
    assert_eq!(fs::read_to_string(home.file("made/song.sm.old1")).unwrap(), "my edits");
    assert!(home.path().join("made/song.wav").exists());
    let played = home.printed(&["play", "made", "--chart", "Hard", "--auto", "--headless"]);
    assert!(played.contains("Full combo"), "{played}");
    assert!(home.refusal(&["chart", "make", "song.wav", "-o", "song.wav"]).contains(".sm"));
}

#[test]
fn the_manual_and_the_completions_know_every_command() {
    let home = Home::new();
    let help = home.printed(&["--help"]);
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = commands.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"beats"));
    for text in [&["man"][..], &["completions", "bash"], &["completions", "fish"]] {
        let text = home.printed(text);
        assert!(commands.iter().all(|command| text.contains(command)), "{text}");
    }
}
