//! A chart's best scores under each judge.

use std::fs;

use downbeat_handles::Named::{End, Enter, Tab, Up};
use downbeat_sim::Judge;
use downbeat_view::Menu;

use crate::player::*;
use crate::storage::clear;

fn best_scores(home: &Home) -> HeadlessGame {
    let mut game = home.title(KITTY);
    game.tap(&[Enter, End, Up, Tab]);
    game.choose("Best scores", &[Enter]);
    game
}

fn under(game: &mut HeadlessGame, judge: Judge) -> Menu {
    for _ in Judge::ALL {
        game.tap(&[Tab]);
        if menu(game).text.ends_with(judge.title()) {
            return menu(game);
        }
    }
    panic!("Tab never came to {judge:?}");
}

#[test]
fn one_key_judges_the_best_scores_again_and_one_with_no_replay_stays_as_it_was_earned() {
    let home = Home::new();
    clear(&home, KITTY, 30);
    clear(&home, KITTY, 60);
    let mut game = best_scores(&home);
    let labels = |menu: Menu| menu.rows.into_iter().map(|row| row.label).collect::<Vec<_>>();
    // At OD 8 a 300 reaches 40 ms and a 200 reaches 73. Quaver's Perfect reaches 43 and its Great 76.
    let osu = labels(under(&mut game, Judge::Osu));
    assert!(osu[0].starts_with("1.  968,750 · SS · 100.00%"), "{osu:?}");
    assert!(osu[1].starts_with("2.  ") && osu[1].contains(" · D · 66.66%"), "{osu:?}");
    let quaver = labels(under(&mut game, Judge::Quaver));
    assert!(quaver[0].contains(" · S · 98.25%") && quaver[1].contains("65.00%"), "{quaver:?}");

    let best = Library::open(&home.folders()).database.all_scores().unwrap().remove(0);
    fs::remove_file(replays::own_path(&home.folders(), best.replay.as_ref().unwrap())).unwrap();
    let lazer = under(&mut game, Judge::OsuLazer);
    assert!(lazer.help.contains("stays as it was earned") && lazer.selected == 1, "{lazer:?}");
    let earned = format!("–  {} · {}", downbeat_text::thousands(best.score), best.letter.word);
    assert!(labels(lazer)[1].starts_with(&earned));
}
