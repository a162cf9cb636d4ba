//! One real view of every screen and overlay, for frontends to test their drawing on.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use downbeat_audio::Bench;
use downbeat_content::songs::{DUEL_DEFAULT, SONGS};
use downbeat_sim::bots::{Level, lane_player};
use downbeat_sim::{Action, EventKind, Play, Rate, Replay, Setup, Time};

use downbeat_game::{DuelOptions, HeadlessGame, LaneOptions, Launch, Mode, Player, Request};
use downbeat_game::{StoryBot, replay_view};
use downbeat_handles::Frontend;
use downbeat_handles::Named::{Down, End, Enter, Esc, Right, Space, Tab};
use downbeat_handles::{Key, Motion, Named};
use downbeat_library::built_in;
use downbeat_view::words::seconds;
use downbeat_view::{LaneStyle, Screen, View};

type Samples = Vec<(&'static str, View)>;

pub fn all() -> Samples {
    static ALL: LazyLock<Samples> =
        LazyLock::new(|| [menus(), lanes(), practice(), ghost(), duel(), story_opening()].concat());
    ALL.clone()
}

/// # Panics
/// If there is none of that name.
pub fn named(name: &str) -> View {
    all().into_iter().find(|(own, _)| *own == name).expect(name).1
}

/// With no device, so that no music is synthesized.
fn rehearse(launch: Launch, steps: impl FnOnce(&mut HeadlessGame) -> Samples) -> Samples {
    let home = tempfile::tempdir().expect("a scratch folder");
    let frontend = Frontend::Terminal { key_releases: true };
    let game = HeadlessGame::new(launch, frontend, Bench::without_device(), home.path());
    steps(&mut game.expect("built-in songs start"))
}

fn after(game: &mut HeadlessGame, keys: &[Named], millis: u64) -> View {
    game.tap(keys);
    game.wait(Duration::from_millis(millis));
    game.view().expect("the game is running")
}

fn menus() -> Samples {
    rehearse(Launch::Title, |game| {
        let mut samples = vec![
            ("title-with-notice", after(game, &[], 2_000)),
            ("title", after(game, &[], 5_000)),
            ("songs", after(game, &[Enter, Right], 1_500)),
            ("add-music", after(game, &[End], 500)),
            ("song-options", after(game, &[Named::Home, Tab, Down], 500)),
            ("pause", after(game, &[Enter], 0)),
        ];
        game.wait(Duration::from_secs(5));
        samples[5].1 = after(game, &[Esc], 500);
        samples.extend([
            ("count-in", after(game, &[Enter], 700)),
            ("versus", after(game, &[Esc, End, Enter, Esc, Down, Down, Enter], 1_500)),
            ("settings", after(game, &[Esc, Down, Down, Down, Enter, Down], 1_500)),
            ("keys", after(game, &[Named::Up, Enter, Down, Tab, Right], 1_500)),
            ("key-question", after(game, &[Enter], 500)),
        ]);
        game.tap(&[Esc, Esc, Esc, Named::Up, Enter]);
        for millis in [1_230, 590, 612, 604, 585, 610] {
            after(game, &[Space], millis);
        }
        let by_eye = after(game, &[Space], 200);
        let mut by_ear = by_eye.clone();
        if let Screen::Calibration(calibration) = &mut by_ear.screen {
            calibration.step = downbeat_view::CalibrationStep::Sound;
        }
        samples.extend([("calibration-sound", by_ear), ("calibration-picture", by_eye)]);
        samples
    })
}

fn request(song: &str, mode: impl FnOnce(&downbeat_library::Song) -> Mode) -> Request {
    let song = built_in(song).expect("a built-in song");
    Request { mode: mode(&song), song: Arc::new(song) }
}

fn watched(replay: Replay, names: [&'static str; 2]) -> Samples {
    rehearse(Launch::Watch(replay.into()), |game| {
        let watching = after(game, &[Right, Right, Right], 7_000);
        vec![(names[0], watching), (names[1], after(game, &[End], 7_000))]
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
    let replay = Play::new(setup).with_script(inputs).run_out().replay(request.about());
    let highway = replay_view(&replay, 40.0);
    let scene = styled(&highway, LaneStyle::Scene);
    let watched = watched(replay, ["watching-lanes", "lane-results"]);
    [vec![("highway", highway), ("scene", scene)], watched].concat()
}

fn practice() -> Samples {
    let rate = Rate::from_percent(85).expect("a rate");
    let options = LaneOptions { chart: 1, rate, auto: true, ..<_>::default() };
    let options = options.between(Some(40.0), Some(48.0)).expect("a stretch");
    rehearse(Launch::Play(request(SONGS[0].id, |_| Mode::Lanes(options))), |game| {
        let speed_up = [Esc, Down, Down, Down, Down, Enter, Esc];
        after(game, &speed_up, 30_000);
        let scene = after(game, &speed_up, 25_000);
        let panel = after(game, &[Esc, Down], 500);
        vec![
            ("practice-highway", styled(&scene, LaneStyle::Highway)),
            ("practice-scene", scene),
            ("practice-panel", panel),
        ]
    })
}

/// A player races an earlier, steadier self.
fn ghost() -> Samples {
    let request = request(SONGS[0].id, |_| Mode::Lanes(LaneOptions { chart: 1, ..<_>::default() }));
    let setup = request.play(false).expect("a playable chart").setup().clone();
    let Setup::Lanes(level) = &setup else { unreachable!("lanes were asked for") };
    rehearse(Launch::Play(request), |game| {
        let mut play = |error_ms, seconds| {
            let (opened, start) = (game.bench.now(), lane_seconds(game));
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
        vec![
            ("ghost-highway", styled(&scene, LaneStyle::Highway)),
            ("ghost-scene", scene),
            ("ghost-results", results),
        ]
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
    let players = [Player::Bot(Level::Hard), Player::Bot(Level::Hard)];
    let options = DuelOptions { players, seed: Some(1), ..<_>::default() };
    let request = request(DUEL_DEFAULT, |_| Mode::Duel(options));
    let play = request.play(false).expect("a playable duel").run_out();
    let mut replay = play.replay(request.about());
    replay.about.players[0] = Player::Human.name().into();
    let at = |later: f64, wanted: fn(&EventKind) -> bool| {
        let events = play.events().iter().skip(20);
        let time = events.clone().find(|event| wanted(&event.what)).or(events.last());
        replay_view(&replay, time.map_or(0.0, |event| seconds(event.time)) + later)
    };
    let exchange = at(0.05, |what| matches!(what, EventKind::Fired(fired) if fired.pull > 900));
    let mut training = exchange.clone();
    if let Screen::Duel(duel) = &mut training.screen {
        duel.training = true;
    }
    let samples = vec![
        ("duel-entrance", replay_view(&replay, 1.2)),
        ("duel", exchange),
        ("duel-training", training),
        ("duel-solo", at(0.1, |what| matches!(what, EventKind::Echoed { .. }))),
        ("duel-break", at(2.2, |what| matches!(what, EventKind::RoundWon { .. }))),
        ("duel-won", at(2.0, |what| matches!(what, EventKind::MatchWon { .. }))),
    ];
    [samples, watched(replay, ["watching-duel", "duel-results"])].concat()
}

/// The fullest moment of every scene, the middle of every section, and the map before each chapter.
pub fn story() -> Vec<(String, View)> {
    let home = tempfile::tempdir().expect("a scratch folder");
    let tour = StoryBot::default().tour(home.path()).expect("the story can be finished");
    tour.sights
}

fn story_opening() -> Samples {
    let home = tempfile::tempdir().expect("a scratch folder");
    let bot = StoryBot { chapters_max: 1, ..StoryBot::default() };
    let sights = bot.tour(home.path()).expect("the first chapter can be finished").sights;
    let wanted = [
        ("story-dialogue", "subway_2"),
        ("story-choice", "subway_1 choice"),
        ("story-lesson", "subway-lesson"),
        ("story-battle", "subway-battle"),
        ("story-boss", "subway-boss"),
        ("story-map", "map 2"),
    ];
    let find = |(name, sight)| Some((name, sights.iter().find(|(own, _)| own == sight)?.1.clone()));
    wanted.into_iter().filter_map(find).collect()
}
