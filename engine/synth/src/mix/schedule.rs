//! When each stroke of a track sounds, to the frame.

use downbeat_sim::Position;

use super::frame_at;
use crate::dsp::{self, Noise, RATE};
use crate::instruments::{Instrument, Stroke};
use crate::score::{BEAT, ParsedScore, ROLL_MILLIS, Tone};

/// No note is held longer, which bounds the work of a seek.
const HELD_SECONDS_MAX: f32 = 20.0;
const ROLL_SECONDS: f32 = ROLL_MILLIS as f32 / 1_000.0;
/// A loop is preceded by this much of itself.
const LEAD_IN_SECONDS: f32 = HELD_SECONDS_MAX + 8.0;

#[derive(Clone, Copy, Debug)]
pub struct TimedStroke {
    pub start: i64,
    /// Frames until the release starts, and until it ends.
    pub held: usize,
    pub length: usize,
    pub stroke: Stroke,
}

/// The strokes of `track` in order of time.
pub fn events(song: &ParsedScore, track: usize) -> Vec<TimedStroke> {
    let instrument = song.tracks[track].instrument;
    let mut events = Vec::new();
    for entry in &song.order {
        let frame = |at| frame_at(song.tempo.time_at(entry.start + Position(at)));
        let lines = song.passages[entry.passage].lines.iter().filter(|line| line.0 == track);
        for chord in lines.flat_map(|(_, tones)| tones.chunk_by(|a, b| a.at == b.at)) {
            for (index, tone) in chord.iter().enumerate() {
                // A strum comes down on the beat and up between beats.
                let string = if tone.at % BEAT == 0 { index } else { chord.len() - 1 - index };
                let start = frame(tone.at) + dsp::frames(instrument.strum * string as f32) as i64;
                let seconds = (frame(tone.at + tone.ring) - start).max(1) as f32 / RATE;
                // The seed comes from the place in the section, so a section that returns is the
                // same to the sample, and a loop back to it has no seam.
                let seed = (tone.at as u32 * 128 + tone.key as u32) ^ (track as u32) << 27;
                strike(instrument, tone, start, seconds.min(HELD_SECONDS_MAX), seed, &mut events);
            }
        }
    }
    if song.endless {
        let (lap, first) = (frame_at(song.length), events.clone());
        for laps in (-(dsp::frames(LEAD_IN_SECONDS) as i64) / lap - 1..=1).filter(|&laps| laps != 0)
        {
            events.extend(
                first.iter().map(|event| TimedStroke { start: event.start + laps * lap, ..*event }),
            );
        }
    }
    events.sort_by_key(|event| event.start);
    events
}

fn strike(
    instrument: &Instrument,
    tone: &Tone,
    start: i64,
    seconds: f32,
    seed: u32,
    events: &mut Vec<TimedStroke>,
) {
    let Tone { key, from, marks, .. } = *tone;
    let mut noise = Noise::new(seed);
    let strokes = if marks.roll { (seconds / ROLL_SECONDS).round().max(2.0) } else { 1.0 };
    let each = seconds / strokes;
    for index in 0..strokes as usize {
        let swell = if index == 0 { 1.0 } else { 0.55 + 0.35 * index as f32 / strokes };
        let offbeat = if tone.at % (BEAT / 2) == 0 { 1.0 } else { 0.94 };
        let velocity = (tone.velocity * swell * offbeat * noise.between(0.96, 1.04)).min(1.0);
        let seconds = if marks.short { each * instrument.staccato } else { each };
        let stroke = Stroke { key, from, velocity, seconds, marks, seed: noise.bits() };
        let held = dsp::frames(instrument.held(&stroke));
        // A short note is damped, and so is each stroke of a roll by the next.
        let is_damped = marks.short || index + 1 < strokes as usize;
        let release = instrument.release.min(if is_damped { instrument.damped } else { f32::MAX });
        let start = start + dsp::frames(each * index as f32) as i64;
        events.push(TimedStroke { start, held, length: held + dsp::frames(release), stroke });
    }
}
