//! The way out of the game, for the draw thread. It never holds a lock that the game thread needs.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use arc_swap::ArcSwapOption;
use downbeat_view::View;

type Latest = Arc<ArcSwapOption<Box<dyn Fn(Instant) -> View + Send + Sync>>>;

#[derive(Clone)]
pub struct Viewer {
    latest: Latest,
    changes: Arc<Mutex<Receiver<()>>>,
}

/// The game thread's end of a `Viewer`. Dropping it, even in a panic, tells the frontend to stop.
pub struct Publisher {
    latest: Latest,
    changes: SyncSender<()>,
}

pub(crate) fn pair() -> (Publisher, Viewer) {
    let (latest, (changed, changes)) = (Latest::default(), mpsc::sync_channel(1));
    let publisher = Publisher { latest: latest.clone(), changes: changed };
    (publisher, Viewer { latest, changes: Arc::new(changes.into()) })
}

impl Publisher {
    /// `view` serves for any instant until the next call. With `is_news`, an idling frontend wakes.
    pub fn show(&self, view: impl Fn(Instant) -> View + Send + Sync + 'static, is_news: bool) {
        self.latest.store(Some(Arc::new(Box::new(view))));
        if is_news {
            _ = self.changes.try_send(());
        }
    }
}

impl Drop for Publisher {
    fn drop(&mut self) {
        self.latest.store(None);
    }
}

impl Viewer {
    /// The picture for the moment `at` when it will be seen. `None` once the game has ended.
    pub fn view(&mut self, at: Instant) -> Option<View> {
        _ = self.changes.lock().map(|changes| changes.try_recv());
        Some(self.latest.load_full()?(at))
    }

    /// Returns early if the picture has changed since the last `view`, or the game has ended.
    pub fn wait(&mut self, timeout: Duration) {
        _ = self.changes.lock().map(|changes| changes.recv_timeout(timeout));
    }
}
