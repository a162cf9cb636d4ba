//! Every built-in chart is fair, and as hard as its name.

use downbeat_content::songs::SONGS;
use downbeat_sim::{Chart, Ending, Input, LaneRules, LaneSetup, Lanes, Note, NoteKind, Play};
use downbeat_sim::{Position, SimState, Time, bots};

use super::score;

/// Each chart with a name to report it by.
fn charts(level: Option<&str>) -> Vec<(String, Chart)> {
    let mut charts = Vec::new();
    for song in SONGS {
        for (name, chart) in score(song).charts() {
            if level.is_none_or(|level| level == name) {
                charts.push((format!("{} {name}", song.id), chart.clone()));
            }
        }
    }
    assert!(charts.len() >= SONGS.len());
    charts
}

fn play(chart: &Chart, tap_only: bool, player: impl Fn(&LaneSetup) -> Vec<Input>) -> Lanes {
    let setup =
        LaneSetup { chart: chart.clone(), rules: LaneRules { tap_only, ..LaneRules::default() } };
    let inputs = player(&setup);
    match Play::new(setup.into()).with_script(inputs).run_out().sim().state() {
        SimState::Lanes(lanes) => lanes.clone(),
        SimState::Duel(_) => unreachable!(),
    }
}

fn count(chart: &Chart, wanted: impl Fn(NoteKind) -> bool) -> i64 {
    chart.notes().iter().filter(|note| wanted(note.kind)).count() as i64
}

#[test]
fn autoplay_is_flawless_with_and_without_key_releases() {
    for (name, chart) in charts(None) {
        for tap_only in [false, true] {
            let lanes = play(&chart, tap_only, bots::autoplay);
            let tally = lanes.tally();
            assert_eq!(tally.perfect, count(&chart, NoteKind::is_graded), "{name}");
            assert_eq!(tally.collected, count(&chart, |k| k == NoteKind::Collectible), "{name}");
            assert_eq!((tally.hurt, tally.dropped, tally.stumbles), (0, 0, 0), "{name}");
        }
    }
}

#[test]
fn a_loose_player_clears_every_easy_and_a_tight_one_every_expert() {
    for (level, spread) in [("Easy", 60), ("Expert", 15)] {
        for (name, chart) in charts(Some(level)) {
            for seed in 0..10 {
                let player = |setup: &_| bots::lane_player(setup, Time::from_millis(spread), seed);
                assert_eq!(
                    play(&chart, seed % 2 == 0, player).ending(),
                    Some(Ending::Cleared),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn a_masher_fails_every_normal() {
    for (name, chart) in charts(Some("Normal")) {
        for gap in [20, 60, 125, 250, 500, 1_000] {
            let masher = |_: &_| bots::masher(&chart, Time::from_millis(gap), gap as u64);
            assert_eq!(play(&chart, false, masher).ending(), Some(Ending::Failed), "{name}");
        }
    }
}

#[test]
fn difficulty_rises_and_the_first_easy_is_the_gentlest() {
    for song in SONGS {
        let score = score(song);
        let names: Vec<_> = score.charts().iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["Easy", "Normal", "Hard", "Expert"]);
        let counts: Vec<_> =
            score.charts().iter().map(|(_, c)| count(c, NoteKind::is_graded)).collect();
        assert!(counts.is_sorted_by(|a, b| a * 120 <= b * 100), "{}: {counts:?}", song.id);
    }
    let pace = |chart: &Chart| chart.end().micros() / count(chart, NoteKind::is_graded);
    let easy = charts(Some("Easy"));
    for (name, chart) in &easy {
        assert!(pace(chart) <= pace(&easy[0].1), "{name}");
    }
}

#[test]
fn every_chart_uses_every_lane_and_more_than_taps() {
    for (name, chart) in charts(None) {
        assert_eq!(chart.lanes(), 4);
        for lane in 0..4 {
            let share = chart.notes().iter().filter(|note| note.lane == lane).count() * 100;
            assert!(share / chart.notes().len() >= 8, "{name} neglects lane {lane}");
        }
        assert!(count(&chart, |kind| kind.end().is_some()) > 0, "{name}");
        assert!(count(&chart, |kind| kind == NoteKind::Obstacle) >= 3, "{name}");
        assert!(count(&chart, |kind| kind == NoteKind::Collectible) >= 3, "{name}");
    }
}

#[test]
fn notes_leave_each_other_room() {
    for (name, chart) in charts(None) {
        let (tempo, notes) = (chart.tempo(), chart.notes());
        let pulses = |a, b| (tempo.position_at(b) - tempo.position_at(a)).0.abs();
        assert!(notes[0].time >= tempo.time_at(tempo.bar_around(Position(0)).end), "{name}");
        let graded: Vec<_> = notes.iter().filter(|note| note.kind.is_graded()).collect();
        let is_chord = |note: &Note| graded.iter().filter(|n| n.time == note.time).count() > 1;
        for lane in 0..4 {
            let in_lane: Vec<_> = graded.iter().filter(|note| note.lane == lane).collect();
            for [a, b] in in_lane.array_windows() {
                assert!(b.time - a.end() >= Time::from_millis(100), "{name} at {}", b.time);
                assert!(a.kind == NoteKind::Tap || pulses(a.end(), b.time) >= 480, "{name}");
            }
            for prop in notes.iter().filter(|note| note.lane == lane && !note.kind.is_graded()) {
                for note in &in_lane {
                    let nearest = prop.time.clamp(note.time, note.end());
                    let room = pulses(nearest, prop.time);
                    let is_near = (nearest - prop.time).abs() <= Time::from_millis(150);
                    let crowds = room < 480 || (room < 960 && is_chord(note));
                    assert!(!is_near && !crowds, "{name} at {}", prop.time);
                }
            }
        }
    }
}

#[test]
fn obstacles_and_collectibles_seldom_need_a_press_of_their_own() {
    for (name, chart) in charts(None) {
        let rules = LaneRules { tap_only: true, ..LaneRules::default() };
        let inputs = bots::autoplay(&LaneSetup { chart: chart.clone(), rules });
        let extra = inputs.len() as i64 / 2 - count(&chart, NoteKind::is_graded);
        assert!(extra <= chart.end().micros() / 10_000_000, "{name} needs {extra}");
    }
}
