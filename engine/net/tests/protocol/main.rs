//! Rooms and matches on a simulated network.

mod duels;
mod hostile;
mod line;
mod person;
mod rooms;
mod seeded;
mod world;

#[test]
fn seeded_matches_on_bad_networks_end_with_every_peer_on_one_hash() {
    let mut mishaps = seeded::Mishaps::default();
    // In 3,555 a spectator comes back just as the match ends.
    (0..200).chain([3_555]).for_each(|seed| seeded::play(seed, &mut mishaps));
    assert!(mishaps.holds.min(mishaps.returns).min(mishaps.late_watchers) > 20, "{mishaps:?}");
}
