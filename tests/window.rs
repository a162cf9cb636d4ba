//! The real binary in a real window, with real key presses.

#![cfg(all(feature = "window", target_os = "linux"))]

mod support;

use std::process::Command;

use serde_json::Value;
use support::command::printed;
use support::desktop::Desktop;
use support::pty;

/// What player one did, in order.
fn own_inputs(replay: &Value) -> impl Iterator<Item = &Value> {
    replay["inputs"].as_array().unwrap().iter().filter(|input| input["player"] == 1)
}

#[test]
fn a_duel_fought_in_the_window_plays_in_the_terminal_to_the_same_hash() {
    let desktop = Desktop::new();
    let mut window = desktop.open("duel --window --p2 master --seed 1 --record duel.dbr");
    // Pressing seldom and carelessly loses quickly.
    let mut keys = ["a", "s", "d"].into_iter().cycle();
    window.wait_until("the end of the match", || {
        desktop.xdotool(&format!("key {} sleep 1.6", keys.next().unwrap()));
        desktop.file("duel.dbr").exists()
    });
    // Enter leaves the game only from the result screen.
    let exit_report = window.end_by(|| drop(desktop.xdotool("key Return")));

    printed(&mut desktop.downbeat("replay verify duel.dbr"));
    let replay = desktop.replay("duel.dbr");
    let hash = replay["hash"].as_str().unwrap();
    assert!(exit_report.contains(hash), "{exit_report}");
    assert_eq!(replay["result"]["winner"], 2);
    for played in ["jab", "smash", "guard"] {
        assert!(own_inputs(&replay).any(|input| input["action"] == played), "no {played}");
    }

    let file = desktop.file("duel.dbr");
    let mut terminal = pty::downbeat(["replay", "watch", file.to_str().unwrap()]).spawn();
    terminal.wait_for("seek");
    terminal.tap("↑↑↑↑");
    terminal.wait_for("Continue");
    terminal.send("\x03");
    assert!(terminal.finish().success());
    assert!(terminal.text().contains(hash), "{}", terminal.text());
}

#[test]
fn keys_keep_their_meaning_through_caps_lock_repeats_resizing_and_a_signal() {
    let desktop = Desktop::new();
    let window = desktop.open("play first-light --window --no-fail --record play.dbr");
    window.resize(481, 703);
    // Long enough for F to repeat, and with Shift coming down in the middle of J.
    desktop.xdotool("key Caps_Lock keydown 41 sleep 1.5 keyup 41");
    window.resize(1203, 271);
    desktop.xdotool("keydown 44 keydown Shift_L sleep 0.2 keyup 44 keyup Shift_L sleep 2");
    window.terminate();

    let replay = desktop.replay("play.dbr");
    let describe = |input: &Value| format!("{} {}", input["action"], input["down"]);
    let inputs: Vec<String> = own_inputs(&replay).map(describe).collect();
    let expected = [r#""lane1" true"#, r#""lane1" false"#, r#""lane2" true"#, r#""lane2" false"#];
    assert_eq!(inputs, expected);
}

#[test]
fn losing_the_focus_pauses_the_play() {
    let desktop = Desktop::new();
    let window = desktop.open("play first-light --window --no-fail --record play.dbr");
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("key f sleep 1 windowfocus --sync {root} sleep 1"));
    desktop.xdotool(&format!("windowfocus --sync {} sleep 1 key j sleep 1", window.id));
    window.terminate();

    let replay = desktop.replay("play.dbr");
    let lanes: Vec<&Value> = own_inputs(&replay).map(|input| &input["action"]).collect();
    assert_eq!(lanes, ["lane1", "lane1"]);
}

#[test]
fn a_replay_is_rendered_with_no_display_and_no_noise_from_drivers() {
    let desktop = Desktop::new();
    printed(&mut desktop.downbeat("duel --p1 hard --p2 master --headless --record duel.dbr"));
    let words = "replay render duel.dbr --at 9 -o shot.png --size 160x90 --crowd 300 --stats";
    let mut command = desktop.downbeat(words);
    let output = command.env_remove("DISPLAY").env_remove("XDG_RUNTIME_DIR").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let stats: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(stats["spectators"], 300);
    assert!(stats["encode_ms"].as_f64().unwrap() < stats["frame_ms"].as_f64().unwrap());
    assert!(std::fs::read(desktop.file("shot.png")).unwrap().starts_with(b"\x89PNG"));
}

#[track_caller]
fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.env_remove("XDG_RUNTIME_DIR").output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(error.lines().count() == 1 && error.contains(cause), "{error}");
    assert!(error.contains("terminal"), "{error}");
}

#[test]
fn with_no_display_one_line_points_to_the_terminal() {
    assert_refused(Desktop::new().downbeat("duel --window").env_remove("DISPLAY"), "no display");
}

#[test]
fn with_no_gpu_one_line_points_to_the_terminal() {
    let desktop = Desktop::new();
    let mut command = desktop.downbeat("duel --window");
    assert_refused(command.env("VK_ICD_FILENAMES", desktop.file("none.json")), "no usable GPU");
}
