//! One member's side of a room. It trusts nothing that the host sends.

mod player;
mod referee;
mod seat;

use std::time::Duration;

use crate::matches::Match;
use crate::wire::{CHAT_CHARS_MAX, NAME_CHARS_MAX, VERSION, plain};
use crate::wire::{Hello, Member, MemberId, Message, Misconduct, Order, Packet, Parting};
use crate::wire::{Room, Run, Secret, Stance, ToGuest, ToHost};
use player::Player;
pub use player::{Cue, STAMP_LAG};
use referee::Referee;

/// As many as fit in a message to the host.
const STEPS_PER_MESSAGE: usize = 160;
/// A datagram that the rival is waiting for goes again after this, in case it was lost.
const REPEAT_GAP: Duration = Duration::from_millis(15);

#[derive(Debug)]
pub enum News {
    Chat {
        name: String,
        text: String,
    },
    Gone {
        name: String,
        why: Parting,
    },
    /// As it ended, or as far as it came. Each that has begun is told of once.
    Played(Box<Match>),
}

pub struct Guest {
    hello: Hello,
    key: [u8; 32],
    id: Option<MemberId>,
    /// Whether the host has let it in on the present connection.
    is_welcome: bool,
    room: Room,
    bout: Option<Match>,
    player: Option<Player>,
    referee: Option<Referee>,
    has_told_of_match: bool,
    /// How many of its own steps have gone on the stream.
    sent: usize,
    repeat_at: Option<Duration>,
    parting: Option<Parting>,
    outgoing: Vec<Packet>,
    news: Vec<News>,
}

impl Guest {
    /// With no `secret` it knocks. `key` must be random, since it keeps the moves secret.
    pub fn new(name: &str, stance: Stance, secret: Option<Secret>, key: [u8; 32]) -> Self {
        Self {
            hello: Hello { secret, name: plain(name, NAME_CHARS_MAX), stance, known: None },
            key,
            id: None,
            is_welcome: false,
            room: Room::default(),
            bout: None,
            player: None,
            referee: None,
            has_told_of_match: false,
            sent: 0,
            repeat_at: None,
            parting: None,
            outgoing: Vec::new(),
            news: Vec::new(),
        }
    }

    /// Empty until it is let in.
    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn own(&self) -> Option<&Member> {
        self.room.member(self.id?)
    }

    pub fn is_owner(&self) -> bool {
        self.id == Some(MemberId::OWNER)
    }

    pub fn is_connected(&self) -> bool {
        self.is_welcome
    }

    /// Why it is out of the room, once it is.
    pub fn parting(&self) -> Option<&Parting> {
        self.parting.as_ref()
    }

    pub fn stance(&self) -> &Stance {
        &self.hello.stance
    }

    pub fn change_stance(&mut self, change: impl FnOnce(&mut Stance)) {
        let before = self.hello.stance.clone();
        change(&mut self.hello.stance);
        if self.hello.stance != before {
            self.say(&ToHost::Stance(self.hello.stance.clone()));
        }
    }

    pub fn chat(&mut self, text: &str) {
        self.say(&ToHost::Chat(plain(text, CHAT_CHARS_MAX)));
    }

    /// For the owner alone.
    pub fn order(&mut self, order: Order) {
        self.say(&ToHost::Order(order));
    }

    pub fn leave(&mut self) {
        self.quit();
        self.send_steps(Duration::ZERO);
        self.part(Parting::Left);
    }

    /// Call for each new connection to the host.
    pub fn connected(&mut self) {
        let counts = |bout: &Match| bout.ledgers.iter().map(|it| it.steps.len() as u32).collect();
        self.hello.known = self.bout.as_ref().map(|bout| (bout.card.number, counts(bout)));
        let greeting = [ToHost::Version(VERSION.into()), ToHost::Hello(self.hello.clone())];
        self.is_welcome = false;
        self.outgoing = greeting.iter().map(Message::on_stream).collect();
    }

    /// The connection is lost, and may come back.
    pub fn disconnected(&mut self) {
        self.is_welcome = false;
        self.outgoing.clear();
    }

    /// Ends its stay, for a reason that the host has not given.
    pub fn part(&mut self, why: Parting) {
        if self.parting.is_none() {
            self.outgoing.push(ToHost::Leave.on_stream());
            (self.parting, self.is_welcome) = (Some(why), false);
            self.tell_of_match();
        }
    }

    pub fn receive(&mut self, packet: &Packet) {
        if self.parting.is_none() {
            let message = ToGuest::decode(&packet.bytes);
            if let Err(fault) = message.and_then(|it| self.hear(it, packet.is_datagram)) {
                self.part(Parting::BadHost(fault));
            }
        }
    }

    /// Call after anything else, and several times a second. Returns what is to be sent.
    pub fn update(&mut self, now: Duration) -> Vec<Packet> {
        if let Some(bout) = self.bout.as_mut().filter(|bout| bout.has_begun()) {
            match &mut self.player {
                Some(player) => player.follow(bout),
                None => bout.settle(),
            }
            let is_over = bout.is_over();
            if self.id == Some(MemberId::OWNER) {
                let referee =
                    self.referee.get_or_insert_with(|| Referee::new(bout.ledgers.len(), now));
                match referee.rule(bout, now) {
                    Some(Order::Drop(MemberId::OWNER, _)) => self.quit(),
                    Some(order) => self.order(order),
                    None => {}
                }
            }
            if is_over {
                self.tell_of_match();
            }
        }
        self.send_steps(now);
        std::mem::take(&mut self.outgoing)
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    fn say(&mut self, message: &ToHost) {
        self.outgoing.extend(self.is_welcome.then(|| message.on_stream()));
    }

    fn send_steps(&mut self, now: Duration) {
        let (Some(bout), Some(player), true) = (&self.bout, &mut self.player, self.is_welcome)
        else {
            return;
        };
        let (ledger, number) = (&bout.ledgers[player.seat], bout.card.number);
        let is_repeated = self.repeat_at.take_if(|at| *at <= now).is_some();
        if bout.is_duel() && (self.sent < ledger.steps.len() || is_repeated) {
            self.outgoing.push(ToHost::Steps { number, run: ledger.latest() }.as_datagram());
            if std::mem::take(&mut player.is_urgent) {
                self.repeat_at = Some(now + REPEAT_GAP);
            }
        }
        while self.sent < ledger.steps.len() {
            let run = ledger.run(self.sent..ledger.steps.len().min(self.sent + STEPS_PER_MESSAGE));
            self.sent += run.steps.len();
            self.outgoing.push(ToHost::Steps { number, run }.on_stream());
        }
    }

    fn hear(&mut self, message: ToGuest, is_datagram: bool) -> Result<(), Misconduct> {
        match message {
            ToGuest::Steps { number, runs } => return self.take_steps(number, &runs, is_datagram),
            _ if is_datagram => return Err(Misconduct::Garbled),
            ToGuest::Bye(why) => self.part(why),
            ToGuest::Welcome { id, own_steps } => {
                // Only the guest that the host has in its own process was made with `owner`.
                if (id == MemberId::OWNER) != self.is_owner() {
                    return Err(Misconduct::Garbled);
                }
                (self.id, self.is_welcome, self.sent) = (Some(id), true, own_steps as usize);
                self.say(&ToHost::Stance(self.hello.stance.clone()));
            }
            ToGuest::Room(room) => self.take_room(*room),
            ToGuest::Chat { name, text } => self.news.push(News::Chat { name, text }),
            ToGuest::Gone { name, why } => self.news.push(News::Gone { name, why }),
        }
        Ok(())
    }

    /// The same guest as the host's own player.
    pub fn owner(self) -> Self {
        Self { id: Some(MemberId::OWNER), ..self }
    }

    fn take_room(&mut self, room: Room) {
        match (&mut self.bout, &room.card) {
            (Some(bout), Some(card)) if bout.card.number == card.number => bout.card.go = card.go,
            (_, Some(card)) if !card.is_over => {
                self.tell_of_match();
                let seat = self.id.and_then(|id| card.seat_of(id));
                // A host that repeats a match's number must not see the same salts again.
                self.key = blake3::keyed_hash(&self.key, b"next match").into();
                self.player = seat.map(|seat| Player::new(seat, self.key));
                (self.bout, self.referee) = (Some(Match::new(card.clone())), None);
                (self.sent, self.has_told_of_match) = (0, false);
            }
            // It was away for the end of its own match and all of another.
            (_, Some(_)) => {
                self.tell_of_match();
                (self.bout, self.player) = (None, None);
            }
            _ => {}
        }
        self.room = room;
    }

    fn take_steps(
        &mut self,
        number: u32,
        runs: &[Run],
        is_datagram: bool,
    ) -> Result<(), Misconduct> {
        let Some(bout) = self.bout.as_mut().filter(|bout| bout.card.number == number) else {
            return Ok(());
        };
        let own = self.player.as_ref().map(|player| player.seat);
        for run in runs {
            let seat = Some(usize::from(run.seat)).filter(|seat| Some(*seat) != own);
            let ledger = seat.and_then(|seat| bout.ledgers.get_mut(seat));
            ledger.ok_or(Misconduct::Garbled)?.take(run, is_datagram)?;
        }
        Ok(())
    }

    fn tell_of_match(&mut self) {
        if let Some(bout) = self.bout.as_mut().filter(|bout| bout.has_begun())
            && !std::mem::replace(&mut self.has_told_of_match, true)
        {
            bout.settle();
            self.news.push(News::Played(Box::new(bout.clone())));
        }
    }
}
