//! Changed clients, which gain nothing, harm nobody, and are dropped with a reason.

use std::time::Duration;

use downbeat_net::{Guest, MemberId, Message, Misconduct, News, Order, Packet, Parting, Run};
use downbeat_net::{Stance, Step, ToGuest, ToHost, plain};
use downbeat_sim::{Action, Side};

use crate::duels::FAR;
use crate::line::Dice;
use crate::person::{race, short_duel};
use crate::seeded::replays;
use crate::world::World;

/// A duel between the owner and guest 1, which guest 2 watches, a few exchanges in.
fn duel() -> World {
    let mut world = World::new(3, short_duel(40));
    world.join(FAR, false);
    world.join(FAR, true);
    world.start();
    world.run_for(Duration::from_secs(6));
    world
}

/// Has guest 1 send, from now on, what `change` makes of each new step.
fn change_steps(world: &mut World, mut change: impl FnMut(Step) -> Step + 'static) {
    let mut changed = std::collections::BTreeMap::new();
    let mut from = None;
    world.nodes[1].tamper = Some(Box::new(move |mut message| {
        if let ToHost::Steps { run, .. } = &mut message {
            let from = *from.get_or_insert(run.first + run.steps.len() as u32);
            for (place, step) in (run.first..).zip(&mut run.steps).filter(|it| it.0 >= from) {
                *step = *changed.entry(place).or_insert_with(|| change(*step));
            }
        }
        Some(message)
    }));
}

/// Guest 1 is dropped and loses, and the others are told why and agree on what was played.
#[track_caller]
fn assert_dropped(world: &mut World, misconduct: Misconduct) {
    world.finish();
    let dropped = Parting::Dropped(misconduct);
    assert_eq!(world.nodes[1].guest.parting(), Some(&dropped));
    for node in [&world.nodes[0], &world.nodes[2]] {
        assert!(matches!(&node.heard[..], [.., News::Gone { why, .. }] if *why == dropped));
        assert_eq!((node.guest.parting(), node.played[0].winner()), (None, Some(0)));
        assert!(replays(&node.played[0]) == replays(&world.nodes[0].played[0]));
        assert!(replays(&node.played[0])[0].verify().is_ok());
    }
}

fn say(world: &mut World, packet: &Packet) {
    world.host.receive(world.now, world.nodes[1].key, packet);
}

#[test]
fn one_who_waits_to_see_the_others_move_sees_none() {
    let mut world = duel();
    world.nodes[1].tamper = Some(Box::new(|_| None));
    let opened = std::rc::Rc::new(std::cell::Cell::new((0, 0)));
    world.run_for(Duration::from_millis(200));
    let counts = opened.clone();
    let mut next = 0;
    world.nodes[0].tamper = Some(Box::new(move |message| {
        if let ToHost::Steps { run, .. } = &message {
            let new = (run.first..).zip(&run.steps).filter(|it| next > 0 && it.0 >= next);
            counts.set(new.fold(counts.get(), |(seals, reveals), (_, step)| match step {
                Step::Sealed { .. } => (seals + 1, reveals),
                Step::Reveal { .. } => (seals, reveals + 1),
                _ => (seals, reveals),
            }));
            next = run.first + run.steps.len() as u32;
        }
        Some(message)
    }));
    assert_dropped(&mut world, Misconduct::Stalled);
    assert!(matches!(opened.get(), (1.., 0)), "{:?}", opened.get());
}

#[test]
fn revealing_another_move() {
    let mut world = duel();
    change_steps(&mut world, |step| match step {
        Step::Reveal { played, salt } => Step::Reveal { played: (played + 1) % 3, salt },
        step => step,
    });
    assert_dropped(&mut world, Misconduct::FalseReveal);
}

#[test]
fn keeping_a_move_sealed() {
    let mut world = duel();
    change_steps(&mut world, |step| match step {
        Step::Reveal { .. } | Step::Check { .. } => Step::Check { events: 0, hash: 0 },
        step => step,
    });
    assert_dropped(&mut world, Misconduct::WithheldReveal);
}

#[test]
fn pressing_in_the_past() {
    let mut world = duel();
    change_steps(&mut world, |step| match step {
        Step::Sealed { micros, seal } => Step::Sealed { micros: micros - 400_000, seal },
        step => step,
    });
    assert_dropped(&mut world, Misconduct::RewroteThePast);
}

#[test]
fn replacing_an_old_step() {
    let mut world = duel();
    let run = Run { seat: 1, first: 1, steps: vec![Step::Solo { micros: 0 }] };
    say(&mut world, &ToHost::Steps { number: 1, run }.on_stream());
    assert_dropped(&mut world, Misconduct::RewroteThePast);
}

#[test]
fn reporting_another_hash_or_an_early_end() {
    for false_step in [Step::Check { events: 1, hash: 1 }, Step::End] {
        let mut world = duel();
        let mut is_done = false;
        change_steps(&mut world, move |step| {
            if std::mem::replace(&mut is_done, true) { step } else { false_step }
        });
        let mut tamper = world.nodes[1].tamper.take().unwrap();
        let mut is_said = false;
        world.nodes[1].tamper = Some(Box::new(move |message| {
            let message = tamper(message).filter(|_| !is_said)?;
            // Two of them carry it: a datagram, and the stream.
            is_said = matches!(&message, ToHost::Steps { run, .. } if run.steps[0] == false_step);
            Some(message)
        }));
        assert_dropped(&mut world, Misconduct::Diverged);
    }
}

#[test]
fn saying_what_our_game_never_says() {
    let forged = Run { seat: 0, first: 0, steps: Vec::new() };
    let cases = [
        (ToHost::Chat("\x1b[2J".into()).on_stream(), Misconduct::Unprintable),
        (ToHost::Chat("a".repeat(81)).on_stream(), Misconduct::Oversized),
        (Packet { bytes: vec![0; 9_000], is_datagram: false }, Misconduct::Oversized),
        (Packet { bytes: vec![99], is_datagram: false }, Misconduct::Garbled),
        (ToHost::Order(Order::Remove(MemberId(2))).on_stream(), Misconduct::Garbled),
        (ToHost::Steps { number: 1, run: forged }.on_stream(), Misconduct::Garbled),
    ];
    for (packet, misconduct) in cases {
        let mut world = duel();
        say(&mut world, &packet);
        assert_dropped(&mut world, misconduct);
    }
}

#[test]
fn flooding() {
    let nothing = Run { seat: 1, first: 0, steps: Vec::new() };
    for message in [ToHost::Chat("hello".into()), ToHost::Steps { number: 1, run: nothing }] {
        let mut world = duel();
        (0..25_000).for_each(|_| say(&mut world, &message.on_stream()));
        assert_dropped(&mut world, Misconduct::Flooded);
        assert!(world.nodes[2].heard.len() <= 6, "a few lines of chat, and that it has gone");
    }
}

#[test]
fn a_guest_leaves_a_host_that_sends_escape_codes_or_forges_its_presses() {
    let forged = Run { seat: 1, first: 0, steps: Vec::new() };
    let cases = [
        (ToGuest::Chat { name: "\u{9b}2J".into(), text: String::new() }, Misconduct::Unprintable),
        (ToGuest::Steps { number: 1, runs: vec![forged] }, Misconduct::Garbled),
    ];
    for (message, misconduct) in cases {
        let mut world = duel();
        world.nodes[1].guest.receive(&message.on_stream());
        world.step();
        assert_eq!(world.nodes[1].guest.parting(), Some(&Parting::BadHost(misconduct)));
        let replay = &replays(&world.nodes[1].played[0])[0];
        assert!(replay.inputs.iter().any(|it| it.side == Side::Two && it.action != Action::Solo));
    }
}

/// `tests/fuzz/targets/messages.rs` does the same with coverage to guide it.
#[test]
fn damaged_messages_never_panic_either_end() {
    let mut dice = Dice(0);
    for seed in 0..150 {
        let mut world = World::new(seed, if seed % 3 == 0 { race(16) } else { short_duel(4) });
        world.stride = Duration::from_millis(60);
        world.join(FAR, false);
        world.start();
        world.run_for(dice.millis(5_000));
        for _ in 0..30 {
            world.step();
            let node = &mut world.nodes[1];
            let is_up = dice.chance(50);
            let line = if is_up { &mut node.up } else { &mut node.down };
            for mut packet in line.arrived(Duration::MAX).collect::<Vec<_>>() {
                let place = dice.below(packet.bytes.len() as u64) as usize;
                packet.bytes[place] ^= u8::from(dice.chance(15)) << dice.below(8);
                match is_up {
                    true => world.host.receive(world.now, node.key, &packet),
                    false => node.guest.receive(&packet),
                }
            }
        }
        assert_eq!(world.nodes[0].guest.parting(), None);
    }
}

#[test]
fn our_own_game_sends_only_what_it_would_accept() {
    let mut guest =
        Guest::new("A\x1b[1m\u{202e} very long name indeed", Stance::default(), None, [0; 32]);
    guest.connected();
    let packets = guest.update(Duration::ZERO);
    assert!(packets.len() == 2 && packets.iter().all(|it| ToHost::decode(&it.bytes).is_ok()));
    assert_eq!(plain("a\tb\x07c", 3), "a b");
}
