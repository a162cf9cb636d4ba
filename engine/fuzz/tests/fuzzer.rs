//! A short seeded run, and that the fuzzer reaches, reports and shrinks what it should.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem::discriminant;

use arbitrary::{Arbitrary, Unstructured};
use downbeat_fuzz::{Case, Finding, FuzzSearch, Property, check, shrink};
use downbeat_sim::{DuelRules, EventKind, Input, LaneRules, Perks, Replay, Setup, Time};

fn first_word(text: &str) -> String {
    text.chars().take_while(char::is_ascii_alphanumeric).collect()
}

/// Read from the declaration, so that a new kind is required as soon as it exists.
fn kinds_of_event() -> BTreeSet<String> {
    let source = include_str!("../../../sim/src/event.rs");
    let lines = source.lines().skip_while(|line| *line != "pub enum EventKind {").skip(1);
    let variants =
        lines.map_while(|line| line.strip_prefix("    ").or(line.is_empty().then_some("")));
    variants.map(first_word).filter(|name| !name.is_empty()).collect()
}

fn search(plays: u64, threads: usize) -> FuzzSearch {
    FuzzSearch { seed: 1, plays_max: Some(plays), time_max: None, threads, only: None }
}

fn happenings(case: &Case) -> impl Iterator<Item = EventKind> + use<> {
    case.replay("").simulate().1.into_iter().map(|event| event.what)
}

#[test]
fn every_property_holds_on_seeded_plays() {
    for seed in 0..2_000 {
        if let Some(finding) = Finding::in_case(Case::from_seed(seed), &Property::ALL) {
            panic!("seed {seed}\n{finding}");
        }
    }
}

#[test]
fn every_property_holds_on_the_kept_replays() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../replays")).unwrap();
    let files = folder.map(|file| file.unwrap().path());
    let files: Vec<_> = files.filter(|file| file.extension() == Some("dbr".as_ref())).collect();
    assert!(!files.is_empty());
    for file in files {
        let replay = Replay::decode(&std::fs::read(&file).unwrap()).unwrap();
        if let Some(finding) = Finding::in_case(replay.into(), &Property::ALL) {
            panic!("{}\n{finding}", file.display());
        }
    }
}

#[test]
fn a_search_tries_the_same_plays_on_any_number_of_threads() {
    let [alone, shared] = [1, 3].map(|threads| {
        let (progress, found) = search(2_000, threads).run(|_| {});
        assert!(found.is_none(), "{found:?}");
        (progress.plays, progress.size)
    });
    assert_eq!(alone, shared);
    assert!(alone.0 == 2_000 && alone.1 >= 50 * alone.0, "{alone:?}");
}

#[test]
fn plays_reach_every_event_and_both_ends_of_every_rule() {
    let (mut events, mut values) = (HashMap::new(), HashSet::new());
    for case in (0..2_000).map(Case::from_seed) {
        events.extend(happenings(&case).map(|what| (discriminant(&what), what)));
        values.extend(match &case.setup {
            Setup::Lanes(setup) => setup.rules.values(),
            Setup::Duel(setup) => [setup.rules.values(), setup.fighters[0].perks.values()].concat(),
        });
    }
    let reached = events.values().map(|what| first_word(&format!("{what:?}")));
    assert_eq!(reached.collect::<BTreeSet<_>>(), kinds_of_event());
    let lanes = LaneRules::default().values().into_iter().zip(LaneRules::RANGES);
    let duel = DuelRules::default().values().into_iter().zip(DuelRules::RANGES);
    let perks = Perks::default().values().into_iter().zip(Perks::RANGES);
    for ((name, _), range) in lanes.chain(duel).chain(perks) {
        let ends = [*range.start(), *range.end()];
        assert!(ends.iter().all(|end| values.contains(&(name, *end))), "{name}");
    }
}

#[test]
fn any_bytes_make_a_case() {
    for (byte, length) in [(0, 0), (0, 9_000), (255, 1), (255, 40), (255, 9_000), (128, 9_000)] {
        let case = Case::arbitrary(&mut Unstructured::new(&vec![byte; length])).unwrap();
        check(&case, &Property::ALL).unwrap();
    }
}

#[test]
fn a_dropped_hold_shrinks_to_its_note_and_its_key() {
    let drops =
        |case: &Case| happenings(case).any(|what| matches!(what, EventKind::Dropped { .. }));
    for case in (0..30).map(Case::from_seed).filter(drops) {
        let small = shrink(case, drops);
        let Setup::Lanes(setup) = &small.setup else { panic!("only lanes have holds") };
        assert!(drops(&small) && small.inputs.len() <= 2, "{small:?}");
        // A second press drops a hold by taking the note after it.
        let presses = small.inputs.iter().filter(|input| input.down).count();
        assert!(setup.chart.notes().len() <= presses, "{small:?}");
        assert_eq!(setup.chart.tempo().tempos().len(), 1, "{small:?}");
    }
}

#[test]
fn a_panic_is_a_finding_with_a_replay() {
    // The simulation refuses inputs that are out of order.
    let inputs = [1, 2, 3, 9, 4, 5].map(|ms| Input::lane(Time::from_millis(ms), 0, false)).into();
    let mut duels = (0..).map(Case::from_seed).filter(|case| matches!(case.setup, Setup::Duel(_)));
    let case = Case { inputs, ..duels.next().unwrap() };
    let finding = Finding::in_case(case, &Property::ALL).unwrap();
    assert_eq!((finding.fault.property, finding.replay.inputs.len()), (Property::SURVIVES, 2));
    assert!(finding.to_string().starts_with("Broken: the simulation never panics"), "{finding}");
}
