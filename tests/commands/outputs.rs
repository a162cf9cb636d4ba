//! One rule for every output: whole or not at all, never over an input, never over another kind.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::Home;

const PLAY: [&str; 5] = ["play", "clicks.sm", "--auto", "--headless", "--record"];

/// With `clicks.sm`, its `clicks.wav`, and a replay of it in `play.dbr`.
fn home_with_a_song() -> Home {
    let home = Home::new();
    home.click_song(&["1000"; 4], 500, 100);
    home.printed(&[&PLAY[..], &["play.dbr"]].concat());
    home
}

/// `command` is refused with `target` as its last argument, and `target` stays as it was.
#[track_caller]
fn assert_spared(home: &Home, command: &[&str], target: &str, cause: &str) {
    let before = fs::read(home.file(target)).unwrap();
    let error = home.refusal(&[command, &[target]].concat());
    assert!(error.contains(target) && error.contains(cause), "{command:?}: {error}");
    assert!(fs::read(home.file(target)).unwrap() == before, "{command:?} changed {target}");
}

#[test]
fn no_output_replaces_what_its_command_reads_by_any_path_or_link() {
    let home = home_with_a_song();
    symlink("clicks.wav", home.file("soft.wav")).unwrap();
    fs::hard_link(home.file("clicks.wav"), home.file("hard.wav")).unwrap();
    symlink(".", home.file("here")).unwrap();
    for song in ["clicks.wav", "clicks.sm", "soft.wav"] {
        for target in ["clicks.wav", "./clicks.wav", "here/clicks.wav", "soft.wav", "hard.wav"] {
            assert_spared(&home, &["songs", "export", song, "-o"], target, "being read");
        }
    }
    assert_spared(&home, &["fuzz", "play.dbr", "-o"], "here/play.dbr", "being read");
    #[cfg(feature = "window")]
    {
        let render = ["replay", "render", "play.dbr", "--at", "1", "-o"];
        assert_spared(&home, &render, "play.dbr", "being read");
        fs::write(home.file("model.glb"), "glTF").unwrap();
        assert_spared(&home, &["crowd", "bake", "model.glb", "-o"], "model.glb", "being read");
    }
}

#[test]
fn no_output_replaces_a_file_of_another_kind_whatever_it_is_called() {
    let home = home_with_a_song();
    let commands: &[&[&str]] = &[
        &PLAY,
        &["duel", "--record"],
        &["songs", "export", "clicks.sm", "-o"],
        &["fuzz", "--plays", "1", "-o"],
        #[cfg(feature = "window")]
        &["replay", "render", "play.dbr", "--at", "1", "-o"],
        #[cfg(feature = "window")]
        &["crowd", "bake", "model.glb", "-o"],
    ];
    for target in ["essay.txt", "named.dbr", "named.wav", "named.png", "named.dbc"] {
        fs::write(home.file(target), "DOWNBEAT is a word in my essay").unwrap();
        commands.iter().for_each(|command| assert_spared(&home, command, target, "is not a"));
    }
    assert_spared(&home, &PLAY, "clicks.sm", "is not a replay");
    assert_spared(&home, &PLAY, "clicks.wav", "is not a replay");
    fs::copy(home.file("play.dbr"), home.file("replay.sm")).unwrap();
    for target in ["essay.txt", "replay.sm"] {
        assert_spared(&home, &["chart", "make", "clicks.wav", "-o"], target, "is not a StepMania");
    }
    fs::write(home.file("downbeat.1"), "mine").unwrap();
    assert!(home.refusal(&["man", "--into", "."]).contains("downbeat.1"));
    assert_eq!(fs::read_to_string(home.file("downbeat.1")).unwrap(), "mine");
}

#[test]
fn an_output_replaces_its_own_kind_or_an_empty_file_and_keeps_links_and_permissions() {
    let home = home_with_a_song();
    fs::write(home.file("empty"), "").unwrap();
    symlink("play.dbr", home.file("link")).unwrap();
    symlink("unborn.dbr", home.file("early link")).unwrap();
    fs::set_permissions(home.file("play.dbr"), fs::Permissions::from_mode(0o600)).unwrap();
    for (target, rate) in
        [("play.dbr", "2"), ("link", "0.5"), ("empty", "1.5"), ("early link", "2")]
    {
        home.printed(&[&PLAY[..], &[target, "--rate", rate]].concat());
        assert_eq!(home.json(&["replay", "show", target])["rate"].as_f64(), rate.parse().ok());
    }
    assert!(home.path().join("link").is_symlink() && home.path().join("unborn.dbr").is_file());
    assert_eq!(fs::metadata(home.file("play.dbr")).unwrap().permissions().mode() & 0o777, 0o600);
    for _again in 0..2 {
        home.printed(&["songs", "export", "clicks.sm", "-o", "out.wav"]);
        home.printed(&["man", "--into", "pages"]);
    }
    let piped = home.run(&["songs", "export", "clicks.sm", "-o", "/dev/stdout"]).stdout;
    assert!(piped.len() > 100_000 && piped == fs::read(home.file("out.wav")).unwrap());
}

#[test]
fn a_replay_that_the_game_kept_is_not_recorded_over() {
    let home = home_with_a_song();
    let said = home.printed(&PLAY[..4]);
    let own = said.lines().find_map(|line| line.strip_prefix("Replay: ")).unwrap();
    assert_spared(&home, &PLAY, own, "being read");
}

#[test]
fn a_write_that_fails_part_way_leaves_the_old_file_and_no_other() {
    let home = home_with_a_song();
    fs::create_dir(home.file("out")).unwrap();
    home.printed(&["songs", "export", "clicks.sm", "-o", "out/song.wav"]);
    let before = fs::read(home.file("out/song.wav")).unwrap();
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 64; exec \"$0\" \"$@\"", crate::support::BINARY]);
    limited.args(["songs", "export", "clicks.sm", "-o", "out/song.wav"]).current_dir(home.path());
    limited.env("DOWNBEAT_NETWORK", "loopback");
    let output = limited.env("DOWNBEAT_HOME", home.path()).output().unwrap();
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("song.wav")
    );
    assert!(fs::read(home.file("out/song.wav")).unwrap() == before);
    assert_eq!(fs::read_dir(home.file("out")).unwrap().count(), 1);
}

#[test]
fn a_made_chart_never_takes_another_take_of_the_same_size_for_its_audio() {
    let home = home_with_a_song();
    let mut take = fs::read(home.file("clicks.wav")).unwrap();
    *take.last_mut().unwrap() ^= 1;
    fs::create_dir(home.file("made")).unwrap();
    fs::write(home.file("made/clicks.wav"), &take).unwrap();
    let error = home.refusal(&["chart", "make", "clicks.wav", "-o", "made/new.sm"]);
    assert!(error.contains("other audio of the same name"), "{error}");
    assert!(fs::read(home.file("made/clicks.wav")).unwrap() == take);
}
