//! The result of a play, as a screen and as a line of text.

use downbeat_sim::{
    Duel, Ending, Event, EventKind, Judge, Lanes, NoteKind, ReplayInfo, Side, Sim, SimState, Time,
};

use super::habits::{habit, is_read, shares};
use super::lanes::badges;
use super::{Presenter, duellist_names, player_label};
use downbeat_content::fighters::{Costume, Fighter, Stage};
use downbeat_text::{early_or_late, millis, percent, seconds, thousands};
use downbeat_view::{
    DuelResult, Figure, GraphPoint, Histogram, JudgementCount, LaneResult, Menu, Outcome, Results,
};

const BINS: usize = 41;
const FIGURES_MAX: usize = 6;

/// With an empty menu.
pub(crate) fn results(presenter: &Presenter, sim: &Sim, events: &[Event]) -> Results {
    let outcome = match sim.state() {
        SimState::Lanes(lanes) => Outcome::Lanes(lane_result(presenter, lanes, events)),
        SimState::Duel(duel) => Outcome::Duel(duel_result(&presenter.about, duel, events)),
    };
    let about = &presenter.about;
    let (headline, subtitle) = (headline(about, sim).to_uppercase(), subtitle(about, sim));
    Results { headline, subtitle, new_best: false, outcome, menu: Menu::default() }
}

/// Two lines: what was played, and how it went.
pub fn summary(about: &ReplayInfo, sim: &Sim) -> String {
    let figures = match sim.state() {
        SimState::Lanes(lanes) => {
            let (tally, card) = (lanes.tally(), lanes.scorecard());
            let count = |(tier, count)| match card.judge.word(tier).to_lowercase() {
                word if word.starts_with(char::is_alphabetic) => format!("{count} {word}"),
                number => format!("{count}×{number}"),
            };
            format!(
                "score {}, rank {}, {}, accuracy {}, best combo {}, \
                 mean error {:+.1} ms, spread {:.1} ms",
                tally.score(),
                card.letter.word,
                card.counts().map(count).collect::<Vec<_>>().join(", "),
                percent(tally.accuracy()),
                tally.best_combo,
                millis(tally.mean_error()),
                millis(tally.spread()),
            )
        }
        SimState::Duel(duel) => {
            let [one, two] = Side::BOTH.map(|side| duel.corner(side));
            let (rounds, points) = ([one.rounds_won, two.rounds_won], [one.points, two.points]);
            format!("rounds {} to {}, points {} to {}", rounds[0], rounds[1], points[0], points[1])
        }
    };
    format!("{}\n{}: {figures}, hash {}", subtitle(about, sim), headline(about, sim), sim.hash())
}

fn headline(about: &ReplayInfo, sim: &Sim) -> String {
    match sim.state() {
        SimState::Lanes(lanes) => match lanes.ending() {
            Some(Ending::Cleared) if lanes.tally().is_full_combo() => "Full combo",
            Some(Ending::Cleared) => "Cleared",
            Some(Ending::Failed) => "Failed",
            None => "Unfinished",
        }
        .into(),
        SimState::Duel(duel) => duel.winner().map_or("Unfinished".into(), |side| {
            format!("{} wins", duellist_names(about, duel)[side])
        }),
    }
}

fn subtitle(about: &ReplayInfo, sim: &Sim) -> String {
    let details = match sim.state() {
        SimState::Lanes(lanes) => {
            [vec![about.chart.clone()], badges(about, &lanes.setup().rules)].concat()
        }
        SimState::Duel(duel) => {
            let [one, two] = Side::BOTH.map(|side| {
                let player = player_label(&about.players[side], side);
                format!("{} ({player})", duel.corner(side).fighter.name())
            });
            vec![format!("{one} against {two}")]
        }
    };
    format!("{} · {}", about.title, details.join(" · "))
}

fn lane_result(presenter: &Presenter, lanes: &Lanes, events: &[Event]) -> LaneResult {
    let (setup, tally) = (lanes.setup(), lanes.tally());
    let (notes, end) = (setup.chart.notes(), setup.chart.end());
    let start =
        notes.first().filter(|_| presenter.is_practice()).map_or(Time::ZERO, |note| note.time);
    let graph = events.iter().filter_map(|event| {
        let error_ms = match event.what {
            EventKind::Hit { error, .. } => Some(millis(error) as f32),
            EventKind::Missed { .. } => None,
            _ => return None,
        };
        let progress =
            (seconds(event.time - start) / seconds(end - start).max(1e-3)).clamp(0.0, 1.0) as f32;
        let health = event.meter as f32 / setup.rules.health_full as f32;
        Some(GraphPoint { progress, health, error_ms })
    });
    let graph: Vec<_> = graph.collect();
    let windows = |time: Time| setup.rules.windows(setup.chart.tempo(), time);
    let widest = notes.iter().map(|note| windows(note.time)).max_by_key(|windows| windows.good);
    let widest = widest.unwrap_or(windows(Time::ZERO));
    let reach_ms = millis(widest.good) as f32;
    let mut bins = vec![0; BINS];
    for error_ms in graph.iter().filter_map(|point| point.error_ms) {
        bins[(((error_ms / reach_ms + 1.0) / 2.0 * BINS as f32) as usize).min(BINS - 1)] += 1;
    }
    let last = events.last().map_or(Time::ZERO, |event| event.time);
    let reached = notes.iter().take_while(|note| note.time <= last + widest.good);
    let collectibles = reached.filter(|note| note.kind == NoteKind::Collectible).count();
    let sustains = tally.sustained + tally.dropped;
    let has_hits = tally.hits() > 0;
    let card = lanes.scorecard();
    let is_percent_alone = matches!(card.judge, Judge::Wife3(_) | Judge::Itg);
    let figures = [
        (!is_percent_alone).then(|| ("Accuracy", percent(tally.accuracy()))),
        card.ex.map(|ex| ("EX", percent(ex.hundredths()))),
        Some(("Best combo", thousands(tally.best_combo))),
        has_hits.then(|| ("Mean error", early_or_late(tally.mean_error()))),
        has_hits.then(|| ("Spread", format!("±{:.1} ms", millis(tally.spread())))),
        (tally.stumbles > 0).then(|| ("Stumbles", thousands(tally.stumbles))),
        (sustains > 0).then(|| ("Long notes", format!("{} / {sustains}", tally.sustained))),
        (collectibles > 0).then(|| ("Collected", format!("{} / {collectibles}", tally.collected))),
    ];
    let figure = |(label, value): (&str, String)| Figure { label: label.into(), value };
    let count = |(tier, count)| JudgementCount { word: card.judge.word(tier), tier, count };
    LaneResult {
        musician: lanes.battle().musician.unwrap_or(presenter.musician),
        judge: card.judge.title(),
        letter: card.letter,
        score: tally.score(),
        percent: is_percent_alone.then(|| tally.accuracy()),
        counts: card.counts().map(count).collect(),
        figures: figures.into_iter().flatten().take(FIGURES_MAX).map(figure).collect(),
        histogram: Histogram { bins, reach_ms, perfect_ms: millis(widest.perfect) as f32 },
        graph,
        race: presenter.race(lanes, last),
    }
}

fn duel_result(about: &ReplayInfo, duel: &Duel, events: &[Event]) -> DuelResult {
    let fired = || {
        events.iter().filter_map(|event| match event.what {
            EventKind::Fired(exchange) => Some((exchange, event.meter)),
            _ => None,
        })
    };
    let row = |label: &str, value: &dyn Fn(Side) -> String| (label.into(), Side::BOTH.map(value));
    let share = |side, timings: std::ops::Range<usize>| {
        let counts = duel.corner(side).timings;
        format!("{}%", counts[timings].iter().sum::<i64>() * 100 / (fired().count() as i64).max(1))
    };
    let won = |side| fired().filter(|(exchange, _)| exchange.winner == Some(side)).count();
    let reach = duel.setup().rules.limelight_to_win as f32;
    let exchanges: Vec<_> = fired().map(|(exchange, _)| exchange).collect();
    let moves = |side| shares(&exchanges, side).map(|it| format!("{:.0}", it * 100.0)).join("/");
    let reads = exchanges.array_windows::<3>().zip(2..).filter_map(|(three, last)| {
        let reader =
            Side::BOTH.into_iter().find(|side| three.iter().all(|it| is_read(it, side.other())))?;
        Some((last as f32 / exchanges.len() as f32, reader))
    });
    DuelResult {
        costumes: about
            .staging
            .costumes
            .each_ref()
            .map(|it| Costume::with_id(it).unwrap_or_default()),
        stage: Stage::with_id(&about.staging.stage),
        habits: Side::BOTH.map(|side| habit(&exchanges, side, &duel.corner(side).fighter)),
        reads: reads.collect(),
        fighters: Side::BOTH.map(|side| Fighter::playing(&duel.corner(side).fighter, side)),
        players: Side::BOTH.map(|side| player_label(&about.players[side], side)),
        winner: duel.winner().expect("only a finished duel has results"),
        table: vec![
            row("Rounds", &|side| duel.corner(side).rounds_won.to_string()),
            row("Points", &|side| thousands(duel.corner(side).points)),
            row("Exchanges won", &|side| won(side).to_string()),
            row("On the beat", &|side| share(side, 0..2)),
            row("Tight", &|side| share(side, 0..1)),
            row("Best streak", &|side| duel.corner(side).best_streak.to_string()),
            row("Jab/Smash/Guard %", &moves),
        ],
        graph: fired().map(|(_, limelight)| -limelight as f32 / reach).collect(),
    }
}
