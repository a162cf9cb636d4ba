//! A second reading of docs/judges.md: one lane at a time, and each game on its own.
//!
//! It covers what those games can have. So a case is first made `tidy`.

mod lazer;
mod osu;
mod quaver;
mod stepmania;
mod strike;

use downbeat_sim::{Action, Chart, Input, Judge, LaneRules, LaneSetup, Note, NoteKind, Side};
use downbeat_sim::{Tick, Tier, Time};

use strike::Key;
pub use strike::Outcome;

use crate::Case;

/// The case played to its end with key releases, and without notes that overlap in a lane, kinds of
/// note that its game lacks, or a key that goes down twice.
pub fn tidy(LaneSetup { chart, rules }: &LaneSetup, inputs: &[Input]) -> Case {
    let has = |kind| match kind {
        NoteKind::Tap | NoteKind::Hold { .. } | NoteKind::Mine => true,
        NoteKind::Roll { .. } | NoteKind::Lift => {
            matches!(rules.judge, Judge::Wife3(_) | Judge::Itg)
        }
        _ => false,
    };
    let mut free_from = vec![-Time::LIMIT; chart.lanes().into()];
    let mut notes = chart.notes().to_vec();
    notes.retain(|note| {
        let free_from = &mut free_from[usize::from(note.lane)];
        let fits = has(note.kind)
            && note.time >= *free_from
            && note.end() < Time::LIMIT - Time::from_seconds(1);
        if fits {
            *free_from = note.end() + Time::from_millis(2);
        }
        fits
    });
    let mut down = vec![false; chart.lanes().into()];
    let mut inputs = inputs.to_vec();
    inputs.retain(|input| match input.action {
        Action::Lane(lane) if input.side == Side::One && lane < chart.lanes() => {
            std::mem::replace(&mut down[usize::from(lane)], input.down) != input.down
        }
        _ => false,
    });
    let chart = Chart::new(chart.lanes(), notes, chart.tempo().clone()).expect("fewer notes");
    let rules = LaneRules { tap_only: false, judged_to_end: true, boss_phases: 0, ..*rules };
    Case { setup: LaneSetup { chart, rules }.into(), inputs, end: Tick::LAST }
}

/// For each note of a tidy case.
pub fn outcomes(setup: &LaneSetup, inputs: &[Input]) -> Vec<Outcome> {
    let LaneSetup { chart, rules } = setup;
    let mut outcomes = vec![Outcome::default(); chart.notes().len()];
    for lane in 0..chart.lanes() {
        let is_felt = |note: &Note| {
            note.kind != NoteKind::Mine || !matches!(rules.judge, Judge::Osu | Judge::OsuLazer)
        };
        let in_lane =
            chart.notes().iter().enumerate().filter(|(_, it)| it.lane == lane && is_felt(it));
        let (places, notes): (Vec<usize>, Vec<Note>) = in_lane.unzip();
        let keys = inputs.iter().filter(|input| input.action == Action::Lane(lane));
        let keys = keys.map(|input| Key { time: input.time, down: input.down });
        // A last release, long after, lets every deadline pass.
        let keys: Vec<_> = keys.chain([Key { time: Time::LIMIT * 2, down: false }]).collect();
        let found = match rules.judge {
            Judge::Osu => osu::play(rules, &notes, &keys),
            Judge::OsuLazer => lazer::play(rules, &notes, &keys),
            Judge::Quaver => quaver::play(rules, &notes, &keys),
            _ => stepmania::play(setup, &notes, &keys),
        };
        places.into_iter().zip(found).for_each(|(place, outcome)| outcomes[place] = outcome);
    }
    if rules.judge == Judge::Itg {
        join_rows(chart.notes(), &mut outcomes);
    }
    outcomes
}

/// Each note of a row gets the word of the one that was missed, or else pressed last.
fn join_rows(notes: &[Note], outcomes: &mut [Outcome]) {
    let mut graded: Vec<_> =
        notes.iter().zip(outcomes).filter(|it| it.0.kind.is_graded()).collect();
    for row in graded.chunk_by_mut(|one, next| one.0.time == next.0.time) {
        let last = row.iter().max_by_key(|(_, it)| (it.head == Some(Tier::Miss), it.pressed));
        let head = last.and_then(|(_, outcome)| outcome.head);
        row.iter_mut().for_each(|(_, outcome)| outcome.head = head);
    }
}
