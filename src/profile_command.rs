//! `profile`, as text and as JSON. Programs depend on the JSON's names.

use anyhow::Result;
use downbeat_library::{Folders, LaneAccuracy, LaneTally, Pattern, Profile, ProfilePlay};
use downbeat_library::{Suggestion, YARDSTICK, replays};
use downbeat_text::{capitalised, counted, early_or_late, millis, percent, printable};
use serde_json::{Value, json};

use crate::song_commands::open_library;
use crate::{complain, progress, say};

/// Of each list, in text.
const LINES_MAX: usize = 10;

pub fn show(as_json: bool) -> Result<()> {
    let folders = Folders::find()?;
    let library = open_library(&folders);
    library.check_keeping()?;
    if let unread @ 1.. = progress::showing("Measuring plays", |it| library.measure_plays(it))? {
        complain(format_args!("left out, with no replay to measure: {}", counted(unread, "score")));
    }
    let profile = library.profile()?;
    let training = match profile.weakest() {
        Some(pattern) => {
            let songs = progress::showing("Reading new songs", |it| library.song_index(it))?;
            std::mem::take(&mut library.training(&songs, &profile)?[pattern as usize])
        }
        None => Vec::new(),
    };
    match profile.plays {
        _ if as_json => say(as_value(&profile, &training, &folders)),
        0 => say("No rating yet. Clear a chart to get one."),
        _ => say(lines(&profile, &training).iter().map(printable).collect::<Vec<_>>().join("\n")),
    }
}

fn lines(profile: &Profile, training: &[Suggestion]) -> Vec<String> {
    let (plays, judge) = (counted(profile.plays, "play"), YARDSTICK.title());
    let mut lines =
        vec![format!("Skill rating {:.2}, from {plays} measured by {judge}", profile.rating)];
    let mut section = |title: &str, rows: Vec<String>| {
        lines.extend(
            (!rows.is_empty()).then(|| [String::new(), title.into()]).into_iter().flatten(),
        );
        lines.extend(rows.into_iter().take(LINES_MAX).map(|row| format!("  {row}")));
    };
    let strength = |pattern: Pattern| {
        let rating = profile.strengths[pattern as usize].map(|it| format!("{:5.2}", it.rating));
        let note = if profile.weakest() == Some(pattern) { "  weakest" } else { "" };
        format!(
            "{:<11}{}{note}",
            capitalised(pattern.name()),
            rating.unwrap_or("not played".into())
        )
    };
    section("Patterns", Pattern::ALL.map(strength).into());
    for accuracy in &profile.lanes {
        let (lanes, plays) =
            (counted(accuracy.lanes.len(), "lane"), counted(accuracy.plays, "play"));
        section(&format!("{lanes}, over the last {plays}"), lane_lines(accuracy));
    }
    let play =
        |ProfilePlay { worth, accuracy, played_at, title, chart, rate, .. }: &ProfilePlay| {
            let (accuracy, date) = (percent(*accuracy), played_at.get(..10).unwrap_or_default());
            format!("{worth:5.2} {accuracy:>8}  {date}  {rate}  {title} · {chart}")
        };
    section("Top plays", profile.top.iter().map(play).collect());
    section("Recent plays", profile.recent.iter().map(play).collect());
    if let Some(pattern) = profile.weakest() {
        let suggestion = |Suggestion { song, title, chart, facts }: &Suggestion| {
            let (stars, share) = (facts.stars, facts.percents[pattern as usize]);
            format!("{stars:4.1} stars {share:>3}% {}  {title} · {chart} ({song})", pattern.name())
        };
        section(&format!("To train {}", pattern.name()), training.iter().map(suggestion).collect());
    }
    lines
}

fn lane_lines(accuracy: &LaneAccuracy) -> Vec<String> {
    let lanes = accuracy.lanes.iter().map(|lane| lane.accuracy().map_or("–".into(), percent));
    let hand = |(name, tally): (&str, LaneTally)| {
        Some(format!(
            "{name:<11}{}, {}",
            percent(tally.accuracy()?),
            early_or_late(tally.mean_error())
        ))
    };
    let hands = ["Left hand", "Right hand"].into_iter().zip(accuracy.hands()).filter_map(hand);
    [lanes.collect::<Vec<_>>().join("  ")].into_iter().chain(hands).collect()
}

fn as_value(profile: &Profile, training: &[Suggestion], folders: &Folders) -> Value {
    let rounded = |figure: f32| (f64::from(figure) * 1e3).round() / 1e3;
    let key = |pattern: Pattern| pattern.name().replace(' ', "_");
    let play = |play: &ProfilePlay| {
        let replay = Some(replays::own_path(folders, &play.replay)).filter(|file| file.is_file());
        json!({
            "song": play.song,
            "title": play.title,
            "chart": play.chart,
            "lanes": play.lanes,
            "rate": f64::from(play.rate.percent()) / 100.0,
            "stars": rounded(play.stars),
            "accuracy": play.accuracy as f64 / 100.0,
            "worth": rounded(play.worth),
            "adds": rounded(play.adds),
            "replay": replay.as_ref().map(|file| file.to_string_lossy()),
            "played_at": play.played_at,
        })
    };
    let tally = |tally: &LaneTally| {
        let accuracy = tally.accuracy().map(|it| it as f64 / 100.0);
        json!({"notes": tally.notes, "accuracy": accuracy, "mean_error_ms": millis(tally.mean_error())})
    };
    let lanes = |accuracy: &LaneAccuracy| {
        let ([left, right], each) =
            (accuracy.hands(), Value::from_iter(accuracy.lanes.iter().map(tally)));
        json!({"lanes": accuracy.lanes.len(), "plays": accuracy.plays, "each": each, "left": tally(&left), "right": tally(&right)})
    };
    let suggestion = |Suggestion { song, title, chart, facts }: &Suggestion| json!({"song": song, "title": title, "chart": chart, "lanes": facts.lanes, "stars": rounded(facts.stars)});
    let strength =
        |it: Pattern| (key(it), profile.strengths[it as usize].map(|it| rounded(it.rating)));
    let history =
        profile.history.iter().map(|it| json!({"at": it.time(), "rating": rounded(it.rating)}));
    json!({
        "rating": rounded(profile.rating),
        "judge": YARDSTICK.name(),
        "plays": profile.plays,
        "history": Value::from_iter(history),
        "top": Value::from_iter(profile.top.iter().map(play)),
        "recent": Value::from_iter(profile.recent.iter().map(play)),
        "lanes": Value::from_iter(profile.lanes.iter().map(lanes)),
        "patterns": Value::from_iter(Pattern::ALL.map(strength)),
        "weakest": profile.weakest().map(key),
        "training": Value::from_iter(training.iter().map(suggestion)),
    })
}
