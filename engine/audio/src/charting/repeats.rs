//! Finds the bars that sound alike and makes them agree, so that they are charted alike.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use downbeat_sim::{Position, TempoMap};

use super::onsets::Onset;
use super::{quantile, seconds};

/// A bar is compared with this many different earlier ones, which keeps the search linear.
const REMEMBERED: usize = 160;
const LIKENESS_MIN: f32 = 0.8;

/// A bar that has onsets.
#[derive(Clone, Debug)]
pub struct Bar {
    pub start: Position,
    pub seconds: f64,
    pub onsets: Range<usize>,
    /// The first bar that sounds like this one, which may be itself.
    pub model: usize,
}

pub fn bars(onsets: &mut [Onset], tempo: &TempoMap) -> Vec<Bar> {
    let mut bars: Vec<Bar> = Vec::new();
    let mut models = VecDeque::<(usize, f32)>::new();
    let mut families = BTreeMap::<usize, Vec<usize>>::new();
    for struck in onsets.chunk_by(|a, b| b.at < tempo.bar_around(a.at).end) {
        let Range { start, end } = tempo.bar_around(struck[0].at);
        let first = bars.last().map_or(0, |bar| bar.onsets.end);
        let seconds = seconds(tempo.time_at(end) - tempo.time_at(start));
        let mut bar =
            Bar { start, seconds, onsets: first..first + struck.len(), model: bars.len() };
        let size = overlap(&bar, &bar, onsets);
        // Dividing by the mean of the sizes, a quiet echo is unlike its loud original.
        let likeness = |&(model, model_size): &(usize, f32)| {
            2.0 * overlap(&bar, &bars[model], onsets) / (size + model_size)
        };
        let alike = models.iter().map(likeness).enumerate().filter(|(_, it)| *it >= LIKENESS_MIN);
        let likest = alike.max_by(|a, b| a.1.total_cmp(&b.1));
        let model = likest.and_then(|(at, _)| models.remove(at)).unwrap_or((bar.model, size));
        models.push_front(model);
        models.truncate(REMEMBERED);
        bar.model = model.0;
        families.entry(bar.model).or_default().push(bars.len());
        bars.push(bar);
    }
    for family in families.values().filter(|family| family.len() > 1) {
        agree(&family.iter().map(|&bar| &bars[bar]).collect::<Vec<_>>(), onsets);
    }
    bars
}

/// How much sound two bars share, place by place.
fn overlap(a: &Bar, b: &Bar, onsets: &[Onset]) -> f32 {
    let mut others = onsets[b.onsets.clone()].iter().peekable();
    let mut sum = 0.0;
    for onset in &onsets[a.onsets.clone()] {
        let at = onset.at - a.start + b.start;
        while others.next_if(|other| other.at < at).is_some() {}
        if let Some(other) = others.next_if(|other| other.at == at) {
            sum += onset.colour.iter().zip(&other.colour).map(|(a, b)| a * b).sum::<f32>();
        }
    }
    sum
}

/// Gives the onsets at each place in `family`'s bars what is usual there. That also evens out the
/// errors of listening to any one bar.
fn agree(family: &[&Bar], onsets: &mut [Onset]) {
    let mut places = BTreeMap::<Position, Vec<usize>>::new();
    for bar in family {
        for index in bar.onsets.clone() {
            places.entry(onsets[index].at - bar.start).or_default().push(index);
        }
    }
    for place in places.values() {
        let usual = |measure: fn(&Onset) -> f32| {
            quantile(place.iter().map(|&index| measure(&onsets[index])), 0.5)
        };
        let share = place.len() as f32 / family.len() as f32;
        let weight = usual(|onset| onset.weight) * share.sqrt();
        let sustain_seconds = usual(|onset| onset.sustain_seconds as f32).into();
        let (key, accent) = (usual(|onset| onset.key), usual(|onset| onset.accent));
        let loudness = usual(|onset| onset.loudness);
        for &index in place {
            onsets[index] =
                Onset { weight, sustain_seconds, key, accent, loudness, ..onsets[index] };
        }
    }
}
