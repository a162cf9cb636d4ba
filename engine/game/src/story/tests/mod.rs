//! The script and the plan agree with each other, and with the rules.

mod battles;
mod saves;

use std::collections::BTreeSet;
use std::time::Instant;

use downbeat_content::story::art::{puppet, still, stills};
use downbeat_content::story::{Speaker, script};
use downbeat_sim::bots::autoplay;
use downbeat_sim::{Charm, LaneRules, Musician, NoteKind, Play, SCORE_MAX, Setup, SimState};

use super::read_through::{Cue, explore, explore_scenes};
use super::*;

#[path = "../../../tests/playing/mashing/mashers.rs"]
mod mashers;

/// Follows a line's directions, each of which must make sense where it comes.
fn check_directions(
    knot: &str,
    spoken: &Spoken,
    staging: &mut Staging,
    seen: &mut BTreeSet<String>,
) {
    let now = Instant::now();
    for direction in &spoken.directions {
        assert!(staging.follow(direction, now), "{knot}: nobody is there for {direction:?}");
        seen.insert(format!("{direction:?}"));
        match direction {
            Direction::Actor(Role(who, _), Deed::Do(it) | Deed::Keep(it) | Deed::Hold(it)) => {
                assert!(puppet(who).unwrap().1.can(it), "{knot}: {direction:?}");
            }
            Direction::Still(words) if let Some((name, poses)) = words.split_first() => {
                assert!(
                    poses.iter().all(|it| still(name).unwrap().1.can(it)),
                    "{knot}: {direction:?}"
                );
            }
            _ => {}
        }
    }
    let stage = staging.theatre(now, None, true);
    let is_there = |who: &str| stage.actors.iter().any(|actor| actor.who == who);
    assert!(
        stage.still.len() + stage.actors.len() > 0
            || spoken.directions.contains(&Direction::Credits),
        "{knot}: an empty stage for {spoken:?}"
    );
    let is_seen =
        |who: Speaker| is_there(who.id()) || who == Speaker::Warden && is_there("loudspeaker");
    assert!(
        !stage.still.is_empty() || spoken.line.speaker.is_none_or(is_seen),
        "{knot}: {spoken:?}"
    );
}

#[test]
fn every_line_can_be_reached_and_every_direction_followed() {
    let mut seen = BTreeSet::new();
    let read = &mut |Cue { knot, spoken, choices, staging }: Cue| {
        assert!(spoken.line.text.chars().count() <= 200, "{spoken:?}");
        if !(knot.starts_with("memory") && spoken.line.speaker.is_none()) {
            check_directions(knot, &spoken, staging, &mut seen);
        }
        seen.extend(choices.into_iter().chain([spoken.line.text]));
    };
    explore_scenes(Instant::now(), read).unwrap();
    let empty = Staging::new("", Instant::now());
    for chapter in chapters() {
        let (mut street, spots) = (empty.clone(), &chapter.street.spots);
        let party = chapter.party().iter().map(|who| Role(downbeat_view::speaker_of(*who).id(), 1));
        for role in party.chain(spots.iter().map(Spot::role)) {
            street.follow(&Direction::Actor(role, Deed::Put(Mark::at(0.0))), Instant::now());
        }
        for knot in spots.iter().filter_map(|spot| spot.knot.as_ref()) {
            explore(knot, &Variables::new(), &street, read).unwrap();
        }
    }
    let script = script();
    let tags = script
        .lines()
        .filter(|line| line.trim().starts_with('#'))
        .flat_map(|it| it.split('#').skip(1));
    let followed = tags.inspect(|tag| {
        assert!(seen.contains(&format!("{:?}", Direction::read(tag).unwrap())), "{tag}")
    });
    assert!(followed.count() >= 100);
    assert!(stills().all(|name| script.contains(&format!("# still {name}"))));
    let is_text =
        |line: &&str| !line.is_empty() && !line.starts_with(['=', '-', '~', '{', '}', '/', '#']);
    let written = script.lines().map(str::trim).filter(is_text).filter(|l| !l.starts_with("VAR "));
    for line in written {
        let choice = line.split_once('[').filter(|_| line.starts_with('+'));
        let text = Spoken::read(choice.map_or(line, |(_, text)| text.trim_end_matches(']'))).line;
        assert!(!text.text.contains("): "), "an unknown speaker or mood: {line}");
        assert!(seen.contains(&text.text), "never reached: {line}");
    }
}

#[test]
fn every_section_can_be_played_flawlessly_at_every_difficulty_by_its_own_musicians() {
    for section in sections() {
        section.chapter().backing();
        // Each lead has a difficulty, so that all are tried without trying every pair.
        let led = Musician::ALL.into_iter().map(Some).zip(1..);
        for (lead, difficulty) in (0..4).map(|it| (None, it)).chain(led) {
            let mut save = Save::default();
            save.set_lead(lead);
            (save.difficulty, save.assist) = (difficulty, true);
            let request = crate::request::Request::for_section(section, &save).unwrap();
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
            let musicians = section.musicians(lead);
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
fn the_band_carries_what_was_chosen_in_this_telling_of_a_chapter_and_nothing_into_a_rush() {
    let gerald = Variables::from([("has_pigeon".into(), script::Variable::Flag(true))]);
    let (mut save, opening, [first, second]) =
        (Save::default(), steps()[0].1.id(), [&chapters()[0], &chapters()[1]]);
    save.pass_scene(opening, &gerald);
    assert_eq!(save.carried_in(first), ["gerald_aloft"]);
    save.pass_scene(opening, &Variables::new());
    assert_eq!([save.carried_in(first), save.carried_in(second)], [vec![], vec!["gerald_aloft"]]);
    save.rush = Some(Rush::default());
    assert!(save.carried_in(second).is_empty());
}

#[test]
fn mashing_wins_no_battle() {
    for section in sections().filter(|section| !section.is_duel() && !section.is_lesson()) {
        // The party of someone who has won every battle so far, with the charms that help most.
        let (experience, worn) = (
            400 * section.chapter().index as i64,
            [Charm::Earplugs, Charm::Thermos, Charm::Umbrella].into_iter().collect(),
        );
        let party = downbeat_sim::Party { experience, worn, ..<_>::default() };
        let song = section.song(None);
        let chart = &song.charts[song.chart_named(Some("Normal")).unwrap()].chart;
        for (style, tap_only, inputs) in mashers::all(chart) {
            let base = LaneRules { tap_only, ..LaneRules::default() };
            let rules = section.lane_rules(&party, chart, base);
            let level = downbeat_sim::LaneSetup { chart: chart.clone(), rules };
            assert!(mashers::failed_at(level, inputs).is_some(), "{}: {style}", section.id);
        }
    }
}
