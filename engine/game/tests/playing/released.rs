//! What released versions stored, kept in `tests/stored/`, opens whole. Never change those files.

use std::fs;
use std::path::Path;

use downbeat_game::Named::{Down, Enter, Esc, Right, Tab};
use downbeat_game::view::{Direction, Screen};
use downbeat_game::*;

use crate::player::*;

fn copy_of(version: &str) -> Home {
    let (from, home) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(version), Home::new());
    for entry in walkdir::WalkDir::new(&from).min_depth(1) {
        let entry = entry.unwrap();
        let to = home.path().join(entry.path().strip_prefix(&from).unwrap());
        match entry.file_type().is_dir() {
            true => fs::create_dir(to).unwrap(),
            false => _ = fs::copy(entry.path(), to).unwrap(),
        }
    }
    home
}

#[test]
fn version_1_keeps_its_score_replay_song_story_and_settings() {
    let home = copy_of("version-1");
    let settings = home.settings();
    let mut game = home.title(XTERM);
    let look = view(&mut game).look;
    assert_eq!((look.frame_cap, look.direction, look.reduced_motion), (120, Direction::Up, true));

    game.tap(&[Enter]);
    "clicks".chars().for_each(|letter| game.key(Key::Char(letter), Motion::Down));
    game.tap(&[Tab]);
    choose(&mut game, "No fail", &[Right]);
    assert!(format!("{:?}", menu(&mut game).rows).contains("-3 ms"));
    let Screen::Songs(select) = view(&mut game).screen else { panic!("not choosing a song") };
    assert_eq!(select.charts[0].scores[0].best.score, 684_500);
    choose(&mut game, "Best scores", &[Enter, Enter]);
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
    let home = copy_of("version-2");
    let library = Library::open(&home.folders());
    assert_eq!(library.added_folders().unwrap(), [Path::new("/songs")]);
    let song = Song::read(&home.path().join("tick.wav")).unwrap();
    assert_eq!(library.listener(&song).correction, Correction { doublings: 1, half_beat: true });
}
