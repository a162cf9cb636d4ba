//! Reading scores: what the notation means, and what a mistake is told.

use downbeat_content::songs::SONGS;
use downbeat_sim::{NoteKind, Time};

use crate::{SCORE_BYTES_MAX, Score};

const HEAD: &str = "tempo 60\ntrack t piano part=lead\nchart Expert chords=0\n";

fn parse(body: &str) -> Score {
    Score::parse(&format!("{HEAD}{body}\norder s")).unwrap()
}

/// The millisecond, lane and kind of each note that is graded.
fn notes(body: &str) -> Vec<(i64, u8, &'static str)> {
    let score = parse(body);
    let graded = score.charts()[0].1.notes().iter().filter(|note| note.kind.is_graded());
    graded.map(|note| (note.time.micros() / 1_000, note.lane, note.kind.name())).collect()
}

#[test]
fn a_word_is_a_beat_shared_among_its_steps() {
    let times = |body| notes(body).into_iter().map(|note| note.0).collect::<Vec<_>>();
    assert_eq!(times("section s 1\nt c4 .d4 e4f4g4 -.a4."), [0, 1500, 2000, 2333, 2666, 3500]);
    assert_eq!(times("section s 1\nt c4 d4"), [0, 2000]);
    assert_eq!(times("section s 1\nswing 75\nt c4d4 e4f4g4 . ."), [0, 750, 1000, 1333, 1666]);
    assert_eq!(times("section s 2\nbeats 3\nt . c4 . & . . d4"), [1000, 2000, 4000, 5000]);
}

#[test]
fn lanes_follow_pitch_and_holds_follow_sustains() {
    let rising = notes("section s 2\nt c4 d4 e4 f4 | f4~ - c4 -");
    let taps = [(0, 0, "tap"), (1000, 1, "tap"), (2000, 2, "tap"), (3000, 3, "tap")];
    assert_eq!(rising[..4], taps);
    assert_eq!(rising[4..], [(4000, 3, "roll"), (6000, 0, "hold")]);
}

#[test]
fn a_bar_that_returns_has_the_same_lanes() {
    let notes = notes("section s 3\nt e4 g4 f4 e4 | c5 d5 e5 g5 | e4 g4 f4 e4");
    let lanes: Vec<_> = notes.iter().map(|note| note.1).collect();
    assert_eq!(lanes[..4], lanes[8..]);
}

#[test]
fn lanes_can_be_written_by_hand() {
    let score = parse("section s 2\nt c4 d4 e4 - | f4\nexpert k (df) j - | d~ - f! k?");
    let notes = score.charts()[0].1.notes().iter().map(|note| (note.lane, note.kind));
    let [hold, roll] = [3_500, 5_500].map(Time::from_millis);
    let kinds = [
        (3, NoteKind::Tap),
        (0, NoteKind::Tap),
        (1, NoteKind::Tap),
        (2, NoteKind::Hold { end: hold }),
        (0, NoteKind::Roll { end: roll }),
        (1, NoteKind::Obstacle),
        (3, NoteKind::Collectible),
    ];
    assert_eq!(notes.collect::<Vec<_>>(), kinds);
}

#[test]
fn shorthand_sounds_as_it_would_written_out() {
    let pairs = [
        ("phrase p c4 d4\nsection s 3\nt @p +12 *2 | %", "section s 3\nt c5 d5 | c5 d5\n| c5 d5"),
        ("section s 1\nchords Am - F/A G7\nt 1 X 5, 7", "section s 1\nt a3 (a3c4e4a4) c3 f4"),
        ("section s 1\nchords C G\nt A -B - .", "section s 1\nt g3 -b3 - ."),
        ("section r 1\nt c4\nsection s like r\ntranspose 2", "section s 1\nt d4"),
        ("section r 1\nt c4\nsection s like r\nt e4\nt g4", "section s 1\nt (e4g4)"),
    ];
    for (short, long) in pairs {
        assert!(parse(short).render() == parse(long).render(), "{short}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_cause() {
    let mistakes = [
        ("tempo fast", "line 4: the tempo must be from 30 to 300, not `fast`"),
        ("gain NaN", "line 4: the gain must be from -30 to 30, not `NaN`"),
        ("track u kazoo", "line 4: the instrument must be one of piano, "),
        ("track u bass loud", "line 4: write an option as name=value, not `loud`"),
        ("track Order bass", "line 4: the name `order` is taken"),
        ("t c4", "line 4: this line belongs under a `section`"),
        ("\u{1b}[2J", "line 4: `[2J` is not a keyword"),
        ("phrase p c4 d4 e4\nsection s 1\nt @p", "line 4: a bar has 3 words, which do not share"),
        ("phrase p @p", "line 4: no phrase above is named `p`"),
        ("section s 1\nt c4c4c4c4c4c4c4", "line 5: `c4c4c4c4c4c4c4` cuts a beat into 7 steps"),
        ("section s 1\nt (c4 e4)", "line 5: `(c4` lacks its `)`"),
        ("section s 4\nt c4 | c4 | c4", "line 5: the line has 3 bars, which do not fill"),
        ("section s 1\nt 1", "line 5: `1` is no note, and the section has no `chords`"),
        ("section s 1\nt c", "line 5: the note `c` needs an octave"),
        ("section s 1\nt c9", "line 5: a note lies outside c0 to c8"),
        ("section s 1\nchords Cx", "line 5: `Cx` is not a chord"),
        (
            "section s 1\nt c4 .\nExpert d f",
            "line 6: no lead track plays a note on the section's beat 3",
        ),
        ("section s 1\nt .", "line 6: a chart has no notes"),
        ("section s 1\norder [ s", "line 5: the loop's `[` has no `]`"),
        ("section s 2\nshape solo", "line 5: a passage must be one of verse, rest, fill, chorus"),
        ("section s 2\nshape fill=3", "line 5: a bar of this section must be from 1 to 2"),
        ("section s 2\nshape rest=2..1", "line 5: bar 1 comes before bar 2"),
        ("section z 1", "line 5: no section above is named `s`"),
    ];
    for (body, told) in mistakes {
        let error = Score::parse(&format!("{HEAD}{body}\norder s")).unwrap_err().to_string();
        assert!(error.starts_with(told), "{error}");
    }
    assert_eq!(Score::parse("").unwrap_err().line, 1);
}

#[test]
fn a_score_cannot_expand_without_bound() {
    let bar = ("(c4e4g4)".repeat(16) + " ").repeat(4);
    let dense = format!("{HEAD}section s 20\ntempo 300\nt {bar}");
    let bombs = [
        (format!("{HEAD}phrase a c4\nphrase b @a *64\nphrase c @b *64"), "at most 256 bars"),
        (format!("{dense}\norder{}", " s".repeat(200)), "more than 100000 notes"),
        (format!("{dense}{}\norder [ s ]", format!("& {bar}").repeat(6)), "notes a second"),
        (format!("{HEAD}section s 200\nt (c4d4e4f4g4a4b4c5d5e5)~\norder s"), "more than 100000"),
        (format!("{HEAD}section s 256\nt c4\norder s s"), "more than 20 minutes"),
        (" ".repeat(SCORE_BYTES_MAX + 1), "larger than"),
    ];
    for (text, told) in bombs {
        let error = Score::parse(&text).unwrap_err();
        assert!(error.cause.contains(told), "{error}");
    }
}

#[test]
fn a_score_reads_the_same_however_it_was_saved() {
    let text = SONGS[0].score;
    let saved = text.replace("  ", "\t").replace("tempo", "Tempo").replace("@hook", "@HOOK");
    let saved = format!("\u{feff}{}", saved.replace('\n', " \r\n\r\n"));
    let [clean, saved] = [text, &saved].map(|text| Score::parse(text).unwrap());
    assert_eq!((clean.title(), clean.charts()), (saved.title(), saved.charts()));
}

#[test]
fn the_example_in_the_guide_plays() {
    let guide = include_str!("../../../../docs/writing-songs.md");
    let example = guide.split("```").find_map(|block| block.strip_prefix("text")).unwrap();
    assert_eq!(Score::parse(example).unwrap().charts().len(), 2);
}

#[test]
fn no_mutation_of_a_song_panics_or_escapes_the_limiter() {
    let pieces: Vec<_> =
        "| & ( ) - . ~ / ^ * ! ,,, ''' @ % = .. [ ] \n é 0 9 300 -36 c0 c8 X y like"
            .split(' ')
            .chain([
                " ",
                "",
                "\ntempo 300..30\n",
                "\nbeats 1\n",
                "\nswing 75\n",
                "\ntranspose 12\n",
            ])
            .collect();
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let mut read = 0;
    for round in 0..4_000 {
        let mut text = SONGS[round % SONGS.len()].score.to_owned();
        for _ in 0..=below(2) {
            let at = text.floor_char_boundary(below(text.len()));
            let cut = at..text.floor_char_boundary(at + below(3));
            text.replace_range(cut, pieces[below(pieces.len())]);
        }
        match Score::parse(&text) {
            Err(error) => assert!((1..=text.lines().count()).contains(&error.line)),
            Ok(score) => {
                read += 1;
                if read % 25 == 0 {
                    let (mut stem, mut out) = (score.stems().remove(0), [[0.0; 2]; 4_096]);
                    stem.seek(below(stem.frames() as usize) as u64);
                    stem.read(&mut out);
                    assert!(out.as_flattened().iter().all(|sample| sample.abs() < 2.0));
                }
            }
        }
    }
    assert!(read > 200, "only {read} mutations were still songs");
}
