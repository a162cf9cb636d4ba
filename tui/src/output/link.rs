//! How much the terminal, and whatever lies on the way to it, can take.
//!
//! Bytes wait in the kernel and in ssh, and a frame that waits is a late one. So frames are held
//! back before they are drawn, by two signs. A terminal that acknowledges frames is allowed only a
//! few unacknowledged. For one that does not, writes that keep blocking measure its speed, and it
//! is then sent less than that, so that the queue empties.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::art::SceneryMotion;

/// In bytes a second.
const FULL_RATE: f32 = 2_900_000.0;
const CALM_RATE: f32 = 650_000.0;
/// How much of its allowance may be saved up, so that uneven frames still come evenly.
const BURST: Duration = Duration::from_millis(50);

/// A receipt that takes this much longer than the quickest shows a queue.
const QUEUED: Duration = Duration::from_millis(35);
/// After this long, the terminal is taken to have stopped giving receipts.
const ABANDONED: Duration = Duration::from_secs(3);
/// Receipts are relied on after this many, and no more are asked for while this many are owed.
const PROOF: usize = 3;
const WINDOW_MAX: f32 = 64.0;

/// A write that takes this long has blocked.
const BLOCKED: Duration = Duration::from_millis(8);
/// About what a kernel holds for a terminal.
const KERNEL_BYTES: f32 = 16_000.0;
/// How long a measured speed is believed: at first, and at most after doubling each time.
const BELIEF: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(80)];

/// The picture calms once it has been held back for this much of a second.
const STRAIN_MAX: f32 = 0.35;
const CALM_AT_LEAST: Duration = Duration::from_secs(30);

pub struct Link {
    /// When the bytes sent so far will have been paid for.
    paid_up: Instant,
    receipts: Receipts,
    jam: Option<Jam>,
    /// A measured speed in bytes a second, and when it lapses.
    limit: Option<(f32, Instant)>,
    belief: Duration,
    /// The recent share of time lost to the terminal, and when that was reckoned.
    strain: (f32, Instant),
    calm_until: Option<Instant>,
}

#[derive(Default)]
struct Receipts {
    /// When each frame that is still owed one was sent.
    owed: VecDeque<Instant>,
    given: usize,
    quickest: Option<Duration>,
    /// How many may be owed, beyond one.
    window: f32,
}

/// Blocked writes close together. The queue is full as each ends, so the bytes sent in between are
/// the bytes that the terminal took.
struct Jam {
    began: Instant,
    latest: Instant,
    bytes: usize,
    blocks: u32,
}

impl Link {
    /// How soon to ask again when not ready.
    pub const RETRY: Duration = Duration::from_millis(3);

    pub fn new(now: Instant) -> Self {
        Self {
            paid_up: now,
            receipts: Receipts { window: 4.0, ..Receipts::default() },
            jam: None,
            limit: None,
            belief: BELIEF[0],
            strain: (0.0, now),
            calm_until: None,
        }
    }

    /// Whether a frame drawn now would go straight to the screen.
    pub fn is_ready(&mut self, now: Instant) -> bool {
        self.limit.take_if(|(_, lapses)| now > *lapses);
        let is_paid = now >= self.paid_up;
        let is_backed_up = self.receipts.are_behind(now) || (self.limit.is_some() && !is_paid);
        self.reckon(now, is_backed_up);
        // The queue drains during a pause, so a jam across one would only measure the limit itself.
        self.jam.take_if(|_| !is_paid);
        is_paid && !is_backed_up
    }

    /// A picture that has calmed stays so until the play is over, rather than flicker between two.
    pub fn motion(&mut self, now: Instant, is_playing: bool) -> SceneryMotion {
        if self.strain.0 > STRAIN_MAX {
            self.calm_until = Some(now + CALM_AT_LEAST);
        }
        self.calm_until.take_if(|until| now > *until && !is_playing);
        if self.calm_until.is_some() { SceneryMotion::Calm } else { SceneryMotion::Full }
    }

    pub fn wants_receipt(&self) -> bool {
        self.receipts.given >= PROOF || self.receipts.owed.len() < PROOF
    }

    /// A frame's write lasted from `began` to `ended`.
    pub fn sent(&mut self, bytes: usize, began: Instant, ended: Instant, wants_receipt: bool) {
        if wants_receipt {
            self.receipts.owed.push_back(began);
        }
        let most = if self.calm_until.is_some() { CALM_RATE } else { FULL_RATE };
        let rate = self.limit.map_or(most, |(rate, _)| rate.min(most));
        let saved_since = began.checked_sub(BURST).unwrap_or(began);
        self.paid_up = self.paid_up.max(saved_since) + Duration::from_secs_f32(bytes as f32 / rate);

        let is_blocked = ended - began > BLOCKED;
        self.reckon(began, false);
        self.reckon(ended, is_blocked);
        if self.receipts.given < PROOF {
            self.measure(bytes, began, ended, is_blocked);
        }
    }

    pub fn acknowledged(&mut self, at: Instant) {
        let receipts = &mut self.receipts;
        let Some(sent) = receipts.owed.pop_front_if(|sent| *sent <= at) else { return };
        let took = at - sent;
        let quickest = *receipts.quickest.insert(receipts.quickest.map_or(took, |q| q.min(took)));
        receipts.given += 1;
        receipts.window = if took > quickest + QUEUED {
            receipts.window / 2.0
        } else {
            (receipts.window + 1.0 / (1.0 + receipts.window)).min(WINDOW_MAX)
        };
    }

    fn measure(&mut self, bytes: usize, began: Instant, ended: Instant, is_blocked: bool) {
        self.jam.take_if(|jam| began - jam.latest > Duration::from_millis(300));
        let Some(jam) = &mut self.jam else {
            self.jam =
                is_blocked.then_some(Jam { began: ended, latest: ended, bytes: 0, blocks: 0 });
            return;
        };
        jam.bytes += bytes;
        if !is_blocked {
            return;
        }
        (jam.latest, jam.blocks) = (ended, jam.blocks + 1);
        // One long stall says nothing of speed, and neither do a few hiccups.
        let seconds = (ended - jam.began).as_secs_f32();
        if jam.blocks >= 2 && seconds * jam.blocks as f32 > 2.0 {
            let speed = (jam.bytes as f32 / seconds).max(1000.0);
            self.paid_up = ended + Duration::from_secs_f32((KERNEL_BYTES / speed).min(0.5));
            self.limit = Some((speed * 0.75, ended + self.belief));
            self.belief = (self.belief * 2).min(BELIEF[1]);
            self.jam = None;
        }
    }

    /// A stall counts for no more than a tenth of a second, so that one alone calms nothing.
    fn reckon(&mut self, now: Instant, was_lost: bool) {
        let (strain, then) = self.strain;
        let weight = now.saturating_duration_since(then).as_secs_f32().min(0.1);
        self.strain = (strain + (f32::from(was_lost) - strain) * weight, now);
    }
}

impl Receipts {
    fn are_behind(&mut self, now: Instant) -> bool {
        let (Some(&oldest), Some(quickest)) = (self.owed.front(), self.quickest) else {
            return false;
        };
        let waited = now.saturating_duration_since(oldest);
        if self.given >= PROOF && waited > ABANDONED {
            *self = Self::default();
        }
        let is_full = self.owed.len() as f32 > self.window.floor();
        self.given >= PROOF && (is_full || waited > quickest + QUEUED)
    }
}

#[cfg(test)]
mod tests;
