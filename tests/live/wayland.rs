//! The real binary under a real Wayland compositor, with no X display to fall back on.

#![cfg(all(feature = "window", target_os = "linux"))]

use std::fs;

use crate::support::command::printed;
use crate::support::desktop::Desktop;

#[test]
fn a_level_is_played_pauses_when_hidden_and_is_saved_when_its_window_is_closed() {
    let desktop = Desktop::wayland();
    let compositor = desktop.compositor();
    let mut window = desktop.open("play first-light --window --no-fail --record play.dbr");
    window.wait_to_show("a lane level at 960x540");
    // F is held for long enough to repeat, which under Wayland the game's own process does.
    desktop.xdotool("key d keydown f sleep 1 keyup f key j key k key Escape");
    window.wait_to_show("a lane level under a menu");
    desktop.xdotool("key Escape");
    window.wait_to_show("a lane level at");
    compositor.order("workspace 2");
    window.wait_to_show("a lane level under a menu");
    compositor.order("[app_id=downbeat] kill");
    let exit_report = window.end_by(|| ());

    printed(&mut desktop.downbeat("replay verify play.dbr"));
    let replay = desktop.replay("play.dbr");
    assert!(exit_report.contains(replay["hash"].as_str().unwrap()), "{exit_report}");
    let inputs = replay["inputs"].as_array().unwrap().iter();
    let inputs = Vec::from_iter(inputs.map(|it| format!("{} {}", it["action"], it["down"])));
    let expected = [0, 1, 2, 3].map(|it| [true, false].map(|down| format!("\"lane{it}\" {down}")));
    assert_eq!(inputs, expected.concat());
}

#[test]
fn on_a_dense_screen_the_title_is_drawn_in_full_and_the_mouse_finds_its_rows() {
    let desktop = Desktop::wayland();
    let compositor = desktop.compositor();
    compositor.order("output * scale 1.5");
    // So that nothing is still sliding into place when it is clicked.
    fs::write(desktop.file("settings.toml"), "[picture]\nreduced_motion = true").unwrap();
    let mut window = desktop.open("--window");
    // Without fractional scaling, the compositor asks for twice the size and shrinks that.
    let is_full = |size| desktop.is_showing(&format!("the title at {size}"));
    window.wait_until("a pixel for each", || ["960x540", "1280x720"].into_iter().any(is_full));
    // The logo's banner, as the compositor shows it.
    window.wait_until("the logo", || {
        let picture = compositor.client("grim").args(["-t", "ppm", "-"]).output().unwrap().stdout;
        let pixels = picture.rchunks_exact(3);
        pixels.filter(|pixel| matches!(pixel, [245..=255, 50..=70, 120..=140])).count() > 3_000
    });
    desktop.xdotool("mousemove 125 238 click 1");
    window.wait_to_show("the songs");
    window.terminate();
}

#[test]
#[cfg(feature = "online")]
fn a_room_has_the_desktop_entrys_name_and_puts_its_invite_on_the_clipboard() {
    let desktop = Desktop::wayland();
    let compositor = desktop.compositor();
    let mut window = desktop.open("host --window");
    window.wait_to_show("a room");
    let entry = format!("packaging/{}.desktop", compositor.window()["app_id"].as_str().unwrap());
    assert!(fs::exists(&entry).unwrap(), "there is no {entry}");
    window.wait_until("the invite", || {
        desktop.xdotool("key Return sleep 0.5");
        assert!(!desktop.log().contains("the clipboard"), "{}", desktop.log());
        compositor.client("wl-paste").output().unwrap().stdout.starts_with(b"downbeat")
    });
    window.terminate();
}
