//! Hears the onsets of a song that has no charts, for the generator in `downbeat_charts` to make
//! some. `docs/contributing/audio.md` has the method.

mod attacks;
mod grid;
mod listen;
mod repeats;
#[cfg(test)]
mod tests;
mod tones;
mod weight;

use downbeat_audio::{AudioError, Source};
use downbeat_charts::generate::{from_recording, quantile};
use downbeat_sim::{Chart, ChartError, Position, TempoMap};

const BEAT: i64 = Position::PULSES_PER_BEAT;
/// The finest step that a StepMania file can hold.
const STEP: i64 = BEAT / 48;
const HOURS_MAX: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChartingError {
    #[error(transparent)]
    Audio(#[from] AudioError),
    #[error("no notes can be heard in the song, so there is nothing to chart")]
    NothingHeard,
    #[error("the song is too long to chart: the limit is {HOURS_MAX} hours")]
    TooLong,
    #[error(transparent)]
    Chart(#[from] ChartError),
}

/// Makes the four-lane charts Easy, Medium, Hard and Challenge for the sum of `stems`, and Extreme
/// if it has the notes for that.
///
/// Notes and the ends of holds lie on 48ths of `tempo`'s beats, and a pick-up comes before beat
/// zero. Each chart has a note wherever an easier one has, and the same input gives the same charts.
pub fn make_charts(
    stems: Vec<Box<dyn Source>>,
    tempo: &TempoMap,
) -> Result<Vec<(String, Chart)>, ChartingError> {
    let (attacks, tones) = listen::listen(stems)?;
    let placed = grid::snap(&attacks, tempo);
    let heard = weight::describe(&placed, &tones, tempo);
    let (bars, mut onsets) = repeats::bars(&heard, &tones, tempo);
    weight::make_room_for_holds(&mut onsets);
    let onsets: Vec<_> = onsets.iter().map(|heard| heard.onset(tempo)).collect();
    let charts = from_recording(&onsets, &bars, tempo)?;
    if charts.is_empty() { Err(ChartingError::NothingHeard) } else { Ok(charts) }
}

/// Where a parabola through three values peaks, in steps from the middle one.
fn summit(before: f32, peak: f32, after: f32) -> f32 {
    0.5 * (before - after) / (before - 2.0 * peak + after)
}
