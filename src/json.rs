//! What `--json` prints. Programs depend on these names.

use std::path::Path;

use downbeat_game::{Playthrough, SongOffset};
use downbeat_library::{Lag, ListedScore, Listing, Place, Song};
use downbeat_sim::{Accuracy, Judge, NoteVerdict, Tier};
use downbeat_sim::{Action, Duel, Ending, Event, Grade, Lanes, Note, Replay, Side, Sim};
use downbeat_sim::{EventKind, Reason, SimState, Strike, StrikeTiming};
use downbeat_text::millis;
use rayon::prelude::*;
use serde_json::{Value, json};

/// As text at once, since a whole library as one value costs more than looking at its files.
pub fn songs(songs: &[&Listing]) -> String {
    let song = |song: &Listing| {
        let Listing { id, title, artist, bpm, seconds, charts, stars, .. } = song;
        let stars = stars.map(|both| both.map(|stars| (f64::from(stars) * 100.0).round() / 100.0));
        json!({"id": id, "title": title, "artist": artist, "bpm": bpm, "seconds": seconds, "charts": charts, "stars": stars})
    };
    let texts: Vec<_> = songs.par_iter().map(|listing| song(listing).to_string()).collect();
    format!("[{}]", texts.join(","))
}

pub fn places(places: &[Place]) -> Value {
    let place = |Place { name, folder, advice }: &Place| json!({"game": name, "folder": folder.to_string_lossy(), "advice": advice});
    places.iter().map(place).collect()
}

pub fn song_offset(offset: SongOffset) -> Value {
    let measured = matches!(offset, SongOffset::Automatic(Lag::Measured(_)));
    json!({"offset_ms": millis(offset.time()), "measured": measured, "source": offset.source()})
}

/// A duel has no accuracy or rank, and its chart is its opponent and pace.
pub fn scores(scores: &[ListedScore]) -> Value {
    let score = |ListedScore { score, is_earlier, replay }: &ListedScore| {
        let (category, chart) = (&score.category, score.category.chart.as_ref());
        let lanes = category.conditions.lanes().copied().unwrap_or_default();
        json!({
            "song": category.song,
            "title": category.title,
            "chart": chart.map_or(category.conditions.to_string(), |chart| chart.name.clone()),
            "judge": lanes.judge.name(),
            "rate": f64::from(lanes.rate.percent()) / 100.0,
            "score": score.score,
            "accuracy": chart.map(|_| score.accuracy as f64 / 100.0),
            "rank": chart.map(|_| score.letter.word),
            "replay": replay.as_deref().map(Path::to_string_lossy),
            "full_combo": score.full_combo,
            "tap_only": lanes.tap_only,
            "no_fail": lanes.no_fail,
            "mods": lanes.switches().filter(|it| !["tap-only", "no-fail"].contains(it)).collect::<Vec<_>>(),
            "played_at": score.played_at,
            "earlier_version": is_earlier,
        })
    };
    scores.iter().map(score).collect()
}

pub fn tour(Playthrough { chapters, sections, words, minutes, ending, .. }: &Playthrough) -> Value {
    json!({"chapters": chapters, "sections": sections, "words": words, "minutes": minutes, "ending": ending})
}

pub fn chart(song: &Song) -> Value {
    let note = |n: &Note| json!([millis(n.time), n.lane, n.kind.name(), n.kind.end().map(millis)]);
    let charts = song.charts.iter().map(|named| {
        let (lanes, notes) = (named.chart.lanes(), named.chart.notes().iter().map(note));
        json!({"name": named.name, "style": named.style, "lanes": lanes, "notes": Value::from_iter(notes)})
    });
    json!({"title": song.title, "charts": Value::from_iter(charts)})
}

pub fn replay(replay: &Replay, sim: &Sim, events: &[Event]) -> Value {
    let inputs = replay.inputs.iter().map(|input| {
        let action = match input.action {
            Action::Lane(lane) => format!("lane{lane}"),
            Action::Move(played) => played.name().to_lowercase(),
            Action::Solo => "solo".into(),
            Action::Skill => "skill".into(),
        };
        let (time, player) = (millis(input.time), input.side.number());
        json!({"time_ms": time, "player": player, "action": action, "down": input.down})
    });
    let about = &replay.about;
    let mut all = match sim.state() {
        SimState::Lanes(lanes) => json!({
            "mode": "lanes",
            "chart": about.chart_with_mods(),
            "mods": about.mods.names().collect::<Vec<_>>(),
            "shuffle_seed": about.mods.shuffle.then_some(about.shuffle_seed),
            "judgements": judgements(lanes, &lanes.verdicts(events)),
            "result": lane_result(lanes, &lanes.verdicts(events)),
        }),
        SimState::Duel(duel) => json!({
            "mode": "duel",
            "players": about.players.each_ref().map(|player| match &*player.name {
                "" => player.kind.name(),
                name => name,
            }),
            "judgements": [],
            "exchanges": exchanges(events),
            "result": duel_result(duel),
        }),
    };
    all["hash"] = sim.hash().to_string().into();
    all["song"] = about.song.clone().into();
    all["title"] = about.title.clone().into();
    all["rate"] = (f64::from(about.rate.percent()) / 100.0).into();
    all["inputs"] = inputs.collect();
    all
}

/// One for each note's head. A note that the play never reached is a miss.
fn judgements(lanes: &Lanes, verdicts: &[NoteVerdict]) -> Value {
    let (notes, judge) = (lanes.setup().chart.notes(), lanes.setup().rules.judge);
    let heads = notes.iter().zip(verdicts).filter(|(note, _)| note.kind.is_graded());
    let judgement = |(note, verdict): (&Note, &NoteVerdict)| {
        let tier = verdict.tier.unwrap_or(Tier::Miss);
        let mut head = json!({
            "note_ms": millis(note.time),
            "lane": note.lane,
            "grade": tier.grade().name(),
            "judgement": judgement_name(judge, tier),
            "error_ms": verdict.error.map(millis),
        });
        if let Some(tail) = verdict.tail {
            head["release"] = judgement_name(judge, tail).into();
        }
        head
    };
    heads.map(judgement).collect()
}

/// Such as "300" or "way_off".
fn judgement_name(judge: Judge, tier: Tier) -> String {
    judge.word(tier).to_lowercase().replace(' ', "_")
}

fn lane_result(lanes: &Lanes, verdicts: &[NoteVerdict]) -> Value {
    let (tally, rules, card) = (lanes.tally(), &lanes.setup().rules, lanes.scorecard());
    let graded =
        |grade| verdicts.iter().filter(|it| it.tier.map(Tier::grade) == Some(grade)).count();
    let count = |(tier, count): (Tier, i64)| (judgement_name(card.judge, tier), Value::from(count));
    let cut = |share: Accuracy| share.hundredths() as f64 / 100.0;
    // These two cut their percentage short, and the others round it only for show.
    let accuracy = match card.judge {
        Judge::Downbeat | Judge::Itg => cut(card.accuracy),
        _ => card.accuracy.0 as f64 / 1e6,
    };
    json!({
        "judge": card.judge.name(),
        "counts": card.counts().map(count).collect::<serde_json::Map<_, _>>(),
        "ex": card.ex.map(cut),
        "outcome": match lanes.ending() {
            Some(Ending::Cleared) => "cleared",
            Some(Ending::Failed) => "failed",
            None => "unfinished",
        },
        "score": tally.score(),
        "rank": card.letter.word,
        "accuracy": accuracy,
        "best_combo": tally.best_combo,
        "perfect": graded(Grade::Perfect),
        "good": graded(Grade::Good),
        "miss": graded(Grade::Miss),
        "holds_kept": tally.sustained,
        "holds_dropped": tally.dropped,
        "hurt": tally.hurt,
        "collected": tally.collected,
        "stumbles": tally.stumbles,
        "mean_error_ms": millis(tally.mean_error()),
        "spread_ms": millis(tally.spread()),
        "tap_only": rules.tap_only,
        "no_fail": rules.no_fail,
    })
}

fn exchanges(events: &[Event]) -> Value {
    let strike = |strike: Strike| {
        let timing = match strike.timing {
            StrikeTiming::Tight => "tight",
            StrikeTiming::OnBeat => "on-beat",
            StrikeTiming::OffBeat => "off-beat",
        };
        json!({
            "move": strike.played.name().to_lowercase(),
            "timing": timing,
            "error_ms": millis(strike.error),
            "power": strike.power as f64 / 100.0,
            "finisher": strike.finisher.is_some(),
        })
    };
    let exchange = |event: &Event| {
        let EventKind::Fired(exchange) = event.what else { return None };
        let reason = match exchange.reason {
            Reason::Ring => "ring",
            Reason::Clash => "clash",
            Reason::Initiative => "initiative",
            Reason::BrokenGuard => "broken-guard",
            Reason::Unanswered => "unanswered",
        };
        Some(json!({
            "beat_ms": millis(exchange.beat),
            "fired_ms": millis(event.time),
            "strikes": exchange.strikes.map(|each| each.map(strike)),
            "winner": exchange.winner.map(Side::number),
            "reason": reason,
            "pull": exchange.pull as f64 / 100.0,
            "countered": exchange.countered,
            "passage": exchange.passage.name(),
            "earned": exchange.earned.map(|it| it.kind.name().to_lowercase().replace(' ', "-")),
            "limelight": event.meter as f64 / 100.0,
        }))
    };
    events.iter().filter_map(exchange).collect()
}

fn duel_result(duel: &Duel) -> Value {
    let corners = Side::BOTH.map(|side| duel.corner(side));
    json!({
        "winner": duel.winner().map(Side::number),
        "fighters": corners.map(|corner| corner.fighter.name()),
        "rounds": corners.map(|corner| corner.rounds_won),
        "points": corners.map(|corner| corner.points),
        "best_streak": corners.map(|corner| corner.best_streak),
    })
}
