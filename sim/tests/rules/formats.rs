//! The mods, players and fighters of a replay, in either format.

use std::error::Error;

use downbeat_content::fighters::{Fighter, FighterFiles};
use downbeat_sim::bots::BotLevel;
use downbeat_sim::*;
use serde::Serialize;

use crate::replays::{duel_replay, lane_replay, resealed};
use crate::suite::Suite;

/// A released replay, with its six texts replaced.
fn format_1(name: &str, chart: &str, players: [&str; 2]) -> ReplayInfo {
    let file = std::fs::read(Suite::kept().file(name, "dbr")).unwrap();
    let (_, rest) = postcard::take_from_bytes::<[&str; 6]>(&file[10..]).unwrap();
    let texts = ["song", "title", "artist", chart, players[0], players[1]];
    let start = postcard::to_extend(&texts, b"DOWNBEAT\x01\0".to_vec()).unwrap();
    Replay::decode(&resealed([&start, rest].concat())).unwrap().about
}

#[test]
fn format_1_has_its_mods_in_the_charts_name_and_its_players_as_words() {
    for (stored, mirror, practice) in [
        ("Hard", false, false),
        ("Hard · mirror", true, false),
        ("Hard · practice", false, true),
        ("Hard · mirror · practice", true, true),
    ] {
        let about = format_1("lanes-keys-tap-only", stored, ["auto", ""]);
        assert_eq!(
            (&*about.chart, about.mods),
            ("Hard", Mods { mirror, practice, ..Mods::default() })
        );
        assert_eq!(about.chart_with_mods(), stored);
        assert_eq!(about.players, [PlayerKind::Auto, PlayerKind::Nobody].map(Into::into));
    }
    let alice = PlayerInfo { kind: PlayerKind::Human, name: "Alice".into() };
    let about = format_1("duel-hard-against-master", "", ["hard", "Alice"]);
    assert_eq!(about.players, [PlayerKind::Bot(BotLevel::Hard).into(), alice]);
}

#[test]
fn format_2_takes_no_name_for_a_mod_or_a_kind_of_player() {
    let mut replay = lane_replay();
    replay.about.chart = "Hard · mirror".into();
    replay.about.mods.practice = true;
    replay.about.players[0] = PlayerInfo { kind: PlayerKind::Human, name: "master".into() };
    let bytes = replay.encode();
    assert!(bytes.starts_with(b"DOWNBEAT\x02\0"));
    assert_eq!(Replay::decode(&bytes), Ok(replay));
}

#[test]
fn a_kept_file_of_format_2_has_its_mods_and_player() {
    let about = Suite::kept().replay("lanes-mirrored-practice").unwrap().about;
    assert_eq!(
        (&*about.chart, about.mods),
        ("Easy", Mods { mirror: true, practice: true, ..Mods::default() })
    );
    assert_eq!(about.players, [PlayerKind::Auto, PlayerKind::Nobody].map(Into::into));
}

type Fields = Vec<(String, Vec<u8>)>;

fn fields(mut bytes: &[u8]) -> Fields {
    let next =
        || postcard::take_from_bytes(bytes).ok().map(|(field, rest)| (bytes = rest, field).1);
    std::iter::from_fn(next).collect()
}

fn record(fields: &Fields) -> Vec<u8> {
    fields.iter().flat_map(|field| postcard::to_allocvec(field).unwrap()).collect()
}

fn with(mut fields: Fields, name: &str, value: impl Serialize) -> Fields {
    fields.retain(|(other, _)| other != name);
    fields.push((name.into(), postcard::to_allocvec(&value).unwrap()));
    fields
}

fn body(replay: &Replay) -> Fields {
    let bytes = replay.encode();
    fields(&bytes[10..bytes.len() - 8])
}

/// The one line that says why a file of these fields is refused.
#[track_caller]
fn refusal(fields: Fields) -> String {
    let file = resealed([b"DOWNBEAT\x02\0", &*record(&fields), &[0; 8]].concat());
    let error = Replay::decode(&file).expect_err("it is accepted");
    assert!(error.source().is_none(), "{error} would be printed twice");
    error.to_string()
}

#[track_caller]
fn assert_refused(fields: Fields, name: &str, value: impl Serialize, cause: &str) {
    let refusal = refusal(with(fields, name, value));
    assert!(refusal.contains(cause), "{name}: {refusal}");
}

#[test]
fn format_2_names_what_it_does_not_know_and_bounds_what_it_does() {
    let lanes = || body(&lane_replay());
    assert_refused(lanes(), "weather", 1, r#"the field "weather", which needs a newer"#);
    assert_refused(lanes(), "mods", vec!["wobble"], r#"the mod "wobble", which needs a newer"#);
    assert_refused(lanes(), "rules", vec![("jetpacks", 1)], r#""jetpacks", which needs a newer"#);
    assert_refused(lanes(), "players", [("cat", ""); 2], r#"kind of player "cat""#);
    assert_refused(lanes(), "players", [("human", &*"n".repeat(65)); 2], "name is too long");
    assert_refused(lanes(), "rate_percent", 0_u16, "absurd");
    assert_refused(lanes(), "end_tick", i64::MAX, "24 hours");
    assert_refused(lanes(), "end_tick", (1, "and more"), "malformed");
    assert_refused(lanes(), "notes", None::<u8>, "malformed");
    assert_refused(body(&duel_replay()), "notes", Some((4_u8, 0_u8)), "malformed");
    for list in ["title", "mods", "rules", "tempos", "inputs", "checkpoints", "result"] {
        assert_refused(lanes(), list, 1_u64 << 40, "malformed");
    }
    assert!(refusal([lanes(), lanes()].concat()).ends_with("malformed"));
}

#[test]
fn a_stored_fighter_is_bounded_and_safe_to_show() {
    fn check(name: &str, value: impl Serialize, cause: &str) {
        let duel = body(&duel_replay());
        let (_, stored) = duel.iter().find(|(name, _)| name == "fighters").unwrap();
        let [one, two] = postcard::from_bytes::<Option<[Vec<u8>; 2]>>(stored).unwrap().unwrap();
        let fighters = Some([one, record(&with(fields(&two), name, value))]);
        assert_refused(duel, "fighters", fighters, cause);
    }
    for id in ["", "../riff", "Riff", &"r".repeat(33)] {
        check("id", id, "small letters");
    }
    for name in ["", "\x1b[2J", "\u{202e}ffiR", &"R".repeat(33)] {
        check("name", name, "plain characters");
        check("strings", [("A", [0_u8; 3]), ("B", [1; 3]), (name, [2; 3])], "plain characters");
    }
    check("strings", [("A", [0_u8, 1, 2]), ("B", [1; 3]), ("C", [0, 1, 0])], "same two moves");
    check("strings", [("A", [0_u8; 3]), ("B", [1; 3]), ("C", [2, 2, 3])], "a move that needs");
    check("perks", vec![("flight", 1)], r#""flight", which needs a newer"#);
    check("stance", 1, r#"the field "stance""#);
    for ((perk, _), range) in Perks::default().values().into_iter().zip(Perks::RANGES) {
        check("perks", vec![(perk, range.end() + 1)], "out of range");
        check("perks", vec![(perk, range.start() - 1)], "out of range");
    }
}

#[test]
fn a_manifests_mistake_is_named_with_its_file() {
    let files = Fighter::default_pair()[0].files();
    for (right, wrong, cause) in [
        ("tight_percent_more", "tight_more", r#"there is no perk "tight_more""#),
        ("more = 8", "more = -1", "out of range"),
        (r#"["Jab", "Guard""#, r#"["Kick", "Guard""#, r#"there is no move "Kick""#),
        (r#"["Jab", "Guard""#, r#"["Smash", "Jab""#, "same two moves"),
        ("stave_slash", "stave_flash", "unknown variant `stave_flash`"),
    ] {
        let manifest = files.manifest.replace(right, wrong).leak();
        let error = Fighter::load(FighterFiles { manifest, ..files }).unwrap_err();
        assert!(error.starts_with("maestra/fighter.toml: ") && error.contains(cause), "{error}");
    }
}
