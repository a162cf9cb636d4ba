//! The game thread.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Instant;

use anyhow::Result;
use downbeat_audio::{BufferSizes, Conductor};
use downbeat_handles::{ExitReport, Frontend, Game, GameThread, Key, Message, Named, Publisher};
use downbeat_library::Folders;

use super::driven::Driven;
use super::flow::Flow;
use super::hardware::Hardware;
use super::launch::{Launch, Prepared};
use super::pads;
use super::snapshot::Snapshot;
use super::story_bot::StoryBot;
use crate::online::Dial;
use crate::pages::TitlePage;

impl From<Prepared> for Game {
    fn from(prepared: Prepared) -> Self {
        let (look, models) = (prepared.settings.look(), prepared.folders.fighters());
        Self { look, models, run: Box::new(|thread| run(prepared, thread)) }
    }
}

/// The game on the real clock, with a frontend.
struct Running {
    flow: Flow,
    outlet: Outlet,
    inbox: Receiver<Message>,
}

struct Outlet {
    publisher: Publisher,
    shown: Option<Snapshot>,
}

fn run(mut prepared: Prepared, thread: GameThread) -> Result<ExitReport> {
    if let Launch::StoryShow { seed } = prepared.launch {
        return show_story(prepared, thread, seed);
    }
    let known = Hardware::load(&prepared.folders);
    // A plain terminal never says where a key is, so it could not correct a layout that has changed.
    let sees_layout = thread.frontend != Frontend::Terminal { key_releases: false };
    if sees_layout {
        prepared.settings.keys.layout = known.layout.clone();
    }
    let mut running = Running::start(prepared, thread, known.buffer_sizes())?;
    while running.turn(None, Some) {}
    let (context, mut learnt) = (running.flow.context, known.clone());
    learnt.set_buffer_sizes(context.audio.conductor.buffer_sizes());
    if sees_layout {
        learnt.layout = context.settings.keys.layout;
    }
    if learnt != known {
        learnt.save(&context.folders);
    }
    Ok(context.exit_report)
}

/// It looks and sounds as the player has set it, and touches none of their files.
fn show_story(mut prepared: Prepared, mut thread: GameThread, seed: u64) -> Result<ExitReport> {
    let (scratch, sizes) = (tempfile::tempdir()?, Hardware::load(&prepared.folders).buffer_sizes());
    (prepared.folders, prepared.settings.keys) = (Folders::under(scratch.path()), <_>::default());
    if let Frontend::Terminal { key_releases } = &mut thread.frontend {
        *key_releases = true;
    }
    let mut running = Running::start(prepared, thread, sizes)?;
    running.flow.context.tell("A bot is playing the story. Esc leaves.");
    let toured = StoryBot { seed, ..StoryBot::default() }.drive(&mut running);
    if !running.flow.has_ended() {
        toured?;
    }
    Ok(ExitReport::default())
}

impl Running {
    fn start(prepared: Prepared, thread: GameThread, sizes: BufferSizes) -> Result<Self> {
        let GameThread { frontend, inbox, publisher, controls } = thread;
        let (started, settings) = (Instant::now(), &prepared.settings);
        let mut outlet = Outlet { publisher, shown: None };
        if let Launch::Title = prepared.launch {
            let is_calibrated = !settings.offsets.is_empty();
            let picture = TitlePage::default().picture_for(settings, is_calibrated, false).into();
            let (clock, tempo, notice, hovered, anchor, art) = Default::default();
            let (look, opened) = (settings.look(), started);
            outlet.show(Snapshot {
                picture,
                clock,
                tempo,
                notice,
                hovered,
                anchor,
                look,
                art,
                opened,
            });
        }
        pads::listen(controls.clone(), frontend)?;
        let dial = Dial::real(Arc::new(move || _ = controls.send(Message::Wake)));
        let conductor = Conductor::open(settings.sound.device(), sizes);
        Ok(Self { flow: Flow::new(prepared, frontend, (conductor, dial), started)?, outlet, inbox })
    }

    /// Shows the game as it is now, and waits for messages, no later than `until`. It takes what
    /// `heed` makes of each. Returns whether the game goes on.
    fn turn(&mut self, until: Option<Instant>, heed: fn(Message) -> Option<Message>) -> bool {
        self.flow.update(Instant::now());
        let Some(snapshot) = self.flow.snapshot() else { return false };
        self.outlet.show(snapshot);
        let wake = until.into_iter().fold(self.flow.next_wake(), Instant::min);
        let first = match self.inbox.recv_timeout(wake - Instant::now()) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Message::Quit),
        };
        // Every stamp that has arrived is in before anything is committed.
        for message in first.into_iter().chain(self.inbox.try_iter()).filter_map(heed) {
            self.flow.handle(message, Instant::now());
        }
        true
    }
}

impl Driven for Running {
    fn flow(&mut self) -> &mut Flow {
        &mut self.flow
    }

    fn now(&self) -> Instant {
        Instant::now()
    }

    /// Whoever is watching can only leave.
    fn wait_until(&mut self, end: Instant) {
        let heed = |message| match message {
            Message::Key { key: Key::Named(Named::Esc), .. } | Message::Quit => Some(Message::Quit),
            _ => None,
        };
        while Instant::now() < end && self.turn(Some(end), heed) {}
    }

    fn send(&mut self, message: Message) {
        self.flow.handle(message, Instant::now());
        self.flow.update(Instant::now());
    }
}

impl Outlet {
    fn show(&mut self, snapshot: Snapshot) {
        let is_news = self
            .shown
            .replace(snapshot.clone())
            .is_none_or(|before| snapshot.differs_from(&before));
        self.publisher.show(move |at| snapshot.view(at), is_news);
    }
}
