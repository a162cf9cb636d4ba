//! What is shown of each of a song's charts.

use std::sync::Arc;

use downbeat_sim::{Chart, Time};

use crate::context::Context;
use crate::request::{LaneOptions, Mode, Request};
use crate::songs::Song;
use crate::storage::Ranked;
use crate::view::{ChartCard, ScoreCard};
use crate::words::seconds;

const DENSITY_PARTS: usize = 48;
const SCORES_SHOWN: usize = 5;

/// Gentlest first, each with its index in the song.
pub(super) fn of_charts(
    context: &Context,
    song: &Arc<Song>,
    options: LaneOptions,
) -> Vec<(usize, ChartCard)> {
    let card = |index: usize| {
        let (name, chart) = (song.charts[index].name.clone(), &song.charts[index].chart);
        let name = if name.is_empty() { "Unnamed".into() } else { name };
        let scores = scores(context, song, LaneOptions { chart: index, ..options });
        let score = |Ranked { best, played_at, .. }| ScoreCard {
            best,
            date: played_at.split(' ').next().unwrap_or_default().into(),
        };
        let card = ChartCard {
            name,
            lanes: chart.lanes(),
            notes: chart.notes().iter().filter(|note| note.kind.is_graded()).count(),
            stars: chart.at_rate(options.rate).map_or(0.0, |it| downbeat_charts::difficulty(&it)),
            density: density(chart, song.length()),
            scores: scores.into_iter().take(SCORES_SHOWN).map(score).collect(),
        };
        (index, card)
    };
    let mut cards: Vec<_> = song.charts_in_order().into_iter().map(card).collect();
    let group = |card: &ChartCard| (card.notes == 0, card.lanes != 4, card.lanes);
    cards.sort_by(|(_, a), (_, b)| group(a).cmp(&group(b)).then(a.stars.total_cmp(&b.stars)));
    cards
}

/// Those made under these options, or that would count if they were a person's ranked play.
pub(super) fn scores(context: &Context, song: &Arc<Song>, options: LaneOptions) -> Vec<Ranked> {
    let mode = Mode::Lanes(LaneOptions { auto: false, practice: false, ..options });
    let category = Request { song: song.clone(), mode }.category(context.is_tap_only());
    category.and_then(|(of, _)| context.library.database.ranked(&of).ok()).unwrap_or_default()
}

/// The chart that a player who last chose these lanes and stars is likeliest to want.
pub(super) fn nearest(cards: &[(usize, ChartCard)], (lanes, stars): (u8, f32)) -> usize {
    let distance =
        |card: &ChartCard| (card.lanes != lanes, ((card.stars - stars).abs() * 100.0) as u32);
    let has_lanes = cards.iter().any(|(_, card)| card.lanes == lanes);
    let fitting =
        (0..cards.len()).filter(|&card| has_lanes || cards[card].1.lanes == cards[0].1.lanes);
    fitting.min_by_key(|&card| distance(&cards[card].1)).unwrap_or(0)
}

fn density(chart: &Chart, length: Time) -> Vec<f32> {
    let part = seconds(length).max(1.0) / DENSITY_PARTS as f64;
    let mut density = vec![0.0; DENSITY_PARTS];
    for note in chart.notes().iter().filter(|note| note.kind.is_graded()) {
        density[((seconds(note.time) / part) as usize).min(DENSITY_PARTS - 1)] += 1.0 / part as f32;
    }
    density
}
