//! What released versions stored, kept in `tests/stored/`, opens whole. Never change those files.

use std::fs;
use std::path::Path;

use downbeat_handles::Named::{Down, Enter, Esc, Right, Tab};
use downbeat_view::{Direction, FramePacing, NoteStyle, Screen, WindowView};

use crate::library::{add, search, select};
use crate::player::*;

#[test]
fn version_1_keeps_its_score_replay_song_story_and_settings() {
    let home = Home::copy_of("version-1");
    let settings = home.settings();
    let mut game = home.title(XTERM);
    let look = view(&mut game).look;
    assert_eq!((look.frame_cap, look.direction, look.reduced_motion), (120, Direction::Up, true));

    game.tap(&[Enter]);
    "clicks".chars().for_each(|letter| game.key(Key::Char(letter), Motion::Down));
    game.tap(&[Tab]);
    game.choose("No fail", &[Right]);
    assert!(format!("{:?}", menu(&mut game).rows).contains("-3 ms"));
    let Screen::Songs(select) = view(&mut game).screen else { panic!("not choosing a song") };
    assert_eq!(select.charts[0].scores[0].best.score, 684_500);
    // It was earned under our judge, which is no longer this chart's own.
    game.choose("Judge", &[Right]);
    game.choose("Best scores", &[Enter, Enter]);
    game.wait(ms(8_000));
    assert!(game.quit().lines[0].contains("score 684500"));

    let mut game = home.title(XTERM);
    game.tap(&[Down, Enter]);
    let slot = format!("{:?}", menu(&mut game).rows[0]);
    assert!(slot.contains("Level 1") && slot.contains("Normal"), "{slot}");
    game.tap(&[Esc]);
    assert_eq!(home.settings(), settings);

    let own = Library::find("small-hours-469461".as_ref(), &home.folders()).unwrap();
    assert_eq!(own.charts.iter().map(|it| it.chart.notes().len()).collect::<Vec<_>>(), [16, 32]);
}

#[test]
fn version_2_keeps_its_folders_and_corrected_beat() {
    let home = Home::copy_of("version-2");
    let library = Library::open(&home.folders());
    assert_eq!(library.added_folders().unwrap(), [Path::new("/songs")]);
    let song = Song::read(&home.path().join("tick.wav")).unwrap();
    assert_eq!(
        library.listener(&song).correction,
        Correction { doublings: 1, threes: 0, half_beat: true, tapped: None }
    );
}

#[test]
fn version_2_keeps_the_ids_scores_and_offsets_of_namesakes_even_if_they_are_edited_first() {
    for is_edited in [false, true] {
        let home = Home::copy_of("version-2-namesakes");
        if is_edited {
            // As if the songs still lay where they were added.
            let database = rusqlite::Connection::open(home.folders().database()).unwrap();
            let place = home.path().canonicalize().unwrap();
            database.execute("UPDATE songs SET path = ? || path", [place.to_str()]).unwrap();
            for chart in ["a", "z"].map(|it| home.folders().songs().join(it).join("twin.sm")) {
                let text = fs::read_to_string(&chart).unwrap();
                fs::write(chart, text.replace("-1;", "-1.02;").replace("Us", "Them")).unwrap();
            }
        }
        for (folder, id, score, offset) in
            [("a", "twin-79f3bd-2", 610_800, "-11 ms"), ("z", "twin-79f3bd", 478_562, "+7 ms")]
        {
            let chart = home.folders().songs().join(folder).join("twin.sm");
            assert_eq!(Library::find(&chart, &home.folders()).unwrap().id, id);
            let mut game = home.title(XTERM);
            game.tap(&[Enter]);
            search(&mut game, "twin");
            game.tap(&[Named::Home]);
            game.tap(if folder == "z" { &[Down] } else { &[] });
            let scores = select(&mut game).charts.remove(0).scores;
            // The first also has a score at 1.5×.
            assert_eq!(scores.len(), if folder == "a" { 2 } else { 1 });
            assert!(scores[0].best.score == score && !scores[0].is_earlier);
            game.tap(&[Tab]);
            assert!(format!("{:?}", menu(&mut game).rows).contains(offset));
        }
        let mut game = home.title(XTERM);
        game.tap(&[Down, Enter]);
        assert!(format!("{:?}", menu(&mut game).rows[0]).contains("Level 1"));
    }
}

#[test]
fn a_released_id_finds_its_song_and_its_offset_in_a_home_that_never_had_it() {
    let released = Home::copy_of("version-2-namesakes");
    for settings in ["", "[song_offsets_ms]\ntwin-79f3bd = 7"] {
        let home = Home::new().with_settings(settings);
        add(&home, &released.folders().songs().join("z"));
        let song = Library::find("twin-79f3bd".as_ref(), &home.folders()).unwrap();
        assert_eq!((&*song.title, song.id == "twin-79f3bd"), ("Twin", !settings.is_empty()));
    }
}

#[test]
fn version_3_keeps_its_playfield_favourite_mods_score_party_and_place_in_a_scene() {
    let home = Home::copy_of("version-3");
    let mut game = home.title(KITTY);
    let look = view(&mut game).look;
    assert_eq!(look.frame_pacing, FramePacing::Uncapped);
    assert_eq!((look.playfield.view, look.playfield.notes), (WindowView::Road, NoteStyle::Arrows));

    // The list opens where it was left, and the score is shown only under its own mods.
    game.tap(&[Enter]);
    game.wait(ms(1_000));
    let list = select(&mut game);
    let card = list.card(list.selected).unwrap();
    assert_eq!((&*card.title, card.is_favourite), ("Clicks", true));
    assert_eq!(list.charts[0].scores[0].best.accuracy, "-275.00%");

    game.tap(&[Esc, Down, Enter, Enter]);
    game.choose("Party", &[Enter]);
    let party = format!("{:?}", menu(&mut game).rows);
    assert!(["Wren", "Earplugs", "Woolly Mitts"].iter().all(|it| party.contains(it)), "{party}");
    game.tap(&[Esc]);
    game.choose("Go on", &[Enter]);
    let Screen::Dialogue(talk) = view(&mut game).screen else { panic!("not in a scene") };
    assert!(talk.line.text.starts_with("At the turnstile"), "{}", talk.line.text);

    let replays = downbeat_library::replays::find(&home.folders().replays()).unwrap();
    assert_eq!(replays.len(), 2);
    for file in replays {
        downbeat_library::replays::read(&file).unwrap().verify().unwrap();
    }
}
