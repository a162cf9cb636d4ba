//! A song's shape for a duel: as its score marks it, or else guessed from how strong each bar is.

use std::iter::successors;
use std::ops::Range;

use downbeat_sim::{Chart, Note, PASSAGES_MAX, Passage, SongShape, Time};
use downbeat_synth::shape_of_bars;

use super::Song;
use super::loaded::Origin;

/// A chorus is looked for this many bars at a time, and a short song's half as many.
const CHORUS_BARS: usize = 8;
const CHORUS_PERCENT_MAX: usize = 30;
const REST_BARS_MAX: usize = 2;
/// The least distance between two rests, and between two fills.
const SPACING_BARS: usize = 8;

/// How a bar has to stand out, as ratios of strength.
struct Contrast {
    /// A chorus, over the bars that are left as verse.
    chorus: f32,
    /// A fill, over each of the bars around it.
    fill: f32,
    /// A rest, against the median bar.
    rest: f32,
}

const OF_NOTES: Contrast = Contrast { chorus: 1.15, fill: 1.25, rest: 0.2 };
/// Mastering leaves a chorus little louder than a verse.
const OF_SOUND: Contrast = Contrast { chorus: 1.1, fill: 1.12, rest: 0.45 };

impl Song {
    /// It reads no audio: the loudness of bare audio was kept when its beat was found.
    pub fn shape(&self) -> SongShape {
        match &self.origin {
            Origin::Written(score) => score.shape(),
            Origin::Imported(_) => self.densest_chart().map_or_else(SongShape::default, |chart| {
                self.guessed_shape(&OF_NOTES, |bar| density(chart.notes(), bar))
            }),
            Origin::Recorded(audio) => {
                audio.grid.as_ref().map_or_else(SongShape::default, |grid| {
                    self.guessed_shape(&OF_SOUND, |bar| grid.loudness(bar))
                })
            }
        }
    }

    /// Of those that are played to the song's own audio.
    fn densest_chart(&self) -> Option<&Chart> {
        let own = (0..self.charts.len()).filter(|chart| self.other_audio(*chart).is_none());
        own.map(|chart| &self.charts[chart].chart).max_by_key(|chart| chart.notes().len())
    }

    fn guessed_shape(
        &self,
        contrast: &Contrast,
        strength: impl Fn(Range<Time>) -> f32,
    ) -> SongShape {
        let tempo = self.endless_tempo();
        let Some(looped) = tempo.repeated_part() else { return SongShape::default() };
        let bars: Vec<_> =
            successors(Some(tempo.bar_around(looped.start)), |bar| Some(tempo.bar_around(bar.end)))
                .take_while(|bar| bar.start < looped.end)
                .take(PASSAGES_MAX)
                .collect();
        let times = bars.iter().map(|bar| tempo.time_at(bar.start)..tempo.time_at(bar.end));
        let passages = passages(&times.map(strength).collect::<Vec<_>>(), contrast);
        shape_of_bars(bars.iter().map(|bar| bar.start).zip(passages))
    }
}

/// Notes a second. One that is held into the bar counts too, as the music has not stopped.
fn density(notes: &[Note], bar: Range<Time>) -> f32 {
    /// Charts round their times, so a downbeat's note can come just before its bar.
    const ROUNDING: Time = Time::from_millis(10);
    /// As many as a chord can have.
    const LOOKED_BACK: usize = 10;
    let [from, to] =
        [bar.start, bar.end].map(|at| notes.partition_point(|it| it.time < at - ROUNDING));
    let struck = notes[from..to].iter().filter(|note| note.kind.is_graded()).count();
    let is_held = notes[..from].iter().rev().take(LOOKED_BACK).any(|note| note.end() > bar.start);
    let count = if is_held { struck.max(4) } else { struck };
    count as f32 * 1e6 / (bar.end - bar.start).micros().max(1) as f32
}

fn passages(bars: &[f32], contrast: &Contrast) -> Vec<Passage> {
    let mut passages = vec![Passage::Verse; bars.len()];
    let mut sorted: Vec<_> = bars.iter().copied().filter(|bar| *bar > 0.0).collect();
    sorted.sort_by(f32::total_cmp);
    let Some(median) = sorted.get(sorted.len() / 2) else { return passages };
    let quiet = median * contrast.rest;
    // A song's way in and way out are neither a rest nor a verse for the chorus to stand out from.
    let start = bars.iter().position(|bar| *bar > quiet).unwrap_or(0);
    let end = bars.iter().rposition(|bar| *bar > quiet).map_or(0, |last| last + 1);
    let (bars, marked) = (&bars[start..end], &mut passages[start..end]);
    mark_choruses(bars, quiet, contrast.chorus, marked);
    mark_rests(bars, quiet, marked);
    mark_fills(bars, *median, contrast.fill, marked);
    passages
}

/// The strongest stretches, for as long as they stand out from the others.
fn mark_choruses(bars: &[f32], quiet: f32, contrast: f32, marked: &mut [Passage]) {
    let allowed = bars.len() * CHORUS_PERCENT_MAX / 100;
    let length = if allowed < CHORUS_BARS { CHORUS_BARS / 2 } else { CHORUS_BARS };
    let mut stretches: Vec<_> = bars.windows(length).map(mean).enumerate().collect();
    stretches.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut sounding: Vec<_> = bars.iter().copied().filter(|bar| *bar > quiet).collect();
    sounding.sort_by(f32::total_cmp);
    let verse = mean(&sounding[..sounding.len() * (100 - CHORUS_PERCENT_MAX) / 100]);
    let mut left = allowed / length;
    for (start, _) in stretches.into_iter().take_while(|(_, mean)| *mean >= verse * contrast) {
        let stretch = &mut marked[start..start + length];
        if left > 0 && !stretch.contains(&Passage::Chorus) {
            stretch.fill(Passage::Chorus);
            left -= 1;
        }
    }
}

/// The first bars of each hush.
fn mark_rests(bars: &[f32], quiet: f32, marked: &mut [Passage]) {
    let mut free_from = 1;
    for bar in 1..bars.len() {
        if bar >= free_from && bars[bar] <= quiet && bars[bar - 1] > quiet {
            let hush = bars[bar..].iter().take(REST_BARS_MAX).take_while(|it| **it <= quiet);
            marked[bar..bar + hush.count()].fill(Passage::Rest);
            free_from = bar + SPACING_BARS;
        }
    }
}

/// A strong bar of verse that towers over the two before it and, unless a chorus follows, the next.
fn mark_fills(bars: &[f32], median: f32, contrast: f32, marked: &mut [Passage]) {
    let mut free_from = 0;
    for (bar, &[earlier, before, own, next]) in (2..).zip(bars.array_windows()) {
        let next = if marked[bar + 1] == Passage::Chorus { 0.0 } else { next };
        let towers = own >= median && own >= earlier.max(before).max(next) * contrast;
        if bar >= free_from && towers && marked[bar] == Passage::Verse {
            marked[bar] = Passage::Fill;
            free_from = bar + SPACING_BARS;
        }
    }
}

fn mean(bars: &[f32]) -> f32 {
    bars.iter().sum::<f32>() / bars.len().max(1) as f32
}
