//! The real game on a stand-in sound card and clock, stepped by hand. It is how the game's own tests
//! play, and where frontends get real views to test their drawing on.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use downbeat_audio::{Conductor, FakeDevice};

use super::driven::Driven;
use super::flow::Flow;
use super::{Launch, Prepared};
use crate::context::DrawFrames;
use crate::online::Dial;
use downbeat_handles::Message;
use downbeat_handles::{ExitReport, Frontend, Interruption, Key, Motion, Named};
use downbeat_library::Folders;
use downbeat_view::View;

pub struct HeadlessGame {
    pub device: FakeDevice,
    pub(crate) flow: Flow,
}

impl HeadlessGame {
    /// Keeps its files under `home`. Its dice fall the same way in every run.
    pub fn new(
        launch: Launch,
        frontend: Frontend,
        device: FakeDevice,
        home: &Path,
    ) -> Result<Self> {
        Self::on_network(launch, frontend, (device, Dial::none()), home)
    }

    /// The same, going online through a simulated network.
    pub fn on_network(
        launch: Launch,
        frontend: Frontend,
        (device, dial): (FakeDevice, Dial),
        home: &Path,
    ) -> Result<Self> {
        let dice = fastrand::Rng::with_seed(0);
        let game = Prepared { dice, ..Prepared::new(launch, Folders::under(home))? };
        let flow = Flow::new(game, frontend, (Conductor::with_fake(&device), dial), device.now())?;
        Ok(Self { device, flow })
    }

    pub fn draw_videos_with(&mut self, draw_frames: DrawFrames) {
        self.flow.context.draw_frames = Some(draw_frames);
    }

    pub fn wait(&mut self, span: Duration) {
        Driven::wait(self, span);
    }

    /// Wakes the game just as its thread would.
    pub fn wait_until(&mut self, end: Instant) {
        while self.device.now() < end {
            let wake = if self.flow.has_ended() { end } else { self.flow.next_wake().min(end) };
            self.device.advance(wake - self.device.now());
            self.update();
        }
    }

    /// No time passes during slow work.
    fn update(&mut self) {
        self.flow.update(self.device.now());
        while self.flow.is_busy() {
            std::thread::sleep(Duration::from_micros(200));
            self.flow.update(self.device.now());
        }
    }

    pub fn send(&mut self, message: Message) {
        self.flow.handle(message, self.device.now());
        self.update();
    }

    pub fn key(&mut self, key: Key, motion: Motion) {
        Driven::key(self, key, motion);
    }

    /// A key that was stamped at `at`, and only reaches the game now.
    pub fn key_stamped(&mut self, at: Instant, key: Key, motion: Motion) {
        self.send(Message::Key { at, key, motion, place: None });
    }

    /// Presses and releases each in turn, with no time between.
    pub fn tap(&mut self, keys: &[Named]) {
        Driven::tap(self, keys);
    }

    /// Moves to the row with this label, and presses `keys` there.
    ///
    /// # Panics
    /// If there is none.
    pub fn choose(&mut self, label: &str, keys: &[Named]) {
        let rows = self.view().and_then(|view| Some(view.menu()?.rows.clone())).unwrap_or_default();
        let row = rows.iter().position(|row| row.label == label);
        self.tap(&[Named::Home]);
        self.tap(&vec![Named::Down; row.unwrap_or_else(|| panic!("no {label} among {rows:?}"))]);
        self.tap(keys);
    }

    pub fn interrupt(&mut self, why: Interruption) {
        self.send(Message::Interrupt(why));
    }

    pub fn focus_gained(&mut self) {
        self.send(Message::FocusGained);
    }

    /// `None` once the game has ended.
    pub fn view(&mut self) -> Option<View> {
        Driven::view(self)
    }

    pub fn quit(mut self) -> ExitReport {
        self.send(Message::Quit);
        self.flow.context.exit_report
    }
}

impl Driven for HeadlessGame {
    fn flow(&mut self) -> &mut Flow {
        &mut self.flow
    }

    fn now(&self) -> Instant {
        self.device.now()
    }

    fn wait_until(&mut self, end: Instant) {
        HeadlessGame::wait_until(self, end);
    }

    fn send(&mut self, message: Message) {
        HeadlessGame::send(self, message);
    }
}
