//! The replay file, and what verifying it catches.

use downbeat_sim::bots::{Bot, Level, lane_player};
use downbeat_sim::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::scripts::*;

fn lane_replay() -> Replay {
    let setup = level((0..20).map(|n| hold(1_000 + 400 * n, n as u8 % 4, 1_600 + 400 * n)));
    played(&setup, lane_player(&setup, ms(20), 3)).replay(About::default())
}

fn duel_replay() -> Replay {
    let bots = Side::BOTH.map(|side| Bot::new(side, Level::Normal.personality(), 5));
    let setup = ring(DuelRules { limelight_to_win: 4_000, hype_per_win: 40, ..<_>::default() });
    bots.into_iter()
        .fold(Play::new(setup.into()), Play::with_bot)
        .run_out()
        .replay(About::default())
}

/// As if `bytes` had been written that way.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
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
fn every_truncation_and_bit_flip_is_refused() {
    let bytes = lane_replay().encode();
    assert!((0..bytes.len()).all(|length| Replay::decode(&bytes[..length]).is_err()));
    for bit in 0..bytes.len() * 8 {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(Replay::decode(&flipped).is_err(), "bit {bit}");
    }
}

#[test]
fn a_newer_format_or_rule_is_named_and_a_missing_rule_is_off() {
    let mut bytes = lane_replay().encode();
    bytes[8] = 2;
    assert_eq!(Replay::decode(&resealed(bytes)), Err(ReplayError::Newer(2)));
    let mut values = DuelRules::default().values();
    values.retain(|(name, _)| *name != "hype_full");
    assert_eq!(DuelRules::from_values(&values).map(|rules| rules.hype_full), Ok(0));
    values.push(("jetpacks", 1));
    assert_eq!(DuelRules::from_values(&values), Err(RuleError::Unknown("jetpacks".into())));
}

#[test]
fn a_forged_replay_is_refused_or_simulated_without_a_panic() {
    let mut accepted = 0;
    for (bytes, case) in
        [lane_replay(), duel_replay()].map(|replay| replay.encode()).iter().zip([0, 1])
    {
        for seed in 0..6_000_u64 {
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
