//! How a duel is put on: the announcer's calls, the camera and the crowd.

use downbeat_sim::{Duel, DuelPhase, EventKind, Side, Time};

use super::{FrameMoment, Presenter};
use crate::sound::cues::{is_cheered, is_groaned_at};
use downbeat_text::{every_beats, seconds};
use downbeat_view::{Crowd, RoundCall, Shot, VenueKind, ease_in_out, ease_out};

pub(super) fn call(duel: &Duel, names: &[String; 2], moment: &FrameMoment) -> Option<RoundCall> {
    let (tempo, rules) = (&duel.setup().tempo, &duel.setup().rules);
    let name = |side: Side| &*names[side];
    let said = |text: &str, detail: &str, side, age| {
        Some(RoundCall { text: text.to_uppercase(), detail: detail.into(), side, age })
    };
    let latest = moment.latest(|event| match event.what {
        EventKind::RoundWon { .. } | EventKind::MatchWon { .. } => Some(event.what),
        EventKind::SoloBegan { .. } | EventKind::SolosCancelled => Some(event.what),
        _ => None,
    });
    let first_beat = match *duel.stage() {
        DuelPhase::Break { beat } => Some(beat),
        DuelPhase::Fight { beat } if duel.exchanges() == 0 => Some(beat),
        _ => None,
    };
    // The count keeps the pace of the exchanges, and three relaxed ones would fill the whole break.
    let counts = if rules.relaxed { 2.0 } else { 3.0 };
    let stride = rules.stride(tempo, first_beat.unwrap_or(moment.shown));
    let gap = seconds(tempo.tempo_at(moment.shown).beat.time() * stride) as f32;
    let counts_to_go = first_beat.map(|first| seconds(first - moment.shown) as f32 / gap);
    match (latest, counts_to_go) {
        (Some((EventKind::MatchWon { side }, age)), _) => {
            said(&format!("{} wins", name(side)), "", Some(side), age)
        }
        (Some((EventKind::RoundWon { side }, age @ ..1.4)), _) => {
            said(name(side), "takes the round", Some(side), age)
        }
        (_, Some(left @ 0.0..)) if left <= counts => {
            let number = left.ceil().max(1.0);
            let when = format!("After 1, press on {}", every_beats(stride));
            said(&format!("{number}"), &when, None, (number - left) * gap)
        }
        (_, Some(0.0..)) if rules.endless => None,
        (_, Some(0.0..)) => {
            let age = latest.map_or(seconds(moment.time) as f32 - 0.6, |(_, age)| age - 1.4);
            let last = rules.rounds_to_win * 2 - 1 == i64::from(duel.round());
            let text = if last { "Final round".into() } else { format!("Round {}", duel.round()) };
            let rule = "Jab beats Smash · Smash beats Guard · Guard beats Jab";
            said(&text, rule, None, age).filter(|_| age >= 0.0)
        }
        (Some((EventKind::SoloBegan { side }, age @ ..0.7)), _) => {
            said("Solo", "", Some(side), age)
        }
        (Some((EventKind::SolosCancelled, age @ ..1.0)), _) => {
            said("Feedback", "Two solos cancel out", None, age)
        }
        _ => None,
    }
}

pub(super) fn shot(duel: &Duel, moment: &FrameMoment, beat: f32) -> Shot {
    let there_and_back = |since: f32, left: f32, ramp: f32| ease_in_out(since.min(left) / ramp);
    let until = |time: Time| seconds(time - moment.time) as f32;
    let latest = moment.latest(|event| match event.what {
        EventKind::Fired(exchange) => exchange
            .winner
            .filter(|side| exchange.strikes[*side].is_some_and(|s| s.finisher.is_some())),
        EventKind::SoloBegan { side } | EventKind::RoundWon { side } => Some(side),
        _ => None,
    });
    match (duel.stage(), latest) {
        (DuelPhase::Over { .. }, Some((on, age))) => {
            Shot::PushIn { on, amount: ease_in_out((age - beat) / 1.5) }
        }
        (DuelPhase::Break { beat: first }, Some((_, age))) => {
            // Back on the fighters in good time for the count.
            let (since, left) = (age - 1.2, until(*first) - 1.5 * beat);
            let progress = (since / (since + left).max(0.1)).clamp(0.0, 1.0);
            Shot::Sweep { progress, amount: there_and_back(since, left, 0.8) }
        }
        (DuelPhase::Solo(solo), Some((on, age))) => {
            let left = until(solo.time_of(&duel.setup().tempo, solo.eighths()));
            Shot::PushIn { on, amount: there_and_back(age, left, 0.4) }
        }
        (DuelPhase::Fight { .. }, Some((on, age))) if age < beat => {
            Shot::PushIn { on, amount: 0.6 * ease_out(age / 0.06) * ease_in_out(1.0 - age / beat) }
        }
        _ => Shot::Fight,
    }
}

pub(super) fn crowd(presenter: &Presenter, duel: &Duel, moment: &FrameMoment) -> Crowd {
    let rules = &duel.setup().rules;
    let hype = Side::BOTH.map(|side| duel.corner(side).hype);
    let hype = hype[0].max(hype[1]) as f32 / rules.hype_full.max(1) as f32;
    let on_show = matches!(duel.stage(), DuelPhase::Solo(_) | DuelPhase::Over { .. });
    let cheer = moment.latest(|event| match event.what {
        EventKind::Fired(exchange) => is_cheered(&exchange).then_some(()),
        EventKind::RoundWon { .. } | EventKind::SoloBooked { .. } => Some(()),
        _ => None,
    });
    let groan = moment.latest(|event| match event.what {
        EventKind::Fired(exchange) => is_groaned_at(&exchange).then_some(()),
        _ => None,
    });
    Crowd {
        energy: if on_show { 1.0 } else { 0.25 + 0.75 * hype },
        cheer_age: cheer.map(|((), age)| age),
        groan_age: groan.map(|((), age)| age),
        // The story's duels are in its stadium.
        venue: if presenter.section.is_some() { VenueKind::Bowl } else { venue(duel) },
    }
}

/// The slower a song opens, the smaller the room that it is played in.
fn venue(duel: &Duel) -> VenueKind {
    match (60.0 / seconds(duel.setup().tempo.tempos()[0].beat.time())).round() {
        ..112.0 => VenueKind::Club,
        ..118.0 => VenueKind::Hall,
        _ => VenueKind::Bowl,
    }
}
