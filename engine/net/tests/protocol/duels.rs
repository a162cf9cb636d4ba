//! What a duellist sees, and when.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use downbeat_net::{Step, ToHost, is_blow};
use downbeat_sim::{Action, DuelRules, EventKind, Move, Side, SimState, Time};

use crate::line::Quality;
use crate::person::{duel, short_duel};
use crate::world::World;

pub const FAR: Quality = Quality { round_trip_ms: 100, jitter_ms: 20, loss_percent: 2 };

/// How much later than offline each blow of a match lands, for both players, sorted.
fn lateness(quality: Quality) -> Vec<Time> {
    let mut world = World::new(1, duel(DuelRules::default()));
    world.join(quality, false);
    world.start();
    world.stride = Duration::from_millis(4);
    let (mut late, mut seen) = (Vec::new(), [0; 2]);
    while world.nodes[0].played.is_empty() {
        world.step();
        for (seat, node) in world.nodes.iter().enumerate() {
            let Some(bout) = node.guest.current().filter(|bout| bout.has_begun()) else { continue };
            let (events, time) = (bout.play(0).events(), node.person.time);
            let new = &events[std::mem::replace(&mut seen[seat], events.len())..];
            let fired = new.iter().filter(|event| matches!(event.what, EventKind::Fired(_)));
            late.extend(fired.map(|event| time - event.time));

            let sight = bout.sight(seat, time);
            let (SimState::Duel(shown), SimState::Duel(settled)) =
                (sight.sim.state(), bout.play(0).sim().state())
            else {
                panic!()
            };
            assert!(!sight.foreseen.iter().any(is_blow));
            assert_eq!(
                Side::BOTH.map(|it| shown.corner(it).points),
                Side::BOTH.map(|it| settled.corner(it).points)
            );
        }
    }
    assert_eq!(world.nodes[0].person.holds, 0);
    late.sort();
    late
}

#[test]
fn nine_blows_in_ten_land_within_a_round_trip_and_50_ms_and_none_is_shown_sooner() {
    for round_trip_ms in [100, 250] {
        let late = lateness(Quality { round_trip_ms, ..FAR });
        let [median, ninth] = [50, 90].map(|percent| late[late.len() * percent / 100]);
        println!(
            "{round_trip_ms} ms: {} blows, median {median} late, 90% within {ninth}",
            late.len()
        );
        assert!(late.len() > 60 && ninth <= Time::from_millis(round_trip_ms as i64 + 50));
    }
}

#[test]
fn no_move_is_opened_before_the_one_that_it_meets_is_sealed() {
    let mut exchanges = 0;
    for seed in 0..12 {
        let mut world = World::new(seed, short_duel(24));
        world.join(Quality { round_trip_ms: 20 * seed, ..FAR }, false);
        // Each seat's steps, with the order in which they first left either player.
        let said = Rc::new(RefCell::new(BTreeMap::new()));
        for node in &mut world.nodes {
            let said = said.clone();
            node.person.mashes = true;
            node.tamper = Some(Box::new(move |message| {
                if let ToHost::Steps { run, .. } = &message {
                    for (place, step) in (run.first..).zip(&run.steps) {
                        let order = said.borrow().len();
                        said.borrow_mut().entry((run.seat, place)).or_insert((order, *step));
                    }
                }
                Some(message)
            }));
        }
        world.start();
        world.finish();
        let sealed_and_opened = |side: Side, time: Time| {
            let said = said.borrow();
            let own = || said.iter().filter(|((seat, _), _)| *seat == side as u8).map(|it| *it.1);
            let seals = own().filter(|(_, step)| matches!(step, Step::Sealed { .. }));
            let mut pairs =
                seals.zip(own().filter(|(_, step)| matches!(step, Step::Reveal { .. })));
            let found = pairs.find(|((_, step), _)| matches!(step, Step::Sealed { micros, .. } if *micros == time.micros()));
            found.map(|(seal, reveal)| (seal.0, reveal.0)).unwrap()
        };
        let events = world.nodes[0].played[0].play(0).events();
        for event in events {
            let EventKind::Fired(exchange) = event.what else { continue };
            let [Some(one), Some(two)] = exchange.strikes else { continue };
            let times = [one, two].map(|strike| exchange.beat + strike.error);
            for side in Side::BOTH {
                let told = |it: &&downbeat_sim::Event| {
                    it.time == times[side]
                        && matches!(it.what, EventKind::Committed { side: by, tell: Some(_) } if by == side)
                };
                if events.iter().find(told).is_none() {
                    let (own, rival) = (
                        sealed_and_opened(side, times[side]),
                        sealed_and_opened(side.other(), times[side.other()]),
                    );
                    assert!(own.1 > rival.0, "seed {seed}: {exchange:?}");
                    exchanges += 1;
                }
            }
        }
    }
    assert!(exchanges > 100, "{exchanges}");
}

#[test]
fn a_tell_is_seen_after_one_way_and_ones_own_press_is_answered_at_once() {
    let mut world = World::new(1, short_duel(8));
    world.join(Quality { round_trip_ms: 100, ..Quality::default() }, false);
    world.start();
    // The first exchange is at 2 s.
    world.run_until(|world| world.nodes[1].person.time > Time::from_millis(1_610));
    let time = world.nodes[1].person.time;
    world.nodes[1].guest.press(time, Action::Move(Move::Guard));
    let told = EventKind::Committed { side: Side::Two, tell: Some(Move::Guard) };
    let answers = world.nodes[1].guest.current().unwrap().sight(1, time).answers;
    assert_eq!(answers.last().map(|event| (event.time, event.what)), Some((time, told)));
    world.run_for(Duration::from_millis(120));
    let sight = world.nodes[0].guest.current().unwrap().sight(0, world.nodes[0].person.time);
    let SimState::Duel(duel) = sight.sim.state() else { panic!() };
    assert_eq!(duel.corner(Side::Two).tell(), Some(Move::Guard));
}

#[test]
fn a_stall_holds_both_players_and_they_go_on_in_step() {
    let mut world = World::new(2, short_duel(24));
    world.join(FAR, false);
    world.start();
    world.run_for(Duration::from_secs(6));
    let stopped = world.nodes[0].person.time;
    world.cut_off(1, Duration::from_secs(28), true);
    world.run_for(Duration::from_secs(27));
    assert!(world.nodes.iter().all(|node| node.person.time < stopped + Time::from_seconds(1)));
    world.run_for(Duration::from_secs(6));
    let [one, two] = [0, 1].map(|place| world.nodes[place].person.time);
    assert!(one > stopped + Time::from_seconds(2) && (one - two).abs() < Time::from_millis(60));
    world.finish();
    assert!(world.nodes.iter().all(|node| node.played[0].play(0).sim().is_over()));
}
