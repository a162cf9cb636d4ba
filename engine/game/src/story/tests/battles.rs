//! The bosses' tricks, the foes' figures, and what the charms are worth against them.

use std::collections::BTreeSet;

use downbeat_sim::bots::{autoplay, lane_player};
use downbeat_sim::{Charm, Charms, Chart, Ending, Event, EventKind, Input, LaneRules, LaneSetup};
use downbeat_sim::{Musician, NoteKind, Party, Sim, SimState, Tick, Time, Trick, TrickEnd};

use crate::story::{Section, chapters, sections};

const LEADS: [Option<Musician>; 4] =
    [None, Some(Musician::Drummer), Some(Musician::Guitarist), Some(Musician::Pianist)];

fn bosses() -> impl Iterator<Item = &'static Section> {
    sections().filter(|section| section.boss().is_some())
}

fn chart(section: &Section, lead: Option<Musician>, name: &str) -> Chart {
    let song = section.song(lead);
    song.charts[song.chart_named(Some(name)).unwrap()].chart.clone()
}

/// For a party that has won the battles so far and no optional one, which is two levels a chapter.
fn level(section: &Section, chart: &Chart, worn: Charms) -> LaneSetup {
    let party =
        Party { experience: 400 * section.chapter().index as i64, worn, ..Party::default() };
    LaneSetup {
        rules: section.lane_rules(&party, chart, LaneRules::default()),
        chart: chart.clone(),
    }
}

/// When it was won, if it was, and all that happened.
fn fight(level: LaneSetup, inputs: &[Input]) -> (Option<Tick>, Vec<Event>) {
    let (mut sim, mut events) = (Sim::new(&level.into()), Vec::new());
    sim.advance(inputs, Tick::LAST, &mut events);
    let SimState::Lanes(lanes) = sim.state() else { panic!("a duel") };
    ((lanes.ending() == Some(Ending::Cleared)).then(|| sim.tick()), events)
}

#[test]
fn each_boss_plays_its_own_trick_in_every_phase_and_a_flawless_player_never_pays() {
    let tricks: Vec<_> = bosses().map(|section| section.boss().unwrap().trick()).collect();
    assert_eq!(tricks, Trick::ALL[1..]);
    for (section, name) in bosses().flat_map(|it| ["Easy", "Expert"].map(|name| (it, name))) {
        let level = level(section, &chart(section, None, name), Charms::default());
        let (won, events) = fight(level.clone(), &autoplay(&level));
        let phases: Vec<_> =
            events.split(|event| event.what == EventKind::FoeFell).take(3).collect();
        let has_trick = |phase: &&[Event]| {
            phase.iter().any(|it| matches!(it.what, EventKind::TrickBegan { .. }))
        };
        assert!(won.is_some() && phases.iter().all(has_trick), "{} on {name}", section.id);
        let ended = |end| events.iter().any(|event| event.what == EventKind::TrickEnded { end });
        assert!(ended(TrickEnd::Foiled) && !ended(TrickEnd::Paid), "{} on {name}", section.id);
    }
}

#[test]
fn the_auctioneer_asks_only_for_the_bar_that_he_has_just_called() {
    let section = bosses().find(|it| it.boss().unwrap().trick() == Trick::Echo).unwrap();
    let chart = chart(section, None, "Hard");
    let bar = chart.tempo().next_bar(Time::from_millis(1));
    let notes_from = |start: Time| -> Vec<_> {
        let notes = chart
            .notes()
            .iter()
            .filter(|it| it.kind.is_graded() && (start..start + bar).contains(&it.time));
        notes.map(|note| ((note.time - start).micros() / 1_000, note.lane)).collect()
    };
    let cues = chart.notes().iter().filter(|note| matches!(note.kind, NoteKind::Cue(1..)));
    let echoes = cues.inspect(|cue| assert_eq!(notes_from(cue.time), notes_from(cue.time - bar)));
    assert!(echoes.filter(|cue| !notes_from(cue.time).is_empty()).count() > 20);
}

#[test]
fn every_ordinary_fight_has_a_foe_and_a_figure_of_its_own_and_the_chart_shows_it() {
    let mut figures = BTreeSet::new();
    for (section, foe) in sections().filter_map(|it| Some((it, it.thrower()?))) {
        assert!(figures.insert(&foe.throws), "{} repeats a foe or a figure", section.id);
        let chart = chart(section, None, "Normal");
        let graded = chart.notes().iter().filter(|note| note.kind.is_graded());
        let lanes: Vec<_> = graded.map(|note| note.lane).collect();
        // Each musician has the last so many of four lanes, but for the drummer, who has the middle two.
        let is_thrown = |musician: Musician| {
            let (first, count) = [(1, 2), (1, 3), (0, 4)][musician as usize];
            let first = first - u8::from(chart.lanes() < 4);
            let figure: Vec<_> =
                foe.throws.bytes().map(|it| first + (it - b'0') * count / 4).collect();
            lanes.windows(figure.len()).filter(|run| *run == figure).count()
        };
        let thrown: usize = section.musicians(None).into_iter().map(is_thrown).sum();
        assert!(thrown >= 4, "{}: {thrown}", section.id);
    }
    assert_eq!(figures.len(), 13);
}

#[test]
fn a_loose_player_wins_every_battle_on_easy_with_any_lead_and_no_charm() {
    let battles = chapters().iter().flat_map(|it| &it.sections).filter(|it| it.foe.is_some());
    for (section, lead) in battles.flat_map(|section| LEADS.map(|lead| (section, lead))) {
        let level = level(section, &chart(section, lead, "Easy"), Charms::default());
        let wins = |seed: &u64| {
            fight(level.clone(), &lane_player(&level, Time::from_millis(60), *seed)).0.is_some()
        };
        let won = (0..20).filter(wins).count();
        assert!(won >= 18, "{} with {lead:?}: {won} of 20", section.id);
    }
}

#[test]
fn a_boss_stands_up_to_a_steady_player_for_half_of_its_music() {
    for (section, name) in bosses().flat_map(|it| ["Easy", "Hard"].map(|name| (it, name))) {
        let level = level(section, &chart(section, None, name), Charms::default());
        let lasts = |spread_ms| {
            let inputs = lane_player(&level, Time::from_millis(spread_ms), 0);
            let won = fight(level.clone(), &inputs).0;
            won.map_or(100, |tick| 100 * tick.end().micros() / level.chart.end().micros())
        };
        let percents = [0, 30, 45, 60].map(lasts);
        println!("{} on {name}: {percents:?}", section.id);
        assert!(percents[1] >= 50, "{} on {name}", section.id);
    }
}

/// Of all sets of three, every one with which a player of this spread wins soonest.
fn quickest_charms(section: &Section, name: &str, spread_ms: i64) -> Vec<Charms> {
    let chart = chart(section, None, name);
    let bare = level(section, &chart, Charms::default());
    let plays = [0, 1, 2, 3].map(|seed| lane_player(&bare, Time::from_millis(spread_ms), seed));
    let timed = |bits: u16| {
        let worn = Charm::ALL.into_iter().filter(|it| bits >> *it as u16 & 1 == 1).collect();
        let won = |inputs: &Vec<Input>| fight(level(section, &chart, worn), inputs).0;
        (plays.iter().map(|inputs| won(inputs).map_or(1_000_000, |tick| tick.0)).sum(), worn)
    };
    let trios = (0..1_u16 << Charm::ALL.len()).filter(|bits| bits.count_ones() == 3);
    let all: Vec<(i64, Charms)> = trios.map(timed).collect();
    let soonest = all.iter().map(|(ticks, _)| *ticks).min();
    all.into_iter().filter(|(ticks, _)| Some(*ticks) == soonest).map(|(_, worn)| worn).collect()
}

#[test]
fn different_bosses_are_beaten_soonest_with_different_charms_and_no_charm_suits_them_all() {
    for (name, spread_ms) in [("Easy", 60), ("Normal", 45), ("Hard", 30)] {
        let best: Vec<_> = bosses().map(|it| quickest_charms(it, name, spread_ms)).collect();
        let named = |sets: &Vec<Charms>| sets[0].iter().map(Charm::name).collect::<Vec<_>>();
        let named: Vec<_> = best.iter().map(named).collect();
        println!("{name}: {named:?}");
        assert!(BTreeSet::from_iter(named).len() >= 3, "on {name}");
        for charm in Charm::ALL {
            let suits = |sets: &Vec<Charms>| sets.iter().any(|worn| worn.has(charm));
            assert!(!best.iter().all(suits), "{charm:?} is best against every boss on {name}");
        }
    }
}
