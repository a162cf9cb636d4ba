//! Views at the limits of what a chart, a library or a settings file can bring about.

use downbeat_content::story::{Mood, Speaker};
use downbeat_samples as samples;
use downbeat_view::{
    Best, LaneKey, Menu, Outcome, Overlay, Rank, Row, ScoreCard, Screen, Value, View,
};
use downbeat_view::{Ending, Line, Move, Portrait, Status};

/// In our own typeface alone, so that its pictures are the same on every machine.
const LONG: &str =
    "The Extraordinarily Long and Winding Name of Something (Extended Director's Cut)";

/// The busiest screens, with far too many words wherever a song or a player supplies them.
pub fn long_names() -> Vec<(&'static str, View)> {
    let names = [
        "songs",
        "songs-with-covers",
        "profile",
        "settings",
        "versus",
        "practice-panel",
        "ghost-highway",
        "ghost-results",
        "watching-duel",
        "duel-results",
        "story-choice",
        "story-map",
    ];
    let mut views = names.map(|name| (name, super::settled(samples::named(name))));
    views.iter_mut().for_each(|(_, view)| lengthen(view));
    views.into_iter().chain(rarities()).collect()
}

/// The parts of screens that no sample happens to show.
fn rarities() -> [(&'static str, View); 6] {
    let said = |speaker| Line { speaker, text: [LONG; 2].join(". ") };
    let names = [
        ("backlog", "story-dialogue"),
        ("speech", "story-choice"),
        ("search", "songs"),
        ("solo-ready", "duel"),
        ("skill-ready", "story-boss"),
        ("new-best", "lane-results"),
    ];
    names.map(|(name, sample)| {
        let mut view = super::settled(samples::named(sample));
        match &mut view.screen {
            Screen::Dialogue(talk) if name == "backlog" => {
                talk.backlog =
                    Some((0..40).map(|line| said([Some(Speaker::Pip), None][line % 2])).collect());
            }
            Screen::Dialogue(talk) => {
                let wren = Portrait {
                    speaker: Speaker::Wren,
                    mood: Mood::Happy,
                    is_mouth_open: true,
                    is_bareheaded: false,
                    age: 1.0,
                };
                (talk.line, talk.typed, talk.portrait) =
                    (said(Some(Speaker::Wren)), 200, Some(wren));
                talk.choices.clear();
            }
            Screen::Songs(select) => {
                (select.search, select.charts) = (Some(LONG.into()), Vec::new());
                select.status = Some(Status { text: LONG.into(), progress: Some(0.4) });
            }
            Screen::Duel(duel) => {
                let [left, right] = &mut duel.fighters;
                (left.can_solo, right.committed, right.tell) = (true, true, Some(Move::Smash));
                right.name = LONG.into();
            }
            Screen::Lanes(scene) => {
                let battle = scene.battle.as_mut().unwrap();
                let skill = battle.skill.as_mut().unwrap();
                (skill.charge, skill.fired_age) = (1.0, Some(0.3));
                battle.foe.as_mut().unwrap().fell_age = Some(0.2);
                (scene.health, scene.ending) = (0.2, Some((Ending::Cleared, 1.0)));
            }
            Screen::Results(results) => results.new_best = true,
            _ => panic!("{sample} is another screen"),
        }
        (name, view)
    })
}

fn lengthen(view: &mut View) {
    let words: Vec<&mut String> = match &mut view.screen {
        Screen::Songs(select) => {
            let score = |(rank, is_earlier): (Rank, bool)| {
                let best = Best {
                    score: 1_000_000,
                    letter: rank.into(),
                    accuracy: "100.00%".into(),
                    full_combo: true,
                };
                let when = if is_earlier { "earlier version" } else { "2026-12-31" }.into();
                ScoreCard { best, when, is_earlier }
            };
            select.charts[select.chart].scores =
                [(Rank::SS, false), (Rank::A, false), (Rank::S, true)].map(score).into();
            select.options = vec!["1.20×".into(), "Mirror".into()];
            select.heading = LONG.into();
            let cards = select
                .cards
                .iter_mut()
                .flat_map(|it| [&mut it.title, &mut it.byline, &mut it.artist]);
            cards.chain(select.charts.iter_mut().map(|chart| &mut chart.name)).collect()
        }
        Screen::Profile(profile) => {
            profile.lanes.accuracies = profile.lanes.accuracies.repeat(4);
            profile.entries.iter_mut().flat_map(|it| [&mut it.title, &mut it.chart]).collect()
        }
        Screen::Menu(menu) | Screen::Versus(downbeat_view::Versus { menu, .. }) => rows(menu),
        Screen::Lanes(scene) => vec![&mut scene.title, &mut scene.artist, &mut scene.chart],
        Screen::Duel(scene) => scene.fighters.iter_mut().map(|it| &mut it.player).collect(),
        Screen::Results(results) => match &mut results.outcome {
            Outcome::Duel(duel) => duel.players.iter_mut().chain([&mut results.subtitle]).collect(),
            Outcome::Lanes(_) => vec![&mut results.subtitle],
        },
        Screen::Dialogue(talk) => talk.choices.iter_mut().chain([&mut talk.caption]).collect(),
        Screen::Map(map) => {
            map.places.iter_mut().map(|it| &mut it.name).chain([&mut map.menu.title]).collect()
        }
        Screen::SideBySide(scenes) => scenes.iter_mut().map(|scene| &mut scene.artist).collect(),
        Screen::Room(room) => {
            let downbeat_view::RoomView { menu, people, aside, .. } = &mut **room;
            people.iter_mut().map(|it| &mut it.name).chain([aside, &mut menu.text]).collect()
        }
        Screen::Street(street) => street.spots.iter_mut().chain([&mut street.caption]).collect(),
        Screen::Victory(victory) => vec![&mut victory.title],
        Screen::Title(_) | Screen::Calibration(_) => Vec::new(),
    };
    words.into_iter().for_each(|words| *words = LONG.into());
}

/// Labels and values by turns.
fn rows(menu: &mut Menu) -> Vec<&mut String> {
    let rows = menu.rows.iter_mut().enumerate();
    rows.map(|(index, Row { label, value, .. })| match value {
        Value::Choice(words) | Value::Text(words) if index % 2 == 0 => words,
        _ => label,
    })
    .collect()
}

pub fn absurdities() -> Vec<(&'static str, View)> {
    // Longer than any title, which is cut at 200 characters.
    let long = "Ünbroken‑word 夜に駆ける שלום Группа 🎸 ".repeat(7);
    let row = Row {
        label: long.clone(),
        value: Value::Slider(long.clone(), 1.0),
        alert: Some(long.clone()),
    };
    let (title, text, help) = (long.clone(), long.clone(), long.clone());
    let menu = Menu { title, text, help, rows: vec![row; 500], selected: 499 };
    let overlay = Some(Overlay::Menu(menu.clone()));
    let wordy =
        View { screen: Screen::Menu(menu), overlay, notice: Some(long), ..samples::named("title") };
    let bare = Menu { title: "Empty".into(), ..Menu::default() };
    let empty = View { screen: Screen::Menu(bare), ..samples::named("title") };
    let mut views = vec![("wordy", wordy), ("empty", empty)];
    for lanes in [1, 18] {
        let mut view = samples::named("highway");
        let Screen::Lanes(scene) = &mut view.screen else { panic!("not a lane level") };
        scene.keys = vec![LaneKey { label: "RightShift".into(), lit: 0.0 }; lanes];
        (scene.notes, scene.flashes) = Default::default();
        (scene.hero.lane, scene.hero.place) = (0, 0.0);
        views.push(("lanes", view));
    }
    for notes in [0, 100_000] {
        let mut view = samples::named("lane-results");
        let Screen::Results(results) = &mut view.screen else { panic!("not a result") };
        let Outcome::Lanes(result) = &mut results.outcome else { panic!("not of lanes") };
        result.graph = result.graph.iter().copied().cycle().take(notes).collect();
        views.push(("graph", view));
    }
    views
}
