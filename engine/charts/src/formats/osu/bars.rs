//! From red lines to a tempo map for bar lines and duels. No note takes its time from it.
//!
//! A red line also sets the scroll speed, so maps use thousands of absurd or momentary ones to
//! stop and shake the notes. Those are left out, and the music's beat runs on through them.

use std::ops::RangeInclusive;

use downbeat_sim::{BeatNanos, Position, Tempo, TempoMap, Time};

use super::time_from_millis;
use super::timing::TempoPoint;
use crate::Flaw;

/// From 2,000 beats a minute down to 20.
const MUSICAL_MILLIS: RangeInclusive<f64> = 30.0..=3_000.0;
/// A shorter beat is counted in twos or fours. This is 400 a minute.
const BEAT_MILLIS_MIN: f64 = 150.0;
/// A line that lasts this many beats starts a section, and so a bar. Shorter ones follow a live
/// player or an accelerando, through which the bars are counted on.
const SECTION_BEATS: f64 = 3.9;
const FALLBACK: TempoPoint = TempoPoint { time: 0.0, beat: 500.0, beats_per_bar: 4 };

/// `points` are in order of time, and sound `shift` milliseconds later than they say.
pub(crate) fn tempo_map(points: &[TempoPoint], shift: f64) -> Result<TempoMap, Flaw> {
    let mut bars = Bars { tempos: Vec::new(), start: 0 };
    let ends = points.iter().skip(1).map(|next| next.time).chain([f64::INFINITY]);
    let musical = points.iter().zip(ends).filter(|(point, _)| MUSICAL_MILLIS.contains(&point.beat));
    for (point, end) in musical.clone() {
        let Some(tempo) = tempo(point, shift) else { continue };
        let lasts = end - point.time;
        let beats = lasts * 1e6 / tempo.beat.0 as f64;
        let is_change = bars.tempos.last().is_none_or(|last| last.beat != tempo.beat);
        if beats >= SECTION_BEATS || is_change && beats >= 0.45 && lasts >= BEAT_MILLIS_MIN {
            bars.push(tempo, beats >= SECTION_BEATS);
        }
    }
    if bars.tempos.is_empty() {
        let mut any = musical.map(|(point, _)| point).chain([&FALLBACK]);
        bars.tempos.extend(any.find_map(|point| tempo(point, shift)));
    }
    Ok(TempoMap::new(bars.tempos)?)
}

fn tempo(point: &TempoPoint, shift: f64) -> Option<Tempo> {
    let doublings = (BEAT_MILLIS_MIN / point.beat).log2().ceil().max(0.0);
    Some(Tempo {
        position: Position(0),
        time: time_from_millis(point.time + shift)?,
        stop: Time::ZERO,
        beat: BeatNanos((point.beat * doublings.exp2() * 1e6).round() as i64),
        beats_per_bar: point.beats_per_bar,
    })
}

struct Bars {
    tempos: Vec<Tempo>,
    /// The beat from which bars have had their present length.
    start: i64,
}

impl Bars {
    /// A red line is always on a beat, so the beat before it is stretched or cut to reach it.
    fn push(&mut self, mut tempo: Tempo, starts_bar: bool) {
        if let Some(&last) = self.tempos.last() {
            let nanos = (tempo.time - last.time).micros() * 1_000;
            let beat = last.position.beat() + ((nanos + last.beat.0 / 2) / last.beat.0).max(1);
            tempo.position = Position::from_beats(beat);
            if starts_bar {
                self.end_bar(beat, last.beats_per_bar);
            } else {
                tempo.beats_per_bar = last.beats_per_bar;
            }
        }
        self.tempos.push(tempo);
    }

    /// Shortens the bar that `beat` would fall within.
    fn end_bar(&mut self, beat: i64, beats_per_bar: u8) {
        let beats = (beat - self.start) % i64::from(beats_per_bar);
        self.start = beat;
        if beats == 0 {
            return;
        }
        let position = Position::from_beats(beat - beats);
        let mut index = self.tempos.partition_point(|tempo| tempo.position <= position) - 1;
        let before = self.tempos[index];
        if before.position < position {
            let nanos = (position - before.position).beat() * before.beat.0;
            let time = before.time + BeatNanos(nanos).time();
            index += 1;
            self.tempos.insert(index, Tempo { position, time, ..before });
        }
        self.tempos[index..].iter_mut().for_each(|tempo| tempo.beats_per_bar = beats as u8);
    }
}
