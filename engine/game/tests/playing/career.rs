//! Plays that a made-up player has behind them. The samples and the benchmarks share this file.

use std::fs;

use downbeat_game::{Mode, Request};
use downbeat_library::{Category, Folders, KeptScore, ranked_conditions, result_of, scored_chart};
use downbeat_sim::{Input, LaneSetup, Play, Setup};

/// Writes the replay of a play under `name`, and returns the score that is still to be stored.
pub fn played(
    folders: &Folders,
    name: &str,
    request: &Request,
    presses: impl FnOnce(&LaneSetup) -> Vec<Input>,
) -> KeptScore {
    let setup = request.play(false).unwrap().setup().clone();
    let (Setup::Lanes(level), Mode::Lanes(options)) = (&setup, request.mode) else {
        panic!("a duel")
    };
    let play = Play::new(setup.clone()).with_script(presses(level)).run_out();
    let (replay, name) = (play.replay(request.about()), format!("{name}.dbr"));
    fs::create_dir_all(folders.replays()).unwrap();
    fs::write(folders.replays().join(&name), replay.encode()).unwrap();

    let (song, named) = (&request.song, &request.song.charts[options.chart]);
    let (conditions, side) = ranked_conditions(&replay.about, &setup).expect("a ranked play");
    let chart = Some(scored_chart(&named.name, &named.chart));
    let category = Category { song: song.id.clone(), title: song.title.clone(), chart, conditions };
    KeptScore { replay: Some(name), ..result_of(play.sim(), side, category).expect("a clear") }
}
