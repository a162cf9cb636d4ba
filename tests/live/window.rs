//! The real binary in a real window, with real keys and a real mouse.

#![cfg(all(feature = "window", target_os = "linux"))]

use std::process::{Command, Stdio};

use crate::support::command::printed;
use crate::support::desktop::Desktop;
use crate::support::pty;
use serde_json::Value;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

/// What player one did, in order.
fn own_inputs(replay: &Value) -> impl Iterator<Item = &Value> {
    replay["inputs"].as_array().unwrap().iter().filter(|input| input["player"] == 1)
}

#[test]
fn a_duel_fought_in_the_window_plays_in_the_terminal_to_the_same_hash() {
    let desktop = Desktop::new();
    let mut window = desktop.open("duel --window --p2 master --seed 1 --record duel.dbr");
    // Pressing seldom and carelessly loses a round quickly.
    let mut keys = ["a", "s", "d"].into_iter().cycle();
    window.wait_until("the end of a round", || {
        desktop.xdotool(&format!("key {} sleep 1.6", keys.next().unwrap()));
        desktop.is_showing("round 2")
    });
    let exit_report = window.terminate();

    printed(&mut desktop.downbeat("replay verify duel.dbr"));
    let replay = desktop.replay("duel.dbr");
    let hash = replay["hash"].as_str().unwrap();
    assert!(exit_report.contains(hash), "{exit_report}");
    assert!(replay["exchanges"].as_array().unwrap().iter().any(|it| it["winner"] == 2));
    for played in ["jab", "smash", "guard"] {
        assert!(own_inputs(&replay).any(|input| input["action"] == played), "no {played}");
    }

    let file = desktop.file("duel.dbr");
    let mut terminal = pty::downbeat(["replay", "watch", file.to_str().unwrap()]).spawn();
    terminal.wait_for("seek");
    terminal.tap("→→→→→→→→");
    assert!(terminal.finish().success());
    assert!(terminal.text().contains(hash), "{}", terminal.text());
}

#[test]
fn keys_keep_their_meaning_through_caps_lock_repeats_resizing_and_a_signal() {
    let desktop = Desktop::new();
    let mut window = desktop.open("play first-light --window --no-fail --record play.dbr");
    window.resize(481, 703);
    window.wait_to_show("a lane level at 481x703");
    desktop.xdotool("key Caps_Lock");
    let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let presses = ChangeWindowAttributesAux::new().event_mask(EventMask::KEY_PRESS);
    server.change_window_attributes(window.id.parse().unwrap(), &presses).unwrap().check().unwrap();
    desktop.xdotool("keydown 41");
    let mut presses = 0;
    window.wait_until("F to repeat", || {
        presses += u8::from(matches!(server.poll_for_event(), Ok(Some(Event::KeyPress(_)))));
        presses == 3
    });
    desktop.xdotool("keyup 41");
    window.resize(1203, 271);
    window.wait_to_show("a lane level at 1203x271");
    // Shift comes down in the middle of J. Once the pause shows, all before it has been heard.
    desktop.xdotool("keydown 44 keydown Shift_L keyup 44 keyup Shift_L key 45 key Escape");
    window.wait_to_show("a lane level under a menu");
    window.terminate();

    let replay = desktop.replay("play.dbr");
    let describe = |input: &Value| format!("{} {}", input["action"], input["down"]);
    let inputs: Vec<String> = own_inputs(&replay).map(describe).collect();
    let expected = [1, 2, 3].map(|lane| [true, false].map(|down| format!("\"lane{lane}\" {down}")));
    assert_eq!(inputs, expected.concat());
}

#[test]
fn losing_the_focus_pauses_the_play() {
    let desktop = Desktop::new();
    let mut window = desktop.open("play first-light --window --no-fail --record play.dbr");
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("key f windowfocus --sync {root}"));
    window.wait_to_show("a lane level under a menu");
    // J is not played, since the pause outlasts the return of the focus. Escape then ends it.
    desktop.xdotool(&format!("windowfocus --sync {} key j key Escape", window.id));
    window.wait_to_show("a lane level at");
    window.terminate();

    let replay = desktop.replay("play.dbr");
    let lanes: Vec<&Value> = own_inputs(&replay).map(|input| &input["action"]).collect();
    assert_eq!(lanes, ["lane1", "lane1"]);
}

#[test]
fn the_mouse_opens_the_songs_goes_back_and_follows_a_resized_window() {
    let desktop = Desktop::new();
    // So that nothing is still sliding into place when it is clicked.
    std::fs::write(desktop.file("settings.toml"), "[picture]\nreduced_motion = true").unwrap();
    let mut window = desktop.open("--window");
    let id = window.id.clone();
    let click = |at: &str| drop(desktop.xdotool(&format!("mousemove --window {id} {at} click 1")));
    window.wait_to_show("the title");
    click("125 238");
    window.wait_to_show("the songs");
    desktop.xdotool("click 3");
    window.wait_to_show("the title");
    window.resize(640, 480);
    window.wait_to_show("the title at 640x480");
    // The last hint in the footer, which quits.
    click("140 471");
    // By now the window may be gone, and so cannot be named.
    window.end_by(|| drop(desktop.xdotool("click 1")));
}

#[test]
fn a_replay_is_rendered_with_no_display_and_no_noise_from_drivers() {
    let desktop = Desktop::new();
    printed(
        &mut desktop.downbeat("duel --p1 hard --p2 master --seed 1 --headless --record duel.dbr"),
    );
    let words = "replay render duel.dbr --at 9 -o shot.png --size 160x90 --crowd 300 --stats";
    let mut command = desktop.downbeat(words);
    let output = command.env_remove("DISPLAY").env_remove("XDG_RUNTIME_DIR").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let stats: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(stats["spectators"], 300);
    assert!((1..=300).contains(&stats["visible"].as_u64().unwrap()), "{stats}");
    assert!((1..10).contains(&stats["crowd_draws"].as_u64().unwrap()), "{stats}");
    assert!(["encode_ms", "frame_ms"].iter().all(|time| stats[time].is_f64()), "{stats}");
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

#[test]
fn the_default_keys_lie_under_the_same_fingers_on_any_layout_which_is_kept_for_the_next_run() {
    let desktop = Desktop::new();
    let mut window = desktop.open("play first-light --window --no-fail --record play.dbr");
    window.wait_to_show("a lane level");
    // xdotool's keyboard comes into being with its first key, and takes the layout from then on.
    desktop.xdotool("key Shift_L");
    for layout in ["ru", "us -variant dvorak"] {
        printed(Command::new("setxkbmap").args(layout.split(' ')).env("DISPLAY", &desktop.display));
        desktop.xdotool("key 41 44");
    }
    desktop.xdotool("key Escape");
    window.wait_to_show("a lane level under a menu");
    window.terminate();
    let replay = desktop.replay("play.dbr");
    let presses = own_inputs(&replay).filter(|input| input["down"] == true);
    let lanes: Vec<_> = presses.map(|input| &input["action"]).collect();
    assert_eq!(lanes, ["lane1", "lane2", "lane1", "lane2"]);
    let kept = std::fs::read_to_string(desktop.file("cache/hardware.json")).unwrap();
    let kept: Value = serde_json::from_str(&kept).unwrap();
    assert_eq!(kept["layout"], serde_json::json!({"f": "u", "j": "h"}));
}

#[test]
fn started_by_a_desktop_it_opens_its_window_and_started_by_a_script_it_does_not() {
    let desktop = Desktop::new();
    let alone = || {
        let mut command = Command::new(crate::support::BINARY);
        let like = desktop.downbeat("doctor");
        command.envs(like.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.env_remove("WAYLAND_DISPLAY").stdin(Stdio::null());
        command
    };
    let refusal = alone().output().unwrap();
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("is not a terminal"));
    let mut game = alone().stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !desktop.is_showing("the title") {
        assert_eq!(game.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    crate::support::signal(game.id(), "TERM");
    assert!(game.wait().unwrap().success());
}
