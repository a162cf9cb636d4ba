//! Real people's plays, through the rules and through the real binary. Run with `--nocapture` to
//! see their margins.

use std::time::{Duration, Instant};
use std::{fs, thread};

use downbeat_sim::{Action, Chart, Ending, LaneRules, LaneSetup, Play, SimState, Tally, Time};
use serde_json::Value;

use crate::support::osu_play::OsuPlay;
use crate::support::pty::downbeat;
use crate::support::{Home, public};

const RESULTS: &str = "Play again";

/// How it ended, its tally, and the least health that it had.
fn judged(play: &OsuPlay, chart: &Chart, rules: LaneRules) -> (Option<Ending>, Tally, i64) {
    let level = LaneSetup { chart: chart.clone(), rules };
    let play = Play::new(level.into()).with_script(play.inputs.clone()).run_out();
    let SimState::Lanes(lanes) = play.sim().state() else { panic!("a duel") };
    (lanes.ending(), *lanes.tally(), play.events().iter().map(|event| event.meter).min().unwrap())
}

#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn every_good_play_clears_and_none_comes_near_a_stumble() {
    let plays = OsuPlay::all();
    let good: Vec<_> =
        plays.iter().filter(|(_, it)| it.accuracy >= 9_500 || it.misses() == 0).collect();
    assert!(good.len() >= 40);
    let (mut health, mut strays) = (i64::MAX, 0);
    for (file, play) in &good {
        let song = downbeat_charts::read(&play.chart).unwrap();
        let chart = song.charts[0].chart.at_rate(play.rules.rate).unwrap();
        for tap_only in [false, true] {
            let rules = LaneRules { tap_only, ..LaneRules::default() };
            let (ending, tally, lowest) = judged(play, &chart, rules);
            assert_eq!((ending, tally.stumbles), (Some(Ending::Cleared), 0), "{file:?} {tap_only}");
            let stumbles = |strays_to_stumble| {
                judged(play, &chart, LaneRules { strays_to_stumble, ..rules }).1.stumbles > 0
            };
            while stumbles(strays + 1) {
                strays += 1;
            }
            health = health.min(lowest);
        }
    }
    println!(
        "{} of {} plays: health {health} at least, {strays} strays at most",
        good.len(),
        plays.len()
    );
    // Other people will be less tidy than these.
    assert!(2 * strays <= LaneRules::default().strays_to_stumble, "{strays} strays");
}

/// A copy of the chart in `home`, with silence for its music.
fn copy_with_silence(play: &OsuPlay, home: &Home, seconds: u32) {
    let renamed = |line| match line {
        _ if str::starts_with(line, "AudioFilename") => "AudioFilename: silence.wav",
        line => line,
    };
    let chart = fs::read_to_string(&play.chart).unwrap();
    fs::write(home.file("chart.osu"), chart.lines().map(renamed).collect::<Vec<_>>().join("\n"))
        .unwrap();
    let (bits_per_sample, sample_format) = (16, hound::SampleFormat::Int);
    let spec = hound::WavSpec { channels: 1, sample_rate: 8_000, bits_per_sample, sample_format };
    let mut wav = hound::WavWriter::create(home.file("silence.wav"), spec).unwrap();
    (0..8_000 * seconds).for_each(|_| wav.write_sample(0_i16).unwrap());
    wav.finalize().unwrap();
}

/// Plays the inputs in the real binary, taking the song to start `lead_in` after its first frame.
/// Returns the recorded replay.
fn play_live(play: &OsuPlay, home: &Home, lead_in: Time) -> Value {
    const KEYS: [char; 7] = ['s', 'd', 'f', ' ', 'j', 'k', 'l'];
    let arguments = ["play", &home.file("chart.osu"), "--record", &home.file("play.replay")];
    let mut game = downbeat(arguments).home(home.path()).size(80, 24).spawn();
    game.wait_for(crate::terminal::PLAYING);
    let first_frame = Instant::now();
    for input in play.inputs.iter().take_while(|_| !game.text().contains(RESULTS)) {
        let Action::Lane(lane) = input.action else { continue };
        let at = first_frame + Duration::from_micros((lead_in + input.time).micros().max(0) as u64);
        thread::sleep(at.saturating_duration_since(Instant::now()));
        let key = KEYS[usize::from(lane)];
        if input.down { game.down(key) } else { game.up(key) }
    }
    game.wait_for(RESULTS);
    game.send("\x03");
    assert!(game.finish().success());
    home.json(&["replay", "show", "play.replay"])
}

/// How much later than in the original each press was recorded.
fn delays(play: &OsuPlay, replay: &Value) -> Vec<Time> {
    let recorded = replay["inputs"].as_array().unwrap().iter().filter(|it| it["down"] == true);
    let sent = play.inputs.iter().filter(|input| input.down);
    let time = |input: &Value| Time::from_micros((input["time_ms"].as_f64().unwrap() * 1e3) as i64);
    recorded.zip(sent).map(|(recorded, sent)| time(recorded) - sent.time).collect()
}

/// This 100% play warms up so hard that counting those presses kills it before its first note.
#[test]
#[ignore = "needs DOWNBEAT_TEST_DATA"]
fn a_flawless_play_that_warms_up_clears_live() {
    let (play, home) = (OsuPlay::read(&public("plays/circles-7k/02.json")), Home::new());
    assert_eq!((play.accuracy, play.misses()), (10_000, 0));
    copy_with_silence(&play, &home, 56);
    let mut lead_in = Time::from_millis(700);
    for tries_left in (0..4).rev() {
        let replay = play_live(&play, &home, lead_in);
        let (result, mut delays) = (&replay["result"], delays(&play, &replay));
        delays.sort();
        let delay = delays[delays.len() / 2];
        println!("{} presses, {delay} late: {result}", delays.len());
        let is_clean = result["outcome"] == "cleared" && result["stumbles"] == 0;
        // The screen has no clock to play by, and a busy machine draws its first frame late.
        if !is_clean && delay.abs() > Time::from_millis(30) && tries_left > 0 {
            lead_in -= delay;
            continue;
        }
        assert!(is_clean && result["tap_only"] == false && result["no_fail"] == false, "{result}");
        // The last chord may end the level before all of its keys are in.
        assert!(delays.len() + 4 >= play.inputs.iter().filter(|input| input.down).count());
        return;
    }
}
