//! A simulated connection, with a stream that keeps its order and datagrams that do not.

use std::time::Duration;

use downbeat_net::Packet;

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % count
    }

    pub fn chance(&mut self, percent: u64) -> bool {
        self.below(100) < percent
    }

    pub fn millis(&mut self, below: u64) -> Duration {
        Duration::from_millis(self.below(below))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Quality {
    pub round_trip_ms: u64,
    /// Each way takes up to half of this more or less.
    pub jitter_ms: u64,
    pub loss_percent: u64,
}

/// One direction.
#[derive(Default)]
pub struct Line {
    /// Each with when it arrives.
    packets: Vec<(Duration, Packet)>,
    stream_clear_at: Duration,
    pub bytes: usize,
}

impl Line {
    pub fn send(&mut self, now: Duration, packet: Packet, quality: Quality, dice: &mut Dice) {
        let Quality { round_trip_ms, jitter_ms, loss_percent } = quality;
        let ms = (round_trip_ms + 2 * dice.below(jitter_ms + 1)).saturating_sub(jitter_ms) / 2;
        let (mut at, is_lost) = (now + Duration::from_millis(ms), dice.chance(loss_percent));
        self.bytes += packet.bytes.len();
        if !packet.is_datagram {
            // What is lost is sent again, and holds up all that follows it.
            at += Duration::from_millis(if is_lost { 2 * round_trip_ms } else { 0 });
            at = at.max(self.stream_clear_at);
            self.stream_clear_at = at;
        } else if is_lost {
            return;
        }
        self.packets.insert(self.packets.partition_point(|(due, _)| *due <= at), (at, packet));
    }

    pub fn arrived(&mut self, now: Duration) -> impl Iterator<Item = Packet> {
        let count = self.packets.partition_point(|(due, _)| *due <= now);
        self.packets.drain(..count).map(|(_, packet)| packet)
    }

    pub fn cut(&mut self) {
        self.packets.clear();
    }
}
