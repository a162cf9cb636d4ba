//! A case that is changed in one way ends as that change predicts.

use downbeat_sim::{Action, DuelSetup, Event, Exchange, Input, LaneSetup, NoteKind, Setup, Side};
use downbeat_sim::{EventKind, Judge, SimState, Time};

use super::{Checked, ensure, same, same_events, whim};
use crate::Case;
use crate::case::PlayedCase;

pub fn mirror(case: &Case, whole: &PlayedCase) -> Checked {
    let SimState::Duel(duel) = whole.sim.state() else { return Ok(()) };
    let [one, two] = duel.setup().fighters.clone();
    let mut rules = duel.setup().rules;
    rules.head_start *= -1;
    let setup = DuelSetup { fighters: [two, one], rules, ..duel.setup().clone() }.into();
    let inputs = case.inputs.iter().map(|input| Input { side: input.side.other(), ..*input });
    let swapped = Case { setup, inputs: inputs.collect(), end: case.end }.run();
    let expected: Vec<_> = whole.events.iter().copied().map(mirrored).collect();
    same_events(&swapped.events, &expected, "the mirror image")?;
    let SimState::Duel(swapped) = swapped.sim.state() else { unreachable!("it is a duel") };
    let corner = |side: Side| same(swapped.corner(side), duel.corner(side.other()), "a corner");
    Side::BOTH.into_iter().try_for_each(corner)
}

fn mirrored(Event { time, mut what, meter }: Event) -> Event {
    match &mut what {
        EventKind::Fired(Exchange { strikes, winner, opening, earned, .. }) => {
            opening.iter_mut().chain(earned).for_each(|it| it.holder = it.holder.other());
            strikes.reverse();
            *winner = winner.map(Side::other);
        }
        EventKind::Committed { side, .. }
        | EventKind::Feinted { side }
        | EventKind::PressedLate { side }
        | EventKind::SoloBooked { side }
        | EventKind::SoloBegan { side }
        | EventKind::Called { side, .. }
        | EventKind::Echoed { side, .. }
        | EventKind::RoundWon { side }
        | EventKind::MatchWon { side } => *side = side.other(),
        _ => {}
    }
    Event { time, what, meter: -meter }
}

/// Moves every lone press at once, since none can affect another's grade.
pub fn nearer(case: &Case, whole: &PlayedCase) -> Checked {
    let Setup::Lanes(setup) = &case.setup else { return Ok(()) };
    let (mut inputs, mut moves) = (case.inputs.clone(), Vec::new());
    for event in &whole.events {
        let EventKind::Hit { note, grade, error, points } = event.what else { continue };
        let Some(press) = lone_press(setup, &case.inputs, note) else { continue };
        let off = error.abs().micros();
        let kept = [off, (off - 1).max(0), whim(event.time, 6, off + 1)];
        // Not every game's windows reach as far late as early.
        let side = match setup.rules.judge {
            Judge::Downbeat => [1, -1][whim(event.time, 7, 2) as usize],
            _ => error.micros().signum(),
        };
        let new_error = Time::from_micros(side * kept[whim(event.time, 8, 3) as usize]);
        let moved = (setup.chart.notes()[note].time + new_error).clamp(-Time::LIMIT, Time::LIMIT);
        let from = std::mem::replace(&mut inputs[press].time, moved);
        moves.push((note, from, moved, grade, points));
    }
    inputs.sort_by_key(|input| input.time);
    let after = Case { inputs, ..case.clone() }.run();
    let mut hits = vec![None; setup.chart.notes().len()];
    for event in &after.events {
        if let EventKind::Hit { note, grade, points, .. } = event.what {
            hits[note] = Some((grade, -points));
        }
    }
    for (note, from, to, grade, points) in moves {
        // ITG waits to see whether a poor press is bettered.
        let wait =
            if setup.rules.judge == Judge::Itg { setup.rules.reach() * 2 } else { Time::ZERO };
        let is_reached = (to + wait).tick() < after.sim.tick();
        ensure!(
            !is_reached || hits[note].is_some_and(|hit| hit <= (grade, -points)),
            "the note at {} is {} for {points} points if pressed at {from}, and worse at {to}",
            setup.chart.notes()[note].time,
            grade.name()
        );
    }
    Ok(())
}

/// The one press near a note that is alone in its lane.
fn lone_press(
    LaneSetup { chart, rules }: &LaneSetup,
    inputs: &[Input],
    index: usize,
) -> Option<usize> {
    let (note, reach) = (chart.notes()[index], rules.reach() * 3 + rules.repeat_gap);
    let (from, to) = (note.time - reach, note.time + reach);
    let earlier = chart.notes().iter().take_while(|other| other.time <= to);
    let near = earlier.filter(|other| other.lane == note.lane && other.end() >= from);
    if note.kind == NoteKind::Lift || near.count() > 1 {
        return None;
    }
    let span = inputs.partition_point(|i| i.time < from)..inputs.partition_point(|i| i.time <= to);
    let mut presses =
        span.filter(|&n| inputs[n].down && inputs[n].action == Action::Lane(note.lane));
    presses.next().filter(|_| presses.next().is_none())
}
