//! One real view of every screen and overlay, for frontends to test their drawing on.

#[path = "../../../engine/game/tests/playing/bitmap.rs"]
mod bitmap;
#[path = "../../../engine/game/tests/playing/career.rs"]
mod career;
mod library;
mod online;
#[allow(dead_code)]
#[path = "../../../engine/game/tests/playing/party.rs"]
mod party;
mod profile;
pub mod third_fighter;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use downbeat_audio::FakeDevice;
use downbeat_content::songs::{DUEL_DEFAULT, SONGS};
use downbeat_sim::bots::{BotLevel, lane_player};
use downbeat_sim::{Action, EventKind, Judge, Play, Rate, Replay, Setup, Time, WifeLevel};

use downbeat_game::{Course, StoryBot, read_through, replay_view};
use downbeat_game::{DuelOptions, HeadlessGame, LaneOptions, Launch, Mode, PlayerKind, Request};
use downbeat_handles::Frontend;
use downbeat_handles::Named::{Down, End, Enter, Esc, Right, Space, Tab};
use downbeat_handles::{Key, Motion, Named};
use downbeat_library::built_in;
use downbeat_view::words::seconds;
use downbeat_view::{LaneStyle, Screen, View};

type Samples = Vec<View>;

/// The names of the views that one function makes together, which it does when one is first wanted.
struct Batch(&'static str, LazyLock<Samples>);

static BATCHES: [Batch; 12] = [
    Batch(
        "title-with-notice title songs add-music song-options pause count-in duel-menu select versus arcade settings keys \
         key-question calibration-sound calibration-picture",
        LazyLock::new(menus),
    ),
    Batch("set-up", LazyLock::new(set_up)),
    Batch(
        "highway scene watching-lanes lane-results wife3-results itg-results",
        LazyLock::new(lanes),
    ),
    Batch("songs-with-covers browse", LazyLock::new(library::covers)),
    Batch("profile-empty profile profile-training", LazyLock::new(profile::views)),
    Batch("practice-highway practice-scene practice-panel", LazyLock::new(practice)),
    Batch("ghost-highway ghost-scene ghost-results", LazyLock::new(ghost)),
    Batch(
        "duel-entrance duel duel-training duel-solo duel-break duel-won watching-duel duel-results",
        LazyLock::new(duel),
    ),
    Batch("online room room-invite race race-standings", LazyLock::new(online::room)),
    Batch("side-by-side", LazyLock::new(online::side_by_side)),
    Batch("duel-lesson", LazyLock::new(lesson)),
    Batch(
        "story-dialogue story-choice story-lesson story-battle story-boss story-map story-knock story-street story-shop story-victory",
        LazyLock::new(story_opening),
    ),
];

pub fn all() -> Vec<(&'static str, View)> {
    BATCHES.iter().flat_map(|batch| batch.0.split(' ')).map(|name| (name, named(name))).collect()
}

/// # Panics
/// If there is none of that name.
pub fn named(name: &str) -> View {
    let place = |batch: &Batch| batch.0.split(' ').position(|own| own == name);
    BATCHES.iter().find_map(|batch| place(batch).map(|at| batch.1[at].clone())).expect(name)
}

/// With no device, so that no music is synthesized.
fn headless(launch: Launch, steps: impl FnOnce(&mut HeadlessGame) -> Samples) -> Samples {
    let home = tempfile::tempdir().expect("a scratch folder");
    let frontend = Frontend::Terminal { key_releases: true };
    let game = HeadlessGame::new(launch, frontend, FakeDevice::without_device(), home.path());
    steps(&mut game.expect("built-in songs start"))
}

fn after(game: &mut HeadlessGame, keys: &[Named], millis: u64) -> View {
    game.tap(keys);
    game.wait(Duration::from_millis(millis));
    game.view().expect("the game is running")
}

fn menus() -> Samples {
    headless(Launch::Title, |game| {
        let mut samples = vec![after(game, &[], 2_000), after(game, &[], 5_000)];
        let mut add = |game: &mut HeadlessGame, row: Option<&str>, keys: &[Named], millis| {
            row.into_iter().for_each(|label| game.choose(label, &[]));
            samples.push(after(game, keys, millis));
        };
        add(game, Some("Play"), &[Enter, Right], 1_500);
        add(game, None, &[End], 500);
        add(game, None, &[Named::Home, Tab, Down], 500);
        after(game, &[Enter], 5_000);
        add(game, None, &[Esc], 500);
        add(game, Some("Resume"), &[Enter], 700);
        game.tap(&[Esc]);
        game.choose("Quit", &[Enter, Esc]);
        add(game, Some("Duel"), &[Enter], 1_500);
        add(game, Some("Versus"), &[Enter, Right, Right], 1_500);
        add(game, None, &[Enter, Right, Right, Enter], 1_500);
        game.tap(&[Esc, Esc, Esc]);
        add(game, Some("Arcade"), &[Enter, Enter], 1_500);
        game.tap(&[Esc, Esc]);
        add(game, Some("Settings"), &[Enter, Down], 1_500);
        add(game, Some("Keys and pads"), &[Enter, Down, Tab, Right], 1_500);
        add(game, None, &[Enter], 500);
        game.tap(&[Esc, Esc, Esc]);
        game.choose("Calibrate", &[Enter]);
        for millis in [1_230, 590, 612, 604, 585, 610] {
            after(game, &[Space], millis);
        }
        let by_eye = after(game, &[Space], 200);
        let mut by_ear = by_eye.clone();
        let Screen::Calibration(calibration) = &mut by_ear.screen else {
            panic!("not calibrating")
        };
        calibration.step = downbeat_view::CalibrationStep::Sound;
        [samples, vec![by_ear, by_eye]].concat()
    })
}

fn set_up() -> Samples {
    headless(Launch::Title, |game| {
        game.choose("Settings", &[Enter]);
        game.choose("Playfield", &[Enter]);
        game.choose("Colour by", &[Right]);
        game.choose("Notes", &[Right]);
        vec![after(game, &[Right], 8_800)]
    })
}

fn request(song: &str, mode: impl FnOnce(&downbeat_library::Song) -> Mode) -> Request {
    let song = built_in(song).expect("a built-in song");
    Request { mode: mode(&song), song: Arc::new(song) }
}

fn watched(replay: Replay) -> Samples {
    headless(Launch::Watch(replay.into()), |game| {
        let watching = after(game, &[Right, Right, Right], 7_000);
        vec![watching, after(game, &[End], 7_000)]
    })
}

fn lanes() -> Samples {
    let hard = |song: &downbeat_library::Song| LaneOptions {
        chart: song.charts.len() - 2,
        ..<_>::default()
    };
    let request = request(SONGS[0].id, |song| Mode::Lanes(hard(song)));
    let setup = request.play(false).expect("a playable chart").setup().clone();
    let Setup::Lanes(level) = &setup else { unreachable!("lanes were asked for") };
    let inputs = lane_player(level, Time::from_millis(45), 1);
    let replay = Play::new(setup.clone()).with_script(inputs).run_out().replay(request.about());
    let highway = replay_view(&replay, 40.0);
    let scene = styled(&highway, LaneStyle::Scene);
    let steadier = lane_player(level, Time::from_millis(12), 1);
    let steadier = Play::new(setup.clone()).with_script(steadier).run_out().replay(request.about());
    let results = |judge| watched(steadier.rejudged(judge)).remove(1);
    let others = [Judge::Wife3(WifeLevel::J4), Judge::Itg].map(results);
    [vec![highway, scene], watched(replay), others.into()].concat()
}

fn practice() -> Samples {
    let rate = Rate::from_percent(85).expect("a rate");
    let options = LaneOptions { chart: 1, rate, auto: true, ..<_>::default() };
    let options = options.between(Some(40.0), Some(48.0)).expect("a stretch");
    headless(Launch::Play(request(SONGS[0].id, |_| Mode::Lanes(options))), |game| {
        let speed_up = [Esc, Down, Down, Down, Down, Enter, Esc];
        after(game, &speed_up, 30_000);
        let scene = after(game, &speed_up, 25_000);
        let panel = after(game, &[Esc, Down], 500);
        vec![styled(&scene, LaneStyle::Highway), scene, panel]
    })
}

/// A player races an earlier, steadier self.
fn ghost() -> Samples {
    let request = request(SONGS[0].id, |_| Mode::Lanes(LaneOptions { chart: 1, ..<_>::default() }));
    let setup = request.play(false).expect("a playable chart").setup().clone();
    let Setup::Lanes(level) = &setup else { unreachable!("lanes were asked for") };
    headless(Launch::Play(request), |game| {
        let mut play = |error_ms, seconds| {
            let (opened, start) = (game.device.now(), lane_seconds(game));
            let inputs = lane_player(level, Time::from_millis(error_ms), 1);
            let mut sight = None;
            for input in inputs {
                let Action::Lane(lane) = input.action else { continue };
                game.wait_until(
                    opened + Duration::from_secs_f64(self::seconds(input.time) - start),
                );
                let motion = if input.down { Motion::Down } else { Motion::Up };
                game.key(Key::Char(['d', 'f', 'j', 'k'][usize::from(lane)]), motion);
                if sight.is_none() && input.time > Time::from_seconds(seconds) {
                    sight = game.view();
                }
            }
            let results = after(game, &[], 5_000);
            game.tap(&[Down, Enter]);
            (sight.expect("the song is longer"), results)
        };
        play(30, 0);
        let (scene, results) = play(36, 40);
        vec![styled(&scene, LaneStyle::Highway), scene, results]
    })
}

fn lane_seconds(game: &mut HeadlessGame) -> f64 {
    let Screen::Lanes(scene) = after(game, &[], 0).screen else { panic!("not a lane level") };
    scene.seconds
}

fn styled(view: &View, style: LaneStyle) -> View {
    let mut view = view.clone();
    if let Screen::Lanes(lanes) = &mut view.screen {
        lanes.style = style;
    }
    view
}

fn duel() -> Samples {
    let players = [PlayerKind::Bot(BotLevel::Hard), PlayerKind::Bot(BotLevel::Hard)];
    let options = DuelOptions { players, seed: Some(1), ..<_>::default() };
    let request = request(DUEL_DEFAULT, |_| Mode::Duel(options));
    let play = request.play(false).expect("a playable duel").run_out();
    let mut replay = play.replay(request.about());
    replay.about.players[0] = PlayerKind::Human.into();
    let at = |later: f64, wanted: fn(&EventKind) -> bool| {
        let events = play.events().iter().skip(20);
        let time = events.clone().find(|event| wanted(&event.what)).or(events.last());
        replay_view(&replay, time.map_or(0.0, |event| seconds(event.time)) + later)
    };
    let exchange = at(
        0.05,
        |what| matches!(what, EventKind::Fired(fired) if fired.pull > 900 && fired.earned.is_some()),
    );
    let mut training = exchange.clone();
    if let Screen::Duel(duel) = &mut training.screen {
        duel.training = true;
    }
    let samples = vec![
        replay_view(&replay, 1.2),
        exchange,
        training,
        at(0.1, |what| matches!(what, EventKind::Echoed { .. })),
        at(2.2, |what| matches!(what, EventKind::RoundWon { .. })),
        at(2.0, |what| matches!(what, EventKind::MatchWon { .. })),
    ];
    [samples, watched(replay)].concat()
}

/// Just after the first half of its exercise on guard breaks.
fn lesson() -> Samples {
    let course = Course::Drill(downbeat_sim::bots::Topic::GuardBreak);
    let request = Request::for_course(course, downbeat_view::Fighter::default_pair()[0]);
    headless(Launch::Play(request), |game| {
        let Screen::Duel(duel) = after(game, &[], 6_000).screen else { panic!("not a duel") };
        let due = duel.exchanges_due.iter().find(|due| **due > 0.0).expect("an exchange is coming");
        game.wait(Duration::from_secs_f32(due + 0.04));
        game.key(Key::Char('s'), Motion::Down);
        vec![after(game, &[], 400)]
    })
}

/// Every line, street, boss's phase and victory on the way to one ending, which `seed` decides.
pub fn story(seed: u64) -> Vec<(String, View)> {
    let bot = StoryBot { seed, explores: true, ..StoryBot::default() };
    bot.tour_on_scratch_save().expect("the story can be finished").sights
}

/// Every line of the chapters' scenes and of the memories, on every branch, each named by its knot.
pub fn story_branches() -> Vec<(String, View)> {
    let (read, page) = (read_through().expect("the script is tested"), named("story-dialogue"));
    let view = |talk| View { screen: Screen::Dialogue(talk), ..page.clone() };
    read.into_iter().map(|(knot, talk)| (knot, view(talk))).collect()
}

fn story_opening() -> Samples {
    let bot = StoryBot { chapters_max: 1, explores: true, ..StoryBot::default() };
    let sights = bot.tour_on_scratch_save().expect("the first chapter can be finished").sights;
    let is_knock =
        |view: &View| matches!(&view.screen, Screen::Dialogue(talk) if talk.knock.is_some());
    let find = |name: &str| {
        let is_it =
            |(own, view): &&(String, View)| own == name || name == "knock" && is_knock(view);
        // The second line of a scene is the first that is spoken.
        sights.iter().filter(is_it).nth(name.ends_with("line").into()).expect(name).1.clone()
    };
    let wanted = [
        "subway_2 line",
        "subway_1 choice",
        "subway-lesson middle",
        "subway-battle middle",
        "subway-boss trick 2",
        "map 2",
        "knock",
        "subway-street spot",
        "subway-street shop",
        "subway-battle victory",
    ];
    wanted.map(find).into()
}
