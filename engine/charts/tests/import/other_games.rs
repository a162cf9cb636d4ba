//! The public charts of Clone Hero, Quaver, BMS and Taiko, against what other readers make of them.

use std::fs;
use std::path::Path;

use downbeat_charts::{Format, Imported, NamedChart};
use downbeat_sim::{Note, NoteKind, Time};
use serde_json::Value;

const TOLERANCE: Time = Time::from_millis(1);
/// By which a guitar's hold ends before the next note in its lane.
const REST: Time = Time::from_millis(100);

/// Theirs are named as `bass/hard` or `Oni`, or not at all.
fn chart_for<'a>(song: &'a Imported, track: &str) -> &'a NamedChart {
    let name = track.replace("guitar/", "").replace("guitarcoop", "co-op").replace('/', " ");
    let found =
        song.charts.iter().find(|it| name.is_empty() || it.name.eq_ignore_ascii_case(&name));
    found.unwrap_or_else(|| panic!("{} has no {name}", song.title))
}

/// Each is `[ms, lane, kind, end ms]`.
fn notes_of(list: &Value) -> Vec<Note> {
    let time = |ms: &Value| ms.as_f64().map(|ms| Time::from_micros((ms * 1e3).round() as i64));
    let note = |note: &Value| {
        let kind = match time(&note[3]) {
            Some(end) if note[2] == "hold" => NoteKind::Hold { end },
            Some(end) => NoteKind::Roll { end },
            None => NoteKind::Tap,
        };
        Note { time: time(&note[0]).unwrap(), lane: note[1].as_u64().unwrap() as u8, kind }
    };
    let mut notes: Vec<_> = list.as_array().unwrap().iter().map(note).collect();
    notes.sort_by_key(|note| (note.lane, note.time));
    notes
}

fn check(song: &Imported, track: &str, list: &Value) {
    let (mut ours, theirs) = (chart_for(song, track).chart.notes().to_vec(), notes_of(list));
    ours.retain(|note| note.kind != NoteKind::Mine);
    ours.sort_by_key(|note| (note.lane, note.time));
    assert_eq!(ours.len(), theirs.len(), "{} {track}", song.title);
    let is_near = |a: Time, b: Time| (a - b).micros().abs() <= TOLERANCE.micros();
    for (index, (own, wanted)) in ours.iter().zip(&theirs).enumerate() {
        let next = theirs.get(index + 1).filter(|next| next.lane == wanted.lane);
        let limit = next.filter(|_| song.format == Format::CloneHero).map(|next| next.time - REST);
        let end = limit.map_or(wanted.end(), |limit| wanted.end().min(limit).max(wanted.time));
        let is_same = (own.lane, own.kind.name()) == (wanted.lane, wanted.kind.name())
            && is_near(own.time, wanted.time)
            && is_near(own.end(), end);
        assert!(is_same, "{} {track}: {own:?} should be {wanted:?}", song.title);
    }
}

#[test]
#[ignore = "needs the public charts in DOWNBEAT_TEST_DATA"]
fn public_charts_of_the_other_games() {
    let data = std::env::var_os("DOWNBEAT_TEST_DATA").expect("DOWNBEAT_TEST_DATA is not set");
    let mut count = 0;
    for entry in fs::read_dir(Path::new(&data).join("more-charts")).unwrap() {
        let path = entry.unwrap().path();
        let Ok(json) = fs::read(path.with_added_extension("expected.json")) else { continue };
        let expected: Value = serde_json::from_slice(&json).unwrap();
        let song = downbeat_charts::read(&path).unwrap();
        match expected["tracks"].as_object() {
            Some(tracks) => tracks.iter().for_each(|(track, list)| check(&song, track, list)),
            None => check(&song, "", &expected["notes"]),
        }
        count += 1;
    }
    assert!(count > 0, "no charts in more-charts");
}
