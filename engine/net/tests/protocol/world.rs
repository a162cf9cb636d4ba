//! A host and its guests on a simulated network, which a seed decides all of.

use std::time::Duration;

use downbeat_net::{Delivery, Guest, Host, Match, Message, News, Order, Packet, PeerKey, Secret};
use downbeat_net::{SongCheck, Stance, ToHost};
use downbeat_sim::Setup;

use super::line::{Dice, Line, Quality};
use super::person::{Person, terms};

pub const SECRET: Secret = [5; 12];

/// A changed client: it gets each message that the honest one would send.
pub type Tamper = Box<dyn FnMut(ToHost) -> Option<ToHost>>;

pub struct Node {
    pub key: PeerKey,
    pub guest: Guest,
    pub person: Person,
    pub quality: Quality,
    pub up: Line,
    pub down: Line,
    /// Nothing arrives, either way, until then.
    pub stalled_until: Duration,
    /// It has no connection until then.
    pub away_until: Option<Duration>,
    pub tamper: Option<Tamper>,
    pub played: Vec<Match>,
    pub heard: Vec<News>,
}

pub struct World {
    pub now: Duration,
    pub stride: Duration,
    pub dice: Dice,
    pub host: Host,
    /// The first is the owner.
    pub nodes: Vec<Node>,
    setup: Setup,
    fingerprint: u64,
}

impl World {
    pub fn new(seed: u64, setup: Setup) -> Self {
        let terms = terms(&setup);
        let mut world = Self {
            now: Duration::ZERO,
            stride: Duration::from_millis(20),
            dice: Dice(seed),
            host: Host::new([0; 32], SECRET, true),
            nodes: Vec::new(),
            setup,
            fingerprint: terms.fingerprint,
        };
        world.join(Quality::default(), false);
        world.run_until(|world| world.nodes[0].guest.is_connected());
        world.nodes[0].guest.order(Order::Choose(terms));
        world
    }

    /// Returns the new guest's place.
    pub fn join(&mut self, quality: Quality, is_watching: bool) -> usize {
        self.arrive(quality, is_watching, Some(SECRET))
    }

    pub fn arrive(&mut self, quality: Quality, is_watching: bool, secret: Option<Secret>) -> usize {
        let (place, seed) = (self.nodes.len(), self.dice.below(u64::MAX));
        let song = Some(SongCheck { fingerprint: self.fingerprint, is_found: true });
        let (key, stance) = ([place as u8; 32], Stance { is_watching, song, ..Stance::default() });
        let guest = Guest::new(&format!("Guest {place}"), stance, secret, key);
        self.nodes.push(Node {
            key,
            guest: if place == 0 { guest.owner() } else { guest },
            person: Person::new(seed),
            quality,
            up: Line::default(),
            down: Line::default(),
            stalled_until: Duration::ZERO,
            away_until: Some(self.now),
            tamper: None,
            played: Vec::new(),
            heard: Vec::new(),
        });
        place
    }

    /// Waits for all to be in, has them say that they are ready, and waits for the match.
    pub fn start(&mut self) {
        let present = |node: &&Node| node.guest.parting().is_none();
        self.run_for(Duration::from_millis(120));
        self.run_until(|world| {
            let turn = world.nodes[0].guest.room().turn;
            let is_in_step =
                |node: &Node| node.guest.room().turn == turn && !node.guest.room().is_playing();
            turn > 0 && world.nodes.iter().filter(present).all(is_in_step)
        });
        for Node { guest, .. } in &mut self.nodes {
            let turn = guest.room().turn;
            guest.change_stance(|stance| stance.ready_for_turn = Some(turn));
        }
        self.run_until(|world| world.nodes[0].guest.room().is_playing());
    }

    /// Until the match is over for everyone who has seen any of it.
    pub fn finish(&mut self) {
        let is_done = |Node { guest, .. }: &Node| {
            let is_over = guest.current().is_none_or(Match::is_over) && !guest.room().is_playing();
            guest.parting().is_some() || guest.is_connected() && is_over
        };
        self.run_until(|world| world.nodes.iter().all(is_done));
    }

    /// What was on its way is lost. The host may not notice before the guest is back.
    pub fn cut_off(&mut self, place: usize, span: Duration, is_noticed: bool) {
        let node = &mut self.nodes[place];
        node.away_until = Some(self.now + span);
        node.guest.disconnected();
        if is_noticed {
            self.host.disconnected(self.now, node.key);
        }
    }

    pub fn run_for(&mut self, span: Duration) {
        let end = self.now + span;
        self.run_until(|world| world.now >= end);
    }

    #[track_caller]
    pub fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let end = self.now + Duration::from_secs(600);
        while !is_done(self) {
            assert!(self.now < end, "it never came about: {:?}", self.nodes[0].guest.room());
            self.step();
        }
    }

    pub fn step(&mut self) {
        self.now += self.stride;
        // In a different order each time, so that no peer is always first.
        let (count, first) = (self.nodes.len(), self.dice.below(self.nodes.len() as u64) as usize);
        (0..count).for_each(|place| self.step_node((first + place) % count));
        for delivery in self.host.update(self.now) {
            if let Delivery::Send(key, packet) = delivery
                && let Some(node) = self.nodes.get_mut(usize::from(key[0]))
            {
                node.down.send(self.now, packet, node.quality, &mut self.dice);
            }
        }
    }

    fn step_node(&mut self, place: usize) {
        let (now, node) = (self.now, &mut self.nodes[place]);
        if node.away_until.take_if(|until| *until <= now).is_some() {
            node.up.cut();
            node.down.cut();
            self.host.connected(now, node.key);
            self.host.set_round_trip(node.key, Duration::from_millis(node.quality.round_trip_ms));
            node.guest.connected();
        }
        let is_flowing = node.away_until.is_none() && now >= node.stalled_until;
        if is_flowing {
            node.down.arrived(now).for_each(|packet| node.guest.receive(&packet));
        }
        if let Some(bout) = node.guest.current().filter(|bout| !bout.has_begun()) {
            node.guest.begin(vec![
                self.setup.clone();
                if bout.is_duel() { 1 } else { bout.card.seats.len() }
            ]);
            node.person.sit_down(&mut node.guest);
        }
        node.person.play(&mut node.guest, now);
        for packet in node.guest.update(now) {
            let packet = match &mut node.tamper {
                Some(tamper) => tamper(ToHost::decode(&packet.bytes).unwrap())
                    .map(|message| Packet { bytes: message.on_stream().bytes, ..packet }),
                None => Some(packet),
            };
            packet.into_iter().for_each(|it| node.up.send(now, it, node.quality, &mut self.dice));
        }
        if is_flowing {
            node.up.arrived(now).for_each(|packet| self.host.receive(now, node.key, &packet));
        }
        for news in node.guest.take_news() {
            match news {
                News::Played(bout) => node.played.push(*bout),
                news => node.heard.push(news),
            }
        }
    }
}
