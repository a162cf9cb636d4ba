//! The game thread.

use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Instant;

use anyhow::Result;
use downbeat_audio::Conductor;
use downbeat_handles::{ExitReport, Game, GameThread, Message, Publisher};

use super::flow::Flow;
use super::launch::{Launch, Prepared};
use super::pads;
use super::snapshot::Snapshot;
use crate::online::Dial;
use crate::pages::TitlePage;

impl From<Prepared> for Game {
    fn from(prepared: Prepared) -> Self {
        let (look, models) = (prepared.settings.look(), prepared.folders.fighters());
        Self { look, models, run: Box::new(|thread| run(prepared, thread)) }
    }
}

fn run(prepared: Prepared, thread: GameThread) -> Result<ExitReport> {
    let GameThread { frontend, inbox, publisher, controls } = thread;
    let (started, settings, mut shown) = (Instant::now(), &prepared.settings, None);
    if let Launch::Title = prepared.launch {
        let is_calibrated = !settings.offsets.is_empty();
        let picture = TitlePage::default().picture_for(settings, is_calibrated, false).into();
        let (clock, tempo, notice, hovered, anchor, art) = Default::default();
        let (look, opened) = (settings.look(), started);
        show(
            &publisher,
            &mut shown,
            Snapshot { picture, clock, tempo, notice, hovered, anchor, look, art, opened },
        );
    }
    pads::listen(controls.clone())?;
    let dial = Dial::real(Arc::new(move || _ = controls.send(Message::Wake)));
    let conductor = Conductor::open(settings.sound.device());
    let mut flow = Flow::new(prepared, frontend, (conductor, dial), started)?;
    loop {
        flow.update(Instant::now());
        let Some(snapshot) = flow.snapshot() else { return Ok(flow.context.exit_report) };
        show(&publisher, &mut shown, snapshot);
        let first = match inbox.recv_timeout(flow.next_wake() - Instant::now()) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Message::Quit),
        };
        // Every stamp that has arrived is in before anything is committed.
        for message in first.into_iter().chain(inbox.try_iter()) {
            flow.handle(message, Instant::now());
        }
    }
}

fn show(publisher: &Publisher, shown: &mut Option<Snapshot>, snapshot: Snapshot) {
    let is_news =
        shown.replace(snapshot.clone()).is_none_or(|before| snapshot.differs_from(&before));
    publisher.show(move |at| snapshot.view(at), is_news);
}
