//! What every parser owes its caller, whatever bytes it is given.

use std::fmt::Display;
use std::path::Path;

use downbeat_fuzz::{Case, Finding, Property};
use downbeat_sim::bots::autoplay;
use downbeat_sim::{ReplayInfo, Chart, LaneRules, LaneSetup, Play, Rate, Replay, TempoMap, Time};

/// Longer charts would spend the run on playing, and not on parsing.
const NOTES_PLAYED_MAX: usize = 200;

/// An error or a title is one line, with nothing in it that controls a terminal.
pub fn check_shown(text: impl Display) {
    let text = text.to_string();
    assert!(!text.contains(char::is_control), "{text:?} is not safe to show");
}

/// Asks what the screens ask of a tempo map.
pub fn check_tempo(tempo: &TempoMap, around: Time) {
    let position = tempo.position_at(around);
    assert!(tempo.bar_around(position).contains(&position), "{around} lies outside its bar");
    std::hint::black_box((tempo.count_at(position), tempo.next_bar(around)));
}

/// A chart that was accepted can be sped up, played and recorded.
pub fn check_chart(chart: &Chart) {
    check_tempo(chart.tempo(), chart.end());
    if chart.notes().len() > NOTES_PLAYED_MAX {
        return;
    }
    for rate in [Rate::SLOWEST, Rate::FASTEST] {
        chart.at_rate(rate).err().into_iter().for_each(check_shown);
    }
    let setup = LaneSetup { chart: chart.clone(), rules: LaneRules::default() };
    let script = autoplay(&setup);
    let replay = Play::new(setup.into()).with_script(script).run_out().replay(ReplayInfo::default());
    assert_eq!(Replay::decode(&replay.encode()), Ok(replay));
}

/// Every timing property. A failure is printed shrunk.
pub fn check_play(case: Case) {
    if let Some(finding) = Finding::in_case(case, &Property::ALL) {
        panic!("{finding}");
    }
}

/// Imports `bytes` as a file called `name`.
pub fn check_import(name: &str, bytes: &[u8]) {
    let song = match downbeat_charts::read_bytes(Path::new(name), bytes) {
        Ok(song) => song,
        Err(error) => return check_shown(error),
    };
    [&song.title, &song.artist].into_iter().chain(&song.skipped).for_each(check_shown);
    check_tempo(&song.tempo, song.preview.unwrap_or_default());
    assert!(song.charts.len() + song.skipped.len() > 0, "a song has no chart, and no reason why");
    for named in &song.charts {
        [&named.name, &named.style].into_iter().for_each(check_shown);
        assert!(!named.chart.notes().is_empty(), "a chart has no notes");
        check_chart(&named.chart);
    }
}
