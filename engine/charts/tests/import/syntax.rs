//! Tags, text and encodings.

use downbeat_charts::plain_text;
use downbeat_sim::Time;
use encoding_rs::{EUC_KR, SHIFT_JIS, UTF_8, WINDOWS_1252};

use crate::{BEATS, import, listed, sm, sm_chart, ssc_chart, times};

#[track_caller]
fn check_title(header: &str, title: &str) {
    assert_eq!(sm(&format!("{header}\n#BPMS:0=60;"), BEATS).unwrap().title, title);
}

#[test]
fn tag_names_are_in_any_case() {
    check_title("#tItLe:Tide;", "Tide");
}

#[test]
fn comments_run_to_the_end_of_the_line_even_in_a_value() {
    check_title("#TITLE:Ti// no; #TITLE:end\nde;", "Ti de");
    check_title("#TITLE:AC/DC; // #TITLE:No;", "AC/DC");
}

#[test]
fn a_backslash_escapes_the_next_character() {
    check_title(r"#TITLE:a\;b\:c\\d\//e\é;", r"a;b:c\d//eé");
    check_title("#TITLE:Re:Tide;", "Re");
}

#[test]
fn a_hash_ends_a_value_only_when_first_on_its_line() {
    check_title("#TITLE:Tide\n \t#ARTIST:Moon", "Tide");
    check_title("#TITLE:Tide #5;", "Tide #5");
    check_title("#TITLE:#5;", "#5");
}

#[test]
fn the_end_of_the_file_ends_a_value() {
    let text = "#BPMS:0=60;#NOTES:dance-single::Hard:1::\n1000\n0100";
    assert_eq!(listed(import("a.sm", text)), "0:0:tap 2:1:tap");
}

#[test]
fn stray_text_and_unknown_tags_are_ignored() {
    check_title("notes: none; track #2\n#TITLE:Tide; more\n#MOOD:a:b:c:d:e:f:g:h;#;", "Tide");
}

#[test]
fn entries_that_are_empty_or_lack_one_equals_sign_are_ignored() {
    let song = sm("#BPMS:,0=60,,2,2=1=1,3=,=9, 4 = 120 ,;", BEATS).unwrap();
    assert_eq!(times(&song.charts[0].chart), [0.0, 1.0, 2.0, 3.0, 4.0, 4.5, 5.0, 5.5]);
}

#[test]
fn a_song_and_its_charts_are_described() {
    let song = sm("#ARTIST: Moon ;#SAMPLESTART:1:02.5;#BPMS:0=60;", BEATS).unwrap();
    assert_eq!((&*song.title, &*song.artist), ("song", "Moon"));
    assert_eq!(song.preview, Some(Time::from_millis(62_500)));
    let chart = &song.charts[0];
    assert_eq!((&*chart.name, &*chart.style, chart.meter), ("Hard", "dance-single", Some(7)));
    for preview in ["", "-1", "nan", "1e99"] {
        assert_eq!(
            sm(&format!("#SAMPLESTART:{preview};#BPMS:0=60;"), BEATS).unwrap().preview,
            None
        );
    }
}

#[test]
fn notedata_opens_a_chart_and_notes2_is_notes() {
    let second = "#NOTEDATA:;#STEPSTYPE:Pump-Single;#METER:12;#NOTES2:\n00001\n;";
    let song = import("a.ssc", format!("#BPMS:0=60;{}{second}", ssc_chart("", BEATS))).unwrap();
    let described =
        song.charts.iter().map(|c| (&*c.name, &*c.style, c.meter, c.chart.notes().len()));
    assert!(
        described.eq([("Hard", "dance-single", None, 8), ("Edit", "pump-single", Some(12), 1)])
    );
}

#[test]
fn an_ssc_saved_as_sm_keeps_its_warps() {
    let song = import("a.sm", format!("#BPMS:0=60;#WARPS:1=6;{}", ssc_chart("", BEATS)));
    assert_eq!(listed(song), "0:0:tap 1:0:tap");
}

#[test]
fn line_ends_and_byte_order_marks_change_nothing() {
    let clean = "#TITLE:Marée\n#BPMS:0=60; // slow".to_owned() + &sm_chart("dance-single", BEATS);
    let marked = format!("\u{feff}{clean}");
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace('\n', " \n\n\t").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into_bytes(),
    ];
    for bytes in variants {
        assert_eq!(import("a.sm", bytes).unwrap(), import("a.sm", &clean).unwrap());
    }
}

#[test]
fn old_encodings_are_decoded_before_the_text_is_split() {
    // In Shift-JIS, the second byte of ソ, 表 and 能 is a backslash.
    let titles = [
        (UTF_8, &["猫の歌", "Café"][..]),
        (SHIFT_JIS, &["ソラの表", "本能", "月光", "Star☆Light", "革命"]),
        (WINDOWS_1252, &["Café", "Pokémon", "Über Größe", "Niño’s Déjà Vu", "naïve ©2003"]),
        (EUC_KR, &["바람의 노래"]),
    ];
    for (encoding, titles) in titles {
        for title in titles {
            let text = format!("#TITLE:{title};#BPMS:0=60;{}", sm_chart("dance-single", BEATS));
            assert_eq!(import("a.sm", encoding.encode(&text).0).unwrap().title, *title);
        }
    }
}

#[test]
fn undecodable_bytes_do_not_reject_a_file() {
    for mark in [&b""[..], b"\xef\xbb\xbf"] {
        let rest = "#BPMS:0=60;".to_owned() + &sm_chart("dance-single", BEATS);
        let song = import("a.sm", [mark, b"#TITLE:a\xff\x81\xfe\x81;", rest.as_bytes()].concat());
        assert_eq!(song.unwrap().charts[0].chart.notes().len(), 8);
    }
}

#[test]
fn plain_text_is_one_short_harmless_line() {
    assert_eq!(plain_text(" \x1b[2Ja\u{9b}b\x07\r\nc\u{202e}d\u{2067}\x7f\0 "), "[2Jab cd");
    assert_eq!(plain_text("猫 é שלום"), "猫 é שלום");
    assert_eq!(plain_text(&"猫".repeat(10_000)), "猫".repeat(199) + "…");
}

#[test]
fn subtitles_and_latin_spellings_are_kept_for_searching() {
    let song =
        crate::sm("#TITLE:潮;#SUBTITLE:(Remix);#TITLETRANSLIT:Shio;#BPMS:0=60;", "1").unwrap();
    assert_eq!(song.keywords, "(Remix) Shio");
}
