//! The profile of a new player, and of one who has been getting better.

use downbeat_audio::FakeDevice;
use downbeat_content::songs::SONGS;
use downbeat_game::{HeadlessGame, LaneOptions, Launch, Mode};
use downbeat_handles::Frontend;
use downbeat_handles::Named::{Down, Enter, Esc, Left};
use downbeat_library::{Folders, KeptScore, Library};
use downbeat_sim::bots::lane_player;
use downbeat_sim::{Action, Input, Rate, Time};

use crate::career::played;
use crate::{Samples, after, request};

const PLAYS: usize = 20;

/// Ever harder, and with a slow fourth finger.
fn play(folders: &Folders, number: usize) -> KeptScore {
    let rate = Rate::from_percent(100 + 10 * (number as u16 / 8)).expect("a rate");
    let options = LaneOptions { chart: number / 5, rate, no_fail: true, ..<_>::default() };
    let request = request(SONGS[number % SONGS.len()].id, |_| Mode::Lanes(options));
    let score = played(folders, &number.to_string(), &request, |level| {
        let lag = |input: &Input| if input.action == Action::Lane(3) { 14 } else { 0 };
        let slowed =
            |input: Input| Input { time: input.time + Time::from_millis(lag(&input)), ..input };
        lane_player(level, Time::from_millis(22), number as u64).into_iter().map(slowed).collect()
    });
    let played_at = format!("2026-{:02}-{:02} 12:00:00", 3 + number / 4, 1 + number % 4 * 7);
    KeptScore { played_at: Some(played_at), ..score }
}

pub fn views() -> Samples {
    let home = tempfile::tempdir().expect("a scratch folder");
    let game = HeadlessGame::new(
        Launch::Title,
        Frontend::Window,
        FakeDevice::without_device(),
        home.path(),
    );
    let (game, folders) = (&mut game.expect("the title opens"), Folders::under(home.path()));
    game.choose("Profile", &[Enter]);
    let empty = after(game, &[], 7_000);
    let scores: Vec<_> = (0..PLAYS).map(|number| play(&folders, number)).collect();
    Library::open(&folders).database.add_scores(&scores).expect("room for the scores");
    vec![empty, after(game, &[Esc, Enter, Down], 1_500), after(game, &[Left], 500)]
}
