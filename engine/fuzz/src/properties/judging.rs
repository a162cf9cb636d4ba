//! The verdicts themselves.

use std::collections::BTreeSet;

use downbeat_sim::{Ending, Event, EventKind, Judge, Lanes, NoteKind, NoteVerdict, Setup};
use downbeat_sim::{SimState, Standing};

use super::{Checked, ensure, same, same_events};
use crate::case::PlayedCase;
use crate::model::other_games::{self, Outcome};
use crate::{Case, model};

pub fn model(case: &Case, PlayedCase { sim, events }: &PlayedCase) -> Checked {
    // The rules do not say when a level of no notes ends.
    if matches!(sim.state(), SimState::Lanes(lanes) if lanes.setup().chart.notes().is_empty()) {
        return Ok(());
    }
    if let Setup::Lanes(setup) = &case.setup
        && setup.rules.judge != Judge::Downbeat
    {
        return other_games_model(&other_games::tidy(setup, &case.inputs));
    }
    let (expected, figures) = model::play(case);
    same_events(events, &expected, "the model")?;
    let mut figures = model::figures_of(sim).into_iter().zip(figures);
    figures.try_for_each(|(found, (name, expected))| same(found, expected, name))
}

fn other_games_model(case: &Case) -> Checked {
    let PlayedCase { sim, events } = case.run();
    let SimState::Lanes(lanes) = sim.state() else { unreachable!("only lanes have judges") };
    let setup = lanes.setup();
    let outcome = |it: NoteVerdict| Outcome { head: it.tier, tail: it.tail, ..Outcome::default() };
    let mut found: Vec<_> = lanes.verdicts(&events).into_iter().map(outcome).collect();
    for event in &events {
        match event.what {
            EventKind::Hurt { note } => found[note].is_set_off = true,
            _ if setup.rules.times_releases() => {}
            EventKind::Sustained { note } => found[note].is_kept = Some(true),
            EventKind::Dropped { note } => found[note].is_kept = Some(false),
            _ => {}
        }
    }
    let expected = other_games::outcomes(setup, &case.inputs);
    for ((note, found), expected) in setup.chart.notes().iter().zip(found).zip(expected) {
        let (kind, expected) = (note.kind.name(), Outcome { pressed: None, ..expected });
        ensure!(
            found == expected,
            "the {kind} at {} ends as {found:?}, and in the model as {expected:?}",
            note.time
        );
    }
    Ok(())
}

pub fn once(case: &Case, PlayedCase { sim, events }: &PlayedCase) -> Checked {
    match sim.state() {
        SimState::Lanes(lanes) => notes_once(case, lanes, events),
        SimState::Duel(_) => beats_once(events),
    }
}

fn notes_once(case: &Case, lanes: &Lanes, events: &[Event]) -> Checked {
    let (notes, rules) = (lanes.setup().chart.notes(), &lanes.setup().rules);
    // For each note: hits, misses, and verdicts on a tail or on a note that is not graded.
    let mut counts = vec![[0; 3]; notes.len()];
    for event in events {
        match event.what {
            EventKind::Hit { note, .. } => counts[note][0] += 1,
            EventKind::Missed { note } => counts[note][1] += 1,
            EventKind::Sustained { note } | EventKind::Dropped { note } => counts[note][2] += 1,
            EventKind::Hurt { note } | EventKind::Collected { note } => counts[note][2] += 1,
            _ => {}
        }
    }
    let is_cut_short = match lanes.ending() {
        Some(Ending::Cleared) => rules.boss_phases > 0,
        ending => ending.is_some(),
    };
    for (index, (note, [hits, misses, others])) in notes.iter().zip(counts).enumerate() {
        let (kind, is_done) = (note.kind.name(), lanes.standing(index) == Standing::Done);
        let is_overdue = !is_cut_short && (note.end() + rules.reach() * 3 / 2).tick() < case.end;
        ensure!(is_done || !is_overdue, "the {kind} at {} is never settled", note.time);
        let tails = if note.kind.end().is_some() && !rules.tap_only { hits } else { 0 };
        let is_right = match note.kind {
            NoteKind::Switch(_) | NoteKind::Cue(_) => hits + misses + others == 0,
            kind if !kind.is_graded() => hits + misses == 0 && others <= 1,
            _ if is_done => hits + misses == 1 && others == tails,
            _ => hits <= 1 && misses + others == 0,
        };
        ensure!(
            is_right,
            "the {kind} at {} has {hits} hits, {misses} misses and {others} other verdicts",
            note.time
        );
    }
    judgements_once(lanes, events, lanes.ending().is_some() && !is_cut_short)
}

/// Each part of a note gets the judge's word once, and the scorecard counts them all.
fn judgements_once(lanes: &Lanes, events: &[Event], is_whole: bool) -> Checked {
    let mut judged = BTreeSet::new();
    let mut counts = [0; 6];
    for event in events {
        let Some((note, tier)) = lanes.judgement_in(event) else { continue };
        let is_tail = matches!(event.what, EventKind::Judged { is_tail: true, .. });
        ensure!(judged.insert((note, is_tail)), "a note is judged again at {}", event.time);
        counts[tier as usize] += 1;
    }
    for (tier, count) in lanes.scorecard().counts() {
        same(count, counts[tier as usize], "the count of a judgement")?;
    }
    let notes = lanes.setup().chart.notes().iter().zip(lanes.verdicts(events));
    let mut unjudged =
        notes.filter(|(note, verdict)| note.kind.is_graded() && verdict.tier.is_none());
    match unjudged.next().filter(|_| is_whole) {
        Some((note, _)) => Err(format!("the note at {} is never judged", note.time)),
        None => Ok(()),
    }
}

/// No beat fires twice or early, and each note of a call is echoed once.
fn beats_once(events: &[Event]) -> Checked {
    let (mut last_beat, mut unechoed) = (None, 0);
    for &Event { time, what, .. } in events {
        match what {
            EventKind::Fired(exchange) => {
                let beat = exchange.beat;
                ensure!(last_beat < Some(beat), "the beat at {beat} fires again at {time}");
                ensure!(time >= beat, "the beat at {beat} fires early, at {time}");
                last_beat = Some(beat);
            }
            EventKind::SoloBegan { .. } => unechoed = 0,
            EventKind::Called { .. } => unechoed += 1,
            EventKind::Echoed { .. } => {
                unechoed -= 1;
                ensure!(unechoed >= 0, "the echo at {time} answers no note");
            }
            _ => {}
        }
    }
    Ok(())
}
