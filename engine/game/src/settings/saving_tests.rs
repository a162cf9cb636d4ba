//! Saving, in processes that are killed, run out of disk or race each other.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::Result;
use downbeat_sim::{Rank, Replay, Time};

use crate::settings::{Offset, Settings};
use downbeat_library::{Category, Database, Folders, KeptScore, replays};

const REPLAY: &[u8] =
    include_bytes!("../../tests/stored/version-1/replays/2027-01-02_10-04-03_clicks_d460faa0.dbr");
/// How a saver says that round `n` is stored.
const SAVED: &str = "saved ";

fn category(round: u32) -> Category {
    Category { song: format!("song-{round}"), ..Category::default() }
}

/// Stores one of everything that the game keeps. Rounds of a thousand share a save slot.
fn save(folders: &Folders, round: u32) -> Result<()> {
    let database = Database::open(&folders.database())?;
    let mut replay = Replay::decode(REPLAY)?;
    replay.about.title = format!("round {round}");
    let file = replays::keep(folders, &replay)?;
    let replay = file.file_name().and_then(|name| name.to_str()).map(Into::into);
    let (category, score, played_at) = (category(round), round.into(), None);
    let song = category.song.clone();
    let (letter, accuracy, full_combo) = (Rank::A.into(), 0, false);
    database.add_scores(&[KeptScore {
        category,
        score,
        letter,
        accuracy,
        full_combo,
        replay,
        played_at,
    }])?;
    let slot = (round / 1_000) as u8;
    database.replace_save(slot, database.save(slot)?.as_deref(), Some(&round.to_string()))?;
    let before = Settings::load(&folders.settings()).0;
    let mut after = before.clone();
    after.song_offsets_ms.insert(song, Offset::new(Time::from_millis(1)));
    after.save(&before, &folders.settings())
}

#[track_caller]
fn assert_stored(home: &Path, rounds: &[u32]) {
    let folders = Folders::under(home);
    let database = Database::open(&folders.database()).unwrap();
    let (settings, mistakes) = Settings::load(&folders.settings());
    assert!(mistakes.is_empty() && database.take_rescue().is_none());
    for &round in rounds {
        let best = database.best(&category(round)).unwrap().unwrap();
        let replay = replays::read_own(&folders, best.replay.as_ref().unwrap()).unwrap();
        assert_eq!(replay.about.title, format!("round {round}"));
        assert!(settings.song_offsets_ms.contains_key(&category(round).song), "round {round}");
        let slot = database.save((round / 1_000) as u8).unwrap().unwrap();
        assert!(slot.parse::<u32>().unwrap() >= round);
    }
    for file in replays::find(&folders.replays()).unwrap() {
        replays::read(&file).unwrap();
    }
}

/// The other tests run this in a process of its own. Run alone, it saves a few rounds.
#[test]
fn saver() {
    let scratch = std::env::var_os("SAVER_HOME").is_none().then(|| tempfile::tempdir().unwrap());
    let home = std::env::var_os("SAVER_HOME").map(Into::into);
    let home: std::path::PathBuf = home.unwrap_or_else(|| scratch.as_ref().unwrap().path().into());
    let number = |name, or| std::env::var(name).map_or(or, |text| text.parse().unwrap());
    let rounds: Vec<u32> =
        (number("SAVER_FIRST", 0)..).take(number("SAVER_ROUNDS", 3) as usize).collect();
    for &round in &rounds {
        match save(&Folders::under(&home), round) {
            Ok(()) => println!("\n{SAVED}{round}"),
            Err(error) => println!("\nfailed: {error:#}"),
        }
    }
    if scratch.is_some() {
        assert_stored(&home, &rounds);
    }
}

/// `command` is this test binary, or leads to it.
fn start(mut command: Command, home: &Path, first: u32, rounds: u32) -> Child {
    command
        .args(["--exact", "settings::saving_tests::saver", "--nocapture"])
        .env("SAVER_HOME", home);
    command.env("SAVER_FIRST", first.to_string()).env("SAVER_ROUNDS", rounds.to_string());
    command.stdout(Stdio::piped()).spawn().unwrap()
}

fn own_binary() -> Command {
    Command::new(std::env::current_exe().unwrap())
}

fn said(saver: &mut Child) -> impl Iterator<Item = String> + use<> {
    BufReader::new(saver.stdout.take().unwrap()).lines().map(Result::unwrap)
}

fn round_of(line: &str) -> Option<u32> {
    line.strip_prefix(SAVED)?.parse().ok()
}

#[test]
fn two_hundred_kills_while_saving_lose_nothing() {
    let (home, mut saved) = (tempfile::tempdir().unwrap(), Vec::new());
    for kill in 0..200_u64 {
        let next = saved.last().map_or(0, |last| last + 1);
        let mut saver = start(own_binary(), home.path(), next, 1_000);
        let mut lines =
            said(&mut saver).inspect(|line| assert!(!line.starts_with("failed"), "{line}"));
        // Once it has stored one round it does nothing but save, so any moment is one of saving.
        saved.push(lines.find_map(|line| round_of(&line)).unwrap());
        std::thread::sleep(Duration::from_micros(kill * 7_919 % 12_000));
        saver.kill().unwrap();
        saver.wait().unwrap();
        saved.extend(lines.filter_map(|line| round_of(&line)));
    }
    assert_stored(home.path(), &saved);
}

#[test]
fn copies_that_save_at_once_keep_all_of_each_others() {
    let home = tempfile::tempdir().unwrap();
    let savers = [0, 1_000, 2_000].map(|first| start(own_binary(), home.path(), first, 25));
    let mut lines = Vec::new();
    for mut saver in savers {
        lines.extend(said(&mut saver));
        saver.wait().unwrap();
    }
    let saved: Vec<_> = lines.iter().filter_map(|line| round_of(line)).collect();
    assert_eq!(saved.len(), 75, "{lines:?}");
    assert_stored(home.path(), &saved);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_spoils_nothing() {
    let (home, mut saved) = (tempfile::tempdir().unwrap(), vec![0]);
    save(&Folders::under(home.path()), 0).unwrap();
    // No file may grow past so many blocks: the replay fails, then the journal, then the database.
    for blocks in [0, 1, 8, 16, 24, 32, 48] {
        let mut limited = Command::new("sh");
        limited.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"")]);
        limited.arg(std::env::current_exe().unwrap());
        let mut saver = start(limited, home.path(), 100 * (blocks + 1), 60);
        let lines: Vec<_> = said(&mut saver).collect();
        assert!(saver.wait().unwrap().success());
        assert!(lines.iter().any(|line| line.starts_with("failed")), "{blocks}: {lines:?}");
        saved.extend(lines.iter().filter_map(|line| round_of(line)));
        assert_stored(home.path(), &saved);
    }
    save(&Folders::under(home.path()), 9_000).unwrap();
}
