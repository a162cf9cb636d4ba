//! `replay render` to a video, which ffmpeg decodes again to be measured.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use downbeat_sim::{Input, Play, Replay, Time};

use crate::support::keysound_song::keysound_song;
use crate::support::{Home, signal};

const SMALL: [&str; 6] = ["--size", "160x90", "--quality", "low", "--crowd", "0"];
const SAMPLE_RATE: f64 = 48_000.0;
/// The presses are this late, so that nothing which moves with the beat can pass for a hit.
const LATE: f64 = 0.06;

/// With `play.dbr`, of three notes a second apart. Each comes 0.4 s after a click, and then the song's
/// offset adds 0.03 s. The settings that suit the player's own speakers must leave no mark.
fn home_with_a_play(rate: &str) -> Home {
    let home = Home::new();
    home.click_song(&["1000", "0010", "0100"], 1_000, 400);
    let play =
        ["play", "clicks.sm", "--auto", "--headless", "--record", "play.dbr", "--rate", rate];
    home.printed(&play);
    home.printed(&["songs", "add", "."]);
    let replay = Replay::decode(&fs::read(home.file("play.dbr")).unwrap()).unwrap();
    let (song, device) = (&replay.about.song, "[offsets.Fake]\naudio_ms = 150\nvisual_ms = 90");
    let settings = format!("[sound]\nmaster_volume = 0\n{device}\n[song_offsets_ms]\n{song} = 30");
    fs::write(home.file("settings.toml"), settings).unwrap();
    let late = Time::from_micros((LATE * 1e6) as i64);
    let inputs = replay.inputs.iter().map(|input| Input { time: input.time + late, ..*input });
    let play = Play::new(replay.setup).with_script(inputs.collect()).run_out();
    fs::write(home.file("play.dbr"), play.replay(replay.about).encode()).unwrap();
    home
}

fn render<'a>(output: &'a str, more: &'a str) -> Vec<&'a str> {
    let start = ["replay", "render", "play.dbr", "-o", output];
    start.into_iter().chain(SMALL).chain(more.split_whitespace()).collect()
}

/// Empty if the file has no such stream.
fn decoded(home: &Home, file: &str, how: &str) -> Vec<u8> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i", &home.file(file)]).args(how.split(' ')).arg("-");
    ffmpeg.stdin(Stdio::null()).output().expect("ffmpeg is installed").stdout
}

fn frames(home: &Home, file: &str) -> Vec<Vec<u8>> {
    decoded(home, file, "-f rawvideo -pix_fmt gray").chunks(160 * 90).map(Into::into).collect()
}

/// When each sound starts, in seconds: with a `sign` of -1 the song's, and with 1 the game's.
fn onsets(home: &Home, file: &str, sign: f32) -> Vec<f64> {
    let bytes = decoded(home, file, "-af aresample=48000:first_pts=0 -f f32le");
    let samples: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    let loud =
        samples.chunks(2).zip(0..).filter(|(pair, _)| (pair[0] + sign * pair[1]).abs() > 0.1);
    let times: Vec<_> = loud.map(|(_, index)| f64::from(index) / SAMPLE_RATE).collect();
    times.chunk_by(|one, next| next - one < 0.2).map(|sound| sound[0]).collect()
}

#[test]
fn each_hits_frame_is_within_one_frame_of_its_sound() {
    for (file, rate, from, fps) in [("a.mp4", 1.0, 0.0, 30.0), ("b.WEBM", 1.5, 0.25, 60.0)] {
        let (home, to) = (home_with_a_play(&rate.to_string()), from + 2.6);
        home.printed(&render(file, &format!("--from {from} --to {to} --fps {fps}")));
        let frames = frames(&home, file);
        assert_eq!(frames.len() as f64, (2.6_f64 * fps).round());
        let change = |frame: &usize| -> u32 {
            let pixels = frames[frame - 1].iter().zip(&frames[*frame]);
            pixels.map(|(before, now)| u32::from(now.saturating_sub(*before)).pow(2)).sum()
        };
        let (clicks, hits) = (onsets(&home, file, -1.0), onsets(&home, file, 1.0));
        for note in 0..2 {
            let due = (note + 1) as f64 / rate - from;
            // Stretching moves a click by a few milliseconds.
            assert!((clicks[note] - (due - 0.43 / rate)).abs() < 0.012, "{file}: {clicks:?}");
            assert!((hits[note] - (due + LATE)).abs() < 0.005, "{file}: {hits:?}");
            let near = ((hits[note] - 0.3) * fps) as usize..((hits[note] + 0.3) * fps) as usize;
            let flash = near.max_by_key(change).unwrap() as f64;
            let apart = flash - hits[note] * fps;
            assert!(
                apart.abs() <= 1.0,
                "{file}: hit {note} is seen {apart} frames after its sound"
            );
        }
    }
}

#[test]
fn a_duel_has_its_music_and_a_gif_has_none() {
    let home = Home::new();
    let duel = ["duel", "--p1", "hard", "--seed", "1", "--headless", "--record", "play.dbr"];
    home.printed(&duel);
    let part = "--from 8 --to 9 --fps 5";
    let output = home.run(&render("duel.mp4", part));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(!onsets(&home, "duel.mp4", 1.0).is_empty());
    home.printed(&render("duel.gif", part));
    let frames = frames(&home, "duel.gif");
    assert!(frames.len() == 5 && frames[0] != frames[4]);
}

#[test]
fn a_battle_is_drawn_and_heard() {
    let home = Home::new();
    let kept = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/story-boss-rages.dbr");
    fs::copy(kept, home.file("play.dbr")).unwrap();
    home.printed(&render("a.mp4", "--from 3 --to 5 --fps 1"));
    let frames = frames(&home, "a.mp4");
    assert!(frames[0] != frames[1] && !onsets(&home, "a.mp4", 1.0).is_empty());
}

#[test]
fn a_song_made_of_samples_has_its_background_and_its_keys() {
    let home = Home::new();
    keysound_song(&home.path().join("songs/glass"), 3, 48_000);
    home.printed(&["play", "songs/glass", "--auto", "--headless", "--record", "play.dbr"]);
    home.printed(&render("a.mp4", "--from 2.5 --to 3.5 --fps 2"));
    let heard = onsets(&home, "a.mp4", 1.0).into_iter().map(|time| (time * 1e3).round());
    assert_eq!(heard.collect::<Vec<_>>(), [500.0, 737.0]);
}

#[test]
fn a_replay_whose_song_is_gone_says_so_and_keeps_its_hit_sounds() {
    let home = home_with_a_play("1");
    fs::remove_file(home.file("clicks.wav")).unwrap();
    let output = home.run(&render("a.mp4", "--from 0.5 --to 1.5 --fps 2"));
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("music is not in your library"), "{said}");
    assert_eq!([-1.0, 1.0].map(|sign| onsets(&home, "a.mp4", sign).len()), [0, 1]);
}

#[test]
fn what_cannot_be_made_is_refused_by_name_and_replaces_nothing() {
    let home = home_with_a_play("1");
    for kept in ["kept.mp4", "kept.webm", "kept.gif"] {
        fs::write(home.file(kept), "\0\0\0\x18ftypM4A my essay").unwrap();
        assert!(home.refusal(&render(kept, "")).contains("is there already and is not a"));
    }
    for (file, more, cause) in [
        ("a.avi", "", ".mp4, .webm or .gif"),
        ("a.jpg", "--at 1", "or in .png"),
        ("a.png", "", "--at 12.5"),
        ("a.png", "--at 1 --fps 30", "are for a video"),
        ("a.mp4", "--at 1", "--from and --to"),
        ("a.mp4", "--fps 0", "1 to 240"),
        ("a.gif", "--fps 60", "1 to 50"),
        ("a.mp4", "--from 2 --to 1", "must end after it starts"),
        ("a.mp4", "--from 1e30", "runs only from"),
    ] {
        let error = home.refusal(&render(file, more));
        assert!(
            error.contains(cause) && !home.path().join(file).exists(),
            "{file} {more}: {error}"
        );
    }
}

/// It writes into `out`, and keeps its temporary files in `work`.
fn confined(home: &Home, more: &str) -> Command {
    ["out", "work"].iter().for_each(|folder| fs::create_dir_all(home.file(folder)).unwrap());
    let mut command = home.command(&render("out/a.mp4", more));
    command.env("TMPDIR", home.file("work")).stderr(Stdio::piped());
    command
}

fn files_in(home: &Home, folder: &str) -> usize {
    fs::read_dir(home.file(folder)).unwrap().count()
}

#[test]
fn a_missing_or_failing_ffmpeg_is_explained_and_leaves_no_file() {
    let home = home_with_a_play("1");
    let failure = || {
        let output = confined(&home, "").env("PATH", home.path()).output().unwrap();
        assert_eq!(
            (output.status.code(), files_in(&home, "out"), files_in(&home, "work")),
            (Some(1), 0, 0)
        );
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(failure().contains("https://ffmpeg.org"));
    let script = "#!/bin/sh\ncase $* in *-encoders) printf 'V libx264\\nA aac\\n';; *) echo 'No room' >&2; exit 1;; esac";
    fs::write(home.file("ffmpeg"), script).unwrap();
    fs::set_permissions(home.file("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(failure(), "downbeat: ffmpeg failed: No room\n");
}

#[test]
fn ctrl_c_leaves_no_file() {
    let home = home_with_a_play("0.5");
    let mut game = confined(&home, "--fps 240").spawn().unwrap();
    while files_in(&home, "work") == 0 && game.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(signal(game.id(), "INT"));
    let said = String::from_utf8(game.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(said, "downbeat: stopped, so no video was saved\n");
    assert_eq!([files_in(&home, "out"), files_in(&home, "work")], [0, 0]);
}
