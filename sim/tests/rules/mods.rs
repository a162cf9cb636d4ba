//! What the mods make of a chart.

use std::collections::BTreeSet;

use downbeat_sim::*;

use crate::replays::lane_replay;

fn shuffle() -> Mods {
    Mods { shuffle: true, ..Mods::default() }
}

#[test]
fn a_shuffle_deals_every_order_but_the_chart_and_its_mirror_image() {
    let orders = |lanes| (0..400).map(move |seed| shuffle().lane_order(lanes, seed));
    assert_eq!(
        [1, 2, 3, 4].map(|lanes| orders(lanes).collect::<BTreeSet<_>>().len()),
        [1, 1, 4, 22]
    );
    assert!(orders(4).all(|order| order != [0, 1, 2, 3] && order != [3, 2, 1, 0]));
    assert_eq!(shuffle().lane_order(2, 0), [1, 0]);
}

#[test]
fn a_seed_gives_the_order_that_stored_replays_were_played_in() {
    assert_eq!(shuffle().lane_order(7, 1), [6, 5, 0, 4, 3, 2, 1]);
}

#[test]
fn no_holds_leaves_a_tap_for_each_long_note_and_mirror_flips_it() {
    let (end, tempo) =
        (Time::from_seconds(9), TempoMap::steady(BeatNanos::from_bpm(90), Time::ZERO));
    let chart = |kinds: [NoteKind; 3], lanes: [u8; 3]| {
        let note = |(kind, lane)| Note { time: Time::ZERO, lane, kind };
        Chart::new(4, kinds.into_iter().zip(lanes).map(note).collect(), tempo.clone().unwrap())
            .unwrap()
    };
    let written =
        chart([NoteKind::Hold { end }, NoteKind::Roll { end }, NoteKind::Mine], [0, 1, 2]);
    let mods = Mods { no_holds: true, mirror: true, ..Mods::default() };
    let played = chart([NoteKind::Tap, NoteKind::Tap, NoteKind::Mine], [3, 2, 1]);
    assert_eq!(mods.applied_to(&written, 5), played);
    assert_eq!(Mods::default().applied_to(&written, 5), written);
}

#[test]
fn a_replay_keeps_every_mod_and_the_seed() {
    let mut replay = lane_replay();
    replay.about.mods =
        Mods { no_holds: true, hidden: true, sudden: true, constant_speed: true, ..shuffle() };
    replay.about.shuffle_seed = u64::MAX;
    assert_eq!(Replay::decode(&replay.encode()), Ok(replay));
}
