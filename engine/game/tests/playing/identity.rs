//! Scores, offsets and corrected beats stay with their song through moves, renames and edits.

use std::fs;
use std::path::{Path, PathBuf};

use downbeat_handles::Named::{Enter, Right, Tab};
use downbeat_view::{Screen, SongSelect};

use crate::library::{add, drums, osu, search, select, sm, song_index, write};
use crate::player::*;

const ROWS: [&str; 4] = ["1000"; 4];

fn find(home: &Home, name: impl AsRef<Path>) -> Song {
    Library::find(name.as_ref(), &home.folders()).unwrap()
}

fn start(home: &Home, chart: &Path) -> HeadlessGame {
    let (song, mode) = (find(home, chart).into(), Mode::Lanes(LaneOptions::default()));
    home.start(Launch::Play(Request { song, mode }), KITTY)
}

/// A song in the songs folder, with a score and an offset of 1 ms.
fn played_song(home: &Home) -> PathBuf {
    let folder = home.folders().songs().join("clicks");
    let chart = write(folder.join("clicks.sm"), &fs::read_to_string(home.song(&ROWS)).unwrap());
    fs::rename(home.path().join("clicks.wav"), folder.join("clicks.wav")).unwrap();
    let mut game = start(home, &chart);
    play_by_ear(&mut game, D, ROWS.len(), 10);
    game.wait(ms(2_500));
    game.quit();
    let mut game = in_list(home, "stepmania");
    game.tap(&[Tab]);
    game.choose("Song offset", &[Right]);
    chart
}

fn in_list(home: &Home, words: &str) -> HeadlessGame {
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    assert_eq!(search(&mut game, words).len(), 1);
    game
}

/// What the list shows of the one StepMania song, and whether it has the offset.
fn listed(home: &Home) -> (SongSelect, bool) {
    let mut game = in_list(home, "stepmania");
    let shown = select(&mut game);
    game.tap(&[Tab]);
    (shown, format!("{:?}", menu(&mut game).rows).contains("+1 ms"))
}

fn edit(file: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(from));
    fs::write(file, text.replacen(from, to, 1)).unwrap();
}

#[test]
fn a_new_offset_artist_title_or_place_keeps_the_id_the_score_the_offset_and_the_ghost() {
    let home = Home::new();
    let mut chart = played_song(&home);
    let id = find(&home, &chart).id;
    let edits = [
        ("#OFFSET:-1;", "#OFFSET:-1.0371;"),
        ("#MUSIC", "#ARTIST:Someone;#MUSIC"),
        ("#TITLE:Clicks", "#TITLE:Clacks"),
    ];
    for (is_moved, (from, to)) in
        [false, true].into_iter().flat_map(|it| edits.map(|edit| (it, edit)))
    {
        let (from, to) = if is_moved { (to, from) } else { (from, to) };
        edit(&chart, from, to);
        if is_moved {
            let folder = chart.parent().unwrap().with_added_extension("moved");
            fs::rename(chart.parent().unwrap(), &folder).unwrap();
            chart = folder.join("clicks.sm");
        }
        let (shown, has_offset) = listed(&home);
        let scores = &shown.charts[0].scores;
        assert!(scores.len() == 1 && !scores[0].is_earlier && has_offset, "{to}: {scores:?}");
        assert_eq!([find(&home, &chart).id, find(&home, &id).id], [&*id; 2]);
        let Screen::Lanes(scene) = view(&mut start(&home, &chart)).screen else { panic!() };
        assert_eq!(scene.race.map(|race| race.best), Some(scores[0].best.score));
    }
}

#[test]
fn other_notes_show_the_old_score_as_of_an_earlier_version_until_they_are_put_back() {
    let home = Home::new();
    let chart = played_song(&home);
    let text = fs::read_to_string(&chart).unwrap();
    for (text, is_earlier) in [(text.replace("1000", "0010"), true), (text, false)] {
        fs::write(&chart, text).unwrap();
        let (shown, has_offset) = listed(&home);
        let scores = &shown.charts[0].scores;
        assert!(
            scores.len() == 1 && scores[0].is_earlier == is_earlier && has_offset,
            "{scores:?}"
        );
    }
    // A new download of a mended chart.
    edit(&chart, "1000\n;", "0100\n;");
    fs::rename(chart.parent().unwrap(), home.folders().songs().join("mended")).unwrap();
    assert_eq!(listed(&home).0.charts[0].scores[0].when, "earlier version");
}

#[test]
fn no_offset_changes_an_id_though_it_changes_how_times_are_rounded() {
    let home = Home::new();
    let rows = "1000\n0200\n0310\n0001\n1000\n0100\n,\n".repeat(20);
    let timing = "#BPMS:0=128,7.25=173.5,20=256,33=96.1;#STOPS:4=0.1171875,12=0.333;";
    let id = |offset: f64, rows: &str| {
        let text =
            format!("#TITLE:A;#OFFSET:{offset};{timing}#NOTES:dance-single::Hard:1::\n{rows};");
        Song::read(&write(home.path().join("a.sm"), &text)).unwrap().id
    };
    assert!((0..200).all(|step| id(f64::from(step) * 0.003_791_3 - 0.4, &rows) == id(0.0, &rows)));
    assert_ne!(id(0.0, &rows.replacen("0001", "0010", 1)), id(0.0, &rows));
}

#[test]
fn namesakes_keep_their_ids_in_whatever_order_they_come_and_go() {
    let packs = [Home::new(), Home::new()];
    for (pack, row) in packs.iter().zip(["1000", "0100"]) {
        write(pack.path().join("a.sm"), &sm("Twin", 100, row));
    }
    let ids = |home: &Home| {
        let mut songs = song_index(home).songs;
        songs.retain(|song| song.title == "Twin");
        let lane = |song: Listing| (find(home, &song.id).charts[0].chart.notes()[0].lane, song.id);
        songs.into_iter().map(lane).collect::<std::collections::BTreeMap<_, _>>()
    };
    let (home, elsewhere) = (Home::new(), Home::new());
    packs.iter().for_each(|pack| drop(add(&home, pack.path())));
    packs.iter().rev().for_each(|pack| drop(add(&elsewhere, pack.path())));
    let before = ids(&home);
    assert!(before.len() == 2 && before == ids(&elsewhere));
    Library::open(&home.folders()).remove(packs[0].path()).unwrap();
    assert_eq!(ids(&home).into_iter().collect::<Vec<_>>(), [(1, before[&1].clone())]);
    add(&home, packs[0].path());
    assert_eq!(ids(&home), before);

    // Each takes the other's file, and then one is edited.
    write(packs[0].path().join("a.sm"), &sm("Twin", 100, "0100"));
    write(packs[1].path().join("a.sm"), &sm("Twin", 100, "1000"));
    assert_eq!(ids(&home), before);
    write(packs[1].path().join("a.sm"), &sm("Twin", 100, "0001"));
    assert_eq!(ids(&home)[&3], before[&0]);
}

#[test]
fn another_song_with_the_same_notes_takes_neither_the_id_nor_the_scores() {
    let home = Home::new();
    let chart = played_song(&home);
    let text = fs::read_to_string(&chart).unwrap().replace("Clicks", "Other");
    let other = write(home.path().join("other.sm"), &text);
    assert_ne!(find(&home, &other).id, find(&home, &chart).id);
    let library = Library::open(&home.folders());
    let scores =
        [&chart, &other].map(|it| library.scores(Some(it), &<_>::default()).unwrap().len());
    assert_eq!(scores, [1, 0]);
}

#[test]
fn a_set_keeps_its_id_when_it_is_retagged_or_gains_a_difficulty_or_is_played_in_part() {
    let home = Home::new();
    let set = home.folders().songs().join("set");
    let files = [("Easy", 8), ("Hard", 40)]
        .map(|(it, n)| write(set.join(format!("{it}.osu")), &osu(it, 4, n)));
    let id = || song_index(&home).songs.pop().unwrap().id;
    let before = id();
    files.iter().for_each(|file| edit(file, "Title:Set", "Title:Reset\nArtist:Someone"));
    assert_eq!([find(&home, &files[1]).id, id()], [&*before; 2]);
    write(
        set.join("Wide.osu"),
        &fs::read_to_string(&files[0]).unwrap().replace("Size:4", "Size:7"),
    );
    assert_eq!([id(), find(&home, &set).id], [&*before; 2]);
}

#[test]
fn tagged_and_renamed_audio_keeps_its_id_and_its_corrected_beat_and_other_audio_has_neither() {
    let home = Home::new();
    let [file, renamed, other] =
        ["kit", "renamed", "other"].map(|it| home.path().join(format!("{it}.wav")));
    drums(&file, 1.0);
    let (song, library) = (find(&home, &file), Library::open(&home.folders()));
    let correction = Correction { doublings: 1, threes: 0, half_beat: true, tapped: None };
    library.correct_beat(&song, correction).unwrap();

    let mut bytes = fs::read(&file).unwrap();
    bytes.extend(b"LIST\x10\0\0\0INFOIGNR\x04\0\0\0Pop\0");
    let size = bytes.len() as u32 - 8;
    bytes[4..8].copy_from_slice(&size.to_le_bytes());
    fs::write(&renamed, bytes).and(fs::remove_file(&file)).unwrap();
    drums(&other, 0.5);
    let [other, renamed] = [other, renamed].map(|file| find(&home, file));
    assert_eq!((&renamed.id, library.listener(&renamed).correction), (&song.id, correction));
    assert!(other.id != song.id && library.listener(&other).correction == Correction::default());
}
