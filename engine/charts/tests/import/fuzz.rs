//! Damaged files give a safe song or a one-line error, and never a panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::bad_input::{check_refused, shown};
use crate::{import, seeded};

const SM: &str = "#TITLE:潮\\;;#ARTIST:Moon;#SAMPLESTART:1:2;#OFFSET:0.1;\n\
    #BPMS:0=120,2=-120,3=90,6=1e8,7=200;#STOPS:1=0.5,2=1,5=-0.4;#DELAYS:3=0.1;\n\
    #NOTES:dance-routine:a:Hard:3:0:\n2001\n0M4[1]0\n3000\nL030\n,// b\n1\n1\n1\n&\n01\n,\n2\n3\n;";
const SSC: &str = "#VERSION:0.83;#BPMS:0=120,4=60;#WARPS:1=2,2=2;#STOPS:2=1;#DELAYS:3=1;\n\
    #FAKES:5=1;#TIMESIGNATURES:0=3=4,3=7=8;\n#NOTEDATA:;#STEPSTYPE:x;#NOTES:\n21\n01\n31\n11\n,11;\n\
    #NOTEDATA:;#STEPSTYPE:pump-single;#OFFSET:2;#BPMS:0=99,1=9;#NOTES2:\n4\n01\n,\n3\n;";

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
];

fn check(name: &str, bytes: &[u8]) -> bool {
    match import(name, bytes) {
        Ok(song) => {
            assert!(!shown(&song).contains(char::is_control));
            assert!(!song.charts.is_empty());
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

const NUMBERS: &[&str] = &[
    "0", "1", "1.02", "2", "3", "4", "120", "-1", "-120", "0.02", "1e-7", "1e-320", "-1e-320",
    "86399", "9999999", "1e7", "1e308", "-1e308",
];
