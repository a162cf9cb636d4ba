//! Where notes are shown under scroll changes and mods.

use std::fs;

use downbeat_sim::{Rate, Replay, Time};
use downbeat_view::{LaneScene, Screen};

use crate::player::*;

/// A note is on the highway for this long at the usual speed.
const APPROACH: f32 = 1.1;

/// An autoplay of these rows at 60 BPM, from 0 s on.
fn autoplay(tags: &str, rows: &str, options: LaneOptions) -> Replay {
    let home = Home::new();
    let chart = home.song(&["1000"]).with_extension("ssc");
    let head = format!("#MUSIC:clicks.wav;#BPMS:0=60;{tags}#NOTEDATA:;#STEPSTYPE:dance-single;");
    fs::write(&chart, format!("{head}#NOTES:\n{}\n;", rows.replace(' ', "\n"))).unwrap();
    let mode = Mode::Lanes(LaneOptions { auto: true, ..options });
    let request = Request { song: Song::read(&chart).unwrap().into(), mode };
    let play = request.play(false).unwrap().run_out();
    Replay::decode(&play.replay(request.about()).encode()).unwrap()
}

fn scene_at(replay: &Replay, seconds: f64) -> LaneScene {
    let Screen::Lanes(scene) = replay_view(replay, seconds).screen else { panic!("a duel") };
    *scene
}

/// Of each note in sight, in hundredths of a second at the usual speed.
fn distances(replay: &Replay, seconds: f64) -> Vec<i32> {
    let notes = scene_at(replay, seconds).notes.into_iter();
    notes.map(|note| (note.ahead * APPROACH * 100.0).round() as i32).collect()
}

const FOUR: &str = "0100 0010 0001 1000";

#[test]
fn scroll_changes_move_the_notes_at_any_rate_and_change_no_result() {
    let (tags, usual) = ("#SCROLLS:0=1,1=0.25;", LaneOptions::default());
    let (slowed, plain) = (autoplay(tags, FOUR, usual), autoplay("", FOUR, usual));
    assert_eq!([&slowed, &plain].map(|it| distances(it, 0.5)), [vec![50, 75, 100], vec![50]]);
    assert_eq!((slowed.hash, &slowed.about.song), (plain.hash, &plain.about.song));
    let lines = scene_at(&slowed, 0.5).lines;
    assert!(
        scene_at(&slowed, 0.5)
            .notes
            .iter()
            .all(|it| lines.iter().any(|line| line.ahead == it.ahead))
    );

    let fast = autoplay(tags, FOUR, LaneOptions { rate: Rate::FASTEST, ..usual });
    assert_eq!(distances(&fast, 0.245), [26, 38, 51]);
    let stretch = Some([Time::ZERO, Time::from_seconds(4)]);
    let practised = autoplay(tags, FOUR, LaneOptions { practice: true, stretch, ..usual });
    assert_eq!(distances(&practised, 0.5), [50, 75, 100]);
    let constant = autoplay(tags, FOUR, LaneOptions { constant_speed: true, ..usual });
    assert_eq!(distances(&constant, 0.5), [50]);
}

#[test]
fn a_note_beyond_one_that_is_out_of_sight_is_found_when_the_chart_runs_backwards() {
    let replay = autoplay("#SCROLLS:0=4,1=-1.5,2=-1;", FOUR, LaneOptions::default());
    assert_eq!(distances(&replay, 0.5), [50]);
}

#[test]
fn absurd_velocities_show_few_notes_and_each_on_the_line_when_it_is_due() {
    let rows = vec!["1111 ".repeat(192); 8].join(", ");
    let wild: Vec<_> = (0..1_500)
        .map(|n| format!("{}={}", f64::from(n) / 48.0, [1e9, 0.0, -1e9][n as usize % 3]))
        .collect();
    let wild = format!("#SCROLLS:{};", wild.join(","));
    for tags in ["#SCROLLS:0=0;", "#SCROLLS:0=-1;", "#SPEEDS:0=0;", "#SPEEDS:0=1e30;", &wild] {
        let mut replay = autoplay(tags, &rows, LaneOptions::default());
        replay.inputs.clear();
        let notes = scene_at(&replay, 0.0).notes;
        assert!(notes.len() <= 2_048, "{} notes", notes.len());
        assert!(notes.iter().all(|note| (-0.3..=1.0).contains(&note.ahead)));
        assert_eq!(notes[0].ahead, 0.0);
    }
}

#[test]
fn hidden_and_sudden_veil_heads_and_cut_holds() {
    let seen = |hidden, sudden, seconds| {
        let replay =
            autoplay("", "0000 2000 3000 0000", LaneOptions { hidden, sudden, ..<_>::default() });
        let note = scene_at(&replay, seconds).notes[0];
        (note.opacity(), note.body().map(|ends| ends.map(|end| (end * 100.0).round() as i32)))
    };
    assert_eq!(seen(false, false, 0.89), (1.0, Some([10, 101])));
    assert_eq!(seen(true, false, 0.89), (0.0, Some([32, 101])));
    assert_eq!(seen(false, true, 0.89), (1.0, Some([10, 64])));
    assert_eq!(seen(false, true, 0.0), (0.0, None));
    assert_eq!(seen(true, true, 0.45), (1.0, Some([50, 64])));
}
