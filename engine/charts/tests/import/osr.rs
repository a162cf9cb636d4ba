//! osu! replays, and finding their maps.

use std::fs;

use downbeat_charts::{MapHash, OSR_BYTES_MAX, OsrError, OsuMods, OsuReplay};
use downbeat_charts::{map_hashes, map_with_hash};
use downbeat_sim::{Action, Rate, Time};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::files::folder;
use crate::osr_file::*;
use crate::osz::zipped;
use crate::seeded;

fn plain() -> OsrFile {
    OsrFile::new("a map", [(-900, 0), (1_000, 5), (1_040, 0)])
}

fn with_frames(text: &str) -> Result<OsuReplay, OsrError> {
    OsuReplay::parse(&OsrFile { frames: packed(text.as_bytes(), true), ..plain() }.bytes())
}

/// Each press as `ms+lane`, and each release as `ms-lane`.
fn presses(text: &str) -> String {
    let presses = with_frames(text).unwrap().presses.into_iter().map(|press| {
        let Action::Lane(lane) = press.action else { panic!("{press:?}") };
        format!("{}{}{lane}", press.time.micros() / 1_000, if press.down { '+' } else { '-' })
    });
    presses.collect::<Vec<_>>().join(" ")
}

fn mods_of(file: OsrFile) -> Result<OsuMods, OsrError> {
    OsuReplay::parse(&file.bytes()).map(|play| play.mods)
}

#[test]
fn the_header_gives_the_map_the_player_and_the_date() {
    let play =
        OsuReplay::parse(&OsrFile { player: "\x1b[2J月".into(), ..plain() }.bytes()).unwrap();
    assert_eq!((play.header.map, &*play.header.player), (MapHash::of(b"a map"), "[2J月"));
    assert_eq!((play.played_at, play.header.is_from_lazer()), (Some(1_623_758_400), false));
    assert_eq!(MapHash::of(b"").to_string(), "d41d8cd98f00b204e9800998ecf8427e");
    let undated = OsrFile { seconds: -62_135_596_800, ..plain() };
    assert_eq!(OsuReplay::parse(&undated.bytes()).unwrap().played_at, None);
    // Before July 2014 the online id had four bytes.
    let old = OsrFile { version: 20_130_101, ..plain() }.bytes();
    assert_eq!(OsuReplay::parse(&old[..old.len() - 4]).unwrap().presses.len(), 4);
}

#[test]
fn frames_become_presses_in_their_own_order() {
    // The markers add time, and are not lane 8. The seed adds none.
    assert_eq!(presses("0|256|-500|0,99|256|-500|0,1|1|0|0,-12345|0|0|9,5|0|0|0,"), "100+0 105-0");
    assert_eq!(presses("7|256|0|0,1|0|0|0"), "7+8 8-8");
    assert_eq!(presses("5|8|0|0,0|9|0|0,0|1|0|0,0|9|0|0"), "5+3 5+0 5-3 5+3");
    // After a step back, another lane keeps its own time, and the same lane keeps its order.
    assert_eq!(presses("100|1|0|0,-40|3|0|0,10|2|0|0,50|0|0|0"), "60+1 100+0 100-0 120-1");
    assert_eq!(presses("16.6|1.0|0|0,\r\n16.6|0|0|0,\n"), "17+0 34-0");
}

#[test]
fn mods_are_read_from_stable_and_from_lazer() {
    let (none, rate) = (OsuMods::NONE, |percent| Rate::from_percent(percent).unwrap());
    let cases = [
        (DOUBLE_TIME, "DT", OsuMods { rate: rate(150), ..none }),
        (DOUBLE_TIME | 1 << 9, "NC", OsuMods { rate: rate(150), ..none }),
        (HALF_TIME, "DC", OsuMods { rate: rate(75), ..none }),
        (HARD_ROCK, "HR", OsuMods { hard_rock: true, ..none }),
        (EASY, "EZ", OsuMods { easy: true, ..none }),
        (NO_FAIL, "NF", OsuMods { no_fail: true, ..none }),
        (MIRROR, "MR", OsuMods { mirror: true, ..none }),
        (SCORE_V2, "SV2", OsuMods { score_v2: true, ..none }),
        (AUTO, "AT", OsuMods { auto: true, ..none }),
        (1 << 3, "HD", OsuMods { hidden: true, ..none }),
        (1 << 20, "FI", OsuMods { fade_in: true, ..none }),
        (1 << 5 | 1 << 14 | 1 << 18, "7K", none),
    ];
    for (mods, acronym, expected) in cases {
        assert_eq!(mods_of(OsrFile { mods, ..plain() }), Ok(expected), "{acronym}");
        let lazer = plain().with_lazer_mods(&format!(r#"{{"acronym":"{acronym}"}}"#));
        assert_eq!(mods_of(lazer), Ok(expected), "{acronym}");
    }
    let set = r#"{"acronym":"DT","settings":{"speed_change":1.15}},
                 {"acronym":"DA","settings":{"overall_difficulty":7.3}}"#;
    let expected = OsuMods { rate: rate(115), overall_difficulty: Some(7_300), ..none };
    assert_eq!(
        mods_of(OsrFile { mods: DOUBLE_TIME, ..plain() }.with_lazer_mods(set)),
        Ok(expected)
    );
}

#[test]
fn each_refusal_names_its_cause() {
    let lazer = |mods| plain().with_lazer_mods(mods).bytes();
    let frames = |frames| OsrFile { frames, ..plain() }.bytes();
    let mut boastful = plain().frames;
    boastful[5..13].copy_from_slice(&(1_u64 << 40).to_le_bytes());
    let bomb = OsrFile { version: 30_000_001, ..plain() }.bytes();
    let silent = packed(&vec![b' '; (1 << 20) + 1], false);
    let cases = [
        (Vec::new(), "empty"),
        (b"osu file format v14".to_vec(), "not an osu! replay"),
        (vec![0; 100], "not an osu! replay"),
        (vec![3; OSR_BYTES_MAX + 1], "too large: the limit for an osu! replay is 16 MiB"),
        (OsrFile { mode: 0, ..plain() }.bytes(), "wrong mode, osu!standard"),
        (OsrFile { mode: 1, ..plain() }.bytes(), "wrong mode, osu!taiko"),
        (OsrFile { mods: RANDOM, ..plain() }.bytes(), "the mod Random"),
        (lazer(r#"{"acronym":"IN"}"#), "the mod Invert"),
        (lazer(r#"{"acronym":"\u001bZZ"}"#), "the mod ZZ"),
        (lazer(r#"{"acronym":"DT","settings":{"speed_change":9}}"#), "the mod DT beyond"),
        (lazer("{"), "its list of mods"),
        (frames(Vec::new()), "no presses"),
        (frames(boastful), "unpacks to more than 32 MiB"),
        ([&bomb[..], &(silent.len() as i32).to_le_bytes(), &silent].concat(), "more than 1 MiB"),
        (frames(plain().frames[..30].to_vec()), "cannot be unpacked"),
        (frames(packed(b"1|x|0|0", true)), "a frame cannot be read"),
        (frames(packed(b"2000000000|1|0|0", true)), "24 hours"),
        (
            frames(packed("1|262143|0|0,1|0|0|0,".repeat(56_000).as_bytes(), true)),
            "1000000 presses",
        ),
    ];
    for (bytes, cause) in cases {
        let refusal = OsuReplay::parse(&bytes).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}, and not {cause}");
    }
    for whole in [plain().bytes(), lazer("")] {
        assert!(OsuReplay::parse(&whole).is_ok());
        for end in 1..whole.len() {
            assert_eq!(OsuReplay::parse(&whole[..end]), Err(OsrError::CutShort), "{end}");
        }
    }
}

#[test]
fn a_map_is_found_alone_in_a_folder_in_an_archive_and_with_other_line_ends() {
    let [easy, hard] = ["Easy", "Hard"].map(|title| map_of_taps(title, &[(1_000, 0)]));
    let (dir, hash) = (folder(&[]), MapHash::of(hard.as_bytes()));
    let write = |name: &str, bytes: &[u8]| fs::write(dir.path().join(name), bytes).unwrap();
    write("easy.osu", easy.as_bytes());
    write("HARD.OSU", hard.as_bytes());
    write("unix.txt", format!("\u{feff}{}", hard.replace('\r', "")).as_bytes());
    write("set.osz", &zipped([("a.osu", &easy), ("b/b.osu", &hard)]));
    let title = |name| map_with_hash(&dir.path().join(name), hash).unwrap().map(|it| it.song.title);
    assert_eq!(
        ["HARD.OSU", "", "set.osz", "unix.txt"].map(title),
        ["Hard"; 4].map(|it| Some(it.into()))
    );
    assert_eq!(title("easy.osu"), None);
    assert_eq!(map_hashes(&dir.path().join("set.osz")).unwrap()[1], hash);
    let old = hard.replace("v14", "v4");
    write("old.osu", old.as_bytes());
    let old = map_with_hash(&dir.path().join("old.osu"), MapHash::of(old.as_bytes()));
    assert_eq!(old.unwrap().unwrap().shift, Time::from_millis(24));
}

fn check(parsed: Result<OsuReplay, OsrError>) {
    match parsed {
        Ok(play) => {
            assert!(play.presses.is_sorted_by_key(|press| press.time));
            assert!(play.presses.iter().all(|press| press.time.is_within_limit()));
            assert!(!play.header.player.contains(char::is_control));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn damaged_files_give_a_play_or_a_refusal(changes in vec(any::<(Index, u8)>(), 1..6)) {
        static WHOLE: std::sync::LazyLock<Vec<u8>> =
            std::sync::LazyLock::new(|| plain().with_lazer_mods(r#"{"acronym":"DT"}"#).bytes());
        let mut bytes = WHOLE.clone();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        check(OsuReplay::parse(&bytes));
    }

    #[test]
    fn any_frames_give_a_play_or_a_refusal(frames in vec([select(NUMBERS), select(NUMBERS)], 0..12)) {
        check(with_frames(&frames.iter().map(|[a, b]| format!("{a}|{b}|0|0,")).collect::<String>()));
    }
}

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "15",
    "-1",
    "-40",
    "256|-500",
    "-12345",
    "0.5",
    "86400000",
    "-86400000",
    "1e8",
    "2147483647",
    "-2147483648",
    "nan",
    "",
];
