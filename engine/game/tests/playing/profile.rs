//! The skill rating, and the profile's page.

use std::fs;

use downbeat_handles::Named::{Backspace, Down, Enter, Esc, Left, Right, Tab};
use downbeat_sim::bots::{lane_player, masher};
use downbeat_sim::{Action, Input, Judge, LaneSetup, Rate, Replay, Time};
use downbeat_view::{Gesture, Pointing, ProfileView, Screen, Target};

use crate::career::played;
use crate::library::{drums, osu, sm, write};
use crate::player::*;

const STREAM: &str = "1000 0100 0010 0001";
const JACKS: &str = "1000 1000 0001 0001";
const HOLDS: &str = "2000 0010 3001 0100";

/// A player with a home, whose plays are a day apart.
struct Career {
    home: Home,
    days: u32,
}

fn steady(spread_ms: i64) -> impl FnOnce(&LaneSetup) -> Vec<Input> {
    move |level| lane_player(level, Time::from_millis(spread_ms), 1)
}

fn lasting() -> LaneOptions {
    LaneOptions { no_fail: true, ..LaneOptions::default() }
}

impl Career {
    fn new() -> Self {
        Self { home: Home::new(), days: 0 }
    }

    fn library(&self) -> Library {
        Library::open(&self.home.folders())
    }

    fn song_of(&self, name: &str, text: &str) -> Request {
        let file = write(self.home.folders().songs().join(name), text);
        let song = self.library().identified(Song::read(&file).unwrap());
        Request { song: song.into(), mode: Mode::Lanes(lasting()) }
    }

    /// Ten measures of these sixteenths.
    fn song(&self, title: &str, bpm: u32, rows: &str) -> Request {
        let measure = format!("{rows} ").repeat(4).replace(' ', "\n");
        self.song_of(&format!("{title}/a.sm"), &sm(title, bpm, &vec![measure; 10].join(",\n")))
    }

    fn play(&mut self, request: &Request, presses: impl FnOnce(&LaneSetup) -> Vec<Input>) {
        self.days += 1;
        let score = played(&self.home.folders(), &self.days.to_string(), request, presses);
        let played_at = Some(format!("2026-01-{:02} 12:00:00", self.days));
        self.library().database.add_scores(&[KeptScore { played_at, ..score }]).unwrap();
    }

    /// That of the latest play.
    fn change_replay(&self, change: impl FnOnce(Replay) -> Replay) {
        let file = self.home.folders().replays().join(format!("{}.dbr", self.days));
        fs::write(&file, change(replays::read(&file).unwrap()).encode()).unwrap();
    }

    fn profile(&self) -> Profile {
        let library = self.library();
        library.measure_plays(&Progress::default()).unwrap();
        library.profile().unwrap()
    }

    fn page(&self) -> HeadlessGame {
        let mut game = self.home.title(KITTY);
        game.choose("Profile", &[Enter]);
        game
    }
}

fn with(request: &Request, options: LaneOptions) -> Request {
    Request { song: request.song.clone(), mode: Mode::Lanes(options) }
}

fn shown(game: &mut HeadlessGame) -> ProfileView {
    let Screen::Profile(profile) = view(game).screen else { panic!("not the profile") };
    *profile
}

fn titles(game: &mut HeadlessGame) -> Vec<String> {
    shown(game).entries.into_iter().map(|entry| entry.title).collect()
}

#[test]
fn the_same_presses_are_worth_the_same_under_every_judge() {
    let mut career = Career::new();
    let song = career.song("Holds", 130, HOLDS);
    for judge in Judge::ALL {
        career.play(&song, steady(22));
        career.change_replay(|replay| replay.rejudged(judge));
    }
    let Profile { recent, top, .. } = career.profile();
    assert_eq!((recent.len(), top.len()), (6, 1));
    assert!((8_500..9_900).contains(&top[0].accuracy), "{:?}", top[0]);
    assert!(recent.iter().all(|it| (it.worth, it.accuracy) == (top[0].worth, top[0].accuracy)));
}

#[test]
fn a_faster_rate_or_another_song_raises_the_rating_and_repeats_and_mashing_do_not() {
    let mut career = Career::new();
    let (song, hard) = (career.song("Run", 120, STREAM), career.song("Blur", 420, STREAM));
    career.play(&song, steady(15));
    let first = career.profile().rating;
    assert!(first > 0.0);
    career.play(&song, steady(15));
    career.play(&with(&song, LaneOptions { mirror: true, ..lasting() }), steady(30));
    career.play(&career.song("Copy", 120, STREAM), steady(15));
    career.play(&hard, |level| masher(&level.chart, Time::from_millis(30), 1));
    career.play(&hard, |level| steady(0)(level).into_iter().take(240).collect());
    assert_eq!((career.profile().rating, career.profile().plays), (first, 6));

    let rate = Rate::from_percent(130).unwrap();
    career.play(&with(&song, LaneOptions { rate, ..lasting() }), steady(15));
    let faster = career.profile().rating;
    assert!((1.15..1.4).contains(&(faster / first)), "{first} and {faster}");
    career.play(&career.song("Jacks", 80, JACKS), steady(15));
    let profile = career.profile();
    let ratings = Vec::from_iter(profile.history.iter().map(|step| step.rating));
    assert_eq!(ratings, [first, faster, profile.rating]);
    assert!((profile.top.iter().map(|play| play.adds).sum::<f32>() - profile.rating).abs() < 1e-5);
    assert_eq!(profile.history[1].time(), "2026-01-07 12:00:00");
}

#[test]
fn autoplay_and_practice_count_for_nothing_even_with_a_score() {
    let mut career = Career::new();
    let song = career.song("Run", 120, STREAM);
    for options in
        [LaneOptions { auto: true, ..lasting() }, LaneOptions { practice: true, ..lasting() }]
    {
        career.play(&song, steady(0));
        career.change_replay(|replay| Replay { about: with(&song, options).about(), ..replay });
    }
    assert_eq!(career.profile(), Profile::default());
}

#[test]
fn a_late_hand_shows_in_its_lanes_whatever_the_mirror_and_dropped_holds_in_their_pattern() {
    let mut career = Career::new();
    let mirrored =
        with(&career.song("Run", 120, STREAM), LaneOptions { mirror: true, ..lasting() });
    career.play(&mirrored, |level| {
        let late = |input: Input| match input.action {
            Action::Lane(0 | 1) => Input { time: input.time + Time::from_millis(45), ..input },
            _ => input,
        };
        steady(0)(level).into_iter().map(late).collect()
    });
    let [left, right] = career.profile().lanes[0].hands();
    assert_eq!([left, right].map(|hand| hand.mean_error().micros()), [45_000, 0]);
    // Wife3 gives erf(20 / 22.7) for 45 ms.
    assert_eq!([left, right].map(|hand| hand.accuracy().unwrap() / 10), [787, 1_000]);

    let holds = career.song("Holds", 20, "2000 0010 3001 0100 0011 0100 0011 0100");
    career.play(&holds, |level| {
        let mut inputs = steady(0)(level);
        let releases = inputs.iter_mut().filter(|it| it.action == Action::Lane(0) && !it.down);
        releases.step_by(3).for_each(|release| release.time -= Time::from_millis(750));
        inputs
    });
    let profile = career.profile();
    let [_, Some(chords), None, Some(long_notes)] = profile.strengths else {
        panic!("{profile:?}")
    };
    assert!(long_notes.rating < 0.5 * chords.rating, "{:?}", profile.strengths);
    assert_eq!(profile.weakest(), Some(Pattern::LongNotes));
}

#[test]
fn a_play_is_measured_once_and_outlasts_its_replay_and_a_missing_one_is_told_of() {
    let mut career = Career::new();
    let song = career.song("Run", 120, STREAM);
    (0..12).for_each(|_| career.play(&song, steady(15)));
    fs::write(career.home.folders().replays().join("3.dbr"), "damaged").unwrap();
    let mut game = career.page();
    assert_eq!(shown(&mut game).caption, "11 plays");
    assert!(view(&mut game).notice.unwrap().ends_with("1 score."));
    let before = shown(&mut game);
    game.quit();
    fs::remove_dir_all(career.home.folders().replays()).unwrap();
    let mut game = career.page();
    assert_eq!(shown(&mut game), before);
    game.tap(&[Enter]);
    assert!(view(&mut game).notice.unwrap().contains("1.dbr"));
}

#[test]
fn the_scores_of_a_released_version_are_measured_from_their_replays() {
    let home = Home::copy_of("version-2-namesakes");
    let mut game = home.title(KITTY);
    game.choose("Profile", &[Enter, Right]);
    let scores = Library::open(&home.folders()).database.all_scores().unwrap();
    assert!(!scores.is_empty() && titles(&mut game).len() == scores.len(), "{scores:?}");
}

#[test]
fn a_play_is_watched_or_played_again_and_the_weakest_pattern_is_trained_at_its_level() {
    let mut career = Career::new();
    let mut game = career.page();
    game.tap(&[Down, Enter, Tab, Backspace]);
    assert!(shown(&mut game).help.starts_with("Clear a chart"));
    game.quit();

    let rate = Rate::from_percent(120).unwrap();
    career.play(
        &with(&career.song("Run", 160, STREAM), LaneOptions { rate, ..lasting() }),
        steady(15),
    );
    career.play(&career.song("Jab", 70, JACKS), steady(15));
    career.play(&career.song_of("set/a.osu", &osu("Wide", 7, 4)), steady(60));
    career.song("Near", 80, JACKS);
    career.song("Far", 300, JACKS);
    for song in ["Run", "Near"] {
        drums(&career.home.folders().songs().join(song).join("a.wav"), 1.0);
    }
    let mut game = career.page();
    assert_eq!(titles(&mut game)[..2], ["Run", "Jab"]);
    assert_eq!(shown(&mut game).lanes.accuracies.len(), 4);
    game.tap(&[Backspace]);
    assert_eq!(shown(&mut game).lanes.accuracies.len(), 7);
    game.tap(&[Enter]);
    assert!(view(&mut game).transport.is_some() && scene(&mut game).title == "Run");
    game.tap(&[Esc, Tab]);
    assert!(
        view(&mut game).transport.is_none() && scene(&mut game).badges.contains(&"1.20×".into())
    );
    game.tap(&[Esc]);
    game.choose("Quit", &[Enter, Right]);
    assert_eq!(titles(&mut game), ["Set", "Jab", "Run"]);

    game.tap(&[Right]);
    let training = titles(&mut game);
    let place = |title: &str| training.iter().position(|own| own == title);
    assert!(place("Near") < place("Far") && place("Run").is_none(), "{training:?}");
    assert!(shown(&mut game).help.contains("weakest at jacks"));
    game.tap(&vec![Down; place("Near").unwrap()]);
    game.tap(&[Enter]);
    assert_eq!(scene(&mut game).title, "Near");
    game.tap(&[Esc]);
    game.choose("Quit", &[Enter, Left]);
    let target = Some(Target::Strength(0));
    game.send(Message::Point(Pointing { gesture: Gesture::Click, target, along: 0.0 }));
    assert_eq!(titles(&mut game)[0], "Run");
}
