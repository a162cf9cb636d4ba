//! Inputs, events and results in words. Lanes count from 0 and players from 1, as in the JSON.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::{Action, Duel, Ending, Event, Exchange, Input, Lanes, Side, Sim, SimState, Strike};
use crate::{EventKind, StrikeTiming, Time};

pub(super) fn input(input: &Input) -> String {
    let key = match input.action {
        Action::Lane(lane) => format!("lane {lane}"),
        Action::Move(played) => played.name().into(),
        Action::Solo => "Solo".into(),
        Action::Skill => "Skill".into(),
    };
    format!("{} {} {key}", player(input.side), if input.down { "presses" } else { "releases" })
}

/// `state` is any state of the play in which it happened.
pub(super) fn event(event: &Event, state: &SimState) -> String {
    let lanes = || match state {
        SimState::Lanes(lanes) => lanes,
        SimState::Duel(_) => unreachable!("only a lane level has notes"),
    };
    let note = |index: usize| {
        let note = lanes().setup().chart.notes()[index];
        format!("the {} in lane {} at {}", note.kind.name(), note.lane, note.time)
    };
    let what = match event.what {
        EventKind::Hit { note: index, grade, error, points } => {
            format!("{} on {}, {}, for {points}", grade.name(), note(index), early_or_late(error))
        }
        EventKind::Missed { note: index } => format!("missed {}", note(index)),
        EventKind::Judged { note: index, tier, is_tail, .. } => {
            let part = if is_tail { "the end of " } else { "" };
            format!("{} for {part}{}", lanes().setup().rules.judge.word(tier), note(index))
        }
        EventKind::Sustained { note: index } => format!("kept {}", note(index)),
        EventKind::Dropped { note: index } => format!("dropped {}", note(index)),
        EventKind::Rolled { note: index } => format!("tapped {}", note(index)),
        EventKind::Hurt { note: index } => format!("hurt by {}", note(index)),
        EventKind::Collected { note: index } => format!("picked up {}", note(index)),
        EventKind::Strayed { lane } => format!("a stray in lane {lane}"),
        EventKind::Stumbled { lane } => format!("a stumble in lane {lane}"),
        EventKind::Touched { lane } => format!("a harmless press in lane {lane}"),
        EventKind::Switched { musician } => format!("the {musician:?} takes over"),
        EventKind::SkillFired { musician } => format!("{} fires", musician.skill()),
        EventKind::FoeFell => "a foe falls".into(),
        EventKind::TrickBegan { lane } => {
            format!("the boss's {} begins, from lane {lane}", lanes().setup().rules.trick.name())
        }
        EventKind::TrickEnded { end } => {
            let how = ["is foiled", "lapses", "is paid for"][end as usize];
            format!("the boss's {} {how}", lanes().setup().rules.trick.name())
        }
        EventKind::Cleared => "cleared".into(),
        EventKind::Failed => "failed".into(),
        EventKind::RoundBegan { round } => format!("round {round} begins"),
        EventKind::Committed { side, tell: None } => format!("{} commits", player(side)),
        EventKind::Committed { side, tell: Some(tell) } => {
            format!("{} commits, and tells {}", player(side), tell.name())
        }
        EventKind::Feinted { side } => format!("{} feints", player(side)),
        EventKind::PressedLate { side } => format!("{} is too late, and stumbles", player(side)),
        EventKind::Fired(fired) => exchange(fired),
        EventKind::SoloBooked { side } => format!("{} buys a solo", player(side)),
        EventKind::SolosCancelled => "the two solos cancel".into(),
        EventKind::SoloBegan { side } => format!("{} begins a solo", player(side)),
        EventKind::Called { side, played } => format!("{} calls {}", player(side), played.name()),
        EventKind::Echoed { side, played, matched } => {
            let does = if matched { "echoes" } else { "fails to echo" };
            format!("{} {does} {}", player(side), played.name())
        }
        EventKind::RoundWon { side } => format!("{} wins the round", player(side)),
        EventKind::MatchWon { side } => format!("{} wins the match", player(side)),
    };
    let meter = if let SimState::Lanes(_) = state { "health" } else { "limelight" };
    format!("{what}; {meter} {}", event.meter)
}

/// What a result screen shows beyond the figures that a replay stores.
pub(super) fn result(sim: &Sim) -> Vec<(&'static str, String)> {
    match sim.state() {
        SimState::Lanes(lanes) => lane_result(lanes),
        SimState::Duel(duel) => duel_result(duel),
    }
}

fn lane_result(lanes: &Lanes) -> Vec<(&'static str, String)> {
    let tally = lanes.tally();
    let accuracy = tally.accuracy();
    let sign = if accuracy < 0 { "-" } else { "" };
    let outcome = match lanes.ending() {
        Some(Ending::Cleared) => "cleared",
        Some(Ending::Failed) => "failed",
        None => "unfinished",
    };
    Vec::from([
        ("outcome", outcome.into()),
        ("rank", lanes.scorecard().letter.word.into()),
        ("accuracy", format!("{sign}{}.{:02}%", accuracy.abs() / 100, accuracy.abs() % 100)),
        ("mean_error", early_or_late(tally.mean_error())),
        ("spread", millis(tally.spread())),
        ("holds_kept", tally.sustained.to_string()),
        ("holds_dropped", tally.dropped.to_string()),
        ("hurt", tally.hurt.to_string()),
        ("collected", tally.collected.to_string()),
        ("stumbles", tally.stumbles.to_string()),
    ])
}

fn duel_result(duel: &Duel) -> Vec<(&'static str, String)> {
    let [one, two] = Side::BOTH.map(|side| duel.corner(side));
    Vec::from([
        ("fighters", format!("{} and {}", one.fighter.name(), two.fighter.name())),
        ("hype", format!("{} and {}", one.hype, two.hype)),
        ("best_streak", format!("{} and {}", one.best_streak, two.best_streak)),
        ("tight_on_off", format!("{:?} and {:?}", one.timings, two.timings)),
    ])
}

fn exchange(Exchange { beat, strikes, winner, pull, .. }: Exchange) -> String {
    let [one, two] = strikes.map(|each| each.map_or("nothing".into(), strike));
    let outcome = winner.map_or("level".into(), |side| format!("{} pulls {pull}", player(side)));
    format!("for the beat at {beat}, {one} meets {two}: {outcome}")
}

fn strike(Strike { played, timing, error, power, finisher, .. }: Strike) -> String {
    let timing = match timing {
        StrikeTiming::Tight => "tight",
        StrikeTiming::OnBeat => "on-beat",
        StrikeTiming::OffBeat => "off-beat",
    };
    let finisher = finisher.map_or(String::new(), |string| format!(", ending string {string}"));
    format!("{} {power} ({timing}, {}{finisher})", played.name(), early_or_late(error))
}

fn player(side: Side) -> String {
    format!("player {}", side.number())
}

fn early_or_late(error: Time) -> String {
    match error.micros() {
        0 => "on time".into(),
        ..0 => format!("{} early", millis(-error)),
        1.. => format!("{} late", millis(error)),
    }
}

fn millis(span: Time) -> String {
    format!("{}.{:03} ms", span.micros() / 1_000, span.micros() % 1_000)
}
