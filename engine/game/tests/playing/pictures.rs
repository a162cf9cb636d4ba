//! The view data of a play.

use downbeat_sim::bots::BotLevel;
use downbeat_sim::{EventKind, PlayerInfo, Rate, Replay, Side};
use downbeat_view::{Clip, DuelScene, NoteState, Screen};

use crate::player::*;

#[test]
fn a_note_comes_in_steadily_and_leaves_when_hit_or_scrolls_on_when_missed() {
    let home = Home::new();
    let mut game = home.start(home.taps(3), KITTY);
    let note = next_note(&mut game, Rate::NORMAL);
    for (before, ahead) in [(330, 0.3), (110, 0.1), (0, 0.0)] {
        game.wait_until(note - ms(before));
        assert!((scene(&mut game).notes[0].ahead - ahead).abs() < 1e-3);
    }
    game.key(D, Motion::Down);
    let hit = scene(&mut game);
    assert!(hit.notes[0].ahead > 0.9, "only the next note is left");
    assert_eq!((hit.combo, hit.keys[0].lit), (1, 1.0));
    assert_eq!(hit.verdict.as_ref().map(|verdict| &*verdict.word), Some("PERFECT"));
    game.wait(ms(1_200));
    let missed = scene(&mut game);
    assert!(missed.notes[0].ahead < 0.0);
    assert_eq!((missed.notes[0].state, missed.combo), (NoteState::Spent, 0));
}

fn duel() -> Replay {
    let home = Home::new();
    let options = DuelOptions {
        players: [PlayerKind::Bot(BotLevel::Normal); 2],
        seed: Some(4),
        ..<_>::default()
    };
    let song = Library::find(DUEL_DEFAULT.as_ref(), &home.folders()).unwrap().into();
    play_headless(&Request { song, mode: Mode::Duel(options) }, &home.folders(), None).unwrap();
    home.take_replay()
}

fn duel_at(replay: &Replay, seconds: f64) -> DuelScene {
    let Screen::Duel(scene) = replay_view(replay, seconds).screen else { panic!("not a duel") };
    *scene
}

#[test]
fn a_move_is_not_shown_before_it_fires_and_then_its_impact_is_on_the_first_frame() {
    let replay = duel();
    let fired = replay.simulate().1.into_iter().filter_map(|event| match event.what {
        EventKind::Fired(exchange) => Some((event.time.micros() as f64 / 1e6, exchange)),
        _ => None,
    });
    for (time, exchange) in fired.take(30) {
        let [before, after] = [time - 0.002, time].map(|at| duel_at(&replay, at));
        for (side, strike) in
            Side::BOTH.into_iter().filter_map(|side| Some((side, exchange.strikes[side]?)))
        {
            assert_ne!(before.fighters[side].recent[3], Some(strike));
            let acting = after.fighters[side].acting;
            let plays_it =
                matches!(acting.clip, Clip::Attack { played, .. } if played == strike.played);
            assert!(
                (plays_it || matches!(acting.clip, Clip::Finisher(_))) && acting.beats < 0.01,
                "{acting:?}"
            );
        }
        assert!((after.limelight - before.limelight).abs() < 0.01, "the light slides");
    }
}

#[test]
fn a_match_opens_with_entrances_and_closes_with_a_win_and_a_loss() {
    let replay = duel();
    let clips = |seconds| duel_at(&replay, seconds).fighters.map(|fighter| fighter.acting.clip);
    assert_eq!(clips(1.0), [Clip::Entrance; 2]);
    let end = replay.end.0 as f64 / 1e3 + 3.0;
    let winner = duel_at(&replay, end).call.and_then(|call| call.side).unwrap();
    assert_eq!([clips(end)[winner], clips(end)[winner.other()]], [Clip::Win, Clip::Loss]);
    assert_eq!(duel_at(&replay, end).limelight < 0.0, winner == Side::One);
}

#[test]
fn a_player_with_a_name_is_shown_by_it() {
    let mut replay = duel();
    replay.about.players[0] = PlayerInfo { kind: PlayerKind::Human, name: "Alice".into() };
    assert_eq!(duel_at(&replay, 9.0).fighters.map(|it| it.player), ["Alice", "Normal bot"]);
}
