//! Reads a piece of music ahead of the mixer, on a thread of its own.

mod looped;
mod reader;
mod resample;
mod stretch;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use downbeat_sim::{Rate, Time};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::source::{AudioError, Frame, SILENCE, Source};
pub use reader::SourceReader;

/// How far a feeder reads ahead. This hides the seek that a slow source needs at a loop's seam.
const AHEAD_SECONDS: usize = 2;
/// Music may start once this many blocks are waiting: about 0.1 s.
const READY_BLOCKS: usize = 5;
const BLOCK_FRAMES: usize = 1_024;
/// How long a feeder sleeps once it is as far ahead as it can get.
const REST: Duration = Duration::from_millis(250);

/// Fills the whole of a slice with the next frames of an endless stream.
type Upstream<'a> = &'a mut dyn FnMut(&mut [Frame]);

/// Asks for the music from one place onward, in fresh rings.
struct FeedOrder {
    from: Time,
    rate: Rate,
    sample_rate: u32,
    rings: Vec<Producer<Frame>>,
    ready: Arc<AtomicBool>,
}

/// The Conductor's end of a feeder, which stops when this is dropped.
pub(crate) struct Feed {
    orders: Sender<FeedOrder>,
    errors: Receiver<AudioError>,
    stems: usize,
    ready: Arc<AtomicBool>,
}

impl Feed {
    pub fn new(sources: Vec<Box<dyn Source>>, lap: Option<Range<Time>>) -> (Self, Feeder) {
        let (orders, inbox) = mpsc::channel();
        let (outbox, errors) = mpsc::channel();
        let feed = Self { orders, errors, stems: sources.len(), ready: Arc::default() };
        let stems =
            sources.into_iter().map(|source| SourceReader::new(source, lap.clone())).collect();
        (feed, Feeder { stems, inbox, outbox, order: None, blocks: 0 })
    }

    /// Returns a ring for each stem, whose first frame is the one at `from`.
    pub fn cue(&mut self, from: Time, rate: Rate, sample_rate: u32) -> Vec<Consumer<Frame>> {
        let ring = |_| RingBuffer::new(AHEAD_SECONDS * sample_rate as usize);
        let (rings, ends) = (0..self.stems).map(ring).unzip();
        self.ready = Arc::new(AtomicBool::new(self.stems == 0));
        // A feeder that has died leaves its rings empty, which plays as silence.
        let _ = self.orders.send(FeedOrder {
            from,
            rate,
            sample_rate,
            rings,
            ready: self.ready.clone(),
        });
        ends
    }

    /// Whether the start of the latest cue is waiting in its rings, or never will be.
    pub fn is_ready(&self) -> bool {
        self.ready.load(Ordering::Acquire) || Arc::strong_count(&self.ready) == 1
    }

    pub fn take_error(&self) -> Option<AudioError> {
        self.errors.try_recv().ok()
    }
}

pub(crate) struct Feeder {
    stems: Vec<SourceReader>,
    inbox: Receiver<FeedOrder>,
    outbox: Sender<AudioError>,
    order: Option<FeedOrder>,
    /// Written since the order came.
    blocks: usize,
}

impl Feeder {
    /// Works until the `Feed` is dropped.
    pub fn run(mut self) {
        while self.top_up(REST) {}
    }

    /// Waits up to `rest` for an order, then fills the rings. Returns false once the `Feed` is gone.
    pub fn top_up(&mut self, mut rest: Duration) -> bool {
        loop {
            match self.inbox.recv_timeout(std::mem::take(&mut rest)) {
                Ok(order) => (self.order, self.blocks) = (Some(order), 0),
                Err(RecvTimeoutError::Disconnected) => return false,
                Err(RecvTimeoutError::Timeout) if self.write_block() => {}
                Err(RecvTimeoutError::Timeout) => return true,
            }
        }
    }

    /// Returns false if there is no room for one.
    fn write_block(&mut self) -> bool {
        let Some(order) = &mut self.order else { return false };
        let is_full = |ring: &Producer<Frame>| ring.is_abandoned() || ring.slots() < BLOCK_FRAMES;
        if order.rings.is_empty() || order.rings.iter().any(is_full) {
            return false;
        }
        let mut block = [SILENCE; BLOCK_FRAMES];
        for (stem, ring) in self.stems.iter_mut().zip(&mut order.rings) {
            if self.blocks == 0 {
                stem.cue(order.from, order.rate, order.sample_rate);
            }
            stem.fill(&mut block);
            ring.push_entire_slice(&block).expect("the ring had room");
            if let Some(error) = stem.take_error() {
                tracing::warn!("{error}");
                let _ = self.outbox.send(error);
            }
        }
        self.blocks += 1;
        if self.blocks == READY_BLOCKS {
            order.ready.store(true, Ordering::Release);
        }
        true
    }
}

#[test]
fn a_feeder_thread_follows_the_latest_cue_and_ends_with_its_feed() {
    let frames: Vec<Frame> = (0..48_000).map(|index| [index as f32 / 48_000.0; 2]).collect();
    let (mut feed, feeder) = Feed::new(vec![Box::new(crate::SoundClip::new(frames, 48_000))], None);
    let thread = std::thread::spawn(move || feeder.run());
    feed.cue(Time::ZERO, Rate::NORMAL, 48_000);
    let mut rings = feed.cue(Time::from_millis(500), Rate::NORMAL, 48_000);
    while !feed.is_ready() {
        std::thread::yield_now();
    }
    assert_eq!(rings[0].pop(), Ok([0.5; 2]));
    drop(feed);
    thread.join().unwrap();
}
