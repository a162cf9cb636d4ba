//! The player's own songs: adding, finding and playing them.

use std::fs;
use std::path::{Path, PathBuf};

use downbeat_handles::Named::{Backspace, Down, End, Enter, Esc, Left, Right, Tab, Up};
use downbeat_sim::Setup;
use downbeat_view::{Screen, SongSelect};

use crate::player::*;

pub fn write(path: PathBuf, text: &str) -> PathBuf {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

pub fn sm(title: &str, bpm: u32, rows: &str) -> String {
    format!("#TITLE:{title};#BPMS:0={bpm};\n#NOTES:dance-single::Hard:1::\n{rows}\n;")
}

pub fn osu(version: &str, lanes: u8, notes: usize) -> String {
    let notes: String = (0..notes).map(|n| format!("64,192,{},1,0\n", 1_000 + 250 * n)).collect();
    format!(
        "osu file format v14\n[General]\nAudioFilename: a.mp3\nMode: 3\n[Metadata]\nTitle:Set\n\
         Version:{version}\n[Difficulty]\nCircleSize:{lanes}\n[TimingPoints]\n0,500\n[HitObjects]\n{notes}"
    )
}

/// Half a minute of kick and snare at 120 BPM, or of silence.
pub fn drums(path: &Path, gain: f32) {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 22_050, bits_per_sample: 16, sample_format };
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut wav = hound::WavWriter::create(path, spec).unwrap();
    for frame in 0..30 * 22_050_u32 {
        let since = (frame % 11_025) as f32 / 22_050.0;
        let noise =
            (frame.wrapping_mul(frame).wrapping_mul(2_654_435_761) >> 16) as f32 / 32_768.0 - 1.0;
        let snare = if frame / 11_025 % 2 == 1 { 0.6 } else { 0.1 };
        let drum = (since * 400.0).sin() * (1.0 - snare) + noise * snare;
        wav.write_sample((drum * (-since * 25.0).exp() * gain * 20_000.0) as i16).unwrap();
    }
    wav.finalize().unwrap();
}

pub fn song_index(home: &Home) -> SongIndex {
    Library::open(&home.folders()).song_index(&Progress::default()).unwrap()
}

/// The titles that are not built in.
fn own(home: &Home) -> Vec<String> {
    let built_in = song_index(&Home::new()).songs.len();
    song_index(home).songs.into_iter().skip(built_in).map(|song| song.title).collect()
}

pub fn add(home: &Home, folder: &Path) -> (Added, u64) {
    let progress = Progress::default();
    (Library::open(&home.folders()).add(folder, &progress).unwrap(), progress.done())
}

pub fn select(game: &mut HeadlessGame) -> SongSelect {
    let Screen::Songs(select) = view(game).screen else { panic!("not choosing a song") };
    select
}

fn selected(game: &mut HeadlessGame) -> String {
    let select = select(game);
    select.card(select.selected).unwrap().title.clone()
}

pub fn search(game: &mut HeadlessGame, text: &str) -> Vec<String> {
    text.chars().for_each(|letter| game.key(Key::typing(letter), Motion::Down));
    game.wait(ms(300));
    let mut cards = select(game).cards;
    cards.pop();
    cards.into_iter().map(|card| card.title).collect()
}

#[test]
fn an_added_folder_is_followed_and_only_what_changed_is_read_again() {
    let (home, pack) = (Home::new(), Home::new());
    let file = |name: &str| pack.path().join(name);
    write(file("a/a.sm"), &sm("Ant", 100, "1000"));
    write(file("b/b.sm"), &sm("Bee", 100, "1000"));
    write(file("c/c.sm"), "#TITLE:Cut short;");
    let (added, read) = add(&home, pack.path());
    assert_eq!((added.songs, added.left_out.len(), read), (2, 1, 3));
    assert!(added.left_out[0].reason.contains("c.sm"), "{}", added.left_out[0].reason);

    write(file("b/b.sm"), &sm("Beetle", 100, "1000"));
    write(file("d/d.sm"), &sm("Dog", 100, "1000"));
    fs::rename(file("a"), home.path().join("away")).unwrap();
    let progress = Progress::default();
    Library::open(&home.folders()).song_index(&progress).unwrap();
    assert_eq!((progress.done(), own(&home)), (2, vec!["Beetle".into(), "Dog".into()]));

    fs::rename(home.path().join("away"), file("a")).unwrap();
    assert_eq!(own(&home), ["Ant", "Beetle", "Dog"]);
    Library::open(&home.folders()).remove(pack.path()).unwrap();
    assert!(own(&home).is_empty() && file("a/a.sm").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_unicode_and_links_in_a_circle_are_indexed_once() {
    use std::os::unix::ffi::OsStrExt;
    let (home, pack) = (Home::new(), Home::new());
    let folder = pack.path().join(std::ffi::OsStr::from_bytes(b"\x83\x65\x83\x58"));
    write(folder.join("a.sm"), &sm("Ant", 100, "1000"));
    std::os::unix::fs::symlink(pack.path(), folder.join("round")).unwrap();
    add(&home, pack.path());
    assert_eq!((add(&home, pack.path()).1, own(&home)), (0, vec!["Ant".into()]));
}

#[test]
fn the_difficulties_of_a_set_are_one_song_and_a_broken_one_stops_nothing() {
    let home = Home::new();
    let set = home.folders().songs().join("set");
    write(set.join("1.osu"), &osu("Hard", 4, 40));
    write(set.join("2.osu"), &osu("Wide", 7, 20));
    write(set.join("3.osu"), "osu file format v14\n");
    drums(&set.join("a.wav"), 1.0);
    let song_index = song_index(&home);
    let song = song_index.songs.iter().find(|song| song.title == "Set").unwrap();
    assert_eq!((own(&home).len(), &song.lanes[..], song_index.left_out.len()), (1, &[4, 7][..], 1));
    let loaded = Library::find(song.id.as_ref(), &home.folders()).unwrap();
    assert_eq!(loaded.charts.iter().map(|it| it.chart.notes().len()).collect::<Vec<_>>(), [40, 20]);
}

#[test]
fn typing_searches_whatever_the_accents_and_the_order_is_remembered() {
    let home = Home::new();
    for (title, bpm) in [("Crème Brûlée", 300), ("Quiet Creme", 40), ("Other", 100)] {
        write(home.folders().songs().join(format!("pack/{bpm}/a.sm")), &sm(title, bpm, "1000"));
    }
    write(home.folders().songs().join("crumbs/a.sm"), "#TITLE:x;");
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    assert_eq!(search(&mut game, "quiet"), ["Quiet Creme"]);
    game.tap(&[Esc]);
    assert_eq!(search(&mut game, "creme"), ["Crème Brûlée", "Quiet Creme"]);
    assert_eq!(search(&mut game, " q"), ["Quiet Creme"]);
    game.tap(&[Backspace; 5]);
    assert_eq!(search(&mut game, "umb"), [Path::new("crumbs").join("a.sm").to_str().unwrap()]);
    assert!(select(&mut game).status.unwrap().text.contains("no #NOTES"));
    game.tap(&[Esc]);
    assert_eq!(search(&mut game, "pack 4k").len(), 3);
    game.tap(&[End, Up, Tab]);
    game.choose("Sort by", &[Right, Right, Right, Esc]);
    assert_eq!(search(&mut game, ""), ["Quiet Creme", "Other", "Crème Brûlée"]);
    game.quit();

    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    assert_eq!((selected(&mut game).as_str(), select(&mut game).selected), ("Quiet Creme", 0));
}

#[test]
fn a_folder_is_found_and_added_on_screen() {
    let (home, pack) = (Home::new(), Home::new());
    write(pack.path().join("a/a.sm"), &sm("Ant", 100, "1000"));
    write(pack.path().join("b/b.sm"), "#TITLE:x;");
    let mut game = home.title(KITTY);
    game.tap(&[Enter, End, Enter]);
    game.choose("Everything", &[Enter]);
    for name in pack.path().canonicalize().unwrap().iter().skip(1).map(|it| it.to_str().unwrap()) {
        name.chars().for_each(|letter| game.key(Key::typing(letter), Motion::Down));
        game.choose(name, &[Right]);
    }
    game.tap(&[Enter, Down]);
    let added = menu(&mut game);
    assert!(added.text.starts_with("1 song added") && added.help.contains("b.sm"), "{added:?}");
    game.tap(&[Enter]);
    assert_eq!(search(&mut game, "ant stepm"), ["Ant"]);
    game.tap(&[Esc, End, Enter, Down, Backspace, Esc]);
    assert!(search(&mut game, "ant stepm").is_empty());
}

#[test]
fn bare_audio_is_charted_when_chosen_and_its_corrected_beat_is_remembered() {
    let home = Home::new();
    let file = home.folders().songs().join("kit.wav");
    drums(&file, 1.0);
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    assert_eq!(search(&mut game, "kit audio"), ["kit"]);
    let heard = select(&mut game);
    assert_eq!((heard.charts.len(), heard.cards[0].bpm.as_str()), (4, "120 BPM"));
    game.tap(&[Tab]);
    game.choose("Tempo", &[Left]);
    game.choose("Feel", &[Right]);
    game.choose("Beat", &[Right]);
    game.choose("Duel on this song", &[Enter; 4]);
    game.wait(ms(9_000));
    game.quit();
    let Setup::Duel(duel) = home.take_replay().setup else { panic!("not a duel") };
    assert_eq!(duel.tempo.tempos()[0].beat.time().micros().abs_diff(666_667) / 2_000, 0);

    let song = Song::read(&file).unwrap();
    let listener = Library::open(&home.folders()).listener(&song);
    assert_eq!(
        listener.correction,
        Correction { doublings: -1, threes: 1, half_beat: true, tapped: None }
    );
}

#[test]
fn silence_is_listed_with_why_it_cannot_be_played() {
    let home = Home::new();
    drums(&home.folders().songs().join("hush.wav"), 0.0);
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    search(&mut game, "hush audio");
    game.tap(&[Enter]);
    let status = select(&mut game).status.unwrap();
    assert!(status.text.contains("silent") && status.progress.is_none(), "{status:?}");
}

#[test]
fn a_duel_can_be_fought_to_any_song_in_the_list() {
    let home = Home::new();
    drums(&home.folders().songs().join("kit.wav"), 1.0);
    let mut game = home.title(KITTY);
    game.choose("Duel", &[Enter]);
    game.choose("Versus", &[Enter; 3]);
    game.choose("Song", &[Enter]);
    "kit audio".chars().for_each(|letter| game.key(Key::typing(letter), Motion::Down));
    // Before it has been listened to.
    game.tap(&[Enter]);
    game.wait(ms(300));
    assert!(menu(&mut game).help.starts_with("120 BPM"));
}

#[test]
fn a_best_score_opens_its_replay() {
    let home = Home::new();
    let mut game = home.start(home.taps(2), KITTY);
    play_by_ear(&mut game, D, 2, 10);
    game.wait(ms(2_500));
    game.quit();
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    search(&mut game, "clicks");
    assert_eq!(select(&mut game).charts[0].scores.len(), 1);
    game.tap(&[Tab]);
    game.choose("Best scores", &[Enter, Enter]);
    assert!(view(&mut game).transport.is_some() && scene(&mut game).title == "Clicks");
}

#[test]
fn a_rate_edit_has_its_own_tempo_and_a_search_for_lanes_picks_their_chart() {
    let home = Home::new();
    let set = home.folders().songs().join("set");
    let faster = osu("Hard 1.25x", 7, 9).replace("a.mp3", "b.mp3").replace("0,500", "0,400");
    write(set.join("[Hard 1.25x].osu"), &faster);
    write(set.join("[Hard].osu"), &osu("Hard", 4, 8));
    drums(&set.join("a.wav"), 1.0);
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    for (query, chart, bpm) in [("set mania", "Hard", "120 BPM"), (" 7k", "Hard 1.25x", "150 BPM")]
    {
        search(&mut game, query);
        let select = select(&mut game);
        assert_eq!(
            (select.charts[select.chart].name.as_str(), select.cards[0].bpm.as_str()),
            (chart, bpm)
        );
        assert_eq!(select.status, None);
    }
    assert!(view(&mut game).notice.unwrap().contains("b.mp3"));
}

#[test]
fn the_song_last_chosen_is_read_again_when_its_folder_has_moved() {
    let home = Home::new();
    write(home.folders().songs().join("old/a.osu"), &osu("Hard", 4, 8));
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    search(&mut game, "set mania");
    game.quit();
    fs::rename(home.folders().songs().join("old"), home.folders().songs().join("new")).unwrap();
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    assert_eq!(select(&mut game).charts.len(), 1);
}
