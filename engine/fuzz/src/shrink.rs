//! Cuts a failing case down until nothing more can go.

use std::sync::Arc;

use downbeat_sim::{Chart, DuelRules, DuelSetup, Input, LaneRules, LaneSetup, Note, NoteKind};
use downbeat_sim::{Perks, Setup, Side, Tempo, TempoMap, Tick, Time};

use crate::Case;

/// Where a shrunk level starts, so that it can be watched.
const LEAD_IN: Time = Time::from_seconds(2);

/// A case from which no one input, note, tempo or unusual rule can be taken while it still `fails`.
pub fn shrink(case: Case, fails: impl Fn(&Case) -> bool) -> Case {
    let mut shrinking = Shrinking { case, fails };
    loop {
        let before = shrinking.case.clone();
        shrinking.end_early();
        let inputs = shrinking.case.inputs.clone();
        shrinking.thin(inputs, |case, inputs| Some(Case { inputs, ..case.clone() }));
        shrinking.thin(notes(&before).into(), with_notes);
        shrinking.thin(before.setup.tempo().tempos().into(), with_tempos);
        shrinking.thin(unusual_rules(&before), with_unusual_rules);
        shrinking.simplify();
        if shrinking.case == before {
            return before;
        }
    }
}

struct Shrinking<F> {
    case: Case,
    fails: F,
}

impl<F: Fn(&Case) -> bool> Shrinking<F> {
    fn keep_if_failing(&mut self, simpler: Option<Case>) -> bool {
        simpler.filter(&self.fails).map(|simpler| self.case = simpler).is_some()
    }

    /// Takes out ever shorter runs of `items`.
    fn thin<T: Clone>(&mut self, mut items: Vec<T>, with: impl Fn(&Case, Vec<T>) -> Option<Case>) {
        let mut length = items.len().next_power_of_two();
        while length > 0 {
            for start in (0..items.len()).step_by(length).rev() {
                let mut fewer = items.clone();
                fewer.drain(start..items.len().min(start + length));
                if self.keep_if_failing(with(&self.case, fewer.clone())) {
                    items = fewer;
                }
            }
            length /= 2;
        }
    }

    fn end_early(&mut self) {
        for power in (0..28).rev() {
            let end = Tick(self.case.end.0 - (1 << power)).max(Tick::FIRST);
            self.keep_if_failing(Some(Case { end, ..self.case.clone() }));
        }
    }

    fn simplify(&mut self) {
        let unlooped = TempoMap::new(self.case.setup.tempo().tempos().into()).ok();
        self.keep_if_failing(unlooped.and_then(|tempo| with_tempo(&self.case, tempo)));
        for index in 0..notes(&self.case).len() {
            let mut plainer = notes(&self.case).to_vec();
            plainer[index].kind = NoteKind::Tap;
            self.keep_if_failing(with_notes(&self.case, plainer));
        }
        for side in Side::BOTH {
            self.keep_if_failing(without_perks(&self.case, side));
        }
        if let Setup::Duel(setup) = &self.case.setup {
            let setup = DuelSetup { shape: <_>::default(), ..(**setup).clone() }.into();
            self.keep_if_failing(Some(Case { setup, ..self.case.clone() }));
        }
        if let Some(first) = notes(&self.case).first() {
            // By whole ticks, so that the same moments share one.
            let delay = (LEAD_IN - first.time).tick().start();
            self.keep_if_failing(delayed(&self.case, delay));
        }
    }
}

fn notes(case: &Case) -> &[Note] {
    match &case.setup {
        Setup::Lanes(setup) => setup.chart.notes(),
        Setup::Duel(_) => &[],
    }
}

fn with_music(case: &Case, notes: Vec<Note>, tempo: TempoMap) -> Option<Case> {
    let setup = match &case.setup {
        Setup::Lanes(setup) => {
            let chart = Chart::new(setup.chart.lanes(), notes, tempo).ok()?;
            LaneSetup { chart, rules: setup.rules }.into()
        }
        Setup::Duel(setup) => DuelSetup { tempo, ..(**setup).clone() }.into(),
    };
    Some(Case { setup, ..case.clone() })
}

fn without_perks(case: &Case, side: Side) -> Option<Case> {
    let Setup::Duel(setup) = &case.setup else { return None };
    let mut setup = DuelSetup::clone(setup);
    Arc::make_mut(&mut setup.fighters[side]).perks = Perks::default();
    Some(Case { setup: setup.into(), ..case.clone() })
}

fn with_notes(case: &Case, notes: Vec<Note>) -> Option<Case> {
    with_music(case, notes, case.setup.tempo().clone())
}

fn with_tempo(case: &Case, tempo: TempoMap) -> Option<Case> {
    with_music(case, notes(case).into(), tempo)
}

fn with_tempos(case: &Case, tempos: Vec<Tempo>) -> Option<Case> {
    let tempo = TempoMap::new(tempos).ok()?;
    match case.setup.tempo().repeated_part() {
        Some(part) => with_tempo(case, tempo.repeating(part).ok()?),
        None => with_tempo(case, tempo),
    }
}

fn delayed(case: &Case, delay: Time) -> Option<Case> {
    let note = |note: &Note| {
        let mut note = Note { time: note.time + delay, ..*note };
        if let NoteKind::Hold { end } | NoteKind::Roll { end } = &mut note.kind {
            *end += delay;
        }
        note
    };
    let tempos = case.setup.tempo().tempos().iter().map(|t| Tempo { time: t.time + delay, ..*t });
    let case = with_notes(case, notes(case).iter().map(note).collect())?;
    let mut case = with_tempos(&case, tempos.collect())?;
    case.inputs.iter_mut().for_each(|input| input.time += delay);
    case.end = (case.end.start() + delay).tick().clamp(Tick::FIRST, Tick::LAST);
    case.inputs.iter().all(|Input { time, .. }| time.is_within_limit()).then_some(case)
}

/// The rules that do not have their default values.
pub fn unusual_rules(case: &Case) -> Vec<(&'static str, i64)> {
    let (mut values, defaults) = match &case.setup {
        Setup::Lanes(setup) => (setup.rules.values(), LaneRules::default().values()),
        Setup::Duel(setup) => (setup.rules.values(), DuelRules::default().values()),
    };
    values.retain(|value| !defaults.contains(value));
    values
}

fn with_unusual_rules(case: &Case, unusual: Vec<(&'static str, i64)>) -> Option<Case> {
    // Of two values with one name, the first counts.
    let setup = match &case.setup {
        Setup::Lanes(setup) => {
            let rules = LaneRules::from_values(&[unusual, LaneRules::default().values()].concat());
            LaneSetup { chart: setup.chart.clone(), rules: rules.ok()? }.into()
        }
        Setup::Duel(setup) => {
            let rules = DuelRules::from_values(&[unusual, DuelRules::default().values()].concat());
            DuelSetup { rules: rules.ok()?, ..(**setup).clone() }.into()
        }
    };
    Some(Case { setup, ..case.clone() })
}
