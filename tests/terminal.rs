//! The real binary against terminals that misbehave, and every way out of it.

#![cfg(unix)]

#[path = "support/pty.rs"]
mod pty;

use pty::{Kind, downbeat};

#[test]
fn the_title_opens_and_quits_in_every_kind_of_terminal() {
    for kind in [Kind::Kitty, Kind::Plain, Kind::Terse, Kind::Silent] {
        let mut game = downbeat([""; 0]).kind(kind).spawn();
        game.wait_for("Settings");
        assert!(!game.is_cooked());
        game.tap("\x1b");
        assert!(game.finish().success(), "{kind:?}");
        assert!(game.is_cooked() && !game.screen().alternate_screen());
    }
}
