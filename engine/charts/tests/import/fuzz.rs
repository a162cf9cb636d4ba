//! Damaged files give a safe song or a one-line error, and never a panic.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::bad_input::{check_refused, shown};
use crate::files::folder;
use crate::frets::{GUITAR, TEMPO, midi, song_folder};
use crate::{clone_hero, import, osu, osz, quaver, seeded};

const SM: &str = "#TITLE:潮\\;;#ARTIST:Moon;#SAMPLESTART:1:2;#OFFSET:0.1;\n\
    #BPMS:0=120,2=-120,3=90,6=1e8,7=200;#STOPS:1=0.5,2=1,5=-0.4;#DELAYS:3=0.1;\n\
    #NOTES:dance-routine:a:Hard:3:0:\n2001\n0M4[1]0\n3000\nL030\n,// b\n1\n1\n1\n&\n01\n,\n2\n3\n;";
const SSC: &str = "#VERSION:0.83;#BPMS:0=120,4=60;#WARPS:1=2,2=2;#STOPS:2=1;#DELAYS:3=1;\n\
    #FAKES:5=1;#TIMESIGNATURES:0=3=4,3=7=8;\n#NOTEDATA:;#STEPSTYPE:x;#NOTES:\n21\n01\n31\n11\n,11;\n\
    #NOTEDATA:;#STEPSTYPE:pump-single;#OFFSET:2;#BPMS:0=99,1=9;#NOTES2:\n4\n0{1|s|0|0}x\n,\n3\n;";

const BMS: &str = "#TITLE 潮 [a]\n#ARTIST a obj:b\n#BPM 99\n#BPM01 9e5\n#STOP01 48\n#SCROLL01 -2\n\
    #WAV01 a\n#LNOBJ ZZ\n#RANDOM 2\n#IF 1\n#00102:0.3\n#ELSE\n#SWITCH 1\n#CASE 1\n#SKIP\n#ENDIF\n\
    #00108:0001\n#00209:01\n#002SC:01\n#00103:7F\n#00101:01\n#00111:01ZZ\n#00266:0101\n#001D2:01";
const BMSON: &str = r#"{"version":"1","info":{"init_bpm":99,"resolution":2,"mode_hint":"beat-7k"},
    "lines":[{"y":7}],"bpm_events":[{"y":2,"bpm":20}],"stop_events":[{"y":3,"duration":2}],
    "sound_channels":[{"name":"a","notes":[{"x":2,"y":0,"l":3},{"x":0,"y":2,"c":true}]}]}"#;
const TJA: &str = "TITLE:潮\nBPM:99\nOFFSET:-2\nCOURSE:2\n#START\n#MEASURE 3/8\n12\n#DELAY 0.2\n50,\n\
    #BRANCHSTART\n#N\n#BPMCHANGE 20\n8C,\n#M\n#SCROLL 2\n,\n#BRANCHEND\n7,\n#END";

const PIECES: &[&str] = &[
    "#",
    ":",
    ";",
    ",",
    "&",
    "=",
    "\\",
    "//",
    "\n",
    "\r",
    "[",
    "-",
    ".",
    "0",
    "2",
    "3",
    "é",
    "\x1b",
    "e308",
    "e-320",
    "e9",
    "e-4",
    "99999",
    "nan",
    "#NOTEDATA:;",
    "#NOTES:",
    "#VERSION:0;",
    "|",
    "{",
    "}",
    "{2|n|1|0}",
    "<",
    "<b>",
    "#MUSIC:..\\",
    "MTrk",
    "Mode:1\n",
    "2147483647",
    "#LNTYPE 2\n",
    "&a ",
    "*a",
];

fn check(name: &str, bytes: &[u8]) -> bool {
    match import(name, bytes) {
        Ok(song) => {
            assert!(!shown(&song).contains(char::is_control));
            assert!(!song.charts.is_empty() || !song.skipped.is_empty());
            assert!(song.charts.iter().all(|named| !named.chart.notes().is_empty()));
            true
        }
        refused => {
            check_refused(refused, name, "");
            false
        }
    }
}

#[test]
fn every_truncation() {
    for (name, text) in [("a.sm", SM), ("a.ssc", SSC)] {
        let read: Vec<_> =
            (0..=text.len()).map(|end| check(name, &text.as_bytes()[..end])).collect();
        assert!(!read[..text.find("#NOTES").unwrap()].contains(&true));
        assert!(read[text.len()]);
    }
}

/// A small file of each of the other games.
fn others() -> Vec<(&'static str, Vec<u8>)> {
    let timing = "-5,500,3 900,-50,4,1,0,9,0 1400,0.01 2000,461.5,7 2400,40 9000,300";
    let objects = "0,0,5,1,2 64,0,900,2,0,B|9:9|90:0,2,70 200,0,999,6,0,P|5:50|70:9,1 \
                   0,0,2000,8,0,2500 500,0,3000,128,0,3400:0";
    let map = |mode| osu::map(mode, "Hard", timing, objects).into_bytes();
    let signature = b"\x10\xff\x58\x04\x07\x03\x18\x08";
    let presses = b"\0\x90\x60\x64\x7f\x61\x64\x20\x60\0\x81\0\x80\x61\0\x05\x90\x3c\x01";
    let sections = "[SyncTrack]|{|90 = TS 7 3|90 = B 99|}|[HardSingle]|{|20 = N 7 300|30 = N 2 0";
    let chart = clone_hero::text("Name = \"潮\"|Offset = 0.2", sections);
    let sng = clone_hero::sng(&[("name", "潮")], &[("notes.chart", chart.as_bytes())]);
    vec![
        ("a.bms", BMS.into()),
        ("a.pms", BMS.into()),
        ("a.bmson", BMSON.into()),
        ("a.tja", TJA.into()),
        ("a.qua", quaver::MAP.into()),
        ("a.sng", sng),
        ("nowhere/notes.chart", chart.into()),
        ("a.osu", map(1)),
        ("a.osu", map(3)),
        ("a.osz", osz::zipped([("a.osu", map(3)), ("b/b.osu", map(0)), ("../c", map(0))])),
        ("nowhere/notes.mid", midi(&[&[TEMPO, signature, TEMPO], &[GUITAR, presses]])),
        ("nowhere/notes.mid", midi(&[&[presses, TEMPO, presses]])),
        (
            "nowhere/song.ini",
            "[song]\nname = <b>潮</b><3\ndelay = -20.5\npreview_start_time = 9".into(),
        ),
    ]
}

#[test]
fn every_truncation_of_the_other_games_files() {
    for (name, bytes) in others() {
        let read: Vec<_> = (0..=bytes.len()).map(|end| check(name, &bytes[..end])).collect();
        assert_eq!((read[0], read[bytes.len()]), (false, !name.ends_with(".ini")));
    }
}

fn piece() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![4 => select(PIECES).prop_map(Vec::from), 1 => vec(any::<u8>(), 0..3)]
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn mutations(
        (name, text) in select(&[("a.sm", SM), ("a.ssc", SSC), ("a.ssc", SM)]),
        edits in vec((any::<Index>(), 0..3usize, piece()), 1..6),
    ) {
        let mut bytes = Vec::from(text);
        for (place, cut, piece) in edits {
            let start = place.index(bytes.len() - cut);
            bytes.splice(start..start + cut, piece);
        }
        check(name, &bytes);
    }

    /// Half of the edits keep the length, as a binary file's chunks need.
    #[test]
    fn mutations_of_the_other_games_files(
        (name, mut bytes) in select(OTHERS.as_slice()),
        edits in vec((any::<Index>(), 0..3usize, piece()), 1..4),
        keeps_length in any::<bool>(),
    ) {
        for (place, cut, piece) in edits {
            let cut = if keeps_length { piece.len() } else { cut };
            let start = place.index(bytes.len() - cut);
            bytes.splice(start..start + cut, piece);
        }
        check(name, &bytes);
    }

    /// Only the limits may refuse them. The tempo map itself is always well formed.
    #[test]
    fn extreme_measures(values in vec([(); 3].map(|()| select(NUMBERS)), 1..5), is_tja in any::<bool>()) {
        let lines = values.iter().zip(0..).map(|([bpm, length, stop], n)| match is_tja {
            true => format!("#MEASURE {length}/4\n1\n#BPMCHANGE {bpm}\n#DELAY {stop}\n2,\n"),
            false => format!(
                "#BPM1{n} {bpm}\n#STOP1{n} {stop}\n#00{n}02:{length}\n#00{n}08:001{n}\n\
                 #00{n}09:1{n}1{n}\n#00{n}11:0101\n"
            ),
        });
        let text = format!("#START\n{}", lines.collect::<String>());
        if let Err(error) = import(if is_tja { "a.tja" } else { "a.bms" }, text) {
            assert!(error.to_string().contains("24 hours from the start; check"), "{error}");
        }
    }

    /// No red line may cost a map its notes, or give it a tempo that nobody could follow.
    #[test]
    fn extreme_red_lines(points in vec((0..9_000, select(BEATS), select(NUMBERS)), 0..12)) {
        let lines = points.iter().map(|(time, beat, meter)| format!("{time},{beat},{meter} "));
        let song = import("a.osu", osu::map(3, "a", &lines.collect::<String>(), osu::TAP)).unwrap();
        let mut beats = song.tempo.tempos().iter().map(|tempo| tempo.beat.0 / 1_000_000);
        assert!(beats.all(|millis| (150..=3_000).contains(&millis)));
    }

    /// Only the limits may refuse a timing. The tempo map itself is always well formed.
    #[test]
    fn extreme_timing(
        name in select(&["a.sm", "a.ssc"]),
        lists in vec(vec((select(NUMBERS), select(NUMBERS)), 0..4), 4),
    ) {
        let tags = ["BPMS:0=60,", "STOPS:", "DELAYS:", "WARPS:"].iter().zip(lists);
        let header: String = tags.map(|(tag, list)| {
            let list: String = list.iter().map(|(beat, value)| format!("{beat}={value},")).collect();
            format!("#{tag}{list};")
        }).collect();
        if let Err(error) = import(name, header + &crate::sm_chart("x", "21\n01\n31\n11,11")) {
            let causes = ["absurd", "24 hours from the start; check", "a note lies", "no notes"];
            assert!(causes.iter().any(|cause| error.to_string().contains(cause)), "{error}");
        }
    }
}

/// The audio is the song's own or its pack's, whatever the chart calls it.
#[test]
fn audio_names() {
    let dir = folder(&[("a.ogg", 2), ("pack/a.ogg", 1), ("pack/a", 2), ("pack/song/é.ogg", 1)]);
    proptest!(seeded(5_000), |(pieces in vec(select(NAME_PIECES), 0..7))| {
        let text = [&b"#MUSIC:"[..], &pieces.concat(), b"\n#NOTES:x::Hard:1::1;"].concat();
        let song = downbeat_charts::read_bytes(&dir.path().join("pack/song/a.sm"), &text);
        for path in song.iter().flat_map(|song| song.audio_paths()) {
            assert_eq!(path.metadata().unwrap().len(), 1, "{path:?}");
        }
    });
}

#[test]
fn song_ini_values() {
    let dir = song_folder("", &[]);
    proptest!(seeded(2_000), |(pieces in vec(piece(), 0..9))| {
        let value = pieces.concat();
        let ini = [b"name=", &value[..], b"\ndelay=", &value].concat();
        let song = downbeat_charts::read_bytes(&dir.path().join("Song.INI"), &ini).unwrap();
        assert!(!shown(&song).contains(char::is_control));
    });
}

static OTHERS: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(others);

const NAME_PIECES: &[&[u8]] = &[
    b"..", b"../", b"/", b"\\", b"a", b".ogg", b"pack", b"song", b"\"", b" ", b":", b"\xe9",
    b"\x83",
];

const BEATS: &[&str] = &["0", "NaN", "-9", "1e-9", "30", "149.9", "333.3", "500", "3000", "1e9"];

const NUMBERS: &[&str] = &[
    "0", "1", "1.02", "2", "3", "4", "120", "-1", "-120", "0.02", "0.01", "1e-7", "1e-320",
    "-1e-320", "86399", "9999999", "1e7", "1e308", "-1e308",
];
