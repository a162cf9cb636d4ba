//! Charts for a song that has none, made by listening to it. `docs/audio.md` has the method.

mod attacks;
mod grid;
mod lanes;
mod listen;
mod repeats;
mod rhythm;
mod rows;
#[cfg(test)]
mod tests;
mod tones;
mod weight;

use downbeat_audio::{AudioError, Source};
use downbeat_sim::{Chart, ChartError, Position, TempoMap};

use rhythm::LEVELS;

const LANES: usize = 4;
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

/// Makes the four-lane charts Easy, Medium, Hard and Challenge for the sum of `stems`.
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
    let mut chosen = vec![false; onsets.len()];
    let mut charts = Vec::new();
    for level in &LEVELS {
        rhythm::choose(&onsets, &bars, level, &mut chosen);
        if !chosen.contains(&true) {
            return Err(ChartingError::NothingHeard);
        }
        let mut rows = rows::rows(&onsets, &bars, &chosen, level, tempo);
        lanes::assign(&mut rows, &bars, level);
        let notes = rows.iter().flat_map(|row| row.notes(tempo)).collect();
        charts.push((level.name.to_owned(), Chart::new(LANES as u8, notes, tempo.clone())?));
    }
    Ok(charts)
}

/// The value that `share` of `values` lie below, or zero if there are none.
fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
}

/// Where a parabola through three values peaks, in steps from the middle one.
fn summit(before: f32, peak: f32, after: f32) -> f32 {
    0.5 * (before - after) / (before - 2.0 * peak + after)
}
