//! Scroll maps, from the two ways in which formats say how fast notes travel: by time, as in osu!,
//! and by the beat, as in StepMania.

use std::collections::BTreeMap;

use downbeat_sim::{BeatNanos, ChartError, Position, TempoMap, Time, Velocity};
use downbeat_sim::{Chart, ScrollChange, ScrollKind, ScrollMap};

use crate::Flaw;

/// A tempo map's stretches meet only to within its rounding.
const ROUNDING: Time = Time::from_micros(5);

/// So many times the player's own speed.
pub(crate) fn velocity(times: f64) -> Velocity {
    Velocity::from_millionths((times * Velocity::NORMAL.millionths() as f64).round() as i64)
}

/// From `time` on, notes go at so many times the player's own speed.
pub(crate) fn change(time: Time, times: f64) -> ScrollChange {
    ScrollChange { time, velocity: velocity(times), leap: Time::ZERO }
}

/// Of beats that each start at a time, in order, the one that lasts longest before `end`. It is the
/// tempo that scrolls at the player's own speed.
pub(crate) fn commonest_beat(beats: &[(Time, BeatNanos)], end: Time) -> Option<BeatNanos> {
    let ends = beats.iter().skip(1).map(|&(time, _)| time.min(end)).chain([end]);
    let mut spans = BTreeMap::new();
    for (&(start, beat), end) in beats.iter().zip(ends).filter(|((start, _), _)| *start <= end) {
        *spans.entry(beat).or_insert(Time::ZERO) += end - start;
    }
    let longest = spans.into_iter().max_by_key(|&(_, span)| span);
    longest.map(|(beat, _)| beat).or(beats.first().map(|&(_, beat)| beat))
}

/// From `time` on, notes go so many `times` as fast as the tempo alone would take them.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub time: Time,
    pub bpm: f64,
    pub times: f64,
}

/// `chart`, scrolling by `paces`, which are in order. The first also covers all before it.
pub(crate) fn paced(chart: Chart, kind: ScrollKind, paces: &[Pace]) -> Result<Chart, Flaw> {
    let beat = |pace: &Pace| BeatNanos(((6e10 / pace.bpm).round() as i64).max(1));
    let beats: Vec<_> = paces.iter().map(|pace| (pace.time, beat(pace))).collect();
    let Some(usual) = commonest_beat(&beats, chart.end()) else { return Ok(chart) };
    let speed = |pace: &Pace| change(pace.time, pace.times * usual.0 as f64 / beat(pace).0 as f64);
    let end = chart.end();
    let changes = paces.iter().enumerate().filter(|&(index, pace)| index == 0 || pace.time <= end);
    let scroll = ScrollMap::new(kind, changes.map(|(_, pace)| speed(pace)).collect(), Vec::new());
    Ok(chart.with_scroll(scroll.map_err(ChartError::from)?))
}

/// The beat of `tempo` that lasts longest before `end`.
pub fn usual_beat(tempo: &TempoMap, end: Time) -> BeatNanos {
    let beats: Vec<_> = tempo.tempos().iter().map(|tempo| (tempo.time, tempo.beat)).collect();
    commonest_beat(&beats, end).expect("a tempo map has a tempo")
}

/// For notes that are spaced by the beat: they follow the tempo, stand still in a stop or delay, and
/// leap over a warp. Each of `spacings`, in order, multiplies the room of a beat from its place on,
/// and the first also covers all before it. `end` is that of the last note.
pub(crate) fn by_the_beat(
    tempo: &TempoMap,
    spacings: &[(Position, f64)],
    end: Time,
) -> Vec<ScrollChange> {
    let (tempos, usual) = (tempo.tempos(), usual_beat(tempo, end).0 as f64);
    let mut places: Vec<_> = tempos.iter().map(|tempo| tempo.position).collect();
    places.extend(spacings.iter().map(|&(position, _)| position));
    places.sort();
    places.dedup();
    let mut changes = Vec::new();
    for (index, &place) in places.iter().enumerate() {
        let own = &tempos[tempos.partition_point(|it| it.position <= place).max(1) - 1];
        let spacing = spacings.get(spacings.partition_point(|it| it.0 <= place).max(1) - 1);
        let spacing = spacing.map_or(1.0, |&(_, spacing)| spacing);
        let times = spacing * usual / own.beat.0 as f64;
        let reached = tempo.time_at(place);
        let left = if own.position == place { reached + own.stop } else { reached };
        if index == 0 {
            changes.push(change(-Time::LIMIT, times));
        }
        changes.extend([change(reached, 0.0), change(left, times)]);
        let Some(&next) = places.get(index + 1) else { break };
        let beats = (next - place).0 as f64 / Position::PULSES_PER_BEAT as f64;
        let span = |beat_nanos: f64| {
            let micros = (beats * beat_nanos / 1e3).round() as i64;
            Time::from_micros(micros.clamp(-(1 << 56), 1 << 56))
        };
        let (due, next_reached) = (left + span(own.beat.0 as f64), tempo.time_at(next));
        if next_reached - due > ROUNDING {
            changes.push(change(due, 0.0));
        } else if due - next_reached > ROUNDING {
            let leap = span(spacing * usual) - velocity(times).over(next_reached - left);
            changes.push(ScrollChange { leap, ..change(next_reached, 0.0) });
        }
    }
    changes
}
