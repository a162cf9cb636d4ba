//! A player who does just what a duel says and shows is on the beat.

use std::time::{Duration, Instant};

use downbeat_audio::FakeDevice;
use downbeat_content::songs::SONGS;
use downbeat_sim::bots::BotLevel;
use downbeat_sim::{EventKind, Position, Side, StrikeTiming};
use downbeat_view::{DuelScene, Screen};

use crate::player::*;

const MOVES: [Key; 3] = [Key::Char('a'), Key::Char('s'), Key::Char('d')];

/// The number in words such as "on every second beat".
fn beats_told(text: &str) -> usize {
    let told = text.split_once("on every ").unwrap_or_else(|| panic!("no pace in {text:?}")).1;
    let words = [("beat", 1), ("second", 2), ("third", 3), ("fourth", 4), ("sixth", 6)];
    words.into_iter().find(|(word, _)| told.starts_with(word)).unwrap().1
}

fn duel(game: &mut HeadlessGame) -> DuelScene {
    let Screen::Duel(scene) = view(game).screen else { panic!("not in a duel") };
    *scene
}

/// Waits for the count's "1", and returns when it came and what is written under it.
fn count_of_one(game: &mut HeadlessGame) -> (Instant, String) {
    for _ in 0..1_000 {
        game.wait(ms(10));
        if let Some(call) = duel(game).call.filter(|call| call.text == "1") {
            return (game.device.now() - Duration::from_secs_f32(call.age), call.detail);
        }
    }
    panic!("nobody counted");
}

/// From the count's "1" on, presses a move on every `nth` beat of the song for half a minute, and
/// leaves. Returns how each exchange was timed, up to the end of the first round.
fn press_every(
    nth: usize,
    home: &Home,
    mut game: HeadlessGame,
    song: &Song,
) -> Vec<Option<StrikeTiming>> {
    let (now, heard) = (game.device.now(), duel(&mut game).seconds);
    let tempo = song.charts[0].chart.tempo();
    let beats =
        (0..).map(|beat| downbeat_text::seconds(tempo.time_at(Position::from_beats(beat))) - heard);
    let beats = beats.skip_while(|ahead| *ahead < -0.1).take_while(|ahead| *ahead < 30.0);
    for (ahead, key) in beats.step_by(nth).skip(1).zip(MOVES.into_iter().cycle()) {
        tap_at(&mut game, key, now + Duration::from_secs_f64(ahead));
    }
    game.wait(ms(150));
    game.quit();
    let events = home.take_replay().simulate().1.into_iter().map(|event| event.what);
    let round = events.take_while(|what| !matches!(what, EventKind::RoundWon { .. }));
    let timing = |what| match what {
        EventKind::Fired(exchange) => Some(exchange.strikes[Side::One].map(|strike| strike.timing)),
        EventKind::Committed { side: Side::One, tell: Some(_) } => panic!("a move was given away"),
        _ => None,
    };
    round.filter_map(timing).collect()
}

#[track_caller]
fn assert_tight(timings: &[Option<StrikeTiming>], name: &str) {
    let are_tight = timings.iter().all(|timing| *timing == Some(StrikeTiming::Tight));
    assert!(timings.len() >= 6 && are_tight, "{name}: {timings:?}");
}

/// The Duel screen, on a built-in song and pace.
fn versus(home: &Home, song: usize, pace: &[Named]) -> (HeadlessGame, Song) {
    let mut game = home.title(KITTY);
    game.choose("Duel", &[Named::Enter]);
    game.choose("Versus", &[Named::Enter; 3]);
    let default = SONGS.iter().position(|song| song.id == DUEL_DEFAULT).unwrap();
    game.choose("Song", &vec![Named::Right; song + SONGS.len() - default]);
    game.choose("Pace", pace);
    game.choose("Fight!", &[]);
    (game, Library::find(SONGS[song].id.as_ref(), &home.folders()).unwrap())
}

fn songs_and_paces() -> impl Iterator<Item = (usize, &'static [Named])> {
    (0..SONGS.len()).flat_map(|song| [(song, &[][..]), (song, &[Named::Right][..])])
}

#[test]
fn doing_as_told_is_on_the_beat_in_every_song_at_both_paces() {
    for (song, pace) in songs_and_paces() {
        let home = Home::new();
        let (mut game, song) = versus(&home, song, pace);
        let told = beats_told(&menu(&mut game).help);
        game.tap(&[Named::Enter, Named::Esc]);
        assert_eq!(beats_told(&menu(&mut game).text), told);
        game.tap(&[Named::Enter]);
        let (_, detail) = count_of_one(&mut game);
        assert_eq!(beats_told(&detail), told);
        assert_tight(&press_every(told, &home, game, &song), &song.id);
    }
}

#[test]
fn so_is_pressing_on_every_beat_of_the_music() {
    for (song, pace) in songs_and_paces() {
        let home = Home::new();
        let (mut game, song) = versus(&home, song, pace);
        game.tap(&[Named::Enter]);
        count_of_one(&mut game);
        assert_tight(&press_every(1, &home, game, &song), &song.id);
    }
}

/// The default duel, with the music turned down.
fn default_duel(home: &Home, device: FakeDevice) -> HeadlessGame {
    let song = Library::find(DUEL_DEFAULT.as_ref(), &home.folders()).unwrap().into();
    let players = [PlayerKind::Human, PlayerKind::Bot(BotLevel::Easy)];
    let mode = Mode::Duel(DuelOptions { players, seed: Some(1), ..<_>::default() });
    home.start_on(device, Launch::Play(Request { song, mode }), KITTY)
}

#[test]
fn the_picture_throbs_on_the_exchanges_alone() {
    let home = Home::new();
    let mut game = default_duel(&home, FakeDevice::without_device());
    let (one, _) = count_of_one(&mut game);
    for beat in 2..10 {
        game.wait_until(one + ms(500 * beat + 10));
        let is_exchange = duel(&mut game).exchanges_due.iter().any(|due| due.abs() < 0.05);
        assert_eq!(
            (view(&mut game).pulse.throb > 0.5, is_exchange),
            (beat % 2 == 0, beat % 2 == 0)
        );
    }
}

#[test]
fn a_click_marks_an_exchange_that_the_music_does_not() {
    let home = Home::new().with_settings("[sound]\nmusic_volume = 0\n");
    let mut game = default_duel(&home, FakeDevice::new(<_>::default()));
    let (one, _) = count_of_one(&mut game);
    game.wait_until(one + ms(1_100));
    let heard = game.device.take_heard();
    // The round's bell is still ringing, so a click is a sudden rise.
    let peak = |from: Instant| {
        let span = heard.iter().filter(|heard| (from..from + ms(8)).contains(&heard.at));
        span.map(|heard| heard.frame[0].abs()).fold(0.0, f32::max)
    };
    let (before, on) = (peak(one + ms(990)), peak(one + ms(1_000)));
    assert!(on > 0.02 && on > 2.0 * before, "{before} then {on}");
}
