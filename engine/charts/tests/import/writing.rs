//! Charts written as .sm text, and their rating.

use downbeat_charts::{difficulty, write_sm};
use downbeat_sim::{BeatNanos, Chart, Note, NoteKind, Position, Tempo, TempoMap, Time};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{import, seeded};

fn steady() -> TempoMap {
    TempoMap::steady(BeatNanos::from_bpm(140), Time::from_millis(250)).unwrap()
}

#[test]
fn the_text_is_tidy() {
    let tempo = steady();
    let at = |pulses| tempo.time_at(Position(pulses));
    let notes = vec![
        Note { time: at(0), lane: 0, kind: NoteKind::Hold { end: at(1_920) } },
        Note { time: at(3_840 + 480), lane: 3, kind: NoteKind::Tap },
    ];
    let chart = Chart::new(4, notes, tempo.clone()).unwrap();
    let (title, charts) = (r"Re:Tide; a//b \ #1", [("Easy".to_owned(), chart)]);
    let text = write_sm(title, "Moon", "a.ogg", &tempo, &charts);
    assert!(text.contains("#OFFSET:-0.250000;\n#BPMS:0.000=140;\n"), "{text}");
    let rows = "2000 0000 3000 0000 , 0000 0001 0000 0000 0000 0000 0000 0000 ; ";
    assert!(text.ends_with(&rows.replace(' ', "\n")), "{text}");
    let song = import("a.sm", text).unwrap();
    assert_eq!((song.title.as_str(), song.charts[0].name.as_str()), (title, "Easy"));
}

/// Each change is the pulses since the last, a beat's length, and how late it comes and long it stops.
fn tempo_map(start: i64, changes: &[(i64, i64, i64, i64)]) -> TempoMap {
    let mut tempos = steady().tempos().to_vec();
    tempos[0].time = Time::from_micros(start);
    for &(pulses, nanos, late, stop) in changes {
        let last = tempos[tempos.len() - 1];
        let position = last.position + Position(pulses);
        let due = TempoMap::new(vec![last]).unwrap().time_at(position);
        let time = (due + Time::from_micros(late)).max(last.time + last.stop);
        let (stop, beat) = (Time::from_micros(stop), BeatNanos(nanos));
        tempos.push(Tempo { position, time, stop, beat, ..last });
    }
    TempoMap::new(tempos).unwrap()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn reading_it_back_gives_the_same_notes(
        start in -3_000_000..3_000_000i64,
        changes in vec(
            (
                prop_oneof![(1..16i64).prop_map(|beats| beats * 960), 1..9_000i64],
                200_000_000..1_500_000_000i64,
                prop_oneof![Just(0), -300_000..300_000i64],
                prop_oneof![3 => Just(0), 1 => 0..500_000i64],
            ),
            0..30,
        ),
        steps in vec((1..60i64, 0..4u8, 0..3i64), 1..300),
    ) {
        let tempo = tempo_map(start, &changes);
        let (mut row, mut notes) = (-300, Vec::<Note>::new());
        for (gap, lane, length) in steps {
            let [time, end] = [gap, gap + length].map(|rows| tempo.time_at(Position((row + rows) * 20)));
            row += gap + length;
            let kind = if end > time { NoteKind::Hold { end } } else { NoteKind::Tap };
            // A jump in the map gives many rows one time.
            if notes.last().is_none_or(|last| time - last.end() > Time::from_millis(1)) {
                notes.push(Note { time, lane, kind });
            }
        }
        let chart = Chart::new(4, notes.clone(), tempo.clone()).unwrap();
        let song = import("a.sm", write_sm("", "", "", &tempo, &[("Hard".into(), chart)])).unwrap();
        let read = song.charts[0].chart.notes();
        prop_assert_eq!(read.len(), notes.len());
        for (a, b) in read.iter().zip(&notes) {
            let error = (a.time - b.time).abs().max((a.end() - b.end()).abs());
            prop_assert!(error <= Time::from_micros(500) && a.lane == b.lane, "{a:?} for {b:?}");
        }
    }
}

/// The stars of `rows` rows that go through `pattern`, whose digits are the lanes of each.
fn stars(pattern: &str, gap_millis: i64, rows: i64) -> f32 {
    let notes = (0..rows).zip(pattern.split(' ').cycle()).flat_map(|(row, lanes)| {
        let time = Time::from_millis(row * gap_millis);
        lanes.bytes().map(move |digit| Note { time, lane: digit - b'0', kind: NoteKind::Tap })
    });
    difficulty(&Chart::new(4, notes.collect(), steady()).unwrap())
}

#[test]
fn speed_jacks_chords_and_length_each_add_stars() {
    let stream = stars("0 1 2 3", 125, 800);
    assert!((3.0..5.0).contains(&stream), "{stream}");
    assert!(stars("0 1 2 3", 1_000, 90) < 1.0 && stars("01 23", 70, 2_000) > 8.0);
    let harder =
        [stars("0 1 2 3", 100, 800), stars("0 0 1 1", 125, 800), stars("02 1 3", 125, 800)];
    assert!(harder.iter().all(|&stars| stars > stream * 1.05), "{harder:?}");
    assert!((stream * 1.05..stream * 1.2).contains(&stars("0 1 2 3", 125, 8_000)));
    assert_eq!(stars("0", 1, 0), 0.0);
}
