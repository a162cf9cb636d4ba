//! What is shown of each of a song's charts.

use std::collections::HashSet;
use std::sync::Arc;

use downbeat_sim::{Chart, Rate, Time};

use crate::context::Context;
use crate::request::{LaneOptions, Mode, Request};
use downbeat_library::{KeptScore, LaneConditions};
use downbeat_library::{Query, Song, search_words, searchable, usual_bpm};
use downbeat_text::{clock, counted, percent, seconds};
use downbeat_view::{Best, ChartCard, ScoreCard, SongCard};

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
        let options = LaneOptions { chart: index, ..options }.settled(song, context.settings.judge);
        let scores = scores(context, song, options);
        let scores = score_cards(scores, &options.conditions(context.is_tap_only()));
        let notes = chart.notes().iter().filter(|note| note.kind.is_graded()).count();
        let kind = match song.charts[index].style.as_str() {
            style @ ("taiko" | "generated") => style.into(),
            _ => counted(chart.lanes().into(), "lane"),
        };
        let length = song.other_audio(index).map_or(song.length(), |_| chart.end());
        let (length, played) = (options.rate.real_time(length), chart.at_rate(options.rate).ok());
        let heads = played.as_ref().map(heads).unwrap_or_default();
        let source_rating = song.source_rating(index, options.rate);
        let card = ChartCard {
            name,
            kind: kind_among(song, index),
            lanes: chart.lanes(),
            notes,
            facts: format!("{} · {kind}", counted(notes, "note")),
            stars: played.as_ref().map_or(0.0, downbeat_charts::difficulty),
            source_rating: source_rating.map(|rating| rating.to_string()).unwrap_or_default(),
            peak: peak(&heads),
            density: density(&heads, length),
            scores,
        };
        (index, card)
    };
    let mut cards: Vec<_> = song.charts_in_order().into_iter().map(card).collect();
    let group = |card: &ChartCard| (card.notes == 0, card.lanes != 4, card.lanes);
    cards.sort_by(|(_, a), (_, b)| group(a).cmp(&group(b)).then(a.stars.total_cmp(&b.stars)));
    cards
}

/// All of the chart's, best first. Each comes with whether it is of an earlier version of it.
pub(super) fn scores(
    context: &Context,
    song: &Arc<Song>,
    options: LaneOptions,
) -> Vec<(KeptScore, bool)> {
    let mode = Mode::Lanes(LaneOptions { auto: false, practice: false, ..options });
    let category = Request { song: song.clone(), mode }.category(context.is_tap_only());
    category.map(|(category, _)| context.library.score_table(song, &category)).unwrap_or_default()
}

/// The best at each rate, and then as many others as there is room for.
fn score_cards(mut scores: Vec<(KeptScore, bool)>, chosen: &LaneConditions) -> Vec<ScoreCard> {
    scores.retain(|(score, _)| {
        score.category.conditions.lanes().is_some_and(|own| own.is_like_at_any_rate(chosen))
    });
    // Points from two judges cannot be compared.
    scores.sort_by_key(|(it, is_earlier)| {
        (*is_earlier, it.category.conditions.judge() != chosen.judge)
    });
    let mut rates = HashSet::new();
    let mut shown: Vec<_> = scores.into_iter().enumerate().collect();
    shown.sort_by_cached_key(|(_, (score, is_earlier))| {
        *is_earlier || !rates.insert(score.category.conditions.rate())
    });
    shown.truncate(SCORES_SHOWN);
    shown.sort_by_key(|(place, _)| *place);
    shown.into_iter().map(|(_, score)| score_card(score, chosen)).collect()
}

fn score_card((score, is_earlier): (KeptScore, bool), chosen: &LaneConditions) -> ScoreCard {
    let KeptScore { category, score, letter, accuracy, full_combo, played_at, .. } = score;
    let date = played_at.as_deref().and_then(|time| time.split(' ').next()).unwrap_or_default();
    let judge = category.conditions.judge();
    let date = if judge == chosen.judge { date } else { judge.title() };
    let when = match category.conditions.rate() {
        _ if is_earlier => "earlier version".into(),
        Rate::NORMAL if chosen.rate == Rate::NORMAL => date.into(),
        rate => format!("{rate} · {date}"),
    };
    let best =
        Best { score, letter, accuracy: percent(accuracy), full_combo: full_combo && !is_earlier };
    ScoreCard { best, when, is_earlier }
}

/// The chart that best fits the search, and then the lanes and stars that were last chosen.
pub(super) fn likeliest(
    cards: &[(usize, ChartCard)],
    song: Option<&Song>,
    query: &Query,
    taste: Option<(u8, f32)>,
) -> usize {
    let (words, (lanes, stars)) = (search_words(&query.words), taste.unwrap_or((4, 0.0)));
    let distance = |(index, (chart, card)): &(usize, &(usize, ChartCard))| {
        let is_filtered_out = query.filters_charts()
            && song.is_some_and(|song| !query.finds_chart(&song.chart_facts(*chart)));
        let text = searchable(&format!(
            "{} {} {}k ",
            card.name,
            card.facts.rsplit(' ').next().unwrap_or(""),
            card.lanes
        ));
        let unmatched = words.iter().filter(|word| word.len() > 2 && !text.contains(*word)).count();
        let is_first_kind = card.lanes == cards[0].1.lanes;
        let gap = ((card.stars - stars).abs() * 100.0) as u32;
        (
            card.notes == 0,
            is_filtered_out,
            unmatched,
            card.lanes != lanes,
            !is_first_kind,
            gap,
            *index,
        )
    };
    cards.iter().enumerate().min_by_key(distance).map_or(0, |(index, _)| index)
}

/// Gives a song's card the tempo and length that this chart of it will be played at.
pub(super) fn time(card: &mut SongCard, song: &Song, chart: usize, rate: Rate) {
    let own = song.other_audio(chart).map(|_| &song.charts[chart].chart);
    let (tempo, length) = own.map_or((song.tempo(), song.length()), |it| (it.tempo(), it.end()));
    card.bpm = format!("{:.0} BPM", usual_bpm(tempo, length) * f64::from(rate.percent()) / 100.0);
    card.length = clock(seconds(rate.real_time(length)));
}

/// What tells a chart's style from the song's others: its lanes if they do, or else its style's name.
fn kind_among(song: &Song, chart: usize) -> String {
    let (own, lanes) = (&song.charts[chart], song.charts[chart].chart.lanes());
    let others =
        song.charts.iter().filter(|it| (&it.style, it.chart.lanes()) != (&own.style, lanes));
    let kind = match others.map(|it| it.chart.lanes() == lanes).max() {
        None => return String::new(),
        Some(false) => format!("{lanes}K"),
        Some(true) => {
            // Both "dance-single" and "maniax-single" have four lanes.
            let short = own.style.rsplit('-').next().unwrap_or_default();
            let is_namesake = |style: &String| *style != own.style && style.ends_with(short);
            let is_shared = song.charts.iter().any(|it| is_namesake(&it.style));
            if is_shared { own.style.clone() } else { short.into() }
        }
    };
    if own.name.to_lowercase().contains(&kind.to_lowercase()) { String::new() } else { kind }
}

/// When each graded note comes.
fn heads(chart: &Chart) -> Vec<Time> {
    chart.notes().iter().filter(|note| note.kind.is_graded()).map(|note| note.time).collect()
}

fn peak(heads: &[Time]) -> usize {
    // A millisecond short, since a note that is due a second later may have been rounded early.
    let within = |first: usize| {
        heads[first..].partition_point(|time| *time - heads[first] < Time::from_millis(999))
    };
    (0..heads.len()).map(within).max().unwrap_or(0)
}

/// Each part is counted over a second at least, so that a short chart's is not a row of spikes.
fn density(heads: &[Time], length: Time) -> Vec<f32> {
    let part = seconds(length).max(1.0) / DENSITY_PARTS as f64;
    let (span, before) = (part.max(1.0), |at| heads.partition_point(|time| seconds(*time) <= at));
    let around = |middle: f64| (before(middle + span / 2.0) - before(middle - span / 2.0)) as f64;
    (0..DENSITY_PARTS).map(|it| (around((it as f64 + 0.5) * part) / span) as f32).collect()
}
