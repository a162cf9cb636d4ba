//! Settings, scores and the song list on disk.

use std::fs;

use downbeat_handles::Named::{End, Enter, Left};
use downbeat_sim::Rate;
use downbeat_view::{Screen, SongSelect};

use crate::player::*;

#[test]
fn a_bad_setting_is_named_with_its_line_and_passed_over_and_stays_in_the_file() {
    let cases = [
        ("[sound]\n\nmusic_volume = 140\n", "line 3, `music_volume = 140`, is passed over: 140 is"),
        ("[sound]\nmusic_volum = 1\n", "line 2, `music_volum = 1`, is passed over: unknown field"),
        ("[sound]\r\nhit_sounds = off\r\n", "line 2, `hit_sounds = off`, is passed over: write"),
        ("[sound]\nmusic_volume = 1\nmusic_volume = 2\n", "line 3"),
        ("[keys]\nlane_5_of_4 = ['a']\n", "\"lane_5_of_4\" is not an action"),
        ("[keys]\npause = [\n  'Spcae',\n]\n", "\"Spcae\" is not a key"),
        ("[keys]\npause = ['p'\nretry = ['r']\n", "line 2"),
        ("[offsets.x]\naudio_ms = nan\n", "line 2"),
        ("[sound\nmusic_volume = 1\n", "line 1"),
        ("[from_a_newer_game]\nanything = 1\n", "line 1"),
    ];
    for (mistake, wanted) in cases {
        let settings = format!("{mistake}[picture]\nframe_cap = 60\n");
        let home = Home::new().with_settings(&settings);
        let mut game = home.title(KITTY);
        let shown = view(&mut game);
        assert!(shown.look.frame_cap == 60 && shown.notice.unwrap().contains(wanted), "{mistake}");
        assert_eq!(home.settings(), settings);
        game.choose("Settings", &[Enter]);
        game.choose("Scroll speed", &[Left]);
        let ExitReport { warnings, losses, .. } = game.quit();
        assert!(warnings.len() == 1 && warnings[0].contains("settings.toml") && losses.is_empty());
        let [saved, settings] = [home.settings(), settings].map(|text| text.replace('\r', ""));
        assert_eq!(saved, settings + "scroll_speed = 90\n");
    }
}

#[test]
fn a_settings_file_that_is_something_else_stops_nothing_and_is_never_written_to() {
    let essay = "Not a setting at all.\n".repeat(5_000);
    let home = Home::new().with_settings(&essay);
    let mut game = home.title(KITTY);
    game.choose("Settings", &[Enter]);
    game.choose("Scroll speed", &[Left]);
    assert!(game.quit().losses[0].contains("does not look like") && home.settings() == essay);
}

#[test]
fn saving_keeps_comments_and_what_another_copy_has_changed() {
    let home =
        Home::new().with_settings("\u{feff}# Mine\r\n[sound]\r\nmusic_volume = 50 # quiet\r\n");
    let mut games = [home.title(KITTY), home.title(Frontend::Window)];
    for (game, label) in games.iter_mut().zip(["Music volume", "Scroll speed"]) {
        game.choose("Settings", &[Enter]);
        game.choose(label, &[Left]);
    }
    let saved = home.settings();
    assert!(
        ["# Mine", "music_volume = 45 # quiet", "scroll_speed = 90"]
            .iter()
            .all(|s| saved.contains(s)),
        "{saved}"
    );
}

fn last_song(home: &Home, frontend: Frontend) -> SongSelect {
    let mut game = home.title(frontend);
    game.tap(&[Enter, End, Named::Up]);
    let Screen::Songs(select) = view(&mut game).screen else { panic!("not choosing a song") };
    select
}

/// Whether it was a new best.
pub fn clear(home: &Home, frontend: Frontend, late_ms: u64) -> (bool, ExitReport) {
    let mut game = home.start(home.taps(2), frontend);
    play_by_ear(&mut game, D, 2, late_ms);
    game.wait(ms(2_500));
    let Screen::Results(results) = view(&mut game).screen else { panic!("no result") };
    (results.new_best, game.quit())
}

#[test]
fn a_played_song_joins_the_list_with_its_best_score_and_tap_only_is_ranked_apart() {
    let home = Home::new();
    assert_eq!([40, 10, 20].map(|late| clear(&home, KITTY, late).0), [true, true, false]);
    let select = last_song(&home, KITTY);
    assert_eq!(select.cards[select.selected].title, "Clicks");
    assert_eq!(select.charts[0].scores[0].best.score / 1_000, 956);
    let apart = last_song(&home, XTERM);
    assert_eq!((apart.charts[0].scores.len(), apart.cards[apart.selected].rank), (0, None));
    assert!(select.cards[select.selected].rank.is_some());
}

#[test]
fn the_list_shows_the_best_score_at_every_rate_however_many_others_are_better() {
    let (home, rate) = (Home::new(), Rate::from_percent(150).unwrap());
    let mut game = home.start(home.level(&["1000"; 2], rate), KITTY);
    for _ in 0..2 {
        let note = next_note(&mut game, rate);
        tap_at(&mut game, D, note + ms(15));
    }
    game.wait(ms(2_500));
    game.quit();
    let select = last_song(&home, KITTY);
    assert!(select.charts[0].scores[0].when.starts_with("1.50× · "), "{select:?}");
    assert!(select.cards[select.selected].rank.is_some());

    let database = Library::open(&home.folders()).database;
    let mut better = database.all_scores().unwrap().remove(0);
    (better.score, better.category.conditions) = (1_000_000, Conditions::default());
    database.add_scores(&vec![better; 9]).unwrap();
    let scores = last_song(&home, KITTY).charts.remove(0).scores;
    let rates: Vec<_> = scores.iter().map(|score| score.when.contains('×')).collect();
    assert_eq!(rates, [false, false, false, false, true]);
}

#[test]
fn a_newer_database_is_left_as_it_is_and_the_replay_is_still_kept() {
    let home = Home::new();
    clear(&home, KITTY, 0);
    home.take_replay();
    let mut newer = fs::read(home.folders().database()).unwrap();
    // SQLite keeps the user version in bytes 60 to 63.
    newer[63] = 99;
    fs::write(home.folders().database(), &newer).unwrap();
    let losses = clear(&home, KITTY, 0).1.losses;
    assert!(losses.len() == 1 && losses[0].contains("newer Downbeat"), "{losses:?}");
    assert_eq!(fs::read(home.folders().database()).unwrap(), newer);
    home.take_replay();
}

#[test]
fn the_songs_folder_is_listed_follows_edits_and_one_broken_file_stops_nothing() {
    let home = Home::new();
    let folder = home.folders().songs();
    fs::create_dir_all(folder.join("pack/song")).unwrap();
    fs::write(folder.join("broken.score"), "nonsense").unwrap();
    let chart = fs::read_to_string(home.song(&["1000"])).unwrap();
    for title in ["One", "Another"] {
        fs::write(folder.join("pack/song/chart.SM"), chart.replace("Clicks", title)).unwrap();
        let song_index = Library::open(&home.folders()).song_index(&Progress::default()).unwrap();
        let own: Vec<_> = song_index
            .songs
            .iter()
            .filter(|song| song.style == "StepMania")
            .map(|song| &song.title)
            .collect();
        assert_eq!(own, [title]);
        assert!(
            song_index.left_out.len() == 1
                && song_index.left_out[0].reason.contains("broken.score: line 1"),
            "{:?}",
            song_index.left_out
        );
    }
}

#[test]
fn one_copy_changing_an_offset_keeps_the_other_that_a_second_copy_has_set() {
    let home = Home::new();
    let mut games = [home.title(KITTY), home.title(KITTY)];
    for (game, label) in games.iter_mut().zip(["Audio offset", "Visual offset"]) {
        game.choose("Settings", &[Enter]);
        game.choose(label, &[Left]);
    }
    assert!(home.settings().contains("audio_ms = -1.0\nvisual_ms = -1.0"), "{}", home.settings());
}

#[test]
fn a_copy_of_a_song_is_listed_once_and_another_charting_of_it_beside_it() {
    let home = Home::new();
    for (folder, row) in [("a", "1000"), ("b", "1000"), ("c", "1100")] {
        let folder = home.folders().songs().join(folder);
        fs::create_dir_all(&folder).unwrap();
        fs::copy(home.song(&[row]), folder.join("chart.sm")).unwrap();
    }
    let song_index = Library::open(&home.folders()).song_index(&Progress::default()).unwrap();
    let own = song_index.songs.iter().filter(|song| song.title == "Clicks");
    let notes = |song: &Listing| {
        Library::find(song.id.as_ref(), &home.folders()).unwrap().charts[0].chart.notes().len()
    };
    assert_eq!(own.map(notes).collect::<Vec<_>>(), [1, 2]);
}
