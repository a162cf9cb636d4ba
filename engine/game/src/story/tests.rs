//! The script and the plan agree with each other, and with the rules.

use std::collections::BTreeSet;

use downbeat_content::story::SCRIPT;
use downbeat_sim::bots::autoplay;
use downbeat_sim::{LaneRules, Musician, NoteKind, Play, SCORE_MAX, Setup, SimState};

use super::*;

#[path = "../../tests/playing/mashing/mashers.rs"]
mod mashers;

/// Follows every choice of a scene, noting each line, and returns the variables that it can end on.
fn explore(knot: &str, variables: &Variables, seen: &mut BTreeSet<String>) -> BTreeSet<Variables> {
    let (mut paths, mut ends) = (vec![Vec::new()], BTreeSet::new());
    'paths: while let Some(path) = paths.pop() {
        let (mut scene, mut to_choose) = (Scene::open(knot, variables).unwrap(), path.iter());
        loop {
            while let Some(spoken) = scene.next_line().unwrap() {
                assert!(spoken.line.text.chars().count() <= 200, "{spoken:?}");
                seen.insert(spoken.line.text);
            }
            let choices = scene.choices();
            if choices.is_empty() {
                ends.insert(scene.variables());
                continue 'paths;
            }
            let Some(choice) = to_choose.next() else {
                paths.extend((0..choices.len()).map(|choice| [&path[..], &[choice]].concat()));
                seen.extend(choices);
                continue 'paths;
            };
            scene.choose(*choice).unwrap();
        }
    }
    ends
}

#[test]
fn every_line_can_be_reached_and_names_a_real_speaker_and_mood() {
    // Each scene is opened from scratch, so only so many of the ways into it are tried.
    const WAYS_MAX: usize = 40;
    let (mut seen, mut ways) = (BTreeSet::new(), BTreeSet::from([Variables::new()]));
    for (_, step) in steps() {
        let Step::Scene(knot) = step else { continue };
        let all: Vec<_> = ways.iter().flat_map(|way| explore(knot, way, &mut seen)).collect();
        let shuffled = |way: &Variables| xxhash_rust::xxh3::xxh3_64(format!("{way:?}").as_bytes());
        let mut all: Vec<_> = BTreeSet::from_iter(all).into_iter().collect();
        all.sort_by_cached_key(shuffled);
        ways = all.into_iter().take(WAYS_MAX).collect();
    }
    for memory in 1..=downbeat_sim::MEMORY_PRICES.len() {
        explore(&format!("memory_{memory}"), &Variables::new(), &mut seen);
    }
    let is_text =
        |line: &&str| !line.is_empty() && !line.starts_with(['=', '-', '~', '{', '}', '/']);
    let written = SCRIPT.lines().map(str::trim).filter(is_text).filter(|l| !l.starts_with("VAR "));
    for line in written {
        let choice = line.split_once('[').filter(|_| line.starts_with('+'));
        let text = Spoken::read(choice.map_or(line, |(_, text)| text.trim_end_matches(']'))).line;
        assert!(!text.text.contains("): "), "an unknown speaker or mood: {line}");
        assert!(seen.contains(&text.text), "never reached: {line}");
    }
}

#[test]
fn every_section_can_be_played_flawlessly_at_every_difficulty_by_its_own_musicians() {
    for section in chapters().iter().flat_map(|chapter| &chapter.sections) {
        section.chapter().backing();
        for difficulty in 0..4 {
            let mut save = Save::default();
            (save.difficulty, save.assist) = (difficulty, true);
            let request = crate::request::Request::for_section(section, &save, 0).unwrap();
            let Setup::Lanes(setup) = request.play(false).unwrap().setup().clone() else {
                continue;
            };
            let name = format!("{} on {}", section.id, save.difficulty());
            let tempo = setup.chart.tempo();
            let steady_until =
                tempo.tempos().get(1).map_or(request.song.length(), |change| change.time);
            assert!(
                section.start(tempo) + setup.chart.end() <= steady_until,
                "{name}: {steady_until}"
            );
            let windows =
                |rules: LaneRules| (rules.spot_min, rules.spot_max, rules.perfect_spot_percent);
            assert_eq!(windows(setup.rules), windows(LaneRules::default()));

            let has =
                |wanted: fn(NoteKind) -> bool| setup.chart.notes().iter().any(|n| wanted(n.kind));
            let graded = setup.chart.notes().iter().filter(|note| note.kind.is_graded());
            let has_chords = !graded.is_sorted_by(|one, next| one.time < next.time);
            let musicians: Vec<_> = section.musicians().collect();
            assert_eq!(has_chords, musicians.contains(&Musician::Pianist), "{name}");
            if musicians == [Musician::Drummer] {
                assert!(
                    setup.chart.lanes() == 2 && !has(|kind| matches!(kind, NoteKind::Hold { .. })),
                    "{name}"
                );
            }
            let play =
                Play::new(Setup::Lanes(setup.clone())).with_script(autoplay(&setup)).run_out();
            let SimState::Lanes(lanes) = play.sim().state() else { unreachable!() };
            assert_eq!(lanes.tally().score(), SCORE_MAX, "{name}: {:?}", lanes.tally());
        }
    }
}

#[test]
fn a_chapter_played_again_starts_from_the_choices_made_before_it_and_changes_none() {
    let chosen = Variables::from([("noise".into(), script::Variable::Count(1))]);
    let mut save = Save::default();
    save.pass_scene(steps()[0].1.id(), &chosen);
    save.pass_scene(steps()[0].1.id(), &Variables::new());
    assert_eq!([save.variables_at(0), save.variables_at(1)], [Variables::new(), chosen]);
}

#[test]
fn mashing_wins_no_battle() {
    let sections = chapters().iter().flat_map(|chapter| &chapter.sections);
    for section in sections.filter(|section| !section.is_duel() && !section.is_lesson()) {
        // The party of someone who has won every battle so far, with the charms that help most.
        let mut party = downbeat_sim::Party::default();
        (party.experience, party.charms) = (400 * section.chapter().index as i64, [true; 5]);
        let song = section.song();
        let chart = &song.charts[song.chart_named(Some("Normal")).unwrap()].chart;
        for (style, tap_only, inputs) in mashers::all(chart) {
            let base = LaneRules { tap_only, ..LaneRules::default() };
            let rules = section.lane_rules(&party, chart, base);
            let level = downbeat_sim::LaneSetup { chart: chart.clone(), rules };
            assert!(mashers::failed_at(level, inputs).is_some(), "{}: {style}", section.id);
        }
    }
}
