//! One match on a bad network, from a seed.

use std::time::Duration;

use downbeat_net::Match;
use downbeat_sim::{Replay, ReplayInfo};

use super::line::{Dice, Quality};
use super::person::{race, short_duel};
use super::world::World;

/// What happened, so that a run can show that it has tried something.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mishaps {
    pub holds: usize,
    pub returns: usize,
    pub late_watchers: usize,
}

pub fn replays(bout: &Match) -> Vec<Replay> {
    let plays = if bout.is_duel() { 1 } else { bout.card.seats.len() };
    (0..plays).map(|seat| bout.play(seat).replay(ReplayInfo::default())).collect()
}

fn quality(dice: &mut Dice) -> Quality {
    Quality {
        round_trip_ms: dice.below(300),
        jitter_ms: dice.below(100),
        loss_percent: dice.below(8),
    }
}

/// # Panics
/// Unless it is played to its end, and everyone has the same replays.
pub fn play(seed: u64, mishaps: &mut Mishaps) {
    let mut dice = Dice(!seed);
    let is_duel = dice.chance(75);
    let mut world = World::new(seed, if is_duel { short_duel(4) } else { race(16) });
    world.stride = Duration::from_millis(30) + dice.millis(40);
    let is_owner_watching = dice.chance(30);
    world.nodes[0].guest.change_stance(|stance| stance.is_watching = is_owner_watching);
    for _ in 0..1 + u64::from(is_owner_watching) + if is_duel { 0 } else { dice.below(3) } {
        world.join(quality(&mut dice), false);
    }
    world.nodes.iter_mut().for_each(|node| node.person.mashes = dice.chance(70));
    world.start();
    for _ in 0..3 {
        world.run_for(dice.millis(3_500));
        let place = 1 + dice.below(world.nodes.len() as u64 - 1) as usize;
        match dice.below(3) {
            _ if !world.nodes[0].guest.room().is_playing() => {}
            0 => world.nodes[place].stalled_until = world.now + dice.millis(2_000),
            1 => {
                world.cut_off(place, dice.millis(2_000), dice.chance(50));
                mishaps.returns += 1;
            }
            _ => _ = world.join(quality(&mut dice), true),
        }
    }
    world.finish();

    let (first, expected) = (&world.nodes[0].played[0], replays(&world.nodes[0].played[0]));
    for replay in &expected {
        assert!(replay.verify().is_ok_and(|sim| sim.is_over()), "seed {seed} was not played out");
    }
    for (place, node) in world.nodes.iter().enumerate() {
        assert_eq!(node.guest.parting(), None, "seed {seed}, guest {place}");
        let is_watching = node.guest.stance().is_watching;
        assert!(node.played.len() == 1 || is_watching, "seed {seed}, guest {place}");
        for bout in &node.played {
            assert!(replays(bout) == expected, "seed {seed}: guest {place} has another hash");
            assert_eq!(bout.winner(), first.winner(), "seed {seed}, guest {place}");
            mishaps.late_watchers += usize::from(is_watching && place > 0);
        }
        mishaps.holds += node.person.holds;
    }
}
