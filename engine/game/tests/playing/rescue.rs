//! Damage to the database or to the song index stops nothing, and loses as little as it can.

use std::fs;

use crate::library::song_index;
use crate::player::*;
use crate::storage::clear;

const PAGE_BYTES: usize = 4_096;

/// The scores with their songs, the folders, the songs' ids and the first save slot.
fn everything(home: &Home) -> String {
    let library = Library::open(&home.folders());
    let scores = library.scores(None, &Progress::default()).unwrap();
    // A released score does not say that it was mirrored, and one from its replay does.
    let unmirrored = |it: ListedScore| {
        format!("{} {:?}", it.score.score, it.score.category)
            .replace("mirror: true", "mirror: false")
    };
    let scores: Vec<_> = scores.into_iter().map(unmirrored).collect();
    let ids: Vec<_> = song_index(home).songs.into_iter().map(|song| song.id).collect();
    let (folders, save) = (library.added_folders().unwrap(), library.database.save(1).unwrap());
    format!("{scores:?} {folders:?} {ids:?} {}", save.unwrap())
}

fn damaged_copy(home: &Home) -> Vec<u8> {
    let file = home.folders().database().with_added_extension("damaged1");
    let bytes = fs::read(&file).unwrap_or_default();
    _ = fs::remove_file(file);
    bytes
}

#[test]
fn damage_anywhere_in_the_database_loses_nothing_and_the_damaged_file_is_kept() {
    let home = Home::copy_of("version-2-namesakes");
    let (before, database) = (everything(&home), home.folders().database());
    // So that the backup alone has to do it.
    fs::remove_dir_all(home.folders().replays()).unwrap();
    let sound = fs::read(&database).unwrap();
    for page in (0..sound.len()).step_by(PAGE_BYTES) {
        let mut scrambled = sound.clone();
        scrambled[page..page + 200].fill(0xa5);
        for damaged in [scrambled, sound[..page].into()] {
            fs::write(&database, &damaged).unwrap();
            assert!(Library::open(&home.folders()).take_notice().is_some(), "byte {page}");
            assert!(damaged_copy(&home) == damaged, "byte {page}");
            assert_eq!(everything(&home), before, "byte {page}");
        }
    }
    fs::remove_file(database).unwrap();
    assert_eq!(everything(&home), before);
}

#[test]
fn a_released_database_with_no_backup_is_rebuilt_from_what_is_left_and_from_the_replays() {
    let sound = Home::copy_of("version-2-namesakes");
    let pages = fs::read(sound.folders().database()).unwrap();
    let file = rusqlite::Connection::open(sound.folders().database()).unwrap();
    let root = |table| {
        let query = "SELECT rootpage FROM sqlite_schema WHERE name = ?";
        (file.query_row(query, [table], |row| row.get::<_, u32>(0)).unwrap() as usize - 1)
            * PAGE_BYTES
    };
    for page in [root("songs"), root("scores")] {
        let (home, mut damaged) = (Home::copy_of("version-2-namesakes"), pages.clone());
        damaged[page..page + PAGE_BYTES].fill(0);
        fs::write(home.folders().database(), &damaged).unwrap();
        let untouched = Home::copy_of("version-2-namesakes");
        assert_eq!(everything(&home), everything(&untouched));
        let exit_report = clear(&home, KITTY, 0).1;
        assert!(exit_report.losses.is_empty() && damaged_copy(&home) == damaged, "{exit_report:?}");
    }
}

#[test]
fn damage_during_a_play_is_mended_in_time_for_its_score_and_is_told_once() {
    let home = Home::new();
    clear(&home, KITTY, 40);
    let mut game = home.start(home.taps(2), KITTY);
    fs::write(home.folders().database(), [7; 3 * PAGE_BYTES]).unwrap();
    play_by_ear(&mut game, D, 2, 0);
    game.wait(ms(2_500));
    let exit_report = game.quit();
    assert!(
        exit_report.losses.is_empty() && exit_report.warnings[0].contains("damaged1"),
        "{exit_report:?}"
    );
    let library = Library::open(&home.folders());
    assert_eq!(library.scores(None, &Progress::default()).unwrap().len(), 2);
    assert_eq!(library.take_notice(), None);
}

#[test]
fn a_damaged_song_index_is_built_again() {
    let home = Home::copy_of("version-2-namesakes");
    let (before, index) = (everything(&home), home.path().join("cache/songs.sqlite"));
    let sound = fs::read(&index).unwrap();
    for page in (0..sound.len()).step_by(PAGE_BYTES) {
        let mut damaged = sound.clone();
        damaged[page..page + 200].fill(0xa5);
        fs::write(&index, damaged).unwrap();
        assert_eq!(everything(&home), before);
        let progress = Progress::default();
        Library::open(&home.folders()).song_index(&progress).unwrap();
        assert_eq!(progress.done(), 0);
    }
}
