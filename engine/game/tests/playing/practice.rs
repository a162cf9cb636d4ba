//! Loops, mirror and the ghost. In the song of clicks, bar N starts at N seconds and has one note.

use std::fs;

use downbeat_audio::FakeDevice;
use downbeat_handles::Named::{Backspace, Enter, Esc, Left, Right};
use downbeat_sim::{Rate, Replay, Setup, Time};
use downbeat_view::{Outcome, PracticeView, Race, Screen};

use crate::player::*;

const K: Key = Key::Char('k');

fn request(home: &Home, rows: &[&str], options: LaneOptions) -> Request {
    Request { song: Song::read(&home.song(rows)).unwrap().into(), mode: Mode::Lanes(options) }
}

fn start(home: &Home, rows: &[&str], options: LaneOptions) -> HeadlessGame {
    home.start(Launch::Play(request(home, rows, options)), KITTY)
}

fn between(from: f64, to: f64) -> LaneOptions {
    ours().between(Some(from), Some(to)).unwrap()
}

fn practice(game: &mut HeadlessGame) -> PracticeView {
    scene(game).practice.expect("this is practice")
}

fn type_key(game: &mut HeadlessGame, letter: char) {
    game.key(Key::Char(letter), Motion::Down);
    game.key(Key::Char(letter), Motion::Up);
}

/// Lets the clicks of the run-up go by, and then taps `notes` by ear. Returns each error.
fn pass_by_ear(game: &mut HeadlessGame, notes: usize, rate: Rate) -> Vec<f32> {
    while scene(game).notes.first().is_none_or(|note| note.ahead > 0.9 / 1.1 / speed(rate)) {
        game.wait(ms(10));
    }
    let mut errors = Vec::new();
    for _ in 0..notes {
        let note = next_note(game, rate);
        tap_at(game, D, note);
        errors.push(scene(game).errors.last().expect("a hit").error_ms);
    }
    while !scene(game).errors.is_empty() {
        game.wait(ms(10));
    }
    errors
}

fn speed(rate: Rate) -> f32 {
    f32::from(rate.percent()) / 100.0
}

fn rate(percent: u16) -> Rate {
    Rate::from_percent(percent).unwrap()
}

fn notes_of(replay: &Replay) -> Vec<(i64, u8)> {
    let Setup::Lanes(setup) = &replay.setup else { panic!("a duel") };
    setup.chart.notes().iter().map(|note| (note.time.micros() / 1_000, note.lane)).collect()
}

fn replays_kept(home: &Home) -> usize {
    fs::read_dir(home.folders().replays()).map_or(0, Iterator::count)
}

#[test]
fn a_loop_comes_round_by_itself_in_time_with_its_music_at_every_rate() {
    let home = Home::new();
    let mut game = start(&home, &["1000"; 12], between(6.0, 9.0));
    for (key, percent) in [(' ', 100), (' ', 100), ('-', 95), ('=', 100), ('+', 105), (' ', 105)] {
        type_key(&mut game, key);
        let errors = pass_by_ear(&mut game, 3, rate(percent));
        // Stretching moves each click by a little, and the clock by nothing.
        let within = if percent == 100 { 0.2 } else { 8.0 };
        assert!(errors.iter().all(|error| error.abs() < within), "{percent}: {errors:?}");
    }
    let shown = practice(&mut game);
    assert_eq!((shown.bars.as_str(), shown.pass), ("Bars 6–8", 7));
    assert_eq!((shown.passes[0].rate.as_str(), shown.passes.len()), ("1.05×", 5));
    assert_eq!((shown.span, shown.best.as_deref()), ([0.5, 0.75], Some("100.00%")));
    game.quit();
    assert_eq!(replays_kept(&home), 0);
}

#[test]
fn the_pulse_goes_on_through_the_seam_of_a_loop() {
    let home = Home::new();
    let mut rows = ["1000"; 12];
    // A hold runs out of the end of the loop.
    rows[6..9].copy_from_slice(&["2000", "0000", "3000"]);
    let mut game = start(&home, &rows, LaneOptions { auto: true, ..between(6.0, 8.0) });
    let clicks: Vec<_> = (0..13).map(|_| next_note(&mut game, Rate::NORMAL)).collect();
    let gaps: Vec<_> = clicks.windows(2).map(|pair| (pair[1] - pair[0]).as_millis()).collect();
    assert!(gaps.iter().all(|gap| (999..=1_000).contains(gap)), "{gaps:?}");
}

#[test]
fn practice_never_fails_and_a_rest_is_no_pass() {
    let home = Home::new();
    let launch = Launch::Play(request(&home, &["1111"; 12], between(0.0, 99.0)));
    let mut game = home.start_on(FakeDevice::without_device(), launch, KITTY);
    game.wait(ms(12_000));
    assert_eq!((scene(&mut game).health, scene(&mut game).ending), (0.0, None));
    game.wait(ms(3_500));
    assert_eq!((scene(&mut game).health, practice(&mut game).pass), (1.0, 1));
}

#[test]
fn only_a_clean_pass_speeds_the_loop_up() {
    let home = Home::new();
    let mut game = start(&home, &["1000"; 12], between(4.0, 6.0));
    game.tap(&[Esc]);
    game.choose("Faster when clean", &[Enter]);
    game.choose("Rate", &[Left, Left, Esc]);
    pass_by_ear(&mut game, 2, rate(90));
    pass_by_ear(&mut game, 1, rate(95));
    let shown = practice(&mut game);
    let passes = shown.passes.iter().map(|p| (p.rate.as_str(), p.accuracy.as_str(), p.is_clean));
    assert!(passes.eq([("0.95×", "50.00%", false), ("0.90×", "100.00%", true)]), "{shown:?}");
    assert_eq!(scene(&mut game).badges, ["0.95×", "practice"]);
    assert_eq!(shown.best.as_deref(), Some("50.00%"));
}

#[test]
fn the_panel_and_the_keys_move_the_loop_over_bars_that_have_notes() {
    let home = Home::new();
    let rows = ["1000", "1000", "0000", "0000", "1000", "1000", "1000", "1000", "1000"];
    let mut game = start(&home, &rows, LaneOptions { practice: true, ..ours() });
    assert_eq!(menu(&mut game).title, "Practice");
    let mut bars_after = |keys: &dyn Fn(&mut HeadlessGame)| {
        keys(&mut game);
        practice(&mut game).bars
    };
    assert_eq!(bars_after(&|_| {}), "Bars 1–6");
    assert_eq!(bars_after(&|game| game.choose("Last bar", &[Left; 9])), "Bar 1");
    assert_eq!(bars_after(&|game| game.choose("First bar", &[Right; 2])), "Bar 5");
    assert_eq!(bars_after(&|game| game.choose("Last bar", &[Right, Enter])), "Bars 5–6");
    assert_eq!(bars_after(&|game| type_key(game, ']')), "Bars 7–8");
    assert_eq!(bars_after(&|game| type_key(game, ']')), "Bars 8–9");
    assert_eq!(bars_after(&|game| type_key(game, '[')), "Bars 6–7");
    assert_eq!(view(&mut game).overlay, None);
    assert!(pass_by_ear(&mut game, 2, Rate::NORMAL).iter().all(|error| error.abs() < 0.2));
    game.tap(&[Esc]);
    game.choose("Play the whole song", &[Enter]);
    assert_eq!((scene(&mut game).practice, scene(&mut game).badges), (None, vec![]));
}

#[test]
fn a_lane_keeps_a_key_that_practice_would_use() {
    let home = Home::new().with_settings("[keys]\nlane_1_of_4 = ['d', '[', '-']");
    let mut game = start(&home, &["1000"; 12], between(4.0, 6.0));
    "[-".chars().for_each(|key| type_key(&mut game, key));
    assert_eq!((practice(&mut game).bars.as_str(), scene(&mut game).badges.len()), ("Bars 4–5", 1));
    let hints: Vec<_> = view(&mut game).hints.into_iter().map(|hint| hint.keys).collect();
    assert_eq!(hints, ["D F J K", "Esc", "PageUp ]", "Backspace"]);
}

#[test]
fn a_pause_leads_to_the_bars_around_it_and_the_results_to_the_worst() {
    let home = Home::new();
    let mut game = home.start(home.taps(16), KITTY);
    play_by_ear(&mut game, D, 8, 0);
    game.tap(&[Esc]);
    game.choose("Practice", &[Enter]);
    assert_eq!((practice(&mut game).bars.as_str(), view(&mut game).overlay), ("Bars 6–9", None));
    assert_eq!(errors(&home.take_replay()).len(), 8);

    let mut game = home.start(home.taps(16), KITTY);
    for bar in 1..=16 {
        let key = if [2, 10, 12, 13].contains(&bar) { K } else { D };
        play_by_ear(&mut game, key, 1, 0);
    }
    game.wait(ms(3_000));
    game.choose("Practice", &[]);
    assert_eq!(menu(&mut game).help, "Loops bars 10–13, where you lost most.");
    game.tap(&[Enter]);
    assert_eq!(practice(&mut game).bars, "Bars 10–13");
}

#[test]
fn a_recorded_pass_verifies_and_is_watched_in_time_with_the_song() {
    let home = Home::new();
    let mut rows = ["1000"; 12];
    rows[7..10].copy_from_slice(&["2000", "0000", "3000"]);
    let options = LaneOptions { auto: true, rate: rate(50), ..between(7.2, 8.5) };
    let (request, file) = (request(&home, &rows, options), home.path().join("pass.dbr"));
    play_headless(&request, &home.folders(), None).unwrap();
    play_headless(&request, &home.folders(), Some(&file)).unwrap();
    let replay = replays::read(&file).unwrap();
    assert_eq!((notes_of(&replay), replays_kept(&home)), (vec![(14_000, 0), (16_000, 0)], 0));
    assert_eq!(lanes_of(&replay).setup().chart.end(), Time::from_millis(17_750));
    assert_eq!(lanes_of(&replay).tally().score(), 1_000_000);

    // Playing it puts the song in the library.
    drop(home.start(Launch::Play(request), KITTY));
    let mut game = home.start(Launch::Watch(replay.into()), KITTY);
    let note = next_note(&mut game, rate(50));
    game.wait_until(note);
    assert!((scene(&mut game).seconds - 14.0).abs() < 0.015, "{}", scene(&mut game).seconds);
}

#[test]
fn a_loop_with_nothing_in_it_is_refused_before_the_game_starts() {
    let home = Home::new();
    let launch = Launch::Play(request(&home, &["1000"; 4], between(9.0, 12.0)));
    let refusal = Prepared::new(launch, home.folders()).err().expect("a refusal").to_string();
    assert_eq!(refusal, "the chart ends at 0:04, before the loop starts");
    assert!(ours().between(Some(5.0), Some(5.0)).is_err());
}

#[test]
fn starting_again_skips_a_long_intro() {
    let home = Home::new();
    let rows = [&["0000"; 20][..], &["1000"]].concat();
    let mut game = start(&home, &rows, ours());
    assert!(scene(&mut game).seconds < 0.0);
    game.tap(&[Backspace]);
    assert_eq!(scene(&mut game).seconds, 19.0);
}

/// Plays four notes this late, and returns the lead just before each and at the end.
fn race(home: &Home, options: LaneOptions, late_ms: [u64; 4]) -> Vec<Option<i64>> {
    let mut game = start(home, &["1000"; 4], options);
    let lead = |race: Option<Race>| race.map(|race| race.lead);
    let mut leads = Vec::new();
    for late in late_ms {
        let press = next_note(&mut game, Rate::NORMAL) + ms(late);
        game.wait_until(press);
        leads.push(lead(scene(&mut game).race));
        tap_at(&mut game, if options.mirror { K } else { D }, press);
    }
    game.wait(ms(3_000));
    let Screen::Results(results) = view(&mut game).screen else { panic!("no results") };
    let Outcome::Lanes(result) = results.outcome else { panic!("a duel") };
    [leads, vec![lead(result.race)]].concat()
}

#[test]
fn the_ghost_is_raced_note_by_note_whether_or_not_the_lanes_are_mirrored() {
    let (home, usual) = (Home::new(), ours());
    assert_eq!(race(&home, usual, [50, 0, 50, 50]), [None; 5]);
    // A Good is worth 112,500 here, and a Perfect about 250,000.
    let leads = race(&home, LaneOptions { mirror: true, ..usual }, [0, 50, 50, 0]);
    let thousands: Vec<_> = leads.iter().map(|lead| (lead.unwrap() + 1_000) / 2_000 * 2).collect();
    assert!(matches!(thousands[..], [0, 136..=138, 0, 0, 136..=138]), "{leads:?}");
    let leads = race(&home, usual, [50; 4]);
    assert!(leads[4].is_some_and(|lead| (-275_000..-274_000).contains(&lead)), "{leads:?}");
    assert_eq!(race(&home, LaneOptions { ghost: false, ..usual }, [50; 4]), [None; 5]);
}

#[test]
fn a_mirrored_replay_stands_alone() {
    let (home, mirror) = (Home::new(), LaneOptions { mirror: true, ..ours() });
    let mut game = start(&home, &["1000", "0100"], mirror);
    play_by_ear(&mut game, K, 1, 0);
    game.quit();
    let replay = home.take_replay();
    assert_eq!((notes_of(&replay), errors(&replay).len()), (vec![(1_000, 3), (2_000, 2)], 1));
    assert!(summary(&replay.about, &replay.simulate().0).starts_with("Clicks · Hard · mirror\n"));
}

#[test]
fn a_best_replay_that_is_damaged_swapped_or_gone_is_no_ghost() {
    let (home, usual) = (Home::new(), ours());
    race(&home, usual, [0; 4]);
    let [file] = &replays::find(&home.folders().replays()).unwrap()[..] else { panic!("not one") };
    let has_ghost = || {
        let mut game = start(&home, &["1000"; 4], usual);
        assert_eq!(view(&mut game).notice, None);
        scene(&mut game).race.is_some()
    };
    assert!(has_ghost());
    let bytes = fs::read(file).unwrap();
    fs::write(file, &bytes[..bytes.len() - 9]).unwrap();
    assert!(!has_ghost());
    let other = request(&home, &["0100"; 5], LaneOptions { auto: true, ..usual });
    let elsewhere = home.path().join("other.dbr");
    play_headless(&other, &home.folders(), Some(&elsewhere)).unwrap();
    fs::rename(elsewhere, file).unwrap();
    assert!(!has_ghost());
    fs::remove_file(file).unwrap();
    assert!(!has_ghost());
}
