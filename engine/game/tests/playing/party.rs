//! Several real games in one room, on a simulated network with a steady delay. The samples of screens
//! share this file.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use downbeat_audio::FakeDevice;
use downbeat_game::{Dial, HeadlessGame, Launch, Line};
use downbeat_handles::{Frontend, Key, Message, Motion, Named};
use downbeat_link::{Errand, Invite, LinkEvent};
use downbeat_net::{Delivery, Host, Packet, Secret};
use downbeat_sim::{Action, Input};
use downbeat_view::{Screen, View};

const SECRET: Secret = [3; 12];

/// One game's connection. Each packet has when it arrives.
#[derive(Default)]
struct Wire {
    up: VecDeque<(Duration, Packet)>,
    down: VecDeque<(Duration, LinkEvent)>,
    one_way: Duration,
    is_cut: bool,
}

/// The first wire is the host's.
struct Wires {
    now: Duration,
    host: Host,
    wires: Vec<Wire>,
    dials: usize,
}

struct End(Rc<RefCell<Wires>>, usize);

impl Line for End {
    fn send(&self, packet: Packet) {
        let Wires { now, wires, .. } = &mut *self.0.borrow_mut();
        let wire = &mut wires[self.1];
        wire.up.extend((!wire.is_cut).then_some((*now + wire.one_way, packet)));
    }

    fn next_event(&mut self) -> Option<LinkEvent> {
        let Wires { now, wires, .. } = &mut *self.0.borrow_mut();
        wires[self.1].down.pop_front_if(|(at, _)| at <= now).map(|(_, event)| event)
    }
}

impl Wires {
    fn connect(&mut self, place: usize) {
        let (wire, key) = (&mut self.wires[place], [place as u8; 32]);
        wire.is_cut = false;
        wire.down.push_back((self.now, LinkEvent::Connected));
        self.host.connected(self.now, key);
        self.host.set_round_trip(key, 2 * wire.one_way);
    }

    fn carry(&mut self) {
        for (wire, key) in self.wires.iter_mut().zip(0..) {
            while let Some((_, packet)) = wire.up.pop_front_if(|(at, _)| *at <= self.now) {
                self.host.receive(self.now, [key; 32], &packet);
            }
        }
        for delivery in self.host.update(self.now) {
            let Delivery::Send(key, packet) = delivery else { continue };
            let wire = &mut self.wires[usize::from(key[0])];
            wire.down.extend(
                (!wire.is_cut).then_some((self.now + wire.one_way, LinkEvent::Packet(packet))),
            );
        }
    }
}

pub struct Party {
    /// The first is the host.
    pub games: Vec<HeadlessGame>,
    /// The keys that each has still to press, in order.
    pub scripts: Vec<VecDeque<(Instant, Key, Motion)>>,
    /// How far the games run between deliveries.
    pub stride: Duration,
    wires: Rc<RefCell<Wires>>,
}

pub fn invite() -> Invite {
    let addresses = vec![([127, 0, 0, 1], 4_000).into()];
    Invite { host: [0; 32], secret: Some(SECRET), addresses, relay: None }
}

impl Party {
    pub fn new() -> Self {
        let host = Host::new([0; 32], SECRET, false);
        let wires = Wires { now: Duration::ZERO, host, wires: Vec::new(), dials: 0 };
        let (games, scripts) = <_>::default();
        Self { games, scripts, stride: Duration::from_millis(25), wires: Rc::new(wires.into()) }
    }

    /// Starts a game at its title screen.
    pub fn add(
        &mut self,
        home: &Path,
        device: FakeDevice,
        round_trip_ms: u64,
    ) -> &mut HeadlessGame {
        let (wires, place) = (self.wires.clone(), self.games.len());
        let one_way = Duration::from_millis(round_trip_ms / 2);
        wires.borrow_mut().wires.push(Wire { one_way, ..Wire::default() });
        let dial = Dial::simulated(move |_, errand| {
            let mut all = wires.borrow_mut();
            all.dials += 1;
            all.connect(place);
            let invite = matches!(errand, Errand::Host { .. }).then(invite);
            all.wires[place].down.extend(invite.map(|it| (Duration::ZERO, LinkEvent::Invite(it))));
            Ok(Box::new(End(wires.clone(), place)))
        });
        let frontend = Frontend::Terminal { key_releases: true };
        let game = HeadlessGame::on_network(Launch::Title, frontend, (device, dial), home);
        self.games.push(game.expect("the title opens"));
        self.scripts.push(VecDeque::new());
        &mut self.games[place]
    }

    /// The latest game takes this name. Then it hosts if it is the first, and otherwise joins.
    pub fn enter(&mut self, name: &str) {
        let (is_host, game) = (self.games.len() == 1, self.games.last_mut().expect("a game"));
        game.choose("Online", &[Named::Enter]);
        game.choose("Your name", &[Named::Enter]);
        paste(game, name);
        match is_host {
            true => game.choose("Host a room", &[Named::Enter]),
            false => paste(game, &invite().to_string()),
        }
        self.wait(1_000);
    }

    /// How many lines have been opened.
    pub fn dials(&self) -> usize {
        self.wires.borrow().dials
    }

    pub fn cut_off(&mut self, place: usize) {
        let Wires { now, host, wires, .. } = &mut *self.wires.borrow_mut();
        host.disconnected(*now, [place as u8; 32]);
        let down = [(*now, LinkEvent::Disconnected)].into();
        wires[place] =
            Wire { down, is_cut: true, one_way: wires[place].one_way, ..Wire::default() };
    }

    pub fn reconnect(&mut self, place: usize) {
        self.wires.borrow_mut().connect(place);
    }

    /// Each says that they are ready, and their match is counted in.
    pub fn start(&mut self, players: &[usize]) {
        players.iter().for_each(|place| self.games[*place].choose("Ready", &[Named::Enter]));
        self.wait(2_800);
    }

    /// Has a racer make these presses, by the music that they now hear.
    pub fn race(&mut self, place: usize, inputs: impl IntoIterator<Item = Input>) {
        let Screen::Lanes(scene) = self.view(place).screen else { panic!("no race is on") };
        let now = self.games[place].device.now();
        self.scripts[place].extend(inputs.into_iter().filter_map(|input| {
            let Action::Lane(lane) = input.action else { return None };
            let ahead = Duration::from_secs_f64(input.time.micros() as f64 / 1e6 - scene.seconds);
            let motion = if input.down { Motion::Down } else { Motion::Up };
            Some((now + ahead, Key::Char(['d', 'f', 'j', 'k'][usize::from(lane)]), motion))
        }));
    }

    pub fn view(&mut self, place: usize) -> View {
        self.games[place].view().expect("the game is running")
    }

    pub fn wait(&mut self, millis: u64) {
        (0..u128::from(millis).div_ceil(self.stride.as_millis())).for_each(|_| self.step());
    }

    pub fn step(&mut self) {
        self.wires.borrow_mut().now += self.stride;
        for (game, script) in self.games.iter_mut().zip(&mut self.scripts) {
            let end = game.device.now() + self.stride;
            while let Some((at, key, motion)) = script.pop_front_if(|(at, ..)| *at < end) {
                game.wait_until(at);
                game.key(key, motion);
            }
            game.wait_until(end);
            self.wires.borrow_mut().carry();
        }
    }
}

/// Pastes a line, and presses Enter.
pub fn paste(game: &mut HeadlessGame, text: &str) {
    game.send(Message::Pasted(text.into()));
    game.tap(&[Named::Enter]);
}
