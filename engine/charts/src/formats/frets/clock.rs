//! When each tick of a MIDI file sounds, in exact integers.

use downbeat_sim::{BeatNanos, Position, Tempo, TempoMap, Time};

use super::midi::Midi;
use crate::Flaw;

/// MIDI's tempo until one is given: 120 beats a minute.
const BEAT_NANOS_DEFAULT: u64 = 500_000_000;
/// The last position that a tempo map takes.
const PULSES_MAX: u128 = (1 << 40) - 1;

struct Stretch {
    tick: u64,
    beat_nanos: u64,
    /// Nanoseconds up to `tick`, times the ticks in a beat.
    elapsed: u128,
}

impl Stretch {
    fn elapsed_at(&self, tick: u64) -> u128 {
        self.elapsed + u128::from(tick - self.tick) * u128::from(self.beat_nanos)
    }
}

pub(super) struct TickClock {
    /// The first is at tick zero.
    stretches: Vec<Stretch>,
    ticks_per_beat: u128,
    delay: Time,
}

impl TickClock {
    /// In the original game, the first tempo also covers the ticks before it.
    pub fn new(midi: &Midi, delay: Time, is_original: bool) -> Self {
        let first = midi.tempos.first().filter(|_| is_original);
        let beat_nanos = first.map_or(BEAT_NANOS_DEFAULT, |&(_, nanos)| nanos);
        let mut stretches = vec![Stretch { tick: 0, beat_nanos, elapsed: 0 }];
        for &(tick, beat_nanos) in &midi.tempos {
            let elapsed = stretches[stretches.len() - 1].elapsed_at(tick);
            stretches.push(Stretch { tick, beat_nanos, elapsed });
        }
        Self { stretches, ticks_per_beat: midi.ticks_per_beat.into(), delay }
    }

    fn stretch_at(&self, tick: u64) -> &Stretch {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.tick <= tick) - 1]
    }

    /// It may be beyond the limit of a play.
    pub fn time_at(&self, tick: u64) -> Time {
        let elapsed = self.stretch_at(tick).elapsed_at(tick);
        let micros = (elapsed + self.ticks_per_beat * 500) / (self.ticks_per_beat * 1_000);
        Time::from_micros(micros.min(1 << 56) as i64) + self.delay
    }

    /// The map ends where it cannot follow.
    pub fn tempo_map(&self, signatures: &[(u64, u8)]) -> Result<TempoMap, Flaw> {
        let changes = self.stretches.iter().map(|stretch| stretch.tick);
        let mut ticks: Vec<_> = changes.chain(signatures.iter().map(|&(tick, _)| tick)).collect();
        ticks.sort();
        let mut tempos = Vec::<Tempo>::new();
        for tick in ticks {
            let pulses = u128::from(tick) * Position::PULSES_PER_BEAT as u128 / self.ticks_per_beat;
            let (position, time) = (Position(pulses.min(PULSES_MAX) as i64), self.time_at(tick));
            if !time.is_within_limit() {
                break;
            }
            let nanos = self.stretch_at(tick).beat_nanos as i64;
            let beat = BeatNanos(nanos.clamp(*BeatNanos::RANGE.start(), *BeatNanos::RANGE.end()));
            let signature = signatures[..signatures.partition_point(|&(at, _)| at <= tick)].last();
            let beats_per_bar = signature.map_or(4, |&(_, beats)| beats);
            tempos.pop_if(|last| last.position == position);
            tempos.push(Tempo { position, time, stop: Time::ZERO, beat, beats_per_bar });
        }
        Ok(TempoMap::new(tempos)?)
    }
}
