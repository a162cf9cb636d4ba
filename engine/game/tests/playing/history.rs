//! Adding an osu! folder, and arriving with its scores and ghosts.

use std::fs;
use std::path::PathBuf;

use downbeat_handles::Named::{End, Enter, Up};
use downbeat_sim::Judge;

use crate::library::select;
use crate::osr_file::*;
use crate::player::*;

const NOTES: [(i64, u8); 4] = [(1_000, 0), (2_000, 0), (3_000, 0), (4_000, 0)];

/// With one song, and `replays` by their paths within it.
fn osu_folder(home: &Home, replays: impl FnOnce(&str) -> Vec<(&'static str, OsrFile)>) -> PathBuf {
    let (osu, map) = (home.path().join("osu!"), map_of_taps("Clicks", &NOTES));
    let write = |name: &str, bytes: &[u8]| {
        fs::create_dir_all(osu.join(name).parent().unwrap()).unwrap();
        fs::write(osu.join(name), bytes).unwrap();
    };
    write("Songs/1 Clicks/hard.osu", map.as_bytes());
    let audio = home.song(&["1000"; 4]).with_extension("wav");
    write("Songs/1 Clicks/clicks.wav", &fs::read(audio).unwrap());
    replays(&map).into_iter().for_each(|(name, file)| write(name, &file.bytes()));
    osu
}

fn adding(home: &Home, folder: PathBuf) -> HeadlessGame {
    let mut game = home.title(KITTY);
    game.send(Message::Open(folder));
    game
}

fn labels(game: &mut HeadlessGame) -> Vec<String> {
    menu(game).rows.into_iter().map(|row| row.label).collect()
}

#[test]
fn an_osu_folder_offers_its_replays_once_and_they_become_scores_with_their_dates() {
    let home = Home::new();
    let osu = osu_folder(&home, |map| {
        let play = |late_ms| OsrFile::tapping(map, &NOTES, late_ms);
        vec![
            ("Data/r/best.osr", play(20)),
            ("replays/exported best.OSR", OsrFile { version: 20_230_326, ..play(20) }),
            ("Data/r/as a guest.osr", OsrFile { player: "Guest".into(), ..play(60) }),
            ("Data/r/random.osr", OsrFile { mods: RANDOM, ..play(1) }),
            ("Data/r/auto.osr", OsrFile { mods: AUTO, ..play(2) }),
            (
                "Data/r/failed.osr",
                OsrFile { judgements: 1, ..OsrFile::tapping(map, &NOTES[..1], 0) },
            ),
            ("Data/r/other map.osr", OsrFile::tapping("another", &NOTES, 0)),
            ("Data/r/standard.osr", OsrFile { mode: 0, ..play(3) }),
            ("Data/r/downloaded.osr", OsrFile { player: "Rival".into(), ..play(0) }),
        ]
    });
    let mut game = adding(&home, osu.join("Songs"));
    let rival = "Import 1 osu! replay by Rival";
    assert_eq!(labels(&mut game), ["Import 6 osu! replays by Mina", rival, "Done"]);
    game.tap(&[Enter]);
    let report = "2 replays imported, 1 seen before, 1 with no chart in the library, 3 left out.";
    assert_eq!(menu(&mut game).text, report);
    game.tap(&[End]);
    assert!(menu(&mut game).help.contains("the mod Random"));
    game.quit();

    let mut game = adding(&home, osu.clone());
    assert_eq!(
        (labels(&mut game), menu(&mut game).selected),
        (vec![rival.into(), "Done".into()], 1)
    );
    let library = Library::open(&home.folders());
    let moved = home.path().join("moved");
    fs::rename(osu.join("Data/r"), &moved).unwrap();
    let again = library.osu_history(&moved, &<_>::default()).unwrap();
    assert_eq!(library.import_history(&again.players[0], &<_>::default()).unwrap().imported, 0);

    let scores = library.scores(None, &<_>::default()).unwrap();
    let [ListedScore { score, replay, .. }, _] = &scores[..] else { panic!("not two scores") };
    assert_eq!((score.score, score.category.conditions.judge()), (968_750, Judge::Osu));
    assert!(score.played_at.as_ref().unwrap().starts_with("2021-06-1"));
    assert_eq!(
        lanes_of(&replays::read(replay.as_ref().unwrap()).unwrap()).tally().score(),
        968_750
    );
}

#[test]
fn an_imported_play_is_the_ghost_and_the_score_to_beat_whatever_its_mods() {
    let home = Home::new();
    let osu = osu_folder(&home, |map| {
        vec![("Replays/a.osr", OsrFile { mods: HARD_ROCK, ..OsrFile::tapping(map, &NOTES, 14) })]
    });
    let mut game = adding(&home, osu.clone());
    game.tap(&[Enter, Enter, Enter, End, Up]);
    // Hard Rock brings MAX down from 16 ms to 11.
    assert_eq!(select(&mut game).charts[0].scores[0].best.score, 968_750);
    game.quit();
    let song = Library::find(&osu.join("Songs/1 Clicks"), &home.folders()).unwrap().into();
    let request = Request { song, mode: Mode::Lanes(LaneOptions::default()) };
    let mut game = home.start(Launch::Play(request), KITTY);
    assert_eq!(scene(&mut game).race.unwrap().best, 1_000_000);
}
