//! The replay file, and what verifying it catches.

use downbeat_sim::bots::{Bot, BotLevel, lane_player};
use downbeat_sim::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::scripts::*;
use crate::suite::Suite;

pub fn lane_replay() -> Replay {
    let setup = level((0..20).map(|n| hold(1_000 + 400 * n, n as u8 % 4, 1_600 + 400 * n)));
    played(&setup, lane_player(&setup, ms(20), 3)).replay(ReplayInfo::default())
}

pub fn duel_replay() -> Replay {
    let bots = Side::BOTH.map(|side| Bot::new(side, BotLevel::Normal.personality(), 5));
    let setup = ring(DuelRules { limelight_to_win: 4_000, hype_per_win: 40, ..<_>::default() });
    bots.into_iter()
        .fold(Play::new(setup.into()), Play::with_bot)
        .run_out()
        .replay(ReplayInfo::default())
}

/// As if `bytes` had been written that way.
pub fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 8);
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_changed_input_is_caught_at_its_tick() {
    let mut replay = lane_replay();
    let press = replay.inputs.iter_mut().filter(|input| input.down).nth(7).unwrap();
    press.time += us(1);
    let changed = press.time.tick();
    assert!(matches!(replay.verify(), Err(Difference::At { tick, .. }) if tick == changed));
}

#[test]
fn a_changed_rule_or_result_is_caught() {
    let mut replay = duel_replay();
    replay.setup = ring(DuelRules::default()).into();
    assert!(matches!(replay.verify(), Err(Difference::At { .. })));
    let mut replay = lane_replay();
    replay.result[0].1 += 1;
    assert!(matches!(replay.verify(), Err(Difference::Result { name, .. }) if name == "score"));
}

#[test]
fn every_truncation_and_bit_flip_is_refused_with_its_cause() {
    let refusal = |bytes: &[u8]| Replay::decode(bytes).unwrap_err();
    assert_eq!(refusal(&[]), ReplayError::Empty);
    for mut bytes in [lane_replay().encode(), duel_replay().encode()] {
        for length in 1..bytes.len() {
            assert_eq!(refusal(&bytes[..length]), ReplayError::Damaged, "{length} bytes");
        }
        for bit in 0..bytes.len() * 8 {
            bytes[bit / 8] ^= 1 << (bit % 8);
            let cause = if bit < 64 { ReplayError::NotAReplay } else { ReplayError::Damaged };
            assert_eq!(refusal(&bytes), cause, "bit {bit}");
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
}

#[test]
fn a_file_is_known_by_its_start_and_refused_past_64_mib() {
    let starts = [b"DOWNBEAT\x01\0", b"DOWNBEAT\x02\0", b"DOWNBEAT i", b"UPBEAT\0\0\x01\0"];
    assert_eq!(starts.map(Replay::starts_file), [true, true, false, false]);
    let mut bytes = vec![0; 64 * 1_024 * 1_024 + 1];
    bytes[..8].copy_from_slice(b"DOWNBEAT");
    assert_eq!(Replay::decode(&bytes), Err(ReplayError::TooLarge));
    assert_eq!(Replay::decode(&bytes[..bytes.len() - 1]), Err(ReplayError::Damaged));
    assert!(ReplayError::TooLarge.to_string().contains("over 64 MiB"));
}

/// The fields of a lane level's file in format 1, as postcard writes them, with `number` in place of one.
fn claiming(field: &str, number: i64) -> Result<Replay, ReplayError> {
    let count = |name: &str, usual: u64| if name == field { number as u64 } else { usual };
    let time = |name: &str, usual: i64| if name == field { number } else { usual };
    let texts = (count("title", 0), [""; 5], 100_u16);
    let rules = LaneRules::default().values();
    let needed = ["spot_min", "spot_max", "perfect_spot_percent", "health_full"];
    let rules = needed.map(|name| *rules.iter().find(|rule| rule.0 == name).unwrap());
    let tempo = (0_i64, time("tempo", 0), time("stop", 0), 500_000_000_i64, 4_u8);
    let (hold, lanes_mode, no_repeat) = (1_u8, 0_u8, 0_u8);
    let note = (time("note", 0), 0_u8, hold, time("hold", 0));
    let body = (
        (texts, count("rules", 4), rules, count("tempos", 1), tempo, no_repeat),
        (lanes_mode, 4_u8, count("notes", 1), note, count("inputs", 1), (time("input", 0), 0_u8)),
        (time("end", 0), count("checkpoints", 1), (time("checkpoint", 0), [0_u8; 2])),
        ([0_u8; 8], count("result", 0), [0_u8; 8]),
    );
    Replay::decode(&resealed(postcard::to_extend(&body, b"DOWNBEAT\x01\0".to_vec()).unwrap()))
}

#[test]
fn an_absurd_length_or_time_under_a_valid_checksum_is_refused_before_anything_is_played() {
    assert!(claiming("nothing", 0).is_ok());
    for field in ["title", "rules", "tempos", "notes", "inputs", "checkpoints", "result"] {
        for length in [1 << 20, 1 << 32, 1 << 40, i64::MAX, -1] {
            let refusal = claiming(field, length).unwrap_err().to_string();
            assert!(refusal.ends_with("malformed"), "{length} {field}: {refusal}");
        }
    }
    let (day, last_tick) = (Time::LIMIT.micros(), 86_399_999);
    let times = ["tempo", "stop", "note", "hold", "input"].map(|field| (field, day));
    for (field, limit) in times.into_iter().chain([("end", last_tick), ("checkpoint", last_tick)]) {
        assert!(claiming(field, limit).is_ok(), "{field}");
        for time in [limit + 1, 1 << 50, i64::MAX, i64::MIN] {
            let refusal = claiming(field, time).unwrap_err().to_string();
            assert!(refusal.contains("24 hours"), "{field} at {time}: {refusal}");
        }
    }
}

#[test]
fn inputs_out_of_order_are_refused() {
    let mut replay = lane_replay();
    replay.inputs[1].time = replay.inputs[0].time - us(1);
    assert!(Replay::decode(&replay.encode()).unwrap_err().to_string().contains("out of order"));
}

#[test]
fn a_newer_format_or_rule_is_named_and_a_missing_rule_is_off() {
    let mut bytes = lane_replay().encode();
    bytes[8] = 3;
    assert_eq!(Replay::decode(&resealed(bytes)), Err(ReplayError::Newer(3)));
    let mut values = DuelRules::default().values();
    values.retain(|(name, _)| *name != "hype_full");
    assert_eq!(DuelRules::from_values(&values).map(|rules| rules.hype_full), Ok(0));
    values.push(("jetpacks", 1));
    assert_eq!(DuelRules::from_values(&values), Err(RuleError::Unknown("jetpacks".into())));
}

#[test]
fn a_forged_replay_is_refused_or_simulated_without_a_panic() {
    let mut accepted = 0;
    let format_1 = |name| std::fs::read(Suite::kept().file(name, "dbr")).unwrap();
    let old = ["lanes-hold-slip-edges", "duel-strings-of-both-fighters"].map(format_1);
    let new = [lane_replay(), duel_replay()].map(|replay| replay.encode());
    for (bytes, case) in new.iter().chain(&old).zip(0..) {
        for seed in 0..4_000_u64 {
            let mut forged = bytes.clone();
            for change in 0..=seed % 3 {
                let roll = xxh3_64(&[seed, change, case].map(u64::to_le_bytes).concat());
                let at = 10 + roll as usize % (forged.len() - 18);
                match roll >> 62 {
                    // A longer number, as postcard writes them.
                    0 => drop(forged.splice(at..at, vec![0xff; 1 + (roll >> 40) as usize % 8])),
                    _ => forged[at] = (roll >> 48) as u8,
                }
            }
            if let Ok(replay) = Replay::decode(&resealed(forged)) {
                accepted += 1;
                _ = replay.verify();
            }
        }
    }
    assert!(accepted > 1_000, "only {accepted} forgeries reached the simulation");
}
