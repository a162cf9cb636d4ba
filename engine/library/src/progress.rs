//! Slow work's progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How far some work has come, in units of its own, and a way to call it off.
#[derive(Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    is_stopped: Arc<AtomicBool>,
}

impl Progress {
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Zero until it is known.
    pub fn total(&self) -> u64 {
        self.total.load(Relaxed)
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done() as f32 / self.total().max(1) as f32).min(1.0)
    }

    pub fn expect(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    /// For a second stage of the work, with units of its own.
    pub(crate) fn start_over(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.expect(total);
    }

    pub fn advance(&self, by: u64) {
        self.done.fetch_add(by, Relaxed);
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// For a step that is not counted here, and is called off with the rest.
    pub fn aside(&self) -> Self {
        Self { is_stopped: self.stop_flag(), ..Self::default() }
    }

    /// Setting it does what `stop` does.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.is_stopped.clone()
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}
