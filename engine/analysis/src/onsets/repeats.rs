//! Finds the bars that sound alike, by the cosine similarity of their pitches, and makes them
//! agree, so that they are charted alike.

use std::collections::{BTreeMap, VecDeque};

use downbeat_charts::generate::RecordedBar;
use downbeat_sim::{Position, TempoMap};
use downbeat_text::seconds;

use super::quantile;
use super::tones::{KEYS, Tones, prominence};
use super::weight::HeardNote;

/// A bar is compared with this many different earlier ones, which keeps the search linear.
const REMEMBERED: usize = 128;
/// The parts into which a bar is cut for comparing.
const SLICES: usize = 16;
const LIKENESS_MIN: f32 = 0.4;
/// Bars further apart in loudness are charted apart.
const DECIBELS_APART: f32 = 5.0;

/// Returns the bars, and the onsets that their ranges refer to.
pub fn bars(
    onsets: &[HeardNote],
    tones: &Tones,
    tempo: &TempoMap,
) -> (Vec<RecordedBar>, Vec<HeardNote>) {
    let mut bars: Vec<RecordedBar> = Vec::new();
    for struck in onsets.chunk_by(|a, b| tempo.bar_around(a.at).contains(&b.at)) {
        let span = tempo.bar_around(struck[0].at);
        let first = bars.last().map_or(0, |bar| bar.onsets.end);
        bars.push(RecordedBar {
            seconds: seconds(tempo.time_at(span.start))..seconds(tempo.time_at(span.end)),
            span,
            onsets: first..first + struck.len(),
            loudness: quantile(struck.iter().map(|onset| onset.loudness), 0.75),
            model: bars.len(),
        });
    }
    find_models(&mut bars, onsets, tones);
    let mut families = BTreeMap::<usize, Vec<&RecordedBar>>::new();
    for bar in &bars {
        families.entry(bar.model).or_default().push(bar);
    }
    let mut agreed: Vec<_> =
        families.values().flat_map(|it| agree(it, onsets, tones, tempo)).collect();
    agreed.sort_by_key(|onset| onset.at);
    for bar in &mut bars {
        let index = |at: Position| agreed.partition_point(|onset| onset.at < at);
        bar.onsets = index(bar.span.start)..index(bar.span.end);
    }
    (bars, agreed)
}

fn find_models(bars: &mut [RecordedBar], onsets: &[HeardNote], tones: &Tones) {
    let prints = prints(bars, tones);
    let likeness = |a: usize, b: usize| dot(&prints[a], &prints[b]);
    // A machine repeats itself exactly and a band does not, so each song sets its own standard.
    let best =
        |bar: usize| (bar.saturating_sub(32)..bar).map(|b| likeness(bar, b)).reduce(f32::max);
    let enough = (0.82 * quantile((0..bars.len()).filter_map(best), 0.7)).max(LIKENESS_MIN);
    let mut models = VecDeque::<usize>::new();
    for bar in 0..bars.len() {
        let likest = (models.iter().enumerate())
            .map(|(at, &model)| (at, likeness(bar, model)))
            .filter(|&(at, it)| it >= enough && !clash(&bars[bar], &bars[models[at]], onsets))
            .max_by(|a, b| a.1.total_cmp(&b.1));
        bars[bar].model = likest.and_then(|(at, _)| models.remove(at)).unwrap_or(bar);
        models.push_front(bars[bar].model);
        models.truncate(REMEMBERED);
    }
}

/// Whether two bars plainly differ in loudness or in their tune, whatever else they share.
fn clash(a: &RecordedBar, b: &RecordedBar, onsets: &[HeardNote]) -> bool {
    let tune =
        |bar: &RecordedBar| onsets[bar.onsets.clone()].iter().filter(|onset| onset.is_pure());
    let is_same = |onset: &HeardNote| {
        let other = tune(b).find(|it| it.at - b.span.start == onset.at - a.span.start)?;
        Some((onset.key - other.key) % 12.0 == 0.0)
    };
    let votes = tune(a).filter_map(is_same).map(|same| if same { 1 } else { -1 });
    (a.loudness - b.loudness).abs() > DECIBELS_APART || votes.sum::<i32>() < 0
}

/// For each bar, how the keys and the loudness of its slices differ from the song's average. That
/// leaves out what all bars share, such as the key and the instruments. Each has length 1.
fn prints(bars: &[RecordedBar], tones: &Tones) -> Vec<Vec<f32>> {
    let print = |bar: &RecordedBar| {
        let step = bar.duration() / SLICES as f64;
        let mut print = Vec::with_capacity(SLICES * (KEYS + 1));
        for slice in 0..SLICES {
            let start = bar.seconds.start + slice as f64 * step;
            let (keys, whole) = tones.mean(start..start + step);
            print.extend(keys.iter().enumerate().map(|(key, it)| it * prominence(key)));
            print.push(0.6 * whole);
        }
        normalise(&mut print);
        print
    };
    let mut prints: Vec<_> = bars.iter().map(print).collect();
    let mut average = [0.0; KEYS + 1];
    for (value, key) in prints.iter().flatten().zip((0..=KEYS).cycle()) {
        average[key] += value / (SLICES * bars.len()) as f32;
    }
    for print in &mut prints {
        print.iter_mut().zip(average.iter().cycle()).for_each(|(value, usual)| *value -= usual);
        normalise(print);
    }
    prints
}

fn normalise(print: &mut [f32]) {
    let length = dot(print, print).sqrt().max(1e-9);
    print.iter_mut().for_each(|value| *value /= length);
}

/// Keeps several sums, which the processor can add to at once.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; SLICES];
    for (a, b) in a.as_chunks::<SLICES>().0.iter().zip(b.as_chunks::<SLICES>().0) {
        sums = std::array::from_fn(|at| sums[at] + a[at] * b[at]);
    }
    sums.iter().sum()
}

/// Gives the onsets at each place in `family`'s bars what is usual there, which also evens out the
/// errors of listening to any one bar. A faint onset is easily masked or imagined, so it is either
/// in none of the bars or in all that do not rest there.
fn agree(
    family: &[&RecordedBar],
    onsets: &[HeardNote],
    tones: &Tones,
    tempo: &TempoMap,
) -> Vec<HeardNote> {
    let mut places = BTreeMap::<Position, Vec<HeardNote>>::new();
    for bar in family {
        for onset in &onsets[bar.onsets.clone()] {
            places.entry(onset.at - bar.span.start).or_default().push(*onset);
        }
    }
    let mut agreed = Vec::new();
    for (place, heard) in places {
        let usual = |measure: fn(&HeardNote) -> f32| quantile(heard.iter().map(measure), 0.5);
        let share = heard.len() as f32 / family.len() as f32;
        let onset = HeardNote {
            key: usual(|onset| onset.key),
            sustain_seconds: usual(|onset| onset.sustain_seconds as f32).into(),
            weight: usual(|onset| onset.weight) * (0.5 + 0.5 * share),
            tune: usual(|onset| onset.tune),
            purity: usual(|onset| onset.purity),
            accent: usual(|onset| onset.accent),
            ..heard[0]
        };
        let at = |at| HeardNote { at, seconds: seconds(tempo.time_at(at)), ..onset };
        if heard.iter().filter(|onset| onset.is_faint).count() * 2 < heard.len() {
            agreed.extend(heard.iter().map(|onset| at(onset.at)));
        } else if share > 0.5 {
            let decibels = |onset: &HeardNote| tones.decibels(onset.seconds);
            let least = quantile(heard.iter().map(decibels), 0.0) - DECIBELS_APART;
            let all = family.iter().map(|bar| at(bar.span.start + place));
            agreed.extend(all.filter(|onset| onset.seconds >= 0.0 && decibels(onset) > least));
        }
    }
    agreed
}
