//! The campaign, from a new game to the credits.

use std::collections::BTreeSet;

use downbeat_audio::{FakeDevice, FakeDeviceSpec};
use downbeat_handles::Named::{Backspace, Down, Enter, Esc, Left, Right, Tab, Up};
use downbeat_sim::{Musician, Time};
use downbeat_view::{Dialogue, Reached, Screen, Value, WorldMap};

use crate::player::*;

fn story(home: &Home) -> HeadlessGame {
    let mut game = home.start_on(FakeDevice::without_device(), Launch::Story, KITTY);
    game.tap(&[Enter]);
    game.wait(ms(100));
    game
}

fn talk(game: &mut HeadlessGame) -> Dialogue {
    let Screen::Dialogue(talk) = view(game).screen else { panic!("nobody is talking") };
    talk
}

fn map(game: &mut HeadlessGame) -> WorldMap {
    let Screen::Map(map) = view(game).screen else { panic!("not on the map") };
    map
}

/// Hurries through dialogue, taking each first choice, until `is_there`.
fn read_until(game: &mut HeadlessGame, is_there: impl Fn(&Screen) -> bool) {
    for _ in 0..2_000 {
        if is_there(&view(game).screen) {
            return;
        }
        let is_strolling =
            matches!(view(game).screen, Screen::Street(it) if it.selected + 1 < it.spots.len());
        game.tap(&[if is_strolling { Right } else { Enter }]);
        game.wait(ms(60));
    }
    panic!("it never came");
}

fn is_playing(screen: &Screen) -> bool {
    matches!(screen, Screen::Lanes(_))
}

#[test]
fn a_loose_player_finishes_on_easy_without_grinding_and_reaches_each_ending() {
    let mut endings = BTreeSet::new();
    for seed in 0..6 {
        let home = Home::new();
        let (spread, lead) =
            (Some(Time::from_millis(60)), Musician::ALL.get(seed as usize % 4).copied());
        let bot = StoryBot { seed, spread, lead, ..StoryBot::default() };
        let tour = bot.tour(home.path()).unwrap();
        println!(
            "{} words, {} minutes, {}, lost {:?}",
            tour.words, tour.minutes, tour.ending, tour.losses
        );
        // A duel has luck in it, and trying one again earns nothing.
        let is_duel = |id: &&str| ["stadium-riff", "stadium-maestra"].contains(id);
        assert!(tour.losses.iter().all(is_duel) && tour.losses.len() <= 2, "{:?}", tour.losses);
        assert_eq!((tour.chapters, tour.sections), (5, 20));
        assert!((40.0..=60.0).contains(&tour.minutes), "{}", tour.minutes);
        let files = replays::find(&home.folders().replays()).unwrap();
        assert!(files.len() >= 20);
        files.iter().for_each(|file| drop(replays::read(file).unwrap().verify().unwrap()));
        endings.insert(tour.ending);
        if endings.len() == 2 {
            break;
        }
    }
    assert!(endings.len() == 2 && !endings.contains(""), "{endings:?}");
}

#[test]
fn gerald_stays_and_the_deposit_goes_through_every_scene_street_battle_and_victory() {
    let bot = StoryBot { chapters_max: 4, explores: true, ..StoryBot::default() };
    let sights = bot.tour_on_scratch_save().unwrap().sights;
    let first = |step: &str| sights.iter().position(|(name, _)| name.starts_with(step)).unwrap();
    let (with_gerald, bidding) =
        (first("rooftops-battle-2").., first("market-boss")..first("market_5"));
    let mut checked = 0;
    for (index, (name, view)) in sights.iter().enumerate() {
        let poses: Vec<&str> = match (&view.screen, view.screen.theatre()) {
            (Screen::Lanes(scene), _) => scene.carried.clone(),
            (_, Some(stage)) if stage.actors.iter().any(|actor| actor.who == "pip") => {
                stage.actors.iter().flat_map(|actor| &actor.poses).map(String::as_str).collect()
            }
            _ => continue,
        };
        // Each changes in the middle of one scene.
        if !name.starts_with("rooftops_3") && !name.starts_with("market_4") {
            let has = |ending: &str| poses.iter().any(|pose| pose.ends_with(ending));
            let expected = (with_gerald.contains(&index), bidding.contains(&index));
            assert_eq!((has("gerald_aloft"), has("_bid")), expected, "{name}");
            checked += 1;
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn one_who_presses_nothing_loses_the_first_real_battle_unless_assisted() {
    let (home, idle) = (Home::new(), StoryBot { spread: None, chapters_max: 1, ..<_>::default() });
    let tour = idle.tour(home.path()).unwrap();
    assert_eq!((tour.sections, tour.losses), (1, vec!["subway-battle"]));
    story(&home).tap(&[Up, Up, Enter]);
    let tour = idle.tour(home.path()).unwrap();
    assert_eq!((tour.chapters, tour.sections, tour.losses.len()), (1, 2, 0));
}

#[test]
fn a_game_that_is_killed_loses_only_the_section_in_progress() {
    let home = Home::new();
    let mut game = story(&home);
    read_until(&mut game, is_playing);
    let lesson = scene(&mut game).title;
    game.wait(ms(9_000));
    // Dropped without quitting, as a killed process would be.
    let mut game = story(&home);
    game.tap(&[Enter]);
    game.wait(ms(7_000));
    assert_eq!(scene(&mut game).title, lesson);
    while scene(&mut game).ending.is_none_or(|(_, age)| age < 0.1) {
        game.wait(ms(50));
    }
    let mut game = story(&home);
    game.tap(&[Enter]);
    read_until(&mut game, is_playing);
    assert!(scene(&mut game).battle.is_some_and(|battle| battle.foe.is_some()));
}

#[test]
fn text_is_typed_and_can_be_hurried_reread_skipped_and_left_to_run() {
    let home = Home::new();
    let mut game = story(&home);
    let first = talk(&mut game);
    assert!(first.is_typing());
    game.tap(&[Enter]);
    assert!(!talk(&mut game).is_typing() && talk(&mut game).line == first.line);
    game.tap(&[Tab]);
    game.wait(ms(950 + 48 * first.line.text.len() as u64));
    let second = talk(&mut game).line;
    game.tap(&[Left]);
    game.wait(ms(20_000));
    assert_eq!(talk(&mut game).backlog, Some(vec![first.line, second]));
    game.tap(&[Esc, Right]);
    game.wait(ms(20_000));
    assert!(talk(&mut game).choices.len() >= 2, "skipping stops at a choice");
}

#[test]
fn a_scene_that_is_left_goes_on_from_its_line_with_its_choices_even_in_a_later_run() {
    let home = Home::new();
    let mut game = story(&home);
    read_until(&mut game, |it| matches!(it, Screen::Dialogue(talk) if !talk.choices.is_empty()));
    game.wait(ms(300));
    game.tap(&[Down, Enter]);
    game.wait(ms(2_000));
    game.tap(&[Enter, Enter, Enter, Enter]);
    let read_so_far = |game: &mut HeadlessGame| {
        game.tap(&[Left]);
        let backlog = talk(game).backlog.unwrap();
        game.tap(&[Esc]);
        backlog
    };
    let before = read_so_far(&mut game);
    assert!(before.iter().any(|line| line.text.starts_with('»')), "{before:?}");
    game.tap(&[Esc]);
    map(&mut game);
    game.tap(&[Enter]);
    game.wait(ms(100));
    assert_eq!(read_so_far(&mut game), before);
    assert_eq!(game.quit().losses, [""; 0]);

    let mut game = story(&home);
    read_until(&mut game, |it| matches!(it, Screen::Dialogue(_)));
    assert_eq!(read_so_far(&mut game), before);
    read_until(&mut game, is_playing);
    let stored = Library::open(&home.folders()).database.save(1).unwrap().unwrap();
    assert!(!stored.contains("bookmark"), "{stored}");
}

#[test]
fn the_map_sells_charms_tells_memories_and_replays_a_chapter_without_undoing_progress() {
    let home = Home::new();
    StoryBot { chapters_max: 1, ..StoryBot::default() }.tour(home.path()).unwrap();
    let mut game = story(&home);
    let before = map(&mut game);
    let standings: Vec<_> =
        before.places.iter().map(|place| (place.standing, place.rank.is_some())).collect();
    assert_eq!(
        standings[..3],
        [(Reached::Done, true), (Reached::Here, false), (Reached::Ahead, false)]
    );

    game.tap(&[Down, Enter, Down, Enter, Enter]);
    assert_eq!(menu(&mut game).rows[0].value, Value::Text("Yours".into()));
    assert_ne!(map(&mut game).figures[2], before.figures[2], "the map behind the shop");
    game.tap(&[Esc]);
    assert_eq!(menu(&mut game).rows[1].value, Value::Text("Worn".into()));
    game.tap(&[Esc, Down, Enter, Enter]);
    assert!(talk(&mut game).caption.starts_with("A memory"));
    game.tap(&[Esc, Esc, Down, Right, Up, Up, Up, Left, Enter]);
    read_until(&mut game, is_playing);
    assert_eq!(scene(&mut game).chart, "Normal");
    let after = map(&mut story(&home));
    assert!(after.places == before.places && after.figures[2] != before.figures[2]);
}

#[test]
fn slots_are_apart_erasing_asks_first_and_two_copies_do_not_undo_each_other() {
    let home = Home::new();
    let [mut ahead, mut behind] = [story(&home), story(&home)];
    read_until(&mut ahead, is_playing);
    behind.tap(&[Esc, Up, Up, Enter]);
    assert!(behind.quit().losses[0].contains("another copy"));

    let mut game = home.start_on(FakeDevice::without_device(), Launch::Story, KITTY);
    let is_new = |game: &mut HeadlessGame| {
        menu(game).rows.iter().map(|row| row.label.contains("New")).collect::<Vec<_>>()
    };
    game.tap(&[Backspace, Enter]);
    assert_eq!(is_new(&mut game), [false, true, true]);
    game.tap(&[Backspace, Tab]);
    assert_eq!(is_new(&mut game), [true; 3]);
}

#[test]
fn a_section_enters_on_a_bar_of_the_backing_loop_with_no_gap() {
    let home = Home::new().with_settings("[sound]\neffects_volume = 0\n");
    let mut game = home.start_on(FakeDevice::new(FakeDeviceSpec::default()), Launch::Story, KITTY);
    game.wait(ms(500));
    game.tap(&[Enter]);
    game.wait(ms(4_000));
    // A minute takes the loop over its seam.
    game.device.take_heard();
    game.wait(ms(60_000));
    let (pulse, began) = (view(&mut game).pulse, game.device.now());
    game.wait(ms(1_000));
    let beats_a_second = view(&mut game).pulse.beats - pulse.beats;
    read_until(&mut game, is_playing);
    let entered = (game.device.now() - began).as_secs_f64() - scene(&mut game).seconds;
    let bars = (pulse.beats + entered * beats_a_second) / f64::from(pulse.beats_per_bar);
    assert!((bars - bars.round()).abs() < 0.005, "{bars}");
    game.wait(ms(1_000));
    let heard = game.device.take_heard();
    let longest_silence =
        heard.windows(2).map(|pair| pair[1].at.saturating_duration_since(pair[0].at)).max();
    assert!(longest_silence < Some(ms(1)), "{longest_silence:?}");
}

#[test]
fn leaving_a_replay_during_its_lead_in_does_not_strand_the_story() {
    let home = Home::new();
    let mut game = story(&home);
    read_until(&mut game, |screen| matches!(screen, Screen::Victory(_)));
    game.wait(ms(5_000));
    game.tap(&[Tab]);
    game.choose("Watch replay", &[Enter]);
    game.wait(ms(300));
    game.tap(&[Esc]);
    game.wait(ms(500));
    game.tap(&[Esc]);
    read_until(&mut game, is_playing);
    assert!(scene(&mut game).battle.is_some_and(|battle| battle.foe.is_some()));
}

#[test]
fn a_section_starts_paused_if_the_player_has_left_while_it_waited_for_its_bar() {
    let home = Home::new();
    let mut game = story(&home);
    read_until(
        &mut game,
        |screen| matches!(screen, Screen::Dialogue(talk) if talk.line.text.starts_with("Lesson")),
    );
    game.interrupt(Interruption::TooSmall);
    game.wait(ms(9_000));
    assert_eq!(menu(&mut game).title, "Paused");
    game.tap(&[Enter]);
    game.wait(ms(9_000));
    assert!(scene(&mut game).seconds > 5.0);
}

#[test]
fn the_player_knocks_the_last_two_notes_and_not_before_the_five_are_over() {
    let home = Home::new();
    let mut game = story(&home);
    read_until(&mut game, |it| matches!(it, Screen::Dialogue(talk) if talk.knock.is_some()));
    let sounded = |game: &mut HeadlessGame| talk(game).knock.map(|knock| knock.sounded);
    game.tap(&[Enter, Enter]);
    assert_eq!(sounded(&mut game), Some(1));
    game.wait(ms(60_000));
    assert_eq!(sounded(&mut game), Some(5));
    game.key(downbeat_handles::Key::Char('f'), downbeat_handles::Motion::Down);
    assert_eq!(sounded(&mut game), Some(6));
    game.tap(&[Enter]);
    assert!(sounded(&mut game).is_none() && talk(&mut game).line.text.starts_with("Tip. Tap."));
}

#[test]
fn skipping_one_thing_in_a_street_leaves_the_band_at_rest_and_the_next_to_be_read() {
    let home = Home::new();
    let mut game = past("subway_3", &home, 0, false);
    read_until(&mut game, |it| matches!(it, Screen::Street(_)));
    game.tap(&[Enter, Right]);
    game.wait(ms(2_000));
    let Screen::Street(street) = view(&mut game).screen else { panic!("it was not skipped") };
    assert!(street.theatre.actors.iter().all(|actor| actor.clip == "idle"));
    game.tap(&[Enter]);
    game.wait(ms(2_000));
    assert!(talk(&mut game).line.text.starts_with("Every train"));
}

#[test]
fn a_street_has_talk_a_shop_and_a_fight_that_pays_its_bounty() {
    let home = Home::new();
    let bot = StoryBot { chapters_max: 1, explores: true, ..StoryBot::default() };
    let tour = bot.tour(home.path()).unwrap();
    assert_eq!((tour.sections, tour.losses.len()), (4, 0));
    let seen = |name: &str| tour.sights.iter().filter(|(own, _)| own == name).count();
    assert!(seen("subway-street line") >= 7 && seen("subway-street shop") == 1);
    let (_, won) = tour.sights.iter().find(|(name, _)| name == "subway-street victory").unwrap();
    let Screen::Victory(victory) = &won.screen else { panic!("not a victory") };
    assert!(victory.figures.last().unwrap().value.parse::<i64>().unwrap() >= 8);
}

#[test]
fn a_boss_speaks_once_the_count_in_is_over() {
    let home = Home::new();
    let mut game = past("subway_3", &home, 0, false);
    read_until(&mut game, is_playing);
    let moments = (0..60).map(|_| {
        game.wait(ms(100));
        let foe = scene(&mut game).battle.unwrap().foe.unwrap();
        (view(&mut game).overlay.is_some(), foe.line.is_some())
    });
    let moments: BTreeSet<_> = moments.collect();
    assert!(moments.contains(&(true, false)) && moments.contains(&(false, true)), "{moments:?}");
    assert!(!moments.contains(&(true, true)));
}

/// In the first slot, as 0.2.0 stored it.
fn finished(home: &Home, difficulty: u8, assist: bool) -> HeadlessGame {
    past("credits", home, difficulty, assist)
}

fn past(step: &str, home: &Home, difficulty: u8, assist: bool) -> HeadlessGame {
    let save = format!(
        r#"{{"passed":"{step}","variables":{{}},"before_chapter":{{}},"difficulty":{difficulty},
        "assist":{assist},"experience":2400,"found":90,"charms":["Thermos"],"ranks":{{}}}}"#
    );
    Library::open(&home.folders()).database.replace_save(1, None, Some(&save)).unwrap();
    story(home)
}

#[test]
fn the_ending_opens_a_rush_of_five_bosses_on_one_health_bar() {
    let home = Home::new();
    let mut game = finished(&home, 0, true);
    game.choose("Encore", &[Enter, Enter]);
    let mut met = Vec::new();
    for _ in 0..5 {
        read_until(&mut game, is_playing);
        let scene = scene(&mut game);
        met.push((scene.battle.unwrap().foe.unwrap().foe.name(), scene.health > 0.5));
        while is_playing(&view(&mut game).screen) {
            game.wait(ms(1_000));
        }
        game.wait(ms(2_000));
        game.tap(&[Enter]);
    }
    let (names, is_fresh): (Vec<_>, Vec<_>) = met.into_iter().unzip();
    assert_eq!(names, ["Ticket Inspector", "Dead Air", "Harbourmaster", "Auctioneer", "The Hush"]);
    assert_eq!(is_fresh, [true, false, false, false, false]);
    game.wait(ms(500));
    assert_eq!(menu(&mut game).rows[0].value, Value::None, "the assist sets no record");
}

#[test]
fn a_second_run_asks_first_and_keeps_the_party_with_its_lead() {
    let home = Home::new();
    let mut game = finished(&home, 1, false);
    game.choose("Party", &[Enter, Right, Right, Esc]);
    game.choose("Encore", &[Enter, Down, Enter, Esc]);
    assert_eq!(map(&mut game).places[4].standing, Reached::Done);
    game.tap(&[Enter, Down, Enter, Enter]);
    let again = map(&mut story(&home));
    assert_eq!((again.places[0].standing, &*again.figures[0].value), (Reached::Here, "13"));
    game.choose("Party", &[Enter]);
    assert_eq!(menu(&mut game).rows[0].value, Value::Choice("Wren".into()));
}

#[test]
fn the_credits_leave_the_map_on_the_encore_and_a_second_run_on_the_road() {
    let home = Home::new();
    let mut game = past("stadium_6", &home, 0, false);
    read_until(&mut game, |it| matches!(it, Screen::Dialogue(_)));
    read_until(&mut game, |it| matches!(it, Screen::Map(_)));
    let chosen = |WorldMap { menu, .. }| menu.rows[menu.selected].label.clone();
    assert_eq!(chosen(map(&mut game)), "Encore");
    game.tap(&[Enter, Down, Enter, Enter]);
    assert_eq!(chosen(map(&mut game)), "Go on");
}
