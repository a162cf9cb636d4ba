//! The way in to the game, for input threads.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Instant;

use downbeat_view::Pointing;

use crate::{Key, Motion};

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Key {
        at: Instant,
        key: Key,
        motion: Motion,
        /// What a US keyboard has in the place of this character's key, where that is known.
        place: Option<char>,
    },
    /// The terminal has turned out to report them, or only to pretend to.
    KeyReleases(bool),
    /// What the next key types, where Shift or an accent makes that other than its own name.
    Typed(char),
    /// The clipboard's text, in a window. A terminal types it instead.
    Pasted(String),
    /// Something has come from the network.
    Wake,
    Point(Pointing),
    Open(PathBuf),
    Interrupt(Interruption),
    FocusGained,
    Notice(String),
    Quit,
}

/// Why a play is paused without being asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    FocusLost,
    Suspended,
    TooSmall,
    PadLost,
    SoundLost,
}

/// No call waits, and any made after the game has ended is ignored.
#[derive(Clone)]
pub struct Controls(pub(crate) Sender<Message>);

impl Controls {
    /// `at` is taken the moment that the event is read.
    pub fn key(&self, at: Instant, key: Key, motion: Motion, place: Option<char>) {
        self.send(Message::Key { at, key, motion, place });
    }

    /// Call just before `key`.
    pub fn typed(&self, character: char) {
        self.send(Message::Typed(character));
    }

    pub fn point(&self, pointing: Pointing) {
        self.send(Message::Point(pointing));
    }

    /// A song, folder, archive or replay that was dropped on the game.
    pub fn open(&self, path: PathBuf) {
        self.send(Message::Open(path));
    }

    pub fn interrupt(&self, why: Interruption) {
        self.send(Message::Interrupt(why));
    }

    /// Takes back an `Interruption::FocusLost` that a terminal has only just reported.
    pub fn focus_gained(&self) {
        self.send(Message::FocusGained);
    }

    pub fn quit(&self) {
        self.send(Message::Quit);
    }

    /// Whether the game is still there to take it.
    pub fn send(&self, message: Message) -> bool {
        self.0.send(message).is_ok()
    }
}
