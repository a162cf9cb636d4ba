//! The real binary against terminals that misbehave, and every way out of it.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crate::support::pty::{FRAME_BEGIN, FRAME_END, Kind, Pty, PtySetup, downbeat, program};
use crate::support::{BINARY, Home};
use downbeat_content::songs::DUEL_DEFAULT;
use downbeat_game::Launch;
use downbeat_game::Prepared;
use downbeat_library::Folders;

const TITLE: &str = "Settings";
pub const PLAYING: &str = "early";
const PAUSED: &str = "Resume";

fn title() -> PtySetup {
    downbeat([""; 0])
}

/// A level on the highway, in `home`, where it is recorded.
fn level(home: &Path) -> PtySetup {
    let record = home.join("play.replay");
    let arguments = ["play", DUEL_DEFAULT, "--view", "highway", "--no-fail", "--record"];
    downbeat(arguments.into_iter().chain(record.to_str())).home(home)
}

fn started(setup: PtySetup, text: &str) -> Pty {
    let game = setup.spawn();
    game.wait_for(text);
    game
}

/// The recorded inputs, such as "0+ 0-" for the first lane going down and up.
fn inputs(home: &Home) -> String {
    let replay = home.json(&["replay", "show", "play.replay"]);
    let inputs = replay["inputs"].as_array().unwrap().iter().map(|input| {
        let lane = input["action"].to_string().replace(|digit: char| !digit.is_ascii_digit(), "");
        format!("{lane}{}", if input["down"] == true { '+' } else { '-' })
    });
    inputs.collect::<Vec<_>>().join(" ")
}

/// Far enough apart that none looks like auto-repeat.
fn send_apart(game: &Pty, keys: &[&str]) {
    for key in keys {
        game.send(key);
        thread::sleep(Duration::from_millis(150));
    }
}

fn count(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).filter(|window| *window == wanted).count()
}

fn is_restored(game: &Pty) -> bool {
    let (raw, screen) = (game.raw(), game.screen());
    let undone =
        [("[>31u", "[<1u"), ("[?1004h", "[?1004l"), ("[?7l", "[?7h"), ("[?1049h", "[?1049l")];
    undone.iter().all(|(on, off)| count(&raw, on.as_bytes()) == count(&raw, off.as_bytes()))
        && count(&raw, b"[?1049h") > 0
        && game.is_cooked()
        && !screen.hide_cursor()
        && !screen.inverse()
        && screen.bgcolor() == vt100::Color::Default
}

#[test]
fn the_title_opens_and_quits_in_every_kind_of_terminal() {
    for kind in [Kind::Kitty, Kind::Plain, Kind::Terse, Kind::Silent] {
        let mut game = started(title().kind(kind), TITLE);
        assert!(!is_restored(&game));
        game.tap("\x1b");
        assert!(game.finish().success() && is_restored(&game), "{kind:?}");
        assert_eq!(game.text(), "", "{kind:?}");
    }
}

#[test]
fn ctrl_c_and_signals_save_the_play_and_restore_the_terminal() {
    for way in ["\x03", "\x1b[99;5u", "TERM", "HUP", "INT"] {
        let home = Home::new();
        let mut game = started(level(home.path()), PLAYING);
        game.tap("f");
        // Keys are taken in order, so once it has paused, it has had that one.
        game.tap("\x1b");
        game.wait_for(PAUSED);
        if way.starts_with(char::is_control) {
            game.send(way)
        } else {
            game.signal(way)
        }
        assert!(game.finish().success() && is_restored(&game), "{way:?}");
        assert_eq!(inputs(&home), "1+ 1-", "{way:?}");
    }
}

/// The test runs itself in a terminal, as a game with a thread that panics on a signal file.
#[test]
fn a_panic_on_any_thread_ends_the_game_and_can_be_read() {
    if let Some(home) = env::var_os("PANICKING_HOME") {
        let game = Prepared::new(Launch::Title, Folders::under(home.as_ref())).unwrap();
        thread::spawn(move || {
            while !Path::new(&home).join("now").exists() {
                thread::sleep(Duration::from_millis(10));
            }
            panic!("a string broke");
        });
        return println!("{}", downbeat_tui::run(game.into()).err().unwrap());
    }
    let home = Home::new();
    let own = program(env::current_exe().unwrap(), ["a_panic_on_any_thread", "--nocapture"]);
    let mut game = started(own.env("PANICKING_HOME", home.path()), TITLE);
    fs::write(home.path().join("now"), "").unwrap();
    game.finish();
    let text = game.text();
    assert!(is_restored(&game) && text.contains("\na string broke"), "{text}");
    assert!(text.contains("stopped by the internal error above"), "{text}");
}

#[test]
fn a_closed_terminal_ends_the_process_and_keeps_the_play() {
    let home = Home::new();
    let mut game = started(level(home.path()), PLAYING);
    send_apart(&game, &["\x1b[107u", "\x1b[107;1:3u"]);
    game.hang_up();
    game.finish();
    // The pseudo-terminal types Ctrl-D as it closes, which may still be read as a key.
    assert!(inputs(&home).starts_with("3+ 3-"));
}

#[test]
fn ctrl_z_returns_to_the_shell_and_fg_resumes_paused() {
    let shell = started(program("sh", ["-i"]).env("PS1", "ready>").env("ENV", ""), "ready>");
    // Through a script, which must stop too.
    shell.send(format!("sh -c '\"{BINARY}\" play {DUEL_DEFAULT} --view highway; echo over$?'\r"));
    shell.wait_for(PLAYING);
    shell.send("\x1b[122;5u");
    shell.wait_for("Stopped");
    assert!(is_restored(&shell));
    shell.send("fg\r");
    shell.wait_for(PAUSED);
    assert!(!shell.is_cooked());
    shell.send("\x03");
    shell.wait_for("over0");
    assert!(is_restored(&shell) && !shell.text().contains("^["), "{}", shell.text());
}

#[test]
fn with_no_shell_ctrl_z_only_pauses_but_the_signal_still_stops() {
    let home = Home::new();
    let game = started(level(home.path()), PLAYING);
    game.send("\x1a");
    game.wait_for(PAUSED);
    game.signal("TSTP");
    game.wait_until("the terminal to be restored", is_restored);
    game.wait_until("the process to stop", Pty::is_stopped);
    game.signal("CONT");
    game.wait_for(PAUSED);
}

#[test]
fn the_mouse_opens_a_page_and_drags_a_slider_and_is_given_back() {
    let home = Home::new();
    let mut game = started(title().home(home.path()), TITLE);
    let mouse = |button: u8, (x, y): (usize, usize), end: char| {
        game.send(format!("\x1b[<{button};{};{}{end}", x + 1, y + 1))
    };
    let find = |word: &str, mark: &str| {
        let rows: Vec<_> = game.screen().rows(0, 120).collect();
        let y = rows.iter().position(|row| row.contains(word)).unwrap();
        (rows[y].split(mark).next().unwrap().chars().count(), y)
    };
    let settings = find(TITLE, TITLE);
    "Mm".chars().for_each(|end| mouse(0, settings, end));
    game.wait_for("Music volume");
    let (x, y) = find("Music volume", "━");
    mouse(0, (x + 9, y), 'M');
    mouse(32, (0, y + 5), 'M');
    let saved = || fs::read_to_string(home.file("settings.toml")).unwrap_or_default();
    game.wait_until("the volume to be saved", |_| saved().contains("music_volume = 0\n"));
    game.send("\x03");
    assert!(game.finish().success());
    assert_eq!(game.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn losing_focus_pauses() {
    let home = Home::new();
    let game = started(level(home.path()), PLAYING);
    game.send("\x1b[O");
    game.wait_for(PAUSED);
}

#[test]
fn a_resize_redraws_and_too_small_pauses() {
    let home = Home::new();
    let game = started(level(home.path()), PLAYING);
    game.resize(80, 24);
    game.wait_until("hints on the last row", |game| {
        game.screen().rows(0, 80).nth(23).is_some_and(|line| line.contains("pause"))
    });
    game.resize(79, 24);
    game.wait_for("too small");
    game.wait_for("79×24");
    game.resize(100, 30);
    game.wait_for(PAUSED);
}

#[test]
fn keys_typed_before_a_silent_terminal_is_given_up_on_are_kept() {
    let game = title().kind(Kind::Silent).spawn();
    game.wait_until("the question", |game| count(&game.raw(), b"\x1b[c") > 0);
    game.tap("↑↑\r");
    game.wait_for("Master volume");
}

#[test]
fn key_releases_are_used_where_there_are_any() {
    let home = Home::new();
    let mut game = started(level(home.path()), PLAYING);
    assert!(!game.text().contains("tap-only"));
    send_apart(
        &game,
        &["\x1b[100u", "\x1b[100;1:2u", "\x1b[106u", "\x1b[100;1:3u", "\x1b[106;1:3u", "\x03"],
    );
    game.finish();
    assert_eq!(inputs(&home), "0+ 2+ 0- 2-");

    let mut game = started(level(home.path()).kind(Kind::Plain), "tap-only");
    send_apart(&game, &["d", "J", "\x03"]);
    game.finish();
    assert_eq!(inputs(&home), "0+ 2+");
}

#[test]
fn keys_of_any_layout_play_with_caps_lock_on() {
    let kitty = ["\x1b[233;65u", "\x1b[246;65u", "\x1b[1078;65u", "\x1b[57447;66u"];
    for (kind, keys) in [(Kind::Kitty, &kitty[..]), (Kind::Plain, &["É", "Ö", "Ж"])] {
        let home = Home::new();
        let settings = Folders::under(home.path()).settings();
        let lanes = (1..).zip(["é", "ö", "ж", "RightShift"]);
        let lanes = lanes.map(|(lane, key)| format!("lane_{lane}_of_4 = [\"{key}\"]\n"));
        fs::create_dir_all(settings.parent().unwrap()).unwrap();
        fs::write(settings, format!("[keys]\n{}", lanes.collect::<String>())).unwrap();
        let mut game = started(level(home.path()).kind(kind), "Ж");
        send_apart(&game, keys);
        game.send("\x03");
        game.finish();
        assert_eq!(inputs(&home), "0+ 1+ 2+ 3+"[..keys.len() * 3 - 1], "{kind:?}");
    }
}

#[test]
fn a_terminal_that_stops_reading_loses_no_key_and_cannot_keep_the_game_alive() {
    let home = Home::new();
    let mut game = started(level(home.path()).kind(Kind::Terse), PLAYING);
    game.throttle(Some(0));
    // A whole new frame is more than the kernel will hold.
    game.resize(300, 100);
    game.wait_until("its output to block", Pty::is_blocked_on_writing);
    game.send("\x1b[102u\x1b[102;1:3u\x03");
    game.finish();
    assert!(game.is_cooked());
    assert_eq!(inputs(&home), "1+ 1-");
}

#[test]
fn frames_wait_while_earlier_ones_are_still_on_their_way() {
    let game = started(downbeat(["duel", "--p1", "hard"]), "pause");
    game.wait_until("frames", |game| game.traffic().frames > 20);
    game.withhold_receipts(true);
    let before = game.traffic().frames;
    // A game that did not wait would go on drawing the duel, and so never fall silent.
    let mut last = (before, Instant::now());
    game.wait_until("the frames to stop", |game| {
        if game.traffic().frames != last.0 {
            last = (game.traffic().frames, Instant::now());
        }
        last.1.elapsed() > Duration::from_millis(400)
    });
    let held = last.0;
    game.withhold_receipts(false);
    game.wait_until("more frames", |game| game.traffic().frames > held + 10);
}

#[test]
fn a_slow_terminal_gets_whole_frames_and_is_restored() {
    let mut game = started(downbeat(["duel", "--p1", "hard"]).kind(Kind::Terse), "pause");
    game.throttle(Some(100_000));
    let before = game.traffic().bytes;
    game.wait_until("slow frames", |game| game.traffic().bytes > before + 150_000);
    game.tap("\x1b");
    game.wait_for(PAUSED);
    game.send("\x03");
    assert!(game.finish().success() && is_restored(&game));
    // Leaving ends one more update, in case a frame was cut short.
    assert_eq!(count(&game.raw(), FRAME_BEGIN) + 1, count(&game.raw(), FRAME_END));
}

#[test]
fn no_color_is_obeyed() {
    let game = started(title().env("NO_COLOR", "1"), TITLE);
    let screen = game.screen();
    let mut cells = (0..40).flat_map(|row| (0..120).map(move |column| (row, column)));
    assert!(
        cells
            .all(|(row, column)| screen.cell(row, column).unwrap().bgcolor()
                == vt100::Color::Default)
    );
}

#[test]
fn without_a_terminal_the_error_says_which_end_is_missing() {
    for (redirection, end) in [("</dev/null", "input"), ("| cat", "output")] {
        let mut game = program("sh", ["-c", &format!("\"{BINARY}\" {redirection}")]).spawn();
        game.finish();
        assert!(game.text().starts_with(&format!("downbeat: standard {end} is not a terminal")));
        assert_eq!(count(&game.raw(), b"\x1b"), 0);
    }
}

#[test]
fn doctor_says_what_the_terminal_lacks() {
    let mut doctor = downbeat(["doctor"]).size(200, 60).spawn();
    doctor.finish();
    assert!(
        is_restored(&doctor) && doctor.text().contains("Key releases   yes"),
        "{}",
        doctor.text()
    );

    let poor = downbeat(["doctor"]).kind(Kind::Plain).size(70, 60);
    let mut doctor = poor.env("COLORTERM", "").env("TMUX", "yes").spawn();
    doctor.finish();
    for finding in ["tap-only", "256;", "70×60, too small", "inside tmux"] {
        assert!(doctor.text().contains(finding), "{}", doctor.text());
    }

    let mut piped =
        program("sh", ["-c", &format!("\"{BINARY}\" doctor | cat")]).size(200, 60).spawn();
    piped.finish();
    assert!(piped.text().contains("unknown, because") && count(&piped.raw(), b"\x1b") == 0);
}

#[cfg(all(target_os = "linux", feature = "online"))]
#[test]
fn the_game_has_a_network_socket_only_while_it_is_in_a_room() {
    let addresses = |game: &Pty| {
        let files = fs::read_dir(format!("/proc/{}/fd", game.pid())).unwrap().flatten();
        let files: Vec<_> = files.filter_map(|file| fs::read_link(file.path()).ok()).collect();
        let table = |name| fs::read_to_string(format!("/proc/net/{name}")).unwrap_or_default();
        let tables = ["udp", "udp6", "tcp", "tcp6"].map(table).concat();
        let rows = tables.lines().map(|row| Vec::from_iter(row.split_whitespace()));
        let own = rows.filter(|row| files.contains(&format!("socket:[{}]", row[9]).into()));
        Vec::from_iter(own.map(|row| row[1].split(':').next().unwrap().to_owned()))
    };
    let game = started(title(), TITLE);
    game.tap("↓↓↓\r");
    game.wait_for("Reaches this machine only.");
    assert_eq!(addresses(&game), [""; 0]);
    game.tap("\r");
    game.wait_for("Copy invite");
    assert_eq!(addresses(&game), ["0100007F"], "127.0.0.1, and nothing else");
    game.tap("\x1b\x1b");
    game.wait_for("Host a room");
    game.wait_until("the socket to close", |game| addresses(game).is_empty());
}

#[test]
fn a_bot_can_be_watched_at_the_story_and_leaves_the_players_saves_alone() {
    let home = Home::new();
    let mut game = started(downbeat(["story", "--auto"]).home(home.path()), "AUTO");
    game.tap("\x1b");
    assert!(game.finish().success());
    assert!(!Folders::under(home.path()).database().exists());
}
