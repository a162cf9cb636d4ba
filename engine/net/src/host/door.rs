//! Who gets into the room, and who is put out of it.

use std::time::Duration;

use super::peer::{Door, Peer, PeerKey};
use crate::host::{Delivery, Host, RETURN_TIME};
use crate::wire::{Hello, Knock, Member, MemberId, Misconduct, Parting, Secret, ToGuest, VERSION};

/// How many may be connected without being members.
const OUTSIDERS_MAX: usize = 48;
const KNOCKS_MAX: usize = 8;
const BARRED_MAX: usize = 1_024;
const GREETING_TIME: Duration = Duration::from_secs(10);
const KNOCKING_TIME: Duration = Duration::from_secs(120);

/// It takes as long wherever they differ.
fn is_same(one: &Secret, other: &Secret) -> bool {
    blake3::hash(one) == blake3::hash(other)
}

impl Host {
    /// A new connection replaces any other with the same key.
    pub fn connected(&mut self, now: Duration, key: PeerKey) {
        let barred = self.barred.iter().find(|(barred, _)| *barred == key).map(|it| it.1.clone());
        let is_crowded = self.peers.len() >= self.room.members.len() + OUTSIDERS_MAX;
        self.disconnected(now, key);
        // What was meant for the old connection would leave a gap in the steps of the new one.
        self.outgoing.retain(|(Delivery::Send(to, _) | Delivery::Close(to))| *to != key);
        if let Some(why) = barred.or(self.is_closed.then_some(Parting::HostLeft)) {
            self.turn_away(key, why);
        } else if let Some(peer) = self.peer(key) {
            peer.door = Door::Stranger;
        } else if is_crowded {
            self.turn_away(key, Parting::Full);
        } else {
            self.last_id += u32::from(key != self.owner);
            let id = if key == self.owner { MemberId::OWNER } else { MemberId(self.last_id) };
            self.peers.push(Peer::new(key, id, now));
        }
    }

    pub fn disconnected(&mut self, now: Duration, key: PeerKey) {
        let Some(peer) = self.peer(key) else { return };
        let (id, door) = (peer.id, std::mem::replace(&mut peer.door, Door::Away));
        if door == Door::Inside {
            peer.since = now;
        }
        self.is_room_changed |= matches!(door, Door::Inside | Door::Knocking(_));
        match self.member(id) {
            Some(member) => member.is_away = true,
            None => self.peers.retain(|peer| peer.key != key),
        }
    }

    /// For what only the transport can see, such as a message too large to read.
    pub fn drop_for(&mut self, key: PeerKey, misconduct: Misconduct) {
        self.put_out(key, Parting::Dropped(misconduct));
    }

    pub(super) fn check_version(&mut self, key: PeerKey, version: &str) -> Result<(), Misconduct> {
        let peer =
            self.peer(key).filter(|it| it.door == Door::Stranger).ok_or(Misconduct::Garbled)?;
        peer.door = Door::SameVersion;
        if version != VERSION {
            self.put_out(key, Parting::Version(VERSION.into()));
        }
        Ok(())
    }

    pub(super) fn greet(
        &mut self,
        now: Duration,
        key: PeerKey,
        hello: Hello,
    ) -> Result<(), Misconduct> {
        let peer = self.peer(key).filter(|it| it.door == Door::SameVersion);
        let id = peer.ok_or(Misconduct::Garbled)?.id;
        let is_invited = hello.secret.is_some_and(|secret| is_same(&secret, &self.secret));
        if id == MemberId::OWNER || self.room.member(id).is_some() {
            self.let_in(now, key, hello);
        } else if !is_invited && (hello.secret.is_some() || !self.takes_knocks) {
            self.put_out(key, Parting::WrongInvite);
        } else if self.room.is_locked {
            self.put_out(key, Parting::Locked);
        } else if is_invited {
            self.let_in(now, key, hello);
        } else if self.knocks().len() >= KNOCKS_MAX {
            self.put_out(key, Parting::Full);
        } else if let Some(peer) = self.peer(key) {
            peer.door = Door::Knocking(hello);
            self.is_room_changed = true;
        }
        Ok(())
    }

    pub(super) fn knocks(&self) -> Vec<Knock> {
        let knock = |peer: &Peer| match &peer.door {
            Door::Knocking(hello) => Some(Knock { id: peer.id, name: hello.name.clone() }),
            _ => None,
        };
        self.peers.iter().filter_map(knock).collect()
    }

    pub(super) fn answer_knock(&mut self, now: Duration, key: PeerKey) {
        if let Some(Door::Knocking(hello)) = self.peer(key).map(|peer| peer.door.clone()) {
            self.let_in(now, key, hello);
        }
    }

    fn let_in(
        &mut self,
        now: Duration,
        key: PeerKey,
        Hello { name, mut stance, known, .. }: Hello,
    ) {
        let Some(id) = self.peer(key).map(|peer| peer.id) else { return };
        if let Some(member) = self.member(id) {
            member.is_away = false;
        } else {
            stance.is_watching |= !self.has_place(false);
            if !self.has_place(stance.is_watching) {
                return self.put_out(key, Parting::Full);
            }
            let name = self.distinct(name);
            let member = Member { id, name, stance, round_trip_ms: 0, is_away: false, wins: 0 };
            self.room.members.push(member);
        }
        let (sent, own_steps) = self.catching_up(id, known);
        if let Some(peer) = self.peer(key) {
            (peer.door, peer.since, peer.sent) = (Door::Inside, now, sent);
        }
        self.send(key, &ToGuest::Welcome { id, own_steps });
        self.send(key, &ToGuest::Room(self.room.clone().into()));
        self.is_room_changed = true;
    }

    /// So that nobody speaks under another's name.
    fn distinct(&self, name: String) -> String {
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Player");
        let stem: String = name.chars().take(crate::wire::NAME_CHARS_MAX - 3).collect();
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|n| format!("{stem} {n}")));
        let is_free = |name: &String| self.room.members.iter().all(|member| member.name != *name);
        names.find(is_free).expect("there are more numbers than members")
    }

    fn turn_away(&mut self, key: PeerKey, why: Parting) {
        self.send(key, &ToGuest::Bye(why));
        self.outgoing.push(Delivery::Close(key));
    }

    pub(super) fn put_out(&mut self, key: PeerKey, why: Parting) {
        let Some(id) = self.peer(key).map(|peer| peer.id) else { return };
        let is_at_fault = matches!(why, Parting::Dropped(_));
        self.peers.retain(|peer| peer.key != key);
        self.turn_away(key, why.clone());
        let Some(name) = self.member(id).map(|member| member.name.clone()) else {
            self.is_room_changed |= matches!(why, Parting::Declined | Parting::Left);
            return;
        };
        self.room.members.retain(|member| member.id != id);
        self.is_room_changed = true;
        if is_at_fault || !self.has_played_out(id) {
            self.forfeit(id);
        }
        if id == MemberId::OWNER {
            return self.close();
        }
        let why = if let Parting::Version(_) = why { Parting::Left } else { why };
        self.barred.push_front((key, why.clone()));
        self.barred.truncate(BARRED_MAX);
        self.tell_all(&ToGuest::Gone { name, why });
    }

    /// Everyone gets what there is of the match first.
    fn close(&mut self) {
        self.relay_all();
        self.is_closed = true;
        for peer in std::mem::take(&mut self.peers) {
            self.turn_away(peer.key, Parting::HostLeft);
        }
    }

    pub(super) fn mind_the_door(&mut self, now: Duration) {
        let overdue = |peer: &Peer| {
            let (patience, why) = match peer.door {
                Door::Inside => return None,
                _ if self.room.member(peer.id).is_some() => (RETURN_TIME, Parting::Lost),
                Door::Knocking(_) => (KNOCKING_TIME, Parting::Declined),
                _ => (GREETING_TIME, Parting::Lost),
            };
            (now > peer.since + patience).then_some((peer.key, why))
        };
        let overdue: Vec<_> = self.peers.iter().filter_map(overdue).collect();
        overdue.into_iter().for_each(|(key, why)| self.put_out(key, why));
    }
}
