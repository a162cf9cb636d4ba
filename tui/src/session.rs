//! One run of the game in the terminal, from taking the screen to giving it back.
//!
//! Keys are read on one thread and frames are written on another. This one only waits, so it can
//! always quit or suspend, even when the terminal has stopped reading.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, panic, process, thread};

use anyhow::{Context, anyhow, bail};
use downbeat_handles::exit_if_stuck;
use downbeat_handles::{Controls, ExitReport, Frontend, Game, Interruption, Message, Motion};

use crate::frames;
use crate::terminal::{self, Happening, Terminal, TerminalInput};

/// A terminal that has not answered by then is shown the logo while the game waits for it.
const PROMPT_ANSWER: Duration = Duration::from_millis(12);
/// Long enough for the music to fade before the process freezes.
const FADE: Duration = Duration::from_millis(60);

/// Tells the waiting thread. Leaving does not depend on it, since it may be waiting for the game.
#[derive(Clone)]
struct Teller {
    sender: Sender<Happening>,
    terminal: Arc<Terminal>,
}

impl Teller {
    fn send(&self, happening: Happening) {
        if matches!(happening, Happening::Quit | Happening::Failed(_)) {
            let terminal = Arc::clone(&self.terminal);
            exit_if_stuck(move || _ = terminal.leave());
        }
        self.sender.send(happening).ok();
    }
}

/// Plays `game` until it ends. The terminal is restored however that happens.
pub fn run(game: Game) -> anyhow::Result<ExitReport> {
    if let Some(why) = terminal::unfit() {
        bail!("{why}: run downbeat in a terminal, or add --window or --headless");
    }
    let terminal = Arc::new(Terminal::default());
    let (sender, happenings) = mpsc::channel();
    let tell = Teller { sender, terminal: Arc::clone(&terminal) };
    restore_on_panic(&terminal, tell.clone());
    let signalled = tell.clone();
    terminal::watch_signals(&terminal, move |happening| signalled.send(happening))?;
    let outcome = play(game, &terminal, &tell, &happenings);
    if !terminal.leave() {
        // All is saved, and printing a farewell or an error would block for ever.
        process::exit(1);
    }
    outcome
}

fn play(
    game: Game,
    terminal: &Arc<Terminal>,
    tell: &Teller,
    happenings: &Receiver<Happening>,
) -> anyhow::Result<ExitReport> {
    terminal.enter().context("cannot set up the terminal")?;
    let relay = Arc::new(Mutex::new(Relay { game: None, early: Vec::new(), tell: tell.clone() }));
    let listener = Arc::clone(&relay);
    terminal.listen(move |input| {
        listener.lock().unwrap_or_else(PoisonError::into_inner).pass(input);
    })?;
    let mut key_releases = terminal.key_releases(PROMPT_ANSWER);
    if key_releases.is_none() {
        frames::show_logo(terminal, game.look);
        key_releases = terminal.key_releases(terminal::patience());
    }
    let key_releases = key_releases.unwrap_or(false);
    let running = game.start(Frontend::Terminal { key_releases })?;
    relay.lock().unwrap_or_else(PoisonError::into_inner).connect(running.controls(), key_releases);

    let (screen, viewer, controls) = (Arc::clone(terminal), running.viewer(), running.controls());
    let ended = tell.clone();
    thread::Builder::new().name("draw".into()).spawn(move || {
        let outcome = frames::show(&screen, viewer, &controls);
        ended.send(outcome.map_or_else(|error| lost(&error), |()| Happening::Quit));
    })?;

    let outcome = supervise(terminal, &running.controls(), happenings);
    let exit_report = running.finish();
    outcome.and(exit_report)
}

fn supervise(
    terminal: &Terminal,
    controls: &Controls,
    happenings: &Receiver<Happening>,
) -> anyhow::Result<()> {
    loop {
        match happenings.recv()? {
            Happening::Quit => return Ok(()),
            Happening::Failed(error) => return Err(error),
            Happening::Stop { whole_job } => {
                controls.interrupt(Interruption::Suspended);
                thread::sleep(FADE);
                terminal::stop(terminal, whole_job).context("cannot suspend")?;
            }
            Happening::Continued => {
                controls.interrupt(Interruption::Suspended);
                terminal.enter().context("cannot set up the terminal again")?;
            }
        }
    }
}

fn lost(error: &io::Error) -> Happening {
    Happening::Failed(anyhow!("lost the terminal: {error}"))
}

/// The message is printed once the screen is restored, or it would vanish with the picture.
fn restore_on_panic(terminal: &Arc<Terminal>, tell: Teller) {
    let (terminal, report) = (Arc::clone(terminal), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        terminal.leave();
        report(panic);
        tell.send(Happening::Failed(anyhow!("stopped by the internal error above")));
    }));
}

/// Carries input straight from the input thread to the game, and keeps it until there is one.
struct Relay {
    /// With whether it was told to expect key releases.
    game: Option<(Controls, bool)>,
    early: Vec<TerminalInput>,
    tell: Teller,
}

impl Relay {
    fn connect(&mut self, controls: Controls, key_releases: bool) {
        self.game = Some((controls, key_releases));
        for input in std::mem::take(&mut self.early) {
            self.pass(input);
        }
    }

    fn pass(&mut self, input: TerminalInput) {
        match (input, &self.game) {
            (TerminalInput::Quit, _) => self.tell.send(Happening::Quit),
            (TerminalInput::Closed, _) => {
                self.tell.send(lost(&io::ErrorKind::UnexpectedEof.into()))
            }
            (_, None) => self.early.push(input),
            (TerminalInput::Suspend, _) => self.tell.send(Happening::Stop { whole_job: true }),
            (TerminalInput::Key(_, _, Motion::Up, _), Some((_, false))) => {}
            (TerminalInput::Key(at, key, motion, place), Some((game, _))) => {
                game.key(at, key, motion, place)
            }
            (TerminalInput::KeyReleases(are_real), Some((game, _))) => {
                game.send(Message::KeyReleases(are_real));
            }
            (TerminalInput::Typed(character), Some((game, _))) => game.typed(character),
            (TerminalInput::Mouse(cell, gesture), Some((game, _))) => {
                self.tell.terminal.point(cell, gesture).into_iter().for_each(|it| game.point(it))
            }
            (TerminalInput::FocusLost, Some((game, _))) => game.interrupt(Interruption::FocusLost),
            (TerminalInput::FocusGained, Some((game, _))) => game.focus_gained(),
        }
    }
}
