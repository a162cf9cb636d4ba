//! The game always leaves when it is told to.

use std::process::Command;

use crate::support::Home;
use crate::support::pty::downbeat;

#[test]
fn a_game_that_is_stuck_on_a_file_still_gives_the_terminal_back() {
    let home = Home::new();
    // Nobody reads it, so saving the play there never ends.
    let pipe = home.file("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let start =
        || downbeat(["play", "first-light", "--view", "highway", "--record", &pipe]).spawn();
    let mut games = [start(), start()];
    games.iter().for_each(|game| game.wait_for("early"));
    games[0].signal("TERM");
    games[1].send("\x1b[99;5u");
    for game in &mut games {
        assert!(!game.finish().success() && game.is_cooked());
        assert!(game.text().contains("did not answer"), "{}", game.text());
    }
}
