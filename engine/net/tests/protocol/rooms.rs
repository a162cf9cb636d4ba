//! Who gets in, who plays, and how a stay ends.

use std::time::Duration;

use downbeat_net::{News, Order, Parting, SongCheck, ToHost, VERSION};
use downbeat_sim::{Action, Input, Judge, LaneRules, Play, Side, Time, WifeLevel};

use crate::duels::FAR;
use crate::person::{race, race_under, short_duel};
use crate::seeded::replays;
use crate::world::World;

const MOMENT: Duration = Duration::from_millis(900);

fn parting(world: &mut World, place: usize) -> Option<Parting> {
    world.run_for(MOMENT);
    world.nodes[place].guest.parting().cloned()
}

#[test]
fn only_an_invite_or_the_owners_word_opens_the_door() {
    let mut world = World::new(0, short_duel(4));
    let wrong = world.arrive(FAR, false, Some([6; 12]));
    assert_eq!(parting(&mut world, wrong), Some(Parting::WrongInvite));

    let [welcome, unwelcome] = [(); 2].map(|()| {
        let place = world.arrive(FAR, false, None);
        world.run_for(MOMENT);
        place
    });
    assert!(world.nodes[welcome].guest.room().members.is_empty());
    let knocks = world.nodes[0].guest.room().knocks.clone();
    world.nodes[0].guest.order(Order::Admit(knocks[0].id));
    world.nodes[0].guest.order(Order::Remove(knocks[1].id));
    assert_eq!(parting(&mut world, unwelcome), Some(Parting::Declined));
    assert_eq!(world.nodes[welcome].guest.room().members.len(), 2);
    assert!(world.nodes[0].guest.room().knocks.is_empty());

    world.nodes[0].guest.order(Order::Remove(knocks[0].id));
    world.nodes[0].guest.order(Order::Lock(true));
    assert_eq!(parting(&mut world, welcome), Some(Parting::Removed));
    let late = world.join(FAR, false);
    assert_eq!(parting(&mut world, late), Some(Parting::Locked));
}

#[test]
fn another_version_is_told_the_hosts() {
    let mut world = World::new(0, short_duel(4));
    let old = world.join(FAR, false);
    world.nodes[old].tamper = Some(Box::new(|message| match message {
        ToHost::Version(_) => Some(ToHost::Version("0.1.0/1".into())),
        message => Some(message),
    }));
    assert_eq!(parting(&mut world, old), Some(Parting::Version(VERSION.into())));
}

#[test]
fn the_winner_stays_on_and_one_without_the_song_sits_out() {
    let mut world = World::new(0, short_duel(4));
    for _ in 0..3 {
        world.join(FAR, false);
        world.run_for(MOMENT);
    }
    let lacks = |check: SongCheck| SongCheck { is_found: false, ..check };
    world.nodes[1].guest.change_stance(|stance| stance.song = stance.song.map(lacks));
    world.run_for(MOMENT);
    let mut seats = Vec::new();
    for _ in 0..2 {
        world.start();
        world.finish();
        let bout = world.nodes[0].played.last().unwrap();
        let names: Vec<_> = bout.card.seats.iter().map(|seat| seat.name.clone()).collect();
        seats.push((names[bout.winner().unwrap()].clone(), names));
    }
    assert_eq!(seats[0].1, ["Guest 0", "Guest 2"]);
    assert_eq!(seats[1].1, [&seats[0].0, "Guest 3"]);
    assert_eq!(world.nodes[1].guest.room().members.iter().map(|it| it.wins).sum::<u32>(), 2);
}

#[test]
fn racers_who_all_score_nothing_are_placed_by_accuracy() {
    let rules = LaneRules { judge: Judge::Wife3(WifeLevel::J4), ..LaneRules::default() };
    let setup = race_under(rules, 12);
    let mut world = World::new(0, setup.clone());
    (1..3).for_each(|_| _ = world.join(FAR, false));
    let hit = |note: u8| {
        let time = Time::from_millis(125 * i64::from(note));
        Input { time, side: Side::One, action: Action::Lane(note), down: true }
    };
    for (node, hits) in world.nodes.iter_mut().zip([1, 3, 2]) {
        node.person.script =
            Some(Play::new(setup.clone()).with_script((1..=hits).map(hit).collect()));
    }
    world.start();
    world.finish();
    let bout = &world.nodes[0].played[0];
    let name = |seat: usize| bout.card.seats[seat].name.as_str();
    assert_eq!([0, 1, 2].map(|seat| bout.score(seat)), [0; 3]);
    let names = Vec::from_iter(bout.standings().into_iter().map(name));
    assert_eq!(names, ["Guest 1", "Guest 2", "Guest 0"]);
    assert_eq!(bout.winner().map(name), Some("Guest 1"));
}

#[test]
fn a_full_room_races_on_little_traffic_and_has_no_more_places() {
    let mut world = World::new(0, race(80));
    world.stride = Duration::from_millis(50);
    (1..40).for_each(|_| _ = world.join(FAR, false));
    world.run_for(MOMENT);
    let extra = world.join(FAR, true);
    assert_eq!(parting(&mut world, extra), Some(Parting::Full));
    world.start();
    let racer = (1..40)
        .find(|place| world.nodes[*place].guest.own().is_some_and(|it| !it.stance.is_watching))
        .unwrap();
    let traffic =
        |world: &World| (world.nodes[racer].up.bytes + world.nodes[racer].down.bytes, world.now);
    let before = traffic(&world);
    world.finish();
    let after = traffic(&world);
    assert!((after.0 - before.0) as u64 / (after.1 - before.1).as_secs() < 3_000);
    let expected = replays(&world.nodes[0].played[0]);
    assert_eq!(expected.len(), 8);
    assert!(world.nodes[..40].iter().all(|node| replays(&node.played[0]) == expected));
}

#[test]
fn a_player_who_stays_away_forfeits_and_a_host_who_leaves_closes_the_room() {
    let mut world = World::new(0, short_duel(40));
    world.join(FAR, false);
    world.join(FAR, true);
    world.start();
    world.run_for(Duration::from_secs(7));
    world.cut_off(1, Duration::from_secs(32), true);
    world.finish();
    assert_eq!(world.nodes[1].guest.parting(), Some(&Parting::Lost));
    assert_eq!(world.nodes[2].played[0].winner(), Some(0));
    assert!(matches!(&world.nodes[2].heard[..], [News::Gone { why: Parting::Lost, .. }]));

    world.nodes[2].guest.change_stance(|stance| stance.is_watching = false);
    world.nodes[2].guest.chat("my turn");
    world.start();
    world.run_for(Duration::from_secs(7));
    assert!(
        matches!(&world.nodes[0].heard[..], [.., News::Chat { text, .. }] if text == "my turn")
    );
    world.nodes[0].guest.leave();
    assert_eq!(parting(&mut world, 2), Some(Parting::HostLeft));
    let kept = &world.nodes[2].played[1];
    assert!(kept.winner() == Some(1) && !replays(kept)[0].inputs.is_empty());
}
