//! The room's one hub: it says who gets in, starts matches, and passes steps on.

mod allowance;
mod door;
mod peer;
mod relay;

use std::collections::VecDeque;
use std::time::Duration;

use crate::matches::Ledger;
use crate::wire::{Member, MemberId, Message, Misconduct, Order, Packet, Parting, Room, Secret};
use crate::wire::{PLAYERS_MAX, Stance, ToGuest, ToHost, WATCHERS_MAX};
pub use peer::PeerKey;
use peer::{Door, Peer};

/// How long a member who has lost their connection has to come back in.
pub const RETURN_TIME: Duration = Duration::from_secs(30);
/// Changes to the room, and the steps for all but duellists, are gathered for this long.
const BATCH_TIME: Duration = Duration::from_millis(100);
const ROUND_TRIPS_GAP: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    Send(PeerKey, Packet),
    /// Once what was sent before has arrived.
    Close(PeerKey),
}

pub struct Host {
    owner: PeerKey,
    secret: Secret,
    /// Whether it is on the local list, so that someone with no invite may knock.
    takes_knocks: bool,
    room: Room,
    peers: Vec<Peer>,
    /// The latest to be put out, each with what they are told if they come again.
    barred: VecDeque<(PeerKey, Parting)>,
    last_id: u32,
    ledgers: Vec<Ledger>,
    is_room_changed: bool,
    batched_at: Duration,
    round_trips_at: Duration,
    is_closed: bool,
    outgoing: Vec<Delivery>,
}

impl Host {
    pub fn new(owner: PeerKey, secret: Secret, takes_knocks: bool) -> Self {
        Self {
            owner,
            secret,
            takes_knocks,
            room: Room::default(),
            peers: Vec::new(),
            barred: VecDeque::new(),
            last_id: 0,
            ledgers: Vec::new(),
            is_room_changed: false,
            batched_at: Duration::ZERO,
            round_trips_at: Duration::ZERO,
            is_closed: false,
            outgoing: Vec::new(),
        }
    }

    /// The owner has left.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn set_round_trip(&mut self, key: PeerKey, round_trip: Duration) {
        self.peer(key).into_iter().for_each(|peer| peer.round_trip = round_trip);
    }

    pub fn receive(&mut self, now: Duration, key: PeerKey, packet: &Packet) {
        let is_owner = key == self.owner;
        let Some(peer) = self.peer(key).filter(|peer| peer.door != Door::Away) else { return };
        let is_allowed =
            peer.packets.spend(now, 1) && peer.bytes.spend(now, packet.bytes.len() as u32);
        let heard = match ToHost::decode(&packet.bytes) {
            Ok(_) if !is_allowed && !is_owner => Err(Misconduct::Flooded),
            message => message.and_then(|it| self.hear(now, key, it, packet.is_datagram)),
        };
        if let Err(misconduct) = heard {
            self.put_out(key, Parting::Dropped(misconduct));
        }
    }

    /// Call after anything else, and every tenth of a second. Returns what is to be done.
    pub fn update(&mut self, now: Duration) -> Vec<Delivery> {
        let is_due = now >= self.batched_at + BATCH_TIME;
        if is_due {
            self.batched_at = now;
            self.mind_the_door(now);
            if now >= self.round_trips_at + ROUND_TRIPS_GAP && !self.room.is_playing() {
                self.round_trips_at = now;
                self.note_round_trips();
            }
        }
        self.start_match();
        self.give_the_go();
        if is_due && self.is_room_changed {
            self.announce_room();
        }
        self.relay(is_due);
        std::mem::take(&mut self.outgoing)
    }

    fn peer(&mut self, key: PeerKey) -> Option<&mut Peer> {
        self.peers.iter_mut().find(|peer| peer.key == key)
    }

    fn member(&mut self, id: MemberId) -> Option<&mut Member> {
        self.room.members.iter_mut().find(|member| member.id == id)
    }

    fn send(&mut self, key: PeerKey, message: &ToGuest) {
        self.outgoing.push(Delivery::Send(key, message.on_stream()));
    }

    fn tell_all(&mut self, message: &ToGuest) {
        let (packet, inside) =
            (message.on_stream(), self.peers.iter().filter(|it| it.door == Door::Inside));
        self.outgoing.extend(inside.map(|peer| Delivery::Send(peer.key, packet.clone())));
    }

    fn announce_room(&mut self) {
        self.is_room_changed = false;
        self.tell_all(&ToGuest::Room(self.room.clone().into()));
        let knocks = self.knocks();
        if !knocks.is_empty() {
            self.send(self.owner, &ToGuest::Room(Room { knocks, ..self.room.clone() }.into()));
        }
    }

    fn note_round_trips(&mut self) {
        for member in &mut self.room.members {
            let peer = self.peers.iter().find(|peer| peer.id == member.id);
            let ms = peer.map_or(0, |peer| peer.round_trip.as_millis().min(9_999) as u16);
            self.is_room_changed |= std::mem::replace(&mut member.round_trip_ms, ms) != ms;
        }
    }

    /// Whether one more may play, or watch.
    fn has_place(&self, is_watching: bool) -> bool {
        let alike = self.room.members.iter().filter(|it| it.stance.is_watching == is_watching);
        alike.count() < if is_watching { WATCHERS_MAX } else { PLAYERS_MAX }
    }

    fn hear(
        &mut self,
        now: Duration,
        key: PeerKey,
        message: ToHost,
        is_datagram: bool,
    ) -> Result<(), Misconduct> {
        let Some(peer) = self.peer(key) else { return Ok(()) };
        let (id, is_inside) = (peer.id, peer.door == Door::Inside);
        match message {
            ToHost::Steps { number, run } if is_inside => {
                return self.take_steps(id, number, &run, is_datagram);
            }
            // It may have been meant for the connection before.
            ToHost::Steps { .. } => {}
            _ if is_datagram => return Err(Misconduct::Garbled),
            _ if id != MemberId::OWNER && !peer.remarks.spend(now, 1) => {
                return Err(Misconduct::Flooded);
            }
            ToHost::Version(version) => self.check_version(key, &version)?,
            ToHost::Hello(hello) => self.greet(now, key, hello)?,
            ToHost::Leave => self.put_out(key, Parting::Left),
            _ if !is_inside => {}
            ToHost::Stance(stance) => self.take_stance(id, stance),
            ToHost::Chat(text) => {
                if peer.chat.spend(now, 1) {
                    let name = self.member(id).map(|it| it.name.clone()).unwrap_or_default();
                    self.tell_all(&ToGuest::Chat { name, text });
                }
            }
            ToHost::Order(order) if id == MemberId::OWNER => self.obey(now, order),
            ToHost::Order(_) => return Err(Misconduct::Garbled),
        }
        Ok(())
    }

    fn take_stance(&mut self, id: MemberId, stance: Stance) {
        let has_place = self.has_place(stance.is_watching);
        let Some(member) = self.member(id) else { return };
        let is_watching = if has_place { stance.is_watching } else { member.stance.is_watching };
        member.stance = Stance { is_watching, ..stance };
        self.is_room_changed = true;
    }

    fn obey(&mut self, now: Duration, order: Order) {
        let key_of =
            |id| self.peers.iter().find(|it| it.id == id && id != MemberId::OWNER).map(|it| it.key);
        self.is_room_changed = true;
        match order {
            Order::Choose(terms) if !self.room.is_playing() => {
                (self.room.terms, self.room.turn) = (Some(terms), self.room.turn + 1);
            }
            Order::Choose(_) => {}
            Order::Admit(id) => key_of(id).into_iter().for_each(|key| self.answer_knock(now, key)),
            Order::Remove(id) => {
                let why = if self.room.member(id).is_some() {
                    Parting::Removed
                } else {
                    Parting::Declined
                };
                key_of(id).into_iter().for_each(|key| self.put_out(key, why.clone()));
            }
            Order::Lock(is_locked) => self.room.is_locked = is_locked,
            Order::Drop(id, misconduct) => match key_of(id) {
                Some(key) => self.put_out(key, Parting::Dropped(misconduct)),
                None => self.forfeit(id),
            },
            Order::Finish { number, winner } => self.finish_match(number, winner),
        }
    }
}
