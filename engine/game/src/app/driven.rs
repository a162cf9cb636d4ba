//! Playing a game by program, on a stand-in clock or the real one.

use std::time::{Duration, Instant};

use downbeat_handles::{Key, Message, Motion, Named};
use downbeat_view::View;

use super::flow::Flow;

pub(super) trait Driven {
    fn flow(&mut self) -> &mut Flow;

    fn now(&self) -> Instant;

    /// Returns at once if the game has ended.
    fn wait_until(&mut self, end: Instant);

    fn send(&mut self, message: Message);

    fn wait(&mut self, span: Duration) {
        self.wait_until(self.now() + span);
    }

    fn key(&mut self, key: Key, motion: Motion) {
        self.send(Message::Key { at: self.now(), key, motion, place: None });
    }

    fn tap(&mut self, keys: &[Named]) {
        for key in keys {
            self.key(Key::Named(*key), Motion::Down);
            self.key(Key::Named(*key), Motion::Up);
        }
    }

    fn view(&mut self) -> Option<View> {
        Some(self.flow().snapshot()?.view(self.now()))
    }
}
