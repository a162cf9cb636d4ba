//! Trying seeded cases on several threads.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Case, Finding, Property, check, check_in_turn, scramble, seed_after};

const POLL: Duration = Duration::from_millis(50);
/// Counted in polls and not by the clock, so that suspending a run is no hang.
const POLLS_TO_HANG: u32 = 600;
const IDLE: u64 = u64::MAX;

#[derive(Clone, Copy, Debug)]
pub struct FuzzSearch {
    /// The first play's. A search from any later play's seed starts with that play.
    pub seed: u64,
    pub plays_max: Option<u64>,
    pub time_max: Option<Duration>,
    pub threads: usize,
    pub only: Option<Property>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SearchProgress {
    pub plays: u64,
    /// Notes judged and exchanges fired, in all of them.
    pub size: u64,
    pub elapsed: Duration,
}

impl Display for SearchProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plays, seconds) = (self.plays, self.elapsed.as_secs_f64());
        let (mean, rate) = (self.size as f64 / plays.max(1) as f64, plays as f64 / seconds);
        let plural = if plays == 1 { "" } else { "s" };
        write!(f, "{plays} play{plural} of {mean:.1} notes or exchanges on average")?;
        write!(f, " in {seconds:.1} s, {rate:.0} plays/s")
    }
}

/// Plays are handed out in order, so the first that fails is found on any number of threads.
struct SearchCounters {
    next: AtomicU64,
    /// No play from this one on is started.
    limit: AtomicU64,
    passed: AtomicU64,
    size: AtomicU64,
    /// What each thread is on.
    current: Vec<AtomicU64>,
}

impl FuzzSearch {
    /// Calls `watch` twenty times a second. A finding comes with the seed of its play.
    pub fn run(
        self,
        mut watch: impl FnMut(SearchProgress),
    ) -> (SearchProgress, Option<(u64, Finding)>) {
        let (next, passed, size) = Default::default();
        let limit = self.plays_max.unwrap_or(u64::MAX).into();
        let current = (0..self.threads).map(|_| IDLE.into()).collect();
        let shared = Arc::new(SearchCounters { next, limit, passed, size, current });
        let (start, (sender, failures)) = (Instant::now(), channel());
        // Not scoped, because a thread that hangs can never be joined.
        for worker in 0..self.threads {
            let (shared, sender) = (shared.clone(), sender.clone());
            thread::spawn(move || self.work(&shared, worker).map(|play| sender.send(play)));
        }
        drop(sender);
        let progress = || {
            let (plays, size) = (shared.passed.load(Relaxed), shared.size.load(Relaxed));
            SearchProgress { plays, size, elapsed: start.elapsed() }
        };
        let (mut failed, mut stalls) = (Vec::new(), vec![(IDLE, 0); self.threads]);
        loop {
            match failures.recv_timeout(POLL) {
                Ok(play) => failed.push(play),
                Err(RecvTimeoutError::Timeout) => watch(progress()),
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if self.time_max.is_some_and(|most| start.elapsed() >= most) {
                shared.limit.store(0, Relaxed);
            }
            for (current, (last, polls)) in shared.current.iter().zip(&mut stalls) {
                let play = current.load(Relaxed);
                (*polls, *last) =
                    (if play == *last && play != IDLE { *polls + 1 } else { 0 }, play);
                if *polls == POLLS_TO_HANG {
                    shared.limit.store(0, Relaxed);
                    let seed = seed_after(self.seed, play);
                    return (progress(), Some((seed, Finding::hanging(&Case::from_seed(seed)))));
                }
            }
        }
        (progress(), failed.into_iter().min().map(|play| self.explain(play)))
    }

    /// Returns the play that failed, if one did.
    fn work(&self, shared: &SearchCounters, worker: usize) -> Option<u64> {
        let mut failed = None;
        loop {
            let play = shared.next.fetch_add(1, Relaxed);
            if play >= shared.limit.load(Relaxed) {
                shared.current[worker].store(IDLE, Relaxed);
                return failed;
            }
            shared.current[worker].store(play, Relaxed);
            let seed = seed_after(self.seed, play);
            let case = Case::from_seed(seed);
            let checked = match &self.only {
                Some(property) => check(&case, [property]),
                None => check_in_turn(&case, scramble(seed)),
            };
            if let Ok(size) = checked {
                shared.passed.fetch_add(1, Relaxed);
                shared.size.fetch_add(size, Relaxed);
            } else {
                shared.limit.fetch_min(play, Relaxed);
                failed = Some(play);
            }
        }
    }

    fn explain(&self, play: u64) -> (u64, Finding) {
        let seed = seed_after(self.seed, play);
        let properties = self.only.as_ref().map_or(&Property::ALL[..], std::slice::from_ref);
        let finding = Finding::in_case(Case::from_seed(seed), properties);
        (seed, finding.expect("a play that has failed fails again"))
    }
}
