//! Bar lines and scroll speeds for the formats whose bars may have any length. No note takes its
//! time from them.

use downbeat_sim::{BeatNanos, Position, Tempo, TempoMap, Time};

use super::scroll::Pace;
use super::time_from_seconds;
use crate::Flaw;

/// A mark that lies this near to where the tempo before it leads says nothing new.
const DRIFT_MAX: Time = Time::from_micros(20);
const BAR_BEATS_MAX: f64 = 100_000.0;

/// A place in a chart at which a bar starts, or at which the tempo or the scrolling may change.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub beat: f64,
    /// When a note at `beat` sounds.
    pub seconds: f64,
    /// For how many seconds the music then waits.
    pub stop: f64,
    pub bpm: f64,
    /// How many times as fast as its tempo the chart scrolls.
    pub scroll: f64,
    /// The beats in the bar that starts here, if one does.
    pub bar: Option<f64>,
}

/// `marks` are in the chart's order. Every bar starts on a beat, so the last beat of one of 7/8 is
/// cut short.
pub(super) fn tempo_map(marks: &[Mark]) -> Result<TempoMap, Flaw> {
    let mut tempos = Vec::<Tempo>::new();
    let (mut bar_start, mut bar_position, mut bar_beats) = (0.0, Position(0), None);
    for mark in marks {
        if let Some(beats) = mark.bar {
            let whole = (beats - 1e-6).ceil().clamp(1.0, BAR_BEATS_MAX) as i64;
            bar_position = bar_position + Position::from_beats(bar_beats.unwrap_or(0));
            (bar_start, bar_beats) = (mark.beat, Some(whole));
        }
        let into_bar = (mark.beat - bar_start).clamp(0.0, BAR_BEATS_MAX);
        let pulses = (into_bar * Position::PULSES_PER_BEAT as f64).round() as i64;
        let (Some(time), Some(stop)) =
            (time_from_seconds(mark.seconds), time_from_seconds(mark.stop))
        else {
            continue;
        };
        let nanos = (6e10 / mark.bpm).round() as i64;
        let tempo = Tempo {
            position: bar_position + Position(pulses),
            time,
            stop,
            beat: BeatNanos(nanos.clamp(*BeatNanos::RANGE.start(), *BeatNanos::RANGE.end())),
            beats_per_bar: bar_beats.unwrap_or(4).clamp(1, 32) as u8,
        };
        add(&mut tempos, tempo);
    }
    if tempos.is_empty() { Err(Flaw::TooLong) } else { Ok(TempoMap::new(tempos)?) }
}

/// The chart follows its tempo, and stands still in a stop.
pub(super) fn paces(marks: &[Mark]) -> Vec<Pace> {
    let mut paces = Vec::<Pace>::new();
    for &Mark { seconds, stop, bpm, scroll, .. } in marks {
        let (Some(start), Some(time)) =
            (time_from_seconds(seconds), time_from_seconds(seconds + stop))
        else {
            continue;
        };
        let pace = Pace { time, bpm, times: scroll };
        if paces.is_empty() {
            paces.push(Pace { time: start - Time::INSTANT, ..pace });
        }
        paces.extend((start < time).then_some(Pace { time: start, times: 0.0, ..pace }));
        if paces.last().is_some_and(|last| (last.bpm, last.times) != (bpm, scroll)) {
            paces.push(pace);
        }
    }
    paces
}

fn add(tempos: &mut Vec<Tempo>, tempo: Tempo) {
    match tempos.last_mut() {
        // A gimmick has turned the clock back.
        Some(last) if tempo.time < last.time + last.stop => {}
        Some(last) if tempo.position <= last.position => {
            let stop = tempo.time + tempo.stop - last.time;
            *last = Tempo { position: last.position, time: last.time, stop, ..tempo };
        }
        Some(last) if follows(last, &tempo) => {}
        _ => tempos.push(tempo),
    }
}

/// Whether `next` only carries on from `last`.
fn follows(last: &Tempo, next: &Tempo) -> bool {
    let beats = (next.position - last.position).0 as f64 / Position::PULSES_PER_BEAT as f64;
    let micros = (next.time - last.time - last.stop).micros() as f64;
    let is_on_time = (micros - beats * last.beat.0 as f64 / 1e3).abs() <= DRIFT_MAX.micros() as f64;
    let is_alike = (next.beat, next.beats_per_bar) == (last.beat, last.beats_per_bar);
    is_on_time && is_alike && next.stop == Time::ZERO
}
