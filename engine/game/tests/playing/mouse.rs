//! Every menu by mouse alone, what is dropped on the game, and a monkey.

use downbeat_view::{Gesture, Knock, Pointing, Screen, Target, Value};

use crate::library::{osu, select, sm, write};
use crate::player::*;

fn point(game: &mut HeadlessGame, gesture: Gesture, target: Option<Target>, along: f32) {
    game.send(Message::Point(Pointing { gesture, target, along }));
}

fn click(game: &mut HeadlessGame, target: Target) {
    point(game, Gesture::Click, Some(target), 0.0);
}

fn row(game: &mut HeadlessGame, label: &str) -> usize {
    menu(game).rows.iter().position(|row| row.label == label).expect(label)
}

fn click_row(game: &mut HeadlessGame, label: &str) {
    let row = row(game, label);
    click(game, Target::Row(row));
}

fn click_hint(game: &mut HeadlessGame, does: &str) {
    let hint = view(game).hints.iter().position(|hint| hint.does == does).expect(does);
    click(game, Target::Hint(hint));
}

#[test]
fn rows_arrows_sliders_and_the_wheel_change_settings_and_hovering_changes_nothing() {
    let home = Home::new();
    let mut game = home.title(KITTY);
    point(&mut game, Gesture::Back, None, 0.0);
    click_row(&mut game, "Settings");
    point(&mut game, Gesture::Hover, Some(Target::Row(3)), 0.0);
    point(&mut game, Gesture::Wheel(-1), Some(Target::Row(3)), 0.0);
    assert_eq!((menu(&mut game).selected, view(&mut game).hovered), (0, Some(Target::Row(3))));
    point(&mut game, Gesture::Wheel(1), None, 0.0);
    assert_eq!(menu(&mut game).selected, 1);

    let volume = row(&mut game, "Music volume");
    for (gesture, along, wanted) in
        [(Gesture::Click, 0.31, "30%"), (Gesture::Drag, 0.54, "55%"), (Gesture::Drag, 0.0, "0%")]
    {
        point(&mut game, gesture, Some(Target::Slider(volume)), along);
        let shown = &menu(&mut game).rows[volume].value;
        assert!(matches!(shown, Value::Slider(text, _) if text == wanted), "{shown:?}");
    }
    click(&mut game, Target::Step(volume, 1));
    click_row(&mut game, "Reduced motion");
    let saved = home.settings();
    assert!(saved.contains("music_volume = 5\n") && saved.contains("reduced_motion = true"));
    point(&mut game, Gesture::Back, None, 0.0);
    assert!(matches!(view(&mut game).screen, Screen::Title(_)));
}

#[test]
fn a_song_and_its_chart_are_clicked_and_in_play_the_mouse_only_pauses() {
    let home = Home::new();
    let mut game = home.title(KITTY);
    click_row(&mut game, "Play");
    click(&mut game, Target::Song(2));
    click(&mut game, Target::Chart(2));
    let shown = select(&mut game);
    assert_eq!((shown.selected, shown.chart), (2, 2));
    assert_eq!(view(&mut game).anchor, Some(0), "the list must not move under the mouse");
    click(&mut game, Target::Song(2));
    game.wait(ms(2_000));
    let (scene, chart) = (scene(&mut game), &shown.charts[2].name);
    assert_eq!(scene.title, shown.cards[2].title);
    point(&mut game, Gesture::Wheel(-1), None, 0.0);
    click_hint(&mut game, "hit");
    game.wait(ms(20_000));
    game.quit();
    let replay = home.take_replay();
    assert!(replay.about.chart == *chart && replay.inputs.is_empty());

    let mut game = home.start(home.taps(9), KITTY);
    click_hint(&mut game, "pause");
    click_row(&mut game, "Quit");
    assert!(game.view().is_none());
}

#[test]
fn a_replay_is_paused_by_a_click_and_its_timeline_is_dragged() {
    let home = Home::new();
    let mut game = home.start(home.taps(12), KITTY);
    game.wait(ms(15_000));
    game.quit();
    let mut game = home.start(Launch::Watch(home.take_replay().into()), KITTY);
    point(&mut game, Gesture::Click, None, 0.0);
    for (gesture, along) in [(Gesture::Click, 0.75), (Gesture::Drag, 0.2)] {
        point(&mut game, gesture, Some(Target::Timeline), along);
        let transport = view(&mut game).transport.unwrap();
        assert!(transport.paused && (transport.progress - along).abs() < 0.01, "{transport:?}");
    }
}

#[test]
fn dialogue_goes_on_at_any_click_but_a_choice_needs_its_own() {
    let home = Home::new();
    let mut game = home.title(KITTY);
    click_row(&mut game, "Story");
    click_hint(&mut game, "play");
    let talk = |game: &mut HeadlessGame| match view(game).screen {
        Screen::Dialogue(talk) => talk,
        screen => panic!("{screen:?}"),
    };
    for _ in 0..100 {
        game.wait(ms(400));
        point(&mut game, Gesture::Click, None, 0.0);
    }
    let choices = talk(&mut game).choices;
    click(&mut game, Target::Row(1));
    // The pipe calls, and a click is each of the two knocks.
    game.wait(ms(4_000));
    for knocks in 0..2 {
        assert_eq!(talk(&mut game).knock.unwrap().sounded, Knock::HEARD + knocks);
        point(&mut game, Gesture::Click, None, 0.0);
        game.wait(ms(500));
    }
    game.wait(ms(1_500));
    point(&mut game, Gesture::Wheel(-1), None, 0.0);
    let said = talk(&mut game).backlog.unwrap();
    assert!(said.iter().any(|line| line.text == format!("» {}", choices[1])), "{said:?}");
}

#[test]
fn a_dropped_song_is_chosen_a_pack_is_added_and_anything_else_is_explained() {
    let (home, pack) = (Home::new(), Home::new());
    let chart = write(pack.path().join("a/a.sm"), &sm("Ant", 100, "1000"));
    write(pack.path().join("b/b.osu"), &osu("Hard", 4, 8));
    let mut game = home.title(Frontend::Window);
    for (path, title) in [(chart, "Ant"), (pack.path().join("b"), "Set")] {
        game.send(Message::Open(path));
        let shown = select(&mut game);
        assert_eq!(shown.card(shown.selected).unwrap().title, title);
    }
    game.send(Message::Open(pack.path().into()));
    assert!(menu(&mut game).text.starts_with("2 songs added"));
    game.send(Message::Open(write(pack.path().join("essay.txt"), "words")));
    assert!(view(&mut game).notice.unwrap().contains("essay.txt"));
}

/// It leaves the folder browser at once, since that leads everywhere. `scripts/monkey` stays.
#[test]
fn a_monkey_with_keys_and_a_mouse_breaks_no_page() {
    use Named::{Backspace, Down, End, Enter, Esc, Left, Right, Tab, Up};
    let home = Home::copy_of("version-2-namesakes");
    let (mut game, mut seed) = (home.title(Frontend::Window), 1_u64);
    let mut roll = |count: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % count
    };
    let mut screens = std::collections::HashSet::new();
    for _ in 0..2_500 {
        let Some(shown) = game.view().filter(|_| roll(150) > 0) else {
            assert!(game.quit().losses.is_empty());
            game = home.title(Frontend::Window);
            continue;
        };
        screens.insert(std::mem::discriminant(&shown.screen));
        let (n, step) = (roll(9), [-1, 1][roll(2)]);
        let (row, song, hint) = (Target::Row(n), Target::Song(n), Target::Hint(n));
        let others = [Target::Step(n, step), Target::Slider(n), Target::Chart(n), Target::Place(n)];
        let target =
            [&others[..], &[row, song, hint, Target::Timeline]].concat().get(roll(9)).copied();
        match roll(3) {
            _ if shown.menu().is_some_and(|menu| menu.title == "Add music") => game.tap(&[Esc]),
            0 => game
                .tap(&[[Enter, Enter, Esc, Down, Up, Left, Right, Tab, Backspace, End][roll(10)]]),
            1 => point(&mut game, Gesture::Click, target, roll(100) as f32 / 99.0),
            _ => point(&mut game, [Gesture::Wheel(step), Gesture::Hover][roll(2)], target, 0.5),
        }
        game.wait(ms(roll(300) as u64));
    }
    assert!(screens.len() >= 8, "{screens:?}");
}
