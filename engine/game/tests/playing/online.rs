//! Playing other people, through the menus and on a simulated network.

use std::time::Duration;

use downbeat_audio::FakeDeviceSpec;
use downbeat_link::Invite;
use downbeat_sim::bots::lane_player;
use downbeat_sim::{Action, EventKind, Replay, Setup, Side, Time};
use downbeat_view::{RoomView, Screen};

use crate::party::{Party, invite, paste};
use crate::player::*;

const NAMES: [&str; 3] = ["Red", "Blue", "Green"];
const SHORT: [&str; 6] = ["1000", "0100", "0010", "0001", "1000", "0100"];

fn homes<const N: usize>() -> [Home; N] {
    std::array::from_fn(|_| Home::new())
}

fn arrive(party: &mut Party, home: &Home, round_trip_ms: u64) {
    party.add(home.path(), FakeDevice::without_device(), round_trip_ms);
    party.enter(NAMES[party.games.len() - 1]);
}

/// Each guest is 100 ms there and back from the host.
fn gather(homes: &[Home]) -> Party {
    let mut party = Party::new();
    homes.iter().zip([0, 100, 100]).for_each(|(home, ms)| arrive(&mut party, home, ms));
    party
}

#[track_caller]
fn room(party: &mut Party, place: usize) -> RoomView {
    match party.view(place).screen {
        Screen::Room(room) => *room,
        other => panic!("not in a room: {:?}", other.menu()),
    }
}

fn remarks(party: &mut Party, place: usize) -> Vec<String> {
    room(party, place).chat.unwrap().remarks.iter().map(|remark| remark.line()).collect()
}

/// Each of the first two presses its move this late for every exchange, until `is_done`.
fn fight(party: &mut Party, moves: [(char, u64); 2], mut is_done: impl FnMut(&mut Party) -> bool) {
    for _ in 0..3_000 {
        for (place, (key, late_ms)) in moves.into_iter().enumerate() {
            let Screen::Duel(duel) = party.view(place).screen else { continue };
            let due = duel.exchanges_due.iter().find(|due| (0.1..0.3).contains(*due));
            if let Some(due) = due.filter(|_| party.scripts[place].is_empty()) {
                let at =
                    party.games[place].device.now() + Duration::from_secs_f32(*due) + ms(late_ms);
                let key = Key::Char(key);
                party.scripts[place]
                    .extend([(at, key, Motion::Down), (at + ms(9), key, Motion::Up)]);
            }
        }
        party.wait(100);
        if is_done(party) {
            return;
        }
    }
    panic!("the fight never came to that");
}

fn fight_for(party: &mut Party, seconds: u64) {
    let end = party.games[0].device.now() + Duration::from_secs(seconds);
    fight(party, [('a', 7), ('s', 21)], |party| party.games[0].device.now() >= end);
}

fn fight_to_the_end(party: &mut Party) {
    fight(party, [('a', 7), ('s', 21)], |party| {
        (0..party.games.len()).all(|place| !matches!(party.view(place).screen, Screen::Duel(_)))
    });
}

/// How late each of this side's moves was judged.
fn lateness(replay: &Replay, side: Side) -> Vec<Time> {
    let late = |what| match what {
        EventKind::Fired(exchange) => exchange.strikes[side].map(|strike| strike.error),
        _ => None,
    };
    replay.simulate().1.into_iter().filter_map(|event| late(event.what)).collect()
}

#[test]
fn distance_changes_no_judgement_and_a_late_spectator_stores_the_same_duel() {
    let homes = homes::<3>();
    let mut party = gather(&homes[..2]);
    party.start(&[0, 1]);
    fight_for(&mut party, 12);
    arrive(&mut party, &homes[2], 250);
    fight_for(&mut party, 2);
    let seconds = [0, 2].map(|place| match party.view(place).screen {
        Screen::Duel(duel) => duel.seconds,
        _ => panic!("{place} is not at the duel"),
    });
    assert!((0.0..4.0).contains(&(seconds[0] - seconds[1])), "{seconds:?}");
    fight_to_the_end(&mut party);

    let replays = homes.each_ref().map(Home::take_replay);
    let sims = replays.each_ref().map(|replay| replay.verify().unwrap());
    assert!(sims.iter().all(|sim| sim.is_over() && sim.hash() == sims[0].hash()));
    assert_eq!(replays[2].about.players.each_ref().map(|it| &*it.name), ["Red", "Blue"]);
    for (side, late_ms) in [(Side::One, 7), (Side::Two, 21)] {
        let late = lateness(&replays[0], side);
        let is_true = |it: &Time| (it.micros() - late_ms * 1_000).abs() < 100;
        assert!(late.len() > 5 && late.iter().all(is_true), "{late:?}");
    }

    party.wait(2_000);
    party.games[0].tap(&[Named::Esc]);
    let room = room(&mut party, 0);
    let wins: Vec<_> = room.people.iter().map(|it| (&it.name[..2], &*it.cells[0])).collect();
    assert!(wins.contains(&("Re", "1")) && wins.contains(&("Bl", "0")), "{wins:?}");
    assert_eq!(room.menu.rows[room.menu.selected].label, "Rematch");
}

#[test]
fn the_music_starts_together_however_slow_a_players_sound_is() {
    for latency_ms in [0, 200] {
        let homes = homes::<2>();
        let mut party = gather(&homes[..1]);
        let spec = FakeDeviceSpec { latency: ms(latency_ms), ..FakeDeviceSpec::default() };
        party.add(homes[1].path(), FakeDevice::new(spec), 100);
        party.enter("Blue");
        party.stride = ms(5);
        party.start(&[0, 1]);
        party.wait(1_000);
        let [host, guest] = [0, 1].map(|place| match party.view(place).screen {
            Screen::Duel(duel) => duel.beats,
            _ => panic!("not in a duel"),
        });
        assert!((host - guest).abs() < 0.04, "beats {host} and {guest}, at {latency_ms} ms");
    }
}

#[test]
fn ones_own_move_is_heard_as_soon_as_it_is_offline() {
    let heard_after = |game: &mut HeadlessGame| {
        game.device.take_heard();
        let pressed = game.device.now();
        game.key(Key::Char('a'), Motion::Down);
        game.wait(ms(60));
        game.device
            .take_heard()
            .iter()
            .find(|it| it.frame[0].abs() > 1e-3)
            .map(|it| it.at - pressed)
    };
    let wait_ms = |game: &mut HeadlessGame| {
        let Screen::Duel(duel) = view(game).screen else { panic!("not in a duel") };
        (duel.exchanges_due.iter().find(|due| **due > 0.3).unwrap() * 1e3) as u64 - 70
    };
    let homes = homes::<3>().map(|home| home.with_settings("[sound]\nmusic_volume = 0"));
    let mut party = gather(&homes[..1]);
    let device = FakeDevice::new(FakeDeviceSpec::default());
    device.listen();
    party.add(homes[1].path(), device, 250);
    party.enter("Blue");
    party.start(&[0, 1]);
    party.stride = ms(5);
    party.wait(3_000);
    let due = wait_ms(&mut party.games[1]);
    party.wait(due);
    let online = heard_after(&mut party.games[1]).expect("the move is heard");

    let song = Library::find(DUEL_DEFAULT.as_ref(), &homes[2].folders()).unwrap().into();
    let mut alone =
        homes[2].start(Launch::Play(Request { song, mode: Mode::Duel(<_>::default()) }), KITTY);
    alone.wait(ms(3_000));
    let due = wait_ms(&mut alone);
    alone.wait(ms(due));
    let offline = heard_after(&mut alone).expect("the move is heard");
    assert!(
        online.abs_diff(offline) < ms(6),
        "{online:?} against {offline:?}, a buffer being 5 ms"
    );
}

#[test]
fn a_lost_connection_holds_the_duel_with_a_notice_until_the_player_is_back() {
    let homes = homes::<2>();
    let mut party = gather(&homes);
    party.start(&[0, 1]);
    fight_for(&mut party, 8);
    party.cut_off(1);
    party.wait(3_000);
    let held = party.view(0);
    assert_eq!(
        held.notice.unwrap(),
        "Blue lost their connection, and has 30 seconds to come back."
    );
    assert!(party.view(1).notice.unwrap().starts_with("Your connection is lost"));
    party.wait(20_000);
    let (Screen::Duel(then), Screen::Duel(now)) = (held.screen, party.view(0).screen) else {
        panic!("the duel was left")
    };
    assert_eq!(then.seconds, now.seconds);
    party.reconnect(1);
    party.wait(1_000);
    assert!(party.view(0).overlay.is_some() && party.view(0).notice.is_none(), "no count-in");
    party.wait(2_000);
    fight_to_the_end(&mut party);
    let [one, two] = homes.map(|home| home.take_replay().verify().unwrap());
    assert!(one.is_over() && one.hash() == two.hash());
}

#[test]
fn a_host_who_leaves_in_mid_duel_is_told_of_and_what_was_played_is_kept() {
    let homes = homes::<2>();
    let mut party = gather(&homes);
    party.start(&[0, 1]);
    fight_for(&mut party, 10);
    party.games[0].send(Message::Quit);
    party.wait(500);
    assert_eq!(menu(&mut party.games[1]).text, "The host left, so the room is closed.");
    for replay in homes.each_ref().map(Home::take_replay) {
        assert!(!replay.verify().unwrap().is_over() && lateness(&replay, Side::Two).len() > 1);
    }
}

#[test]
fn giving_up_takes_two_presses_and_loses_the_duel() {
    let homes = homes::<2>();
    let mut party = gather(&homes);
    party.start(&[0, 1]);
    fight_for(&mut party, 6);
    party.games[1].tap(&[Named::Esc]);
    party.wait(500);
    assert!(party.view(1).notice.unwrap().contains("again gives it up"));
    party.games[1].tap(&[Named::Esc]);
    party.wait(1_000);
    for place in [0, 1] {
        assert_eq!(remarks(&mut party, place).last().unwrap(), "· Red won, as Blue did not finish");
    }
}

/// Puts a song of clicks in the library, in a file of this name.
fn own_song(home: &Home, rows: &[&str], name: &str) -> Song {
    let folder = home.path().join("songs").join(name);
    std::fs::create_dir_all(&folder).unwrap();
    let chart = home.song(rows);
    std::fs::rename(home.path().join("clicks.wav"), folder.join("clicks.wav")).unwrap();
    std::fs::rename(chart, folder.join(format!("{name}.sm"))).unwrap();
    Library::open(&home.folders()).add(&folder, &Progress::default()).unwrap();
    Song::read(&folder).unwrap()
}

fn pick_clicks(game: &mut HeadlessGame) {
    "/clicks".chars().for_each(|letter| game.key(Key::Char(letter), Motion::Down));
    game.wait(ms(500));
    game.tap(&[Named::Enter]);
    if matches!(view(game).screen, Screen::Songs(_)) {
        game.tap(&[Named::Enter]);
    }
}

#[test]
fn a_race_finds_the_song_by_its_notes_and_ends_in_the_same_standings_for_all() {
    let homes = homes::<3>();
    let song = own_song(&homes[0], &SHORT, "hosts");
    own_song(&homes[1], &SHORT, "copy");
    own_song(&homes[2], &SHORT[1..], "namesake");
    let mut party = gather(&homes);
    party.games[0].choose("Mode", &[Named::Right]);
    party.games[0].choose("Song", &[Named::Enter]);
    pick_clicks(&mut party.games[0]);
    party.wait(1_000);
    let lacking = room(&mut party, 2);
    assert!(lacking.menu.text.starts_with("Race: Clicks, Hard"), "{}", lacking.menu.text);
    let states: Vec<_> = lacking.people.iter().map(|it| &*it.cells[2]).collect();
    assert_eq!(states, ["not ready", "not ready", "no song"]);
    assert_eq!(lacking.menu.rows[0].label, "Find the song");

    party.start(&[0, 1]);
    let level = Request { song: song.into(), mode: Mode::Lanes(LaneOptions::default()) };
    let Setup::Lanes(level) = level.play(false).unwrap().setup().clone() else { panic!("a duel") };
    let perfect = lane_player(&level, Time::ZERO, 1);
    party.race(0, perfect.iter().copied().filter(|input| input.action != Action::Lane(0)));
    party.race(1, perfect);
    party.wait(4_000);
    let placings = scene(&mut party.games[0]).placings;
    assert_eq!(
        Vec::from_iter(placings.iter().map(|it| (&*it.name, it.is_own))),
        [("Blue", false), ("Red", true)]
    );
    party.wait(8_000);
    let [one, two] = [0, 1].map(|place| room(&mut party, place));
    let table = |room: &RoomView| {
        Vec::from_iter(room.people.iter().map(|it| (it.name.clone(), it.cells.clone())))
    };
    assert_eq!((&*one.menu.title, table(&one)), ("Blue wins", table(&two)));
    assert_eq!(errors(&homes[0].take_replay()).len(), 4);
    let errors = errors(&homes[1].take_replay());
    assert!(errors.len() == 6 && errors.iter().all(|it| it.micros().abs() < 100), "{errors:?}");
}

#[test]
fn a_spectator_of_a_race_can_follow_either_racer() {
    let homes = homes::<3>();
    let mut party = gather(&homes);
    party.games[2].choose("You", &[Named::Right]);
    party.games[0].choose("Mode", &[Named::Right]);
    party.wait(500);
    party.start(&[0, 1]);
    let song = Library::find(DUEL_DEFAULT.as_ref(), &homes[0].folders()).unwrap().into();
    let level = Request { song, mode: Mode::Lanes(LaneOptions::default()) };
    let Setup::Lanes(level) = level.play(false).unwrap().setup().clone() else { panic!("a duel") };
    party.race(1, lane_player(&level, Time::ZERO, 1));
    party.wait(20_000);
    let mut followed = |keys: &[Named]| {
        party.games[2].tap(keys);
        party.wait(500);
        let scene = scene(&mut party.games[2]);
        (scene.placings.into_iter().find(|it| it.is_own).unwrap().name, scene.combo > 5)
    };
    assert_eq!(followed(&[]), ("Red".into(), false));
    assert_eq!(followed(&[Named::Right]), ("Blue".into(), true));
}

#[test]
fn no_match_starts_while_the_host_is_choosing_another_song() {
    let homes = homes::<2>();
    let mut party = gather(&homes);
    party.games[0].choose("Ready", &[Named::Enter]);
    party.games[0].choose("Song", &[Named::Enter]);
    party.start(&[1]);
    assert_eq!(room(&mut party, 1).people[0].cells[2], "not ready");
}

#[test]
fn nothing_is_dialled_until_the_player_asks_and_a_bad_invite_is_named() {
    let homes = homes::<2>();
    let mut party = gather(&homes[..1]);
    let game = party.add(homes[1].path(), FakeDevice::without_device(), 20);
    game.choose("Online", &[Named::Enter]);
    assert!(menu(game).text.contains("public relays"));
    paste(game, &invite().to_string()[..40]);
    assert!(view(game).notice.unwrap().contains("damaged or cut short"));
    game.tap(&[Named::Esc]);
    assert_eq!(party.dials(), 1);
    paste(&mut party.games[1], &Invite { secret: Some([4; 12]), ..invite() }.to_string());
    party.wait(500);
    assert!(menu(&mut party.games[1]).text.starts_with("That invite is not for this room"));
}

#[test]
fn a_mistake_in_the_settings_never_leaves_the_network_public() {
    for (settings, said) in [
        ("netwrok = 'loopback'", "local network only"),
        ("network = 'lopback'", "\"lopback\" is not"),
    ] {
        let home = Home::new().with_settings(&format!("[online]\n{settings}"));
        let mut game = home.title(KITTY);
        game.choose("Online", &[Named::Enter]);
        assert!(menu(&mut game).text.contains(said), "{}", menu(&mut game).text);
    }
}

#[test]
fn chat_is_plain_text_and_the_host_can_remove_a_guest() {
    let homes = homes::<3>();
    let mut party = gather(&homes);
    assert_eq!([0, 1].map(|place| room(&mut party, place).menu.selected), [0, 0]);
    paste(&mut party.games[1], "hi\x1b[2J\u{202e}!");
    party.wait(500);
    let said = remarks(&mut party, 2).pop().unwrap();
    assert!(said.starts_with("Blue: hi") && !said.contains(['\x1b', '\u{202e}']), "{said:?}");
    party.games[0].choose("Remove", &[Named::Enter]);
    party.wait(500);
    assert_eq!(menu(&mut party.games[1]).text, "The host removed you from the room.");
    assert_eq!(remarks(&mut party, 2).pop().unwrap(), "· Blue was removed");
}

/// With each player's key for the first lane.
fn race_side_by_side(home: &Home) -> (HeadlessGame, [Key; 2]) {
    own_song(home, &["1000"; 4], "ours");
    let mut game = home.start(Launch::Title, KITTY);
    game.choose("Online", &[Named::Enter]);
    game.choose("Race side by side", &[Named::Enter]);
    pick_clicks(&mut game);
    game.wait(ms(2_000));
    let Screen::SideBySide(scenes) = view(&mut game).screen else { panic!("no race is on") };
    (game, scenes.map(|it| Key::Char(it.keys[0].label.to_lowercase().chars().next().unwrap())))
}

#[test]
fn of_two_at_one_keyboard_who_both_score_nothing_the_more_accurate_wins() {
    let home = Home::new();
    let (mut game, [_, two]) = race_side_by_side(&home);
    play_by_ear(&mut game, two, 1, 0);
    game.wait(ms(8_000));
    assert_eq!(menu(&mut game).title, "Player 2 wins");
    let files = replays::find(&home.folders().replays()).unwrap();
    let scores = files.iter().map(|file| lanes_of(&replays::read(file).unwrap()).tally().score());
    assert_eq!(Vec::from_iter(scores), [0, 0]);
}

#[test]
fn two_at_one_keyboard_are_judged_apart_and_both_plays_are_kept() {
    let home = Home::new();
    let (mut game, [one, two]) = race_side_by_side(&home);
    for note in 0..4 {
        let at = next_note(&mut game, downbeat_sim::Rate::NORMAL);
        tap_at(&mut game, two, at);
        (note > 0).then(|| tap_at(&mut game, one, at + ms(40)));
    }
    game.wait(ms(5_000));
    assert_eq!(menu(&mut game).title, "Player 2 wins");
    let files = replays::find(&home.folders().replays()).unwrap();
    let late_ms = |file: &std::path::PathBuf| {
        Vec::from_iter(
            errors(&replays::read(file).unwrap()).iter().map(|it| (it.micros() + 500) / 1_000),
        )
    };
    let mut plays: Vec<_> = files.iter().map(late_ms).collect();
    plays.sort();
    assert_eq!(plays, [vec![0; 4], vec![40; 3]]);
}
