//! The picture of a duel.

use downbeat_sim::{Duel, DuelRules, Event, Side, Solo, Stage, Time, Timing, What};

use super::acting::acting;
use super::{Moment, Staging, beats_at, player_label};
use crate::cues::{is_cheered, is_groaned_at};
use crate::request::TRAINER;
use crate::view::{Crowd, DuelScene, FighterView, Impact, RoundCall, Shot, SoloNote, SoloView};
use crate::view::{VenueKind, ease_in_out, ease_out};
use crate::words::{early_or_late, seconds};

const SLIDE_SECONDS: f32 = 0.4;
const SHOUT_SECONDS: f32 = 0.8;

pub(super) fn scene(staging: &Staging, duel: &Duel, moment: &Moment) -> DuelScene {
    let (tempo, rules) = (&duel.setup().tempo, &duel.setup().rules);
    let stride = DuelRules { relaxed: false, ..*rules }.stride(tempo, moment.shown);
    let beat = seconds(tempo.tempo_at(moment.shown).beat.time() * stride) as f32;
    let beats = beats_at(tempo, moment.shown) / stride as f64;
    let impacts = moment.within(2.0).iter().filter_map(|event| {
        let What::Fired(exchange) = event.what else { return None };
        Some(Impact { exchange, age: moment.age(event), age_beats: moment.age(event) / beat })
    });
    let in_break = matches!(duel.stage(), Stage::Break { .. });
    let fought = if in_break { 0 } else { duel.exchanges() };
    DuelScene {
        title: staging.about.title.clone(),
        seconds: seconds(moment.shown),
        beats,
        fighters: Side::BOTH.map(|side| fighter(staging, duel, side, moment, (beat, beats))),
        limelight: limelight(duel, moment),
        lead: duel
            .leader()
            .map(|side| (side, (duel.limelight().abs() * 100 / rules.limelight_to_win).max(1))),
        round: duel.round(),
        rounds_to_win: rules.rounds_to_win,
        exchanges_left: (rules.exchanges_per_round - fought).max(0),
        exchanges_due: exchanges_due(duel, moment),
        on_beat: seconds(rules.on_beat) as f32,
        tight: seconds(rules.tight) as f32,
        impacts: impacts.collect(),
        call: call(duel, moment, beat),
        solo: if let Stage::Solo(solo) = duel.stage() {
            Some(strip(duel, solo, moment))
        } else {
            None
        },
        shot: shot(duel, moment, beat),
        crowd: crowd(staging, duel, moment),
        training: staging.about.players.iter().any(|player| player == TRAINER),
    }
}

fn fighter(
    staging: &Staging,
    duel: &Duel,
    side: Side,
    moment: &Moment,
    (beat, beats): (f32, f64),
) -> FighterView {
    let (corner, rules) = (duel.corner(side), &duel.setup().rules);
    let [acting, previous] = acting(duel, side, moment, beat, beats.rem_euclid(4.0) as f32);
    // A word lasts no longer than the exchange that it is about.
    let shout = moment.latest(|event| match (shout(duel, side, event), event.what) {
        (None, What::Fired(_)) => Some(None),
        (word, _) => word.map(Some),
    });
    let shout = shout.and_then(|(word, age)| Some((word?, age)));
    let timing_note = moment.latest(|event| match event.what {
        What::Fired(exchange) => exchange.strikes[side].map(|strike| early_or_late(strike.error)),
        What::PressedLate { side: who } if who == side => Some("too late".into()),
        _ => None,
    });
    FighterView {
        fighter: corner.fighter,
        player: player_label(&staging.about.players[side], side),
        keys: staging.fight_keys[side].clone(),
        acting,
        previous,
        rounds_won: corner.rounds_won,
        points: corner.points,
        hype: corner.hype as f32 / rules.hype_full.max(1) as f32,
        can_solo: corner.can_solo(rules),
        streak: corner.streak,
        committed: corner.has_committed(),
        tell: corner.tell(),
        recent: corner.recent,
        shout: shout.filter(|(_, age)| *age < SHOUT_SECONDS).map(|(s, age)| (s.into(), age)),
        timing_note: timing_note.map(|(note, _)| note),
    }
}

fn shout(duel: &Duel, side: Side, event: &Event) -> Option<&'static str> {
    match event.what {
        What::Fired(exchange) => {
            let strike = exchange.strikes[side]?;
            let strings = duel.corner(side).fighter.strings();
            match (strike.finisher, strike.timing) {
                (Some(string), _) => Some(strings[usize::from(string)].name),
                (None, Timing::Tight) => Some("TIGHT"),
                (None, Timing::OffBeat) => Some("OFF-BEAT"),
                (None, Timing::OnBeat) => None,
            }
        }
        What::Feinted { side: who } if who == side => Some("FEINT"),
        What::PressedLate { side: who } if who == side => Some("TOO LATE"),
        What::SoloBooked { side: who } if who == side => Some("SOLO NEXT"),
        _ => None,
    }
}

/// Each change still sliding is taken off the true value.
fn limelight(duel: &Duel, moment: &Moment) -> f32 {
    let sliding = moment.within(SLIDE_SECONDS);
    let settled = &moment.events[..moment.events.len() - sliding.len()];
    let mut before = settled.last().map_or(0, |event| event.meter);
    let mut shown = duel.limelight() as f32;
    for event in sliding {
        let change = event.meter - std::mem::replace(&mut before, event.meter);
        shown -= change as f32 * (1.0 - ease_out(moment.age(event) / SLIDE_SECONDS));
    }
    (-shown / duel.setup().rules.limelight_to_win as f32).clamp(-1.0, 1.0)
}

fn exchanges_due(duel: &Duel, moment: &Moment) -> Vec<f32> {
    let (tempo, rules) = (&duel.setup().tempo, &duel.setup().rules);
    let (&Stage::Break { beat } | &Stage::Fight { beat }) = duel.stage() else {
        return Vec::new();
    };
    let last = duel.cooling_until().map(|until| until - rules.cool_down);
    let coming = std::iter::successors(Some(beat), |beat| Some(rules.exchange_after(tempo, *beat)));
    let due = last.into_iter().chain(coming).map(|beat| seconds(beat - moment.shown) as f32);
    due.skip_while(|due| *due < -0.2).take_while(|due| *due <= 2.0).collect()
}

fn call(duel: &Duel, moment: &Moment, beat: f32) -> Option<RoundCall> {
    let name = |side| duel.corner(side).fighter.name();
    let said = |text: &str, detail: &str, side, age| {
        Some(RoundCall { text: text.to_uppercase(), detail: detail.into(), side, age })
    };
    let latest = moment.latest(|event| match event.what {
        What::RoundWon { .. } | What::MatchWon { .. } => Some(event.what),
        What::SoloBegan { .. } | What::SolosCancelled => Some(event.what),
        _ => None,
    });
    let first_beat = match *duel.stage() {
        Stage::Break { beat } => Some(beat),
        Stage::Fight { beat } if duel.exchanges() == 0 => Some(beat),
        _ => None,
    };
    let beats_to_go = first_beat.map(|first| seconds(first - moment.shown) as f32 / beat);
    match (latest, beats_to_go) {
        (Some((What::MatchWon { side }, age)), _) => {
            said(&format!("{} wins", name(side)), "", Some(side), age)
        }
        (_, Some(left @ 0.0..=3.0)) => {
            let number = left.ceil().max(1.0);
            said(
                &format!("{number}"),
                "Press on the next beat after 1",
                None,
                (number - left) * beat,
            )
        }
        (Some((What::RoundWon { side }, age @ ..1.4)), _) => {
            said(name(side), "takes the round", Some(side), age)
        }
        (_, Some(3.0..)) => {
            let age = latest.map_or(seconds(moment.time) as f32 - 0.6, |(_, age)| age - 1.4);
            let last = duel.setup().rules.rounds_to_win * 2 - 1 == i64::from(duel.round());
            let text = if last { "Final round".into() } else { format!("Round {}", duel.round()) };
            let rule = "Jab beats Smash · Smash beats Guard · Guard beats Jab";
            said(&text, rule, None, age).filter(|_| age >= 0.0)
        }
        (Some((What::SoloBegan { side }, age @ ..0.7)), _) => said("Solo", "", Some(side), age),
        (Some((What::SolosCancelled, age @ ..1.0)), _) => {
            said("Feedback", "Two solos cancel out", None, age)
        }
        _ => None,
    }
}

fn strip(duel: &Duel, solo: &Solo, moment: &Moment) -> SoloView {
    let name = |side| duel.corner(side).fighter.name();
    let into = (duel.setup().tempo.position_at(moment.shown) - solo.bar.start).0;
    let note = |note: &downbeat_sim::CallNote| SoloNote {
        played: note.played,
        place: note.eighth as f32 / solo.eighths() as f32,
        echoed: note.echoed,
    };
    let most = duel.setup().rules.call_notes_max;
    SoloView {
        caller: solo.caller,
        prompt: match solo.is_echoing() {
            true => format!("{}: echo it!", name(solo.caller.other())),
            false => format!("{} calls: play up to {most} notes", name(solo.caller)),
        },
        playhead: (into as f32 / (solo.bar.end - solo.bar.start).0 as f32).clamp(0.0, 2.0),
        eighths: solo.eighths() as u8,
        notes: solo.call.iter().map(note).collect(),
    }
}

fn shot(duel: &Duel, moment: &Moment, beat: f32) -> Shot {
    let there_and_back = |since: f32, left: f32, ramp: f32| ease_in_out(since.min(left) / ramp);
    let until = |time: Time| seconds(time - moment.time) as f32;
    let latest = moment.latest(|event| match event.what {
        What::Fired(exchange) => exchange
            .winner
            .filter(|side| exchange.strikes[*side].is_some_and(|s| s.finisher.is_some())),
        What::SoloBegan { side } | What::RoundWon { side } => Some(side),
        _ => None,
    });
    match (duel.stage(), latest) {
        (Stage::Over { .. }, Some((on, age))) => {
            Shot::PushIn { on, amount: ease_in_out((age - beat) / 1.5) }
        }
        (Stage::Break { beat: first }, Some((_, age))) => {
            // Back on the fighters in good time for the count.
            let (since, left) = (age - 1.2, until(*first) - 1.5 * beat);
            let progress = (since / (since + left).max(0.1)).clamp(0.0, 1.0);
            Shot::Sweep { progress, amount: there_and_back(since, left, 0.8) }
        }
        (Stage::Solo(solo), Some((on, age))) => {
            let left = until(solo.time_of(&duel.setup().tempo, solo.eighths()));
            Shot::PushIn { on, amount: there_and_back(age, left, 0.4) }
        }
        (Stage::Fight { .. }, Some((on, age))) if age < beat => {
            Shot::PushIn { on, amount: 0.6 * ease_out(age / 0.06) * ease_in_out(1.0 - age / beat) }
        }
        _ => Shot::Fight,
    }
}

fn crowd(staging: &Staging, duel: &Duel, moment: &Moment) -> Crowd {
    let rules = &duel.setup().rules;
    let hype = Side::BOTH.map(|side| duel.corner(side).hype);
    let hype = hype[0].max(hype[1]) as f32 / rules.hype_full.max(1) as f32;
    let on_show = matches!(duel.stage(), Stage::Solo(_) | Stage::Over { .. });
    let cheer = moment.latest(|event| match event.what {
        What::Fired(exchange) => is_cheered(&exchange).then_some(()),
        What::RoundWon { .. } | What::SoloBooked { .. } => Some(()),
        _ => None,
    });
    let groan = moment.latest(|event| match event.what {
        What::Fired(exchange) => is_groaned_at(&exchange).then_some(()),
        _ => None,
    });
    Crowd {
        energy: if on_show { 1.0 } else { 0.25 + 0.75 * hype },
        cheer_age: cheer.map(|((), age)| age),
        groan_age: groan.map(|((), age)| age),
        // The story's duels are in its stadium.
        venue: if staging.section.is_some() { VenueKind::Bowl } else { venue(duel) },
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
