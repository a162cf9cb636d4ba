//! The picture of a duel.

use downbeat_content::fighters::{Costume, Fighter, Stage};
use downbeat_sim::{
    Duel, DuelPhase, DuelRules, Event, EventKind, PlayerKind, Side, Solo, StrikeTiming,
};

use super::acting::{acting, stance};
use super::director::{call, crowd, shot};
use super::explaining::{explanation, limelight_units, passage_note};
use super::{FrameMoment, Presenter, beats_at, duellist_names, player_label};
use downbeat_sim::{Corner, Move};
use downbeat_text::{early_or_late, seconds};
use downbeat_view::Knack;
use downbeat_view::{Acting, DuelScene, FighterView, Impact, SoloNote, SoloView, ease_out};

const SLIDE_SECONDS: f32 = 0.4;
const SHOUT_SECONDS: f32 = 0.8;

pub(super) fn scene(presenter: &Presenter, duel: &Duel, moment: &FrameMoment) -> DuelScene {
    let (tempo, rules) = (&duel.setup().tempo, &duel.setup().rules);
    let stride = DuelRules { relaxed: false, ..*rules }.stride(tempo, moment.shown);
    let beat = seconds(tempo.tempo_at(moment.shown).beat.time() * stride) as f32;
    let beats = beats_at(tempo, moment.shown) / stride as f64;
    let impacts = moment.within(2.0).iter().filter_map(|event| {
        let EventKind::Fired(exchange) = event.what else { return None };
        Some(Impact { exchange, age: moment.age(event), age_beats: moment.age(event) / beat })
    });
    let names = duellist_names(&presenter.about, duel);
    let in_break = matches!(duel.stage(), DuelPhase::Break { .. });
    let fought = if in_break { 0 } else { duel.exchanges() };
    DuelScene {
        seconds: seconds(moment.shown),
        beats,
        fighters: Side::BOTH.map(|side| fighter(presenter, duel, side, moment, (beat, beats))),
        limelight: limelight(duel, moment),
        lead: duel.leader().map(|side| (side, limelight_units(duel.limelight().abs(), rules))),
        round: duel.round(),
        rounds_to_win: rules.rounds_to_win,
        exchanges_left: (rules.exchanges_per_round - fought).max(0),
        beats_per_exchange: rules.stride(tempo, moment.shown),
        exchanges_due: exchanges_due(duel, moment),
        on_beat: seconds(rules.on_beat) as f32,
        tight: seconds(rules.tight) as f32,
        impacts: impacts.collect(),
        explanation: explanation(duel, &names, moment),
        passage_note: passage_note(duel, moment.shown),
        lesson: None,
        call: call(duel, &names, moment),
        solo: if let DuelPhase::Solo(solo) = duel.stage() {
            Some(strip(duel, &names, solo, moment))
        } else {
            None
        },
        shot: shot(duel, moment, beat),
        crowd: crowd(presenter, duel, moment),
        stage: Stage::with_id(&presenter.about.staging.stage),
        passage: duel.setup().passage_at(moment.shown),
        training: presenter.about.players.iter().any(|player| player.kind == PlayerKind::Trainer),
    }
}

fn fighter(
    presenter: &Presenter,
    duel: &Duel,
    side: Side,
    moment: &FrameMoment,
    (beat, beats): (f32, f64),
) -> FighterView {
    let (corner, rules) = (duel.corner(side), &duel.setup().rules);
    let [acting, previous] = acting(duel, side, moment, beat, Acting::idle(beats));
    // A word lasts no longer than the exchange that it is about.
    let shout = moment.latest(|event| match (shout(side, event), event.what) {
        (None, EventKind::Fired(_)) => Some(None),
        (word, _) => word.map(Some),
    });
    let shout = shout.and_then(|(word, age)| Some((word?, age)));
    let timing_note = moment.latest(|event| match event.what {
        EventKind::Fired(exchange) => {
            exchange.strikes[side].map(|strike| early_or_late(strike.error))
        }
        EventKind::PressedLate { side: who } if who == side => Some("over 100 ms late".into()),
        _ => None,
    });
    let is_fighting = matches!(duel.stage(), DuelPhase::Fight { .. });
    let timing_note = timing_note.filter(|_| presenter.fight_keys[side].is_some());
    FighterView {
        fighter: Fighter::playing(&corner.fighter, side),
        costume: Costume::with_id(&presenter.about.staging.costumes[side]).unwrap_or_default(),
        name: corner.fighter.name().into(),
        player: player_label(&presenter.about.players[side], side),
        keys: presenter.fight_keys[side].clone(),
        acting,
        previous,
        rounds_won: corner.rounds_won,
        points: corner.points,
        hype: corner.hype as f32 / rules.hype_full.max(1) as f32,
        can_solo: corner.can_solo(rules),
        streak: corner.streak,
        committed: corner.has_committed(),
        tell: corner.tell(),
        stance: stance(duel.opening(), side),
        finishing: corner.string_opened(2).filter(|_| is_fighting && rules.counter_power > 0).map(
            |index| {
                let string = &corner.fighter.strings()[usize::from(index)];
                (string.name.clone(), string.moves[2])
            },
        ),
        knack: knack(corner),
        recent: corner.recent,
        shout: shout.filter(|(_, age)| *age < SHOUT_SECONDS).map(|(s, age)| (s.into(), age)),
        timing_note: timing_note.map(|(note, _)| note),
    }
}

fn knack(corner: &Corner) -> Option<Knack> {
    match corner.fighter.perks {
        perks if perks.build_steps > 0 => Some(Knack::Build(corner.build, perks.build_steps)),
        perks if perks.fresh_percent > 0 => {
            Some(Knack::Fresh(Move::ALL.map(|it| corner.is_fresh(it))))
        }
        _ => None,
    }
}

fn shout(side: Side, event: &Event) -> Option<&'static str> {
    match event.what {
        EventKind::Fired(exchange) => {
            (exchange.strikes[side]?.timing == StrikeTiming::OffBeat).then_some("TOO EARLY")
        }
        EventKind::Feinted { side: who } if who == side => Some("FEINT"),
        EventKind::PressedLate { side: who } if who == side => Some("TOO LATE"),
        EventKind::SoloBooked { side: who } if who == side => Some("SOLO NEXT"),
        _ => None,
    }
}

/// Each change still sliding is taken off the true value.
fn limelight(duel: &Duel, moment: &FrameMoment) -> f32 {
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

fn exchanges_due(duel: &Duel, moment: &FrameMoment) -> Vec<f32> {
    let (setup, rules) = (duel.setup(), &duel.setup().rules);
    let (&DuelPhase::Break { beat } | &DuelPhase::Fight { beat }) = duel.stage() else {
        return Vec::new();
    };
    let last = duel.cooling_until().map(|until| until - rules.cool_down);
    let coming = std::iter::successors(Some(beat), |beat| Some(setup.exchange_after(*beat)));
    let due = last.into_iter().chain(coming).map(|beat| seconds(beat - moment.shown) as f32);
    due.skip_while(|due| *due < -0.2).take_while(|due| *due <= 2.0).collect()
}

fn strip(duel: &Duel, names: &[String; 2], solo: &Solo, moment: &FrameMoment) -> SoloView {
    let name = |side: Side| &names[side];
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
